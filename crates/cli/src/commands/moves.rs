//! `nightrider moves`

use std::io::Write;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nightrider::Outcome;
use nightrider::notation::Style;
use serde_json::json;

use crate::args::PositionArgs;
use crate::{board, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Write the moves in this notation, beside their coordinates. JSON gains "notation" for each move, and "sfen"
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = styles())]
    notation: Option<Style>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn styles() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::NAMED.map(|(name, _)| name)).try_map(|name| name.parse::<Style>())
}

#[derive(serde::Serialize)]
struct Row {
    uci: String,
    san: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    notation: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = args.position.game()?;
    let position = game.position();
    let mut notated = args.notation.into_iter().flat_map(|style| position.notate_all(style));
    let mut moves: Vec<_> = position
        .spelled_moves()
        .into_iter()
        .map(|mv| Row { uci: mv.uci, san: mv.san, notation: notated.next() })
        .collect();
    moves.sort_unstable_by(|a, b| a.uci.cmp(&b.uci));
    if args.json {
        let verdict = position.verdict()?;
        // An end that leaves moves legal shows as `claim` or `dead`, so that a result always means no moves.
        let outcome = verdict.outcome().filter(|outcome| !outcome.reason.leaves_moves());
        let mut report = json!({
            "fen": position.fen(),
            "check": position.is_check(),
            "result": outcome.map_or("*", Outcome::score),
            "reason": outcome.map(|outcome| outcome.reason.code()),
            "claim": position.claim().filter(|_| outcome.is_none()).map(Outcome::score),
            "dead": position.is_dead(),
            "over": verdict.is_over(),
            "moves": moves,
        });
        if args.notation.is_some() {
            report["sfen"] = position.sfen().into();
        }
        output::json(&report)?;
    } else {
        let width = moves.iter().map(|mv| mv.uci.len()).max().unwrap_or(0);
        output::text(
            &moves
                .iter()
                .map(|mv| format!("{:width$}  {}\n", mv.uci, mv.notation.as_ref().unwrap_or(&mv.san)))
                .collect::<String>(),
        )?;
        _ = writeln!(
            anstream::stderr(),
            "{}. {}",
            output::counted(moves.len(), "legal move"),
            board::status(position)
        );
    }
    Ok(ExitCode::SUCCESS)
}
