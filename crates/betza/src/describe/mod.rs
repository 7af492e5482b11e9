//! A piece in plain words.

mod bearing;
mod leg;
mod special;

use crate::letters::{Place, Spelling};
use crate::plan::bracket_leg;
use crate::syntax::{Atom, Body, BracketLeg, Group, Item, Letter};
use crate::{Error, OpenTo, Range, directions, normalise, syntax};
use leg::Setting;

/// The most sentences that the groups of one term are spelt out in.
const READINGS: usize = 8;

/// Says how a piece moves: a sentence a line, each for one way of moving.
///
/// ```
/// assert_eq!(
///     nightrider_betza::describe("mRcpR")?,
///     "Slides any distance orthogonally, without capturing.\n\
///      Slides any distance orthogonally over exactly one piece, only to capture."
/// );
/// # Ok::<(), nightrider_betza::Error>(())
/// ```
pub fn describe(text: &str) -> Result<String, Error> {
    let tree = syntax::read(text)?;
    normalise(text, &tree)?;
    let mut writer = Writer { takes_en_passant: syntax::takes_en_passant(text), sentences: Vec::new() };
    for term in &tree {
        match &term.body {
            Body::Chain { prefix, atom } => writer.chain(prefix, *atom)?,
            Body::Bracket { outer, legs } => writer.bracket(outer, legs)?,
            Body::Special { letters, atom } => {
                let (open_to, action) = crate::special::read(letters, *atom)?;
                writer.add(open_to, &special::phrase(&action));
            }
        }
    }
    Ok(if writer.sentences.is_empty() { "Cannot move.".into() } else { writer.sentences.join("\n") })
}

/// Legs that can be made again, with how often they can be made in all.
struct Repeat {
    legs: std::ops::Range<usize>,
    most: Option<u8>,
}

struct Writer {
    takes_en_passant: bool,
    sentences: Vec<String>,
}

impl Writer {
    fn add(&mut self, open_to: OpenTo, phrase: &str) {
        let condition = match open_to {
            OpenTo::Any => "",
            OpenTo::Unmoved => "on its first move, ",
            OpenTo::BeforeStart => "from directly in front of a square where its kind starts, ",
        };
        let mut sentence = format!("{condition}{phrase}.");
        sentence[..1].make_ascii_uppercase();
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
    }

    fn chain(&mut self, prefix: &[Item], atom: Atom) -> Result<(), Error> {
        for number in 0..READINGS {
            let Some((letters, repeats)) = reading(prefix, number) else { return Ok(()) };
            let count = breaks(&letters) + 1;
            let read = |(index, letters)| {
                Spelling::read(
                    letters,
                    atom,
                    Place { first: index == 0, last: index + 1 == count, in_bracket: false },
                )
            };
            let legs: Vec<_> = letters
                .split(|letter| letter.name == b'a')
                .enumerate()
                .map(read)
                .collect::<Result<_, _>>()?;
            self.add(legs[0].tally.open_to(), &self.route(&legs, &repeats));
        }
        if reading(prefix, READINGS).is_some() {
            self.add(OpenTo::Any, "moves likewise with each other choice of its repeated parts");
        }
        Ok(())
    }

    fn bracket(&mut self, outer: &[Letter], legs: &[BracketLeg]) -> Result<(), Error> {
        let selection = directions::read(outer, directions::Class::Oblique, None)?;
        let stops: Vec<_> = (0..legs.len()).filter(|&index| legs[index].may_stop).collect();
        let brief = stops.len() > READINGS;
        for &stop in &stops[if brief { stops.len() - 1 } else { 0 }..] {
            let route: Vec<_> = (0..=stop)
                .map(|index| bracket_leg(outer, legs, index, index == stop))
                .collect::<Result<_, _>>()?;
            let mut phrase = self.route(&route, &[]);
            if let Some(chosen) = selection {
                let lead = if stop == 0 { "only toward the paths" } else { "only on the paths" };
                phrase += &format!(", {lead} that head {}", bearing::heading(chosen));
            }
            if brief {
                let earlier = stops[..stops.len() - 1].iter().map(|stop| (stop + 1).to_string());
                phrase += &format!("; it may also stop after leg {}", either(earlier));
            }
            self.add(route[0].tally.open_to(), &phrase);
        }
        Ok(())
    }

    fn route(&self, legs: &[Spelling], repeats: &[Repeat]) -> String {
        let mut setting = Setting {
            riding: legs[0].atom.rides,
            has_ridden: false,
            wraps: legs[legs.len() - 1].tally.has(b'o'),
            takes_en_passant: self.takes_en_passant,
        };
        let mut text = String::new();
        for (index, spelling) in legs.iter().enumerate() {
            if index > 0 {
                text += if legs.len() > 2 { "; then " } else { ", then " };
            }
            let repeat = repeats.iter().find(|repeat| repeat.legs.contains(&index));
            if let Some(repeat) = repeat.filter(|repeat| repeat.legs.start == index) {
                text += &match repeat.most {
                    None => "as often as it likes, or not at all, [".into(),
                    Some(1) => "if it likes, [".into(),
                    Some(most) => format!("up to {most} times, or not at all, ["),
                };
            }
            text += &leg::phrase(spelling, setting);
            if let Some(repeat) = repeat.filter(|repeat| repeat.legs.end == index + 1) {
                let switches = legs[repeat.legs.clone()].iter().filter(|leg| leg.switches_range()).count();
                text += if switches % 2 == 1 {
                    "], each time swapping slides and steps for what follows"
                } else {
                    "]"
                };
            }
            setting.has_ridden |= spelling.range(setting.riding) != Range::Steps(1);
            setting.riding ^= spelling.switches_range();
        }
        text
    }
}

fn breaks(letters: &[Letter]) -> usize {
    letters.iter().filter(|letter| letter.name == b'a').count()
}

/// One of the numbered ways to write out the groups of a prefix. A group that adds legs is either
/// left out or written twice, the second copy standing for any number.
fn reading(prefix: &[Item], mut number: usize) -> Option<(Vec<Letter>, Vec<Repeat>)> {
    let (mut written, mut repeats) = (Vec::new(), Vec::new());
    for item in prefix {
        match item {
            Item::Letter(letter) => written.push(*letter),
            Item::Group(Group { letters, most, .. }) => {
                let added = breaks(letters);
                let copies = usize::from(most.unwrap_or(u8::MAX));
                let ways = 1 + if added == 0 { copies } else { copies.min(1) };
                let way = number % ways;
                number /= ways;
                let repeated = added > 0 && way == 1 && copies > 1;
                if repeated {
                    let start = breaks(&written) + added;
                    repeats.push(Repeat { legs: start..start + added, most: most.map(|most| most - 1) });
                }
                written.extend(letters.repeat(way + usize::from(repeated)));
            }
        }
    }
    (number == 0).then_some((written, repeats))
}

/// `a`, `a or b`, `a, b or c`.
fn either(choices: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut choices: Vec<String> = choices.into_iter().map(Into::into).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}
