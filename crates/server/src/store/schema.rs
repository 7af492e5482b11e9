//! The tables, as the steps that have made them. A new file takes every step, and an old one those it lacks.

use std::path::Path;

use nightrider::catalog;
use nightrider::definition::{FORMAT, Source};
use nightrider_import::Library;
use rusqlite::{Connection, ErrorCode, TransactionBehavior, params};

use super::{Result, StoreError, StoredDefinition, empty_log, pasted};

/// A step that has been released never changes.
const STEPS: [fn(&Connection, &Path) -> Result<()>; 2] = [create_tables, separate_designs];
pub const VERSION: u32 = STEPS.len() as u32;
/// "NRDR", which tells our files from those of other programs.
const APPLICATION_ID: u32 = 0x4e52_4452;

/// The version of a file that this release can use, where an empty one has 0. It writes nothing.
pub fn version(db: &Connection) -> Result<u32> {
    let number =
        |query: &str| db.query_row(query, [], |row| row.get::<_, i64>(0)).map(|number| number as u32);
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Ok(0);
    } else if number("PRAGMA application_id")? != APPLICATION_ID {
        return Err(StoreError::Foreign);
    }
    match number("PRAGMA user_version")? {
        version @ ..=1 => Ok(version),
        version @ ..=VERSION => match number("SELECT coalesce(max(format), 0) FROM definitions")? {
            ..=FORMAT => Ok(version),
            format => Err(StoreError::NewerFormat(format)),
        },
        version => Err(StoreError::NewerSchema(version)),
    }
}

/// Takes all the missing steps or none. It refuses a file that any other program has open, since a server of an
/// earlier release may have it without being its [`Owner`](super::Owner).
pub fn upgrade(mut connection: Connection, path: &Path) -> Result<()> {
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    connection.busy_timeout(std::time::Duration::from_secs(1))?;
    let db =
        connection.transaction_with_behavior(TransactionBehavior::Exclusive).map_err(|error| match error
            .sqlite_error_code()
        {
            Some(ErrorCode::DatabaseBusy) => StoreError::InUse,
            _ => error.into(),
        })?;
    STEPS[version(&db)? as usize..].iter().try_for_each(|step| step(&db, path))?;
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", VERSION)?;
    Ok(db.commit()?)
}

/// Rebuilds the file and empties its log, so that neither keeps traces of what a step has removed. That cannot be
/// done within the step's transaction, so the step leaves a table as a reminder, which outlasts a crash.
pub fn vacuum_if_due(db: &Connection) -> Result<()> {
    if db.table_exists(None, "vacuum_due")? {
        db.execute_batch("VACUUM")?;
        if empty_log(db)? {
            db.execute_batch("DROP TABLE vacuum_due")?;
        }
    }
    Ok(())
}

fn create_tables(db: &Connection, _: &Path) -> Result<()> {
    db.execute_batch(
        "CREATE TABLE definitions (key TEXT PRIMARY KEY, toml TEXT NOT NULL, source TEXT NOT NULL) STRICT;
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
        ) STRICT, WITHOUT ROWID;",
    )?;
    Ok(())
}

/// Schema 1 kept the whole text that an author had pasted, with its comments and other games.
fn separate_designs(db: &Connection, path: &Path) -> Result<()> {
    db.execute_batch(
        "CREATE TABLE designs (
            key TEXT PRIMARY KEY REFERENCES definitions,
            author TEXT,
            withdrawn INTEGER NOT NULL DEFAULT FALSE
        ) STRICT;
        ALTER TABLE definitions ADD format INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE definitions ADD parent TEXT;
        ALTER TABLE games ADD ending TEXT;
        ALTER TABLE games RENAME party TO state;
        CREATE INDEX designs_by_author ON designs (author);
        CREATE INDEX definitions_by_format ON definitions (format);
        CREATE INDEX games_by_definition ON games (definition);",
    )?;
    let mut keys = db.prepare("SELECT key FROM definitions ORDER BY rowid")?;
    for key in keys.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<Vec<String>>>()? {
        let (toml, source): (String, String) =
            db.query_row("SELECT toml, source FROM definitions WHERE key = ?", [&key], |row| row.try_into())?;
        let (name, mut library) = (Source::new(None, &toml).toml_name(), Library::new());
        library.add("", &source);
        let parent = library.document(&name).ok().and_then(|document| StoredDefinition::of(&document).parent);
        db.execute("UPDATE definitions SET parent = ? WHERE key = ?", params![parent, key])?;
        if catalog::source(&name).is_none_or(|built_in| built_in != source) {
            pasted::set_aside(path, &key, &source)?;
            db.execute("INSERT INTO designs (key) VALUES (?)", [key])?;
        }
    }
    Ok(db.execute_batch("ALTER TABLE definitions DROP source; CREATE TABLE vacuum_due (unused)")?)
}
