//! The order of work for one position.

use super::{Batch, Generator, Isa, Node, Sink, Wanted, entry};
use crate::board::Bits;
use crate::definition::{CaptureDuty, Pass};
use crate::{Move, Square};

/// Gives the sink the legal moves. Returns false, with the work undone, if the position needs a sink that keeps them.
#[inline(always)]
pub(super) fn generate<B: Bits, I: Isa, S: Sink<B>>(
    node: Node,
    isa: I,
    wanted: Wanted,
    sink: &mut S,
) -> bool {
    let game = node.game;
    if game.mechanisms.goals.any
        && !wanted.contains(Wanted::REGARDLESS)
        && node.may_be_over::<B>()
        && entry::goal::<B, I>(node).is_some()
    {
        return true;
    }
    if game.stateful && node.awaits_roll() {
        let faces = game.definition.turn.die.filter(|_| wanted.contains(Wanted::QUIET)).unwrap_or(0);
        (1..=faces).for_each(|face| sink.put(Batch::new(Move::roll(face), B::only(Square(0)))));
        return true;
    }
    let mut generator = Generator::<B, I>::new(node, isa);
    if const { !S::KEEPS } {
        if !generator.exact || generator.army.drops.are_due(node) {
            return false;
        }
        generator.generate(Wanted::ALL, sink);
        if *game.definition.turn.pass.of(generator.side) == Pass::Always {
            generator.pass(sink);
        }
        return true;
    }
    // A duty makes one sort of move come first, and the others legal only if there is none.
    let mut left = wanted & Wanted::ALL;
    while !left.is_empty() {
        let phase = if left.contains(Wanted::DROPS) && generator.army.drops.are_due(node) {
            Wanted::DROPS
        } else if left.contains(Wanted::CAPTURES) && game.definition.duties.capture != CaptureDuty::Free {
            Wanted::CAPTURES
        } else {
            left
        };
        left -= phase;
        generator.generate(phase, sink);
        let pass = *game.definition.turn.pass.of(generator.side);
        if pass == Pass::Always && phase.contains(Wanted::QUIET) {
            generator.pass(sink);
        }
        refine(&generator, sink);
        if sink.has_moves() {
            break;
        }
        if pass == Pass::WhenStuck && left.is_empty() && wanted.contains(Wanted::ALL) {
            generator.pass(sink);
            refine(&generator, sink);
        }
    }
    true
}

#[inline(always)]
fn refine<B: Bits, I: Isa, S: Sink<B>>(generator: &Generator<B, I>, sink: &mut S) {
    let game = generator.node.game;
    let ranks_captures =
        game.definition.duties.capture == CaptureDuty::Most && generator.wanted.contains(Wanted::CAPTURES);
    if (game.refines || !generator.exact || (ranks_captures && sink.has_moves()))
        && let Some(batches) = sink.batches()
    {
        generator.node.refine(generator.exact, generator.wanted, batches);
    }
}
