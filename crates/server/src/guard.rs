//! Keeps other sites out: a page elsewhere can neither call this server nor pose as it by DNS rebinding.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::*;
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::Response;

use crate::App;
use crate::error::{ApiResult, Result};
use crate::protocol::ErrorCode::Forbidden;

/// Inline styles are for the play-test report, which is a page of its own.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> ApiResult<Response> {
    check(request.headers(), &app.hosts)?;
    let mut response = next.run(request).await;
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    Ok(response)
}

fn check(headers: &HeaderMap, allowed: &[String]) -> Result<()> {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let host = host.ok_or_else(|| Forbidden.because("the request has no valid Host header"))?;
    let name = host.host();
    // An address, unlike a name, cannot be pointed at this server by someone else.
    let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let mut names = allowed.iter().map(String::as_str).chain(["localhost"]);
    if !is_address && !names.any(|known| known.eq_ignore_ascii_case(name)) {
        return Err(Forbidden.because(format!("`{name}` is not a name of this server: see --allow-host")));
    }
    let is_own = |origin: &HeaderValue| {
        let site = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        site.is_some_and(|(_, site)| site.eq_ignore_ascii_case(host.as_str()))
    };
    match headers.get(ORIGIN).is_none_or(is_own) {
        true => Ok(()),
        false => Err(Forbidden.because("requests from the pages of other sites are refused")),
    }
}
