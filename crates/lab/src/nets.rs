//! Nets in files, and the folder in which the net of a game is found again.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;
use nightrider::Rules;
use nightrider_player::{Net, NetError};
use sha2::{Digest, Sha256};

const EXTENSION: &str = "safetensors";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot use the net {}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: NetError },
    #[error(
        "cannot begin from the net of {0}: it has learned nothing, or is for another board or kind of search"
    )]
    Unrelated(String),
    #[error("this run's net would not be kept, so name a file for it")]
    Nowhere,
}

/// Our folder in the user's data directory. It may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("nightrider"))
}

/// Reads a net of any game.
pub fn read(path: &Path) -> Result<Net, StoreError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(Net::MAX_BYTES as u64).read_to_end(&mut bytes));
    read.map_err(|cause| StoreError::Read { path: path.into(), cause })?;
    Net::from_bytes(&bytes).map_err(|cause| StoreError::Unusable { path: path.into(), cause })
}

/// Reads a net, and refuses one that is not for this game.
pub fn read_for(path: &Path, rules: &Rules) -> Result<Net, StoreError> {
    let net = read(path)?;
    net.check(rules).map_err(|cause| StoreError::Unusable { path: path.into(), cause })?;
    Ok(net)
}

/// Writes the file aside and renames it, so that a failure leaves the old one. A link to the file stays one.
pub fn write(path: &Path, net: &Net) -> Result<(), StoreError> {
    let written =
        AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path)).and_then(|mut file| {
            file.write_all(&net.to_bytes())?;
            file.commit()
        });
    written.map_err(|cause| StoreError::Write { path: path.into(), cause })
}

/// Which net to play with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// The one that was learned for the game, or else the shipped one, if there is either.
    #[default]
    Auto,
    None,
    File(PathBuf),
}

impl From<&OsStr> for Choice {
    /// `auto`, `none`, or a path.
    fn from(text: &OsStr) -> Choice {
        match text.to_str() {
            Some("auto") => Choice::Auto,
            Some("none") => Choice::None,
            _ => Choice::File(text.into()),
        }
    }
}

impl Choice {
    pub fn load(&self, rules: &Rules) -> Result<Option<Net>, StoreError> {
        match self {
            Choice::Auto => Store::of_user().find(rules),
            Choice::None => Ok(None),
            Choice::File(path) => read_for(path, rules).map(Some),
        }
    }
}

/// A folder of nets, each named by a hash of its game's essence.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// Without one, there are only the shipped nets.
    pub folder: Option<PathBuf>,
}

impl Store {
    /// The folder that `NIGHTRIDER_NETS` names, or else `nets` in the [`data_folder`].
    pub fn of_user() -> Store {
        let named = std::env::var_os("NIGHTRIDER_NETS").filter(|folder| !folder.is_empty());
        Store { folder: named.map(PathBuf::from).or_else(|| Some(data_folder()?.join("nets"))) }
    }

    /// Where the game's net is, or would be.
    pub fn path(&self, rules: &Rules) -> Option<PathBuf> {
        let hash = Sha256::digest(rules.definition().essence());
        let name: String = hash[..12].iter().map(|byte| format!("{byte:02x}")).collect();
        Some(self.folder.as_ref()?.join(name).with_extension(EXTENSION))
    }

    /// The net that was learned for the game, or else the shipped one.
    pub fn find(&self, rules: &Rules) -> Result<Option<Net>, StoreError> {
        match self.path(rules).filter(|path| path.exists()) {
            Some(path) => read_for(&path, rules).map(Some),
            None => Ok(Net::shipped(rules)),
        }
    }

    /// Those that can be read, of all games.
    pub(crate) fn nets(&self) -> impl Iterator<Item = Net> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let paths = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|found| found == EXTENSION));
        paths.filter_map(|path| read(&path).ok())
    }

    /// Makes the store's folder if the path is in it, and changes nothing else.
    pub(crate) fn check_writable(&self, path: &Path) -> Result<(), StoreError> {
        let mut own = self.folder.iter().filter(|folder| path.parent() == Some(folder));
        let checked = match path.metadata() {
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            _ => own.try_for_each(fs::create_dir_all).and_then(|()| AtomicWriteFile::open(path)?.discard()),
        };
        checked.map_err(|cause| StoreError::Write { path: path.into(), cause })
    }
}
