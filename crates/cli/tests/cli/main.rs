//! Runs the `nightrider` binary as a script would.

mod commands;
mod conformance;
mod explain;
mod learning;
mod matches;
mod pgn;
mod play;
mod playtest;
mod protocols;
mod released;
mod resuming;
mod search;
mod tutorial;
mod verdicts;
#[cfg(unix)]
mod writing;

use std::path::{Path, PathBuf};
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

const PROGRAM: &str = env!("CARGO_BIN_EXE_nightrider");

fn command(args: &[&str]) -> Command {
    isolated(PROGRAM, args)
}

/// The same, where no file can grow past 512 bytes, as if the disk were full.
#[cfg(unix)]
fn with_small_files(args: &[&str]) -> Command {
    isolated("sh", &[&["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" "$@""#, PROGRAM], args].concat())
}

fn isolated(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args).env_remove("CLICOLOR_FORCE").env_remove("NIGHTRIDER_NETS");
    keep_data_in(&mut command, &Path::new(env!("CARGO_TARGET_TMPDIR")).join("home"));
    command
}

/// Moves the user's data directory, on every platform.
fn keep_data_in(command: &mut Command, folder: &Path) {
    command.envs(["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, folder)));
}

fn run(args: &[&str]) -> Run {
    finish(&mut command(args))
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// An empty folder for one test.
fn folder(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir_all(&path).unwrap();
    path
}

/// Saves a file for one test, and returns its path.
fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, contents).unwrap();
    path.to_str().unwrap().into()
}
