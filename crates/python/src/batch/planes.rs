//! A position as planes of bytes, from the side of the player to move.

use nightrider::{Kind, MoveKind, Origin, Position, Rules, Side, Square};
use nightrider_session::entry::{Action, ActionSpace, Meaning};

/// A number that fills a whole plane.
#[derive(Clone, Copy)]
enum Gauge {
    BlackToMove,
    Clock,
    Repetitions,
    AfterPass,
    MovesMade,
    Die,
    /// The flag is for the player's own, as against the opponent's.
    Hand(bool, Kind),
    Score(bool),
    ChecksLeft(bool),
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
    gauges: Vec<Gauge>,
    kinds: usize,
    area: usize,
    holes: Vec<Square>,
}

impl Planes {
    pub fn new(rules: &Rules) -> Planes {
        let (facts, grid) = (rules.facts(), rules.grid());
        let whose = |own| if own { "own" } else { "enemy" };
        let types = || [true, false].into_iter().flat_map(|own| rules.kinds().map(move |kind| (own, kind)));
        let mut gauges = vec![Gauge::BlackToMove, Gauge::Clock, Gauge::Repetitions, Gauge::AfterPass];
        gauges.extend((facts.moves_per_turn > 1).then_some(Gauge::MovesMade));
        gauges.extend(facts.has_die.then_some(Gauge::Die));
        let can_be_held =
            |kind| rules.has_hands() && (facts.keeps_promotion || !rules.id(kind).starts_with('+'));
        gauges
            .extend(types().filter(|&(_, kind)| can_be_held(kind)).map(|(own, kind)| Gauge::Hand(own, kind)));
        for own in [true, false] {
            gauges.extend(facts.scoring.first().map(|_| Gauge::Score(own)));
            gauges.extend(rules.checks_to_give().map(|_| Gauge::ChecksLeft(own)));
        }
        let mut names: Vec<_> =
            types().map(|(own, kind)| format!("{} {}", whose(own), rules.id(kind))).collect();
        names.extend(MARKS.map(String::from));
        names.extend(gauges.iter().map(|gauge| match *gauge {
            Gauge::BlackToMove => "black to move".into(),
            Gauge::Clock => "clock".into(),
            Gauge::Repetitions => "repetitions".into(),
            Gauge::AfterPass => "after a pass".into(),
            Gauge::MovesMade => "moves made".into(),
            Gauge::Die => "die".into(),
            Gauge::Hand(own, kind) => format!("{} hand {}", whose(own), rules.id(kind)),
            Gauge::Score(own) => format!("{} score", whose(own)),
            Gauge::ChecksLeft(own) => format!("{} checks left", whose(own)),
        }));
        let holes = grid.squares().filter(|&square| !grid.playable().contains(square)).collect();
        Planes { names, gauges, kinds: rules.kinds().len(), area: grid.area(), holes }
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

        for (gauge, plane) in
            self.gauges.iter().zip(bytes[(marks + MARKS.len()) * area..].chunks_exact_mut(area))
        {
            match gauge.read(position, viewer) {
                0 => {}
                value => plane.fill(value.min(u8::MAX.into()) as u8),
            }
        }
    }
}

impl Gauge {
    fn read(self, position: &Position, viewer: Side) -> u32 {
        let side = |own| if own { viewer } else { !viewer };
        match self {
            Gauge::BlackToMove => position.side().index() as u32,
            Gauge::Clock => position.clock().into(),
            Gauge::Repetitions => position.recurrences().take(u8::MAX.into()).count() as u32,
            Gauge::AfterPass => {
                position.history().next_back().is_some_and(|mv| mv.kind() == MoveKind::Pass).into()
            }
            Gauge::MovesMade => position.extras().moves_made.into(),
            Gauge::Die => position.die().unwrap_or(0).into(),
            Gauge::Hand(own, kind) => position.in_hand(side(own), kind).into(),
            Gauge::Score(own) => position.score(side(own)).into(),
            Gauge::ChecksLeft(own) => position.checks_left(side(own)).into(),
        }
    }
}
