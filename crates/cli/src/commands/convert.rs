//! `nightrider convert`

use std::path::PathBuf;
use std::process::ExitCode;

use crate::args::RulesArgs;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// variants.ini or Interactive Diagram text
    file: PathBuf,
    /// The game to convert, if the file holds several
    game: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut files = args.rules.files()?;
    let name = match args.game {
        Some(name) => files.add(&args.file).map(|_| name)?,
        None => files.add_one(&args.file, "name one after the file")?,
    };
    // Loading shows the warnings, which the TOML no longer would.
    files.load(&name)?;
    output::text(&files.library.convert(&name).map_err(|error| files.refusal(error))?)?;
    Ok(ExitCode::SUCCESS)
}
