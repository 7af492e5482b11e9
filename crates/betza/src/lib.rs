//! Reads XBetza, the notation for the moves of fairy pieces.
//!
//! ```
//! use nightrider_betza::{Action, parse};
//!
//! let gryphon = parse("FyafsF")?;
//! let Action::Legs(bent) = &gryphon.terms[1].action else { unreachable!() };
//! assert_eq!(bent.first.len(), 4);
//!
//! assert_eq!(parse("FccW").unwrap_err().span, 2..3);
//! # Ok::<(), nightrider_betza::Error>(())
//! ```
//!
//! Text becomes a syntax tree, each term of the tree a plan of legs whose directions are still
//! relative, and each plan a [`LegGraph`] with every direction written out.

mod describe;
mod directions;
mod graph;
mod legs;
mod letters;
pub mod limits;
mod paths;
mod plan;
mod special;
mod syntax;

use std::collections::HashSet;

pub use describe::describe;
pub use legs::*;
pub use paths::lame_paths;

use limits::Budget;
use plan::Plan;
use syntax::Body;

type Span = std::ops::Range<usize>;

/// A string that is not XBetza.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The bytes at fault.
    pub span: Span,
    pub message: String,
}

impl Error {
    fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}

/// Reads a piece. A term that is spelt twice is kept once.
pub fn parse(text: &str) -> Result<Piece, Error> {
    normalise(text, &syntax::read(text)?)
}

fn normalise(text: &str, tree: &[syntax::Term]) -> Result<Piece, Error> {
    let takes_en_passant = syntax::takes_en_passant(text);
    let mut budget = Budget::default();
    let mut seen = HashSet::with_capacity(tree.len());
    let mut terms = Vec::with_capacity(tree.len());
    for term in tree.iter().filter(|term| seen.insert(&text[term.span.clone()])) {
        budget.begin(&term.span);
        let mut add = |open_to, action| terms.push(Term { span: term.span.clone(), open_to, action });
        let plan = match &term.body {
            Body::Chain { prefix, atom } => Plan::of_chain(prefix, *atom, &mut budget)?,
            Body::Bracket { outer, legs } => Plan::of_bracket(outer, legs)?,
            Body::Special { letters, atom } => {
                let (open_to, action) = special::read(letters, *atom)?;
                add(open_to, action);
                continue;
            }
        };
        for (open_to, graph) in graph::build(&plan, takes_en_passant, &mut budget)? {
            add(open_to, Action::Legs(graph));
        }
    }
    Ok(Piece { terms })
}
