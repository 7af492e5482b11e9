//! Turns the names in a definition into squares and piece types, and collects what is wrong with them.

use std::collections::HashSet;
use std::ops::Range;

use nightrider_betza::{self as betza, Action};

use super::zones;
use crate::board::{BySide, Grid, Kind, KindSet, Side, SquareSet};
use crate::definition::{Definition, Pieces, Problem, Zone};

/// The most legs in all the XBetza of a game, once their directions are written out.
const MAX_LEGS: usize = 200_000;
/// The problems after which no more are looked for.
const MAX_PROBLEMS: usize = 1000;

/// The address of a value in a definition.
#[derive(Clone)]
pub(crate) struct Key(Vec<String>);

impl Key {
    pub fn new(name: &str) -> Key {
        Key(vec![name.into()])
    }

    pub fn at(&self, step: impl ToString) -> Key {
        let mut path = self.0.clone();
        path.push(step.to_string());
        Key(path)
    }

    pub fn problem(&self, within: Option<Range<usize>>, message: impl Into<String>) -> Problem {
        Problem { path: self.0.clone(), within, message: message.into() }
    }
}

/// After a problem, each method goes on with a harmless value, so that one run finds them all.
pub(crate) struct Resolver<'a> {
    pub definition: &'a Definition,
    pub grid: &'a Grid,
    pub problems: Vec<Problem>,
    /// Every zone that a rule has asked for, which tells what symmetries the rules have.
    pub zones_used: HashSet<Zone>,
    zones: BySide<zones::Known>,
    legs: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(definition: &'a Definition, grid: &'a Grid) -> Self {
        Resolver {
            definition,
            grid,
            problems: Vec::new(),
            zones_used: HashSet::new(),
            zones: Default::default(),
            legs: 0,
        }
    }

    pub fn refuse(&mut self, key: &Key, message: impl Into<String>) {
        self.report(key.problem(None, message));
    }

    pub fn report(&mut self, problem: Problem) {
        // Most values are resolved once for each side.
        if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.definition.pieces.len()).map(|index| Kind(index as u8))
    }

    pub fn piece_key(&self, kind: Kind) -> Key {
        Key::new("pieces").at(self.definition.pieces.get_index(kind.index()).map_or("", |(id, _)| id))
    }

    pub fn kind(&mut self, key: &Key, id: &str) -> Option<Kind> {
        let pieces = &self.definition.pieces;
        let found = pieces.get_index_of(id).or_else(|| pieces.get_index_of(&id.to_lowercase()));
        if found.is_none() {
            let named =
                pieces.iter().find(|(_, p)| p.name.as_ref().is_some_and(|n| n.eq_ignore_ascii_case(id)));
            let hint = match named {
                Some((own_id, _)) => format!("; did you mean `{own_id}`?"),
                None => format!("; the ids are {}", pieces.keys().cloned().collect::<Vec<_>>().join(", ")),
            };
            self.refuse(key, format!("no piece has the id `{id}`{hint}"));
        }
        found.map(|index| Kind(index as u8))
    }

    /// The types in the order written.
    pub fn list(&mut self, key: &Key, pieces: &Pieces) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for (index, id) in pieces.iter().enumerate() {
            let named: Vec<Kind> = if id == "*" {
                self.kinds().collect()
            } else {
                self.kind(&key.at(index), id).into_iter().collect()
            };
            for kind in named {
                if !kinds.contains(&kind) {
                    kinds.push(kind);
                }
            }
        }
        kinds
    }

    pub fn set(&mut self, key: &Key, pieces: &Pieces) -> KindSet {
        self.list(key, pieces).into_iter().collect()
    }

    pub fn zone(&mut self, key: &Key, zone: &Zone, side: Side) -> SquareSet {
        if self.problems.len() >= MAX_PROBLEMS {
            return SquareSet::EMPTY;
        }
        self.zones_used.insert(zone.clone());
        zones::squares(self.definition, self.grid, zone, side, &mut self.zones[side]).unwrap_or_else(
            |fault| {
                let key = match zone {
                    Zone::Both(_) => key.clone(),
                    Zone::Each { .. } => key.at(if side == Side::White { "white" } else { "black" }),
                };
                // A fault inside a named zone is reported where that zone is defined.
                if let Some((span, message)) = fault {
                    self.report(key.problem(Some(span), message));
                }
                SquareSet::EMPTY
            },
        )
    }

    /// The zone as each side has it.
    pub fn zones(&mut self, key: &Key, zone: &Zone) -> BySide<SquareSet> {
        BySide::new(|side| self.zone(key, zone, side))
    }

    /// The whole board if no zone is given.
    pub fn zone_or_all(&mut self, key: &Key, zone: &Option<Zone>, side: Side) -> SquareSet {
        zone.as_ref().map_or(*self.grid.playable(), |zone| self.zone(key, zone, side) & *self.grid.playable())
    }

    pub fn zone_name(&mut self, key: &Key, name: &str) {
        if !self.definition.zones.contains_key(name) && !zones::BUILT_IN.contains(&name) {
            let hint = zones::hint(self.definition, name);
            self.refuse(key, format!("no zone is named `{name}`{hint}"));
        }
    }

    pub fn file(&mut self, key: &Key, name: &Option<String>) -> Option<u8> {
        let name = name.as_ref()?;
        let file = name.parse().ok().and_then(|letter| self.grid.parse_file(letter));
        if file.is_none() {
            let last = Grid::file_letter(self.grid.files() - 1);
            self.refuse(key, format!("`{name}` is not a file of this board, which has files a to {last}"));
        }
        file
    }

    pub fn betza(&mut self, key: &Key, text: &str) -> betza::Piece {
        if self.legs > MAX_LEGS {
            return betza::Piece::default();
        }
        let piece = betza::parse(text).unwrap_or_else(|error| {
            self.report(key.problem(Some(error.span), error.message));
            betza::Piece::default()
        });
        let legs =
            |term: &betza::Term| if let Action::Legs(graph) = &term.action { graph.legs.len() } else { 1 };
        self.legs += piece.terms.iter().map(legs).sum::<usize>();
        if self.legs > MAX_LEGS {
            self.refuse(key, format!("written out, the game's moves pass the limit of {MAX_LEGS} legs"));
        }
        piece
    }

    /// White's vectors for a string of plain leaps.
    pub fn leaps(&mut self, key: &Key, text: &str) -> Vec<(i8, i8)> {
        let mut vectors = Vec::new();
        for term in self.betza(key, text).terms {
            let plain = |leg: &betza::Leg| {
                leg.next.is_empty()
                    && leg.range == betza::Range::Steps(1)
                    && leg.modes == betza::Modes::EMPTY | betza::Modes::ENEMY
                    && (leg.path, leg.hop, leg.wrap) == (betza::Path::Any, None, betza::Wrap::None)
            };
            match &term.action {
                Action::Legs(graph) if term.open_to == betza::OpenTo::Any && graph.legs.iter().all(plain) => {
                    vectors.extend(graph.legs.iter().map(|leg| (leg.dx, leg.dy)));
                }
                _ => self.report(
                    key.problem(Some(term.span), "only plain leaps, such as `K` or `fW`, can go here"),
                ),
            }
        }
        vectors.sort_unstable();
        vectors.dedup();
        vectors
    }
}
