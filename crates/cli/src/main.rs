//! The `nightrider` command.

mod args;
mod board;
mod commands;
mod destination;
mod files;
mod long_run;
mod output;
mod protocol;
mod report;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::commands::Command;

/// Describe a board game in a page of text, and get exact rules, an opponent and a board to play it on.
#[derive(Parser)]
#[command(name = "nightrider", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A file of further games: TOML, variants.ini or Interactive Diagram text. Repeatable
    #[arg(long, global = true, value_name = "FILE")]
    rules: Vec<std::path::PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  nightrider games
  nightrider show xiangqi
  nightrider moves chess --moves \"e4 e5 Nf3\"
  nightrider perft my-game.toml 5

With no command, and input that is not a terminal, it speaks UCI or the XBoard protocol.";

fn main() -> ExitCode {
    let cli = Cli::parse();
    let status = match cli.command {
        Some(command) => command.run(),
        None if std::io::stdin().is_terminal() => {
            Cli::command().print_help().map(|()| ExitCode::SUCCESS).map_err(Into::into)
        }
        None => protocol::serve(&cli.rules).map(|()| ExitCode::SUCCESS),
    };
    status.unwrap_or_else(|error| report::failure(&error))
}
