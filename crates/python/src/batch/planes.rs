//! A position as planes of bytes, from the side of the player to move.

use nightrider::{Gauge, MoveKind, Origin, Position, Rules, Side, Square};
use nightrider_session::entry::{Action, ActionSpace, Meaning};

/// A number that fills a whole plane.
#[derive(Clone, Copy)]
enum Level {
    BlackToMove,
    Clock,
    Repetitions,
    AfterPass,
    Gauge(Gauge),
}

/// The planes that follow those of the pieces.
const MARKS: [&str; 8] = [
    "blocked",
    "promoted",
    "unmoved",
    "en passant",
    "chosen from",
    "chosen to",
    "chosen also",
    "chosen type",
];
const BLOCKED: usize = 0;
const PROMOTED: usize = 1;
const UNMOVED: usize = 2;
const EN_PASSANT: usize = 3;
const CHOSEN: usize = 4;
const CHOSEN_TYPE: usize = 7;

pub struct Planes {
    pub names: Vec<String>,
    levels: Vec<Level>,
    kinds: usize,
    area: usize,
    holes: Vec<Square>,
}

impl Planes {
    pub fn new(rules: &Rules) -> Planes {
        let grid = rules.grid();
        let whose = |own| if own { "own" } else { "enemy" };
        let types = || [true, false].into_iter().flat_map(|own| rules.kinds().map(move |kind| (own, kind)));
        let mut levels = vec![Level::BlackToMove, Level::Clock, Level::Repetitions, Level::AfterPass];
        levels.extend(rules.gauges().into_iter().map(Level::Gauge));
        let mut names: Vec<_> =
            types().map(|(own, kind)| format!("{} {}", whose(own), rules.id(kind))).collect();
        names.extend(MARKS.map(String::from));
        names.extend(levels.iter().map(|level| match *level {
            Level::BlackToMove => "black to move".into(),
            Level::Clock => "clock".into(),
            Level::Repetitions => "repetitions".into(),
            Level::AfterPass => "after a pass".into(),
            Level::Gauge(gauge) => gauge.name(rules),
        }));
        let holes = grid.squares().filter(|&square| !grid.playable().contains(square)).collect();
        Planes { names, levels, kinds: rules.kinds().len(), area: grid.area(), holes }
    }

    /// The bytes of one observation.
    pub fn size(&self) -> usize {
        self.names.len() * self.area
    }

    /// Fills in bytes that are all zero. `chosen` is what has been entered of a move with several parts.
    pub fn write(
        &self,
        position: &Position,
        viewer: Side,
        actions: &ActionSpace,
        chosen: &[Action],
        bytes: &mut [u8],
    ) {
        let (area, marks) = (self.area, 2 * self.kinds);
        let mut set = |plane: usize, square| bytes[plane * area + actions.view(viewer, square).index()] = 1;
        for square in position.occupied().iter() {
            let Some(piece) = position.piece_at(square) else {
                set(marks + BLOCKED, square);
                continue;
            };
            set(piece.kind().index() + if piece.side() == viewer { 0 } else { self.kinds }, square);
            if piece.origin() != Origin::Own {
                set(marks + PROMOTED, square);
            }
            if position.is_unmoved(square) {
                set(marks + UNMOVED, square);
            }
        }
        self.holes.iter().for_each(|&hole| set(marks + BLOCKED, hole));
        position.passed().iter().for_each(|passed| set(marks + EN_PASSANT, passed.square));

        let mut squares_chosen = 0;
        for &action in chosen {
            let (kind, squares) = match actions.meaning(action) {
                Meaning::Word(_) => (None, [None, None]),
                Meaning::Square(square) => (None, [Some(square), None]),
                Meaning::Pair(from, to) => (None, [Some(from), Some(to)]),
                Meaning::Kind(kind) => (Some(kind), [None, None]),
                Meaning::Drop(kind, to) => (Some(kind), [Some(to), None]),
            };
            for square in squares.into_iter().flatten() {
                bytes[(marks + CHOSEN + squares_chosen.min(2)) * area + square.index()] = 1;
                squares_chosen += 1;
            }
            if let Some(kind) = kind {
                bytes[(marks + CHOSEN_TYPE) * area..][..area].fill(kind.index() as u8 + 1);
            }
        }

        for (level, plane) in
            self.levels.iter().zip(bytes[(marks + MARKS.len()) * area..].chunks_exact_mut(area))
        {
            match level.read(position, viewer) {
                0 => {}
                value => plane.fill(value.min(u8::MAX.into()) as u8),
            }
        }
    }
}

impl Level {
    fn read(self, position: &Position, viewer: Side) -> u32 {
        match self {
            Level::BlackToMove => position.side().index() as u32,
            Level::Clock => position.clock().into(),
            Level::Repetitions => position.recurrences().take(u8::MAX.into()).count() as u32,
            Level::AfterPass => {
                position.history().next_back().is_some_and(|mv| mv.kind() == MoveKind::Pass).into()
            }
            Level::Gauge(gauge) => gauge.read(position, viewer).into(),
        }
    }
}
