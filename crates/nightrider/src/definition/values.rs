//! The small value types that definitions are made of, and their shorthands.

use schemars::JsonSchema;
use serde::Serialize;

use crate::board::{BySide, Side};

/// One value for both sides, or `{ white = ..., black = ... }`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[schemars(inline)]
pub enum Sided<T> {
    /// One value for both sides.
    Both(T),
    /// A value for each side.
    Each {
        /// White's value.
        white: T,
        /// Black's value.
        black: T,
    },
}

impl<T> Sided<T> {
    pub(crate) fn by_side(&self) -> BySide<T>
    where
        T: Copy,
    {
        BySide::new(|side| *self.of(side))
    }

    /// Whether the two sides have different values.
    pub(crate) fn differs(&self) -> bool
    where
        T: PartialEq,
    {
        self.of(Side::White) != self.of(Side::Black)
    }

    /// The value for one side.
    pub fn of(&self, side: Side) -> &T {
        match (self, side) {
            (Sided::Both(value), _)
            | (Sided::Each { white: value, .. }, Side::White)
            | (Sided::Each { black: value, .. }, Side::Black) => value,
        }
    }
}

impl<T: Default> Default for Sided<T> {
    fn default() -> Self {
        Sided::Both(T::default())
    }
}

/// Squares, as words separated by spaces: `e4`, a rectangle `e4-f5`, a rank `*8`, ranks `*6-*8`, a file
/// `a*`, files `a*-c*`, a name from `[zones]`, `all`, `none`, `centre`, `first-rank`, `last-rank`,
/// `first-3-ranks` or `last-3-ranks`. A word that begins with `!` takes its squares away again.
/// One text is White's, and is mirrored top to bottom for Black; `{ white, black }` is taken as written.
pub type Zone = Sided<String>;

/// A list. A single item can be written without the brackets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct List<T>(pub Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        List(Vec::new())
    }
}

impl<T> std::ops::Deref for List<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

/// Piece ids. `"*"` stands for every piece.
pub type Pieces = List<String>;

/// Declares a table of the format: every key has a default, and no other key is accepted. `Name or field`
/// lets a string stand for a table with only that field.
macro_rules! table {
    (
        $(#[$meta:meta])*
        $name:ident $(or $main:ident)? {
            $($(#[doc = $doc:tt])* $(#[serde(rename = $key:tt)])? $field:ident: $type:ty $(= $default:expr)?,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(transform = super::schema::table::<Self>)]
        pub struct $name {
            $($(#[doc = $doc])* $(#[serde(rename = $key)])? pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: table!(@default $($default)?),)* }
            }
        }

        impl super::values::Table for $name {
            const KEYS: &[&str] = &[$(table!(@key $field $($key)?)),*];
            $(const MAIN: Option<&str> = Some(stringify!($main));)?

            fn field(&mut self, key: &str) -> Option<&mut dyn super::read::Read> {
                match key {
                    $(table!(@key $field $($key)?) => Some(&mut self.$field),)*
                    _ => None,
                }
            }

            fn changes(&self, base: &Self) -> Vec<(&'static str, Option<toml::Value>)> {
                use super::write::Write;
                let mut changes = Vec::new();
                $(if self.$field != base.$field {
                    changes.push((table!(@key $field $($key)?), self.$field.write_over(&base.$field)));
                })*
                changes
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:tt) => { $key };
}

/// Declares a choice of words. The first is the default.
macro_rules! choice {
    (
        $(#[$meta:meta])*
        $name:ident { $(#[$first_meta:meta])* $first:ident, $($(#[$word_meta:meta])* $word:ident,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name {
            $(#[$first_meta])*
            #[default]
            $first,
            $($(#[$word_meta])* $word,)*
        }

        super::values::words!($name: $first $(, $word)*);
    };
}

/// Reads and writes an enum as the words that it serializes to.
macro_rules! words {
    ($name:ident: $($word:ident),*) => {
        impl super::read::Read for $name {
            fn read(&mut self, node: &super::read::Node, reader: &mut super::read::TomlReader) {
                *self = reader.word(node, &[$($name::$word),*]).unwrap_or(*self);
            }
        }

        impl super::write::Write for $name {
            fn write(&self) -> toml::Value {
                super::write::scalar(self)
            }
        }
    };
}

pub(super) use {choice, table, words};

/// The keys of a struct that `table!` declared.
pub(super) trait Table: Default {
    const KEYS: &[&str];
    /// The key whose value may stand for the whole table.
    const MAIN: Option<&str> = None;

    fn field(&mut self, key: &str) -> Option<&mut dyn super::read::Read>;

    /// The keys that differ from `base`, each with the value that makes the change, if one can.
    fn changes(&self, base: &Self) -> Vec<(&'static str, Option<toml::Value>)>;
}

choice! {
    /// How a game ends for the side that a rule speaks of.
    Wdl {
        /// The side wins.
        Win,
        /// The side loses.
        Loss,
        /// The game is drawn.
        Draw,
    }
}

words!(Side: White, Black);
