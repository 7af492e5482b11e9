//! `nightrider play`

mod autosave;
mod prompt;
mod saving;
mod table;

use std::hash::{BuildHasher, RandomState};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use nightrider::{Game, Rng, Rules};
use nightrider_player::{Level, Player, Settings};
use nightrider_session::{Session, typed};

use crate::args::{NetArgs, PositionArgs};
use crate::output;
use autosave::Autosave;
use prompt::Prompt;
use table::Table;

const DEFAULT_LEVEL: &str = "medium";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Your side. White is the side with the capital letters [default: the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Seat>,
    /// The computer's strength: 1 to 10, or beginner, easy, medium, hard or full [default: medium]
    #[arg(long)]
    level: Option<Level>,
    #[command(flatten)]
    net: NetArgs,
    /// The most that the computer thinks for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    time: u32,
    /// Decides the dice, a shuffled start and the choices of a weak level [default: at random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with the last game in this PGN file or, with no file, with the game that was interrupted last
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "sfen", "moves"])]
    resume: Option<Option<PathBuf>>,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Seat {
    White,
    Black,
    /// Two people at one keyboard
    Both,
}

/// What can be typed besides a move, with its argument and its meaning.
const COMMANDS: [(&str, &str, &str); 16] = [
    ("moves", "", "List the legal moves"),
    ("pieces", "", "Name the piece of each letter"),
    ("why", "MOVE", "Say what a move does, or why it is not legal"),
    ("hint", "", "Suggest a move"),
    ("undo", "", "Take back your last move"),
    ("go", "", "Have the computer take the side to move"),
    ("level", "LEVEL", "Set the computer's strength"),
    ("board", "", "Show the board again"),
    ("flip", "", "Turn the board round"),
    ("fen", "", "Show the position as FEN"),
    ("pgn", "", "Show the game so far"),
    ("save", "FILE", "Save the game as PGN. `save!` replaces any file"),
    ("load", "FILE", "Go on with a saved game"),
    ("resign", "", "Give up the game"),
    ("help", "", "Show this list"),
    ("quit", "", "Leave"),
];

fn help() -> String {
    let line = |(name, argument, meaning)| format!("  {:12} {meaning}\n", format!("{name} {argument}"));
    format!(
        "Type a move in SAN, coordinates or the game's own notation. Tab completes it.\n{}",
        COMMANDS.map(line).concat()
    )
}

/// Does what a line asks, and returns what to show.
fn obey(table: &mut Table, line: &str) -> Result<String> {
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Ok(match (word.to_lowercase().as_str(), argument.trim()) {
        ("", _) => String::new(),
        ("moves", "") => table.list_moves(),
        ("pieces", "") => table.list_pieces(),
        ("hint", "") => table.hint()?,
        ("undo", "") => table.undo()?,
        ("go", "") => table.hand_over()?,
        ("board", "") => table.view(),
        ("flip", "") => table.flip(),
        ("fen", "") => table.game().position().full_fen() + "\n",
        ("pgn", "") => table.pgn()?,
        ("resign", "") => table.resign()?,
        ("help" | "?", _) => help(),
        ("why" | "level" | "save" | "save!" | "load", "") => anyhow::bail!("`{word}` needs more: see `help`"),
        ("why", text) => format!("{}\n", typed::why(table.game().position(), text)),
        ("level", level) => table.set_level(level.parse()?),
        ("save", path) => table.save(path.as_ref(), false)?,
        ("save!", path) => table.save(path.as_ref(), true)?,
        ("load", path) => table.load(path.as_ref())?,
        _ => table.play_text(line)?,
    })
}

fn set_table(args: &Args, rules: &Rules) -> Result<Table> {
    let interrupted = || {
        Autosave::latest(rules.name())
            .with_context(|| format!("no game of {} was interrupted: give `--resume FILE`", rules.name()))
    };
    let path = args.resume.clone().map(|path| path.map_or_else(interrupted, Ok)).transpose()?;
    let (autosave, sitting) = path.as_deref().and_then(Autosave::adopt).unzip();
    let seed = args.seed.or(sitting.as_ref().map(|sitting| sitting.seed));
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let usual_level = || sitting.as_ref().map_or(DEFAULT_LEVEL, |sitting| &sitting.level).parse();
    let level = args.level.map_or_else(usual_level, Ok)?;
    let seat = args.side.or(sitting.as_ref().map(|sitting| sitting.side));

    let PositionArgs { fen, sfen, moves, chess960, .. } = &args.position;
    let game = if *chess960 || [fen, sfen, moves].iter().any(|given| given.is_some()) {
        args.position.game_of(rules)?
    } else {
        Game::new(rules.shuffled_start(&mut Rng::with_seed(seed)))
    };
    let mut player = Player::new(Settings { level, seed, ..Settings::default() }, Instant::now);
    player.set_net(rules, args.net.net.load(rules)?.as_ref())?;
    let time = Duration::from_millis(args.time.into());
    let mut table = Table::new(Session::new(game, seed), player, time, args.position.game.inputs())?;
    if let Some(path) = path {
        table.resume(&path)?;
    }
    if let Some((autosave, sitting)) = autosave.zip(sitting) {
        table.adopt(autosave, sitting.own_files);
    }
    table.seat(seat);
    Ok(table)
}

fn offer_to_resume(game: &str, path: &Path) {
    _ = writeln!(
        std::io::stderr(),
        "An interrupted game of {game} is kept in {}. Add `--resume` to go on with it.",
        path.display()
    );
}

/// Obeys each line of the input. Returns whether the last was `quit`.
fn converse(table: &mut Table) -> Result<bool> {
    let mut prompt = Prompt::new()?;
    while let Some(line) = prompt.read(table)? {
        let line = line.trim();
        if ["quit", "exit"].iter().any(|word| word.eq_ignore_ascii_case(line)) {
            return Ok(true);
        }
        output::text(&obey(table, line).unwrap_or_else(|refusal| format!("{refusal:#}\n")))?;
    }
    Ok(false)
}

pub fn run(args: Args) -> Result<ExitCode> {
    let rules = args.position.game.load()?;
    let mut table = set_table(&args, &rules)?;
    if args.resume.is_none()
        && let Some(path) = Autosave::latest(rules.name())
    {
        offer_to_resume(rules.name(), &path);
    }
    // A script ends with its input, and must not leave a copy for each of its runs.
    let is_own_script = !std::io::stdin().is_terminal() && table.autosave_path().is_none();
    output::text(&format!("{}. Type a move, or `help`.\n", rules.title()))?;
    output::text(&table.begin()?)?;
    let has_quit = converse(&mut table)?;
    output::text(&table.unsaved()?)?;
    if has_quit || is_own_script || !table.is_running() {
        table.discard_autosave();
    } else if let Some(path) = table.autosave_path() {
        offer_to_resume(rules.name(), path);
    }
    Ok(ExitCode::SUCCESS)
}
