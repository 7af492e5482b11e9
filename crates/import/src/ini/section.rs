//! Applies the lines of one section to the options that it inherits.

use std::collections::BTreeMap;

use nightrider::definition::{Source, did_you_mean};

use super::keys::{KEYS, SIZE_KEYS, Scope, Sides};
use super::options::{Declared, Options, Place};
use super::piece_types::Type;
use super::syntax::{self, Entry, Header};
use super::values::Value;
use super::{betza, warnings};
use crate::findings::{Bad, Findings, Read, span_in};

const COLOURS: [&str; 2] = ["White", "Black"];
const MOBILITY: &str = "mobilityRegion";

/// What a line sets. Lines are applied in this order, not in their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Size(usize),
    Piece(Type),
    Key { index: usize, turn: u8, side: Option<usize> },
    Mobility(Type, usize),
}

/// The lines of a section. Of those that set the same thing, only the last is kept.
pub struct Lines<'a>(BTreeMap<Target, Entry<'a>>);

impl<'a> Lines<'a> {
    /// The lines of an option, with and without suffixes.
    pub fn of(&self, name: &'static str) -> impl Iterator<Item = Entry<'a>> {
        let sets =
            move |target: &Target| matches!(*target, Target::Key { index, .. } if KEYS[index].name == name);
        self.0.iter().filter(move |(target, _)| sets(target)).map(|(_, &entry)| entry)
    }

    pub fn first(&self, name: &'static str) -> Option<Entry<'a>> {
        self.of(name).next()
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Type, Entry<'a>)> {
        self.0.iter().filter_map(|(target, &entry)| match *target {
            Target::Piece(kind) => Some((kind, entry)),
            _ => None,
        })
    }
}

pub fn apply(options: &mut Options, source: &Source, header: &Header, built_in: bool) -> Findings {
    let text = &*source.text;
    let mut findings = Findings::default();
    let mut lines = Lines(BTreeMap::new());
    for entry in syntax::entries(text, header, &mut findings) {
        let (key, span) = (entry.key, span_in(text, entry.key));
        match target(key, built_in) {
            _ if findings.is_full() => break,
            None => findings.error(span, unknown(key)),
            Some(_) if entry.value.is_empty() => findings.error(span, format!("`{key}` has no value")),
            Some(target) => {
                if let Some(earlier) =
                    lines.0.insert(target, entry).filter(|earlier| earlier.value != entry.value)
                {
                    findings
                        .warn(span_in(text, earlier.key), format!("this `{key}` is replaced by a later one"));
                }
            }
        }
    }

    let inherited = options.clone();
    for (&target, entry) in &lines.0 {
        let value = Value(entry.value);
        let place =
            (!built_in).then(|| Place { text: source.text.clone(), span: span_in(text, entry.value) });
        let applied = match target {
            Target::Piece(kind) => declare(options, kind, value, place),
            Target::Mobility(kind, side) => {
                value.region().map(|region| options.mobility.entry(kind).or_default()[side] = region)
            }
            Target::Size(index) | Target::Key { index, .. } => {
                options.places.extend(place.map(|place| (KEYS[index].name, place)));
                (KEYS[index].apply)(options, value, target.sides())
            }
        };
        if let Err(Bad(part, message)) = applied {
            findings.error(span_in(text, part), format!("`{}`: {message}", entry.key));
        }
    }
    if !options.double_step {
        options.double_step_region = Default::default();
    }
    for (entry, message) in warnings::of(&lines, &inherited, options) {
        findings.warn(span_in(text, entry.key), message);
    }
    findings
}

impl Target {
    fn sides(self) -> Sides {
        match self {
            Target::Key { side: Some(0), .. } => &[0],
            Target::Key { side: Some(_), .. } => &[1],
            _ => &[0, 1],
        }
    }
}

fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// What a key sets, whatever its letter case.
fn target(key: &str, built_in: bool) -> Option<Target> {
    if let Some(rest) = strip_prefix(key, MOBILITY) {
        let of_side =
            |side: usize| Some(Target::Mobility(Type::from_key(strip_prefix(rest, COLOURS[side])?)?, side));
        return of_side(0).or_else(|| of_side(1));
    }
    let option = KEYS.iter().enumerate().find_map(|(index, known)| {
        let suffix = strip_prefix(key, known.name)?;
        let side = COLOURS.iter().position(|colour| colour.eq_ignore_ascii_case(suffix));
        let turn = match (known.scope, side) {
            (Scope::Sided | Scope::Suffixed | Scope::Overriding, Some(_)) => 1,
            _ if !suffix.is_empty() => return None,
            (Scope::Suffixed, _) => return None,
            (Scope::BuiltIn, _) if !built_in => return None,
            (Scope::Overriding, _) => 2,
            _ => 0,
        };
        Some(if index < SIZE_KEYS { Target::Size(index) } else { Target::Key { index, turn, side } })
    });
    option.or_else(|| Type::from_key(key).map(Target::Piece))
}

fn unknown(key: &str) -> String {
    if let Some(known) =
        KEYS.iter().find(|known| known.scope == Scope::Suffixed && known.name.eq_ignore_ascii_case(key))
    {
        return format!("`{key}` needs a colour: write `{0}White` and `{0}Black`", known.name);
    }
    let options = KEYS.iter().flat_map(|known| {
        let suffixes: &[&str] = match known.scope {
            Scope::Game => &[""],
            Scope::Sided | Scope::Overriding => &["", COLOURS[0], COLOURS[1]],
            Scope::Suffixed => &COLOURS,
            Scope::Deprecated | Scope::BuiltIn => &[],
        };
        suffixes.iter().map(|suffix| format!("{}{suffix}", known.name))
    });
    let mobility = COLOURS.iter().flat_map(|colour| {
        let keys = Type::all().map(Type::key);
        keys.map(move |kind| format!("{MOBILITY}{colour}{}{}", kind[..1].to_uppercase(), &kind[1..]))
    });
    format!(
        "unknown option `{key}`{}",
        did_you_mean(key, options.chain(Type::all().map(Type::key)).chain(mobility))
    )
}

/// `x`, `x:Betza` or `-`.
fn declare<'a>(options: &mut Options, kind: Type, value: Value<'a>, place: Option<Place>) -> Read<'a, ()> {
    if value.0 == "-" {
        options.remove(kind);
        return Ok(());
    }
    let (letter, betza) =
        value.0.split_once(':').map_or((value.0, None), |(letter, betza)| (letter, Some(betza)));
    let letter = match letter.trim_end().as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => char::from(letter.to_ascii_lowercase()),
        _ if kind.takes_betza() => return value.bad("a letter and its moves, such as `c:WF`, or `-`"),
        _ => return value.bad("a letter from a to z, or `-`"),
    };
    if let Some(holder) = options.type_of(letter) {
        options.remove(holder);
    }
    let text = betza.map_or(kind.betza(), str::trim_start);
    // The letter is declared even if the moves are faulty, so that the options that use it give no more errors.
    let read = betza::read(text);
    let terms = read.as_deref().unwrap_or_default().into();
    let piece =
        Declared { letter, second_letter: None, terms, name: kind.name(text), is_wazir: false, place };
    options.pieces.insert(kind, piece);
    if betza.is_some() && !kind.takes_betza() {
        return Err(Bad(text, "this type has fixed moves; give other moves to a `customPiece`".into()));
    }
    if kind.takes_betza() && text.contains('e') {
        options.en_passant_types = options.en_passant_types.map(|types| types.with(kind));
    }
    read.map(drop)
}
