//! A position, with the moves that led to it.

mod identity;
mod legal;
mod queries;
mod shuffle;
pub(crate) mod validate;

pub(crate) use identity::Past;
pub use queries::Pin;

use crate::board::{Event, Kind, Move, Occupant, Piece, Side, Square, SquareSet};
use crate::definition::Wing;
use crate::mechanisms::{castling, standstill, turn};
use crate::movegen::PositionRef;
use crate::rules::Rules;
use crate::state::{Board, Extras, Passed, Setup};
use crate::tables::budget;

/// A position, with the moves that led to it.
#[derive(Clone)]
pub struct Position {
    rules: Rules,
    board: Board,
    chess960: bool,
}

/// A move that is not among the position's legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
pub struct IllegalMove(pub Move);

impl Position {
    pub(crate) fn new(rules: Rules, board: Board, chess960: bool) -> Position {
        Position { rules, board, chess960 }
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> PositionRef<'_> {
        PositionRef { game: self.rules.game(), board: &self.board }
    }

    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position as plain data, without its history.
    pub fn setup(&self) -> Setup {
        self.board.setup(self.chess960)
    }

    /// The same position with no earlier ones, which is quick to make however long the game.
    pub fn without_history(&self) -> Position {
        Position::new(self.rules.clone(), self.board.without_history(), self.chess960)
    }

    /// The state that only some games have.
    #[inline]
    pub fn extras(&self) -> &Extras {
        &self.board.state.extras
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        self.board.state.side
    }

    /// What the square holds.
    #[inline]
    pub fn occupant(&self, square: Square) -> Occupant {
        self.board.cell(square).occupant()
    }

    /// The piece on the square, if there is one.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let cell = self.board.cell(square);
        cell.is_piece().then_some(cell.piece())
    }

    /// Pieces and walls.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        self.board.sides[Side::White] | self.board.sides[Side::Black] | self.board.walls
    }

    /// The squares of a side's pieces.
    #[inline]
    pub fn pieces(&self, side: Side) -> SquareSet {
        self.board.sides[side]
    }

    /// The squares of a side's pieces of one type.
    #[inline]
    pub fn pieces_of(&self, side: Side, kind: Kind) -> SquareSet {
        SquareSet::from_words(self.board.kind_words(kind)) & self.pieces(side)
    }

    /// The pieces of a type that a side has on the board.
    #[inline]
    pub fn count_of(&self, side: Side, kind: Kind) -> u32 {
        self.board.count(side, kind)
    }

    /// The side's royal pieces.
    #[inline]
    pub fn royals(&self, side: Side) -> SquareSet {
        self.view().royals(side)
    }

    /// How many pieces of a type a side has in hand.
    #[inline]
    pub fn in_hand(&self, side: Side, kind: Kind) -> u16 {
        self.board.hand(side)[kind.index()]
    }

    /// Whether the piece has not moved, where that still makes a difference.
    #[inline]
    pub fn is_unmoved(&self, square: Square) -> bool {
        self.board.cell(square).is_unmoved()
    }

    /// The castling piece and its partner, if the side has the right on that wing.
    pub fn castling_right(&self, side: Side, wing: Wing) -> Option<(Square, Square)> {
        castling::right(self.view(), side, wing)
    }

    /// How many castlings the side still has the right to.
    #[inline]
    pub fn castlings_left(&self, side: Side) -> usize {
        castling::rights_left(self.view(), side)
    }

    /// The open en-passant rights.
    #[inline]
    pub fn passed(&self) -> &[Passed] {
        self.board.passed()
    }

    /// Plies since the quiet-move count was restarted.
    #[inline]
    pub fn clock(&self) -> u16 {
        self.board.state.clock
    }

    /// The move number, from 1.
    #[inline]
    pub fn number(&self) -> u32 {
        self.board.state.number
    }

    /// The points that a side has scored.
    #[inline]
    pub fn score(&self, side: Side) -> u16 {
        self.board.state.extras.scores[side]
    }

    /// A side's count in the game's tiebreak, komi included.
    pub fn tally(&self, side: Side) -> Option<f64> {
        standstill::tally(self.view(), side)
    }

    /// The checks that a side still has to give, where they are counted.
    #[inline]
    pub fn checks_left(&self, side: Side) -> u16 {
        self.board.state.extras.checks[side]
    }

    /// A running endgame count: its limit and the count so far, in plies.
    #[inline]
    pub fn count(&self) -> Option<(u16, u16)> {
        self.board.state.extras.count
    }

    /// The face that the die shows, once it has been rolled.
    #[inline]
    pub fn die(&self) -> Option<u8> {
        self.board.state.extras.die
    }

    /// Whether the legal moves are the equally likely rolls of the die.
    #[inline]
    pub fn awaits_roll(&self) -> bool {
        turn::awaits_roll(self.view())
    }

    /// Whether castling is written in the Chess960 way.
    #[inline]
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Plays a move that came from this position's legal moves. The same side can be to move afterwards.
    #[inline]
    pub fn play(&mut self, mv: Move) {
        self.play_reporting(mv, None);
    }

    /// Plays any move, if it is legal here.
    pub fn try_play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.is_legal(mv).then(|| self.play(mv)).ok_or(IllegalMove(mv))
    }

    #[inline(always)]
    fn play_reporting(&mut self, mv: Move, events: Option<&mut Vec<Event>>) {
        if self.rules.game().routes.metered {
            // The move may be traced again, which took no more than a full budget when it was generated.
            budget::refill();
        }
        self.update_index();
        self.board.play_reporting(self.rules.game(), mv, events);
    }

    /// Plays a legal move, and replaces the contents of `events` with what happened.
    pub fn play_with_events(&mut self, mv: Move, events: &mut Vec<Event>) {
        events.clear();
        self.play_reporting(mv, Some(events));
    }

    /// Hands the turn over whatever the rules say, as a search's null move does. `undo` takes it back.
    pub fn skip_turn(&mut self) {
        self.update_index();
        self.board.skip_turn();
    }

    /// Takes back the last move, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        self.board.undo()
    }

    /// The moves played since the setup, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.board.history.iter().map(|undo| undo.mv)
    }
}
