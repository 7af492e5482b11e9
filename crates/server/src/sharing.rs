//! Saving a design, and withdrawing it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{ConnectInfo, State};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::App;
use crate::api::Body;
use crate::chance::token;
use crate::digest::digest;
use crate::error::{ApiResult, invalid};
use crate::protocol::{Design, ErrorCode};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts", optional_fields))]
pub struct Save {
    text: String,
    game: Option<String>,
    /// The token of an earlier save. With it, the same game gets the same key again.
    token: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Saved {
    rules: String,
    /// Withdraws the design.
    token: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
pub struct Withdrawal {
    rules: String,
    token: String,
}

/// The key is random, so two authors of one text each have a link that only they can withdraw.
pub async fn save(
    State(app): State<Arc<App>>,
    client: ConnectInfo<SocketAddr>,
    Body(save): Body<Save>,
) -> ApiResult<Json<Saved>> {
    let (key, fresh) = (token(), token());
    if save.token.as_ref().is_some_and(|given| given.len() != fresh.len()) {
        return Err(invalid("`token` must be one that an earlier save has given").into());
    }
    let token = save.token.unwrap_or(fresh);
    let variant = app.draft(Design { text: save.text, game: save.game.clone() }).await?;
    // The designer falls back on a text's last game, which its author may not mean to share.
    if let Some(game) = save.game.filter(|game| game != variant.rules.name()) {
        return Err(invalid(format!("the text has no game `{game}`")).into());
    }
    let definition = variant.definition().clone();
    app.allowances.spend(client.ip(), definition.toml.len(), Instant::now())?;
    let rules = app.store.add_design(key, definition, digest(&[&token])).await?;
    Ok(Json(Saved { rules, token }))
}

pub async fn withdraw(
    State(app): State<Arc<App>>,
    Body(Withdrawal { rules, token }): Body<Withdrawal>,
) -> ApiResult<Json<Value>> {
    let forbidden = |message| Err(ErrorCode::Forbidden.because(message).into());
    match app.store.author(rules.clone()).await? {
        None => Err(ErrorCode::NotFound.because("there is no such design").into()),
        Some(None) => forbidden("this design has no token: the server's operator can withdraw it"),
        Some(Some(author)) if author != digest(&[&token]) => {
            forbidden("only its author can withdraw a design")
        }
        Some(Some(_)) => {
            app.store.withdraw(rules).await?;
            Ok(Json(json!({})))
        }
    }
}
