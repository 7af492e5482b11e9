//! `nightrider backup`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::serve::DataArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, which must not exist
    #[arg(value_name = "FILE")]
    target: PathBuf,
    #[command(flatten)]
    data: DataArgs,
}

pub fn run(Args { target, data }: Args) -> Result<ExitCode> {
    data.open()?.back_up(&target).with_context(|| format!("cannot back up to {}", target.display()))?;
    Ok(ExitCode::SUCCESS)
}
