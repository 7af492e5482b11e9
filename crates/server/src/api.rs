//! The routes under `/api`.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{ConnectInfo, FromRequest, Path, Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use nightrider_session::screen::view;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::{ApiError, ApiResult, invalid};
use crate::protocol::*;
use crate::{App, connections, designs, room, sharing, socket};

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
        .fallback(async || ApiError::from(ErrorCode::NotFound.because("the API has no such address")))
        .layer(axum::middleware::from_fn_with_state(app.clone(), connections::read_body))
}

/// A JSON body, whose refusal is JSON too.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync + Send> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: axum::extract::Request, _: &S) -> ApiResult<Self> {
        let bytes = Bytes::from_request(request, &()).await.map_err(invalid)?;
        Ok(Body(serde_json::from_slice(&bytes).map_err(invalid)?))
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
) -> ApiResult<Json<Look>> {
    let variant = app.variant_in_play(&name).await?;
    Ok(app.pools.of(&variant).rules.run(move || Ok(Json(view::look(&variant.rules, viewpoint)))).await?)
}

async fn create(
    State(app): State<Arc<App>>,
    client: ConnectInfo<SocketAddr>,
    Body(options): Body<NewGame>,
) -> ApiResult<Json<Created>> {
    Ok(Json(room::create(&app, client.ip(), options).await?))
}

async fn state(State(app): State<Arc<App>>, Path(id): Path<String>) -> ApiResult<Json<Reply>> {
    Ok(Json(app.room(&id)?.post(Request::State, String::new()).await.await?))
}

async fn message(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    message: Bytes,
) -> ApiResult<Json<Reply>> {
    let (request, token) = socket::read(&message).1?;
    Ok(Json(app.room(&id)?.post(request, token).await.await?))
}
