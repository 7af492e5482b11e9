//! A copy of the unsaved game in the user's data directory, from which an interrupted game is resumed.
//!
//! The copy is PGN. Its first line is one of PGN's `%` escapes, which readers skip, and holds the [`Sitting`].
//! A game in progress has no result at its end, so that a move can be added without writing all the others again.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use nightrider::Record;
use serde::{Deserialize, Serialize};

use super::Seat;
use super::saving::OwnFile;
use crate::destination::{Destination, is_same_file};
use crate::files::data_folder;

/// What PGN does not say of a game in the terminal.
#[derive(Serialize, Deserialize)]
pub struct Sitting {
    pub game: String,
    pub side: Seat,
    pub level: String,
    pub seed: u64,
    pub own_files: Vec<OwnFile>,
}

/// One game's copy. While the value lives, no other program takes that game for interrupted.
pub struct Autosave {
    path: PathBuf,
    /// The lock is on a file beside the copy, since each write renames a new copy into place.
    _lock: File,
}

impl Autosave {
    /// Reserves a name for a new copy.
    pub fn create() -> Result<Autosave> {
        let folder = folder()?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let path = folder.join(format!("{:016x}.pgn", RandomState::new().hash_one(0)));
        Autosave::lock(&path).with_context(|| format!("cannot write in {}", folder.display()))
    }

    /// Takes over the copy at `path`, if it is one and its game is no longer being played.
    pub fn adopt(path: &Path) -> Option<(Autosave, Sitting)> {
        let own = folder().ok()?.join(path.file_name()?);
        if !is_same_file(&own, path) {
            return None;
        }
        let autosave = Autosave::lock(&own).ok()?;
        let line = BufReader::new(File::open(&own).ok()?).lines().next()?.ok()?;
        Some((autosave, serde_json::from_str(line.strip_prefix('%')?).ok()?))
    }

    /// The copy of the game with these rules that was interrupted last.
    pub fn latest(game: &str) -> Option<PathBuf> {
        let paths = fs::read_dir(folder().ok()?).ok()?.flatten().map(|entry| entry.path());
        let mut copies: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension == "pgn"))
            .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
            .collect();
        copies.sort();
        let is_of_game = |path: &PathBuf| Autosave::adopt(path).is_some_and(|(_, it)| it.game == game);
        copies.into_iter().map(|(_, path)| path).rfind(is_of_game)
    }

    fn lock(path: &Path) -> std::io::Result<Autosave> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Autosave { path: path.into(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, sitting: &Sitting, pgn: &str) -> Result<()> {
        let unended = pgn.trim_end().trim_end_matches('*');
        Destination::new(&self.path, &[])?
            .replace(format!("%{}\n{unended}\n", serde_json::to_string(sitting)?))
    }

    /// Adds moves to the game in progress that was written last.
    pub fn add(&self, records: &[Record]) -> Result<()> {
        let mut file = File::options().append(true).open(&self.path)?;
        file.write_all(
            records.iter().map(|record| record.san.clone() + "\n").collect::<String>().as_bytes(),
        )?;
        Ok(file.sync_data()?)
    }

    /// Removes the copy, once its game is saved or given up. One that cannot be removed does no harm.
    pub fn discard(self) {
        _ = fs::remove_file(&self.path);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

fn folder() -> Result<PathBuf> {
    Ok(data_folder()?.join("unsaved"))
}
