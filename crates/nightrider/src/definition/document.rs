//! A definition that remembers where it was written.

use std::collections::HashMap;
use std::ops::Range;

use super::{Definition, Fault, Problem, Source};

/// A definition with the places of its keys, so that what the compiler finds can be shown in the text.
#[derive(Clone, Debug)]
pub struct Document {
    /// The game, with all that it inherits.
    pub definition: Definition,
    /// The text that it was read from.
    pub source: Source,
    /// What is valid but probably unmeant.
    pub warnings: Vec<Fault>,
    /// The name of the game that this one extends.
    pub extends: Option<String>,
    pub(super) places: Places,
}

pub(super) type Places = HashMap<Vec<String>, Place>;

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub span: Range<usize>,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    /// A table, which may inherit the keys that it does not show.
    Table,
    Value,
    /// A string, byte for byte.
    Text,
}

impl Document {
    /// A document with no places yet.
    pub fn new(definition: Definition, source: Source) -> Document {
        Document { definition, source, warnings: Vec::new(), extends: None, places: Places::new() }
    }

    /// Records the bytes that the value at `path`, and all below it, came from. The empty path catches the rest.
    pub fn place(&mut self, path: &[&str], span: Range<usize>) {
        let place = Place { span, holds: Holds::Value };
        self.places.insert(path.iter().map(|&key| key.to_owned()).collect(), place);
    }

    pub(crate) fn locate(&self, problem: &Problem) -> (Range<usize>, String) {
        let Problem { path, within, message } = problem;
        let nearest =
            (0..=path.len()).rev().find_map(|depth| Some((depth, self.places.get(&path[..depth])?)));
        let Some((depth, Place { span, holds })) = nearest else { return (0..0, message.clone()) };
        match (holds, within, &self.extends) {
            (Holds::Text, Some(within), _) if within.end <= span.len() => {
                (span.start + within.start..span.start + within.end, message.clone())
            }
            (Holds::Table, _, Some(parent)) if depth < path.len() => {
                let keys: Vec<_> =
                    path.iter().map(String::as_str).take_while(|key| key.parse::<usize>().is_err()).collect();
                (span.clone(), format!("{message} (in `{}`, inherited from `{parent}`)", keys.join(".")))
            }
            _ => (span.clone(), message.clone()),
        }
    }
}
