//! One server at a time owns a database, since each keeps its games in memory as well.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::{Result, StoreError};

const LOCK: &str = "-lock";
/// A file of its own, because Windows lets no other process read one that is locked.
const ADDRESS: &str = "-address";
/// What SQLite and the owner add to a database's name for the files that they keep beside it.
pub const SUFFIXES: [&str; 5] = ["-wal", "-shm", "-journal", LOCK, ADDRESS];

/// Holds a lock of the operating system, which ends with the process however that ends.
pub struct Owner {
    /// The file is never removed: two servers could then lock two files of one name.
    _lock: File,
    address: PathBuf,
}

impl Owner {
    /// The database must exist, so that every spelling of its path leads to the same lock.
    pub fn claim(database: &Path) -> Result<Owner> {
        let address = beside(database, ADDRESS)?;
        let lock = File::create(beside(database, LOCK)?)?;
        match lock.try_lock() {
            Ok(()) => {
                let owner = Owner { _lock: lock, address };
                owner.announce("")?;
                Ok(owner)
            }
            Err(TryLockError::WouldBlock) => {
                let address = std::fs::read_to_string(address).ok().filter(|address| !address.is_empty());
                Err(address.map_or(StoreError::InUse, StoreError::Served))
            }
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// Leaves word of where this server runs, for any other that is started on the same database.
    pub fn announce(&self, address: &str) -> io::Result<()> {
        std::fs::write(&self.address, address)
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        std::fs::remove_file(&self.address).ok();
    }
}

pub fn beside(database: &Path, suffix: &str) -> io::Result<PathBuf> {
    let mut path = database.canonicalize()?.into_os_string();
    path.push(suffix);
    Ok(path.into())
}

/// A hard link has a lock and a log of its own, so the lock does not prove that nobody serves this file.
#[cfg(unix)]
pub fn has_other_names(database: &Path) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&database.metadata()?) > 1)
}

#[cfg(not(unix))]
pub fn has_other_names(_: &Path) -> io::Result<bool> {
    Ok(false)
}
