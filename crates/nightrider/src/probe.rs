//! One XBetza piece on a made-up board.
//!
//! ```
//! use nightrider::probe::Probe;
//!
//! let cannon = Probe { at: Some("a1".into()), friends: vec!["a3".into()], foes: vec!["a6".into()], ..Probe::new("fcpR") };
//! let moves = cannon.run()?.named_moves();
//! assert_eq!(moves.len(), 1);
//! assert_eq!(moves[0].captures, ["a6"]);
//! # Ok::<(), nightrider::probe::ProbeError>(())
//! ```

use serde::{Deserialize, Serialize};

use crate::betza::{self, Wrap};
use crate::definition::{Definition, List, PassingMark, PieceDef, Sided};
use crate::mechanisms::castling;
use crate::*;

/// A piece and its surroundings. Squares are given by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    /// How the piece moves, in XBetza.
    pub betza: String,
    /// The board's width.
    pub files: u8,
    /// The board's height.
    pub ranks: u8,
    /// The piece's square. The default is the middle of the board.
    pub at: Option<String>,
    /// The piece's owner.
    pub side: Side,
    /// The piece has moved before, so its `i` terms are closed.
    pub moved: bool,
    /// Pieces of the same side.
    pub friends: Vec<String>,
    /// Pieces of the other side.
    pub foes: Vec<String>,
    /// Squares that are not part of the board.
    pub holes: Vec<String>,
    /// Foes that are royal.
    pub royals: Vec<String>,
    /// Friends that have not moved, and so can castle.
    pub partners: Vec<String>,
    /// A foe that has just made a double step.
    pub en_passant: Option<EnPassant>,
    /// How every friend moves, for a piece that borrows moves.
    pub friend_betza: String,
    /// How the piece that moved last moves, for an imitator.
    pub last_betza: Option<String>,
}

/// A foe that can be captured on the squares it has just passed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct EnPassant {
    /// The squares that it has passed.
    pub squares: Vec<String>,
    /// Where it stands.
    pub victim: String,
}

/// Why a [`Probe`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProbeError {
    /// An XBetza string cannot be read.
    #[error("{error}")]
    Betza {
        /// The string.
        text: String,
        /// What is wrong with it, and where.
        error: betza::Error,
    },
    /// The board or its squares make no sense.
    #[error("{0}")]
    Board(String),
    /// The piece has too many routes to trace.
    #[error(transparent)]
    TooComplex(#[from] TooComplex),
}

/// What a [`Probe`] found.
#[derive(Clone)]
pub struct Probed {
    /// The position that was made for the piece.
    pub position: Position,
    /// The piece's square.
    pub at: Square,
    /// Each thing that the piece can do, once.
    pub effects: Vec<Effect>,
}

/// An [`Effect`] with its squares named.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NamedMove {
    /// The destination.
    pub to: String,
    /// The squares of its victims.
    pub captures: Vec<String>,
    /// The friend that makes the move, under induction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mover: Option<String>,
    /// The piece that it carries to another square.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unload: Option<Displaced>,
    /// The partner that it castles with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub castle: Option<Displaced>,
    /// The squares on which the move makes en-passant rights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ep: Vec<String>,
}

/// A second piece that a move takes from one square to another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Displaced {
    /// The origin.
    pub from: String,
    /// The destination.
    pub to: String,
}

/// The types of the made-up game, in the order of its definition.
const PIECE: Kind = Kind(0);
const FRIEND: Kind = Kind(1);
const FOE: Kind = Kind(2);
const ROYAL: Kind = Kind(3);
const LAST: Kind = Kind(4);
const IDS: [&str; 5] = ["p", "f", "e", "k", "l"];

impl Probe {
    /// The piece alone and unmoved, in the middle of a 9x9 board.
    pub fn new(betza: &str) -> Probe {
        Probe { betza: betza.into(), files: 9, ranks: 9, ..Probe::default() }
    }

    /// Finds all that the piece can do.
    pub fn run(&self) -> Result<Probed, ProbeError> {
        for text in [&self.betza, &self.friend_betza].into_iter().chain(&self.last_betza) {
            betza::parse(text).map_err(|error| ProbeError::Betza { text: text.clone(), error })?;
        }
        if ![self.files, self.ranks].iter().all(|extent| (1..=MAX_EXTENT).contains(extent)) {
            return Err(ProbeError::Board(format!("a board is from 1x1 to {MAX_EXTENT}x{MAX_EXTENT}")));
        }
        let mut grid = Grid::new(self.files, self.ranks, 1, Wrap::None);
        for hole in &self.holes {
            let square = square(&grid, hole)?;
            grid.playable.remove(square);
        }
        let at = match &self.at {
            Some(name) => square(&grid, name)?,
            None => Square::from_index(
                usize::from(self.ranks / 2) * usize::from(self.files) + usize::from(self.files / 2),
            ),
        };
        let board = self.board(&grid, at)?;
        let rules = Rules::compile(self.definition(&grid, at)).map_err(|error| {
            ProbeError::Board(
                error.problems.into_iter().map(|problem| problem.message).collect::<Vec<_>>().join("; "),
            )
        })?;
        let mut setup = Setup { board, side: self.side, ..rules.empty_setup() };
        let partners = self.partners.iter().filter_map(|name| grid.parse(name));
        setup.unmoved =
            partners.filter(|&at| rules.castling(self.side).partner_files.contains(&grid.file(at))).collect();
        if !self.moved {
            setup.unmoved.insert(at);
        }
        if let Some(EnPassant { squares, victim }) = &self.en_passant {
            for name in squares {
                setup.passed.push(Passed { square: square(&grid, name)?, victim: square(&grid, victim)? });
            }
        }
        setup.extras.imitated = self.last_betza.as_ref().map(|_| LAST);
        let position = rules.unchecked_position(&setup);
        Ok(Probed { effects: position.pseudo_moves(at)?, position, at })
    }

    fn board(&self, grid: &Grid, at: Square) -> Result<Vec<Occupant>, ProbeError> {
        let mut board = vec![Occupant::Empty; grid.area()];
        let mut place = |name: &str, side, kind| {
            let square = square(grid, name)?;
            let (complaint, held) =
                (|what| Err(ProbeError::Board(format!("{name} {what}"))), board[square.index()]);
            match held {
                _ if !grid.playable().contains(square) => {
                    return complaint("is a hole, and cannot hold a piece");
                }
                Occupant::Piece(piece) if piece.kind() == PIECE => {
                    return complaint("is where the piece itself stands");
                }
                Occupant::Piece(piece) if piece.side() != side => {
                    return complaint("cannot hold both a friend and a foe");
                }
                _ => board[square.index()] = Occupant::Piece(Piece::new(side, kind)),
            }
            Ok(())
        };
        place(&grid.name(at), self.side, PIECE)?;
        self.friends.iter().chain(&self.partners).try_for_each(|name| place(name, self.side, FRIEND))?;
        let victim = self.en_passant.iter().map(|rights| &rights.victim);
        self.foes.iter().chain(victim).try_for_each(|name| place(name, !self.side, FOE))?;
        self.royals.iter().try_for_each(|name| place(name, !self.side, ROYAL))?;
        Ok(board)
    }

    fn definition(&self, grid: &Grid, at: Square) -> Definition {
        let mut definition = Definition {
            name: "probe".into(),
            board: format!("{}x{}", self.files, self.ranks),
            holes: (!self.holes.is_empty()).then(|| self.holes.join(" ")),
            start: self.start(grid, at),
            ..Definition::default()
        };
        let moves = [&self.betza, &self.friend_betza, "", "", self.last_betza.as_deref().unwrap_or_default()];
        for (id, betza) in IDS.into_iter().zip(moves) {
            let royal = id == IDS[ROYAL.index()];
            let piece = PieceDef {
                moves: List(vec![betza.into()]),
                royal,
                passing: PassingMark::Always,
                ..Default::default()
            };
            definition.pieces.insert(id.into(), piece);
        }
        definition.check.enforced = false;
        definition.castling.partners = Some(Sided::Both(List(vec![IDS[FRIEND.index()].into()])));
        definition
    }

    /// The piece alone. With nothing else on its rank, its castling partners belong at the board's edges.
    fn start(&self, grid: &Grid, at: Square) -> String {
        let run = |length: u8| if length == 0 { String::new() } else { length.to_string() };
        let (before, id) = (grid.file(at), if self.side == Side::White { 'P' } else { 'p' });
        let mut ranks = vec![run(self.files); self.ranks.into()];
        ranks[usize::from(self.ranks - 1 - grid.rank(at))] =
            format!("{}{id}{}", run(before), run(self.files - 1 - before));
        ranks.join("/")
    }
}

fn square(grid: &Grid, name: &str) -> Result<Square, ProbeError> {
    let size = format!("{}x{}", grid.files(), grid.ranks());
    grid.parse(name).ok_or_else(|| ProbeError::Board(format!("`{name}` is not a square of the {size} board")))
}

impl Probed {
    /// The squares of one side's pieces, without the probed one.
    pub fn others(&self, side: Side) -> Vec<Square> {
        self.position.pieces(side).iter().filter(|&square| square != self.at).collect()
    }

    /// The empty squares where the piece could capture, if an enemy stood there.
    pub fn threats(&self) -> SquareSet {
        let (piece, occupied) = (Piece::new(self.position.side(), PIECE), self.position.occupied());
        self.position.rules().reach(piece, self.at, &occupied).1 - occupied
    }

    /// The effects with their squares named.
    pub fn named_moves(&self) -> Vec<NamedMove> {
        let (view, grid) = (self.position.view(), self.position.rules().grid());
        let castlings: Vec<_> =
            castling::moves_of(view, self.at).into_iter().filter_map(|mv| view.effect(mv)).collect();
        let named = |effect: &Effect| {
            let displaced =
                effect.displaced.map(|(from, to)| Displaced { from: grid.name(from), to: grid.name(to) });
            let (castle, unload) =
                if castlings.contains(effect) { (displaced, None) } else { (None, displaced) };
            NamedMove {
                to: grid.name(effect.to),
                captures: effect.captures.iter().map(|&victim| grid.name(victim)).collect(),
                mover: (effect.from != self.at).then(|| grid.name(effect.from)),
                unload,
                castle,
                ep: self.passed_by(effect).into_iter().map(|right| grid.name(right.square)).collect(),
            }
        };
        self.effects.iter().map(named).collect()
    }

    fn passed_by(&self, effect: &Effect) -> Vec<Passed> {
        if effect.displaced.is_some() || effect.captures.iter().any(|&victim| victim != effect.to) {
            return Vec::new();
        }
        let mut after = self.position.clone();
        after.play(Move::plain(effect.from, effect.to));
        after.passed().to_vec()
    }
}
