//! Games and designs in SQLite. One thread has the connection, and commits together the jobs that have queued up.

mod definitions;
mod games;
mod operator;
mod owner;
mod pasted;
mod schema;

use std::path::Path;
use std::sync::mpsc;

use nightrider::definition::FORMAT;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use tokio::sync::oneshot;

pub use self::definitions::{Availability, StoredDefinition};
pub use self::games::{Change, StoredGame};
pub use self::operator::{Database, DesignSummary};
pub use self::owner::Owner;
pub use self::pasted::folder as pasted_folder;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// What SQLite or the file system has said.
    #[error("{0}")]
    Failed(String),
    #[error("it has schema version {0}, and this nightrider knows those up to {known}", known = schema::VERSION)]
    NewerSchema(u32),
    #[error("it has definitions in format {0}, and this nightrider knows those up to {FORMAT}")]
    NewerFormat(u32),
    #[error("it is from an earlier release: run `nightrider serve` on it once to upgrade it")]
    OlderSchema,
    #[error("it is the database of another program")]
    Foreign,
    #[error("another `nightrider serve` has it, and is running at {0}")]
    Served(String),
    #[error("another program has it open, such as another `nightrider serve`: stop that first")]
    InUse,
    #[error("another program is reading it, so its latest games are still in the -wal file beside it")]
    LogRemains,
    #[error("the server is stopping")]
    Stopped,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        StoreError::Failed(error.to_string())
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> StoreError {
        StoreError::Failed(error.to_string())
    }
}

type Result<T> = std::result::Result<T, StoreError>;

/// Does its work, and returns what to call once the commit has succeeded or failed.
type Job = Box<dyn FnOnce(Result<&mut Transaction>) -> Box<dyn FnOnce(Result<()>)> + Send>;

enum Command {
    Job(Job),
    Close(oneshot::Sender<Result<()>>),
}

pub struct Store(mpsc::Sender<Command>);

impl Store {
    /// Makes the file if it is missing, becomes its one owner, and brings its schema up to date.
    pub fn open(path: &Path) -> Result<(Store, Owner)> {
        let version = schema::version(&connect(path)?)?;
        let owner = Owner::claim(path)?;
        if version < schema::VERSION || owner::has_other_names(path)? {
            schema::upgrade(connect(path)?, path)?;
        }
        let connection = connect(path)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        schema::vacuum_if_due(&connection)?;
        let (sender, commands) = mpsc::channel();
        std::thread::spawn(move || work(connection, commands));
        Ok((Store(sender), owner))
    }

    /// Finishes the jobs that have queued up, and leaves everything in the one file.
    pub async fn close(&self) -> Result<()> {
        let (sender, closed) = oneshot::channel();
        self.0.send(Command::Close(sender)).map_err(|_| StoreError::Stopped)?;
        closed.await.map_err(|_| StoreError::Stopped)?
    }

    /// Answers once the work is on disk. Work that fails leaves no trace, and spoils no other.
    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, answer) = oneshot::channel();
        let job: Job = Box::new(move |transaction| {
            let result = transaction.and_then(|transaction| {
                // Some failures, such as a full disk, roll the whole transaction back.
                if transaction.is_autocommit() {
                    return Err(StoreError::Failed("the transaction was rolled back".into()));
                }
                let savepoint = transaction.savepoint()?;
                let value = work(&savepoint)?;
                savepoint.commit()?;
                Ok(value)
            });
            Box::new(move |committed| _ = sender.send(result.and_then(|value| committed.map(|()| value))))
        });
        self.0.send(Command::Job(job)).map_err(|_| StoreError::Stopped)?;
        answer.await.map_err(|_| StoreError::Stopped)?
    }
}

fn connect(path: &Path) -> Result<Connection> {
    // A relative path could be taken for a URI, or for `:memory:`.
    let connection = Connection::open(std::path::absolute(path)?)?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain sync stops at the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    Ok(connection)
}

fn work(mut connection: Connection, commands: mpsc::Receiver<Command>) {
    while let Ok(first) = commands.recv() {
        let (mut batch, mut closer) = (Vec::new(), None);
        for command in std::iter::once(first).chain(commands.try_iter()) {
            match command {
                Command::Job(job) => batch.push(job),
                Command::Close(sender) => closer = Some(sender),
            }
        }
        commit(&mut connection, batch);
        if let Some(closer) = closer {
            closer.send(close(connection)).ok();
            return;
        }
    }
}

fn commit(connection: &mut Connection, batch: Vec<Job>) {
    let mut transaction =
        connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(StoreError::from);
    let answers: Vec<_> =
        batch.into_iter().map(|job| job(transaction.as_mut().map_err(|error| error.clone()))).collect();
    let committed = transaction.and_then(|transaction| Ok(transaction.commit()?));
    answers.into_iter().for_each(|answer| answer(committed.clone()));
}

/// SQLite empties the log by itself only when the last of all connections closes, and says nothing if it fails.
fn close(connection: Connection) -> Result<()> {
    let is_emptied = empty_log(&connection)?;
    connection.close().map_err(|(_, error)| error)?;
    if is_emptied { Ok(()) } else { Err(StoreError::LogRemains) }
}

/// Moves the log into the file. Returns false if another program's reading has prevented that.
fn empty_log(db: &Connection) -> Result<bool> {
    let is_blocked: bool = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    Ok(!is_blocked)
}

/// Makes the names of new files last. Windows can open no folder, and needs no such sync.
fn sync_folder(folder: &Path) -> std::io::Result<()> {
    if cfg!(unix) { std::fs::File::open(folder)?.sync_all() } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_commit_is_synced_through_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let (store, _owner) = Store::open(&folder.path().join("games.sqlite")).unwrap();
        let setting =
            |name| store.run(move |db| db.pragma_query_value(None, name, |row| row.get::<_, u8>(0)));
        assert_eq!((setting("synchronous").await.unwrap(), setting("fullfsync").await.unwrap()), (2, 1));
    }
}
