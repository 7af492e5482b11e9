//! Direction words, and the ring of eight directions that they choose from.
//!
//! Directions are numbered clockwise from forward; for an oblique atom, from the first leap to the
//! right of forward. A turn is a number of places round the ring.

use crate::Error;
use crate::syntax::{Atom, Letter};

pub type Vector = (i8, i8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Orthogonal,
    Diagonal,
    King,
    Oblique,
}

impl Class {
    pub fn of(small: i8, large: i8) -> Self {
        match small {
            0 => Self::Orthogonal,
            _ if small == large => Self::Diagonal,
            _ => Self::Oblique,
        }
    }

    pub fn all(self) -> Directions {
        match self {
            Self::Orthogonal => Directions::of(&[0, 2, 4, 6]),
            Self::Diagonal => Directions::of(&[1, 3, 5, 7]),
            Self::King | Self::Oblique => Directions(0xff),
        }
    }

    /// The turns of a later leg that names none.
    pub fn free_turns(self) -> Directions {
        match self {
            Self::Orthogonal | Self::Diagonal => Directions::of(&[0, 2, 6]),
            Self::King | Self::Oblique => Directions::of(&[0, 1, 2, 3, 5, 6, 7]),
        }
    }
}

/// A set of places in the ring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    pub const STRAIGHT_ON: Self = Self(1);

    pub fn of(places: &[u8]) -> Self {
        Self(places.iter().fold(0, |bits, place| bits | 1 << place))
    }

    pub fn contains(self, place: u8) -> bool {
        self.0 >> place & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn turned(self, places: u8) -> Self {
        Self(self.0.rotate_left(places.into()))
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..8).filter(move |&place| self.contains(place))
    }
}

/// The side of the latest bend in a route.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bend {
    None,
    Left,
    Right,
}

impl Bend {
    /// The latest bend once a leg along `from` is followed by one along `to`.
    pub fn after(self, from: Vector, to: Vector) -> Self {
        match (i32::from(from.0) * i32::from(to.1) - i32::from(from.1) * i32::from(to.0)).signum() {
            0 => self,
            1 => Self::Left,
            _ => Self::Right,
        }
    }

    /// The plain letter that `z` or `q` stands for.
    fn resolve(self, name: u8) -> u8 {
        match (name, self) {
            (b'z' | b'q', Self::None) => b's',
            (b'q', Self::Left) | (b'z', Self::Right) => b'l',
            (b'q', Self::Right) | (b'z', Self::Left) => b'r',
            _ => name,
        }
    }
}

pub fn is_direction(name: u8) -> bool {
    b"fblrvsh".contains(&name)
}

/// The directions that the letters name, or `None` if they name none. With a `bend`, `z` and `q`
/// are direction letters too.
pub fn read(letters: &[Letter], class: Class, bend: Option<Bend>) -> Result<Option<Directions>, Error> {
    let name = |letter: &Letter| bend.map_or(letter.name, |bend| bend.resolve(letter.name));
    let mut bits = 0;
    let mut rest = letters;
    while let [first, others @ ..] = rest {
        rest = others;
        if let [second, others @ ..] = rest
            && let Some(pair) = pair(name(first), name(second), class)
        {
            bits |= pair.0;
            rest = others;
        } else if first.name == b'h' {
            return Err(first.fault(match rest.first().map(name) {
                Some(b'l' | b'r') => {
                    "before `l` or `r` picks the chiral leaps, which only an oblique atom has"
                }
                Some(b'h') => "has no meaning when doubled",
                _ => "means a half, and must follow a lone `f`, `b`, `l` or `r`",
            }));
        } else {
            bits |= single(name(first), class).0;
        }
    }
    Ok((bits != 0).then_some(Directions(bits)))
}

/// The set for `f`, turned to face the way that `name` points.
fn facing(forward: &[u8], name: u8) -> Directions {
    let turned = |places| Directions::of(forward).turned(places).0;
    Directions(match name {
        b'f' => turned(0),
        b'r' => turned(2),
        b'b' => turned(4),
        b'l' => turned(6),
        b'v' => turned(0) | turned(4),
        b's' => turned(2) | turned(6),
        _ => 0,
    })
}

fn single(name: u8, class: Class) -> Directions {
    match class {
        Class::Orthogonal | Class::King => facing(&[0], name),
        Class::Diagonal => facing(&[7, 1], name),
        Class::Oblique => facing(&[7, 0], name),
    }
}

fn half(name: u8, class: Class) -> Directions {
    match class {
        Class::Orthogonal | Class::Diagonal => single(name, class),
        Class::King => facing(&[7, 0, 1], name),
        Class::Oblique => facing(&[6, 7, 0, 1], name),
    }
}

fn pair(first: u8, second: u8, class: Class) -> Option<Directions> {
    let (vertical, horizontal) = (|name| b"fbv".contains(&name), |name| b"lrs".contains(&name));
    let crossed = vertical(first) && horizontal(second) || horizontal(first) && vertical(second);
    match (first, second, class) {
        _ if first == second && (vertical(first) || horizontal(first)) => Some(single(first, class)),
        (b'f' | b'b' | b'l' | b'r', b'h', _) => Some(half(first, class)),
        (b'h', b'r', Class::Oblique) => Some(Directions::of(&[0, 2, 4, 6])),
        (b'h', b'l', Class::Oblique) => Some(Directions::of(&[1, 3, 5, 7])),
        (b'f' | b'b' | b'l' | b'r', _, Class::Oblique) if crossed => {
            Some(Directions(half(first, class).0 & single(second, class).0))
        }
        (_, _, Class::Diagonal | Class::King) if crossed => {
            Some(Directions(single(first, Class::Diagonal).0 & single(second, Class::Diagonal).0))
        }
        _ => None,
    }
}

/// The atom's leap at a place in the ring. Orthogonal and diagonal atoms of one length share a ring.
pub fn vector(atom: Atom, place: u8) -> Vector {
    let (small, large) = (atom.small, atom.large);
    let (x, y) = match (atom.class, place % 2) {
        (Class::Oblique, 0) => (small, large),
        (Class::Oblique, _) => (large, small),
        (_, 0) => (0, large),
        (_, _) => (large, large),
    };
    (0..place % 8 / 2).fold((x, y), |(x, y), _| (y, -x))
}

/// The place in the oblique ring that a vector points to, if it is oblique.
pub fn oblique_place((mut x, mut y): Vector) -> Option<u8> {
    if x == 0 || y == 0 || x.abs() == y.abs() {
        return None;
    }
    let mut place = 0;
    while x < 0 || y < 0 {
        (x, y, place) = (-y, x, place + 2);
    }
    Some(place + u8::from(x > y))
}

/// The atom's directions that come nearest to each of the turns away from `from`.
pub fn nearest(atom: Atom, from: Vector, turns: Directions) -> Directions {
    let mut bits = 0;
    for turn in turns.iter() {
        let (x, y) = (0..turn).fold((i64::from(from.0), i64::from(from.1)), |(x, y), _| (x + y, y - x));
        // The signed square of the cosine, up to a factor that all of the atom's leaps share.
        let closeness = |place| {
            let (dx, dy) = vector(atom, place);
            let dot = x * i64::from(dx) + y * i64::from(dy);
            dot * dot.abs() * if dx == 0 || dy == 0 { 2 } else { 1 }
        };
        let best = atom.class.all().iter().map(closeness).max();
        for place in atom.class.all().iter().filter(|&place| Some(closeness(place)) == best) {
            bits |= 1 << place;
        }
    }
    Directions(bits)
}
