//! `nightrider schema`

use std::process::ExitCode;

use crate::output;

pub fn run() -> anyhow::Result<ExitCode> {
    output::text(&nightrider::definition::json_schema())?;
    Ok(ExitCode::SUCCESS)
}
