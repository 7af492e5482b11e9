//! Runs `nightrider serve` as its operator and its clients would.

mod client;
mod heavy;
mod memory;
mod nets;
mod released;
mod seats;
mod sharing;
mod stalls;
mod storage;
mod typed_moves;

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use nightrider_server::{Config, Server};

use crate::client::Client;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// The path for a database, in an empty folder.
fn scratch(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("server-{test}"));
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir(&folder).unwrap();
    folder.join("games.sqlite")
}

fn command(args: &[&str], data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightrider"));
    command.args(args).arg("--data").arg(data);
    command
}

/// What a command prints if it succeeds, or else its complaint.
fn run(args: &[&str], data: &Path) -> Result<String, String> {
    let mut child = command(args, data).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the command ends", || child.try_wait().unwrap().is_some());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A server process, which is killed when this is dropped.
struct Served {
    child: Child,
    client: Client,
}

impl Served {
    fn start(data: &Path) -> Served {
        Served::run(&mut command(&["serve", "--port", "0"], data))
    }

    fn run(command: &mut Command) -> Served {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let address =
            BufReader::new(child.stdout.take().unwrap()).lines().next().expect("it starts").unwrap();
        let client = Client(address.trim_start_matches("http://").trim_end_matches('/').parse().unwrap());
        Served { child, client }
    }

    /// Returns whether it has exited with success.
    #[cfg(unix)]
    fn stop(mut self, signal: &str) -> bool {
        let kill = format!("kill -s {signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        eventually("the server stops", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().success()
    }
}

impl Deref for Served {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A server in this process, for settings that the command does not have.
fn serve_with(config: Config) -> Client {
    let (server, listener) = (Server::open(config).unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let client = Client(listener.local_addr().unwrap());
    std::thread::spawn(move || server.run(listener));
    client
}
