//! The browser board and its game server: pages, a JSON API, game rooms and their storage.

mod allowance;
mod api;
mod chance;
pub mod clicks;
mod designs;
mod error;
mod guard;
pub mod limits;
mod pages;
mod pool;
pub mod protocol;
mod room;
mod shelf;
mod socket;
mod store;
mod view;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::serve::ListenerExt;
use nightrider_import::Library;

use crate::allowance::Allowances;
use crate::pool::Pools;
use crate::room::Rooms;
use crate::shelf::Shelf;
use crate::store::Store;
pub use crate::store::StoreError;

pub struct Config {
    /// The SQLite file, which is made if it is missing.
    pub data: PathBuf,
    /// The names by which the server may be reached, besides `localhost` and its addresses.
    pub hosts: Vec<String>,
    /// Games to offer besides the catalogue's.
    pub library: Library,
}

/// What every request can reach.
struct App {
    hosts: Vec<String>,
    store: Store,
    allowances: Allowances,
    shelf: Shelf,
    rooms: Rooms,
    pools: Pools,
}

pub struct Server(Arc<App>);

impl Server {
    pub fn open(config: Config) -> Result<Server, StoreError> {
        Ok(Server(Arc::new(App {
            hosts: config.hosts,
            store: Store::open(&config.data)?,
            allowances: Allowances::default(),
            shelf: Shelf::new(config.library),
            rooms: Rooms::default(),
            pools: Pools::new(),
        })))
    }

    /// Serves until the process ends, which is safe at any moment.
    pub fn run(self, listener: std::net::TcpListener) -> std::io::Result<()> {
        // Each browser holds a socket, and the usual soft limit is 1,024. The hard limit is not ours to lift.
        rlimit::increase_nofile_limit(u64::MAX).ok();
        listener.set_nonblocking(true)?;
        let router = Router::new()
            .merge(pages::routes())
            .nest("/api", api::routes())
            .layer(axum::middleware::from_fn_with_state(self.0.clone(), guard::guard))
            .with_state(self.0)
            .into_make_service_with_connect_info::<SocketAddr>();
        tokio::runtime::Runtime::new()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), router).await
        })
    }
}
