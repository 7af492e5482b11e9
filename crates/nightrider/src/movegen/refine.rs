//! The second pass over generated moves: what must be tested, what duties forbid, and what is added to each.

use super::{Batch, Batches, Node, Trial, Wanted};
use crate::MoveKind;
use crate::board::Bits;
use crate::definition::CaptureDuty;

impl Node<'_> {
    #[inline(never)]
    pub(super) fn refine<B: Bits>(self, exact: bool, wanted: Wanted, batches: &mut Batches<B>) {
        let (definition, mechanisms) = (&self.game.definition, &self.game.mechanisms);
        let mut trial = Trial::new(self);
        if !exact {
            trial.keep_safe_moves(batches);
        }
        for trade in &mechanisms.trades {
            trade.sift(&mut trial, batches);
        }
        if definition.duties.superko || definition.enclosure.is_some() {
            trial.keep_fresh_boards(batches);
        }
        if definition.hands.gating {
            self.add_gating(batches);
        }
        if !definition.check.giving {
            let aim = trial.aim(false);
            batches.iter_mut().for_each(|batch| batch.squares ^= trial.checking_moves(&aim, batch));
        }
        if definition.duties.capture == CaptureDuty::Most {
            self.keep_greatest_captures(batches);
        }
        if let Some(walls) = &mechanisms.walls {
            walls.add(&mut trial, wanted, batches);
        }
    }

    #[inline(never)]
    pub(super) fn passes_refining<B: Bits>(self, exact: bool, mv: Batch<B>) -> bool {
        let mut batches = smallvec::smallvec![mv];
        self.refine(exact, Wanted::ALL, &mut batches);
        batches.iter().any(|batch| batch.squares.any())
    }

    fn keep_greatest_captures<B: Bits>(self, batches: &mut Batches<B>) {
        // Batches of plain moves say nothing of their victims, and take one at most.
        let taken = |kind, victims: u16| if kind == MoveKind::Plain { 1 } else { victims.max(1) };
        let live = batches.iter().filter(|batch| batch.squares.any());
        let most = live.map(|batch| taken(batch.pattern.kind(), batch.victims)).max().unwrap_or(0);
        if most > 1 {
            batches.retain(|batch| taken(batch.pattern.kind(), batch.victims) == most);
        }
    }
}
