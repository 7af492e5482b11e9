//! Threat lines: every way in which one side's kernels could capture on one square.
//!
//! They are read off the kernels' own tables the first time that a square is asked about.

use super::kernels::{Beyond, Kernels};
use super::piece_moves::PieceMoves;
use super::set_table::{SetTable, SetTableBuilder, Starts};
use crate::board::{Bits, Grid, Kind, KindSet, Square, SquareSet};

/// Boards wider than this many words number their lines, to keep the tables small.
const DENSE_WORDS: usize = 4;

/// How many types' sets the threat test reads at once.
pub(crate) const KINDS_AT_ONCE: usize = 8;

/// The number of types, rounded up to what the threat test reads at once.
pub(crate) fn kind_slots(kinds: usize) -> usize {
    kinds.next_multiple_of(KINDS_AT_ONCE)
}

/// A capture that needs `clear` to be empty and, unless `screened` is empty, one piece on `screened`.
///
/// ```text
/// rook      R c c c K
/// cannon    C s s s K
/// horse     H c . . .
///           . . K . .
/// ```
#[derive(Clone, Copy, PartialEq)]
struct Line {
    clear: SquareSet,
    screened: SquareSet,
}

/// A type whose threats are not all direct.
pub(crate) struct Indirect {
    pub kind: Kind,
    pub sources: SquareSet,
    pub how: How,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum How {
    /// The threat needs a screen, or has several paths.
    Lines,
    /// The threat needs a screen, and some pieces are none.
    LimitedScreens,
    /// The walker has to look.
    Walker,
}

pub(crate) struct Threats {
    /// For each type, the squares from which its one line is the square's direct line.
    pub direct_sources: SetTable,
    /// What must be empty on each square's direct line.
    direct_clear: SetTable,
    direct_slots: Vec<u16>,
    pub indirect: Vec<Indirect>,
    pub starts: Starts,
    pub line_kinds: Vec<KindSet>,
    /// Rows of `clear` and `screened`.
    pub lines: SetTable,
}

impl Threats {
    #[inline(always)]
    pub fn direct_clear<B: Bits>(&self, attacker: Square) -> B {
        let index = attacker.index();
        self.direct_clear.get(if B::WORDS > DENSE_WORDS { self.direct_slots[index].into() } else { index })
    }

    pub fn bytes(&self) -> usize {
        let tables = self.direct_sources.bytes() + self.direct_clear.bytes() + self.lines.bytes();
        tables
            + size_of_val(&self.indirect[..])
            + size_of_val(&self.line_kinds[..])
            + 6 * self.starts.squares()
    }

    #[cold]
    pub fn new(grid: &Grid, types: &[&PieceMoves], target: Square) -> Threats {
        let width = grid.words();
        let mut direct_sources = SetTableBuilder::new(width, kind_slots(types.len()));
        let (mut direct_clear, mut direct_slots) = (SetTableBuilder::new(width, 0), Vec::new());
        let mut line_sources = vec![SquareSet::EMPTY; types.len()];
        let (mut starts, mut line_kinds, mut lines) =
            (Starts::default(), Vec::new(), SetTableBuilder::new(width, 0));
        let mut found = Vec::new();
        for from in grid.squares() {
            let mut direct = None;
            let mut shared: Vec<(Line, KindSet)> = Vec::new();
            for piece_moves in types {
                found.clear();
                for kernels in
                    [Some(&piece_moves.kernels), piece_moves.check_kernels.as_ref()].into_iter().flatten()
                {
                    find_lines(kernels, from, target, &mut found);
                }
                match found[..] {
                    [] => {}
                    [line] if line.screened.is_empty() && *direct.get_or_insert(line.clear) == line.clear => {
                        direct_sources.insert(piece_moves.kind.index(), from);
                    }
                    _ => {
                        line_sources[piece_moves.kind.index()].insert(from);
                        for &line in &found {
                            match shared.iter_mut().find(|(known, _)| *known == line) {
                                Some((_, kinds)) => kinds.insert(piece_moves.kind),
                                None => shared.push((line, KindSet::from_iter([piece_moves.kind]))),
                            }
                        }
                    }
                }
            }
            if width > DENSE_WORDS {
                direct_slots.push(direct_clear.sets() as u16);
            }
            if width <= DENSE_WORDS || direct.is_some() {
                direct_clear.push(&direct.unwrap_or_default());
            }
            for (line, kinds) in shared {
                lines.push(&line.clear);
                lines.push(&line.screened);
                line_kinds.push(kinds);
            }
            starts.close(line_kinds.len());
        }
        let mut indirect = Vec::new();
        for (piece_moves, sources) in types.iter().zip(line_sources) {
            let how = if piece_moves.no_screens.is_empty() { How::Lines } else { How::LimitedScreens };
            indirect.push(Indirect { kind: piece_moves.kind, sources, how });
            indirect.push(Indirect {
                kind: piece_moves.kind,
                sources: piece_moves.walked_reach.sources(grid, target),
                how: How::Walker,
            });
        }
        indirect.retain(|entry| !entry.sources.is_empty());
        indirect.shrink_to_fit();
        Threats {
            direct_sources: direct_sources.finish(),
            direct_clear: direct_clear.finish(),
            direct_slots,
            indirect,
            starts,
            line_kinds,
            lines: lines.finish(),
        }
    }
}

fn find_lines(kernels: &Kernels, from: Square, target: Square, found: &mut Vec<Line>) {
    let mut add = |clear: SquareSet, screened: SquareSet| {
        let covers = |easier: &Line, harder: &Line| {
            easier == harder || (easier.screened.is_empty() && (easier.clear - harder.clear).is_empty())
        };
        let line = Line { clear, screened };
        if !clear.contains(target) && !found.iter().any(|known| covers(known, &line)) {
            found.retain(|known| !covers(&line, known));
            found.push(line);
        }
    };
    let before_target = |ray: SquareSet, upward: bool| -> SquareSet {
        ray.iter().filter(|&square| if upward { square < target } else { square > target }).collect()
    };
    if kernels.capture_leaps.has(from.index(), target) {
        add(SquareSet::EMPTY, SquareSet::EMPTY);
    }
    let upward = target > from;
    let row = 2 * from.index() + usize::from(upward);
    let rides = kernels.slides.iter().map(|rays| (rays, None));
    for (rays, hop) in rides.chain(kernels.hops.iter().map(|hops| (&hops.rays, Some(hops.lands_adjacent)))) {
        if !(rays.good_for.capture && rays.table.has(row, target) && rays.landing.contains(target)) {
            continue;
        }
        let between = before_target(rays.table.set(row), upward);
        match (hop, if upward { between.iter().last() } else { between.iter().next() }) {
            (None, _) => add(between, SquareSet::EMPTY),
            (Some(_), None) => {}
            (Some(false), Some(_)) => add(SquareSet::EMPTY, between),
            (Some(true), Some(screen)) => {
                let screen = SquareSet::from_iter([screen]);
                add(between - screen, screen);
            }
        }
    }
    for gated in kernels.gated.iter().filter(|gated| gated.good_for.capture && gated.landing.contains(target))
    {
        for row in gated.starts.of(from).filter(|row| gated.rows.has(2 * row + 1, target)) {
            let passed = match gated.beyond {
                Beyond::Leaps => SquareSet::EMPTY,
                beyond => before_target(gated.rows.set(2 * row + 1), beyond == Beyond::RayUp),
            };
            add(gated.rows.set(2 * row) | passed, SquareSet::EMPTY);
        }
    }
}
