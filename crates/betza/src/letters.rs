//! What the letters of one leg say, given its place in the term.

use crate::directions::{self, Bend, Class, Directions, is_direction};
use crate::syntax::{Atom, Letter};
use crate::{Error, Modes, OpenTo, Path, Range, Wrap, limits, paths};

/// How often each letter is written on a leg.
#[derive(Clone, Copy)]
pub struct Tally([u8; 26]);

impl Tally {
    /// Counts the letters, refusing one that is written more often than it has meanings.
    pub fn of(letters: &[Letter], most: impl Fn(u8) -> u8) -> Result<Self, Error> {
        if let Some(letter) = letters.get(limits::LETTERS) {
            return Err(letter.fault(&format!("passes the limit of {} letters on one leg", limits::LETTERS)));
        }
        let mut tally = Self([0; 26]);
        for letter in letters {
            tally.0[usize::from(letter.name - b'a')] += 1;
            if tally.count(letter.name) > most(letter.name) {
                return Err(letter.fault(match most(letter.name) {
                    0 => "has no meaning on this atom",
                    1 => "has no meaning here when doubled",
                    _ => "has no meaning when written three times",
                }));
            }
        }
        Ok(tally)
    }

    pub fn count(self, name: u8) -> u8 {
        self.0[usize::from(name - b'a')]
    }

    pub fn has(self, name: u8) -> bool {
        self.count(name) > 0
    }

    pub fn open_to(self) -> OpenTo {
        match self.count(b'i') {
            0 => OpenTo::Any,
            1 => OpenTo::Unmoved,
            _ => OpenTo::BeforeStart,
        }
    }

    fn modes(self, meanings: &[(u8, Modes)]) -> Modes {
        meanings.iter().filter(|(name, _)| self.has(*name)).map(|&(_, modes)| modes).collect()
    }

    fn shared_modes(self) -> Modes {
        self.modes(&[
            (b'm', Modes::EMPTY),
            (b'c', Modes::ENEMY),
            (b'd', Modes::FRIEND),
            (b'k', Modes::ROYAL),
            (b'x', Modes::LEND),
        ])
    }

    pub fn final_modes(self) -> Modes {
        let written = self.shared_modes() | self.modes(&[(b'e', Modes::EN_PASSANT)]);
        let stops = if written.is_empty() { Modes::EMPTY | Modes::ENEMY } else { written };
        stops | self.modes(&[(b't', Modes::TAME)])
    }

    fn earlier_modes(self, wraps: bool) -> Modes {
        let over = if self.has(b't') { Modes::OVER_FRIEND } else { Modes::OVER_FRIEND | Modes::OVER_OTHER };
        let outside = if wraps { Modes::empty() } else { Modes::OFF_BOARD };
        let meanings = [(b'y', Modes::EMPTY), (b'p', over), (b'g', over), (b't', over), (b'o', outside)];
        let written = self.shared_modes() | self.modes(&meanings);
        if written.is_empty() { Modes::EMPTY } else { written }
    }
}

/// Where a leg stands in its term.
#[derive(Clone, Copy)]
pub struct Place {
    pub first: bool,
    pub last: bool,
    pub in_bracket: bool,
}

/// A leg whose letters have been checked.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub atom: Atom,
    pub place: Place,
    pub tally: Tally,
    /// The directions of a first leg or the turns of a later one, for each [`Bend`].
    directions: [Directions; 3],
}

impl Spelling {
    pub fn read(letters: &[Letter], atom: Atom, place: Place) -> Result<Self, Error> {
        let tally = Tally::of(letters, |name| match name {
            b'z' | b'q' if !place.first => u8::MAX,
            b'j' if !atom.is_leap() => u8::MAX,
            b'i' if place.first => 2,
            b'n' if atom.class != Class::Oblique => 2,
            b'o' => 2,
            _ if is_direction(name) => u8::MAX,
            _ => 1,
        })?;
        for letter in letters {
            if let Some(complaint) = misuse(letter.name, tally, atom, place) {
                return Err(letter.fault(&complaint));
            }
        }
        let directions = if place.first {
            [directions::read(letters, atom.class, None)?.unwrap_or(atom.class.all()); 3]
        } else {
            let default = if place.in_bracket { Directions::STRAIGHT_ON } else { atom.class.free_turns() };
            let turns = |bend| Ok(directions::read(letters, Class::King, Some(bend))?.unwrap_or(default));
            [turns(Bend::None)?, turns(Bend::Left)?, turns(Bend::Right)?]
        };
        Ok(Self { atom, place, tally, directions })
    }

    pub fn directions(&self, bend: Bend) -> Directions {
        self.directions[bend as usize]
    }

    /// `wraps` says whether the final leg of the route has `o`.
    pub fn modes(&self, wraps: bool) -> Modes {
        if self.place.last { self.tally.final_modes() } else { self.tally.earlier_modes(wraps) }
    }

    pub fn wrap(&self, wraps: bool) -> Wrap {
        match self.tally.count(b'o') * u8::from(wraps) {
            0 => Wrap::None,
            1 => Wrap::Cylinder,
            _ => Wrap::Torus,
        }
    }

    pub fn path(&self) -> Path {
        match self.atom.is_leap() {
            true if self.tally.has(b'n') => Path::Clear,
            true if self.tally.has(b'j') => Path::Blocked,
            _ => Path::Any,
        }
    }

    pub fn skip(&self) -> u8 {
        if self.atom.is_leap() { 0 } else { self.tally.count(b'j') }
    }

    /// Whether later legs change between riding and stepping.
    pub fn switches_range(&self) -> bool {
        self.tally.has(b'y') || self.tally.has(b'g')
    }

    pub fn has_bend_letter(&self) -> bool {
        self.tally.has(b'z') || self.tally.has(b'q')
    }

    /// The leg's own range, before `i`, `p` or `g` has a say. `riding` is the state of the range switch.
    pub fn range(&self, riding: bool) -> Range {
        if self.place.first && self.has_bend_letter() {
            self.atom.written_range.unwrap_or(Range::Unlimited)
        } else if self.place.first || self.place.in_bracket {
            self.atom.range()
        } else if riding {
            Range::Unlimited
        } else {
            Range::Steps(1)
        }
    }
}

/// What is wrong with a letter in this place, if anything.
fn misuse(name: u8, tally: Tally, atom: Atom, place: Place) -> Option<String> {
    let complaint = match name {
        b'e' if !place.last => "captures en passant, which only a final leg can do",
        b'y' if place.last => "switches the range of later legs, and this leg is the last",
        b't' if !place.last && tally.has(b'y') && !b"mcdkpgxo".iter().any(|&mode| tally.has(mode)) => {
            "as a separator for side effects, as in `ytacQ`, is not supported; \
             for a leg that also hops over friends, write `tp`"
        }
        b'z' | b'q' if place.first && !place.last => "cannot stand on the first of several legs",
        b'q' if place.first && atom.written_range == Some(Range::HalfBoard) => "cannot take the range `*`",
        b'j' if atom.is_leap() && tally.has(b'n') => "needs a blocked path and `n` a clear one",
        b'n' | b'j' if paths::count(atom.small, atom.large) > limits::LAME_PATHS => {
            return Some(format!("on this leap passes the limit of {} paths", limits::LAME_PATHS));
        }
        _ => return None,
    };
    Some(complaint.into())
}
