//! Room to move, in games that are lost for want of it.

use nightrider::bits::Bits;
use nightrider::{BySide, Side};

use super::board::EvalBoard;
use super::{sign, size};

/// For each square that a side would get to first.
const TERRITORY: i32 = 25;
/// For each empty square next to an enemy piece.
const FRONTIER: i32 = 10;

#[derive(Clone, Copy)]
pub enum Room {
    Plenty,
    /// Walls take squares away, and the side that is walled in first loses.
    Territory,
    /// A piece can only be placed next to an enemy one.
    Frontier,
}

/// For White.
#[inline(always)]
pub fn territory<B: Bits>(board: &EvalBoard<B>, mover: Side) -> i32 {
    let weights = &*board.weights;
    let mut free = B::of(weights.rules.grid().playable()) & !board.occupied;
    let (mut fronts, mut score) = (board.sides, 0);
    // The side's first piece stands for all. One that ranges spreads a step at a time, since walls will cut its lines.
    let pieces = BySide::new(|side| board.sides[side].squares().next().map_or(0, |at| board.piece_on(at)));
    while (fronts[Side::White] | fronts[Side::Black]).any() {
        fronts = BySide::new(|side| {
            fronts[side]
                .squares()
                .fold(B::EMPTY, |reached, at| reached | weights.steps.get(weights.at(pieces[side], at)))
                & free
        });
        let (ours, theirs) = (fronts[mover], fronts[!mover]);
        score +=
            TERRITORY * (size(ours & !theirs) - size(theirs & !ours)) + TERRITORY / 5 * size(ours & theirs);
        free &= !(ours | theirs);
    }
    score * sign(mover)
}

/// For White.
#[inline(always)]
pub fn frontier<B: Bits>(board: &EvalBoard<B>) -> i32 {
    let weights = &*board.weights;
    let empty = B::of(weights.rules.grid().playable()) & !board.occupied;
    let lead = |at: nightrider::Square| {
        let beside: B = weights.neighbours.get(at.index());
        size(beside & board.sides[Side::Black]).min(2) - size(beside & board.sides[Side::White]).min(2)
    };
    FRONTIER * empty.squares().map(lead).sum::<i32>() / 2
}
