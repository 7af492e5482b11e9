//! `nightrider check`

use std::path::PathBuf;
use std::process::ExitCode;

use nightrider::definition::{Fault, Severity};
use nightrider_import::Library;

use crate::args::RulesArgs;
use crate::output::{self, counted};
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// TOML, variants.ini or Interactive Diagram text
    file: PathBuf,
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
