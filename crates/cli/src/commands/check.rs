//! `nightrider check`

use std::path::PathBuf;
use std::process::ExitCode;

use nightrider::definition::{Fault, Severity};
use nightrider::{Method, PieceStrategy, Rules};
use nightrider_import::Library;

use crate::args::RulesArgs;
use crate::output::{self, counted};
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// TOML, variants.ini or Interactive Diagram text
    file: PathBuf,
    /// Also show how each piece's moves are made, and what slows the game
    #[arg(long)]
    speed: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut files = args.rules.files()?;
    let name = args.file.to_string_lossy();
    let mut alone = Library::new();
    alone.add(&name, &files.add(&args.file)?.text);
    let games = alone.names().len();

    let mut faults = files.library.check();
    if games == 0 && faults.is_empty() {
        faults.push(Fault::unplaced(format!("{name} holds no game")));
    }
    let errors = faults.iter().filter(|fault| fault.severity == Severity::Error).count();
    let mut text: String = faults.iter().map(|fault| report::render(fault, &files.sources) + "\n").collect();
    if args.speed {
        // A game that does not load has its faults above.
        alone
            .names()
            .iter()
            .filter_map(|game| files.library.load(game).ok())
            .for_each(|rules| text += &speed(&rules));
    }
    text += &format!("{name}: {}, ", counted(games, "game"));
    text += &match (errors, faults.len() - errors) {
        (0, 0) => "no faults\n".into(),
        (0, warnings) => format!("no faults, {}\n", counted(warnings, "warning")),
        (errors, 0) => format!("{}\n", counted(errors, "fault")),
        (errors, warnings) => format!("{}, {}\n", counted(errors, "fault"), counted(warnings, "warning")),
    };
    output::text(&text)?;
    Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// How the game's moves are made, the slowest pieces first.
fn speed(rules: &Rules) -> String {
    let strategy = rules.strategy();
    let (white, black) = strategy.pieces.split_at(rules.kinds().len());
    let mut rows = Vec::new();
    for (white, black) in white.iter().zip(black) {
        let name = rules.piece_name(white.piece.kind());
        if (white.method, &white.reasons) == (black.method, &black.reasons) {
            rows.push((name.to_owned(), white));
        } else {
            let named = |piece: &PieceStrategy| format!("{name} ({})", rules.side_name(piece.piece.side()));
            rows.extend([(named(white), white), (named(black), black)]);
        }
    }
    rows.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.method));
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let mut text = format!("{}\n", rules.title());
    for (name, piece) in rows {
        let method = match piece.method {
            Method::Sweep => "fastest  moved together with the other pieces",
            Method::Setwise => "fastest  moved together with its own type",
            Method::Tables => "fast     read from tables",
            Method::Piecewise => "slower   looked at piece by piece",
            Method::Jumps => "slower   traced leg by leg where it has a jump",
            Method::Flood => "slower   all its routes are traced together",
            _ => "slow     traced leg by leg",
        };
        text += &format!("  {name:width$}  {method}\n");
        piece.reasons.iter().for_each(|reason| text += &format!("  {:width$}           {reason}\n", ""));
    }
    strategy.slowdowns.iter().for_each(|slowdown| text += &format!("  {slowdown}\n"));
    text + "\n"
}
