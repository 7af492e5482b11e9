//! Castling as an `O` term, with overrides for what the start position does not imply.

use indexmap::IndexSet;
use nightrider::Grid;
use nightrider::definition::Castling;

use super::Translator;
use crate::ini::betza::Term;
use crate::ini::piece_types::{Type, Types};
use crate::region::sided;

const WINGS: [&str; 2] = ["castlingKingsideFile", "castlingQueensideFile"];

/// The type that castles for one side.
pub struct Castler {
    pub kind: Type,
    pub term: String,
}

pub struct Translated {
    pub terms: [Option<Castler>; 2],
    pub table: Castling,
}

impl Translator<'_> {
    pub(super) fn castling(&self) -> Translated {
        let options = self.options;
        let kinds = [0, 1].map(|side| self.castling_kind(side));
        let sides = || (0..2).filter_map(|side| Some((side, kinds[side]?)));
        let rank = Some(options.castling_rank + 1);
        if sides().next().is_none() {
            let rank = rank.filter(|&rank| options.gating && rank > 1);
            return Translated { terms: [None, None], table: Castling { rank, ..Castling::default() } };
        }

        // Where every castling piece starts alone on its rank and on one file, that is its home.
        let homes: Vec<_> = sides().map(|(side, kind)| self.home(side, kind)).collect();
        let home = homes[0].filter(|&file| homes.iter().all(|&other| other == Some(file)));
        let [kingside, queenside] = options.castling_files;
        let steps = home.map(|home| [kingside.saturating_sub(home), home.saturating_sub(queenside)]);
        let implied = steps.filter(|&[right, left]| right == left && right > 0).map(|[steps, _]| steps);
        let is_open = options.castling_files.map(|file| file < options.board.files);
        let castler = |side: usize| {
            let direction = match is_open {
                [true, true] => 's',
                [kingside, _] => ['l', 'r'][usize::from(kingside == (side == 0))],
            };
            Some(Castler { kind: kinds[side]?, term: format!("i{direction}O{}", implied.unwrap_or(2)) })
        };
        let file = |file: u8| (file < options.board.files).then(|| Grid::file_letter(file).to_string());
        let partners = options.castling_rooks.map(|rooks| options.declared(rooks));
        let are_implied = sides().all(|(side, _)| self.outermost(side) == partners[side]);
        let partners =
            [0, 1].map(|side| self.ids(partners[if kinds[side].is_some() { side } else { 1 - side }]));
        let [kingside_partner, queenside_partner] = options.castling_rook_files;
        let table = Castling {
            kingside: file(kingside).filter(|_| implied.is_none()),
            queenside: file(queenside).filter(|_| implied.is_none()),
            rank: rank.filter(|_| homes.contains(&None)),
            file: file(options.castling_king_file)
                .filter(|_| home != Some(options.castling_king_file) && self.file_matters(kinds)),
            partners: (!are_implied).then(|| sided(partners)),
            kingside_partner: file(kingside_partner).filter(|_| kingside_partner + 1 < options.board.files),
            queenside_partner: file(queenside_partner).filter(|_| queenside_partner > 0),
            by_drop: options.castling_by_drop && options.drops,
            opposite: options.opposite_castling,
        };
        Translated { terms: [0, 1].map(castler), table }
    }

    /// The start position's rights that can be used. Where a side cannot castle, only its gates are left.
    pub(super) fn rights(&self, castlers: &[Option<Castler>; 2]) -> String {
        let options = self.options;
        let king = Grid::file_letter(options.castling_king_file);
        let usable = |right: char| {
            let gates = match right.to_ascii_lowercase() {
                _ if castlers[usize::from(right.is_lowercase())].is_some() => return right.to_string(),
                'k' if options.castling => vec![king, Grid::file_letter(options.board.files - 1)],
                'q' if options.castling => vec![king, 'a'],
                'k' | 'q' => Vec::new(),
                file => vec![file],
            };
            let gates: String = gates.into_iter().filter(|_| options.gating).collect();
            if right.is_uppercase() { gates.to_uppercase() } else { gates }
        };
        let rights: String = self.start.rights.chars().map(usable).collect();
        rights.chars().collect::<IndexSet<_>>().into_iter().collect()
    }

    /// The type that castles for a side, if the side can castle at all.
    fn castling_kind(&self, side: usize) -> Option<Type> {
        let options = self.options;
        let kind = options.castling_king[side].filter(|&kind| options.castling && options.has(kind));
        let rights = self.start.rights.chars().filter(|right| usize::from(right.is_lowercase()) == side);
        let wings: Vec<_> = rights.filter_map(|right| "kq".find(right.to_ascii_lowercase())).collect();
        let Some(kind) = kind.filter(|_| !options.declared(options.castling_rooks[side]).is_empty()) else {
            let is_lost = options.castling && !wings.is_empty();
            if is_lost {
                let message = "the castling rights in `startFen` do nothing, as `castlingKingPiece` or \
                               `castlingRookPieces` names a type that this game does not have";
                self.warn("startFen", message);
            }
            return None;
        };
        let is_off_board = |&wing: &usize| options.castling_files[wing] >= options.board.files;
        if let Some(&wing) = wings.iter().find(|&wing| is_off_board(wing) && self.home(side, kind).is_some())
        {
            let file = Grid::file_letter(options.castling_files[wing]);
            self.refuse(
                WINGS[wing],
                format!("castling would land on file {file}, off the board; set `{}`", WINGS[wing]),
            );
        }
        let has_king = self.start.pieces.iter().any(|piece| (piece.0, piece.1) == (side, Type::KING));
        let has_own_term = options.pieces[&kind]
            .terms
            .iter()
            .any(|term| matches!(term, Term::Verbatim(text) if text.contains('O')));
        let off_board = [0, 1].iter().filter(|wing| is_off_board(wing)).count();
        let fits =
            options.castling_rank < options.board.ranks && off_board < if wings.is_empty() { 1 } else { 2 };
        (fits && !has_own_term && (kind == Type::KING || !has_king)).then_some(kind)
    }

    /// The side, type and file of the pieces that start on a side's castling rank.
    fn on_castling_rank(&self, side: usize) -> impl Iterator<Item = (usize, Type, u8)> {
        let own_rank = self.options.castling_rank;
        let rank = if side == 0 { own_rank } else { self.options.board.ranks.wrapping_sub(own_rank + 1) };
        self.start
            .pieces
            .iter()
            .filter(move |piece| piece.3 == rank)
            .map(|&(side, kind, file, _)| (side, kind, file))
    }

    /// The file of a side's only piece of a type, if it starts on the castling rank.
    fn home(&self, side: usize, kind: Type) -> Option<u8> {
        let is_alone =
            self.start.pieces.iter().filter(|piece| (piece.0, piece.1) == (side, kind)).count() == 1;
        self.on_castling_rank(side)
            .find(|piece| is_alone && (piece.0, piece.1) == (side, kind))
            .map(|piece| piece.2)
    }

    /// The types of a side that start at the two ends of its castling rank.
    fn outermost(&self, side: usize) -> Types {
        let ends = [self.on_castling_rank(side).next(), self.on_castling_rank(side).last()];
        ends.into_iter().flatten().filter(|piece| piece.0 == side).map(|piece| piece.1).collect()
    }

    /// Whether a side can have several pieces that could castle, or drop one.
    fn file_matters(&self, kinds: [Option<Type>; 2]) -> bool {
        self.options.castling_by_drop || kinds.into_iter().flatten().any(|kind| kind != Type::KING)
    }
}
