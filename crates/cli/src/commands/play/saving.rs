//! Games in PGN files, which may hold other games too.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use nightrider::Rules;
use nightrider::notation::pgn::{Pgn, Reader};
use nightrider_session::Session;
use serde::{Deserialize, Serialize};

use crate::destination::{Destination, gap_after, is_same_file};

/// A file that holds our game, and the game's text there, by which `save` finds it again.
#[derive(Clone, Serialize, Deserialize)]
pub struct OwnFile {
    path: PathBuf,
    text: String,
}

/// The last game of a file.
pub struct Opened {
    pub session: Session,
    /// The game as the file spells it.
    pub text: String,
    /// `None` for a pipe.
    pub own_file: Option<OwnFile>,
}

pub fn open(path: &Path, rules: &Rules, seed: u64) -> Result<Opened> {
    let last = last_game(path).with_context(|| format!("cannot read {}", path.display()))?;
    let Some((pgn, text)) = last else { bail!("{} holds no game", path.display()) };
    let played = pgn.variant(&[rules.name().into()]);
    // A game with Chess960 castling is tagged so, whatever its rules are called.
    let is_960 = pgn.start(rules).is_ok_and(|start| start.is_chess960());
    if pgn.tag("Variant").is_some() && played.name != rules.name() && !is_960 {
        bail!("{} is a game of {}, not of {}", path.display(), played.name.escape_debug(), rules.name());
    }
    let resume = |rules: &Rules| Session::resume(pgn.clone(), rules, seed);
    let session = resume(rules)
        .or_else(|error| resume(&pgn.earlier_rules(rules).ok_or(error)?))
        .with_context(|| format!("cannot replay {} as {}", path.display(), rules.name()))?;
    let own_file = text.as_deref().map(|text| OwnFile::new(path, text)).transpose()?;
    Ok(Opened { text: text.map_or_else(|| session.pgn(&[]), Ok)?, session, own_file })
}

/// The game, and its text if the file can be read twice.
fn last_game(path: &Path) -> std::io::Result<Option<(Pgn, Option<String>)>> {
    let mut file = File::open(path)?;
    let (mut reader, mut last) = (Reader::new(&file), None);
    while let Some(pgn) = reader.next() {
        last = Some((pgn?, reader.span()));
    }
    let Some((pgn, span)) = last else { return Ok(None) };
    if !file.metadata()?.is_file() {
        return Ok(Some((pgn, None)));
    }
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(span.start))?;
    file.take(span.end - span.start).read_to_end(&mut bytes)?;
    Ok(Some((pgn, Some(decode(&bytes).0 + "\n\n"))))
}

/// Saves a game. In one of its `own_files` it takes its old place; any other file is replaced only on request.
pub fn save(
    path: &Path,
    pgn: &str,
    own_files: &mut Vec<OwnFile>,
    inputs: &[PathBuf],
    force: bool,
) -> Result<()> {
    let destination = Destination::new(path, inputs)?;
    match own_files.iter_mut().find(|own| is_same_file(&own.path, path)) {
        Some(own) => {
            destination.update(|file| with_game_replaced(file, &own.text, pgn))?;
            own.text = pgn.into();
        }
        None if path.is_file() && !force => {
            bail!("{0} exists already: `save! {0}` replaces it", path.display())
        }
        None => {
            destination.replace(pgn)?;
            own_files.push(OwnFile::new(path, pgn)?);
        }
    }
    Ok(())
}

impl OwnFile {
    fn new(path: &Path, text: &str) -> std::io::Result<OwnFile> {
        Ok(OwnFile { path: std::path::absolute(path)?, text: text.into() })
    }
}

/// The file with `new` in place of the game `old`, in that game's encoding and line ends. If someone has changed
/// or removed the old game, theirs stays and the new one is added.
fn with_game_replaced(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    let Some(place) = find(file, old) else {
        return [file, gap_after(file), new.as_bytes()].concat();
    };
    let (old, encoding) = decode(&file[place.clone()]);
    let new = new.trim_ascii_end().replace("\r\n", "\n");
    let new = if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new };
    let (encoded, _, is_lossy) = encoding.encode(&new);
    let bytes = if is_lossy { new.as_bytes() } else { &encoded };
    [&file[..place.start], bytes, &file[place.end..]].concat()
}

/// Where the last game with this text lies, whatever its line ends.
fn find(file: &[u8], text: &str) -> Option<Range<usize>> {
    let (mut reader, mut found) = (Reader::new(file), None);
    while let Some(Ok(_)) = reader.next() {
        let start = reader.span().start as usize;
        let bytes = file[start..reader.span().end as usize].trim_ascii_end();
        if decode(bytes).0.lines().eq(text.trim_ascii_end().lines()) {
            found = Some(start..start + bytes.len());
        }
    }
    found
}

/// A game's text without the blanks at its end, read as the PGN reader reads it.
fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    (encoding.decode_without_bom_handling(bytes.trim_ascii_end()).0.into_owned(), encoding)
}
