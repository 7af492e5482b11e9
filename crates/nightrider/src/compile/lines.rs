//! Threat lines: every way in which one side's kernels could capture on one square.
//!
//! They are read off the kernels' own tables the first time that a square is asked about.

use super::kernels::{Beyond, Kernels};
use super::table::{Starts, Table, TableBuilder};
use super::{Army, Compiled};
use crate::board::Bits;
use crate::{Kind, KindSet, Square, SquareSet};

/// Boards wider than this many words number their lines, to keep the tables small.
const DENSE_WORDS: usize = 4;

/// A capture that needs `clear` to be empty and, unless `screened` is empty, one piece on `screened`.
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
    /// Screens, or several paths.
    Lines,
    /// Likewise, but some pieces are no screen.
    ChoosyLines,
    /// The walker has to look.
    Walker,
}

pub(crate) struct Threats {
    /// For each type, the squares from which its one line is the square's direct line.
    pub direct_sources: Table,
    /// What must be empty on each square's direct line.
    direct_clear: Table,
    direct_slots: Vec<u16>,
    pub indirect: Vec<Indirect>,
    pub starts: Starts,
    pub line_kinds: Vec<KindSet>,
    /// Rows of `clear` and `screened`.
    pub lines: Table,
}

impl Threats {
    #[inline(always)]
    pub fn direct_clear<B: Bits>(&self, attacker: Square) -> B {
        let index = attacker.index();
        self.direct_clear.get(if B::WORDS > DENSE_WORDS { self.direct_slots[index].into() } else { index })
    }

    #[cold]
    pub fn new(game: &Compiled, army: &Army, target: Square) -> Threats {
        let width = game.words;
        let mut direct_sources = TableBuilder::new(width, game.kind_slots);
        let (mut direct_clear, mut direct_slots) = (TableBuilder::new(width, 0), Vec::new());
        let mut line_sources = vec![SquareSet::EMPTY; army.units.len()];
        let (mut starts, mut line_kinds, mut lines) =
            (Starts::default(), Vec::new(), TableBuilder::new(width, 0));
        let mut found = Vec::new();
        for from in game.grid.squares() {
            let mut direct = None;
            let mut shared: Vec<(Line, KindSet)> = Vec::new();
            for unit in &army.units {
                found.clear();
                for kernels in [Some(&unit.kernels), unit.check_kernels.as_ref()].into_iter().flatten() {
                    find_lines(kernels, from, target, &mut found);
                }
                match found[..] {
                    [] => {}
                    [line] if line.screened.is_empty() && *direct.get_or_insert(line.clear) == line.clear => {
                        direct_sources.insert(unit.kind.index(), from);
                    }
                    _ => {
                        line_sources[unit.kind.index()].insert(from);
                        for &line in &found {
                            match shared.iter_mut().find(|(known, _)| *known == line) {
                                Some((_, kinds)) => kinds.insert(unit.kind),
                                None => shared.push((line, KindSet::from_iter([unit.kind]))),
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
        for (unit, sources) in army.units.iter().zip(line_sources) {
            let how = if unit.no_screens.is_empty() { How::Lines } else { How::ChoosyLines };
            indirect.push(Indirect { kind: unit.kind, sources, how });
            indirect.push(Indirect {
                kind: unit.kind,
                sources: unit.aim.sources(&game.grid, target),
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
