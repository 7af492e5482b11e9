//! Reads TOML values over inherited ones, and goes on after a fault so that all are found.

use std::ops::Range;

use indexmap::IndexMap;
use serde::Serialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{Holds, Place, Places};
use super::values::Table;
use super::write::scalar;
use super::*;

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

/// The key that makes a table forget what it inherited.
pub(super) const REPLACE: &str = "replace";

pub(super) trait Read {
    /// Changes the value as `node` says. On a fault, the value stays usable.
    fn read(&mut self, node: &Node, reader: &mut TomlReader);

    /// Whether `false` is a value of this type, rather than its removal.
    fn is_switch(&self) -> bool {
        false
    }
}

#[derive(Default)]
pub(super) struct TomlReader<'a> {
    text: &'a str,
    path: Vec<String>,
    /// The parent could not be loaded, so nothing can be said about what is inherited.
    pub orphaned: bool,
    pub places: Places,
    pub faults: Vec<(Range<usize>, String)>,
    /// The paths whose values could not be read.
    pub unread: Vec<Vec<String>>,
}

impl<'a> TomlReader<'a> {
    pub fn new(text: &'a str) -> Self {
        TomlReader { text, ..TomlReader::default() }
    }

    /// Runs `read` one key further down, and records the place of `node` there.
    pub fn at(&mut self, key: &str, node: &Node, read: impl FnOnce(&mut Self)) {
        let span = node.span();
        let place = match node.get_ref() {
            DeValue::Table(_) => Place { span, holds: Holds::Table },
            DeValue::String(text) => {
                let quoted = self.text[span.clone()].get(1..).and_then(|inner| inner.find(&**text));
                match quoted.filter(|_| !text.is_empty()).map(|offset| span.start + 1 + offset) {
                    Some(start) => Place { span: start..start + text.len(), holds: Holds::Text },
                    None => Place { span, holds: Holds::Value },
                }
            }
            _ => Place { span, holds: Holds::Value },
        };
        self.path.push(key.to_owned());
        self.places.insert(self.path.clone(), place);
        read(self);
        self.path.pop();
    }

    pub fn fault(&mut self, span: Range<usize>, message: String) {
        self.faults.push((span, message));
        self.unread.push(self.path.clone());
    }

    /// The innermost key, as messages name it.
    fn key(&self) -> &str {
        self.path.iter().rev().find(|key| key.parse::<usize>().is_err()).map_or("", String::as_str)
    }

    fn expected(&mut self, node: &Node, wanted: &str) {
        let found = match node.get_ref() {
            DeValue::Table(_) => "a table".into(),
            DeValue::Array(_) => "a list".into(),
            _ => format!("`{}`", &self.text[node.span()]),
        };
        self.fault(node.span(), format!("`{}` takes {wanted}, not {found}", self.key()));
    }

    /// The one of `choices` that `node` names.
    pub fn word<T: Copy + Serialize>(&mut self, node: &Node, choices: &[T]) -> Option<T> {
        let words: Vec<_> =
            choices.iter().filter_map(|choice| Some(scalar(choice).as_str()?.to_owned())).collect();
        let given = node.get_ref().as_str();
        let found = words.iter().position(|word| Some(word.as_str()) == given);
        if found.is_none() {
            self.expected(node, &alternatives(&words, '"'));
            if let (Some(given), Some((_, message))) = (given, self.faults.last_mut()) {
                *message += &did_you_mean(given, &words);
            }
        }
        found.map(|index| choices[index])
    }

    /// Gives `read` each entry of a table. A misspelt key is reported and then read as what it resembles, so
    /// that one slip makes one fault.
    pub fn entries(&mut self, table: &DeTable, keys: &[&str], mut read: impl FnMut(&str, &Node, &mut Self)) {
        for (key, node) in table {
            let name: &str = key.get_ref();
            if keys.contains(&name) {
                self.at(name, node, |reader| read(name, node, reader));
                continue;
            }
            let meant = suggest(name, keys);
            let hint = if let Some(meant) = &meant {
                format!("; did you mean `{meant}`?")
            } else if !self.path.is_empty() && load::top_keys().contains(&name) {
                "; it is a key of the whole game, so it goes above the first `[table]`".into()
            } else {
                format!("; expected {}", alternatives(keys, '`'))
            };
            self.at(name, node, |reader| reader.fault(key.span(), format!("unknown key `{name}`{hint}")));
            if let Some(meant) = meant.filter(|meant| !table.contains_key(meant.as_str())) {
                let reported = self.faults.len();
                self.at(&meant, node, |reader| read(&meant, node, reader));
                // The guess may be wrong, and then so are the faults that follow from it.
                self.faults.truncate(reported);
            }
        }
    }

    /// Adds a list's items, or the single item that stands for a list, to `items`.
    pub fn append<T: Read + Default>(&mut self, items: &mut Vec<T>, node: &Node) {
        let nodes = match node.get_ref() {
            DeValue::Array(nodes) => &nodes[..],
            _ => std::slice::from_ref(node),
        };
        for node in nodes {
            let mut item = T::default();
            self.at(&items.len().to_string(), node, |reader| {
                item.read(node, reader);
                // An item inherits nothing.
                if let Some(place) =
                    reader.places.get_mut(&reader.path).filter(|place| place.holds == Holds::Table)
                {
                    place.holds = Holds::Value;
                }
            });
            items.push(item);
        }
    }
}

fn alternatives(words: &[impl AsRef<str>], quote: char) -> String {
    let quoted: Vec<_> = words.iter().map(|word| format!("{quote}{}{quote}", word.as_ref())).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

fn is_false(node: &Node) -> bool {
    node.get_ref().as_bool() == Some(false)
}

fn integer(node: &Node) -> Option<i64> {
    let number = node.get_ref().as_integer()?;
    i64::from_str_radix(number.as_str(), number.radix()).ok()
}

impl Read for String {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        match node.get_ref().as_str() {
            Some(text) => *self = text.replace("\r\n", "\n"),
            None => reader.expected(node, "text in quotes"),
        }
    }
}

impl Read for bool {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        match node.get_ref().as_bool() {
            Some(value) => *self = value,
            None => reader.expected(node, "true or false"),
        }
    }

    fn is_switch(&self) -> bool {
        true
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Read for $type {
            fn read(&mut self, node: &Node, reader: &mut TomlReader) {
                match integer(node).and_then(|number| number.try_into().ok()) {
                    Some(number) => *self = number,
                    None => reader.expected(node, &format!("a whole number from {} to {}", Self::MIN, Self::MAX)),
                }
            }
        }
    )*};
}

whole_numbers!(u8, u16, u32, i16, i32);

impl Read for f64 {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        let fraction = node.get_ref().as_float().and_then(|number| number.as_str().parse().ok());
        match fraction.or(integer(node).map(|number| number as f64)) {
            Some(number) if number.is_finite() => *self = number,
            _ => reader.expected(node, "a number"),
        }
    }
}

impl Read for Distance {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        match integer(node).and_then(|steps| steps.try_into().ok()) {
            Some(steps) => *self = Distance::Steps(steps),
            None if node.get_ref().as_str() == Some("die") => *self = Distance::Die,
            None => reader.expected(node, "a number of steps up to 255, or \"die\""),
        }
    }
}

impl<T: Read + Default> Read for Option<T> {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        let (was_set, faults) = (self.is_some(), reader.faults.len());
        let value = self.get_or_insert_default();
        if is_false(node) && !value.is_switch() {
            *self = None;
            return;
        }
        value.read(node, reader);
        if !was_set && reader.faults.len() > faults && !node.get_ref().is_table() {
            *self = None;
        }
    }
}

impl<T: Read + Default> Read for Vec<T> {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        self.clear();
        if !is_false(node) {
            reader.append(self, node);
        }
    }
}

impl<T: Read + Default> Read for List<T> {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        self.0.read(node, reader);
    }
}

impl<T: Read + Default> Read for Sided<T> {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        let [mut white, mut black] = [T::default(), T::default()];
        let Some(table) = node.get_ref().as_table() else {
            white.read(node, reader);
            *self = Sided::Both(white);
            return;
        };
        let faults = reader.faults.len();
        reader.entries(table, &["white", "black"], |side, node, reader| {
            if side == "white" { &mut white } else { &mut black }.read(node, reader);
        });
        if table.len() < 2 && reader.faults.len() == faults {
            reader.fault(node.span(), format!("`{}` needs both `white` and `black`", reader.key()));
        }
        *self = Sided::Each { white, black };
    }

    fn is_switch(&self) -> bool {
        self.of(crate::board::Side::White).is_switch()
    }
}

impl<T: Read + Default> Read for IndexMap<String, T> {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        let Some(table) = node.get_ref().as_table() else { return reader.expected(node, "a table") };
        for (key, node) in table {
            let name: &str = key.get_ref();
            reader.at(name, node, |reader| {
                if !is_false(node) {
                    self.entry(name.to_owned()).or_default().read(node, reader);
                } else if self.shift_remove(name).is_none() && !reader.orphaned {
                    let hint = did_you_mean(name, self.keys().take(MAX_FAULTS));
                    reader.fault(key.span(), format!("there is no inherited `{name}` to remove{hint}"));
                }
            });
        }
    }
}

impl<T: Table> Read for T {
    fn read(&mut self, node: &Node, reader: &mut TomlReader) {
        let read_field =
            |table: &mut T, key: &str, node: &Node, reader: &mut TomlReader| match table.field(key) {
                Some(field) => field.read(node, reader),
                None => false.read(node, reader),
            };
        match (node.get_ref(), T::MAIN) {
            (DeValue::Table(table), _) => {
                if table.get(REPLACE).is_some_and(|node| node.get_ref().as_bool() == Some(true)) {
                    *self = T::default();
                }
                let keys = [T::KEYS, if table.contains_key(REPLACE) { &[REPLACE] } else { &[] }].concat();
                reader.entries(table, &keys, |key, node, reader| read_field(self, key, node, reader));
            }
            (DeValue::String(_), Some(main)) => {
                reader.at(main, node, |reader| read_field(self, main, node, reader))
            }
            (_, Some(_)) => reader.expected(node, "XBetza in quotes, or a table"),
            (_, None) => reader.expected(node, &format!("a table such as `{{ {} = ... }}`", T::KEYS[0])),
        }
    }
}
