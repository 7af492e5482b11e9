//! Writes out the directions of a plan.

use std::collections::HashMap;

use crate::directions::{self, Bend, Class, Directions, Vector};
use crate::letters::Spelling;
use crate::limits::Budget;
use crate::plan::{Choice, Plan};
use crate::{Error, Hop, Leg, LegGraph, OpenTo, Passing, Range};

/// The steps that take a circular rider to the last square before its own.
pub const CIRCLE_STEPS: u8 = 7;

/// The routes of a plan. They nearly always make one graph, but a group or a `?` can leave them
/// differing in who may use them, or in whether `o` wraps.
pub fn build(
    plan: &Plan,
    takes_en_passant: bool,
    budget: &mut Budget,
) -> Result<Vec<(OpenTo, LegGraph)>, Error> {
    let mut graphs = Vec::new();
    for wraps in [false, true] {
        let usable = stages_that_can_finish(plan, wraps);
        for open_to in [OpenTo::Any, OpenTo::Unmoved, OpenTo::BeforeStart] {
            if !usable[0] || plan.stages[0].iter().all(|choice| choice.leg.tally.open_to() != open_to) {
                continue;
            }
            let builder = Builder {
                plan,
                usable: &usable,
                wraps,
                takes_en_passant,
                tracks_bends: plan.legs().any(Spelling::has_bend_letter),
                budget,
                legs: Vec::new(),
                known: HashMap::new(),
                unlinked: Vec::new(),
            };
            let graph = builder.build(open_to)?;
            if !graph.first.is_empty() {
                graphs.push((open_to, graph));
            }
        }
    }
    Ok(graphs)
}

fn can_finish(choice: &Choice, usable: &[bool], wraps: bool) -> bool {
    choice.then.map_or(choice.leg.tally.has(b'o') == wraps, |stage| usable[stage])
}

/// Which stages lead to a final leg that has `o`, or that lacks it.
fn stages_that_can_finish(plan: &Plan, wraps: bool) -> Vec<bool> {
    let mut usable = vec![false; plan.stages.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (stage, choices) in plan.stages.iter().enumerate().rev() {
            if !usable[stage] && choices.iter().any(|choice| can_finish(choice, &usable, wraps)) {
                (usable[stage], changed) = (true, true);
            }
        }
    }
    usable
}

/// All that the rest of a route depends on, once a leg has been made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Heading {
    place: u8,
    vector: Vector,
    bend: Bend,
    /// The range switch: later legs ride rather than step.
    riding: bool,
    /// Some leg so far had a range other than 1.
    has_ridden: bool,
}

struct Builder<'a> {
    plan: &'a Plan,
    usable: &'a [bool],
    wraps: bool,
    takes_en_passant: bool,
    tracks_bends: bool,
    budget: &'a mut Budget,
    legs: Vec<Leg>,
    /// Later legs, by what they do and what can follow.
    known: HashMap<(Leg, Option<(usize, Heading)>), u32>,
    /// Legs whose `next` is still to be found.
    unlinked: Vec<(u32, usize, Heading)>,
}

impl<'a> Builder<'a> {
    fn build(mut self, open_to: OpenTo) -> Result<LegGraph, Error> {
        let mut first = Vec::new();
        for choice in self.choices(0).filter(|choice| choice.leg.tally.open_to() == open_to) {
            for place in choice.leg.directions(Bend::None).iter() {
                self.add_first(choice, place, &mut first)?;
            }
        }
        while let Some((index, stage, heading)) = self.unlinked.pop() {
            let mut next = Vec::new();
            for choice in self.choices(stage) {
                for place in self.onward(&choice.leg, stage, heading)?.iter() {
                    next.push(self.add_later(choice, heading, place)?);
                }
            }
            next.sort_unstable();
            next.dedup();
            self.budget.add_links(next.len())?;
            self.legs[index as usize].next = next;
        }
        Ok(LegGraph { legs: self.legs, first })
    }

    fn choices(&self, stage: usize) -> impl Iterator<Item = &'a Choice> + use<'a> {
        let (usable, wraps) = (self.usable, self.wraps);
        self.plan.stages[stage].iter().filter(move |choice| can_finish(choice, usable, wraps))
    }

    fn add_first(&mut self, choice: &Choice, place: u8, first: &mut Vec<u32>) -> Result<(), Error> {
        let spelling = &choice.leg;
        let atom = spelling.atom;
        let range = spelling.range(atom.rides);
        let bend = match atom.class {
            Class::Oblique if self.tracks_bends => [Bend::Right, Bend::Left][usize::from(place % 2)],
            _ => Bend::None,
        };
        let heading = Heading {
            place,
            vector: directions::vector(atom, place),
            bend,
            riding: atom.rides != spelling.switches_range(),
            has_ridden: range != Range::Steps(1),
        };
        if self.plan.selection.is_some() && self.onward(&self.plan.stages[1][0].leg, 1, heading)?.is_empty() {
            return Ok(());
        }
        let leg = self.leg(spelling, heading.vector, range);
        if spelling.has_bend_letter() {
            for curved in curves(spelling, place, &leg) {
                first.push(self.push(curved, None)?);
            }
        } else {
            first.push(self.push(leg, choice.then.map(|stage| (stage, heading)))?);
        }
        Ok(())
    }

    /// The directions that a later leg can take.
    fn onward(&self, spelling: &Spelling, stage: usize, from: Heading) -> Result<Directions, Error> {
        let turns = spelling.directions(from.bend);
        if !spelling.place.in_bracket {
            return Ok(turns.turned(from.place));
        }
        let nearest = directions::nearest(spelling.atom, from.vector, turns);
        let Some((selected, span)) = self.plan.selection.as_ref().filter(|_| stage == 1) else {
            return Ok(nearest);
        };
        let mut kept = Vec::new();
        for place in nearest.iter() {
            let (dx, dy) = directions::vector(spelling.atom, place);
            let Some(sum) = directions::oblique_place((from.vector.0 + dx, from.vector.1 + dy)) else {
                let message =
                    "directions before a bracket need its first two legs to add up to an oblique leap";
                return Err(Error::new(span.clone(), message));
            };
            kept.extend(selected.contains(sum).then_some(place));
        }
        Ok(Directions::of(&kept))
    }

    fn add_later(&mut self, choice: &Choice, from: Heading, place: u8) -> Result<u32, Error> {
        let spelling = &choice.leg;
        let vector = directions::vector(spelling.atom, place);
        let range = if from.has_ridden && spelling.tally.has(b'i') {
            Range::Iso
        } else {
            spelling.range(from.riding)
        };
        let heading = Heading {
            place,
            vector,
            bend: if self.tracks_bends { from.bend.after(from.vector, vector) } else { Bend::None },
            riding: from.riding != spelling.switches_range(),
            has_ridden: from.has_ridden || range != Range::Steps(1),
        };
        let key = (self.leg(spelling, vector, range), choice.then.map(|stage| (stage, heading)));
        if let Some(&index) = self.known.get(&key) {
            return Ok(index);
        }
        let index = self.push(key.0.clone(), key.1)?;
        self.known.insert(key, index);
        Ok(index)
    }

    fn push(&mut self, leg: Leg, then: Option<(usize, Heading)>) -> Result<u32, Error> {
        self.budget.add_leg()?;
        let index = self.legs.len() as u32;
        self.legs.push(leg);
        self.unlinked.extend(then.map(|(stage, heading)| (index, stage, heading)));
        Ok(index)
    }

    fn leg(&self, spelling: &Spelling, (dx, dy): Vector, range: Range) -> Leg {
        let (hop, reach) = hop(spelling, range).unzip();
        Leg {
            dx,
            dy,
            range: reach.unwrap_or(range),
            modes: spelling.modes(self.wraps),
            skip: spelling.skip(),
            path: spelling.path(),
            hop,
            wrap: spelling.wrap(self.wraps),
            unload: spelling.tally.has(b'u'),
            passing: passing(spelling, range, self.takes_en_passant),
            curve: Vec::new(),
            next: Vec::new(),
        }
    }
}

/// What `p` or `g` asks of a final leg, and its range with the screen counted in.
pub fn hop(spelling: &Spelling, range: Range) -> Option<(Hop, Range)> {
    let (p, g) = (spelling.tally.has(b'p'), spelling.tally.has(b'g'));
    (spelling.place.last && (p || g)).then_some(match range {
        Range::Steps(1) if g => (Hop { screen_adjacent: true, lands_adjacent: false }, Range::Unlimited),
        Range::Steps(1) => (Hop { screen_adjacent: true, lands_adjacent: true }, Range::Steps(2)),
        _ => (Hop { screen_adjacent: false, lands_adjacent: !p }, range),
    })
}

pub fn passing(spelling: &Spelling, range: Range, takes_en_passant: bool) -> Passing {
    let Spelling { atom, place, tally, .. } = *spelling;
    let initial = place.first && tally.has(b'i');
    let marked = if atom.is_leap() {
        atom.class != Class::Oblique && tally.count(b'n') + u8::from(initial) >= 2
    } else {
        range != Range::Steps(1) && (tally.has(b'n') || initial && takes_en_passant)
    };
    if place.last && (marked || range == Range::HalfBoard) { Passing::MakesRights } else { Passing::Silent }
}

/// The right-handed and left-handed paths of a curved rider that sets out at `place`.
fn curves(spelling: &Spelling, place: u8, straight: &Leg) -> Vec<Leg> {
    let step = |turn: u8| directions::vector(spelling.atom, (place + turn) % 8);
    let mut legs = Vec::new();
    if spelling.tally.has(b'z') {
        legs.extend([2, 6].map(|turn| Leg { curve: vec![step(0), step(turn)], ..straight.clone() }));
    }
    if spelling.tally.has(b'q') {
        let steps =
            if let Range::Steps(steps) = straight.range { steps.min(CIRCLE_STEPS) } else { CIRCLE_STEPS };
        legs.extend([1, 7].map(|turn| Leg {
            range: Range::Steps(steps),
            curve: (0..8).map(|count| step(count * turn)).collect(),
            ..straight.clone()
        }));
    }
    legs
}
