//! Runs the `nightrider` binary as a script would.

mod commands;
mod explain;
mod matches;
mod pgn;
mod play;
mod playtest;
mod protocols;
mod search;
mod tutorial;

use std::path::PathBuf;
use std::process::Command;

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightrider"));
    command.args(args).env_remove("CLICOLOR_FORCE");
    command
}

fn run(args: &[&str]) -> Run {
    let output = command(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Saves a file for one test, and returns its path.
fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, contents).unwrap();
    path.to_str().unwrap().into()
}
