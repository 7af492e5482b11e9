//! What the text of a move says, before any position is asked.

use smallvec::SmallVec;

use super::{MoveError, letters, quote};
use crate::definition::Wing;
use crate::{Kind, Rules, Square};

/// A move as written, in coordinates or SAN. [`Position::resolve`](crate::Position::resolve) finds the legal
/// move that it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveText {
    /// What is moved, dropped or rolled.
    pub action: Action,
    /// `/H`. In coordinates the gated piece is a [`Suffix::Letter`].
    pub gate: Option<Gate>,
    /// `,e5` or `,e4e5`; for [`Action::Wall`], `*e5`.
    pub wall: Option<Square>,
    /// It ends in a `+` that was taken for a check sign.
    pub plus: bool,
}

/// The main part of a written move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// A move of a piece.
    Piece(PieceMove),
    /// `O-O` or `O-O-O`. In coordinates castling is a piece's move.
    Castle(Wing),
    /// `P@e4`, `+P@e4` or `@e4`.
    Drop {
        /// The type, if the text names one.
        kind: Option<Kind>,
        /// Whether a `+` stands before it.
        flipped: bool,
        /// The destination.
        to: Square,
    },
    /// A pass.
    Pass,
    /// A wall alone.
    Wall,
    /// A roll of the die, with its face.
    Roll(u8),
}

/// A move of a piece, as far as the text describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceMove {
    /// The first type with the letters written. Without it or a whole origin, the piece is a pawn.
    pub kind: Option<Kind>,
    /// The file of the origin, from 0.
    pub file: Option<u8>,
    /// The rank of the origin, from 0.
    pub rank: Option<u8>,
    /// An `x` stands before the destination.
    pub capture: bool,
    /// The destination.
    pub to: Square,
    /// The stops of a route such as `e4e5,e5f6`, without its ends.
    pub stops: SmallVec<Square, 4>,
    /// The captures elsewhere than on the destination: `c3g7xd4xf6`.
    pub victims: SmallVec<Square, 4>,
    /// What follows the squares.
    pub suffix: Option<Suffix>,
    /// `:h1f1`: another piece is moved as well.
    pub displaced: Option<(Square, Square)>,
    /// `:push`.
    pub push: bool,
    /// `:castle`, which tells castling from a swap with the same squares.
    pub castle: bool,
}

/// What follows the squares of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suffix {
    /// `e7e8q`: the new type or, failing that, a piece to gate in.
    Letter(Kind),
    /// `e8=Q`: the first type with the letters of the new one.
    Becomes(Kind),
    /// `b2h8+`: a flip or, failing that, a check.
    Plus,
    /// `b2h8-`.
    Unflip,
}

/// A piece that enters from the hand behind the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// The type that enters.
    pub kind: Kind,
    /// Its square, if the text names one.
    pub square: Option<Square>,
}

impl PieceMove {
    /// A move of which only the destination is known.
    pub fn to(to: Square) -> PieceMove {
        PieceMove {
            kind: None,
            file: None,
            rank: None,
            capture: false,
            to,
            stops: SmallVec::new(),
            victims: SmallVec::new(),
            suffix: None,
            displaced: None,
            push: false,
            castle: false,
        }
    }

    /// The origin, if both its file and its rank are written.
    pub fn from(&self, rules: &Rules) -> Option<Square> {
        rules.grid().square(self.file?.into(), self.rank?.into())
    }
}

impl MoveText {
    /// Reads a move in coordinates or SAN. Check signs and annotations such as `!?` are passed over.
    pub fn parse(rules: &Rules, text: &str) -> Result<MoveText, MoveError> {
        let mut scanner = Scanner { rules, rest: text.trim() };
        scanner.whole().map_err(|flaw| {
            let reason = match flaw {
                Flaw::Form => "write it in coordinates, like e2e4, or in SAN, like Nf3".into(),
                Flaw::OffBoard(name) => format!("the board has no {}", quote(name)),
                Flaw::Piece(id) => {
                    format!("the game has no piece {}: {}", quote(id), letters::known(rules.definition()))
                }
                Flaw::BrokenRoute => "each leg must start where the last one ended".into(),
            };
            MoveError::Invalid(format!("{} is not a move: {reason}", quote(text)))
        })
    }
}

enum Flaw<'a> {
    Form,
    OffBoard(&'a str),
    Piece(&'a str),
    BrokenRoute,
}

struct Scanner<'a> {
    rules: &'a Rules,
    rest: &'a str,
}

type Scan<'a, T> = Result<T, Flaw<'a>>;

impl<'a> Scanner<'a> {
    #[inline]
    fn byte(&self, index: usize) -> u8 {
        self.rest.as_bytes().get(index).copied().unwrap_or(0)
    }

    #[inline]
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    #[inline]
    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// The end of the run of bytes that pass a test, from `start` on.
    #[inline]
    fn run(&self, start: usize, test: impl Fn(&u8) -> bool) -> usize {
        start + self.rest.bytes().skip(start).take_while(test).count()
    }

    #[inline]
    fn square_at(&self, index: usize) -> bool {
        self.byte(index).is_ascii_lowercase() && self.byte(index + 1).is_ascii_digit()
    }

    #[inline]
    fn square(&mut self) -> Scan<'a, Square> {
        if !self.square_at(0) {
            return Err(Flaw::Form);
        }
        let name = self.advance(self.run(2, u8::is_ascii_digit));
        self.rules.grid().parse(name).ok_or(Flaw::OffBoard(name))
    }

    /// Takes an `x` that stands before a square, and so cannot be a file.
    #[inline]
    fn capture_sign(&mut self) -> bool {
        self.square_at(1) && self.eat("x")
    }

    /// Takes `N`, `+T`, `LN` or `(LN)`, in the case that `test` allows.
    #[inline]
    fn letters(&mut self, test: impl Fn(&u8) -> bool) -> Option<&'a str> {
        if self.byte(0) == b'(' {
            let (inner, rest) = self.rest[1..].split_once(')')?;
            self.rest = rest;
            return Some(inner);
        }
        let signs = self.run(0, |&byte| byte == b'+');
        let end = self.run(signs, test);
        (end > signs).then(|| self.advance(end))
    }

    fn by_id(&self, id: &'a str) -> Scan<'a, Kind> {
        letters::by_id(self.rules.definition(), id).ok_or(Flaw::Piece(id))
    }

    fn by_san(&self, id: &'a str) -> Scan<'a, Kind> {
        letters::by_san(self.rules.definition(), id).ok_or(Flaw::Piece(id))
    }

    fn whole(&mut self) -> Scan<'a, MoveText> {
        let mut text = MoveText { action: self.action()?, gate: None, wall: None, plus: false };
        if text.action == Action::Wall {
            text.wall = Some(self.square()?);
        }
        if self.eat("/") {
            let (id, rest) = match self.letters(u8::is_ascii_uppercase) {
                Some(id) => (id, self.rest),
                None => (self.letters(u8::is_ascii_lowercase).ok_or(Flaw::Form)?, self.rest),
            };
            let square =
                rest.starts_with(|c: char| c.is_ascii_lowercase()).then(|| self.square()).transpose()?;
            text.gate = Some(Gate { kind: self.by_id(id)?, square });
        }
        if self.eat(",") {
            let first = self.square()?;
            text.wall = Some(if self.square_at(0) { self.square()? } else { first });
        }
        text.plus = self.advance(self.run(0, |byte| b"+#!?".contains(byte))).starts_with('+');
        if self.rest.is_empty() || self.rest.trim_start() == "e.p." { Ok(text) } else { Err(Flaw::Form) }
    }

    fn action(&mut self) -> Scan<'a, Action> {
        if matches!(self.byte(1), b'-' | b'0' | b'@' | b'a' | b'o') {
            if ["O-O-O", "0-0-0", "o-o-o"].iter().any(|word| self.eat(word)) {
                return Ok(Action::Castle(Wing::Queenside));
            } else if ["O-O", "0-0", "o-o"].iter().any(|word| self.eat(word)) {
                return Ok(Action::Castle(Wing::Kingside));
            } else if ["pass", "Pass", "--", "0000", "@@@@"].iter().any(|word| self.eat(word)) {
                return Ok(Action::Pass);
            } else if self.rest.starts_with("roll") && self.byte(4).is_ascii_digit() {
                let word = self.advance(self.run(4, u8::is_ascii_digit));
                return word[4..].parse().map(Action::Roll).map_err(|_| Flaw::Form);
            }
        }
        if self.eat("*") {
            Ok(Action::Wall)
        } else if self.rest.bytes().any(|byte| byte == b'@') {
            self.drop()
        } else {
            self.piece_move().map(Action::Piece)
        }
    }

    fn drop(&mut self) -> Scan<'a, Action> {
        let (kind, flipped) = match self.letters(u8::is_ascii_alphabetic) {
            None => (None, false),
            Some(id) => match id.strip_prefix('+').map(|base| self.by_id(base)) {
                Some(Ok(base)) if self.rules.definition().hands.drop_flipped => (Some(base), true),
                Some(Ok(base)) => self.by_id(id).map_or((Some(base), true), |kind| (Some(kind), false)),
                _ => (Some(self.by_id(id)?), false),
            },
        };
        if !self.eat("@") {
            return Err(Flaw::Form);
        }
        Ok(Action::Drop { kind, flipped, to: self.square()? })
    }

    fn piece_move(&mut self) -> Scan<'a, PieceMove> {
        let grid = self.rules.grid();
        let kind = self.letters(u8::is_ascii_uppercase).map(|id| self.by_san(id)).transpose()?;
        let (mut file, mut rank, mut capture) = (None, None, self.capture_sign());
        if !capture && !self.square_at(0) {
            if self.byte(0).is_ascii_digit() {
                let name = self.advance(self.run(0, u8::is_ascii_digit));
                let found = (0..grid.ranks()).find(|&rank| name.parse() == Ok(grid.rank_number(rank)));
                rank = Some(found.ok_or(Flaw::Form)?);
            } else if self.byte(0).is_ascii_lowercase() {
                file = Some(self.advance(1).as_bytes()[0] - b'a');
            }
            capture = self.capture_sign();
        }
        let mut to = self.square()?;
        if file.is_some_and(|file| file >= grid.files()) {
            return Err(Flaw::Form);
        }

        let mut coordinates = false;
        if (file, rank, capture) == (None, None, false) {
            capture = self.capture_sign();
            let dash = self.square_at(1) && self.eat("-");
            if self.square_at(0) {
                coordinates = kind.is_none() && !capture && !dash;
                (file, rank) = (Some(grid.file(to)), Some(grid.rank(to)));
                to = self.square()?;
            }
        }
        let mut mv = PieceMove { kind, file, rank, capture, ..PieceMove::to(to) };
        self.route(&mut mv)?;
        mv.suffix = self.suffix(coordinates)?;
        if self.eat(":") {
            mv.push = self.eat("push");
            if !mv.push {
                mv.displaced = Some((self.square()?, self.square()?));
                mv.castle = self.eat(":castle");
            }
        }
        Ok(mv)
    }

    /// Takes further legs, or the victims.
    fn route(&mut self, mv: &mut PieceMove) -> Scan<'a, ()> {
        // Where walls are placed, the last leg is the wall.
        let walls = usize::from(self.rules.definition().walls.is_some());
        while self.byte(0) == b',' && self.rest.bytes().filter(|&byte| byte == b',').nth(walls).is_some() {
            self.advance(1);
            if self.square()? != mv.to {
                return Err(Flaw::BrokenRoute);
            }
            mv.stops.push(std::mem::replace(&mut mv.to, self.square()?));
        }
        while self.capture_sign() {
            mv.victims.push(self.square()?);
        }
        // Draughts players list the landings, `c3xe5xg7`, which only a pawn's SAN could be mistaken for.
        if mv.capture
            && mv.kind.is_none()
            && let Some(&last) = mv.victims.last()
            && !self.rules.definition().pieces.values().any(|piece| piece.pawn)
        {
            mv.victims.pop();
            mv.stops.push(std::mem::replace(&mut mv.to, last));
            mv.stops.append(&mut mv.victims);
        }
        Ok(())
    }

    fn suffix(&mut self, coordinates: bool) -> Scan<'a, Option<Suffix>> {
        if self.rest.is_empty() || self.rest.starts_with("e.p.") {
            return Ok(None);
        }
        let equals = self.eat("=");
        Ok(match self.letters(u8::is_ascii_alphabetic) {
            Some(id) if coordinates && !equals => Some(Suffix::Letter(self.by_id(id)?)),
            Some(id) => Some(Suffix::Becomes(self.by_san(id)?)),
            None if coordinates && !equals && self.eat("+") => Some(Suffix::Plus),
            None if coordinates && !equals && self.eat("-") => Some(Suffix::Unflip),
            None => None,
        })
    }
}
