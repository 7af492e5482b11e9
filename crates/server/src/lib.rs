//! The browser board and its game server: pages, a JSON API, game rooms and their storage.

mod allowance;
mod api;
mod chance;
mod connections;
mod designs;
mod digest;
mod error;
mod guard;
mod heartbeat;
pub mod limits;
mod listed;
mod memory;
mod pages;
mod pool;
pub mod protocol;
mod room;
mod rules_cache;
mod sharing;
mod socket;
mod store;
mod variant;

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use nightrider_import::Library;
use nightrider_lab::nets;
use tokio::runtime::Runtime;
use tokio::sync::Notify;

use crate::allowance::Allowances;
use crate::listed::Listed;
use crate::memory::Memory;
use crate::pool::Pools;
use crate::room::Rooms;
use crate::rules_cache::RulesCache;
pub use crate::store::{Database, DesignSummary, StoreError, pasted_folder};
use crate::store::{Owner, Store};

pub struct Config {
    /// The SQLite file, which is made if it is missing.
    pub data: PathBuf,
    /// The names by which the server may be reached, besides `localhost` and its addresses.
    pub hosts: Vec<String>,
    /// Games to offer besides the catalogue's.
    pub library: Library,
    /// The bytes that rules, games and requests may take. Past them the answer is `busy`.
    pub memory: usize,
    /// How long a client may take to send its headers, or to read any of an answer. A request's body and a
    /// silent WebSocket get twice as long.
    pub timeout: Duration,
    /// Where the computer finds the nets that have been learned. By default it has only the shipped ones.
    pub nets: nets::Store,
}

impl Config {
    pub fn new(data: PathBuf) -> Config {
        let (memory, timeout) = (limits::MEMORY_MB << 20, limits::TIMEOUT);
        Config {
            data,
            hosts: Vec::new(),
            library: Library::new(),
            memory,
            timeout,
            nets: nets::Store::default(),
        }
    }
}

/// What every request can reach.
struct App {
    hosts: Vec<String>,
    timeout: Duration,
    nets: nets::Store,
    store: Store,
    allowances: Allowances,
    memory: Memory,
    listed: Listed,
    rules_cache: RulesCache,
    rooms: Rooms,
    pools: Pools,
}

pub struct Server {
    app: Arc<App>,
    owner: Owner,
    runtime: Runtime,
    stop: Arc<Notify>,
}

impl Server {
    /// Takes the database for this server alone, and upgrades it if it is from an earlier release.
    pub fn open(config: Config) -> Result<Server, StoreError> {
        let (store, owner) = Store::open(&config.data)?;
        let app = App {
            hosts: config.hosts,
            timeout: config.timeout,
            nets: config.nets,
            store,
            allowances: Allowances::default(),
            memory: Memory::new(config.memory),
            listed: Listed::new(config.library),
            rules_cache: RulesCache::default(),
            rooms: Rooms::default(),
            pools: Pools::new(),
        };
        Ok(Server { app: Arc::new(app), owner, runtime: Runtime::new()?, stop: Arc::default() })
    }

    /// Gives the address to report to anyone who starts another server on the same database.
    pub fn announce(&self, address: &str) -> io::Result<()> {
        self.owner.announce(address)
    }

    /// From now on, Ctrl+C and SIGTERM make [`Server::run`] return.
    pub fn stop_on_signals(&self) -> io::Result<()> {
        let _context = self.runtime.enter();
        #[cfg(unix)]
        let (mut interrupt, mut terminate) = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (mut interrupt, mut terminate) =
            (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
        let stop = self.stop.clone();
        tokio::spawn(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
            stop.notify_one();
        });
        Ok(())
    }

    /// Serves until it is stopped, and then leaves everything in the database's one file. A process that ends
    /// in any other way loses nothing either, but leaves its latest games in the log beside that file.
    pub fn run(self, listener: std::net::TcpListener) -> Result<(), StoreError> {
        let Server { app, owner, runtime, stop } = self;
        // Each browser holds a socket, and the usual soft limit is 1,024. The hard limit is not ours to lift.
        rlimit::increase_nofile_limit(u64::MAX).ok();
        listener.set_nonblocking(true)?;
        let router = Router::new()
            .merge(pages::routes())
            .nest("/api", api::routes(&app))
            .layer(axum::middleware::from_fn_with_state(app.clone(), guard::guard))
            .with_state(app.clone());
        let closed = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::select! {
                () = connections::accept(app.clone(), listener, router) => {}
                () = stop.notified() => {}
            }
            app.store.close().await
        });
        // All that was acknowledged is stored, so no socket or job is worth waiting for.
        runtime.shutdown_background();
        drop(owner);
        closed
    }
}

/// What these locks guard is valid after a panic too.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
