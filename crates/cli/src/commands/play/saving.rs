//! Games in PGN files.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use nightrider::notation::pgn::Reader;
use nightrider::{Game, Rules};

/// Reads the last game of a file. The path comes back if that is its only game, so that saving there loses no other.
pub fn read(path: &Path, rules: &Rules) -> Result<(Game, Option<PathBuf>)> {
    let unreadable = || format!("cannot read {}", path.display());
    let mut games = Reader::new(File::open(path).with_context(unreadable)?).enumerate();
    let last = games.try_fold(None, |_, (index, pgn)| pgn.map(|pgn| Some((index, pgn))));
    let Some((index, pgn)) = last.with_context(unreadable)? else {
        bail!("{} holds no game", path.display())
    };
    let played = pgn.variant(&[rules.name().into()]);
    // A game with Chess960 castling is tagged so, whatever its rules are called.
    let is_960 = pgn.start(rules).is_ok_and(|start| start.is_chess960());
    if pgn.tag("Variant").is_some() && played.name != rules.name() && !is_960 {
        bail!("{} is a game of {}, not of {}", path.display(), played.name.escape_debug(), rules.name());
    }
    let game =
        pgn.game(rules).with_context(|| format!("cannot replay {} as {}", path.display(), rules.name()))?;
    Ok((game, (index == 0).then(|| path.into())))
}

pub fn write(path: &Path, pgn: &str, replace: bool) -> Result<()> {
    let file = if replace { File::create(path) } else { File::create_new(path) };
    match file.and_then(|mut file| file.write_all(pgn.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{0} exists already: `save! {0}` replaces it", path.display())
        }
        written => written.with_context(|| format!("cannot write {}", path.display())),
    }
}
