//! The spellings of values.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use nightrider::MAX_EXTENT;
use nightrider::definition::{Wdl, did_you_mean};

use super::options::Options;
use super::piece_types::{Type, Types};
use crate::findings::{Bad, Read};
use crate::region::Region;

/// The value of an option, as a slice of the file.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a str);

impl<'a> Value<'a> {
    pub fn bad<T>(self, expected: &str) -> Read<'a, T> {
        Err(Bad(self.0, format!("expected {expected}, not `{}`", self.0)))
    }

    pub fn word<T: Clone>(self, words: &[(&str, T)]) -> Read<'a, T> {
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(self.0));
        found.map(|(_, value)| value.clone()).ok_or_else(|| {
            let names: Vec<_> = words.iter().map(|(word, _)| format!("`{word}`")).collect();
            let (last, others) = names.split_last().expect("there is a choice of words");
            let hint = did_you_mean(self.0, words.iter().map(|(word, _)| word));
            Bad(self.0, format!("expected {} or {last}, not `{}`{hint}", others.join(", "), self.0))
        })
    }

    pub fn switch(self) -> Read<'a, bool> {
        self.word(&[("true", true), ("false", false)])
    }

    pub fn verdict(self) -> Read<'a, Wdl> {
        self.word(&[("win", Wdl::Win), ("loss", Wdl::Loss), ("draw", Wdl::Draw)])
    }

    pub fn verdict_or_none(self) -> Read<'a, Option<Wdl>> {
        use Wdl::*;
        self.word(&[("win", Some(Win)), ("loss", Some(Loss)), ("draw", Some(Draw)), ("none", None)])
    }

    pub fn number(self, range: RangeInclusive<u16>) -> Read<'a, u16> {
        match self.0.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => self.bad(&format!("a number from {} to {}", range.start(), range.end())),
        }
    }

    pub fn count(self) -> Read<'a, u16> {
        self.number(0..=30_000)
    }

    pub fn small_count(self) -> Read<'a, u8> {
        Ok(self.number(0..=u8::MAX.into())? as u8)
    }

    /// A rank, from 0.
    pub fn rank(self) -> Read<'a, u8> {
        Ok(self.number(1..=MAX_EXTENT.into())? as u8 - 1)
    }

    /// A file, from 0.
    pub fn file(self) -> Read<'a, u8> {
        match self.0.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Ok(letter.to_ascii_lowercase() - b'a'),
            _ => self.rank().or_else(|_| self.bad(&format!("a file from a to z, or from 1 to {MAX_EXTENT}"))),
        }
    }

    pub fn region(self) -> Read<'a, Region> {
        self.region_words().try_fold(Region::NONE, |region, word| Ok(region | word?))
    }

    pub fn region_words(self) -> impl Iterator<Item = Read<'a, Region>> {
        self.0.split_whitespace().map(|word| {
            let region = word.split_at_checked(1).and_then(|(file, rank)| {
                let number = Value(rank).rank().ok().filter(|_| !rank.starts_with('+'));
                let letter = Value(file).file().ok().filter(|_| !file.starts_with(char::is_numeric));
                match (file, letter, rank, number) {
                    ("-", _, "", _) => Some(Region::NONE),
                    ("*", _, _, Some(rank)) => Some(Region::ranks(rank..=rank)),
                    (_, Some(file), "*", _) => Some(Region::rectangle(file..=file, 0..=MAX_EXTENT - 1)),
                    (_, Some(file), _, Some(rank)) => Some(Region::square(file, rank)),
                    _ => None,
                }
            });
            region.map_or_else(
                || Value(word).bad("a square such as `e4`, a rank `*8`, a file `a*`, or `-`"),
                Ok,
            )
        })
    }

    /// The type of each letter.
    fn each_type(self, options: &Options) -> Read<'a, Vec<Type>> {
        if self.0 == "-" {
            return Ok(Vec::new());
        }
        let letters = self.0.matches(|letter: char| !letter.is_whitespace());
        letters.map(|letter| Value(letter).letter(options)).collect()
    }

    pub fn letter(self, options: &Options) -> Read<'a, Type> {
        let mut letters = self.0.chars();
        match (letters.next(), letters.next()) {
            (Some(letter), None) if letter.is_alphabetic() => options.type_of(letter).ok_or_else(|| {
                let known: String = options.pieces.values().map(|piece| piece.letter).collect();
                let known = if known.is_empty() { "no pieces".into() } else { format!("`{known}`") };
                Bad(self.0, format!("no piece has the letter `{letter}`; this game has {known}"))
            }),
            _ => self.bad("a piece's letter"),
        }
    }

    /// Letters, where `*` is short for all that the game has.
    pub fn types(self, options: &Options) -> Read<'a, Types> {
        let types = self.types_or_any(options)?;
        Ok(if types.has_any_mark() { options.declared(types) } else { types })
    }

    /// Letters, and `*` as [`Types::ANY`].
    pub fn types_or_any(self, options: &Options) -> Read<'a, Types> {
        let any = if self.0.contains('*') { Types::ANY } else { Types::default() };
        let mut parts = self.0.split('*').map(|part| Value(part).each_type(options));
        parts.try_fold(any, |types, part| Ok(types.with(Types::from_iter(part?))))
    }

    /// The type of the last letter.
    pub fn last_type(self, options: &Options) -> Read<'a, Option<Type>> {
        Ok(self.each_type(options)?.pop())
    }

    /// Likewise, or `*`.
    pub fn last_type_or_any(self, options: &Options) -> Read<'a, Types> {
        if self.0 == "*" { Ok(Types::ANY) } else { Ok(self.last_type(options)?.into_iter().collect()) }
    }

    /// `a:x b:y`, with spaces allowed around each colon.
    pub fn pairs(self) -> Read<'a, Vec<(Value<'a>, Value<'a>)>> {
        let mut pairs = Vec::new();
        let mut rest = if self.0 == "-" { "" } else { self.0 };
        while !rest.is_empty() {
            let Some((key, after)) = rest.split_once(':') else {
                return Value(rest).bad("a pair such as `p:q`");
            };
            let after = after.trim_start();
            let (value, after) = after.split_at(after.find(char::is_whitespace).unwrap_or(after.len()));
            pairs.push((Value(key.trim_end()), Value(value)));
            rest = after.trim_start();
        }
        Ok(pairs)
    }

    /// A map from types, merged into `inherited`. An entry that reads as `None` is deleted.
    pub fn merged<T: Clone>(
        self,
        options: &Options,
        inherited: &BTreeMap<Type, T>,
        read: impl Fn(Value<'a>) -> Read<'a, Option<T>>,
    ) -> Read<'a, BTreeMap<Type, T>> {
        let mut map = inherited.clone();
        for (key, value) in self.pairs()? {
            match (key.letter(options)?, read(value)?) {
                (kind, Some(value)) => map.insert(kind, value),
                (kind, None) => map.remove(&kind),
            };
        }
        Ok(map)
    }
}
