//! `nightrider pgn`

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use nightrider::notation::pgn::{Pgn, PgnError, Reader, Replay};
use nightrider::{Outcome, Rules, Verdict};
use nightrider_import::Library;

use crate::args::RulesArgs;
use crate::output::counted;

/// The most spellings of the `Variant` tag whose games are kept compiled.
const REMEMBERED_VARIANTS: usize = 256;
/// A smaller file is read before a progress bar could be.
const LARGE_FILE_BYTES: u64 = 32 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The PGN file, or - for standard input
    file: PathBuf,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Print the sound games again as PGN, with their comments and variations, and their moves in SAN
    #[arg(long, conflicts_with = "json")]
    export: bool,
    /// The game for records that have no Variant tag
    #[arg(long, value_name = "GAME")]
    variant: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(serde::Serialize)]
struct Report {
    game: usize,
    plies: usize,
    /// `None` if not even the start could be set up.
    fen: Option<String>,
    result: &'static str,
    error: Option<String>,
    /// The result that the file gives, which the rules overrule if they have ended the game.
    recorded: &'static str,
}

/// A game as far as it could be played.
struct Judged {
    replay: Replay,
    /// The end that its last position has by itself, with no claim.
    outcome: Option<Outcome>,
    is_by_earlier_rules: bool,
}

/// The games that the tags have named so far.
struct Variants {
    library: Library,
    untagged: String,
    loaded: HashMap<String, Result<Rules, String>>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let untagged = args.variant.clone().unwrap_or_default();
    let mut variants = Variants { library: args.rules.library()?, untagged, loaded: HashMap::new() };
    variants.named(&variants.untagged.clone()).as_ref().map_err(|message| anyhow::anyhow!("{message}"))?;

    let unreadable = || format!("cannot read {}", args.file.display());
    let (source, bar) = open(&args.file).with_context(unreadable)?;
    let mut reader = Reader::new(bar.wrap_read(source));
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let (mut pgn, mut games, mut bad) = (Pgn::default(), 0, 0);
    while reader.read_into(&mut pgn).with_context(unreadable)? {
        games += 1;
        let rules = variants.of(&pgn);
        let is_sound = if args.export {
            match rules.and_then(|rules| export(&pgn, rules)) {
                Ok(text) => out.write_all(text.as_bytes()).map(|()| true)?,
                Err(error) => {
                    _ = writeln!(std::io::stderr(), "game {games} is left out: {error}");
                    false
                }
            }
        } else {
            let judged = rules.and_then(|rules| judge(&pgn, rules));
            let line =
                if args.json { json_line(games, &pgn, &judged)? } else { text_line(games, &pgn, &judged) };
            writeln!(out, "{line}")?;
            judged.is_ok_and(|judged| judged.replay.error.is_none())
        };
        bad += usize::from(!is_sound);
    }
    out.flush()?;
    bar.finish_and_clear();
    if !args.json {
        _ = writeln!(std::io::stderr(), "{}, {bad} bad", counted(games, "game"));
    }
    Ok(if bad == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn export(pgn: &Pgn, rules: &Rules) -> Result<String, PgnError> {
    pgn.export(rules).or_else(|error| pgn.export(&pgn.earlier_rules(rules).ok_or(error)?))
}

fn judge(pgn: &Pgn, rules: &Rules) -> Result<Judged, PgnError> {
    let today = pgn.replay(rules);
    let is_sound = today.as_ref().is_ok_and(|replay| replay.error.is_none());
    let earlier = if is_sound { None } else { pgn.earlier_rules(rules) };
    let mut replay = earlier.as_ref().map_or(today, |earlier| pgn.replay(earlier))?;
    let outcome = match replay.position.verdict() {
        Ok(Verdict::Over(outcome)) => Some(outcome),
        Ok(Verdict::Ongoing | Verdict::Claimable(_)) => None,
        Err(error) => {
            let message = format!("the game cannot be judged: {error}");
            replay.error = Some(PgnError { line: pgn.line(), message });
            None
        }
    };
    Ok(Judged { replay, outcome, is_by_earlier_rules: earlier.is_some() })
}

/// The bar shows for a large file whose report goes elsewhere than the terminal.
fn open(path: &std::path::Path) -> anyhow::Result<(Box<dyn Read>, ProgressBar)> {
    if path.as_os_str() == "-" {
        return Ok((Box::new(std::io::stdin()), ProgressBar::hidden()));
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let shown = length > LARGE_FILE_BYTES && !std::io::IsTerminal::is_terminal(&std::io::stdout());
    let bar = if shown { ProgressBar::new(length) } else { ProgressBar::hidden() };
    Ok((
        Box::new(file),
        bar.with_style(ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")?),
    ))
}

impl Variants {
    fn of(&mut self, pgn: &Pgn) -> Result<&Rules, PgnError> {
        let tag = pgn.tag("Variant").unwrap_or(&self.untagged).to_owned();
        self.named(&tag).as_ref().map_err(|message| PgnError { line: pgn.line(), message: message.clone() })
    }

    fn named(&mut self, tag: &str) -> &Result<Rules, String> {
        if !self.loaded.contains_key(tag) {
            if self.loaded.len() >= REMEMBERED_VARIANTS {
                self.loaded.clear();
            }
            let variant = nightrider::notation::pgn::Variant::of(tag, &self.library.names());
            let rules = self.library.load(&variant.name).map_err(|error| printable(&error.to_string()));
            self.loaded.insert(tag.to_owned(), rules);
        }
        &self.loaded[tag]
    }
}

fn json_line(game: usize, pgn: &Pgn, judged: &Result<Judged, PgnError>) -> serde_json::Result<String> {
    let recorded = pgn.result();
    let error = judged.as_ref().map_or_else(Some, |judged| judged.replay.error.as_ref());
    let replay = judged.as_ref().ok().map(|judged| &judged.replay);
    let outcome = judged.as_ref().ok().and_then(|judged| judged.outcome);
    serde_json::to_string(&Report {
        game,
        plies: replay.map_or(0, |replay| replay.plies),
        fen: replay.map(|replay| replay.position.fen()),
        result: outcome.map_or(if error.is_some() { "*" } else { recorded }, Outcome::score),
        error: error.map(PgnError::to_string),
        recorded,
    })
}

fn text_line(game: usize, pgn: &Pgn, judged: &Result<Judged, PgnError>) -> String {
    let player = |tag| pgn.tag(tag).unwrap_or("?");
    let heading = match (player("White"), player("Black")) {
        ("?", "?") => format!("game {game}"),
        (white, black) => printable(&format!("game {game} ({white} - {black})")),
    };
    let Judged { replay: Replay { position, plies, .. }, outcome, is_by_earlier_rules } = match judged {
        Err(error) | Ok(Judged { replay: Replay { error: Some(error), .. }, .. }) => {
            return format!("{heading}: {error}");
        }
        Ok(judged) => judged,
    };
    let recorded = pgn.result();
    let mut length = if *plies == 1 { "1 ply".into() } else { format!("{plies} plies") };
    if *is_by_earlier_rules {
        length += ", by the rules of an earlier release";
    }
    match outcome {
        None => format!("{heading}: {recorded} after {length}"),
        Some(outcome) => {
            let (score, cause) = (outcome.score(), outcome.describe(position.rules()));
            let clash = if [score, "*"].contains(&recorded) {
                String::new()
            } else {
                format!(", though the file says {recorded}")
            };
            format!("{heading}: {score} after {length}. {cause}{clash}")
        }
    }
}

/// A file's text on one line, with nothing that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
