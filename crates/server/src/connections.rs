//! Accepts connections, and closes those that stall.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{ConnectInfo, Request, State};
use axum::middleware::Next;
use axum::response::Response;
use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutStream;
use tower::Layer;

use crate::App;
use crate::error::{ApiResult, invalid};
use crate::limits::{BODY_BYTES, MESSAGE_BYTES};
use crate::memory::Priority;
use crate::protocol::ErrorCode;

/// `axum::serve` has no time limits, so this drives hyper itself.
pub async fn accept(app: Arc<App>, mut listener: TcpListener, router: Router) {
    loop {
        // Axum's `accept` waits out errors, such as a lack of file descriptors.
        let (stream, client) = Listener::accept(&mut listener).await;
        tokio::spawn(serve(app.clone(), stream, client, router.clone()));
    }
}

async fn serve(app: Arc<App>, stream: TcpStream, client: SocketAddr, router: Router) {
    stream.set_nodelay(true).ok();
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(app.timeout));
    let service = TowerToHyperService::new(Extension(ConnectInfo(client)).layer(router));
    // The time for headers runs from the previous answer, so it also closes idle connections. When a client
    // leaves, hyper drops its request's future, which stops that request's job.
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(app.timeout)
        .serve_connection(TokioIo::new(Box::pin(stream)), service);
    connection.with_upgrades().await.ok();
}

/// Reads a request's whole body within the limits of size, time and memory.
pub async fn read_body(State(app): State<Arc<App>>, request: Request, next: Next) -> ApiResult<Response> {
    /// The body, the text that is parsed from it, and the copy that a job works on.
    const COPIES: usize = 3;
    let (head, body) = request.into_parts();
    let length = body.size_hint().upper().unwrap_or(u64::MAX).min(BODY_BYTES as u64) as usize;
    let priority = if length > MESSAGE_BYTES { Priority::Opening } else { Priority::Move };
    let _reservation = app.reserve(COPIES * length, priority)?;
    let time = 2 * app.timeout;
    let body = tokio::time::timeout(time, to_bytes(body, BODY_BYTES))
        .await
        .map_err(|_| invalid(format!("the request's body did not arrive within {} s", time.as_secs())))?
        .map_err(|_| ErrorCode::TooLarge.because(format!("a request is limited to {BODY_BYTES} bytes")))?;
    Ok(next.run(Request::from_parts(head, Body::from(body))).await)
}
