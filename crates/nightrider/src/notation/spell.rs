//! Writes moves in coordinates and in SAN.

use std::cell::OnceCell;
use std::fmt::Write;

use smallvec::SmallVec;

use super::letters::{self, push_upper};
use crate::definition::Wing;
use crate::mechanisms::turn;
use crate::{Change, Kind, Move, MoveKind, Position, Rules, Square};

/// A legal move with both its spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelled {
    /// The move.
    pub mv: Move,
    /// The move in coordinates.
    pub uci: String,
    /// The move in SAN.
    pub san: String,
}

impl Position {
    /// A legal move in coordinates, such as `g1f3`, `e7e8q`, `P@e4` or `c3g7xd4xf6`.
    pub fn uci(&self, mv: Move) -> String {
        let mut text = String::new();
        self.write_uci(mv, &mut text);
        text
    }

    /// Appends [`Position::uci`].
    pub fn write_uci(&self, mv: Move, text: &mut String) {
        Speller::new(self, mv, None).uci(text);
    }

    /// A legal move in SAN, such as `Nf3`, `e8=Q+` or `O-O`.
    pub fn san(&self, mv: Move) -> String {
        let mut text = String::new();
        self.trial_copy().write_san(mv, &mut text);
        text
    }

    /// Appends [`Position::san`], and is quicker: it tries the move out on this position, not on a copy.
    pub fn write_san(&mut self, mv: Move, text: &mut String) {
        Speller::new(self, mv, None).san(text);
        self.try_check_sign(mv, text);
    }

    /// The legal moves in coordinates, in the order of [`Position::legal_moves`].
    pub fn legal_uci(&self) -> Vec<String> {
        self.spell_each(|speller| {
            let mut text = String::new();
            speller.uci(&mut text);
            text
        })
    }

    /// The legal moves with both spellings, in the order of [`Position::legal_moves`].
    pub fn spelled_moves(&self) -> Vec<Spelled> {
        let mut trial = self.trial_copy();
        self.spell_each(|speller| {
            let mut spelled = Spelled { mv: speller.mv, uci: String::new(), san: String::new() };
            speller.uci(&mut spelled.uci);
            speller.san(&mut spelled.san);
            trial.try_check_sign(speller.mv, &mut spelled.san);
            spelled
        })
    }

    /// Both spellings of a move, but for the check sign, which is known once it is played.
    pub(crate) fn spell_unsigned(&self, mv: Move) -> (String, String) {
        let (speller, mut uci, mut san) = (Speller::new(self, mv, None), String::new(), String::new());
        speller.uci(&mut uci);
        speller.san(&mut san);
        (uci, san)
    }

    pub(super) fn spell_each<T>(&self, mut spell: impl FnMut(&Speller) -> T) -> Vec<T> {
        let moves = self.legal_moves();
        let by_target = OnceCell::new();
        let list = MoveList { moves: &moves, by_target: &by_target };
        moves.iter().map(|&mv| spell(&Speller::new(self, mv, Some(list)))).collect()
    }

    /// A copy to try moves on. It costs no more in a long game, unless the rules need the history.
    pub(super) fn trial_copy(&self) -> Position {
        // Under superko, whether a check is mate can depend on earlier positions.
        let mechanisms = &self.rules().game().mechanisms;
        if mechanisms.duties.superko && mechanisms.royalty.guards_royals() {
            self.clone()
        } else {
            self.without_history()
        }
    }

    pub(super) fn try_check_sign(&mut self, mv: Move, text: &mut String) {
        self.play(mv);
        self.write_check_sign(mv, text);
        self.undo();
    }

    /// Appends the sign of the move that has just led here.
    pub(crate) fn write_check_sign(&self, mv: Move, text: &mut String) {
        if mv.kind() != MoveKind::Roll && self.is_royal_check() {
            text.push(if self.count_moves() == 0 { '#' } else { '+' });
        }
    }

    /// The squares other than its destination where a move captures, by file and then by rank.
    pub(super) fn victims_on_the_way(&self, mv: Move) -> SmallVec<Square, 8> {
        let mut victims = match mv.kind() {
            MoveKind::EnPassant | MoveKind::Overtake => return mv.via().into_iter().collect(),
            MoveKind::Compound => self.effect(mv).map(|effect| effect.captures).unwrap_or_default(),
            _ => return SmallVec::new(),
        };
        victims.retain(|victim| Some(*victim) != mv.to());
        victims.sort_unstable_by_key(|&victim| self.rules().grid().xy(victim));
        victims
    }

    pub(super) fn displaced(&self, mv: Move) -> Option<(Square, Square)> {
        matches!(mv.kind(), MoveKind::Compound | MoveKind::Castle)
            .then(|| self.effect(mv)?.displaced)
            .flatten()
    }
}

pub(super) fn castling_wing(position: &Position, mv: Move) -> Wing {
    let file = |square: Option<Square>| square.map(|square| position.rules().grid().file(square));
    if file(mv.via()) > file(mv.from()) { Wing::Kingside } else { Wing::Queenside }
}

/// All the legal moves, for spelling many of them.
#[derive(Clone, Copy)]
pub(super) struct MoveList<'a> {
    moves: &'a [Move],
    by_target: &'a OnceCell<Vec<Move>>,
}

/// How much of its origin SAN gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Nothing,
    File,
    Rank,
    Square,
}

/// Spells one move. A spelling grows only where another legal move would share it.
pub(super) struct Speller<'a> {
    pub position: &'a Position,
    pub rules: &'a Rules,
    pub mv: Move,
    list: Option<MoveList<'a>>,
    same_target: OnceCell<Vec<Move>>,
}

impl<'a> Speller<'a> {
    pub fn new(position: &'a Position, mv: Move, list: Option<MoveList<'a>>) -> Self {
        Speller { position, rules: position.rules(), mv, list, same_target: OnceCell::new() }
    }

    /// The other legal moves with this move's destination and wall.
    pub fn rivals(&self) -> impl Iterator<Item = Move> + Clone {
        let key = |mv: &Move| (mv.to(), mv.wall());
        let moves = match self.list {
            Some(list) => {
                let sorted = list.by_target.get_or_init(|| {
                    let mut sorted = list.moves.to_vec();
                    sorted.sort_unstable_by_key(key);
                    sorted
                });
                let rest = &sorted[sorted.partition_point(|mv| key(mv) < key(&self.mv))..];
                &rest[..rest.partition_point(|mv| key(mv) == key(&self.mv))]
            }
            None => self.same_target.get_or_init(|| {
                let mut moves = Vec::new();
                self.position.legal_moves_to(self.mv.raw_to(), &mut moves);
                moves
            }),
        };
        moves.iter().copied().filter(move |&other| other != self.mv && other.wall() == self.mv.wall())
    }

    /// The rivals made by the same piece.
    fn twins(&self) -> impl Iterator<Item = Move> {
        self.rivals().filter(|other| other.from() == self.mv.from())
    }

    /// Whether a twin would be written with the same squares and suffix.
    fn has_double(&self) -> bool {
        let named = |mv: Move| mv.change().filter(|change| !matches!(change, Change::Automatic(_)));
        self.twins().any(|twin| named(twin) == named(self.mv) && twin.gate() == self.mv.gate())
    }

    fn any_other(&self, test: impl Fn(Move) -> bool) -> bool {
        let is_other = |&other: &Move| other != self.mv && other.wall() == self.mv.wall() && test(other);
        match self.list {
            Some(list) => list.moves.iter().any(is_other),
            None => self.position.legal_moves().iter().any(is_other),
        }
    }

    #[inline]
    pub fn square(&self, square: Square, text: &mut String) {
        self.rules.grid().write_name(square, text);
    }

    pub fn kind_on(&self, square: Square) -> Kind {
        self.position.piece_at(square).map_or(Kind(0), |piece| piece.kind())
    }

    /// The piece that this pass is written with, unless it is written as a word.
    pub fn passer(&self) -> Option<Square> {
        let square =
            turn::passer(self.position.view()).filter(|_| !self.rules.definition().notation.pass_word)?;
        // Another piece can arrive there by a push, a swap or a capture of its own side.
        let reads_alike =
            |mv: Move| mv.to() == Some(square) && (mv.from() != Some(square) || mv.change().is_none());
        (!self.any_other(reads_alike)).then_some(square)
    }

    pub fn uci(&self, text: &mut String) {
        let (mv, mut to) = (self.mv, self.mv.raw_to());
        match mv.kind() {
            MoveKind::Plain if mv.is_bare() => {
                self.square(mv.raw_from(), text);
                return self.square(to, text);
            }
            MoveKind::Roll | MoveKind::Wall => return self.pieceless(text),
            MoveKind::Pass => match self.passer() {
                Some(square) => {
                    to = square;
                    self.square(square, text);
                    self.square(square, text);
                }
                None => return self.pieceless(text),
            },
            MoveKind::Drop => self.drop(false, text),
            MoveKind::Castle => to = self.uci_castling(text),
            _ => {
                self.square(mv.raw_from(), text);
                self.square(to, text);
                self.victims(text);
                self.uci_suffix(text);
            }
        }
        if let Some(wall) = mv.wall() {
            text.push(',');
            self.square(to, text);
            self.square(wall, text);
        }
    }

    /// A roll, a wall alone, or a pass as a word.
    pub fn pieceless(&self, text: &mut String) {
        match self.mv.kind() {
            MoveKind::Roll => _ = write!(text, "roll{}", self.mv.rolled().unwrap_or(0)),
            MoveKind::Wall => text.push('*'),
            _ => text.push_str(if self.mv.wall().is_some() { "pass," } else { "pass" }),
        }
        if let Some(wall) = self.mv.wall() {
            self.square(wall, text);
        }
    }

    pub fn drop(&self, san: bool, text: &mut String) {
        let kind = self.mv.dropped().unwrap_or(Kind(0));
        let flipped = self.mv.change().filter(|change| matches!(change, Change::Flip(_))).map(Change::kind);
        let other_drops = || self.rivals().filter(|other| other.kind() == MoveKind::Drop);
        if self.rules.definition().notation.drop_id || other_drops().next().is_some() {
            let shown = flipped.unwrap_or(kind);
            let letters = letters::san(self.rules, shown);
            let looks_alike = |other: Move| {
                let other = other.change().map(Change::kind).or(other.dropped());
                other.is_some_and(|other| letters::alike(self.rules, shown, other))
            };
            if san
                && letters::by_id(self.rules.definition(), letters) == Some(shown)
                && !(letters.starts_with('+') && self.rules.definition().hands.drop_flipped)
                && !(flipped.is_some() && other_drops().any(looks_alike))
            {
                push_upper(letters, text);
            } else {
                text.extend(flipped.map(|_| '+'));
                push_upper(self.rules.id(kind), text);
            }
        }
        text.push('@');
        self.square(self.mv.raw_to(), text);
    }

    /// Returns the square that is written as the destination.
    fn uci_castling(&self, text: &mut String) -> Square {
        let (mv, king, to, partner) = (self.mv, self.mv.raw_from(), self.mv.raw_to(), self.mv.raw_via());
        let gates_on_partner = mv.gate().is_some_and(|(_, square)| square == partner);
        let onto_partner = gates_on_partner || self.position.is_chess960() || king == to || self.has_double();
        let (first, second) = if gates_on_partner { (partner, king) } else { (king, partner) };
        let taken = |other: Move| match other.kind() {
            MoveKind::Castle => (other.from(), other.via(), other.gate()) == (mv.from(), mv.via(), mv.gate()),
            MoveKind::Push => false,
            _ => (other.from(), other.to()) == (Some(first), Some(second)),
        };
        let in_full = onto_partner && self.any_other(taken);
        let (first, second) = if onto_partner && !in_full { (first, second) } else { (king, to) };
        self.square(first, text);
        self.square(second, text);
        if in_full {
            self.displacement(text);
            self.san_gate(text);
        } else if let Some((kind, _)) = mv.gate() {
            text.push_str(self.rules.id(kind));
        }
        second
    }

    pub fn victims(&self, text: &mut String) {
        if self.mv.kind() != MoveKind::EnPassant || self.has_double() {
            for victim in self.position.victims_on_the_way(self.mv) {
                text.push('x');
                self.square(victim, text);
            }
        }
    }

    fn uci_suffix(&self, text: &mut String) {
        let length = text.len();
        match self.mv.change() {
            Some(Change::Promote(kind)) => text.push_str(self.rules.id(kind)),
            Some(Change::Automatic(kind)) if self.twins().any(|twin| twin.change() != self.mv.change()) => {
                text.push_str(self.rules.id(kind));
            }
            Some(Change::Flip(_)) => text.push('+'),
            Some(Change::Unflip(_)) => text.push('-'),
            Some(Change::Automatic(_)) | None => {}
        }
        self.distinction(text);
        if let Some((kind, _)) = self.mv.gate() {
            if text.len() > length || self.twins().any(|twin| twin.change().map(Change::kind) == Some(kind)) {
                text.push('/');
            }
            text.push_str(self.rules.id(kind));
        }
    }

    /// Tells a push or a swap from another move between the same squares.
    pub fn distinction(&self, text: &mut String) {
        let castles_onto = |other: Move| {
            other.kind() == MoveKind::Castle && (other.from(), other.via()) == (self.mv.from(), self.mv.to())
        };
        let may_castle = || self.position.is_unmoved(self.mv.raw_to()) && self.any_other(castles_onto);
        match self.mv.kind() {
            MoveKind::Push if self.has_double() || may_castle() => text.push_str(":push"),
            MoveKind::Compound if self.has_double() => self.displacement(text),
            _ => {}
        }
    }

    fn displacement(&self, text: &mut String) {
        if let Some((from, to)) = self.position.displaced(self.mv) {
            text.push(':');
            self.square(from, text);
            self.square(to, text);
            let swaps_alike = |twin: Move| {
                twin.kind() == MoveKind::Compound && self.position.displaced(twin) == Some((from, to))
            };
            if self.mv.kind() == MoveKind::Castle && self.twins().any(swaps_alike) {
                text.push_str(":castle");
            }
        }
    }

    /// SAN without its check sign.
    pub fn san(&self, text: &mut String) {
        self.algebraic(false, text);
    }

    /// SAN or, with `long`, the form that always gives the origin.
    pub fn algebraic(&self, long: bool, text: &mut String) {
        let mv = self.mv;
        match mv.kind() {
            MoveKind::Roll | MoveKind::Wall => return self.pieceless(text),
            MoveKind::Pass => match self.passer() {
                Some(square) => {
                    self.letters(self.kind_on(square), text);
                    if long {
                        self.square(square, text);
                        text.push('-');
                    }
                    self.square(square, text);
                }
                None => return self.pieceless(text),
            },
            MoveKind::Drop => self.drop(true, text),
            MoveKind::Castle => self.san_castling(text),
            _ => self.san_piece_move(long, text),
        }
        self.san_gate(text);
        if let Some(wall) = mv.wall() {
            text.push(',');
            self.square(wall, text);
        }
    }

    fn letters(&self, kind: Kind, text: &mut String) {
        if !self.rules.piece(kind).pawn {
            push_upper(letters::san(self.rules, kind), text);
        }
    }

    pub fn san_castling(&self, text: &mut String) {
        let (mv, wing) = (self.mv, castling_wing(self.position, self.mv));
        let same_wing = |other: Move| {
            other.kind() == MoveKind::Castle
                && castling_wing(self.position, other) == wing
                && other.gate() == mv.gate()
        };
        if self.any_other(same_wing) {
            push_upper(letters::san(self.rules, self.kind_on(mv.raw_from())), text);
            self.square(mv.raw_from(), text);
            self.square(mv.raw_to(), text);
            self.displacement(text);
        } else {
            text.push_str(if wing == Wing::Kingside { "O-O" } else { "O-O-O" });
        }
    }

    pub fn san_gate(&self, text: &mut String) {
        if let Some((kind, square)) = self.mv.gate() {
            let letters = letters::san(self.rules, kind);
            let is_own = letters::by_id(self.rules.definition(), letters) == Some(kind);
            text.push('/');
            push_upper(if is_own { letters } else { self.rules.id(kind) }, text);
            if self.mv.kind() == MoveKind::Castle {
                self.square(square, text);
            }
        }
    }

    fn san_piece_move(&self, long: bool, text: &mut String) {
        let (mv, from, grid) = (self.mv, self.mv.raw_from(), self.rules.grid());
        let (kind, capture) = (self.kind_on(from), self.position.is_capture(mv));
        if let Some(suffix) = self.suffix_of_unclear_change() {
            self.square(from, text);
            self.square(mv.raw_to(), text);
            self.victims(text);
            text.push_str(suffix);
            return self.distinction(text);
        }
        let shown = if long { Shown::Square } else { self.shown(capture) };
        let is_pawn = self.rules.piece(kind).pawn;
        // Without its letter, such a move would read as coordinates or as another piece's route.
        let needs_letter = !long && is_pawn && shown == Shown::Square && !capture && mv.change().is_none();
        if !is_pawn || needs_letter {
            push_upper(letters::san(self.rules, kind), text);
        }
        if matches!(shown, Shown::File | Shown::Square) {
            text.push(crate::Grid::file_letter(grid.file(from)));
        }
        if matches!(shown, Shown::Rank | Shown::Square) {
            _ = write!(text, "{}", grid.rank_number(grid.rank(from)));
        }
        if capture || long {
            text.push(if capture { 'x' } else { '-' });
        }
        self.square(mv.raw_to(), text);
        self.victims(text);
        if let Some(change) = mv.change() {
            text.push('=');
            push_upper(letters::san(self.rules, change.kind()), text);
        }
        self.distinction(text);
    }

    /// What coordinates write for a change of type that SAN's letters could not tell from another.
    fn suffix_of_unclear_change(&self) -> Option<&str> {
        let change = self.mv.change()?;
        let (suffix, is_flip) = match change {
            Change::Flip(_) => ("+", true),
            Change::Unflip(_) => ("-", true),
            _ => (self.rules.id(change.kind()), false),
        };
        let differs = |other: Change| if is_flip { other != change } else { other.kind() != change.kind() };
        let is_alike =
            |other: Change| differs(other) && letters::alike(self.rules, other.kind(), change.kind());
        self.twins().filter_map(Move::change).any(is_alike).then_some(suffix)
    }

    /// How much of the origin tells this piece from the others that could make the same move.
    pub fn shown(&self, capture: bool) -> Shown {
        let (mv, from, grid) = (self.mv, self.mv.raw_from(), self.rules.grid());
        let kind = self.kind_on(from);
        let piece = self.rules.piece(kind);
        let promotes_standing = || {
            piece.promotes.iter().any(|rule| rule.when == crate::definition::Trigger::Standing)
                && mv.to() != mv.from()
        };
        if piece.pawn && mv.change().is_some() && promotes_standing() {
            return Shown::Square;
        }
        let named = |mv: Move| mv.change().map(|change| letters::san(self.rules, change.kind()));
        let is_alike = |other: Kind| {
            if piece.pawn { self.rules.piece(other).pawn } else { letters::alike(self.rules, kind, other) }
        };
        let others = self.rivals().filter_map(|other| {
            let origin = other.from().filter(|&origin| origin != from && is_alike(self.kind_on(origin)))?;
            let unnamed = named(mv).is_none() && matches!(other.change(), Some(Change::Automatic(_)));
            let both_unflip = [mv, other].iter().all(|mv| matches!(mv.change(), Some(Change::Unflip(_))));
            let same = (unnamed || both_unflip || named(other) == named(mv))
                && other.gate().map(|(kind, _)| kind) == mv.gate().map(|(kind, _)| kind)
                && self.position.is_capture(other) == capture;
            same.then_some(origin)
        });
        let (mut any, mut same_file, mut same_rank) = (piece.pawn && capture, false, false);
        for origin in others {
            any = true;
            same_file |= grid.file(origin) == grid.file(from);
            same_rank |= grid.rank(origin) == grid.rank(from);
        }
        let has_file_x = grid.parse_file('x').is_some();
        match (any, same_file, same_rank) {
            (false, ..) => Shown::Nothing,
            _ if has_file_x => Shown::Square,
            (_, false, _) => Shown::File,
            (_, _, false) if !(piece.pawn && capture) => Shown::Rank,
            _ => Shown::Square,
        }
    }
}
