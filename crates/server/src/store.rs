//! Games and designs in SQLite. One thread owns the file, and commits together the jobs that have queued up.

use std::path::Path;
use std::sync::mpsc;

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use tokio::sync::oneshot;

const SCHEMA_VERSION: u32 = 1;
/// "NRDR", which tells our files from those of other programs.
const APPLICATION_ID: u32 = 0x4e52_4452;

const SCHEMA: &str = "
    CREATE TABLE definitions (key TEXT PRIMARY KEY, toml TEXT NOT NULL, source TEXT NOT NULL) STRICT;
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        definition TEXT NOT NULL REFERENCES definitions,
        start TEXT NOT NULL,
        chess960 INTEGER NOT NULL,
        created TEXT NOT NULL DEFAULT (strftime('%Y.%m.%d')),
        party TEXT NOT NULL
    ) STRICT;
    CREATE TABLE moves (
        game TEXT NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) STRICT, WITHOUT ROWID;";

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Sqlite(String),
    #[error("it has schema version {0}, and this nightrider knows only version {SCHEMA_VERSION}")]
    Version(u32),
    #[error("it is the database of another program")]
    Foreign,
    #[error("its thread has stopped")]
    Stopped,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        StoreError::Sqlite(error.to_string())
    }
}

type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone)]
pub struct StoredDefinition {
    pub key: String,
    /// The whole definition, which extends nothing.
    pub toml: String,
    /// The text as its author wrote it.
    pub source: String,
}

pub struct StoredGame {
    pub definition: String,
    pub start: String,
    pub chess960: bool,
    /// The date, as PGN writes it. The database sets it.
    pub created: String,
    /// The seats and what they have agreed, as JSON.
    pub party: String,
    pub moves: Vec<String>,
}

impl StoredGame {
    /// About the room that it takes in the file.
    pub fn bytes(&self) -> usize {
        const ROW: usize = 32;
        self.start.len() + self.moves.iter().map(|text| ROW + text.len()).sum::<usize>()
    }
}

/// The record of a game becomes its first `keep` moves, then `added`.
pub struct Change {
    pub keep: usize,
    /// Without it, a move that is in the way is an error: another server has the same game open.
    pub takes_back: bool,
    pub added: Vec<String>,
    pub party: Option<String>,
}

/// Does its work, and returns what to call once the commit has succeeded or failed.
type Job = Box<dyn FnOnce(Result<&mut Transaction>) -> Box<dyn FnOnce(Result<()>)> + Send>;

pub struct Store(mpsc::Sender<Job>);

impl Store {
    pub fn open(path: &Path) -> Result<Store> {
        let mut connection = Connection::open(path)?;
        prepare(&mut connection)?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        connection.pragma_update(None, "synchronous", "FULL")?;
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            while let Ok(first) = jobs.recv() {
                let batch: Vec<Job> = std::iter::once(first).chain(jobs.try_iter()).collect();
                let mut transaction = connection
                    .transaction_with_behavior(TransactionBehavior::Immediate)
                    .map_err(StoreError::from);
                let answers: Vec<_> = batch
                    .into_iter()
                    .map(|job| job(transaction.as_mut().map_err(|error| error.clone())))
                    .collect();
                let committed = transaction.and_then(|transaction| Ok(transaction.commit()?));
                answers.into_iter().for_each(|answer| answer(committed.clone()));
            }
        });
        Ok(Store(sender))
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
                    return Err(StoreError::Sqlite("the transaction was rolled back".into()));
                }
                let savepoint = transaction.savepoint()?;
                let value = work(&savepoint)?;
                savepoint.commit()?;
                Ok(value)
            });
            Box::new(move |committed| _ = sender.send(result.and_then(|value| committed.map(|()| value))))
        });
        self.0.send(job).map_err(|_| StoreError::Stopped)?;
        answer.await.map_err(|_| StoreError::Stopped)?
    }

    pub async fn add_definition(
        &self,
        StoredDefinition { key, toml, source }: StoredDefinition,
    ) -> Result<()> {
        self.run(move |db| {
            db.prepare_cached("INSERT OR IGNORE INTO definitions VALUES (?, ?, ?)")?
                .execute([key, toml, source])?;
            Ok(())
        })
        .await
    }

    pub async fn definition(&self, key: String) -> Result<Option<StoredDefinition>> {
        self.run(move |db| {
            db.query_row("SELECT key, toml, source FROM definitions WHERE key = ?", [key], |row| {
                Ok(StoredDefinition { key: row.get(0)?, toml: row.get(1)?, source: row.get(2)? })
            })
            .optional()
        })
        .await
    }

    pub async fn add_game(&self, id: String, game: StoredGame) -> Result<()> {
        self.run(move |db| {
            db.prepare_cached(
                "INSERT INTO games (id, definition, start, chess960, party) VALUES (?, ?, ?, ?, ?)",
            )?
            .execute(params![id, game.definition, game.start, game.chess960, game.party])?;
            add_moves(db, &id, 0, &game.moves)
        })
        .await
    }

    pub async fn game(&self, id: String) -> Result<Option<StoredGame>> {
        self.run(move |db| {
            let mut moves = db.prepare_cached("SELECT move FROM moves WHERE game = ? ORDER BY number")?;
            let moves = moves.query_map([&id], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
            db.prepare_cached("SELECT definition, start, chess960, created, party FROM games WHERE id = ?")?
                .query_row([&id], |row| {
                    let (definition, start, chess960, created, party) = row.try_into()?;
                    Ok(StoredGame { definition, start, chess960, created, party, moves })
                })
                .optional()
        })
        .await
    }

    pub async fn change_game(&self, id: String, change: Change) -> Result<()> {
        self.run(move |db| {
            if change.takes_back {
                db.execute(
                    "DELETE FROM moves WHERE game = ? AND number >= ?",
                    params![id, change.keep as u32],
                )?;
            }
            if let Some(party) = change.party {
                db.prepare_cached("UPDATE games SET party = ? WHERE id = ?")?.execute([&party, &id])?;
            }
            add_moves(db, &id, change.keep, &change.added)
        })
        .await
    }
}

fn add_moves(db: &Connection, id: &str, first: usize, moves: &[String]) -> rusqlite::Result<()> {
    let mut insert = db.prepare_cached("INSERT INTO moves VALUES (?, ?, ?)")?;
    (first as u32..)
        .zip(moves)
        .try_for_each(|(number, text)| insert.execute(params![id, number, text]).map(drop))
}

/// Gives an empty file the schema, and leaves any other untouched.
fn prepare(connection: &mut Connection) -> Result<()> {
    let db = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |query: &str| db.query_row(query, [], |row| row.get::<_, i64>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        db.execute_batch(SCHEMA)?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", SCHEMA_VERSION)?;
    }
    if number("PRAGMA application_id")? != i64::from(APPLICATION_ID) {
        return Err(StoreError::Foreign);
    }
    match number("PRAGMA user_version")? as u32 {
        SCHEMA_VERSION => Ok(db.commit()?),
        other => Err(StoreError::Version(other)),
    }
}
