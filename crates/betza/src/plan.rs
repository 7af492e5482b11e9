//! A term as stages joined by legs whose directions are still relative. Groups and brackets both
//! come down to this, so nothing is ever expanded route by route.

use std::collections::HashMap;

use crate::directions::{self, Class, Directions, is_direction};
use crate::letters::{Place, Spelling};
use crate::limits::{self, Budget};
use crate::syntax::{Atom, BracketLeg, Item, Letter};
use crate::{Error, Modes, Span};

pub struct Plan {
    /// The legs that can be made at each stage. Routes begin at the first.
    pub stages: Vec<Vec<Choice>>,
    /// Direction letters before a bracket, and where they stand.
    pub selection: Option<(Directions, Span)>,
}

pub struct Choice {
    pub leg: Spelling,
    /// The stage that the leg leads to, unless it is final.
    pub then: Option<usize>,
}

impl Plan {
    pub fn of_chain(prefix: &[Item], atom: Atom, budget: &mut Budget) -> Result<Self, Error> {
        for item in prefix {
            if let Item::Group(group) = item
                && group.most.is_none()
            {
                check_endless(&group.letters, &group.span, atom)?;
            }
        }
        let mut unroller = Unroller {
            prefix,
            atom,
            budget,
            starts: vec![Cursor::default()],
            known: HashMap::new(),
            stages: vec![],
        };
        while let Some(&start) = unroller.starts.get(unroller.stages.len()) {
            let mut choices = Vec::new();
            unroller.spell(start, Vec::new(), &mut choices)?;
            unroller.stages.push(choices);
        }
        Ok(Self { stages: unroller.stages, selection: None })
    }

    pub fn of_bracket(outer: &[Letter], legs: &[BracketLeg]) -> Result<Self, Error> {
        let mut stages = Vec::with_capacity(legs.len());
        for index in 0..legs.len() {
            let mut choices = Vec::new();
            if legs[index].may_stop {
                choices.push(Choice { leg: bracket_leg(outer, legs, index, true)?, then: None });
            }
            if index + 1 < legs.len() {
                choices.push(Choice { leg: bracket_leg(outer, legs, index, false)?, then: Some(index + 1) });
            }
            stages.push(choices);
        }
        let selection = directions::read(outer, Class::Oblique, None)?;
        let selection = selection.map(|chosen| (chosen, outer[0].at..outer[0].at + outer.len()));
        if let (Some((_, span)), [_]) = (&selection, legs) {
            return Err(Error::new(
                span.clone(),
                "directions before a bracket need two legs to choose paths by",
            ));
        }
        Ok(Self { stages, selection })
    }

    pub fn legs(&self) -> impl Iterator<Item = &Spelling> {
        self.stages.iter().flatten().map(|choice| &choice.leg)
    }
}

/// A leg of a bracket, with those of the letters before the bracket that fall to it.
pub fn bracket_leg(
    outer: &[Letter],
    legs: &[BracketLeg],
    index: usize,
    last: bool,
) -> Result<Spelling, Error> {
    let leg = &legs[index];
    let falls_to_it = |letter: &&Letter| {
        let wanted = if letter.name == b'i' { index == 0 } else { last && !is_direction(letter.name) };
        wanted && leg.letters.iter().all(|own| own.name != letter.name)
    };
    let letters: Vec<_> = outer.iter().filter(falls_to_it).chain(&leg.letters).copied().collect();
    Spelling::read(&letters, leg.atom, Place { first: index == 0, last, in_bracket: true })
}

/// Refuses a group with no count that could go on without end.
fn check_endless(letters: &[Letter], span: &Span, atom: Atom) -> Result<(), Error> {
    let Some(last_break) = letters.iter().rposition(|letter| letter.name == b'a') else {
        return Err(Error::new(
            span.clone(),
            "a group with no count needs an `a`, so that each copy adds a leg",
        ));
    };
    // Between copies, the group's tail and head make one leg.
    let cycle = [&letters[last_break + 1..], &letters[..last_break]].concat();
    let captures = Modes::ENEMY | Modes::FRIEND | Modes::ROYAL;
    let (mut can_capture, mut must_capture) = (false, false);
    for leg in cycle.split(|letter| letter.name == b'a') {
        let modes =
            Spelling::read(leg, atom, Place { first: false, last: false, in_bracket: false })?.modes(true);
        can_capture |= modes.intersects(captures);
        must_capture |= captures.contains(modes);
    }
    if can_capture && !must_capture {
        let message = "a group with no count that can capture must capture in every copy: give it a count";
        return Err(Error::new(span.clone(), message));
    }
    Ok(())
}

/// A place in a prefix with its groups written out.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Cursor {
    item: usize,
    /// Within a group: the copies finished, where they are counted, and the letters read of the next.
    copies: u8,
    offset: usize,
}

/// Finds the stages of a prefix: one for its start, and one for each `a` that it can be written with.
struct Unroller<'a> {
    prefix: &'a [Item],
    atom: Atom,
    budget: &'a mut Budget,
    starts: Vec<Cursor>,
    known: HashMap<Cursor, usize>,
    stages: Vec<Vec<Choice>>,
}

impl Unroller<'_> {
    /// Adds each way to finish the leg that has `letters` so far.
    fn spell(
        &mut self,
        mut at: Cursor,
        mut letters: Vec<Letter>,
        choices: &mut Vec<Choice>,
    ) -> Result<(), Error> {
        let then = loop {
            let next_item = Cursor { item: at.item + 1, ..Cursor::default() };
            let letter = match self.prefix.get(at.item) {
                None => break None,
                // Reading the leg reports its length.
                Some(_) if letters.len() > limits::LETTERS => break None,
                Some(Item::Letter(letter)) => {
                    at = next_item;
                    *letter
                }
                Some(Item::Group(group)) if group.most == Some(at.copies) => {
                    at = next_item;
                    continue;
                }
                Some(Item::Group(group)) => {
                    if at.offset == 0 {
                        self.spell(next_item, letters.clone(), choices)?;
                    }
                    let letter = group.letters[at.offset];
                    at.offset = (at.offset + 1) % group.letters.len();
                    at.copies += u8::from(at.offset == 0 && group.most.is_some());
                    letter
                }
            };
            if letter.name == b'a' {
                break Some(*self.known.entry(at).or_insert_with(|| {
                    self.starts.push(at);
                    self.starts.len() - 1
                }));
            }
            letters.push(letter);
        };
        self.budget.add_spelling()?;
        let place = Place { first: self.stages.is_empty(), last: then.is_none(), in_bracket: false };
        choices.push(Choice { leg: Spelling::read(&letters, self.atom, place)?, then });
        Ok(())
    }
}
