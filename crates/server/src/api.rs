//! The routes under `/api`.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{ConnectInfo, FromRequest, Path, Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::{Refusal, Result, invalid};
use crate::protocol::*;
use crate::{App, connections, designs, room, sharing, socket, view};

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/rules", get(listings))
        .route("/rules/{name}/look", get(look))
        .route("/rules/{name}/playtest", get(socket::playtest))
        .route("/games", post(create))
        .route("/games/{id}", get(state).post(message))
        .route("/games/{id}/socket", get(socket::game))
        .route("/designs", post(sharing::save))
        .route("/designs/withdraw", post(sharing::withdraw))
        .route("/designs/check", post(designs::check))
        .route("/designs/try", post(designs::attempt))
        .route("/designs/place", post(designs::place))
        .route("/designs/convert", post(designs::convert))
        .fallback(async || ErrorCode::NotFound.because("the API has no such address"))
        .layer(axum::middleware::from_fn_with_state(app.clone(), connections::read_body))
}

/// A JSON body, whose refusal is JSON too.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync + Send> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: axum::extract::Request, _: &S) -> Result<Self> {
        let bytes = Bytes::from_request(request, &()).await.map_err(invalid)?;
        serde_json::from_slice(&bytes).map(Body).map_err(invalid)
    }
}

async fn listings(State(app): State<Arc<App>>) -> Json<Vec<Value>> {
    let listed = app.listed.listings().iter().map(|game| {
        json!({"name": game.name, "title": game.title, "family": game.family, "board": game.board, "description": game.description})
    });
    Json(listed.collect())
}

async fn look(
    State(app): State<Arc<App>>,
    Path(name): Path<String>,
    Query(viewpoint): Query<Viewpoint>,
) -> Result<Json<Look>> {
    let variant = app.variant_in_play(&name).await?;
    app.pools.of(&variant).rules.run(move || Ok(Json(view::look(&variant.rules, viewpoint)))).await
}

async fn create(
    State(app): State<Arc<App>>,
    client: ConnectInfo<SocketAddr>,
    Body(options): Body<NewGame>,
) -> Result<Json<Created>> {
    room::create(&app, client.ip(), options).await.map(Json)
}

async fn state(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Json<Reply>> {
    app.room(&id)?.post(Request::State, String::new()).await.await.map(Json)
}

async fn message(State(app): State<Arc<App>>, Path(id): Path<String>, message: Bytes) -> Result<Json<Reply>> {
    let (request, token) = socket::read(&message).1?;
    app.room(&id)?.post(request, token).await.await.map(Json)
}
