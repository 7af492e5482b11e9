//! `nightrider play`

mod prompt;
mod saving;
mod table;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use nightrider::{Game, Rng, Side};
use nightrider_player::{Level, Player, Settings};
use nightrider_session::typed;

use crate::args::PositionArgs;
use crate::output;
use prompt::Prompt;
use table::Table;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Your side. White is the side with the capital letters [default: the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Seat>,
    /// The computer's strength: 1 to 10, or beginner, easy, medium, hard or full
    #[arg(long, default_value = "medium")]
    level: Level,
    /// The most that the computer thinks for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    time: u32,
    /// Decides the dice, a shuffled start and the choices of a weak level [default: at random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with the game in this PGN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "sfen", "moves"])]
    resume: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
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
    format!("Type a move in SAN or coordinates. Tab completes it.\n{}", COMMANDS.map(line).concat())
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
        ("pgn", "") => table.pgn(),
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

pub fn run(args: Args) -> Result<ExitCode> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let rules = args.position.game.load()?;
    let PositionArgs { fen, sfen, moves, chess960, .. } = &args.position;
    let (game, own_file) = match &args.resume {
        Some(path) => saving::read(path, &rules)?,
        None if *chess960 || [fen, sfen, moves].iter().any(|given| given.is_some()) => {
            (args.position.game_of(&rules)?, None)
        }
        None => (Game::new(rules.shuffled_start(&mut Rng::with_seed(seed))), None),
    };
    let computer = match args.side {
        None => Some(!game.position().side()),
        Some(Seat::White) => Some(Side::Black),
        Some(Seat::Black) => Some(Side::White),
        Some(Seat::Both) => None,
    };
    let player = Player::new(Settings { level: args.level, seed, ..Settings::default() }, Instant::now);
    let mut table = Table::new(game, own_file, computer, player, Duration::from_millis(args.time.into()))?;
    let mut prompt = Prompt::new()?;
    output::text(&format!("{}. Type a move, or `help`.\n", rules.title()))?;
    output::text(&table.advance())?;
    while let Some(line) = prompt.read(&table)? {
        let line = line.trim();
        if ["quit", "exit"].iter().any(|word| word.eq_ignore_ascii_case(line)) {
            break;
        }
        output::text(&obey(&mut table, line).unwrap_or_else(|refusal| format!("{refusal:#}\n")))?;
    }
    output::text(&table.unsaved())?;
    Ok(ExitCode::SUCCESS)
}
