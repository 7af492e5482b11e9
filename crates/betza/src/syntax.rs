//! Text to a syntax tree. What the letters mean is left to later stages.

use crate::directions::Class;
use crate::{Error, Range, Span, limits};

pub struct Term {
    pub span: Span,
    pub body: Body,
}

pub enum Body {
    /// Legs separated by `a`, all of one atom.
    Chain {
        prefix: Vec<Item>,
        atom: Atom,
    },
    Bracket {
        outer: Vec<Letter>,
        legs: Vec<BracketLeg>,
    },
    Special {
        letters: Vec<Letter>,
        atom: Special,
    },
}

pub enum Item {
    Letter(Letter),
    Group(Group),
}

pub struct Group {
    pub span: Span,
    pub letters: Vec<Letter>,
    /// The most copies, if there is a limit.
    pub most: Option<u8>,
}

pub struct BracketLeg {
    pub letters: Vec<Letter>,
    pub atom: Atom,
    /// The leg is the last, or `?` follows it.
    pub may_stop: bool,
}

/// A lower-case letter and its place in the string.
#[derive(Clone, Copy)]
pub struct Letter {
    pub name: u8,
    pub at: usize,
}

impl Letter {
    /// An error that points at this letter and opens with it.
    pub fn fault(self, complaint: &str) -> Error {
        Error::new(self.at..self.at + 1, format!("`{}` {complaint}", self.name as char))
    }
}

/// A leap in all its rotations and reflections.
#[derive(Clone, Copy)]
pub struct Atom {
    pub small: i8,
    pub large: i8,
    pub class: Class,
    /// `R`, `B` or `Q`.
    pub rides: bool,
    pub written_range: Option<Range>,
}

impl Atom {
    pub fn range(self) -> Range {
        self.written_range.unwrap_or(if self.rides { Range::Unlimited } else { Range::Steps(1) })
    }

    pub fn is_leap(self) -> bool {
        self.large > 1
    }
}

#[derive(Clone, Copy)]
pub enum Special {
    Universal,
    Imitate,
    Castle(Option<u8>),
    Drop(Option<u8>),
}

pub fn read(text: &str) -> Result<Vec<Term>, Error> {
    if text.len() > limits::LENGTH {
        let message = format!("this string passes the limit of {} characters", limits::LENGTH);
        return Err(Error::new(text.floor_char_boundary(limits::LENGTH)..text.len(), message));
    }
    let mut reader = Reader { text, at: 0 };
    let mut terms = Vec::new();
    while reader.peek().is_some() {
        let start = reader.at;
        let body = reader.term()?;
        let span = start..reader.at;
        if terms.len() == limits::TERMS {
            return Err(Error::new(span, format!("this piece passes the limit of {} terms", limits::TERMS)));
        }
        terms.push(Term { span, body });
    }
    Ok(terms)
}

/// Whether a string that has been read gives the piece an `e` move: the letter has no other use.
pub fn takes_en_passant(text: &str) -> bool {
    text.contains('e')
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl Reader<'_> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn term(&mut self) -> Result<Body, Error> {
        let start = self.at;
        let prefix = self.prefix()?;
        if self.peek() == Some(b'[') {
            let outer = single_leg(&prefix, "before a bracket, which has legs of its own")?;
            if let [letter @ Letter { name: b't', .. }] = outer[..]
                && !self.text[self.at..].split(']').next().is_some_and(|inside| inside.contains(['-', '?']))
            {
                return Err(
                    letter.fault("before a bracket is Betza's old bent rider: write `t[FR]` as `[F?R]`")
                );
            }
            return Ok(Body::Bracket { outer, legs: self.bracket()? });
        }
        if let Some(atom) = self.special()? {
            let letters = single_leg(&prefix, "with `U`, `I`, `O` or `@`, which have a single leg")?;
            return Ok(Body::Special { letters, atom });
        }
        Ok(Body::Chain { prefix, atom: self.atom(start)? })
    }

    fn letter(&mut self) -> Option<Letter> {
        let name = self.peek().filter(|name| b"fblrvshmcdekpgytxinjouzqa".contains(name))?;
        self.at += 1;
        Some(Letter { name, at: self.at - 1 })
    }

    fn prefix(&mut self) -> Result<Vec<Item>, Error> {
        let mut items = Vec::new();
        let mut groups = 0;
        loop {
            if let Some(letter) = self.letter() {
                items.push(Item::Letter(letter));
            } else if self.peek() == Some(b'(') {
                let group = self.group()?;
                groups += 1;
                if groups > limits::GROUPS {
                    let message = format!("this term passes the limit of {} groups", limits::GROUPS);
                    return Err(Error::new(group.span, message));
                }
                items.push(Item::Group(group));
            } else {
                return Ok(items);
            }
        }
    }

    fn group(&mut self) -> Result<Group, Error> {
        let start = self.at;
        self.at += 1;
        let letters: Vec<_> = std::iter::from_fn(|| self.letter()).collect();
        match self.peek() {
            Some(b')') if letters.is_empty() => {
                return Err(Error::new(start..self.at + 1, "this group is empty"));
            }
            Some(b')') => self.at += 1,
            Some(b'(') => return Err(self.fault("groups do not nest")),
            Some(b'0'..=b'9') => {
                return Err(
                    self.fault("a leap written as `(1,4)` is Bex notation: use an atom, such as `FX`")
                );
            }
            Some(b'A'..=b'Z') => {
                return Err(self.fault(
                    "a group holds small letters only and closes before the atom, as in `(af)2W`; \
                     `(W-F)0` is Betza 2.0, not XBetza",
                ));
            }
            None => return Err(Error::new(start..start + 1, "this `(` is never closed")),
            Some(_) => return Err(self.stray()),
        }
        let most = self.number()?;
        Ok(Group { span: start..self.at, letters, most })
    }

    fn bracket(&mut self) -> Result<Vec<BracketLeg>, Error> {
        let open = self.at;
        let unclosed = || Error::new(open..open + 1, "this `[` is never closed");
        self.at += 1;
        let mut legs = Vec::new();
        loop {
            let start = self.at;
            let letters =
                single_leg(&self.prefix()?, "inside a bracket, where `-` and `?` separate the legs")?;
            match self.peek() {
                None => return Err(unclosed()),
                Some(b'U' | b'I' | b'O' | b'@') => {
                    return Err(self.fault("`U`, `I`, `O` and `@` cannot be legs"));
                }
                Some(b'[') => return Err(self.fault("brackets do not nest")),
                Some(b']') if legs.is_empty() && !letters.is_empty() => {
                    let message = "a bracket with no atom, such as `[cl]`, is Bex notation, not XBetza";
                    return Err(Error::new(open..self.at + 1, message));
                }
                Some(b']' | b'-' | b'?') => {
                    return Err(self.fault("a leg needs an atom here, such as `W` or `R`"));
                }
                Some(_) => {}
            }
            let atom = self.atom(start)?;
            let separator = self.peek().ok_or_else(unclosed)?;
            match separator {
                b'-' | b'?' | b']' => self.at += 1,
                b'a'..=b'z' | b'A'..=b'Z' => {
                    return Err(self.fault("legs in a bracket need `-` or `?` between them"));
                }
                _ => return Err(self.stray()),
            }
            legs.push(BracketLeg { letters, atom, may_stop: separator != b'-' });
            if separator == b']' {
                return Ok(legs);
            }
        }
    }

    fn special(&mut self) -> Result<Option<Special>, Error> {
        Ok(if self.eat(b'U') {
            Some(Special::Universal)
        } else if self.eat(b'I') {
            Some(Special::Imitate)
        } else if self.eat(b'O') {
            Some(Special::Castle(self.number()?))
        } else if self.eat(b'@') {
            Some(Special::Drop(self.number()?))
        } else {
            None
        })
    }

    /// Reads the atom of the letters that begin at `prefix`.
    fn atom(&mut self, prefix: usize) -> Result<Atom, Error> {
        let start = self.at;
        let Some(name) = self.peek() else {
            let message = "these letters need an atom after them: a capital, such as `W`, `N` or `R`";
            return Err(Error::new(prefix..start, message));
        };
        let (mut small, mut large) = match name {
            b'W' | b'R' | b'K' | b'Q' => (0, 1),
            b'F' | b'B' => (1, 1),
            b'D' => (0, 2),
            b'N' => (1, 2),
            b'A' => (2, 2),
            b'H' => (0, 3),
            b'C' | b'L' => (1, 3),
            b'Z' | b'J' => (2, 3),
            b'G' => (3, 3),
            _ => return Err(self.stray()),
        };
        self.at += 1;
        let is_leaper = !b"RBQK".contains(&name);
        while let Some(letter @ (b'X' | b'Y')) = self.peek().filter(|_| is_leaper) {
            (small, large) = if letter == b'X' { (small, large + 3) } else { (small + 2, large + 2) };
            self.at += 1;
            if large > limits::LEAP {
                let message = format!("this leap passes the limit of {} squares", limits::LEAP);
                return Err(Error::new(start..self.at, message));
            }
        }
        let doubled = is_leaper && self.at == start + 1 && self.double(name, prefix < start)?;
        let written_range = if doubled { Some(Range::Unlimited) } else { self.range()? };
        let class = if b"KQ".contains(&name) { Class::King } else { Class::of(small, large) };
        Ok(Atom { small, large, class, rides: b"RBQ".contains(&name), written_range })
    }

    /// Reads the second letter of `NN`, unless it begins an atom of its own, as in `FFX` and `NN2`.
    fn double(&mut self, name: u8, has_prefix: bool) -> Result<bool, Error> {
        match self.text.as_bytes()[self.at..] {
            [second, b'0'..=b'9' | b'*', ..] if second == name && has_prefix => {
                let message =
                    format!("a doubled leaper takes no range: write one `{}` before it", name as char);
                Err(Error::new(self.at + 1..self.at + 2, message))
            }
            [_, b'0'..=b'9' | b'*' | b'X' | b'Y', ..] => Ok(false),
            _ => Ok(self.eat(name)),
        }
    }

    fn range(&mut self) -> Result<Option<Range>, Error> {
        if self.eat(b'*') {
            return Ok(Some(Range::HalfBoard));
        }
        Ok(self.number()?.map(|steps| if steps == 0 { Range::Unlimited } else { Range::Steps(steps) }))
    }

    fn number(&mut self) -> Result<Option<u8>, Error> {
        let start = self.at;
        self.at += self.text[start..].bytes().take_while(u8::is_ascii_digit).count();
        match self.text.as_bytes()[start..self.at] {
            [] => Ok(None),
            [units] => Ok(Some(units - b'0')),
            [b'0', ..] => Err(Error::new(start..self.at, "a number has no leading zero")),
            [tens, units] => Ok(Some((tens - b'0') * 10 + units - b'0')),
            _ => {
                Err(Error::new(start..self.at, "a number has two digits at most; a range of 0 is unlimited"))
            }
        }
    }

    fn next_char(&self) -> char {
        self.text[self.at..].chars().next().unwrap_or_default()
    }

    fn fault(&self, message: impl Into<String>) -> Error {
        Error::new(self.at..self.at + self.next_char().len_utf8(), message)
    }

    /// The error for a character that has no place here, naming the feature it may come from.
    fn stray(&self) -> Error {
        let found = self.next_char();
        let complaint = match found {
            'w' => "has no meaning in XBetza",
            '\'' | '"' | '’' | '”' => {
                "after a letter (an apostrophe or quote) is not supported: \
                 `tp` hops over friends only, and `k` captures royals only"
            }
            '!' => "is not supported in XBetza",
            '+' => "is Bex notation: write the terms one after another",
            '-' => "outside a bracket is Betza 2.0: write legs as `[W-F]`",
            '?' => "separates legs inside a bracket only, as in `[F?R]`",
            ')' | ']' => "closes nothing",
            'X' | 'Y' => "lengthens a leaper and must follow it directly, as in `FX`",
            '0'..='9' | '*' => "is a range, and must follow an atom that has none yet, as in `W4`",
            'A'..='Z' => "is not an atom: the atoms are W F D N A H C L Z J G K R B Q U I O @",
            _ if found.is_whitespace() => {
                return self.fault("XBetza has no spaces: write the terms one after another");
            }
            _ => "is not part of XBetza",
        };
        let shown =
            if found.is_ascii_graphic() { found.to_string() } else { found.escape_debug().to_string() };
        self.fault(format!("`{shown}` {complaint}"))
    }
}

/// The letters of a prefix that may hold no `a` and no group.
fn single_leg(prefix: &[Item], place: &str) -> Result<Vec<Letter>, Error> {
    let letter = |item: &Item| match item {
        Item::Letter(letter) if letter.name == b'a' => Err(letter.fault(&format!("cannot stand {place}"))),
        Item::Letter(letter) => Ok(*letter),
        Item::Group(group) => Err(Error::new(group.span.clone(), format!("a group cannot stand {place}"))),
    };
    prefix.iter().map(letter).collect()
}
