//! Tables for moving all the pieces of a type at once, by shifting their set.

use nightrider_betza::{Leg, Modes, Path, Range, Wrap};

use super::kernels::Lowered;
use super::leg_paths::Tracer;
use super::terms::Term;
use crate::board::{Grid, Side, Square, SquareSet};

/// One step for every piece on `sources`. Shifting a set by `delta` moves all its pieces at once:
///
/// ```text
/// . . . .               1 . . .
/// P . . .    << 4  ->   . . 1 1
/// . . P P               . . . .
/// ```
#[derive(Clone)]
pub(crate) struct Shift {
    pub delta: i16,
    /// A square that must be empty, relative to the origin.
    pub gate: Option<i16>,
    /// See [`Use::index`](super::kernels::Use::index).
    pub use_index: u8,
    pub unmoved_only: bool,
    /// It has a gate, or is only for unmoved pieces.
    pub conditional: bool,
    pub sources: SquareSet,
}

fn delta(from: Square, to: Square) -> i16 {
    to.0 as i16 - from.0 as i16
}

/// The shifts that make all these routes, if no more than `most` do, and no move comes from two of them.
pub(crate) fn shifts(
    grid: &Grid,
    ordinary: &[Lowered],
    first: &[Lowered],
    most: usize,
) -> Option<Vec<Shift>> {
    let (mut shifts, mut fits): (Vec<Shift>, _) = (Vec::new(), true);
    let routes = ordinary.iter().map(|route| (route, false)).chain(first.iter().map(|route| (route, true)));
    for (route, unmoved_only) in routes {
        let mut tracer = Tracer::new(grid, route.side);
        let use_index = route.good_for.index();
        for from in route.from.iter() {
            tracer.runs(&route.leg_path, from, &mut |run| {
                for (index, &to) in run.squares.iter().enumerate().filter(|&(_, &to)| route.to.contains(to)) {
                    let mut gates =
                        run.gate.iter().chain(&run.squares[..index]).map(|&gate| delta(from, gate));
                    let (delta, gate) = (delta(from, to), gates.next());
                    fits &= gates.next().is_none();
                    let alike = |other: &Shift| {
                        (other.delta, other.gate, other.use_index, other.unmoved_only)
                            == (delta, gate, use_index, unmoved_only)
                    };
                    let index = shifts.iter().position(alike).unwrap_or(shifts.len());
                    if index == shifts.len() {
                        let (conditional, sources) = (gate.is_some() || unmoved_only, SquareSet::EMPTY);
                        shifts.push(Shift { delta, gate, use_index, unmoved_only, conditional, sources });
                    }
                    shifts[index].sources.insert(from);
                }
            });
            if !fits || shifts.len() > most || route.leg_path[0].hop.is_some() {
                return None;
            }
        }
    }
    let overlap = |a: &Shift, b: &Shift| {
        a.delta == b.delta && a.use_index & b.use_index != 0 && !(a.sources & b.sources).is_empty()
    };
    (0..shifts.len()).all(|i| shifts[..i].iter().all(|other| !overlap(&shifts[i], other))).then_some(shifts)
}

/// The first two steps of a jump: over an enemy, onto an empty square. Shifting the enemies and the empty squares back
/// by these steps leaves the pieces that have the jump.
///
/// ```text
/// . . 1    landing
/// . x .    victim
/// M . .
/// ```
#[derive(Clone, PartialEq)]
pub(crate) struct JumpStart {
    pub victim: i16,
    pub landing: i16,
    pub sources: SquareSet,
}

/// If every one of these terms begins with a short jump, the jumps: only pieces that have one need walking.
pub(crate) fn jump_starts<'a>(
    grid: &Grid,
    side: Side,
    terms: impl Iterator<Item = &'a Term>,
) -> Option<Vec<JumpStart>> {
    let single = |leg: &Leg, modes| {
        let step = (leg.modes, leg.range, leg.skip, leg.path, leg.hop, leg.wrap);
        let (dx, dy) = side.turn((leg.dx, leg.dy));
        (step == (modes, Range::Steps(1), 0, Path::Any, None, Wrap::None))
            .then_some((i32::from(dx), i32::from(dy)))
    };
    let mut jump_starts = Vec::new();
    for term in terms {
        let graph = term.graph()?;
        for first in graph.first.iter().map(|&leg| &graph.legs[leg as usize]) {
            let over = single(first, Modes::ENEMY).filter(|_| !first.next.is_empty())?;
            for &second in &first.next {
                let on = single(&graph.legs[second as usize], Modes::EMPTY)?;
                let landing = Some((over.0 + on.0, over.1 + on.1)).filter(|&landing| landing != (0, 0))?;
                let fits =
                    |square, (dx, dy)| grid.square(grid.xy(square).0 + dx, grid.xy(square).1 + dy).is_some();
                let index = |(dx, dy): (i32, i32)| (dy * i32::from(grid.files()) + dx) as i16;
                let sources = grid.select(|square| fits(square, over) && fits(square, landing));
                let jump_start = JumpStart { victim: index(over), landing: index(landing), sources };
                if !sources.is_empty() && !jump_starts.contains(&jump_start) {
                    jump_starts.push(jump_start);
                }
            }
        }
    }
    (jump_starts.len() <= 16).then_some(jump_starts)
}

/// Whether the jump starts of these terms are all there is to them, apart from going on in a chain.
pub(crate) fn are_plain_jumps(grid: &Grid, terms: &[&Term]) -> bool {
    let board = grid.select(|_| true);
    let plain = |term: &&Term| {
        let two_legs = |leg: &Leg| leg.next.iter().all(|&next| term.legs()[next as usize].next.is_empty());
        (term.from, term.to) == (board, board)
            && !term.unmoved_only
            && term.legs().iter().all(|leg| two_legs(leg) && !leg.unload)
            && (terms.len() == 1 || !term.chain)
    };
    !terms.is_empty() && terms.iter().all(plain)
}
