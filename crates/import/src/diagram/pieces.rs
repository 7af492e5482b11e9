//! The piece lines: `name:ID:move:image:squares:hand`.

use std::collections::{BTreeSet, HashSet};

use nightrider::definition::{Definition, List, Moves, PieceDef, Symmetry};
use nightrider::{MAX_KINDS, Side, betza};

use super::Diagram;
use super::settings::number;
use crate::findings::{Bad, Findings, Read};
use crate::region::Region;
use crate::terms;

/// The most pieces of one type that a side can start with in hand.
const MAX_IN_HAND: i32 = 1000;

/// The moves that a name gives when its line has none. The king's depend on the board.
const DEFAULT_MOVES: [(&[&str], &str); 27] = [
    (&["pawn"], "ifmnDfmWfceF"),
    (&["knight"], "N"),
    (&["bishop"], "B"),
    (&["rook"], "R"),
    (&["queen"], "Q"),
    (&["archbishop", "cardinal"], "BN"),
    (&["chancellor", "marshall"], "RN"),
    (&["amazon"], "QN"),
    (&["man", "commoner"], "K"),
    (&["camel"], "C"),
    (&["zebra"], "Z"),
    (&["nightrider"], "N0"),
    (&["grasshopper"], "gQ"),
    (&["griffon", "gryphon"], "FyafsF"),
    (&["mao", "horse"], "mafsW"),
    (&["elephant"], "mafF"),
    (&["cannon", "pao"], "mRcpR"),
    (&["advisor", "ferz"], "F"),
    (&["lance"], "fR"),
    (&["copper"], "vWfF"),
    (&["silver", "silvergeneral"], "FfW"),
    (&["gold", "goldgeneral"], "WfF"),
    (&["wizard"], "FC"),
    (&["champion"], "WAD"),
    (&["lion"], "KNADcaKcabKmabK"),
    (&["falcon"], "nCnZ"),
    (&["king"], "KisO2"),
];

pub struct PieceType<'a> {
    pub name: &'a str,
    /// As the text has it. Several types can share one.
    pub written_id: String,
    /// Ours: unique, and in lower case.
    pub id: String,
    pub betza: &'a str,
    pub hand: [u16; 2],
    pub morph: Option<&'a str>,
    pub trade_groups: BTreeSet<i32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placed {
    Hole,
    Piece { side: usize, index: usize },
}

impl PieceType<'_> {
    pub fn definition(&self) -> PieceDef {
        let mut letters = self.name.chars();
        PieceDef {
            name: letters.next().map(|first| first.to_uppercase().chain(letters).collect()),
            moves: List(
                Some(self.betza).filter(|betza| !betza.is_empty()).map(Moves::from).into_iter().collect(),
            ),
            pawn: self.name.eq_ignore_ascii_case("pawn") && self.id == "p",
            ..PieceDef::default()
        }
    }
}

impl<'a> Diagram<'a> {
    pub(super) fn add_piece(&mut self, line: &'a str, findings: &mut Findings) -> Read<'a, ()> {
        self.squares.resize(self.board.ranks.into(), vec![None; self.board.files.into()]);
        let mut fields = line.splitn(6, ':').map(str::trim);
        let [name, id, moves, _image, squares, hand] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        if name.eq_ignore_ascii_case("hole") {
            return self.place(squares, |_| Placed::Hole);
        }
        let index = self.types.len();
        if index == MAX_KINDS {
            return Err(Bad(line, format!("a game is limited to {MAX_KINDS} piece types")));
        }
        let default = self.default_moves(name);
        if moves.is_empty() && default.is_none() {
            findings.warn(
                self.span(name),
                format!("`{name}` has no move and is no known piece, so it cannot move"),
            );
        }
        let initial = || name.chars().take(1).flat_map(char::to_uppercase).collect();
        self.types.push(PieceType {
            name,
            written_id: if id.is_empty() { initial() } else { id.into() },
            id: String::new(),
            betza: if moves.is_empty() { default.unwrap_or_default() } else { moves },
            hand: [0, 0],
            morph: None,
            trade_groups: BTreeSet::new(),
        });
        if let Err(error) = betza::parse(moves) {
            findings.error(self.span(moves.get(error.span).unwrap_or(moves)), error.message);
        }
        self.place(squares, |side| Placed::Piece { side, index })?;
        if !hand.is_empty() {
            let (white, black) = hand.split_once(',').unwrap_or((hand, hand));
            self.types[index].hand =
                [number(white, 0..=MAX_IN_HAND)? as u16, number(black, 0..=MAX_IN_HAND)? as u16];
        }
        Ok(())
    }

    fn default_moves(&self, name: &str) -> Option<&'static str> {
        let name = name.to_lowercase();
        if name == "king" && self.board.files > 8 {
            return Some("KisO3");
        }
        DEFAULT_MOVES.iter().find(|(names, _)| names.contains(&name.as_str())).map(|&(_, moves)| moves)
    }

    /// White's squares with their copies for Black, and after an empty item Black's own.
    fn place(&mut self, squares: &'a str, occupant: impl Fn(usize) -> Placed) -> Read<'a, ()> {
        let mut side = 0;
        for item in squares.split(',').map(str::trim) {
            if item.is_empty() {
                side = 1;
                continue;
            }
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let ((file, rank), (other_file, other_rank)) = (self.square(first)?, self.square(last)?);
            let between = |one: u8, other: u8| one.min(other)..=one.max(other);
            let region = Region::rectangle(between(file, other_file), between(rank, other_rank));
            let copy = (side == 0 && self.symmetry != Symmetry::None).then(|| (1, self.for_black(region)));
            for (side, region) in [(side, region)].into_iter().chain(copy) {
                for (file, rank) in region.squares() {
                    self.squares[usize::from(rank)][usize::from(file)] = Some(occupant(side));
                }
            }
        }
        Ok(())
    }

    /// Black's counterpart of White's squares.
    pub(super) fn for_black(&self, region: Region) -> Region {
        if self.symmetry == Symmetry::Rotate { self.board.rotate(region) } else { self.board.mirror(region) }
    }

    fn square(&self, name: &'a str) -> Read<'a, (u8, u8)> {
        let name = name.trim();
        let square = name.split_at_checked(1).and_then(|(file, rank)| {
            let file = file.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            let rank = rank.parse::<u8>().ok()?.checked_sub(self.board.first_rank)?;
            (file < self.board.files && rank < self.board.ranks).then_some((file, rank))
        });
        square
            .ok_or_else(|| Bad(name, format!("`{name}` is not a square of the {} board", self.board.size())))
    }

    /// The side and type of each piece on the board.
    pub(super) fn placed(&self) -> impl Iterator<Item = (usize, usize)> {
        self.squares.iter().flatten().filter_map(|placed| match (*placed)? {
            Placed::Piece { side, index } => Some((side, index)),
            Placed::Hole => None,
        })
    }

    pub(super) fn holes(&self) -> Option<String> {
        let is_hole = |&(file, rank): &(u8, u8)| {
            self.squares[usize::from(rank)][usize::from(file)] == Some(Placed::Hole)
        };
        let holes: Region = self.board.all().squares().filter(is_hole).collect();
        (!holes.is_empty()).then(|| self.board.words(holes))
    }

    /// Gives each type its written ID if that is letters and still free, and otherwise the nearest that is.
    pub(super) fn assign_ids(&mut self) {
        let letters = |text: &str| {
            text.matches(|letter: char| letter.is_ascii_alphabetic()).collect::<String>().to_lowercase()
        };
        let mut taken = HashSet::new();
        for piece in &mut self.types {
            let id = letters(&piece.written_id);
            if id.len() == piece.written_id.len() && !id.is_empty() && taken.insert(id.clone()) {
                piece.id = id;
            }
        }
        for index in 0..self.types.len() {
            let piece = &self.types[index];
            if !piece.id.is_empty() {
                continue;
            }
            let stem = letters(&piece.written_id).chars().take(2).collect::<String>();
            let single = (stem.clone() + &letters(piece.name)).chars().map(String::from).collect::<Vec<_>>();
            let longer = ('a'..='z').map(|last| format!("{stem}{last}"));
            let pairs = ('a'..='z').flat_map(|first| ('a'..='z').map(move |last| format!("{first}{last}")));
            let mut candidates = self.flipped_id(index).into_iter().chain(single).chain(longer).chain(pairs);
            self.types[index].id =
                candidates.find(|id| taken.insert(id.clone())).expect("there are more pairs than types");
        }
    }

    /// `+p` for a type that the text calls `+P`, if nothing but a promotion brings it into play.
    fn flipped_id(&self, index: usize) -> Option<String> {
        let piece = &self.types[index];
        let is_at_start = piece.hand != [0, 0] || self.placed().any(|(_, placed)| placed == index);
        let source = (0..index).find(|&source| self.flip_target(source).ok() == Some(Some(index)))?;
        let source = &self.types[source].id;
        (piece.written_id.starts_with('+') && !is_at_start && !source.starts_with('+'))
            .then(|| format!("+{source}"))
    }

    /// The type that a number from 1 names.
    pub(super) fn type_number(&self, text: &'a str) -> Read<'a, usize> {
        Ok(number(text, 1..=self.types.len() as i32)? as usize - 1)
    }

    /// The first type with the longest ID that `text` begins with, and the rest of the text.
    pub(super) fn leading_id(&self, text: &'a str) -> Option<(usize, &'a str)> {
        let written =
            self.types.iter().map(|piece| &piece.written_id).enumerate().filter(|(_, id)| !id.is_empty());
        written
            .filter_map(|(index, id)| Some((index, text.strip_prefix(id)?)))
            .min_by_key(|(_, rest)| rest.len())
    }

    /// The types of a run of IDs, each with those of `marks` that stand before it.
    pub(super) fn run_of_ids(&self, mut text: &'a str, marks: &str) -> Read<'a, Vec<(&'a str, usize)>> {
        let mut run = Vec::new();
        while !text.is_empty() {
            let unmarked = text.trim_start_matches(|letter| marks.contains(letter));
            let unknown = || Bad(unmarked, format!("no piece has an ID that begins `{unmarked}`"));
            let (index, rest) = self.leading_id(unmarked).ok_or_else(unknown)?;
            run.push((&text[..text.len() - unmarked.len()], index));
            text = rest;
        }
        Ok(run)
    }

    /// Gives Black castling moves that match White's by file.
    pub(super) fn castle_flip(&self, game: &mut Definition) -> Read<'a, ()> {
        if !self.settings.switch("castleFlip")? {
            return Ok(());
        }
        for (piece, definition) in self.types.iter().zip(game.pieces.values_mut()) {
            let is_lopsided = |term: &&str| term.contains('O') && term.contains(['l', 'r']);
            let (white, others): (String, String) = terms::split(piece.betza).partition(is_lopsided);
            let swap = |letter| "lr".find(letter).map_or(letter, |index| ['r', 'l'][index]);
            let black = white.chars().map(swap).collect();
            if !white.is_empty() {
                let moves = [(others, None), (white, Some(Side::White)), (black, Some(Side::Black))];
                let moves = moves.into_iter().filter(|(betza, _)| !betza.is_empty());
                definition.moves =
                    List(moves.map(|(betza, side)| Moves { betza, side, ..Moves::default() }).collect());
            }
        }
        Ok(())
    }
}
