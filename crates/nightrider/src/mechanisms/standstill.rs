//! Ends in which nobody has met a goal: no move, a standstill, and the count that breaks the tie.

use super::compass::ORTHOGONAL;
use crate::board::{Bits, MAX_WORDS, Wide};
use crate::compile::{Key, Resolver};
use crate::definition::{Count, Wdl};
use crate::movegen::Node;
use crate::position::Board;
use crate::{KindSet, Outcome, Reason, Side, SquareSet};

pub(crate) struct Standstill {
    /// What each type is worth in a tiebreak by pieces.
    values: Vec<f64>,
    mate_not_by: KindSet,
    mate_needs: KindSet,
}

impl Standstill {
    pub(super) fn new(resolver: &mut Resolver) -> Standstill {
        let (ending, key) = (&resolver.definition.ending, Key::new("ending"));
        let given = ending.tiebreak.iter().flat_map(|tiebreak| &tiebreak.values);
        let mut values = vec![f64::from(given.clone().next().is_none()); resolver.definition.pieces.len()];
        for (id, &value) in given {
            if let Some(kind) = resolver.kind(&key.at("tiebreak").at("values").at(id), id) {
                values[kind.index()] = value;
            }
        }
        let mate_not_by = resolver.set(&key.at("mate_not_by"), &ending.mate_not_by);
        Standstill {
            values,
            mate_not_by,
            mate_needs: resolver.set(&key.at("mate_needs"), &ending.mate_needs),
        }
    }
}

impl Node<'_> {
    #[inline(always)]
    pub(crate) fn standstill<B: Bits>(self) -> Option<Outcome> {
        let (ending, state) = (&self.game.definition.ending, &self.board.state);
        let reason = if state.facing >= 2 {
            Reason::Facing
        } else if state.passes >= 2 && ending.two_passes {
            Reason::TwoPasses
        } else if ending.full_board
            && (B::of(self.game.grid.playable()) & !self.board.occupied::<B>()).is_empty()
        {
            Reason::FullBoard
        } else if ending.turns.is_some_and(|turns| state.number > turns.into()) {
            Reason::TurnLimit
        } else {
            return None;
        };
        Some(self.drawn(reason))
    }

    /// A side's count in the game's tiebreak, komi included.
    pub(crate) fn tally(self, side: Side) -> Option<f64> {
        let (tiebreak, board) = (self.game.definition.ending.tiebreak.as_ref()?, self.board);
        let count = match tiebreak.by {
            Count::Nothing => 0.0,
            Count::Score => board.state.scores[side.index()].into(),
            Count::Pieces => {
                let values = &self.game.mechanisms.standstill.values;
                board.sides[side.index()].iter().map(|square| values[board.cell(square).kind().index()]).sum()
            }
            Count::Area if self.game.words <= 2 => self.area::<u128>(side).into(),
            Count::Area => self.area::<Wide<MAX_WORDS>>(side).into(),
        };
        Some(count + if side == Side::Black { tiebreak.komi } else { 0.0 })
    }

    fn area<B: Bits>(self, side: Side) -> u32 {
        let (compass, board) = (&self.game.mechanisms.compass, self.board);
        let empty = B::of(self.game.grid.playable()) & !board.occupied::<B>();
        let reached =
            |side| compass.flood(compass.neighbours(board.side::<B>(side), ORTHOGONAL), empty, ORTHOGONAL);
        (board.side::<B>(side) | (reached(side) & !reached(!side))).count()
    }

    /// A draw, unless the game's tiebreak names a winner.
    #[inline(never)]
    pub(crate) fn drawn(self, reason: Reason) -> Outcome {
        let winner = Side::BOTH.into_iter().find(|&side| self.tally(side) > self.tally(!side));
        Outcome { winner, reason }
    }

    /// The end of a position that has no legal move and has met no goal.
    pub(crate) fn mate_or_stalemate(self) -> Outcome {
        let (ending, side) = (&self.game.definition.ending, self.board.state.side);
        if (self.game.entry.in_check)(self, side, true) {
            return Outcome::new(side, self.mate_verdict(), Reason::Checkmate);
        }
        let lead = if ending.stalemate_by_count {
            self.board.headcount(side).cmp(&self.board.headcount(!side))
        } else {
            std::cmp::Ordering::Less
        };
        match lead {
            _ if ending.stalemate == Wdl::Draw => self.drawn(Reason::Stalemate),
            std::cmp::Ordering::Equal => self.drawn(Reason::Stalemate),
            std::cmp::Ordering::Less => Outcome::new(side, ending.stalemate, Reason::Stalemate),
            std::cmp::Ordering::Greater => Outcome::new(!side, ending.stalemate, Reason::Stalemate),
        }
    }

    fn mate_verdict(self) -> Wdl {
        let (rule, side, usual) =
            (&self.game.mechanisms.standstill, self.board.state.side, self.game.definition.ending.checkmate);
        if rule.mate_not_by.is_empty() && rule.mate_needs.is_empty() {
            return usual;
        }
        let checkers = |board: &Board| -> KindSet {
            let node = Node { game: self.game, board };
            let attackers = node
                .royals(side)
                .iter()
                .fold(SquareSet::EMPTY, |all, at| all | (self.game.entry.attackers)(node, at, !side));
            attackers.iter().map(|square| board.cell(square).kind()).collect()
        };
        let last = checkers(self.board);
        if !last.is_empty() && last.iter().all(|kind| rule.mate_not_by.contains(kind)) {
            return Wdl::Win;
        }
        let mut board = self.board.clone();
        loop {
            let kinds = checkers(&board);
            if rule.mate_needs.is_empty()
                || last.is_empty()
                || kinds.iter().any(|kind| rule.mate_needs.contains(kind))
            {
                return usual;
            }
            if kinds.is_empty() || board.undo().and(board.undo()).is_none() {
                return Wdl::Draw;
            }
        }
    }
}
