//! `nightrider designs`

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use nightrider_server::DesignSummary;

use super::serve::DataArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Print this design's definition
    #[arg(long, value_name = "KEY", conflicts_with = "withdraw")]
    text: Option<String>,
    /// Stop serving this design. Games that have begun still open
    #[arg(long, value_name = "KEY")]
    withdraw: Option<String>,
    #[command(flatten)]
    data: DataArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let database = args.data.open()?;
    let unknown = |key: &str| format!("no design has the key `{key}`");
    let unusable = "cannot use the database";
    if let Some(key) = args.text {
        output::text(&database.design_text(&key).context(unusable)?.with_context(|| unknown(&key))?)?;
    } else if let Some(key) = args.withdraw {
        ensure!(database.withdraw(&key).context(unusable)?, unknown(&key));
    } else {
        for DesignSummary { key, name, games, is_withdrawn } in database.designs().context(unusable)? {
            let availability = if is_withdrawn { "withdrawn" } else { "shared" };
            let games = output::counted(games as usize, "game");
            // A stranger chose the name, so it must not reach the terminal as control characters.
            output::text(&format!("{key}  {availability:9}  {games:>11}  {}\n", name.escape_debug()))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
