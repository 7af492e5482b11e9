//! The small value types that definitions are made of, and their shorthands.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Side;

/// One value for both sides, or `{ white = ..., black = ... }`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub enum Sided<T> {
    Both(T),
    Each { white: T, black: T },
}

impl<T> Sided<T> {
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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

/// How a game ends for the side that a rule speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Win,
    Loss,
    Draw,
}

/// Declares a table of the format: every key has a default, and no other key is accepted.
macro_rules! table {
    (
        $(#[$meta:meta])*
        $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty $(= $default:expr)?,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: table!(@default $($default)?),)* }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

/// Declares a choice of words. The first is the default.
macro_rules! choice {
    (
        $(#[$meta:meta])*
        $name:ident { $(#[$first_meta:meta])* $first:ident, $($(#[$word_meta:meta])* $word:ident,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name {
            $(#[$first_meta])*
            #[default]
            $first,
            $($(#[$word_meta])* $word,)*
        }
    };
}

pub(super) use {choice, table};
