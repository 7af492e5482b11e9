//! Static evaluation, derived from the definition alone.
//!
//! `survey` tries each piece out, `values`, `squares` and `goals` turn that into `weights`, and `derived`
//! adds up the terms for a position, which `board` follows through the events of moves.

mod activity;
mod blasts;
mod board;
mod derived;
mod evaluator;
mod goals;
mod pawns;
mod phased;
mod races;
mod room;
mod set_table;
mod squares;
mod study;
mod survey;
mod tactics;
mod terms;
mod tuned;
mod values;
mod weights;

use std::sync::Arc;

pub(crate) use blasts::Blast;
use derived::Derived;
pub(crate) use evaluator::Evaluation;
pub use evaluator::Evaluator;
use nightrider::bits::{Bits, MAX_WORDS, Wide};
use nightrider::{Event, Move, Piece, Position, Rules, Side};
pub(crate) use study::{SHARED_BYTES, Study};
pub use terms::{Scales, TERM_NAMES, TERMS};
pub(crate) use weights::Weights;

use crate::net::value::{Accumulators, ValueNet};
use crate::net::{Bound, Sample};

/// No static score lies beyond this.
pub(crate) const MAX_SCORE: i32 = 20_000;

/// What a move or a position counts for that all but wins.
const DECISIVE: i32 = 3000;

/// The derived evaluation, with or without a net, which follows a line of play. The methods are those of [`Evaluator`]. It is a trait only
/// to hide the width of the board's sets from the search.
trait DerivedScore: Tactics + Send {
    fn reset(&mut self, position: &Position);
    fn apply(&mut self, events: &[Event]);
    fn revert(&mut self);
    fn evaluate(&mut self, position: &Position) -> i32;
    fn estimate(&self, position: &Position) -> Option<i32>;
    /// The position as it is learned from, with a score that it should have.
    fn sample(&mut self, position: &Position, score: i32, bound: Bound) -> Sample;
}

/// What can be told about a move without playing it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveFacts {
    /// The [`index`] of the piece that arrives.
    pub piece: u16,
    /// The material that it wins by capture and promotion.
    pub gain: i16,
    /// How much better the piece stands afterwards, by its square table.
    pub placement: i16,
    pub captures: bool,
    /// The piece attacks the enemy royal, or otherwise threatens to win at once.
    pub forcing: bool,
}

/// What the search asks about its position, to order and prune moves. The answers are always derived from the rules.
pub(crate) trait Tactics {
    /// Appends the facts of each move.
    fn describe(&self, position: &Position, moves: &[Move], facts: &mut Vec<MoveFacts>);
    /// Whether the exchange that the move starts gains at least `threshold`, or the game has no such exchanges.
    fn exchange_gains(&self, side: Side, mv: Move, facts: MoveFacts, threshold: i32) -> bool;
    /// Whether the side could win at once, other than by mate, if it had the move.
    fn is_about_to_win(&self, side: Side) -> bool;
    /// Whether the side may have a quiet move that gains as much as a promotion.
    fn is_about_to_promote(&self, side: Side) -> bool;
    /// The worth of the side's pieces, without pawns and royals.
    fn force(&self, side: Side) -> i32;
    /// Hashes of parts of the position, by which the search learns where the evaluation errs.
    fn features(&self) -> [u64; 3];
}

/// Numbers the pieces of a game. The same type of the other side is at `index ^ 1`.
#[inline(always)]
fn index(piece: Piece) -> usize {
    2 * piece.kind().index() + piece.side().index()
}

/// 1 for White and -1 for Black.
#[inline(always)]
fn sign(side: Side) -> i32 {
    1 - 2 * side.index() as i32
}

/// The number of squares in a set, in the type that scores have.
#[inline(always)]
fn size(set: impl Bits) -> i32 {
    set.count() as i32
}

impl Weights {
    pub(crate) fn evaluation(
        self: &Arc<Weights>,
        net: Option<&Arc<ValueNet>>,
        custom: Option<Box<dyn Evaluator>>,
    ) -> Evaluation {
        let net = net.map(|net| Accumulators::new(net.clone(), &self.rules));
        let derived: Box<dyn DerivedScore> = match set_table::width(self.area) {
            1 => Box::new(Derived::<u64>::new(self.clone(), net)),
            2 => Box::new(Derived::<u128>::new(self.clone(), net)),
            4 => Box::new(Derived::<Wide<4>>::new(self.clone(), net)),
            _ => Box::new(Derived::<Wide<MAX_WORDS>>::new(self.clone(), net)),
        };
        Evaluation { derived, custom }
    }

    /// The size of the caches in one [`Evaluation`].
    pub(crate) fn evaluation_bytes(rules: &Rules) -> usize {
        match set_table::width(rules.grid().area()) {
            1 => Derived::<u64>::BYTES,
            2 => Derived::<u128>::BYTES,
            4 => Derived::<Wide<4>>::BYTES,
            _ => Derived::<Wide<MAX_WORDS>>::BYTES,
        }
    }
}

/// The scales that the derived terms have in a game without a net.
pub fn derived_scales(rules: &Rules) -> &'static Scales {
    &tuned::SCALES[crate::traits::Style::of(rules) as usize]
}

/// What the player takes each piece type to be worth, by [`Kind::index`](nightrider::Kind::index), where a
/// chess pawn is about 100. A royal is valued as a fighter.
pub fn piece_values(rules: &Rules) -> Vec<i32> {
    let weights = Study::of(rules).advance(|| false).expect("nothing stops the study");
    weights.profiles.chunks(2).map(|pair| pair[0].worth.midpoint(pair[1].worth)).collect()
}
