//! Writes a definition as the TOML that a person would write.

use indexmap::IndexMap;
use serde::Serialize;
use toml::Value;

use super::load::{EXTENDS, PIECE_ORDER, REPLACE_GOALS};
use super::read::REPLACE;
use super::values::Table;
use super::*;

/// The longest line that is written where there is a choice.
const WIDTH: usize = 110;

pub(super) trait Write {
    /// Whether `false` is a value of this type, rather than its removal.
    const SWITCH: bool = false;

    fn write(&self) -> Value;

    /// The value that turns an inherited `base` into this one, if any does.
    fn write_over(&self, _base: &Self) -> Option<Value> {
        Some(self.write())
    }
}

pub(super) fn scalar(value: &impl Serialize) -> Value {
    Value::try_from(value).expect("words and numbers are TOML values")
}

macro_rules! scalars {
    ($($type:ty),*) => {$(
        impl Write for $type {
            fn write(&self) -> Value {
                scalar(self)
            }
        }
    )*};
}

scalars!(String, u8, u16, u32, i16, i32, Distance);

impl Write for f64 {
    fn write(&self) -> Value {
        if f64::from(*self as i32) == *self { (*self as i32).into() } else { (*self).into() }
    }
}

impl Write for bool {
    const SWITCH: bool = true;

    fn write(&self) -> Value {
        (*self).into()
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self) -> Value {
        self.as_ref().map_or(false.into(), T::write)
    }

    fn write_over(&self, base: &Self) -> Option<Value> {
        match (self, base) {
            (Some(value), Some(base)) => value.write_over(base),
            (None, _) if T::SWITCH => None,
            _ => Some(self.write()),
        }
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self) -> Value {
        match self.iter().map(T::write).collect::<Vec<_>>() {
            mut items if items.len() == 1 && !items[0].is_table() => items.remove(0),
            items => items.into(),
        }
    }
}

impl<T: Write> Write for List<T> {
    fn write(&self) -> Value {
        self.0.write()
    }
}

impl<T: Write> Write for Sided<T> {
    const SWITCH: bool = T::SWITCH;

    fn write(&self) -> Value {
        match self {
            Sided::Both(value) => value.write(),
            Sided::Each { white, black } => table([("white", white.write()), ("black", black.write())]),
        }
    }
}

impl<T: Write + PartialEq> Write for IndexMap<String, T> {
    fn write(&self) -> Value {
        table(self.iter().map(|(key, value)| (key, value.write())))
    }

    fn write_over(&self, base: &Self) -> Option<Value> {
        let removed = base.keys().filter(|&key| !self.contains_key(key)).map(|key| Some((key, false.into())));
        let changed = self.iter().filter(|&(key, value)| base.get(key) != Some(value)).map(|(key, value)| {
            Some((key, base.get(key).map_or_else(|| Some(value.write()), |base| value.write_over(base))?))
        });
        removed.chain(changed).collect::<Option<Vec<_>>>().map(table)
    }
}

impl<T: Table> Write for T {
    fn write(&self) -> Value {
        abbreviate::<T>(own_keys(self))
    }

    fn write_over(&self, base: &Self) -> Option<Value> {
        let patch: Option<Vec<_>> =
            self.changes(base).into_iter().map(|(key, value)| Some((key, value?))).collect();
        let whole = own_keys(self);
        Some(match patch {
            Some(patch) if patch.len() <= whole.len() + 1 => abbreviate::<T>(patch),
            _ => table([(REPLACE, true.into())].into_iter().chain(whole)),
        })
    }
}

/// The keys that differ from their defaults.
fn own_keys<T: Table>(table: &T) -> Vec<(&'static str, Value)> {
    table.changes(&T::default()).into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn abbreviate<T: Table>(entries: Vec<(&str, Value)>) -> Value {
    match &entries[..] {
        [(key, text @ Value::String(_))] if Some(*key) == T::MAIN => text.clone(),
        _ => table(entries),
    }
}

fn table(entries: impl IntoIterator<Item = (impl AsRef<str>, Value)>) -> Value {
    Value::Table(entries.into_iter().map(|(key, value)| (key.as_ref().to_owned(), value)).collect())
}

impl Definition {
    /// The definition as TOML, without defaults. Given a parent, it `extends` that game by name and shows only
    /// what differs. It reads back as an equal definition; the order of pieces is kept wherever a hand could
    /// show it. A whole game that an earlier [format](super::FORMAT) would play differently begins with a comment
    /// that names its format.
    pub fn to_toml(&self, parent: Option<&Definition>) -> String {
        let mut base = parent.cloned().map(Definition::heritage).unwrap_or_default();
        let mut own = self.clone();
        let mut directives = Vec::new();
        if let Some(parent) = parent {
            directives.push((EXTENDS, parent.name.write()));
            let kept = base.pieces.keys().filter(|&id| self.pieces.contains_key(id));
            let added = self.pieces.keys().filter(|&id| !base.pieces.contains_key(id));
            if self.hands_show_piece_order() && !kept.chain(added).eq(self.pieces.keys()) {
                directives.push((PIECE_ORDER, self.pieces.keys().cloned().collect::<Vec<_>>().write()));
            }
            match self.goals.strip_prefix(&base.goals[..]) {
                Some(added) => own.goals = List(added.to_vec()),
                None => directives.push((REPLACE_GOALS, true.into())),
            }
            base.goals = List::default();
        }
        let mut entries: Vec<_> =
            own.changes(&base).into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        let heading = entries
            .iter()
            .take_while(|(key, _)| ["name", "title", "family", "description", "aliases"].contains(key));
        let after_heading = heading.count();
        entries.splice(after_heading..after_heading, directives);
        entries.sort_by_key(|(_, value)| !sections(value).is_empty());

        let names_format = parent.is_none() && !self.reads_alike_in_format_1();
        let mut text =
            if names_format { format!("# Definition format {}\n", super::FORMAT) } else { String::new() };
        for (key, value) in &entries {
            let sections = sections(value);
            if sections.is_empty() {
                write_entry(key, value, &mut text);
            }
            for section in sections {
                text += &if value.is_array() { format!("\n[[{key}]]\n") } else { format!("\n[{key}]\n") };
                section.iter().for_each(|(key, value)| write_entry(&quoted(key), value, &mut text));
            }
        }
        text
    }

    fn hands_show_piece_order(&self) -> bool {
        let dropped = |piece: &PieceDef| piece.moves.iter().any(|moves| moves.betza.contains('@'));
        self.notation.hand_order.is_none()
            && (self.hands != Hands::default()
                || self.start.contains('[')
                || self.pieces.values().any(dropped))
    }
}

/// The tables that a top-level value is written as, each under a heading.
fn sections(value: &Value) -> Vec<&toml::Table> {
    match value {
        Value::Array(items) => items.iter().filter_map(Value::as_table).collect(),
        _ => value.as_table().into_iter().collect(),
    }
}

/// Writes `key = value` on one line if it fits. A long table becomes dotted keys, which keep their order.
fn write_entry(key: &str, value: &Value, text: &mut String) {
    let line = format!("{key} = {}\n", inline(value));
    match value {
        _ if line.chars().count() <= WIDTH + 1 => *text += &line,
        Value::Array(items) if items.len() == 1 => write_entry(key, &items[0], text),
        Value::Array(items) if items.iter().any(Value::is_table) => {
            let items: String = items.iter().map(|item| format!("    {},\n", inline(item))).collect();
            *text += &format!("{key} = [\n{items}]\n");
        }
        Value::Table(table) if !table.is_empty() => {
            table
                .iter()
                .for_each(|(inner, value)| write_entry(&format!("{key}.{}", quoted(inner)), value, text));
        }
        _ => *text += &line,
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) if items.len() == 1 => inline(&items[0]),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Table(table) if !table.is_empty() => {
            let entries: Vec<_> =
                table.iter().map(|(key, value)| format!("{} = {}", quoted(key), inline(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        _ => value.to_string(),
    }
}

fn quoted(key: &str) -> String {
    toml_writer::ToTomlKey::to_toml_key(key)
}
