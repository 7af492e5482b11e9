//! `nightrider moves`

use std::io::Write;
use std::process::ExitCode;

use nightrider::Outcome;
use serde_json::json;

use crate::args::PositionArgs;
use crate::{board, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = args.position.game()?;
    let position = game.position();
    let mut moves = position.spelled_moves();
    moves.sort_unstable_by(|a, b| a.uci.cmp(&b.uci));
    if args.json {
        let outcome = position.outcome();
        output::json(&json!({
            "fen": position.fen(),
            "check": position.is_check(),
            "result": outcome.map_or("*", Outcome::score),
            "reason": outcome.map(|outcome| outcome.reason.code()),
            "claim": position.claim().filter(|_| outcome.is_none()).map(Outcome::score),
            "dead": position.is_dead(),
            "moves": moves.iter().map(|mv| json!({ "uci": mv.uci, "san": mv.san })).collect::<Vec<_>>(),
        }))?;
    } else {
        let width = moves.iter().map(|mv| mv.uci.len()).max().unwrap_or(0);
        output::text(&moves.iter().map(|mv| format!("{:width$}  {}\n", mv.uci, mv.san)).collect::<String>())?;
        _ = writeln!(
            anstream::stderr(),
            "{}. {}",
            output::counted(moves.len(), "legal move"),
            board::status(position)
        );
    }
    Ok(ExitCode::SUCCESS)
}
