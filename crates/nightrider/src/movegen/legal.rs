//! The order of work for one position.

use super::generator::Pending;
use super::{Batch, Batches, Focus, Generator, Isa, PositionRef, Sink, Wanted, answers};
use crate::board::{Bits, Move, Square};
use crate::definition::{CaptureDuty, Pass};
use crate::mechanisms::traits::Traits;
use crate::mechanisms::{goals, turn};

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

impl PositionRef<'_> {
    /// Whether a goal or a standstill has ended the game.
    #[inline(always)]
    pub(super) fn has_ended<B: Bits, I: Isa>(self) -> bool {
        self.game.mechanisms.goals.any
            && goals::may_be_over::<B>(self)
            && answers::goal::<B, I>(self).is_some()
    }
}

/// Generates all moves, or all captures, by the fast path, in a game that has one and has not ended. It returns
/// `None`, perhaps with some moves put, if the position has a check, a pin, a promotion or an en-passant right.
#[inline(always)]
pub(super) fn fast_path<'a, B: Bits, I: Isa, S: Sink<B>>(
    position: PositionRef<'a>,
    isa: I,
    wanted: Wanted,
    sink: &mut S,
) -> Option<Pending<'a, B, I>> {
    let (side, side_rules) = (position.board.state.side, position.game.side_rules(position.board.state.side));
    if (position.promoting_or_en_passant::<B>(side_rules) & position.board.side(side)).any()
        || (!side_rules.drops.is_empty() && side_rules.drops.are_due(position))
    {
        return None;
    }
    Generator::<B, I>::new::<true>(position, isa)?.generate::<true, S>(wanted, B::FULL, true, sink)
}

/// Gives the sink the legal moves.
#[inline(always)]
pub(super) fn generate<'a, B: Bits, I: Isa, S: Sink<B>>(
    position: PositionRef<'a>,
    isa: I,
    Request { wanted, focus, sweeps, lazy }: Request,
    sink: &mut S,
) -> Result<Rest<'a, B, I>, NeedsBatches> {
    let game = position.game;
    if !wanted.contains(Wanted::REGARDLESS) && position.has_ended::<B, I>() {
        return Ok(Rest::Nothing);
    }
    if game.traits.contains(Traits::ADDS_STATE) && turn::awaits_roll(position) {
        let faces = game.mechanisms.turn.die.filter(|_| wanted.contains(Wanted::QUIET)).unwrap_or(0);
        (1..=faces).for_each(|face| sink.put(Batch::new(Move::roll(face), B::only(Square(0)))));
        return Ok(Rest::Nothing);
    }
    let Some(mut generator) = Generator::<B, I>::new::<false>(position, isa) else {
        return Err(NeedsBatches);
    };
    // Where no duty ranks the moves, whether one is legal does not depend on the others.
    let is_free = !game.traits.contains(Traits::RANKS_MOVES) && !generator.side_rules.drops.are_due(position);
    let is_direct = game.routes.counts_directly && generator.exact && is_free;
    if !is_direct && sink.batches().is_none() {
        return Err(NeedsBatches);
    }
    let origins = focus.from.filter(|_| is_free).map_or(B::FULL, B::only);
    let pass = *game.mechanisms.turn.pass.of(generator.side);
    // A duty makes one sort of move come first, and the others legal only if there is none.
    let mut left = wanted & Wanted::ALL;
    while !left.is_empty() {
        let phase = match () {
            _ if is_free => left,
            _ if left.contains(Wanted::DROPS) && generator.side_rules.drops.are_due(position) => {
                Wanted::DROPS
            }
            _ if left.contains(Wanted::CAPTURES) && game.mechanisms.duties.capture != CaptureDuty::Free => {
                Wanted::CAPTURES
            }
            _ => left,
        };
        left -= phase;
        let pending = generator.generate::<false, S>(phase, origins, sweeps && is_direct, sink);
        if pass == Pass::Always && phase.contains(Wanted::QUIET) {
            generator.pass(sink);
        }
        let Some(batches) = sink.batches().filter(|_| !is_direct) else {
            return Ok(pending.map_or(Rest::Nothing, Rest::Sweep));
        };
        if is_free && lazy && !game.traits.contains(Traits::MULTIPLIES_MOVES) {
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
    let game = generator.position.game;
    let ranks_captures =
        game.mechanisms.duties.capture == CaptureDuty::Most && generator.wanted.contains(Wanted::CAPTURES);
    if game.routes.refines || !generator.exact || (ranks_captures && has_moves(batches)) {
        generator.position.refine(generator.exact, generator.wanted, batches);
    }
}
