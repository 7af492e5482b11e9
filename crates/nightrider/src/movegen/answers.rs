//! What stands behind the entry points: the generator's batches and sweeps, turned into a count, a list or a draw.

use fastrand::Rng;

use super::generator::Pending;
use super::legal::{Request, Rest};
use super::rules::PieceRules;
use super::sweep::{Numbered, locate};
use super::{Batch, Batches, Focus, Isa, PositionRef, Wanted, legal, targets, tuned};
use crate::board::{Bits, MAX_WORDS, Move, Side, Square, SquareSet};
use crate::mechanisms::{goals, royalty};
use crate::state::Outcome;
use crate::tables::lanes::LANE_WORDS;

#[inline(never)]
fn collect<'a, B: Bits, I: Isa>(
    position: PositionRef<'a>,
    request: Request,
    batches: &mut Batches<B>,
) -> Rest<'a, B, I> {
    let isa = I::of(&position.game.entry);
    tuned!(isa, legal::generate(position, isa, request, batches).unwrap_or(Rest::Nothing))
}

/// Collects the moves, leaving all that it can to a sweep. Every processor sweeps here, so that a seed draws the same move on each.
#[inline(always)]
fn collect_swept<'a, B: Bits, I: Isa>(
    position: PositionRef<'a>,
    isa: I,
    request: Request,
    batches: &mut Batches<B>,
) -> Rest<'a, B, I> {
    let is_fast = const { I::SWEEPS && B::WORDS <= LANE_WORDS }
        && position.game.routes.has_fast_path
        && !position.has_ended::<B, I>();
    match if is_fast { legal::fast_path(position, isa, request.wanted, batches) } else { None } {
        Some(pending) => Rest::Sweep(pending),
        None => {
            batches.clear();
            collect::<B, I>(position, Request { sweeps: true, ..request }, batches)
        }
    }
}

#[inline(never)]
fn count_collected<B: Bits, I: Isa>(position: PositionRef) -> usize {
    let mut batches = Batches::<B>::new();
    collect::<B, I>(position, Request::ALL, &mut batches);
    tuned!(I::of(&position.game.entry), batches.iter().map(|batch| batch.squares.count() as usize).sum())
}

#[inline(never)]
fn count_directly<B: Bits, I: Isa>(position: PositionRef) -> usize {
    let isa = I::of(&position.game.entry);
    tuned!(isa, {
        let mut count = 0;
        match legal::generate::<B, I, usize>(
            position,
            isa,
            Request { sweeps: I::SWEEPS, ..Request::ALL },
            &mut count,
        ) {
            Ok(Rest::Sweep(pending)) => count + pending.count(),
            Ok(_) => count,
            Err(_) => count_collected::<B, I>(position),
        }
    })
}

pub(super) fn count<B: Bits, I: Isa>(position: PositionRef) -> usize {
    if const { I::SWEEPS && B::WORDS <= LANE_WORDS } && position.game.routes.has_fast_path {
        let isa = I::of(&position.game.entry);
        isa.vectorize(
            #[inline(always)]
            move || {
                if position.has_ended::<B, I>() {
                    return 0;
                }
                let mut count = 0;
                match legal::fast_path::<B, I, usize>(position, isa, Wanted::ALL, &mut count) {
                    Some(pending) => count + pending.count(),
                    None => count_directly::<B, I>(position),
                }
            },
        )
    } else if const { I::BEST && B::WORDS < MAX_WORDS } && position.game.routes.counts_directly {
        count_directly::<B, I>(position)
    } else {
        count_collected::<B, I>(position)
    }
}

pub(super) fn list<B: Bits, I: Isa>(
    position: PositionRef,
    wanted: Wanted,
    focus: Focus,
    moves: &mut Vec<Move>,
) {
    let (isa, request, mut batches) =
        (I::of(&position.game.entry), Request { wanted, focus, ..Request::ALL }, Batches::<B>::new());
    tuned!(isa, {
        // Captures are few, so finding their origins costs less than going piece by piece.
        if B::WORDS > LANE_WORDS || wanted != Wanted::CAPTURES {
            collect::<B, I>(position, request, &mut batches);
        } else if let Rest::Sweep(Pending { sweep, vacant, prey }) =
            collect_swept(position, isa, request, &mut batches)
        {
            sweep.list(vacant, prey, moves);
        }
        for batch in &batches {
            let mut squares = focus.to.map_or(batch.squares, |to| batch.ending_on(to));
            // A range's known length lets the vector make room once.
            let (base, stride) = batch.spread();
            moves.extend((0..squares.count()).map(
                #[inline(always)]
                |_| {
                    let square = squares.lowest();
                    squares = squares.without_lowest();
                    Move::from_bits(base.wrapping_add(stride * u64::from(square.0)))
                },
            ));
        }
    });
}

/// Every processor sweeps here, so that a seed gives the same move on all of them.
pub(super) fn sample<B: Bits, I: Isa>(position: PositionRef, rng: &mut Rng) -> Option<Move> {
    let (isa, mut batches) = (I::of(&position.game.entry), Batches::<B>::new());
    tuned!(isa, {
        let rest = collect_swept(position, isa, Request { lazy: true, ..Request::ALL }, &mut batches);
        let mut listed: u32 = batches.iter().map(|batch| batch.squares.count()).sum();
        if let Rest::Sweep(Pending { sweep, vacant, prey }) = rest
            && B::WORDS <= LANE_WORDS
        {
            let mut swept = Numbered::default();
            sweep.number(vacant, prey, &mut swept);
            let index = (listed + swept.len > 0).then(|| rng.u32(..listed + swept.len))?;
            return match index.checked_sub(listed) {
                Some(index) => sweep.nth(&swept, index),
                None => take_nth(&mut batches, index).map(|batch| batch.at(batch.squares.lowest())),
            };
        }
        // Drawing again after each illegal move is fair too, and tests one move instead of all.
        while listed > 0 {
            let drawn = take_nth(&mut batches, rng.u32(..listed))?;
            if !matches!(rest, Rest::Refine { exact } if !position.passes_refining(exact, drawn)) {
                return Some(drawn.at(drawn.squares.lowest()));
            }
            listed -= 1;
        }
        None
    })
}

/// Takes one move out of the batches, as a batch of its own.
#[inline(always)]
fn take_nth<B: Bits>(batches: &mut [Batch<B>], mut index: u32) -> Option<Batch<B>> {
    let batch = batches.get_mut(locate(batches.iter().map(|batch| batch.squares.count()), &mut index))?;
    let squares = B::only(batch.squares.nth(index));
    batch.squares ^= squares;
    Some(Batch { squares, ..*batch })
}

#[inline(never)]
pub(super) fn goal<B: Bits, I: Isa>(position: PositionRef) -> Option<Outcome> {
    tuned!(I::of(&position.game.entry), goals::outcome::<B>(position))
}

pub(super) fn in_check<B: Bits, I: Isa>(position: PositionRef, side: Side, vital_too: bool) -> bool {
    tuned!(I::of(&position.game.entry), royalty::in_check::<B>(position, side, vital_too))
}

pub(super) fn reach<B: Bits, I: Isa>(
    position: PositionRef,
    piece_rules: &PieceRules,
    from: Square,
    occupied: &SquareSet,
) -> (SquareSet, SquareSet) {
    tuned!(I::of(&position.game.entry), {
        let occupied = B::of(occupied) & !B::only(from);
        let mut reach = targets::reach(&piece_rules.kernels, from, occupied, B::EMPTY);
        for flood in &piece_rules.floods {
            let (quiet, captures) = flood.ends(from, !occupied, !B::only(from));
            reach.quiet |= quiet & !B::only(from);
            reach.captures |= captures;
        }
        ((reach.quiet & !occupied).widened(), reach.captures.widened())
    })
}
