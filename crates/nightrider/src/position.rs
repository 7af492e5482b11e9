//! A position, with the moves that led to it.
#![allow(unused_variables)]

use crate::definition::Wing;
use crate::*;

/// The most steps that tracing the moves of one piece may take.
pub const MAX_TRACE_STEPS: u32 = 2_000_000;

/// A position, with the moves that led to it.
#[derive(Clone)]
pub struct Position(Rules);

/// A piece that shields a royal from an attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin { pub pinned: Square, pub by: Square, pub royal: Square }

/// A position has more routes than can be traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tracing the moves of one piece takes more than the limit of {MAX_TRACE_STEPS} steps")]
pub struct TooComplex;

impl Position {
    pub fn rules(&self) -> &Rules { &self.0 }
    pub fn setup(&self) -> Setup { unimplemented!() }
    pub fn side(&self) -> Side { unimplemented!() }
    pub fn occupant(&self, square: Square) -> Occupant { unimplemented!() }
    pub fn piece_at(&self, square: Square) -> Option<Piece> { unimplemented!() }
    /// Pieces and walls.
    pub fn occupied(&self) -> SquareSet { unimplemented!() }
    pub fn pieces(&self, side: Side) -> SquareSet { unimplemented!() }
    pub fn pieces_of(&self, side: Side, kind: Kind) -> SquareSet { unimplemented!() }
    pub fn count_of(&self, side: Side, kind: Kind) -> u32 { unimplemented!() }
    /// The side's royal pieces.
    pub fn royals(&self, side: Side) -> SquareSet { unimplemented!() }
    pub fn in_hand(&self, side: Side, kind: Kind) -> u16 { unimplemented!() }
    pub fn is_unmoved(&self, square: Square) -> bool { unimplemented!() }
    /// The castling piece and its partner, if the side has the right on that wing.
    pub fn castling_right(&self, side: Side, wing: Wing) -> Option<(Square, Square)> { unimplemented!() }
    pub fn passed(&self) -> &[Passed] { unimplemented!() }
    pub fn clock(&self) -> u16 { unimplemented!() }
    pub fn number(&self) -> u32 { unimplemented!() }
    pub fn score(&self, side: Side) -> u16 { unimplemented!() }
    pub fn checks_left(&self, side: Side) -> u16 { unimplemented!() }
    pub fn die(&self) -> Option<u8> { unimplemented!() }
    /// Whether the legal moves are the equally likely rolls of the die.
    pub fn awaits_roll(&self) -> bool { unimplemented!() }
    pub fn is_chess960(&self) -> bool { unimplemented!() }
    /// Covers all that decides which moves are legal, apart from earlier positions.
    pub fn hash(&self) -> u64 { unimplemented!() }

    pub fn legal_moves(&self) -> Vec<Move> { unimplemented!() }
    /// Replaces the contents of `moves`, as do the next two.
    pub fn legal_moves_into(&self, moves: &mut Vec<Move>) { unimplemented!() }
    /// The legal moves that capture by the piece's own move.
    pub fn legal_captures_into(&self, moves: &mut Vec<Move>) { unimplemented!() }
    /// The legal moves whose [`Move::to`] is `to`.
    pub fn legal_moves_to(&self, to: Square, moves: &mut Vec<Move>) { unimplemented!() }
    pub fn count_moves(&self) -> usize { unimplemented!() }
    pub fn is_legal(&self, mv: Move) -> bool { unimplemented!() }
    /// A legal move, each as likely as any other.
    pub fn random_move(&self, rng: &mut Rng) -> Option<Move> { unimplemented!() }
    /// Counts the sequences of `depth` plies. A roll is no ply.
    pub fn perft(&mut self, depth: u32) -> Result<u64, TooComplex> { unimplemented!() }

    /// Plays a move that came from this position's legal moves. The same side can be to move afterwards.
    pub fn play(&mut self, mv: Move) { unimplemented!() }
    /// Plays likewise, and replaces the contents of `events` with what happened.
    pub fn play_with_events(&mut self, mv: Move, events: &mut Vec<Event>) { unimplemented!() }
    /// Hands the turn over whatever the rules say, as a search's null move does. `undo` takes it back.
    pub fn skip_turn(&mut self) { unimplemented!() }
    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> { unimplemented!() }
    /// The moves played since the setup, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator { std::iter::empty() }
    /// How often this position has occurred before.
    pub fn repetitions(&self) -> u32 { unimplemented!() }

    /// Whether a royal or vital piece of the side to move is attacked.
    pub fn is_check(&self) -> bool { unimplemented!() }
    /// Whether a royal is: the check that SAN announces.
    pub fn is_royal_check(&self) -> bool { unimplemented!() }
    /// The pieces of `by` that could capture a royal of the other side standing on `square`.
    pub fn attackers(&self, square: Square, by: Side) -> SquareSet { unimplemented!() }
    /// The pieces of `side` that shield one of its royals.
    pub fn pins(&self, side: Side) -> Vec<Pin> { unimplemented!() }
    /// Whether the move captures by the piece's own move, or pushes a piece off the board.
    pub fn is_capture(&self, mv: Move) -> bool { unimplemented!() }
    /// What the piece's own move does. `None` for a drop, pass, wall or roll.
    pub fn effect(&self, mv: Move) -> Option<Effect> { unimplemented!() }
    /// The ways in which the piece can make the move, shortest first. Empty for a drop, pass, wall or roll.
    pub fn routes(&self, mv: Move) -> Vec<Route> { unimplemented!() }
    /// The moves of the piece on `square`, of either side, with no regard to check, duties or promotion.
    pub fn pseudo_moves(&self, square: Square) -> Result<Vec<Effect>, TooComplex> { unimplemented!() }

    /// The end that leaves no legal move, if the game has come to one.
    pub fn outcome(&self) -> Option<Outcome> { unimplemented!() }
    /// The end by a goal or standstill, which is known without looking for moves.
    pub fn goal_outcome(&self) -> Option<Outcome> { unimplemented!() }
    /// The outcome of a position that is known to have no legal move.
    pub fn outcome_without_moves(&self) -> Outcome { unimplemented!() }
    /// An end that leaves moves legal: repetition, quiet moves, an endgame count or a bare royal.
    pub fn claim(&self) -> Option<Outcome> { unimplemented!() }
    /// Whether `side` lacks the material to win.
    pub fn has_insufficient_material(&self, side: Side) -> bool { unimplemented!() }
    /// Whether the only way to win is mate, and neither side can give it.
    pub fn is_dead(&self) -> bool { unimplemented!() }
    /// The outcome, or else a claim, or else a dead position: what ends a game that a referee runs.
    pub fn result(&self) -> Option<Outcome> { unimplemented!() }
}
