//! A position, with the moves that led to it.

mod board;
mod from_setup;
mod legal;
mod play;
mod queries;

pub(crate) use board::{Board, Prehashed, mix};
pub(crate) use play::{Edit, Played};
pub use queries::Pin;

use crate::definition::{Captured, Wing};
use crate::movegen::{Node, budget};
use crate::{Event, Kind, Move, Occupant, Passed, Piece, Rules, Setup, Side, Square, SquareSet};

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
    pub(crate) fn node(&self) -> Node<'_> {
        Node { game: self.rules.game(), board: &self.board }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position as plain data, without its history.
    pub fn setup(&self) -> Setup {
        self.board.setup(self.chess960)
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Side {
        self.board.state.side
    }

    #[inline]
    pub fn occupant(&self, square: Square) -> Occupant {
        self.board.cell(square).occupant()
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let cell = self.board.cell(square);
        cell.is_piece().then_some(cell.piece())
    }

    /// Pieces and walls.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        self.board.sides[0] | self.board.sides[1] | self.board.walls
    }

    #[inline]
    pub fn pieces(&self, side: Side) -> SquareSet {
        self.board.sides[side.index()]
    }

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
        self.node().royals(side)
    }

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
        self.node().castling_right(side, wing)
    }

    /// How many castlings the side still has the right to.
    #[inline]
    pub fn castlings_left(&self, side: Side) -> usize {
        self.node().castlings_left(side)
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

    #[inline]
    pub fn score(&self, side: Side) -> u16 {
        self.board.state.scores[side.index()]
    }

    /// A side's count in the game's tiebreak, komi included.
    pub fn tally(&self, side: Side) -> Option<f64> {
        self.node().tally(side)
    }

    /// The checks that a side still has to give, where they are counted.
    #[inline]
    pub fn checks_left(&self, side: Side) -> u16 {
        self.board.state.checks[side.index()]
    }

    /// A running endgame count: its limit and the count so far, in plies.
    #[inline]
    pub fn count(&self) -> Option<(u16, u16)> {
        self.board.state.count
    }

    #[inline]
    pub fn die(&self) -> Option<u8> {
        Some(self.board.state.die).filter(|&face| face > 0)
    }

    /// Whether the legal moves are the equally likely rolls of the die.
    #[inline]
    pub fn awaits_roll(&self) -> bool {
        self.node().awaits_roll()
    }

    #[inline]
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Covers all that decides which moves are legal, apart from earlier positions.
    #[inline]
    pub fn hash(&self) -> u64 {
        let (state, game) = (&self.board.state, self.rules.game());
        let mut hash = state.hash ^ (state.side as u64).wrapping_mul(mix(u64::MAX));
        for right in self.passed() {
            hash ^= mix(1 << 40 | u64::from(right.square.0) << 16 | u64::from(right.victim.0));
        }
        if game.stateful || state.passes > 0 {
            let pack = |parts: [u16; 4]| parts.into_iter().fold(0, |all, part| all << 16 | u64::from(part));
            let pair = |high: u8, low: u8| u16::from_be_bytes([high, low]);
            let turn_length = game.moves_in_turn(state.number, state.side);
            let tallies = pack([state.scores[0], state.scores[1], state.checks[0], state.checks[1]]);
            let turn = pack([
                pair(state.die, turn_length - state.moves_made),
                pair(state.passes.min(2), state.facing.min(2)),
                pair(state.imitated.map_or(u8::MAX, |kind| kind.0), state.met_goal.unwrap_or(u8::MAX)),
                state.strike.map_or(u16::MAX, |square| square.0),
            ]);
            hash ^= mix(mix(tallies) ^ turn);
        }
        hash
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
        if self.rules.game().metered {
            // The move may be traced again, which took no more than a full budget when it was generated.
            budget::refill();
        }
        self.board.play_reporting(self.rules.game(), mv, events);
    }

    /// Plays likewise, and replaces the contents of `events` with what happened.
    pub fn play_with_events(&mut self, mv: Move, events: &mut Vec<Event>) {
        events.clear();
        self.play_reporting(mv, Some(events));
    }

    /// Hands the turn over whatever the rules say, as a search's null move does. `undo` takes it back.
    pub fn skip_turn(&mut self) {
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

    /// How often this position has occurred before.
    #[inline]
    pub fn repetitions(&self) -> u32 {
        self.recurrences().count() as u32
    }

    /// How many moves back each earlier occurrence of this position lies, the nearest first.
    #[inline]
    pub fn recurrences(&self) -> impl Iterator<Item = usize> {
        let (game, now, history) = (self.rules.game(), &self.board.state, &self.board.history);
        // A move that restarts the clock cannot be undone, unless captured pieces come back.
        let lasting =
            game.definition.hands.captured == Captured::Nobody && game.definition.turn.die.is_none();
        let window = if lasting { history.len().min(now.clock.into()) } else { history.len() };
        let earlier =
            history[history.len() - window..].iter().rev().take_while(|undo| undo.mv != Move::SKIP).zip(1..);
        let alike = earlier.filter(|(undo, _)| undo.state.hash == now.hash).map(|(_, back)| back);
        alike.filter(move |back| {
            let index = history.len() - back;
            let then = &history[index].state;
            then.side == now.side && {
                let rights_end = history.get(index + 1).map_or(now, |next| &next.state).rights_from;
                let rest = |s: &board::State| (s.die, s.moves_made, s.imitated, s.strike, s.scores, s.checks);
                rest(then) == rest(now)
                    && self.board.rights[then.rights_from as usize..rights_end as usize] == *self.passed()
            }
        })
    }
}
