//! The whole texts that schema 1 kept of its designs. They may be private, so they leave the database. They may
//! also be their authors' only copies, so they go to a folder that only the operator can read.

use std::fs::DirBuilder;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::owner::beside;
use super::sync_folder;

/// Where an upgrade has put the texts of old designs, if there were any.
pub fn folder(database: &Path) -> io::Result<PathBuf> {
    beside(database, "-pasted")
}

/// Returns once the text is on disk.
pub fn set_aside(database: &Path, key: &str, text: &str) -> io::Result<()> {
    if !key.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(io::Error::other(format!("a design has the damaged key {key:?}")));
    }
    let (folder, mut builder) = (folder(database)?, DirBuilder::new());
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    let mut file = tempfile::NamedTempFile::new_in(&folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(folder.join(format!("{key}.txt")))?;
    folder.ancestors().take(2).try_for_each(sync_folder)
}
