//! The pages, and the files that they load. Maud escapes all text.

mod designer;
mod gallery;
mod play;
pub mod rules;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{self, IntoResponse, Response};
use axum::routing::get;
use maud::{DOCTYPE, Html, html};
use nightrider_session::words;

use crate::App;
use crate::digest::hex;
use crate::error::{Refusal, status};
use crate::protocol::ErrorCode;

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/", get(gallery::page))
        .route("/rules/{name}", get(rules::page))
        .route("/play/{id}", get(play::page))
        .route("/design", get(designer::page))
        .route("/pictures/{name}", get(picture))
        .route("/static/{file}", get(file))
        .fallback(async || not_found())
}

/// A refusal, shown as a page.
pub struct Failure(Refusal);

type Page = Result<response::Html<String>, Failure>;

impl<E: Into<Refusal>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Refusal { code, message } = self.0;
        let title = match code {
            ErrorCode::NotFound => "Not found",
            ErrorCode::Busy => "The server is busy: try again in a moment",
            _ => "Something is wrong",
        };
        let content = html! {
            main.failure { h1 { (title) } p { (words::sentence(&message)) } a.button.primary href="/" { "See all games" } }
        };
        (status(code), layout(title, None, content)).into_response()
    }
}

fn not_found() -> Failure {
    ErrorCode::NotFound.because("there is no such page").into()
}

fn layout(title: &str, script: Option<&str>, content: Html) -> response::Html<String> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · nightrider" }
                link rel="icon" href="/static/icon.svg";
                @for sheet in ["base", "board", "pages", "designer"] { link rel="stylesheet" href={ "/static/" (sheet) ".css" }; }
                @if let Some(script) = script { script type="module" src={ "/static/" (script) ".js" } {} }
            }
            body {
                header.site {
                    a.brand href="/" { img src="/static/icon.svg" alt=""; "nightrider" }
                    nav { a href="/" { "Games" } a href="/design" { "Design a game" } }
                }
                (content)
                #toasts popover="manual" role="alert" {}
            }
        }
    };
    response::Html(page.into_string())
}

fn dialog(id: &str, title: &str, content: Html) -> Html {
    html! {
        dialog id=(id) aria-label=(title) closedby="any" {
            form.heading method="dialog" { h2 { (title) } button.quiet aria-label="Close" { "✕" } }
            (content)
        }
    }
}

/// An address with a game's name in it, which can be any text.
fn link(prefix: &str, name: &str) -> String {
    format!("{prefix}{}", percent_encoding::utf8_percent_encode(name, ESCAPED))
}

const ESCAPED: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_');

async fn picture(
    State(app): State<Arc<App>>,
    Path(name): Path<String>,
) -> Result<impl IntoResponse, Failure> {
    Ok(([(CONTENT_TYPE, "image/svg+xml"), (CACHE_CONTROL, "max-age=600")], app.picture(name).await?))
}

async fn file(Path(name): Path<String>, headers: HeaderMap) -> Result<Response, Failure> {
    let file = Web::get(&name).ok_or_else(not_found)?;
    let tag = format!("\"{}\"", hex(&file.metadata.sha256_hash()[..8]));
    if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok(StatusCode::NOT_MODIFIED.into_response());
    }
    let headers = [(CONTENT_TYPE, file.metadata.mimetype()), (ETAG, &tag), (CACHE_CONTROL, "no-cache")];
    Ok((headers, file.data.clone()).into_response())
}
