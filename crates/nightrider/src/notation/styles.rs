//! The notations of other traditions: long algebraic, shogi's, janggi's, xiangqi's WXF and Thai.

use std::fmt::Write;

use super::MoveError;
use super::letters::{self, push_upper};
use super::spell::{Shown, Speller};
use crate::definition::Tradition;
use crate::{Change, Kind, Move, MoveKind, Origin, Position, Side, Square};

/// A way of writing moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Style {
    /// `g1f3`
    Uci,
    /// `Nf3`
    #[default]
    San,
    /// `Ng1-f3`
    Lan,
    /// `P76`, `S'34`
    Hosking,
    /// `P-7f`, `S*3d`
    Hodges,
    /// `P-76`, `S*34`
    HodgesNumber,
    /// `H02-83`
    Janggi,
    /// `C2=5`
    Wxf,
    /// `ม-ง๒`
    ThaiSan,
    /// `ม ข๑-ง๒`
    ThaiLan,
}

const THAI_FILES: [char; 12] = ['ก', 'ข', 'ค', 'ง', 'จ', 'ฉ', 'ช', 'ญ', 'ต', 'ถ', 'ธ', 'น'];
const THAI_DIGITS: [char; 10] = ['๐', '๑', '๒', '๓', '๔', '๕', '๖', '๗', '๘', '๙'];
/// Thai names by the Latin letters that makruk and its kin give their pieces.
const THAI_PIECES: [(&str, &str); 7] =
    [("k", "ข"), ("mf", "ม็"), ("s", "ค"), ("n", "ม"), ("r", "ร"), ("p", "บ"), ("a", "ว")];
const THAI_PROMOTED: &str = "ง";

impl Style {
    /// Each style, with the name that [`str::parse`] takes.
    pub const NAMED: [(&str, Style); 10] = [
        ("uci", Style::Uci),
        ("san", Style::San),
        ("lan", Style::Lan),
        ("hosking", Style::Hosking),
        ("hodges", Style::Hodges),
        ("hodges-number", Style::HodgesNumber),
        ("janggi", Style::Janggi),
        ("wxf", Style::Wxf),
        ("thai-san", Style::ThaiSan),
        ("thai-lan", Style::ThaiLan),
    ];

    /// The styles that a tradition's players use besides SAN, the most usual first.
    pub fn of(tradition: Tradition) -> &'static [Style] {
        match tradition {
            Tradition::Western => &[],
            Tradition::Shogi => &[Style::HodgesNumber, Style::Hodges, Style::Hosking],
            Tradition::Xiangqi => &[Style::Wxf],
            Tradition::Janggi => &[Style::Janggi],
            Tradition::Thai => &[Style::ThaiSan, Style::ThaiLan],
        }
    }

    fn is_shogi(self) -> bool {
        matches!(self, Style::Hosking | Style::Hodges | Style::HodgesNumber)
    }

    fn shows_check(self) -> bool {
        !(self.is_shogi() || matches!(self, Style::Uci | Style::Wxf))
    }

    fn is_thai(self) -> bool {
        matches!(self, Style::ThaiSan | Style::ThaiLan)
    }
}

impl std::str::FromStr for Style {
    type Err = String;

    fn from_str(name: &str) -> Result<Style, String> {
        let found = Style::NAMED.into_iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        let names = || Style::NAMED.map(|(name, _)| name).join(", ");
        found.map(|(_, style)| style).ok_or_else(|| format!("the notations are {}", names()))
    }
}

impl crate::Rules {
    /// The styles that this game's players use besides SAN, the most usual first.
    pub fn styles(&self) -> &'static [Style] {
        Style::of(self.definition().notation.tradition)
    }
}

impl Position {
    /// A legal move in any style.
    pub fn notate(&self, mv: Move, style: Style) -> String {
        let mut text = String::new();
        write_unsigned(&Speller::new(self, mv, None), style, &mut text);
        if style.shows_check() {
            self.trial_copy().try_check_sign(mv, &mut text);
        }
        text
    }

    /// Appends [`Position::notate`], and is quicker: it tries the move out on this position, not on a copy.
    pub fn write_notated(&mut self, mv: Move, style: Style, text: &mut String) {
        write_unsigned(&Speller::new(self, mv, None), style, text);
        if style.shows_check() {
            self.try_check_sign(mv, text);
        }
    }

    /// The legal moves in any style, in the order of [`Position::legal_moves`].
    pub fn notate_all(&self, style: Style) -> Vec<String> {
        let mut trial = self.trial_copy();
        self.spell_each(|speller| {
            let mut text = String::new();
            write_unsigned(speller, style, &mut text);
            if style.shows_check() {
                trial.try_check_sign(speller.mv, &mut text);
            }
            text
        })
    }

    /// Reads a legal move that is written as [`Position::notate`] writes it, with or without a check sign.
    pub fn parse_notated(&self, text: &str, style: Style) -> Result<Move, MoveError> {
        if matches!(style, Style::Uci | Style::San | Style::Lan) {
            return self.parse_move(text);
        }
        let signs: &[char] = if style.is_shogi() { &[] } else { &['+', '#'] };
        // WXF has a second sign for a sideways move, and shogi players often leave out the one for not promoting.
        let plain = |text: &str| text.trim().trim_end_matches(signs).trim_end_matches('=').replace('.', "=");
        let wanted = plain(text);
        let all = self.legal_moves().into_iter().zip(self.notate_all(style));
        let found: Vec<_> = all.filter(|(_, other)| plain(other) == wanted).map(|(mv, _)| mv).collect();
        self.only_move(text, &found)
    }
}

fn write_unsigned(speller: &Speller, style: Style, text: &mut String) {
    match style {
        Style::Uci => speller.uci(text),
        Style::San | Style::Lan => speller.algebraic(style == Style::Lan, text),
        _ => Scribe { speller, style, text }.whole(),
    }
}

struct Scribe<'a> {
    speller: &'a Speller<'a>,
    style: Style,
    text: &'a mut String,
}

impl Scribe<'_> {
    fn whole(&mut self) {
        let (speller, mv) = (self.speller, self.speller.mv);
        match (mv.kind(), mv.from().zip(mv.to())) {
            (MoveKind::Castle, _) => speller.san_castling(self.text),
            (MoveKind::Drop, _) => self.drop(),
            (MoveKind::Pass, _) if let Some(square) = speller.passer() => self.piece_move(square, square),
            (_, Some((from, to))) => self.piece_move(from, to),
            _ => return speller.pieceless(self.text),
        }
        if let Some((kind, square)) = mv.gate() {
            self.text.push('/');
            self.latin(kind);
            if mv.kind() == MoveKind::Castle {
                self.square(square);
            }
        }
        if let Some(wall) = mv.wall() {
            self.text.push(',');
            self.square(wall);
        }
    }

    fn latin(&mut self, kind: Kind) {
        push_upper(letters::san(self.speller.rules, kind), self.text);
    }

    fn name(&mut self, kind: Kind, origin: Origin) {
        let letters = letters::san(self.speller.rules, kind).to_ascii_lowercase();
        let thai = THAI_PIECES.iter().find(|(latin, _)| letters.len() == 1 && latin.contains(&letters));
        match (origin, thai) {
            (Origin::Flipped(former), _) if self.style.is_shogi() => {
                self.text.push('+');
                self.latin(former);
            }
            (Origin::Promoted(_), _) if self.style.is_thai() => *self.text += THAI_PROMOTED,
            (_, Some((_, name))) if self.style.is_thai() => *self.text += name,
            _ => self.latin(kind),
        }
    }

    fn drop(&mut self) {
        let mv = self.speller.mv;
        let kind = mv.dropped().unwrap_or(Kind(0));
        match mv.change() {
            Some(change) => self.name(change.kind(), Origin::Flipped(kind)),
            None => self.name(kind, Origin::Own),
        }
        *self.text += match self.style {
            Style::Hosking => "'",
            Style::Hodges | Style::HodgesNumber => "*",
            Style::ThaiLan => " @",
            _ => "@",
        };
        self.square(mv.raw_to());
    }

    fn piece_move(&mut self, from: Square, to: Square) {
        let (speller, mv) = (self.speller, self.speller.mv);
        let capture = speller.position.is_capture(mv);
        let link = if capture { "x" } else { "-" };
        let kind = speller.kind_on(from);
        match self.style {
            Style::Wxf => self.wxf(from, to),
            Style::ThaiSan => {
                let is_pawn = speller.rules.piece(kind).pawn;
                if !is_pawn {
                    self.name(kind, self.past(from));
                }
                match mv.from().map_or(Shown::Nothing, |_| speller.shown(capture)) {
                    Shown::Nothing => {}
                    Shown::File => self.file(from),
                    Shown::Rank => self.rank(from),
                    Shown::Square => self.square(from),
                }
                *self.text += if capture || !is_pawn { link } else { "" };
            }
            _ => {
                self.name(kind, self.past(from));
                *self.text += if self.style == Style::ThaiLan { " " } else { "" };
                let shows_origin = !self.style.is_shogi() || self.has_lookalike(from);
                if shows_origin {
                    self.square(from);
                }
                *self.text += if capture || shows_origin || self.style != Style::Hosking { link } else { "" };
            }
        }
        if self.style != Style::Wxf {
            self.square(to);
        }
        if mv.kind() != MoveKind::EnPassant {
            for victim in speller.position.victims_on_the_way(mv) {
                self.text.push('x');
                self.square(victim);
            }
        }
        self.suffix();
    }

    fn suffix(&mut self) {
        let (speller, mv) = (self.speller, self.speller.mv);
        let flips =
            |other: Move| other.from() == mv.from() && matches!(other.change(), Some(Change::Flip(_)));
        match mv.change() {
            Some(Change::Flip(_)) if self.style.is_shogi() => self.text.push('+'),
            Some(Change::Unflip(_)) if self.style.is_shogi() => self.text.push('-'),
            Some(change) => {
                self.text.push('=');
                self.latin(change.kind());
            }
            None if self.style.is_shogi() && mv.from().is_some() && speller.rivals().any(flips) => {
                self.text.push('=')
            }
            None => {}
        }
        speller.distinction(self.text);
    }

    /// How the piece on a square came by its type. Thai names tell a promoted piece even where the rules do not.
    fn past(&self, mut square: Square) -> Origin {
        let position = self.speller.position;
        let origin = position.piece_at(square).map_or(Origin::Own, |piece| piece.origin());
        if origin == Origin::Own && self.style.is_thai() {
            for mv in position.history().rev() {
                match (mv.to() == Some(square), mv.change(), mv.from()) {
                    (false, ..) => {}
                    (_, Some(Change::Promote(kind)), _) => return Origin::Promoted(kind),
                    (_, _, Some(from)) => square = from,
                    (_, _, None) => break,
                }
            }
        }
        origin
    }

    /// Whether another piece with the same shogi name could make the move.
    fn has_lookalike(&self, from: Square) -> bool {
        let (position, mv) = (self.speller.position, self.speller.mv);
        let name = |square| {
            position.piece_at(square).map(|piece| match piece.origin() {
                Origin::Flipped(former) => (former, true),
                _ => (piece.kind(), false),
            })
        };
        let alike =
            |other: Move| other.from().is_some_and(|origin| origin != from && name(origin) == name(from));
        mv.from().is_some()
            && self.speller.rivals().any(|other| alike(other) && other.change() == mv.change())
    }

    fn wxf(&mut self, from: Square, to: Square) {
        let (position, rules) = (self.speller.position, self.speller.rules);
        let (grid, side, kind) = (rules.grid(), position.side(), self.speller.kind_on(from));
        let alike = position.pieces_of(side, kind);
        let on_file = |file: u8| alike.iter().filter(move |&square| grid.file(square) == file);
        let (file, advance) = (grid.file(from), |square| grid.own_rank(side, square));
        let ahead = on_file(file).filter(|&square| advance(square) > advance(from)).count();
        let (count, crowded_files) =
            (on_file(file).count(), (0..grid.files()).filter(|&file| on_file(file).count() > 1).count());

        let numbered = count > 2 || count == 2 && crowded_files > 1;
        if numbered {
            _ = write!(self.text, "{}", ahead + 1);
        } else {
            self.latin(kind);
        }
        let could_follow = |other: Square| {
            let (x, y) = (grid.xy(to).0, grid.xy(other).1 + grid.xy(to).1 - grid.xy(from).1);
            let zone = rules.piece(kind).zone.as_ref();
            grid.square(x, y).is_some_and(|end| zone.is_none_or(|zone| rules.zone(zone, side).contains(end)))
        };
        if !numbered && on_file(file).any(|other| other != from && could_follow(other)) {
            self.text.push(if ahead == 0 { '+' } else { '-' });
        } else {
            self.file(from);
        }
        self.text.push(match advance(to).cmp(&advance(from)) {
            std::cmp::Ordering::Greater => '+',
            std::cmp::Ordering::Less => '-',
            std::cmp::Ordering::Equal => '=',
        });
        if grid.file(to) == file {
            _ = write!(self.text, "{}", advance(to).abs_diff(advance(from)));
        } else {
            self.file(to);
        }
    }

    fn square(&mut self, square: Square) {
        if self.style == Style::Janggi {
            self.rank(square);
            self.file(square);
        } else {
            self.file(square);
            self.rank(square);
        }
    }

    fn file(&mut self, square: Square) {
        let grid = self.speller.rules.grid();
        let file = grid.file(square);
        _ = match self.style {
            Style::ThaiSan | Style::ThaiLan => self.text.write_char(
                THAI_FILES.get(usize::from(file)).copied().unwrap_or(crate::Grid::file_letter(file)),
            ),
            Style::Janggi => write!(self.text, "{}", file + 1),
            Style::Wxf if self.speller.position.side() == Side::Black => write!(self.text, "{}", file + 1),
            _ => write!(self.text, "{}", grid.files() - file),
        };
    }

    fn rank(&mut self, square: Square) {
        let grid = self.speller.rules.grid();
        let from_top = grid.ranks() - grid.rank(square);
        _ = match self.style {
            Style::ThaiSan | Style::ThaiLan => {
                let digits = grid.rank_number(grid.rank(square)).to_string();
                digits
                    .bytes()
                    .try_for_each(|digit| self.text.write_char(THAI_DIGITS[usize::from(digit - b'0')]))
            }
            Style::Hodges => self.text.write_char(crate::Grid::file_letter(from_top - 1)),
            Style::Janggi if from_top == 10 && grid.ranks() == 10 => self.text.write_char('0'),
            Style::Wxf => write!(self.text, "{}", grid.own_rank(self.speller.position.side(), square) + 1),
            _ => write!(self.text, "{from_top}"),
        };
    }
}
