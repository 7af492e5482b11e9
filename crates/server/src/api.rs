//! The routes under `/api`.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{ConnectInfo, DefaultBodyLimit, FromRequest, Path, Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::{Refusal, Result, invalid};
use crate::limits::BODY_BYTES;
use crate::protocol::*;
use crate::{App, designs, room, socket, view};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/rules", get(listings))
        .route("/rules/{name}/look", get(look))
        .route("/rules/{name}/playtest", get(socket::playtest))
        .route("/games", post(create))
        .route("/games/{id}", get(state).post(message))
        .route("/games/{id}/socket", get(socket::game))
        .route("/designs", post(designs::save))
        .route("/designs/check", post(designs::check))
        .route("/designs/try", post(designs::attempt))
        .route("/designs/place", post(designs::place))
        .route("/designs/convert", post(designs::convert))
        .fallback(async || ErrorCode::NotFound.because("the API has no such address"))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
}

/// A JSON body, whose refusal is JSON too.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync + Send> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: axum::extract::Request, _: &S) -> Result<Self> {
        serde_json::from_slice(&bytes(request).await?).map(Body).map_err(invalid)
    }
}

async fn bytes(request: axum::extract::Request) -> Result<Bytes> {
    let too_large = |_| ErrorCode::TooLarge.because(format!("a request is limited to {BODY_BYTES} bytes"));
    Bytes::from_request(request, &()).await.map_err(too_large)
}

async fn listings(State(app): State<Arc<App>>) -> Json<Vec<Value>> {
    let listed = app.shelf.listings().iter().map(|game| {
        json!({"name": game.name, "title": game.title, "family": game.family, "board": game.board, "description": game.description})
    });
    Json(listed.collect())
}

async fn look(
    State(app): State<Arc<App>>,
    Path(name): Path<String>,
    Query(viewpoint): Query<Viewpoint>,
) -> Result<Json<Look>> {
    let variant = app.variant(&name).await?;
    app.pools.compiles.run(move || Ok(Json(view::look(&variant.rules, viewpoint)))).await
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

async fn message(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    request: axum::extract::Request,
) -> Result<Json<Reply>> {
    let (request, token) = socket::read(&bytes(request).await?).1?;
    app.room(&id)?.post(request, token).await.await.map(Json)
}
