//! The state that only some games have.

use crate::board::{BySide, Kind, Square};

/// What some games' positions hold besides the pieces, the side to move, the rights and the move counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extras {
    /// The points that each side has scored.
    pub scores: BySide<u16>,
    /// The checks that each side still has to give, where they are counted.
    pub checks: BySide<u16>,
    /// A running endgame count: its limit and the count so far, in plies.
    pub count: Option<(u16, u16)>,
    /// The square of a capture that forbids a counter-strike.
    pub strike: Option<Square>,
    /// The face that the die shows. `None` if it is still to be rolled, or the game has none.
    pub die: Option<u8>,
    /// Moves that the side to move has already made in this turn.
    pub moves_made: u8,
    /// Passes in a row that led here, where two end the game.
    pub passes: u8,
    /// Turns in a row that have ended with the royals facing each other, where that is a truce.
    pub facing: u8,
    /// The type that an imitator moves as.
    pub imitated: Option<Kind>,
    /// The index of a goal that the last move met by what it did, such as leaving a zone.
    pub met_goal: Option<u8>,
}

impl Extras {
    /// Its part in a position's identity, in a turn of `turn_length` moves. Both the hash and the test for
    /// repetition read this. An endgame count is a clock, and so is no part of it.
    #[inline]
    pub(crate) fn identity(&self, turn_length: u8) -> [u64; 2] {
        let Extras { scores, checks, count: _, strike, die, moves_made, passes, facing, imitated, met_goal } =
            *self;
        let pack = |parts: [u16; 4]| parts.into_iter().fold(0, |all, part| all << 16 | u64::from(part));
        let pair = |high: u8, low: u8| u16::from_be_bytes([high, low]);
        let turn = [
            pair(die.unwrap_or(0), turn_length - moves_made),
            pair(passes.min(2), facing.min(2)),
            pair(imitated.map_or(u8::MAX, |kind| kind.0), met_goal.unwrap_or(u8::MAX)),
            strike.map_or(u16::MAX, |square| square.0),
        ];
        [pack([scores.0[0], scores.0[1], checks.0[0], checks.0[1]]), pack(turn)]
    }

    /// Whether the last move has put the side to move under an obligation, so that each of its moves must be tried.
    #[inline(always)]
    pub(crate) fn has_obligation(&self) -> bool {
        self.facing > 0
    }

    /// Forgets what lasts for one turn, as that turn is skipped.
    pub(crate) fn skip_turn(&mut self) {
        (self.moves_made, self.strike, self.facing) = (0, None, 0);
    }
}
