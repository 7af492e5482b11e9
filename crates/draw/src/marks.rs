//! The zones that players need to see.

use nightrider::definition::{Sided, Zone};
use nightrider::{Rules, Side, SquareSet};

/// Squares that are marked on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub squares: SquareSet,
    pub purpose: Purpose,
}

/// Why squares are marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Reaching, leaving or connecting them ends the game.
    Goal,
    /// Arriving there scores.
    Scoring,
    /// The game's `look.marks` lists this zone.
    Named(String),
}

/// The zones of goals, scoring and `look.marks`, for each side. Each set of squares comes once, and the whole
/// board never.
pub fn marked_zones(rules: &Rules) -> Vec<Mark> {
    let definition = rules.definition();
    let mut marks: Vec<Mark> = Vec::new();
    let mut add = |zone: &Zone, only: Option<Side>, purpose: Purpose| {
        for side in Side::BOTH.into_iter().filter(|&side| only.is_none_or(|only| only == side)) {
            let squares = rules.zone(zone, side) & *rules.grid().playable();
            let says_something = !squares.is_empty() && squares != *rules.grid().playable();
            if says_something && marks.iter().all(|mark| mark.squares != squares) {
                marks.push(Mark { squares, purpose: purpose.clone() });
            }
        }
    };
    for goal in definition.goals.iter() {
        for condition in [&goal.win, &goal.loss, &goal.draw].into_iter().flatten() {
            let zones =
                condition.reaches.iter().chain(&condition.leaves).chain(condition.connects.iter().flatten());
            zones.for_each(|zone| add(zone, goal.side, Purpose::Goal));
        }
    }
    for zone in definition.scoring.iter().filter_map(|scoring| scoring.arrives.as_ref()) {
        add(zone, None, Purpose::Scoring);
    }
    for name in definition.look.marks.iter() {
        add(&Sided::Both(name.clone()), None, Purpose::Named(name.clone()));
    }
    marks
}
