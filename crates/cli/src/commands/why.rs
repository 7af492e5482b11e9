//! `nightrider why`

use std::process::ExitCode;

use nightrider::explain::Cause;
use nightrider::notation::MoveError;
use nightrider_session::typed;
use serde_json::json;

use crate::args::PositionArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The move, in coordinates, SAN or the game's own notation
    #[arg(value_name = "MOVE")]
    text: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let explanation = typed::why(args.position.game()?.position(), &args.text);
    if let Some(Cause::Text(error @ MoveError::Invalid(_))) = explanation.cause() {
        return Err(error.clone().into());
    }
    if args.json {
        output::json(&json!({ "legal": explanation.legal(), "message": explanation.to_string() }))?;
    } else {
        output::text(&format!("{explanation}\n"))?;
    }
    Ok(if explanation.legal() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
