//! Make-and-test, for the moves whose safety threat lines cannot judge.

use super::{all_vital_attacked, any_attacked_cold, protected, protected_royals};
use crate::board::{Bits, Change, Kind, KindSet, Move, MoveKind, Side};
use crate::definition::Keep;
use crate::movegen::{Batch, Batches, PositionRef, Trial};
use crate::state::Board;
use crate::tables::offsets::LegOffsets;

impl Trial<'_> {
    /// Whether a move leaves its side's royals safe, and its vital pieces too unless a wall may yet shield them.
    pub(crate) fn is_safe<B: Bits>(&mut self, mv: Move) -> bool {
        let PositionRef { game, board } = self.position;
        let (royalty, side) = (&game.mechanisms.royalty, board.state.side);
        let walled = mv.wall().is_some() || mv.kind() == MoveKind::Pass;
        let judges_vital = !royalty.vital.is_empty()
            && (walled || game.mechanisms.walls.as_ref().is_none_or(|walls| walls.instead_of_move));
        let royals = |board: &Board, side| (royalty.guarded::<B>(board) & board.side(side)).count();
        let (own_before, enemy_before) = (royals(board, side), royals(board, !side));

        self.after(mv, |after| {
            let own_after = royals(after.board, side);
            if own_after < own_before && (own_after == 0 || royalty.keep[side] == Keep::All) {
                return false;
            }
            let enemy_after = royals(after.board, !side);
            let wins = enemy_after < enemy_before && enemy_after < royalty.needed[!side];
            (wins || !any_attacked_cold(after, protected_royals::<B>(after, side), side))
                && (!judges_vital || vital_survive::<B>(board, after, mv))
        })
    }

    /// Tests the moves that could matter to a protected piece, and drops those that are not safe.
    pub(crate) fn keep_safe_moves<B: Bits>(&mut self, batches: &mut Batches<B>) {
        let position @ PositionRef { game, board } = self.position;
        let (royalty, side) = (&game.mechanisms.royalty, board.state.side);
        let (enemy, occupied) = (board.side::<B>(!side), board.occupied::<B>());
        let mut watched = protected::<B>(position, side);
        if royalty.not_all_attacked {
            watched |= board.of_kinds::<B>(&royalty.vital) & board.side(side);
        }
        let obligation = game.mechanisms.obligation.as_ref().filter(|_| board.state.extras.has_obligation());
        let (mut origins, mut landings, mut all) =
            (watched, enemy.when(royalty.test_captures), royalty.test_all || obligation.is_some());
        // A spare royal that is burnt leaves the last one to be protected.
        origins |= royalty.guarded::<B>(board).when(royalty.test_captures);
        for square in watched.squares() {
            let demands = position.demands(game.threats(!side, square), enemy, occupied, None);
            let (read, live) =
                if demands.unsure && !all { position.unsure_squares(square) } else { (B::EMPTY, false) };
            origins |= demands.bound | read;
            landings |= !demands.landings | read;
            all |= demands.check || live;
        }
        let cornered = if royalty.flight { B::EMPTY } else { protected_royals::<B>(position, side) };
        for batch in batches {
            for royal in cornered.squares().filter(|&royal| batch.pattern.from() == Some(royal)) {
                let checkers = position.attackers::<B>(royal, !side, None, true);
                batch.squares &= if checkers.any() { checkers.when(!checkers.several()) } else { B::FULL };
            }
            let pattern = batch.pattern;
            let new_kind = pattern.change().map(Change::kind).or(pattern.dropped());
            let simple = matches!(pattern.kind(), MoveKind::Plain | MoveKind::Drop)
                && !new_kind.is_some_and(|kind| {
                    royalty.protected_kinds.contains(kind) || pattern.kind() == MoveKind::Plain
                });
            let suspects = if all || !simple || (game.imitates && may_be_turned_on(position, watched, batch))
            {
                B::FULL
            } else {
                batch.starting_on(origins) | landings
            };
            batch.sift(suspects, |mv| match obligation {
                Some(rule) => rule.allows::<B>(self, mv),
                None => self.is_safe::<B>(mv),
            });
        }
    }
}

/// Which pieces are vital is judged before the move, except that a promotion by choice counts at once, and a piece
/// of a vital type is protected as it is dropped.
#[inline(always)]
fn vital_survive<B: Bits>(before: &Board, after: PositionRef, mv: Move) -> bool {
    let (royalty, side) = (&after.game.mechanisms.royalty, before.state.side);
    let mut vital = royalty.scarce::<B>(before, side);
    let owed = vital.count();
    if matches!(mv.kind(), MoveKind::Castle | MoveKind::Push | MoveKind::Compound) {
        let kinds: KindSet = vital.squares().map(|square| before.cell(square).kind()).collect();
        vital = after.board.of_kinds(&kinds);
    } else if let Some(from) = mv.from().filter(|&from| vital.has(from)) {
        vital = (vital ^ B::only(from)) | B::only(mv.raw_to());
    }
    vital &= after.board.side(side);
    if vital.count() < owed {
        return false;
    }
    let new_kind = match mv.change() {
        Some(Change::Promote(kind) | Change::Automatic(kind)) => Some(kind),
        change => mv.dropped().map(|kind| change.map_or(kind, Change::kind)),
    };
    if let Some(kind) = new_kind.filter(|&kind| royalty.vital.contains(kind)) {
        let pieces = after.board.of::<B>(side, kind);
        let are_scarce = royalty.peers(after.board, side, kind) <= royalty.vital_at_most;
        vital = match mv.dropped() {
            Some(_) => vital | B::only(mv.raw_to()),
            None => (vital & !pieces) | pieces.when(are_scarce),
        };
    }
    let enemy_vital = royalty.scarce::<B>(before, !side);
    let removes_vital = (enemy_vital & !after.board.side::<B>(!side)).any()
        && after.board.side::<B>(!side).count() < before.side::<B>(!side).count();
    removes_vital
        || !(any_attacked_cold(after, vital, side)
            || (royalty.not_all_attacked && all_vital_attacked::<B>(after, side)))
}

/// Whether an enemy that imitates the piece which makes these moves might then capture one of `pieces`.
fn may_be_turned_on<B: Bits>(position: PositionRef, pieces: B, batch: &Batch<B>) -> bool {
    let (PositionRef { game, board }, enemy) = (position, !position.board.state.side);
    let Some(mv) = batch.squares.squares().next().map(|square| batch.at(square)) else { return false };
    let moved =
        mv.from().map(|from| board.cell(from).kind()).or(mv.change().map(Change::kind)).or(mv.dropped());
    let is_imitator = |kind: &Kind| game.piece_rules(enemy, *kind).imitates;
    // An imitator's move leaves the imitated type as it was.
    let Some(imitated) =
        moved.filter(|kind| !game.piece_rules(!enemy, *kind).imitates).or(board.state.extras.imitated)
    else {
        return false;
    };
    let imitators = game.side_rules(enemy).move_loops.slow_types.iter().copied().filter(is_imitator);
    imitators.flat_map(|kind| board.of::<B>(enemy, kind).squares()).any(|imitator| {
        pieces.squares().any(|piece| {
            let offset = game.grid.offset(imitator, piece);
            let hits =
                |offsets: &LegOffsets| Side::BOTH.iter().any(|&facing| offsets.include(None, facing, offset));
            game.piece_rules(enemy, imitated)
                .terms
                .iter()
                .any(|term| term.is_walkable() && term.threats(&game.grid).is_none_or(hits))
        })
    })
}
