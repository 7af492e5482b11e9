//! The rights field. Castling, gating and first moves all come down to which pieces have not moved.

use super::{FenError, Word};
use crate::definition::{Captured, RightsStyle, Wing};
use crate::{Occupant, Piece, Rules, Setup, Side, Square, SquareSet};

const WINGS: [(Wing, char); 2] = [(Wing::Kingside, 'K'), (Wing::Queenside, 'Q')];

fn piece_on(setup: &Setup, square: Square) -> Option<Piece> {
    match setup.board[square.index()] {
        Occupant::Piece(piece) => Some(piece),
        _ => None,
    }
}

/// One side's view of the rights field.
struct Home<'a> {
    rules: &'a Rules,
    setup: &'a Setup,
    side: Side,
}

impl Home<'_> {
    /// The side's pieces on its castling rank, from the first file.
    fn row(&self) -> impl DoubleEndedIterator<Item = (Square, Piece)> + Clone {
        let (grid, rank) = (self.rules.grid(), self.rules.castling(self.side).rank);
        (0..grid.files())
            .filter_map(move |file| grid.square(file.into(), rank.into()))
            .filter_map(|square| Some((square, piece_on(self.setup, square)?)))
            .filter(|(_, piece)| piece.side() == self.side)
    }

    fn kings(&self) -> impl Iterator<Item = Square> + Clone {
        let kings = self.rules.castling(self.side).kings;
        self.row().filter(move |(_, piece)| kings.contains(piece.kind())).map(|(square, _)| square)
    }

    fn partners(&self) -> impl DoubleEndedIterator<Item = Square> {
        let partners = self.rules.castling(self.side).partners;
        self.row().filter(move |(_, piece)| partners.contains(piece.kind())).map(|(square, _)| square)
    }

    fn royals(&self) -> impl Iterator<Item = Square> {
        self.rules.grid().squares().filter(|&square| {
            piece_on(self.setup, square)
                .is_some_and(|piece| piece.side() == self.side && self.rules.piece(piece.kind()).royal)
        })
    }

    /// The piece that castles, unless the field names another.
    fn usual_king(&self) -> Option<Square> {
        if self.setup.chess960 || self.kings().count() == 1 {
            return self.kings().next();
        }
        self.kings().find(|&square| self.rules.grid().file(square) == self.rules.castling(self.side).file)
    }

    /// The partner that `K` or `Q` stands for.
    fn outer_partner(&self, wing: Wing, king: Square) -> Option<Square> {
        let file = |square| self.rules.grid().file(square);
        let [kingside, queenside] = self.rules.castling(self.side).partner_files;
        match wing {
            Wing::Kingside => self.partners().rfind(|&square| file(square) <= kingside && square > king),
            Wing::Queenside => self.partners().find(|&square| file(square) >= queenside && square < king),
        }
    }

    /// Whether a file letter stands for any unmoved piece there, rather than for a castling right.
    fn shows_files(&self) -> bool {
        let definition = self.rules.definition();
        if definition.hands.gating {
            definition.hands.captured != Captured::Nobody
                || self.setup.hands[self.side].iter().any(|&count| count > 0)
        } else {
            definition.notation.rights == RightsStyle::Files
        }
    }

    fn shows_royals(&self) -> bool {
        self.rules.definition().notation.rights == RightsStyle::Royal
    }

    /// The marks that this side's letters give. A right whose pieces are missing gives none.
    fn read(&self, letters: impl Iterator<Item = char>) -> SquareSet {
        let mut marks = SquareSet::EMPTY;
        let mut named_king = None;
        for letter in letters {
            let king = named_king.or_else(|| self.usual_king());
            let wing = WINGS.iter().find(|&&(_, sign)| sign == letter).map(|&(wing, _)| wing);
            let on_file =
                self.row().map(|(square, _)| square).find(|&square| self.file_letter(square) == letter);
            let partner = match (wing, on_file) {
                (Some(Wing::Kingside), _) if self.shows_royals() => {
                    marks |= self.royals().collect();
                    None
                }
                (Some(wing), _) if !self.rules.castling(self.side).kings.is_empty() => {
                    // Where no piece can castle there, the letter still stands for the gates that it implies.
                    let corner = || {
                        let file = self.rules.castling(self.side).partner_files[wing as usize];
                        self.row()
                            .map(|(square, _)| square)
                            .find(|&at| self.shows_files() && self.rules.grid().file(at) == file)
                    };
                    king.and_then(|king| self.outer_partner(wing, king).or_else(corner))
                }
                (_, Some(square)) if self.shows_files() => {
                    marks.insert(square);
                    None
                }
                (_, Some(square)) if named_king.is_none() && self.kings().any(|king| king == square) => {
                    named_king = Some(square);
                    None
                }
                _ => on_file.filter(|&square| self.partners().any(|partner| partner == square)),
            };
            if let Some((king, partner)) = king.zip(partner) {
                marks.insert(king);
                marks.insert(partner);
            }
        }
        marks
    }

    fn file_letter(&self, square: Square) -> char {
        crate::Grid::file_letter(self.rules.grid().file(square)).to_ascii_uppercase()
    }

    /// This side's letters, in upper case.
    fn write(&self) -> String {
        let unmoved = |square: &Square| self.setup.unmoved.contains(*square);
        if self.shows_royals() {
            return self.royals().find(unmoved).map(|_| 'K').into_iter().collect();
        }
        let mut letters = String::new();
        let mut implied = SquareSet::EMPTY;
        let usual = self.usual_king();
        if let Some(king) = usual.filter(unmoved).or_else(|| self.kings().find(unmoved)) {
            let partners = [
                self.partners().filter(unmoved).rfind(|&square| square > king),
                self.partners().filter(unmoved).find(|&square| square < king),
            ];
            let needs_naming = usual != Some(king) || self.setup.chess960 && self.kings().count() > 1;
            if needs_naming && partners != [None; 2] && !self.shows_files() {
                letters.push(self.file_letter(king));
            }
            for ((wing, sign), partner) in WINGS.into_iter().zip(partners) {
                let Some(partner) = partner else { continue };
                implied.insert(partner);
                if self.setup.chess960 || self.outer_partner(wing, king) != Some(partner) {
                    letters.push(self.file_letter(partner));
                } else {
                    letters.push(sign);
                    implied.insert(king);
                }
            }
        }
        if self.shows_files() {
            let rest = self.row().map(|(square, _)| square).filter(unmoved);
            letters.extend(
                rest.filter(|&square| !implied.contains(square)).map(|square| self.file_letter(square)),
            );
        }
        letters
    }

    /// The squares whose marks the field speaks for.
    fn shown(&self) -> SquareSet {
        match self.rules.definition().notation.rights {
            RightsStyle::Royal => self.royals().collect(),
            _ if self.shows_files() => self.row().map(|(square, _)| square).collect(),
            _ => SquareSet::EMPTY,
        }
    }
}

pub(super) fn write(rules: &Rules, setup: &Setup) -> String {
    let [white, black] = Side::BOTH.map(|side| Home { rules, setup, side }.write());
    if white.is_empty() && black.is_empty() { "-".into() } else { white + &black.to_ascii_lowercase() }
}

/// Refuses a field with anything but `K`, `Q` and the board's files.
pub(super) fn check(word: Word, rules: &Rules) -> Result<(), FenError> {
    let known = |c: char| matches!(c, 'K' | 'Q') || rules.grid().parse_file(c.to_ascii_lowercase()).is_some();
    if word.text == "-" || word.text.chars().all(|c| known(c.to_ascii_uppercase())) {
        Ok(())
    } else {
        Err(word.expected("rights such as `KQkq`, or `-`"))
    }
}

/// The unmoved pieces of a FEN with this rights field, or of one whose layout has no such field. A piece that
/// the field does not speak for is unmoved if it has a use for that and stands as it does on `start`.
pub(super) fn read(field: Option<&str>, rules: &Rules, setup: &Setup, start: &[Occupant]) -> SquareSet {
    let has_use = |piece: Piece| {
        let (side, kind) = (piece.side(), piece.kind());
        let home = rules.castling(side);
        let castles = !home.kings.is_empty() && (home.kings.contains(kind) || home.partners.contains(kind));
        let hands = &rules.definition().hands;
        rules.has_first_move(side, kind)
            || hands.waiting.is_some()
            || field.is_none() && (castles || hands.gating)
    };
    let mut marks = rules.grid().select(|square| {
        piece_on(setup, square)
            .is_some_and(|piece| start.get(square.index()) == Some(&Occupant::Piece(piece)) && has_use(piece))
    });
    let Some(field) = field else { return marks };
    for side in Side::BOTH {
        let home = Home { rules, setup, side };
        let own = field
            .chars()
            .filter(|c| c.is_ascii_alphabetic() && c.is_ascii_uppercase() == (side == Side::White));
        marks = (marks - home.shown()) | home.read(own.map(|c| c.to_ascii_uppercase()));
    }
    marks
}
