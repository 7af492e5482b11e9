//! The order of work for one position.

use super::generator::Pending;
use super::{Batch, Batches, Focus, Generator, Isa, Node, Sink, Wanted, answers};
use crate::board::Bits;
use crate::definition::{CaptureDuty, Pass};
use crate::{Move, Square};

/// What is asked of the generator.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub wanted: Wanted,
    pub focus: Focus,
    /// Moves that a sweep can make may be left to one.
    pub sweeps: bool,
    /// A second pass that only drops moves may be left to the caller.
    pub lazy: bool,
}

impl Request {
    pub const ALL: Request = Request { wanted: Wanted::ALL, focus: Focus::NONE, sweeps: false, lazy: false };
}

/// What the generator has left undone.
pub(super) enum Rest<'a, B, I> {
    Nothing,
    Sweep(Pending<'a, B, I>),
    /// The second pass, for moves that are `exact` as to check or not.
    Refine {
        exact: bool,
    },
}

/// The position needs a sink that keeps its moves. Nothing has been put.
pub(super) struct NeedsBatches;

impl Node<'_> {
    /// Whether a goal or a standstill has ended the game.
    #[inline(always)]
    pub(super) fn has_ended<B: Bits, I: Isa>(self) -> bool {
        self.game.mechanisms.goals.any && self.may_be_over::<B>() && answers::goal::<B, I>(self).is_some()
    }
}

/// Gives the sink the legal moves.
#[inline(always)]
pub(super) fn generate<'a, B: Bits, I: Isa, S: Sink<B>>(
    node: Node<'a>,
    isa: I,
    Request { wanted, focus, sweeps, lazy }: Request,
    sink: &mut S,
) -> Result<Rest<'a, B, I>, NeedsBatches> {
    let game = node.game;
    if !wanted.contains(Wanted::REGARDLESS) && node.has_ended::<B, I>() {
        return Ok(Rest::Nothing);
    }
    if game.stateful && node.awaits_roll() {
        let faces = game.definition.turn.die.filter(|_| wanted.contains(Wanted::QUIET)).unwrap_or(0);
        (1..=faces).for_each(|face| sink.put(Batch::new(Move::roll(face), B::only(Square(0)))));
        return Ok(Rest::Nothing);
    }
    let mut generator = Generator::<B, I>::new(node, isa);
    // Where no duty ranks the moves, whether one is legal does not depend on the others.
    let is_free = !game.phased && !generator.army.drops.are_due(node);
    let is_direct = game.counts_directly && generator.exact && is_free;
    if !is_direct && sink.batches().is_none() {
        return Err(NeedsBatches);
    }
    let origins = focus.from.filter(|_| is_free).map_or(B::FULL, B::only);
    let pass = *game.definition.turn.pass.of(generator.side);
    // A duty makes one sort of move come first, and the others legal only if there is none.
    let mut left = wanted & Wanted::ALL;
    while !left.is_empty() {
        let phase = match () {
            _ if is_free => left,
            _ if left.contains(Wanted::DROPS) && generator.army.drops.are_due(node) => Wanted::DROPS,
            _ if left.contains(Wanted::CAPTURES) && game.definition.duties.capture != CaptureDuty::Free => {
                Wanted::CAPTURES
            }
            _ => left,
        };
        left -= phase;
        let pending = generator.generate(phase, origins, sweeps && is_direct, sink);
        if pass == Pass::Always && phase.contains(Wanted::QUIET) {
            generator.pass(sink);
        }
        let Some(batches) = sink.batches().filter(|_| !is_direct) else {
            return Ok(pending.map_or(Rest::Nothing, Rest::Sweep));
        };
        if is_free && lazy && !game.mechanisms.add_moves(&game.definition) {
            return Ok(Rest::Refine { exact: generator.exact });
        }
        if is_free && let Some(to) = focus.to {
            batches.iter_mut().for_each(|batch| batch.squares = batch.ending_on(to));
        }
        refine(&generator, batches);
        if has_moves(batches) {
            break;
        }
        if pass == Pass::WhenStuck && left.is_empty() && wanted.contains(Wanted::ALL) {
            generator.pass(batches);
            refine(&generator, batches);
        }
    }
    Ok(Rest::Nothing)
}

#[inline(always)]
fn has_moves<B: Bits>(batches: &Batches<B>) -> bool {
    batches.iter().any(|batch| batch.squares.any())
}

#[inline(always)]
fn refine<B: Bits, I: Isa>(generator: &Generator<B, I>, batches: &mut Batches<B>) {
    let game = generator.node.game;
    let ranks_captures =
        game.definition.duties.capture == CaptureDuty::Most && generator.wanted.contains(Wanted::CAPTURES);
    if game.refines || !generator.exact || (ranks_captures && has_moves(batches)) {
        generator.node.refine(generator.exact, generator.wanted, batches);
    }
}
