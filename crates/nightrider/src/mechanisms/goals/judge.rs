//! Whether a position has met a goal.

use super::{Extinct, Test, ZoneGoal};
use crate::board::{Bits, BySide, Kind, Side};
use crate::definition::{Timing, Wdl};
use crate::mechanisms::traits::Traits;
use crate::mechanisms::{castling, standstill, turn};
use crate::movegen::{Focus, PositionRef, Trial, Wanted};
use crate::state::{Outcome, Reason};

/// A quick test that nearly every position of an unfinished game fails.
#[inline(always)]
pub(crate) fn may_be_over<B: Bits>(position: PositionRef) -> bool {
    let (goals, board, state) = (&position.game.mechanisms.goals, position.board, &position.board.state);
    let mut arrived = B::EMPTY;
    for (kind, BySide([white, black])) in &goals.zones {
        let there =
            (board.side::<B>(Side::White) & B::of(white)) | (board.side::<B>(Side::Black) & B::of(black));
        arrived |= there & kind.map_or(B::FULL, |kind| board.of_kind(kind));
    }
    let counted_out = || {
        state.extras.has_obligation()
            || state.extras.met_goal.is_some()
            || (goals.checks.is_some() && state.extras.checks.0.contains(&0))
    };
    arrived.any()
        || goals.after_any_move
        || goals.after_other_moves & !state.came_quietly != 0
        || (position.game.traits.contains(Traits::ADDS_STATE) && counted_out())
}

/// The end by a goal or a standstill, if the game has come to one.
#[inline(always)]
pub(crate) fn outcome<B: Bits>(position: PositionRef) -> Option<Outcome> {
    let (goals, royalty, state) =
        (&position.game.mechanisms.goals, &position.game.mechanisms.royalty, &position.board.state);
    let mover = turn::last_mover(position);
    for (index, goal) in goals.goals.iter().enumerate() {
        let has = |side: Side| goal.side.is_none_or(|only| only == side);
        let mut verdict = goal.verdict;
        let mut met = None;
        if let Test::Reach(reach) = &goal.test {
            let arrived = BySide([
                has(Side::White) && has_arrived::<B>(position, reach, Side::White),
                has(Side::Black) && has_arrived::<B>(position, reach, Side::Black),
            ]);
            if arrived.0 != [false; 2] {
                met = first_to_arrive::<B>(position, reach, arrived, has(Side::Black), &mut verdict);
            }
        } else {
            for side in [mover, !mover] {
                let holds = has(side)
                    && match &goal.test {
                        Test::Extinct(extinct) => is_extinct::<B>(position, extinct, side),
                        Test::Checks => state.extras.checks[side] == 0,
                        Test::Score(target) => state.extras.scores[side] >= *target,
                        Test::Pattern(pieces, pattern) => {
                            (side == mover || position.game.traits.contains(Traits::DISPLACES_PIECES))
                                && pattern.is_in(
                                    &position.game.mechanisms.compass,
                                    pieces.on_board::<B>(position.board, side),
                                    side,
                                )
                        }
                        Test::CannotCastle(wings) => {
                            wings.iter().all(|&wing| castling::right(position, side, wing).is_none())
                        }
                        _ => side == mover && state.extras.met_goal == Some(index as u8),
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
    if royalty.can_be_lost() {
        let royals =
            royalty.royal_kinds.iter().fold(B::EMPTY, |all, &kind| all | position.board.of_kind(kind));
        for side in [mover, !mover] {
            if (royals & position.board.side(side)).count() < royalty.needed[side] {
                return Some(Outcome::new(side, Wdl::Loss, Reason::RoyalLost));
            }
        }
    }
    if position.game.mechanisms.standstill.is_possible { standstill::outcome::<B>(position) } else { None }
}

#[inline(always)]
fn is_extinct<B: Bits>(position: PositionRef, extinct: &Extinct, side: Side) -> bool {
    let own = position.board.side::<B>(side);
    let abounds = |&kind: &Kind| (position.board.of_kind::<B>(kind) & own).count() > extinct.at_most;
    if extinct.singles.as_ref().is_some_and(|kinds| kinds.iter().all(abounds)) {
        return false;
    }
    for group in &extinct.groups {
        let on_board = group.on_board::<B>(position.board, side).count();
        if on_board <= extinct.at_most {
            let counts_hands = extinct.counts_hands && position.game.mechanisms.hands.are_used;
            let in_hand = |side| if counts_hands { group.in_hand(position.board, side) } else { 0 };
            let needed =
                extinct.opponent_at_least + u32::from(extinct.reply && side == position.board.state.side);
            let opponent = group.on_board::<B>(position.board, !side).count() + in_hand(!side);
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
fn has_arrived<B: Bits>(position: PositionRef, reach: &ZoneGoal, side: Side) -> bool {
    let zone = B::of(&reach.zones[side]);
    let there = reach.pieces.on_board::<B>(position.board, side) & zone;
    if there.is_empty() {
        return false;
    }
    let filled = reach.or_filled
        && (zone & B::of(position.game.grid.playable()) & !position.board.occupied::<B>()).is_empty();
    let exposed = || {
        there.count() == reach.count && there.squares().any(|at| position.is_attacked::<B>(at, !side, None))
    };
    (there.count() >= reach.count || filled) && !(reach.safe && exposed())
}

/// The side whose arrival ends the game now. `verdict` becomes a draw if both arrivals count.
#[inline(never)]
fn first_to_arrive<B: Bits>(
    position: PositionRef,
    reach: &ZoneGoal,
    arrived: BySide<bool>,
    black_may: bool,
    verdict: &mut Wdl,
) -> Option<Side> {
    let (mover, to_move) = (turn::last_mover(position), position.board.state.side);
    let counts = BySide::new(|side| {
        arrived[side]
            && match reach.timing {
                Timing::AtOnce => {
                    side == mover || reach.safe || position.game.traits.contains(Traits::DISPLACES_PIECES)
                }
                Timing::AfterReply => side == to_move && side != mover,
                Timing::LevelTurns
                    if side == Side::White
                        && to_move == Side::Black
                        && black_may
                        && !arrived[Side::Black] =>
                {
                    let (mut moves, mut trial) = (Vec::new(), Trial::new(position));
                    (position.game.entry.list)(
                        position,
                        Wanted::ALL | Wanted::REGARDLESS,
                        Focus::NONE,
                        &mut moves,
                    );
                    !moves
                        .into_iter()
                        .any(|mv| trial.after(mv, |after| has_arrived::<B>(after, reach, Side::Black)))
                }
                Timing::LevelTurns => true,
            }
    });
    if counts.0 == [true; 2] {
        *verdict = Wdl::Draw;
    }
    Side::BOTH.into_iter().find(|&side| counts[side])
}
