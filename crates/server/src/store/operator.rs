//! What the server's operator can do with a database, whether or not it is being served.

use std::path::{Path, PathBuf};

use nightrider::Rules;
use nightrider::definition::{FORMAT, Source};
use rusqlite::{Connection, OptionalExtension};

use super::owner::{SUFFIXES, beside};
use super::{Result, StoreError, connect, definitions, schema, sync_folder};

pub struct Database {
    connection: Connection,
    path: PathBuf,
}

pub struct DesignSummary {
    pub key: String,
    pub name: String,
    /// The games that have been started with it.
    pub games: u32,
    pub is_withdrawn: bool,
}

impl Database {
    /// Opens a file that exists, and upgrades nothing.
    pub fn open(path: &Path) -> Result<Database> {
        let path = path.canonicalize()?;
        let connection = connect(&path)?;
        schema::version(&connection)?;
        Ok(Database { connection, path })
    }

    /// Writes the database as it is at one moment to a new file, which appears whole or not at all.
    pub fn back_up(&self, target: &Path) -> Result<()> {
        let refuse = |reason: &str| StoreError::Failed(reason.into());
        let target = std::path::absolute(target)?;
        let (folder, name) =
            target.parent().zip(target.file_name()).ok_or_else(|| refuse("it names no file"))?;
        let folder = folder.canonicalize()?;
        let target = folder.join(name);
        if target.symlink_metadata().is_ok() {
            return Err(refuse("it exists already, and a backup replaces nothing"));
        } else if SUFFIXES.iter().any(|suffix| beside(&self.path, suffix).is_ok_and(|kept| kept == target)) {
            return Err(refuse("that name is kept for one of the database's own files"));
        }
        let copy = tempfile::Builder::new().prefix(".unfinished-backup-").tempfile_in(&folder)?;
        let copy_name = copy.path().to_str().ok_or_else(|| refuse("the name of its folder is not UTF-8"))?;
        self.connection.execute("VACUUM INTO ?", [copy_name])?;
        copy.as_file().sync_all()?;
        copy.persist_noclobber(&target).map_err(|error| error.error)?;
        Ok(sync_folder(&folder)?)
    }

    /// The saved designs, oldest first.
    pub fn designs(&self) -> Result<Vec<DesignSummary>> {
        let mut query = self.upgraded()?.prepare(
            "SELECT key, toml, (SELECT count(*) FROM games WHERE definition = key), withdrawn
            FROM designs JOIN definitions USING (key) ORDER BY designs.rowid",
        )?;
        let designs = query.query_map([], |row| {
            let (key, toml, games, is_withdrawn): (_, String, _, _) = row.try_into()?;
            Ok(DesignSummary { key, name: Source::new(None, &toml).toml_name(), games, is_withdrawn })
        })?;
        Ok(designs.collect::<rusqlite::Result<_>>()?)
    }

    /// A design's definition in the present format, even if it has been withdrawn.
    pub fn design_text(&self, key: &str) -> Result<Option<String>> {
        let query = "SELECT toml, format FROM designs JOIN definitions USING (key) WHERE key = ?";
        let stored: Option<(String, u32)> =
            self.upgraded()?.query_row(query, [key], |row| row.try_into()).optional()?;
        let restated = |(toml, format): (String, u32)| match format {
            FORMAT => Ok(toml),
            _ => Rules::from_stored(&toml, format)
                .map(|rules| rules.definition().to_toml(None))
                .map_err(|error| StoreError::Failed(error.to_string())),
        };
        stored.map(restated).transpose()
    }

    /// Returns whether there is such a design. A running server obeys at once, since it asks at each request.
    pub fn withdraw(&self, key: &str) -> Result<bool> {
        Ok(definitions::withdraw(self.upgraded()?, key)?)
    }

    fn upgraded(&self) -> Result<&Connection> {
        match schema::version(&self.connection)? {
            schema::VERSION => Ok(&self.connection),
            _ => Err(StoreError::OlderSchema),
        }
    }
}
