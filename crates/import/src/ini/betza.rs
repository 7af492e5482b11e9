//! Fairy-Stockfish's dialect of Betza, rewritten as XBetza.
//!
//! A term that Fairy-Stockfish plays keeps the meaning that it has there. Any other is read as XBetza.

use nightrider::betza;

use crate::findings::{Bad, Read};
use crate::terms;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Line(Line),
    /// XBetza, as written.
    Verbatim(String),
}

/// Steps of one atom in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// A leaper's letter.
    pub atom: char,
    /// A bit for each of the directions 0 to 7, clockwise from just right of straight ahead. On orthogonal and
    /// diagonal atoms, two bits share a direction, and both are set.
    pub directions: u8,
    /// The most steps, or 0 for any number.
    pub range: u8,
    pub quiet: bool,
    pub capture: bool,
    pub en_passant: bool,
    /// `p` or `g`.
    pub hop: Option<char>,
    pub lame: bool,
    /// The move is open only in the double-step region.
    pub initial: bool,
}

/// The letter, and the long and short side of its leap.
const ATOMS: [(char, i32, i32); 9] = [
    ('W', 1, 0),
    ('F', 1, 1),
    ('D', 2, 0),
    ('N', 2, 1),
    ('A', 2, 2),
    ('H', 3, 0),
    ('C', 3, 1),
    ('Z', 3, 2),
    ('G', 3, 3),
];

/// The direction words of an oblique atom, on which the two dialects agree, larger sets first.
const WORDS: [(&str, u8); 24] = [
    ("fh", 0b1100_0011),
    ("bh", 0b0011_1100),
    ("lh", 0b1111_0000),
    ("rh", 0b0000_1111),
    ("v", 0b1001_1001),
    ("s", 0b0110_0110),
    ("hr", 0b0101_0101),
    ("hl", 0b1010_1010),
    ("f", 0b1000_0001),
    ("b", 0b0001_1000),
    ("l", 0b0110_0000),
    ("r", 0b0000_0110),
    ("fs", 0b0100_0010),
    ("bs", 0b0010_0100),
    ("lv", 0b1001_0000),
    ("rv", 0b0000_1001),
    ("fl", 0b0100_0000),
    ("fr", 0b0000_0010),
    ("bl", 0b0010_0000),
    ("br", 0b0000_0100),
    ("lf", 0b1000_0000),
    ("rf", 0b0000_0001),
    ("lb", 0b0001_0000),
    ("rb", 0b0000_1000),
];

const DIRECTION_LETTERS: &str = "fblrvsh";

pub fn read(text: &str) -> Read<'_, Vec<Term>> {
    if text.len() > betza::limits::LENGTH {
        return Err(Bad(text, format!("moves are limited to {} characters", betza::limits::LENGTH)));
    }
    let mut terms = Vec::new();
    for word in text.split_whitespace().flat_map(terms::split) {
        match lines(word) {
            Some(lines) => terms.extend(lines.into_iter().map(Term::Line)),
            None => match betza::parse(word) {
                Ok(_) => terms.push(Term::Verbatim(word.into())),
                Err(error) => return Err(Bad(word.get(error.span).unwrap_or(word), error.message)),
            },
        }
    }
    Ok(terms)
}

/// The term as Fairy-Stockfish plays it, unless it would skip part of it.
fn lines(term: &str) -> Option<Vec<Line>> {
    let (letters, rest) = term.split_at(term.find(|letter: char| letter.is_ascii_uppercase())?);
    if letters.contains(|letter| !DIRECTION_LETTERS.contains(letter) && !"mcepgni".contains(letter)) {
        return None;
    }
    let (atom, rest) = rest.split_at(1);
    let (doubled, digits) = rest.strip_prefix(atom).map_or((false, rest), |digits| (true, digits));
    let atoms = match atom {
        "K" | "Q" => "WF",
        "R" => "W",
        "B" => "F",
        "L" => "C",
        "J" => "Z",
        _ => atom,
    };
    let has = |letter| letters.contains(letter);
    let slides = atoms.starts_with(['W', 'F']);
    let mut hop = ['g', 'p'].into_iter().find(|&letter| has(letter));
    let mut range = match digits {
        "" if doubled || "RBQ".contains(atom) || hop.is_some() => 0,
        "" => 1,
        _ => digits.parse().ok().filter(|_| digits.len() == 1)?,
    };
    if hop.is_some() && range == 1 {
        (hop, range) = (Some('g'), 0);
    }
    let lame = has('n') && !slides;
    let is_playable = (hop.is_none() || slides)
        && (!lame || range == 1 && "DANZ".contains(atoms))
        && !(has('i') && has('c'));
    let line = |atom_letter| {
        let (_, _, short) = shape(atom_letter)?;
        let directions = directions(letters, short == 0 && atoms.len() == 1)?;
        let (quiet, capture) = (has('m') || !has('c'), (has('c') || !has('m')) && !has('i'));
        let line = Line {
            atom: atom_letter,
            directions,
            range,
            quiet,
            capture,
            en_passant: false,
            hop,
            lame,
            initial: has('i'),
        };
        Some(line.with_directions(directions))
    };
    atoms.chars().map(line).collect::<Option<_>>().filter(|_| is_playable)
}

fn shape(atom: char) -> Option<(char, i32, i32)> {
    ATOMS.into_iter().find(|shape| shape.0 == atom)
}

/// The directions that the letters select. `None` if they hold a pair that selects nothing.
fn directions(letters: &str, split_pairs: bool) -> Option<u8> {
    let word = |word: &str| WORDS.iter().find(|known| known.0 == word).map(|known| known.1);
    let pairs = |first: char, second: char| {
        let is_vertical = |letter| "fbv".contains(letter);
        let crossed = first == 'h' || second == 'h' || is_vertical(first) != is_vertical(second);
        DIRECTION_LETTERS.contains(second) && crossed && !split_pairs
    };
    let mut selected = None;
    let mut letters = letters.chars().peekable();
    while let Some(first) = letters.find(|&letter| DIRECTION_LETTERS.contains(letter)) {
        let mut name = String::from(first);
        if letters.next_if_eq(&first).is_none() {
            name.extend(letters.next_if(|&second| pairs(first, second)));
        }
        if !(split_pairs && first == 'h' && (selected.is_some() || letters.peek().is_some())) {
            *selected.get_or_insert(0) |= word(&name)?;
        }
    }
    Some(selected.unwrap_or(u8::MAX))
}

impl Line {
    /// White's step in a direction, as files and ranks.
    fn step(&self, direction: usize) -> (i32, i32) {
        let (_, long, short) = shape(self.atom).unwrap_or_default();
        let (right, forward) = [(short, long), (long, short), (long, -short), (short, -long)][direction % 4];
        if direction < 4 { (right, forward) } else { (-right, -forward) }
    }

    pub fn steps(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..8).filter(|direction| self.directions >> direction & 1 == 1).map(|direction| self.step(direction))
    }

    /// The same line in other directions, and in those that coincide with them.
    pub fn with_directions(self, directions: u8) -> Line {
        let chosen = Line { directions, ..self };
        let coinciding = (0..8).filter(|&direction| chosen.steps().any(|step| step == self.step(direction)));
        Line { directions: coinciding.fold(0, |bits, direction| bits | 1 << direction), ..self }
    }

    /// Direction words that together select the line's directions.
    fn words(&self) -> Vec<String> {
        if self.directions == u8::MAX {
            return vec![String::new()];
        }
        let (_, long, short) = shape(self.atom).unwrap_or_default();
        let suits = |word: &str| match short {
            0 => word.len() == 1,
            _ => short != long || !word.contains('h'),
        };
        let (mut words, mut left) = (Vec::new(), self.directions);
        for (word, bits) in WORDS.into_iter().filter(|(word, _)| suits(word)) {
            let bits = self.with_directions(bits).directions;
            if bits & !left == 0 {
                left &= !bits;
                // `ffN` is how the narrow pair of an oblique atom is best known.
                let is_doubled = short != 0 && short != long && matches!(word, "f" | "b" | "l" | "r");
                words.push(word.repeat(1 + usize::from(is_doubled)));
            }
        }
        if short == 0 {
            words.sort_by_key(|word| !"vfb".contains(word.as_str()));
            return vec![words.concat()];
        }
        words
    }

    fn modes(&self) -> String {
        let is_plain = self.quiet && self.capture && !self.en_passant;
        let letters = [(self.quiet, 'm'), (self.capture, 'c'), (self.en_passant, 'e')];
        letters
            .into_iter()
            .filter(|&(has, _)| has && !is_plain)
            .map(|(_, letter)| letter)
            .chain(self.hop)
            .collect()
    }

    /// The atom with its range. `both` stands for this `W` line and the like `F` line.
    fn reach(&self, both: bool) -> String {
        let (step, slide) = match self.atom {
            _ if both => ('K', Some('Q')),
            'W' => ('W', Some('R')),
            'F' => ('F', Some('B')),
            atom => (atom, None),
        };
        match (self.range, slide) {
            (1, _) => step.into(),
            (0, Some(slide)) => slide.into(),
            (0, None) => format!("{step}{step}"),
            (range, _) => format!("{}{range}", slide.unwrap_or(step)),
        }
    }

    fn write(&self) -> String {
        if self.lame && "NZ".contains(self.atom) {
            return self.write_bent();
        }
        let rest = format!("{}{}{}", self.modes(), if self.lame { "n" } else { "" }, self.reach(false));
        self.words().iter().map(|word| format!("{word}{rest}")).collect()
    }

    /// A lame oblique leap as legs: one step straight, and the rest diagonally outward.
    fn write_bent(&self) -> String {
        let rest = format!("{}{}W", if self.atom == 'Z' { "af" } else { "" }, self.modes());
        if self.directions == u8::MAX {
            return format!("afs{rest}");
        }
        let legs = "frbl".chars().zip(0..).filter_map(|(first, quarter)| {
            let turn = ["", "l", "r", "s"][usize::from(self.directions.rotate_left(1) >> (2 * quarter) & 3)];
            (!turn.is_empty()).then(|| format!("{first}af{turn}{rest}"))
        });
        legs.collect()
    }
}

/// The terms as one XBetza string.
pub fn write(terms: &[Term]) -> String {
    let mut merged: Vec<Term> = Vec::new();
    for term in terms {
        let alike = merged.iter_mut().find_map(|earlier| match (earlier, term) {
            (Term::Line(earlier), Term::Line(line))
                if Line { directions: line.directions, ..*earlier } == *line =>
            {
                Some((earlier, line.directions))
            }
            _ => None,
        });
        match alike {
            Some((earlier, directions)) => earlier.directions |= directions,
            None => merged.push(term.clone()),
        }
    }
    let has_twin = |line: &Line, atom| {
        line.directions == u8::MAX && merged.contains(&Term::Line(Line { atom, ..*line }))
    };
    let mut text = String::new();
    for term in &merged {
        let word = match term {
            Term::Verbatim(word) => word.clone(),
            Term::Line(line) if line.atom == 'W' && has_twin(line, 'F') => line.modes() + &line.reach(true),
            Term::Line(line) if line.atom == 'F' && has_twin(line, 'W') => continue,
            Term::Line(line) => line.write(),
        };
        // Two terms must not run together into a rider.
        if word.starts_with(|letter: char| letter.is_ascii_uppercase() && text.ends_with(letter)) {
            text.push_str("mc");
        }
        text.push_str(&word);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dialect_is_rewritten() {
        let cases = [
            ("KN", "KN"),
            ("mRcpR", "mRcpR"),
            ("fK", "fWfF"),
            ("fsK", "sWfF"),
            ("fhK", "fsWfF"),
            ("flK", "lWflF"),
            ("frlR", "fsR"),
            ("ffNfsN", "fhN"),
            ("rflbB", "frBblB"),
            ("hrN", "hrN"),
            ("hrF", "F"),
            ("nN", "afsW"),
            ("cnZ", "afsafcW"),
            ("ffnN", "fafsW"),
            ("frnN", "raflW"),
            ("nA", "nA"),
            ("pW", "pR"),
            ("pR1", "gR"),
            ("KK", "Q"),
            ("NN2", "N2"),
            ("LJ", "CZ"),
            ("mNN N", "mNNmcN"),
            ("CC", "CC"),
            ("FyafsF", "FyafsF"),
            ("R12", "R12"),
            ("nC", "nC"),
            ("pN", "pN"),
            ("W[F?R]FX", "W[F?R]FX"),
        ];
        for (theirs, ours) in cases {
            assert_eq!(read(theirs).ok().map(|terms| write(&terms)).as_deref(), Some(ours), "{theirs}");
        }
    }

    #[test]
    fn a_fault_points_at_its_letters() {
        for (text, at) in [("NP", "P"), ("Wé", "é")] {
            assert_eq!(read(text).err().map(|bad| bad.0), Some(at));
        }
    }
}
