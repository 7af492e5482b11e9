//! The generator's entry points, chosen once for a game's board size and the processor.

use super::isa::{Baseline, Isa};
use super::sink::{Batches, Fills};
use super::{Node, Wanted, legal, targets};
use crate::board::{Bits, MAX_WORDS, Wide};
use crate::compile::Unit;
use crate::{Move, Outcome, Rng, Side, Square, SquareSet};

#[derive(Clone, Copy)]
pub(crate) struct EntryPoints {
    /// The tables may rely on a quick `gather`.
    pub gathers: bool,
    pub count: fn(Node) -> usize,
    /// Appends the moves, or only those to one square.
    pub list: fn(Node, Wanted, Option<Square>, &mut Vec<Move>),
    pub sample: fn(Node, &mut Rng) -> Option<Move>,
    pub goal: fn(Node) -> Option<Outcome>,
    /// Whether a side's royal is attacked or, if the flag is set, a vital piece either.
    pub in_check: fn(Node, Side, bool) -> bool,
    pub attackers: fn(Node, Square, Side) -> SquareSet,
    pub reach: fn(Node, &Unit, Square, &SquareSet) -> (SquareSet, SquareSet),
    #[cfg(target_arch = "x86_64")]
    pub(super) avx2: Option<fearless_simd::Avx2>,
}

impl EntryPoints {
    pub fn choose(words: usize) -> EntryPoints {
        #[cfg(target_arch = "x86_64")]
        if let avx2 @ Some(_) = fearless_simd::Level::new().as_avx2()
            && std::env::var_os("NIGHTRIDER_BASELINE_CPU").is_none()
        {
            return EntryPoints {
                avx2,
                gathers: super::isa::gathers_quickly(),
                ..Self::for_width::<fearless_simd::Avx2>(words)
            };
        }
        Self::for_width::<Baseline>(words)
    }

    fn for_width<I: Isa>(words: usize) -> EntryPoints {
        match words {
            1 => Self::of::<u64, I>(),
            2 => Self::of::<u128, I>(),
            4 => Self::of::<Wide<4>, I>(),
            _ => Self::of::<Wide<MAX_WORDS>, I>(),
        }
    }

    fn of<B: Bits, I: Isa>() -> EntryPoints {
        EntryPoints {
            gathers: false,
            count: count::<B, I>,
            list: list::<B, I>,
            sample: sample::<B, I>,
            goal: goal::<B, I>,
            in_check: in_check::<B, I>,
            attackers: |node, square, by| node.attackers::<B>(square, by, None, true).widened(),
            reach: reach::<B, I>,
            #[cfg(target_arch = "x86_64")]
            avx2: None,
        }
    }
}

/// Runs a block with the features of the instruction set `I`.
macro_rules! tuned {
    ($isa:expr, $body:expr) => {
        $isa.run(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use tuned;

#[inline(never)]
pub(super) fn collect<B: Bits, I: Isa>(node: Node, wanted: Wanted, batches: &mut Batches<B>) {
    let isa = I::of(&node.game.entry);
    tuned!(isa, legal::generate(node, isa, wanted, batches));
}

#[inline(never)]
fn count_collected<B: Bits, I: Isa>(node: Node) -> usize {
    let mut batches = Batches::<B>::new();
    collect::<B, I>(node, Wanted::ALL, &mut batches);
    tuned!(I::of(&node.game.entry), batches.iter().map(|batch| batch.squares.count() as usize).sum())
}

fn count<B: Bits, I: Isa>(node: Node) -> usize {
    if const { I::BEST && B::WORDS < MAX_WORDS } && node.game.counts_directly {
        let isa = I::of(&node.game.entry);
        let counted = tuned!(isa, {
            let mut count = 0;
            legal::generate::<B, I, usize>(node, isa, Wanted::ALL, &mut count).then_some(count)
        });
        if let Some(count) = counted {
            return count;
        }
    }
    count_collected::<B, I>(node)
}

fn list<B: Bits, I: Isa>(node: Node, wanted: Wanted, to: Option<Square>, moves: &mut Vec<Move>) {
    let mut batches = Batches::<B>::new();
    collect::<B, I>(node, wanted, &mut batches);
    tuned!(I::of(&node.game.entry), {
        for batch in &batches {
            let mut squares = match (to, batch.fills) {
                (None, _) => batch.squares,
                (Some(to), Fills::Wall) => batch.squares.when(batch.pattern.to() == Some(to)),
                (Some(to), _) => batch.squares & B::only(to).when(batch.pattern.to().is_some()),
            };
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

fn sample<B: Bits, I: Isa>(node: Node, rng: &mut Rng) -> Option<Move> {
    let mut batches = Batches::<B>::new();
    collect::<B, I>(node, Wanted::ALL, &mut batches);
    tuned!(I::of(&node.game.entry), {
        let total: u32 = batches.iter().map(|batch| batch.squares.count()).sum();
        let mut index = (total > 0).then(|| rng.u32(..total))?;
        for batch in &batches {
            match index.checked_sub(batch.squares.count()) {
                Some(later) => index = later,
                None => return batch.squares.squares().nth(index as usize).map(|square| batch.at(square)),
            }
        }
        None
    })
}

#[inline(never)]
pub(super) fn goal<B: Bits, I: Isa>(node: Node) -> Option<Outcome> {
    tuned!(I::of(&node.game.entry), node.goal_outcome::<B>())
}

fn in_check<B: Bits, I: Isa>(node: Node, side: Side, vital_too: bool) -> bool {
    tuned!(I::of(&node.game.entry), node.in_check::<B>(side, vital_too))
}

fn reach<B: Bits, I: Isa>(
    node: Node,
    unit: &Unit,
    from: Square,
    occupied: &SquareSet,
) -> (SquareSet, SquareSet) {
    tuned!(I::of(&node.game.entry), {
        let occupied = B::of(occupied) & !B::only(from);
        let reach = targets::reach(&unit.kernels, from, occupied, B::EMPTY);
        ((reach.quiet & !occupied).widened(), reach.captures.widened())
    })
}
