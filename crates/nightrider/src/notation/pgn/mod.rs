//! PGN, for every game: read as a stream, replayed, and written.
//!
//! ```
//! use nightrider::Rules;
//! use nightrider::notation::pgn::Reader;
//!
//! let text = "[Variant \"King of the Hill\"]\n\n1. e4 {best by test} e5 (1... c5) 2. Ke2?! 1-0";
//! for pgn in Reader::new(text.as_bytes()) {
//!     let pgn = pgn?;
//!     assert_eq!(pgn.variant(&[]).name, "kingofthehill");
//!     let game = pgn.game(&Rules::named("chess")?)?;
//!     assert!(game.to_pgn(&[("Result", pgn.result())]).contains("1. e4 e5 2. Ke2 1-0"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod input;
mod read;
mod replay;
mod variant;
mod words;
mod write;

use std::ops::Range;

pub use clock::{clock, clock_comment};
pub use read::{MAX_GAME_BYTES, MAX_TAGS, Reader};
pub use replay::Replay;
pub use variant::Variant;

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// One game as a file has it. Its moves are only text until they are replayed.
#[derive(Clone, Debug, Default)]
pub struct Pgn {
    /// Every tag, move and comment, end to end, so that a reader can reuse one allocation.
    text: String,
    tags: Vec<(Range<usize>, Range<usize>)>,
    items: Vec<Item>,
    line: usize,
    /// The result that ends the moves.
    termination: Option<&'static str>,
    /// The first thing that is not PGN. No items follow it.
    flaw: Option<PgnError>,
}

#[derive(Clone, Debug)]
struct Item {
    kind: ItemKind,
    text: Range<usize>,
    line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ItemKind {
    Move,
    Comment,
    Nag(u8),
    Open,
    Close,
}

/// A part of a game's movetext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A move as it is written.
    Move(&'a str),
    /// The text of a comment.
    Comment(&'a str),
    /// `$2`, or a sign such as `?` that stands for one.
    Nag(u8),
    /// The start of an alternative to the last move.
    Open,
    /// The end of a variation.
    Close,
}

/// The first thing that is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct PgnError {
    /// In the file, from 1.
    pub line: usize,
    /// What is wrong.
    pub message: String,
}

impl Pgn {
    /// The first game of a text.
    pub fn parse(text: &str) -> Result<Pgn, PgnError> {
        let first = Reader::new(text.as_bytes()).find_map(Result::ok);
        first.ok_or_else(|| PgnError { line: 1, message: "the text holds no game".into() })
    }

    /// A game from its parts, with the result of its `Result` tag.
    pub fn new<'a>(
        tags: impl IntoIterator<Item = (&'a str, &'a str)>,
        tokens: impl IntoIterator<Item = Token<'a>>,
    ) -> Pgn {
        let mut pgn = Pgn { line: 1, ..Pgn::default() };
        pgn.tags = tags.into_iter().map(|(name, value)| (pgn.keep(name), pgn.keep(value))).collect();
        for token in tokens {
            let (kind, text) = match token {
                Token::Move(text) => (ItemKind::Move, text),
                Token::Comment(text) => (ItemKind::Comment, text),
                Token::Nag(nag) => (ItemKind::Nag(nag), ""),
                Token::Open => (ItemKind::Open, ""),
                Token::Close => (ItemKind::Close, ""),
            };
            pgn.push(kind, text, 1);
        }
        pgn
    }

    /// The line of the file on which the game starts.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The names and values of the tags, in the order written.
    pub fn tags(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (&self.text[name.clone()], &self.text[value.clone()]))
    }

    /// The value of a tag, whose name can be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().rfind(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// The moves, comments and variations in the order of the text.
    pub fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        self.items.iter().map(|item| self.token(item))
    }

    /// The result that the file records: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        let tagged = || RESULTS.into_iter().find(|&result| Some(result) == self.tag("Result"));
        self.termination.filter(|&result| result != "*").or_else(tagged).unwrap_or("*")
    }

    #[inline]
    fn token(&self, item: &Item) -> Token<'_> {
        match item.kind {
            ItemKind::Move => Token::Move(&self.text[item.text.clone()]),
            ItemKind::Comment => Token::Comment(&self.text[item.text.clone()]),
            ItemKind::Nag(nag) => Token::Nag(nag),
            ItemKind::Open => Token::Open,
            ItemKind::Close => Token::Close,
        }
    }
}
