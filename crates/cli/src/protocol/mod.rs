//! UCI and the XBoard protocol, for GUIs and match runners.
//!
//! One thread runs the dialogue and does all the writing. Lines of input and news from the search reach it
//! through one channel.

mod engine;
mod uci;
mod xboard;
mod xboard_board;

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};

use engine::Engine;
use nightrider_player::SearchResult;

/// The longest line of input, in bytes: room for a game of over 100,000 moves.
const MAX_LINE: u64 = 1 << 20;

enum Message {
    Line(String),
    OverlongLine,
    EndOfInput,
    /// From the search with this number, as is `Finished`.
    Progress(u64, SearchResult),
    Finished(u64),
}

/// Writes a line to the GUI. One that has gone away ends the input too, so a failure needs no handling.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($argument)*).ok();
    }};
}
use say;

/// When a command that arrives during a search is carried out.
#[derive(PartialEq, Eq)]
enum Urgency {
    Now,
    /// When the search has ended.
    Later,
    /// It ends the search, and also any that waiting commands start.
    Interrupts,
}

trait Protocol {
    fn engine(&mut self) -> &mut Engine;
    /// Whether a search is running that will end by itself with a move.
    fn is_busy(&self) -> bool;
    fn urgency(&self, command: &str) -> Urgency;
    fn command(&mut self, command: &str, arguments: &str);
    fn progress(&mut self, result: &SearchResult);
    fn finished(&mut self);
    fn report(&self, error: &str);
}

/// The first word, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

fn read_input(sender: &Sender<Message>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let message = match input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(()),
            MAX_LINE if !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                Message::OverlongLine
            }
            _ => Message::Line(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into()),
        };
        sender.send(message).map_err(io::Error::other)?;
    }
}

/// Speaks the protocol that the first line belongs to, until `quit` or the end of input.
pub fn serve(rule_files: &[PathBuf]) -> anyhow::Result<()> {
    let (sender, messages) = channel();
    let engine = Engine::new(rule_files, sender.clone())?;
    std::thread::spawn(move || {
        read_input(&sender).ok();
        sender.send(Message::EndOfInput).ok();
    });
    let mut messages = messages
        .iter()
        .filter(|message| !matches!(message, Message::Line(line) if line.is_empty()))
        .peekable();
    let mut protocol: Box<dyn Protocol> = match messages.peek() {
        Some(Message::Line(line)) if matches!(split_word(line).0, "xboard" | "protover") => {
            Box::new(xboard::XBoard::new(engine))
        }
        _ => Box::new(uci::Uci::new(engine)),
    };
    let mut waiting = VecDeque::<String>::new();
    let mut waiting_interrupts = 0;
    for message in messages {
        match message {
            Message::Line(line) => {
                waiting_interrupts +=
                    usize::from(protocol.urgency(split_word(&line).0) == Urgency::Interrupts);
                waiting.push_back(line);
            }
            Message::OverlongLine => {
                let error = format!("a line is longer than the limit of {MAX_LINE} bytes");
                protocol.report(&error);
                protocol.engine().position = Err(error);
            }
            // A script that ends with a search still gets its answer.
            Message::EndOfInput => waiting.push_back(String::new()),
            Message::Progress(id, result) if protocol.engine().is_running(id) => protocol.progress(&result),
            Message::Finished(id) if protocol.engine().is_running(id) => protocol.finished(),
            Message::Progress(..) | Message::Finished(_) => {}
        }
        while let Some(line) = waiting.front() {
            let urgency = protocol.urgency(split_word(line).0);
            if protocol.is_busy() && urgency == Urgency::Later {
                if waiting_interrupts > 0 {
                    protocol.engine().interrupt();
                }
                break;
            }
            waiting_interrupts -= usize::from(urgency == Urgency::Interrupts);
            let line = waiting.pop_front().unwrap_or_default();
            let (command, arguments) = if line.is_empty() { ("quit", "") } else { split_word(&line) };
            protocol.command(command, arguments);
            if command == "quit" {
                return Ok(());
            }
        }
    }
    Ok(())
}
