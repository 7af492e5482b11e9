//! Whether a position has met a goal.

use super::{Extinct, Reach, Test};
use crate::board::Bits;
use crate::definition::{Timing, Wdl};
use crate::movegen::{Focus, Node, Trial, Wanted};
use crate::{Kind, Outcome, Reason, Side};

impl Node<'_> {
    /// A quick test that nearly every position of an unfinished game fails.
    #[inline(always)]
    pub(crate) fn may_be_over<B: Bits>(self) -> bool {
        let (goals, board, state) = (&self.game.mechanisms.goals, self.board, &self.board.state);
        let mut arrived = B::EMPTY;
        for (kind, [white, black]) in &goals.zones {
            let there =
                (board.side::<B>(Side::White) & B::of(white)) | (board.side::<B>(Side::Black) & B::of(black));
            arrived |= there & kind.map_or(B::FULL, |kind| board.of_kind(kind));
        }
        let counted_out = || {
            state.facing >= 2
                || state.met_goal.is_some()
                || (goals.checks.is_some() && state.checks.contains(&0))
        };
        arrived.any()
            || goals.after_any_move
            || goals.after_other_moves & !state.came_quietly != 0
            || (self.game.stateful && counted_out())
    }

    /// The end by a goal or a standstill, if the game has come to one.
    #[inline(always)]
    pub(crate) fn goal_outcome<B: Bits>(self) -> Option<Outcome> {
        let (goals, royalty, state) =
            (&self.game.mechanisms.goals, &self.game.mechanisms.royalty, &self.board.state);
        let mover = self.last_mover();
        for (index, goal) in goals.goals.iter().enumerate() {
            let has = |side: Side| goal.side.is_none_or(|only| only == side);
            let mut verdict = goal.verdict;
            let mut met = None;
            if let Test::Reach(reach) = &goal.test {
                let arrived = [
                    has(Side::White) && self.has_arrived::<B>(reach, Side::White),
                    has(Side::Black) && self.has_arrived::<B>(reach, Side::Black),
                ];
                if arrived != [false; 2] {
                    met = self.first_to_arrive::<B>(reach, arrived, has(Side::Black), &mut verdict);
                }
            } else {
                for side in [mover, !mover] {
                    let holds = has(side)
                        && match &goal.test {
                            Test::Extinct(extinct) => self.is_extinct::<B>(extinct, side),
                            Test::Checks => state.checks[side.index()] == 0,
                            Test::Score(target) => state.scores[side.index()] >= *target,
                            Test::Pattern(pieces, pattern) => {
                                (side == mover || goals.displaced)
                                    && pattern.is_in(
                                        &self.game.mechanisms.compass,
                                        pieces.on_board::<B>(self.board, side),
                                        side,
                                    )
                            }
                            Test::CannotCastle(wings) => {
                                wings.iter().all(|&wing| self.castling_right(side, wing).is_none())
                            }
                            _ => side == mover && state.met_goal == Some(index as u8),
                        };
                    if holds {
                        met = Some(side);
                        break;
                    }
                }
            }
            if let Some(side) = met {
                return Some(Outcome::new(side, verdict, Reason::Goal { index: index as u8, side }));
            }
        }
        if royalty.needed != [0; 2] {
            let royals =
                royalty.royal_kinds.iter().fold(B::EMPTY, |all, &kind| all | self.board.of_kind(kind));
            for side in [mover, !mover] {
                if (royals & self.board.side(side)).count() < royalty.needed[side.index()] {
                    return Some(Outcome::new(side, Wdl::Loss, Reason::RoyalLost));
                }
            }
        }
        if goals.standstills { self.standstill::<B>() } else { None }
    }

    #[inline(always)]
    fn is_extinct<B: Bits>(self, extinct: &Extinct, side: Side) -> bool {
        let own = self.board.side::<B>(side);
        let abounds = |&kind: &Kind| (self.board.of_kind::<B>(kind) & own).count() > extinct.at_most;
        if extinct.singles.as_ref().is_some_and(|kinds| kinds.iter().all(abounds)) {
            return false;
        }
        for group in &extinct.groups {
            let on_board = group.on_board::<B>(self.board, side).count();
            if on_board <= extinct.at_most {
                let counts_hands = extinct.counts_hands && self.game.mechanisms.goals.has_hands;
                let in_hand = |side| if counts_hands { group.in_hand(self.board, side) } else { 0 };
                let needed =
                    extinct.opponent_at_least + u32::from(extinct.reply && side == self.board.state.side);
                let opponent = group.on_board::<B>(self.board, !side).count() + in_hand(!side);
                if on_board + in_hand(side) <= extinct.at_most
                    && (needed..=extinct.opponent_at_most).contains(&opponent)
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn has_arrived<B: Bits>(self, reach: &Reach, side: Side) -> bool {
        let zone = B::of(&reach.zones[side.index()]);
        let there = reach.pieces.on_board::<B>(self.board, side) & zone;
        if there.is_empty() {
            return false;
        }
        let filled = reach.or_filled
            && (zone & B::of(self.game.grid.playable()) & !self.board.occupied::<B>()).is_empty();
        let exposed = || {
            there.count() == reach.count && there.squares().any(|at| self.is_attacked::<B>(at, !side, None))
        };
        (there.count() >= reach.count || filled) && !(reach.safe && exposed())
    }

    /// The side whose arrival ends the game now. `verdict` becomes a draw if both arrivals count.
    #[inline(never)]
    fn first_to_arrive<B: Bits>(
        self,
        reach: &Reach,
        arrived: [bool; 2],
        black_may: bool,
        verdict: &mut Wdl,
    ) -> Option<Side> {
        let (mover, to_move) = (self.last_mover(), self.board.state.side);
        let counts = Side::BOTH.map(|side| {
            arrived[side.index()]
                && match reach.timing {
                    Timing::AtOnce => side == mover || reach.safe || self.game.mechanisms.goals.displaced,
                    Timing::AfterReply => side == to_move && side != mover,
                    Timing::LevelTurns
                        if side == Side::White && to_move == Side::Black && black_may && !arrived[1] =>
                    {
                        let (mut moves, mut trial) = (Vec::new(), Trial::new(self));
                        (self.game.entry.list)(
                            self,
                            Wanted::ALL | Wanted::REGARDLESS,
                            Focus::NONE,
                            &mut moves,
                        );
                        !moves
                            .into_iter()
                            .any(|mv| trial.after(mv, |after| after.has_arrived::<B>(reach, Side::Black)))
                    }
                    Timing::LevelTurns => true,
                }
        });
        if counts == [true; 2] {
            *verdict = Wdl::Draw;
        }
        Side::BOTH.into_iter().find(|side| counts[side.index()])
    }
}
