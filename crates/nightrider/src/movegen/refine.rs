//! The second pass over generated moves: what must be tested, what duties forbid, and what is added to each.

use super::{Batch, Batches, PositionRef, Trial, Wanted};
use crate::board::Bits;
use crate::definition::CaptureDuty;
use crate::mechanisms::traits::Traits;
use crate::mechanisms::{duties, gating};

impl PositionRef<'_> {
    #[inline(never)]
    pub(super) fn refine<B: Bits>(self, exact: bool, wanted: Wanted, batches: &mut Batches<B>) {
        let mechanisms = &self.game.mechanisms;
        let mut trial = Trial::new(self);
        if !exact {
            trial.keep_safe_moves(batches);
        }
        for trade in &mechanisms.trades {
            trade.sift(&mut trial, batches);
        }
        // A gated piece or a wall is part of the board that a move leaves, unless the game says otherwise.
        let judges_additions =
            mechanisms.side_effects.all_arrivals && self.game.traits.contains(Traits::MULTIPLIES_MOVES);
        if !judges_additions {
            duties::keep_fresh_boards(&mut trial, batches);
        }
        if mechanisms.hands.gating {
            gating::add_moves(self, batches);
        }
        if !mechanisms.royalty.may_give_check {
            let check_lines = trial.check_lines(false);
            batches.iter_mut().for_each(|batch| batch.squares ^= trial.checking_moves(&check_lines, batch));
        }
        if let Some(walls) = &mechanisms.walls {
            walls.add(&mut trial, wanted, batches);
        }
        if judges_additions {
            duties::keep_fresh_boards(&mut trial, batches);
        }
        if mechanisms.duties.capture == CaptureDuty::Most {
            duties::keep_greatest_captures(batches);
        }
    }

    #[inline(never)]
    pub(super) fn passes_refining<B: Bits>(self, exact: bool, mv: Batch<B>) -> bool {
        let mut batches = Batches::from([mv]);
        self.refine(exact, Wanted::ALL, &mut batches);
        batches.iter().any(|batch| batch.squares.any())
    }
}
