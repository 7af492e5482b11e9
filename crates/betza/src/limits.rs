//! The sizes past which a string is refused.

use crate::{Error, Span};

/// Bytes in a string.
pub const LENGTH: usize = 20_000;
/// Terms in a string.
pub const TERMS: usize = 2_000;
/// Parenthesised groups in a term.
pub const GROUPS: usize = 16;
/// Letters on one leg, once its groups are written out.
pub const LETTERS: usize = 32;
/// Squares that a leap spans along a file or a rank.
pub const LEAP: i8 = 25;
/// Shortest paths of a leap with `n` or `j`.
pub const LAME_PATHS: u64 = 256;
/// Legs in a piece, once their directions are written out.
pub const LEGS: usize = 20_000;
/// Ways in which those legs follow each other.
pub const LINKS: usize = 200_000;

/// What a piece has used so far of the limits that its terms share.
#[derive(Default)]
pub(crate) struct Budget {
    term: Span,
    spellings: usize,
    legs: usize,
    links: usize,
}

impl Budget {
    pub fn begin(&mut self, term: &Span) {
        self.term = term.clone();
    }

    pub fn add_spelling(&mut self) -> Result<(), Error> {
        self.spellings += 1;
        self.check(self.spellings, LEGS, "legs")
    }

    pub fn add_leg(&mut self) -> Result<(), Error> {
        self.legs += 1;
        self.check(self.legs, LEGS, "legs")
    }

    pub fn add_links(&mut self, count: usize) -> Result<(), Error> {
        self.links += count;
        self.check(self.links, LINKS, "links between legs")
    }

    fn check(&self, used: usize, limit: usize, what: &str) -> Result<(), Error> {
        if used <= limit {
            return Ok(());
        }
        Err(Error::new(
            self.term.clone(),
            format!("written out, this piece passes the limit of {limit} {what}"),
        ))
    }
}
