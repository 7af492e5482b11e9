//! Writing files so that nothing is lost. Every command writes through a [`Destination`].

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// A place to write to. Making one changes no file, so a command does that first, and a bad path costs no work.
pub struct Destination {
    /// As the user gave it.
    name: PathBuf,
    target: Target,
}

enum Target {
    /// A regular file, which may not exist yet. The path is free of links, so a rename leaves those in place.
    File(PathBuf),
    /// A pipe or a device, which cannot be renamed over.
    Stream(File),
}

impl Destination {
    /// Refuses a path that cannot be written, or that leads to one of the command's `inputs`.
    pub fn new(name: &Path, inputs: &[PathBuf]) -> Result<Destination> {
        if let Some(input) = inputs.iter().find(|input| is_same_file(input, name)) {
            bail!("cannot write {}: that would change the input {}", name.display(), input.display());
        }
        Ok(Destination { name: name.into(), target: Target::of(name).with_context(|| unwritable(name))? })
    }

    /// Whether writing to one would replace what was written to the other.
    pub fn collides_with(&self, other: &Destination) -> bool {
        matches!((&self.target, &other.target), (Target::File(ours), Target::File(theirs)) if ours == theirs)
    }

    /// Writes the file aside, syncs it and renames it, so that a failure leaves the old contents.
    pub fn replace(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        self.write(contents.as_ref(), replace)
    }

    /// Replaces the file with what `change` makes of its contents, while no other program of ours changes it.
    pub fn update(&self, change: impl FnOnce(&[u8]) -> Vec<u8>) -> Result<()> {
        let update = |path: &Path| {
            let (mut file, mut contents) = (locked(path)?, Vec::new());
            file.read_to_end(&mut contents)?;
            replace(path, &change(&contents))
        };
        match &self.target {
            Target::File(path) => update(path),
            Target::Stream(_) => Err(ErrorKind::NotSeekable.into()),
        }
        .with_context(|| unwritable(&self.name))
    }

    /// Adds a record after a blank line, whole or not at all. Several programs can add to one file at once.
    pub fn append(&self, record: &str) -> Result<()> {
        self.write(record.as_bytes(), |path, record| {
            let mut file = locked(path)?;
            let (length, mut ending) = (file.metadata()?.len(), Vec::new());
            file.seek(SeekFrom::Start(length.saturating_sub(4)))?;
            file.read_to_end(&mut ending)?;
            let written =
                file.write_all(&[gap_after(&ending), record].concat()).and_then(|()| file.sync_all());
            written.inspect_err(|_| _ = file.set_len(length))
        })
    }

    fn write(&self, bytes: &[u8], to_file: impl FnOnce(&Path, &[u8]) -> io::Result<()>) -> Result<()> {
        match &self.target {
            Target::File(path) => to_file(path, bytes),
            Target::Stream(stream) => (&*stream).write_all(bytes),
        }
        .with_context(|| unwritable(&self.name))
    }
}

impl Target {
    fn of(name: &Path) -> io::Result<Target> {
        match File::options().write(true).open(name) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Target::Stream(file)),
            Ok(file) => {
                // `/dev/stdout` leads to a regular file under `>`, and the rest of our output goes there too.
                let file = Handle::from_file(file)?;
                let mut own = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
                if let Some(stream) = own.find(|stream| *stream == file) {
                    return Ok(Target::Stream(stream.as_file().try_clone()?));
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let path = without_links(name)?;
        AtomicWriteFile::open(&path)?.discard()?;
        Ok(Target::File(path))
    }
}

/// Whether two paths lead to one regular file, by whatever links.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Comparing opens both, which would block on a pipe.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Like `fs::canonicalize`, but the file itself need not exist. The caller has ruled out a loop of links.
fn without_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(name)?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    let (folder, file) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
    Ok(folder.canonicalize()?.join(file))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// Opens or creates a file, and waits until no other program of ours is changing it.
fn locked(path: &Path) -> io::Result<File> {
    loop {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        // Whoever held the lock may have renamed a new file over this one.
        if Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? {
            return Ok(file);
        }
    }
}

/// The line ends that leave a blank line after this text.
pub fn gap_after(text: &[u8]) -> &'static [u8] {
    match text {
        [] | [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] => b"",
        [.., b'\n'] => b"\n",
        _ => b"\n\n",
    }
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
