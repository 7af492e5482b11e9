//! Reading a line, with history and completion.

use anyhow::Result;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::COMMANDS;
use super::table::Table;

pub struct Prompt(Editor<Words, DefaultHistory>);

/// The legal moves, in both spellings.
#[derive(Default)]
struct Words {
    san: Vec<String>,
    coordinates: Vec<String>,
}

impl Prompt {
    pub fn new() -> Result<Prompt> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        Ok(Prompt(Editor::with_config(config)?))
    }

    /// `None` at the end of the input, or on Ctrl-C.
    pub fn read(&mut self, table: &Table) -> Result<Option<String>> {
        let (san, coordinates) = table.legal_moves().into_iter().map(|mv| (mv.san, mv.uci)).unzip();
        self.0.set_helper(Some(Words { san, coordinates }));
        match self.0.readline(&table.prompt()) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(error.into()),
        }
    }
}

impl Completer for Words {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, context: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        if line.starts_with("save") && at > "save".len() || line.starts_with("load ") {
            return FilenameCompleter::new().complete(line, at, context);
        }
        let start = line[..at].rfind(' ').map_or(0, |space| space + 1);
        let typed = &line[start..at];
        let commands = COMMANDS.iter().map(|(name, ..)| *name).filter(|_| start == 0 && !typed.is_empty());
        // Until a square is typed, coordinates would only list every move twice.
        let coordinates = self.coordinates.iter().filter(|_| typed.contains(|c: char| c.is_ascii_digit()));
        let words = self.san.iter().chain(coordinates).map(String::as_str).chain(commands);
        let words: std::collections::BTreeSet<_> = words.filter(|word| word.starts_with(typed)).collect();
        Ok((
            start,
            words.into_iter().map(|word| Pair { display: word.into(), replacement: word.into() }).collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}
