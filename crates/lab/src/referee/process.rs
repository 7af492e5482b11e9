//! An outside program, spoken to in lines.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use nightrider_player::Stop;

use super::seat::Failure;
use super::{Engine, Error, Fault};

/// How long a program has for anything that is not a move.
const PATIENCE: Duration = Duration::from_secs(10);
/// How often a wait looks at the stop handle.
const POLL: Duration = Duration::from_millis(50);
/// How long a program has to obey `quit`.
const FAREWELL: Duration = Duration::from_millis(200);
/// Together these bound the memory that a program's output can take.
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_UNREAD_LINES: usize = 1024;

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    stop: Stop,
}

impl Process {
    pub fn start(engine: &Engine, stop: &Stop) -> Result<Process, Error> {
        let mut command = Command::new(&engine.program);
        command.args(&engine.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Otherwise Ctrl-C would reach the engine too, and look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child =
            command.spawn().map_err(|cause| Error::Start { program: engine.program.clone(), cause })?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");

        // A thread for each pipe, since a hung program blocks both.
        let (input, commands) = mpsc::channel::<String>();
        thread::spawn(move || commands.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (lines, output) = mpsc::sync_channel(MAX_UNREAD_LINES);
        thread::spawn(move || {
            let (mut reader, mut line) = (BufReader::new(stdout), Vec::new());
            while reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
                && lines.send(String::from_utf8_lossy(&line).trim().replace(char::is_control, " ")).is_ok()
            {
                line.clear();
            }
        });
        Ok(Process { child, input, output, stop: stop.clone() })
    }

    /// A program that has gone is noticed at the next read.
    pub fn send(&self, line: impl AsRef<str>) {
        _ = self.input.send(format!("{}\n", line.as_ref()));
    }

    /// The next line. Silence until the deadline is a loss on time.
    pub fn read(&self, deadline: Instant) -> Result<String, Failure> {
        while !self.stop.is_stopped() {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Fault::Time)?;
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Exited.into()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Failure::Stopped)
    }

    /// Sends a command, and reads until `is_answer` accepts a line.
    pub fn ask(&self, command: &str, mut is_answer: impl FnMut(&str) -> bool) -> Result<(), Failure> {
        self.send(command);
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read(deadline) {
                Ok(line) if is_answer(&line) => return Ok(()),
                Ok(_) => {}
                Err(Failure::Fault(Fault::Time)) => return Err(Fault::Hung(command.into()).into()),
                Err(failure) => return Err(failure),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + FAREWELL;
        let wait = || deadline.checked_duration_since(Instant::now());
        while wait().is_some_and(|left| self.output.recv_timeout(left).is_ok()) {}
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
