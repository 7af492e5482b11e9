//! The user's files of games.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use nightrider::Rules;
use nightrider::definition::{Fault, LoadError, Source};
use nightrider_import::Library;

use crate::report::{self, Refusal};

/// The games, with their texts for showing faults.
#[derive(Default)]
pub struct Files {
    pub library: Library,
    pub sources: Vec<Source>,
}

impl Files {
    pub fn add(&mut self, path: &Path) -> Result<&Source> {
        let (name, text) = (path.to_string_lossy(), read_text(path)?);
        self.library.add(&name, &text);
        self.sources.push(Source::new(Some(&name), &text));
        Ok(&self.sources[self.sources.len() - 1])
    }

    /// Adds a file that must hold one game, and returns the game's name. `remedy` is for a file with several.
    pub fn add_one(&mut self, path: &Path, remedy: &str) -> Result<String> {
        const SHOWN: usize = 8;
        let source = self.add(path)?;
        let mut alone = Library::new();
        alone.add(&path.to_string_lossy(), &source.text);
        match &alone.names()[..] {
            [name] => Ok(name.clone()),
            [] => {
                let mut faults = alone.check();
                faults.push(Fault::unplaced(format!("{} holds no game", path.display())));
                Err(self.refusal(LoadError { faults }).into())
            }
            names => {
                let more = if names.len() > SHOWN { ", ..." } else { "" };
                let shown = names[..names.len().min(SHOWN)].join(", ");
                bail!("{} holds {} games ({shown}{more}): {remedy}", path.display(), names.len())
            }
        }
    }

    /// Compiles a game, and shows its warnings.
    pub fn load(&self, name: &str) -> Result<Rules> {
        let document = self.library.document(name).map_err(|error| self.refusal(error))?;
        let rules = document.compile().map_err(|error| self.refusal(error))?;
        report::warn(&document.warnings, &self.sources);
        Ok(rules)
    }

    pub fn refusal(&self, error: LoadError) -> Refusal {
        Refusal { faults: error.faults, sources: self.sources.clone() }
    }
}

/// Our folder in the user's data directory. It may not exist yet.
pub fn data_folder() -> Result<PathBuf> {
    nightrider_lab::nets::data_folder().context("cannot find your data directory")
}

/// Reads a file of games, stopping where it is larger than any format allows.
pub fn read_text(path: &Path) -> Result<String> {
    const MAX_BYTES: usize = 2 * nightrider_import::MAX_BYTES;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() > MAX_BYTES {
        bail!("{}: a file of games is limited to {} bytes", path.display(), nightrider_import::MAX_BYTES);
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
