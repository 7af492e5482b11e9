//! The moves of a type: its Betza string, and all that options add to it.

use nightrider::definition::{List, Moves};

use super::{Translator, pair_up};
use crate::ini::betza::{self, Line, Term};
use crate::ini::piece_types::Type;
use crate::region::Region;

/// Some of one side's moves, and their limits.
#[derive(Clone)]
struct Group {
    betza: String,
    from: Region,
    to: Region,
    passes: bool,
    passes_in: Region,
    /// A name for the zones.
    hint: &'static str,
}

impl Group {
    fn new(betza: impl Into<String>, from: Region, hint: &'static str) -> Group {
        Group { betza: betza.into(), from, to: Region::ALL, passes: false, passes_in: Region::ALL, hint }
    }
}

impl Translator<'_> {
    /// `castling` holds each side's `O` term.
    pub(super) fn moves(&self, kind: Type, castling: [Option<&str>; 2]) -> List<Moves> {
        let mut groups = [0, 1].map(|side| self.groups(kind, side));
        for (groups, term) in groups.iter_mut().zip(castling) {
            match term {
                Some(term) if castling[0] == castling[1] => groups[0].betza.push_str(term),
                Some(term) => groups.push(Group::new(term, Region::ALL, "")),
                None => {}
            }
        }
        for groups in &mut groups {
            groups.retain(|group| !group.betza.is_empty() && !self.is_empty(group.from));
        }
        let pairs = pair_up(groups, |group| (group.betza.clone(), group.passes, group.hint));
        let moves = pairs.into_iter().map(|(side, [white, black])| Moves {
            from: self.limit(self.as_seen_by(side, [white.from, black.from]), white.hint),
            to: self.limit(self.as_seen_by(side, [white.to, black.to]), white.hint),
            passes_in: self.limit(self.as_seen_by(side, [white.passes_in, black.passes_in]), "en-passant"),
            side,
            passes: white.passes,
            betza: white.betza,
            ..Moves::default()
        });
        List(moves.collect())
    }

    /// The first group has no limits.
    fn groups(&self, kind: Type, side: usize) -> Vec<Group> {
        let options = self.options;
        let piece = &options.pieces[&kind];
        let is_initial = |term: &Term| matches!(term, Term::Line(line) if line.initial);
        let (initial, mut terms): (Vec<_>, Vec<_>) = piece.terms.iter().cloned().partition(is_initial);
        let initial = without_quiet_moves_of(&terms, initial);
        if self.takes_en_passant(kind, side) {
            terms = with_en_passant(&terms);
        }
        let mut groups = vec![Group::new(betza::write(&terms), Region::ALL, "")];

        let passes_in = options.en_passant_region[1 - side];
        let passes = self.can_be_taken_en_passant(side);
        let long_step = |betza: String, from, hint| Group {
            passes_in: if passes { passes_in } else { Region::ALL },
            ..Group::new(betza, from, hint)
        };
        let lame = if passes { "nn" } else { "n" };
        if kind == Type::PAWN {
            let from = |region, steps| self.with_open_path(region, side, steps);
            groups.push(long_step(
                format!("fm{lame}D"),
                from(options.double_step_region[side], 2),
                "double-step",
            ));
            groups.push(long_step(
                format!("fm{lame}H"),
                from(options.triple_step_region[side], 3),
                "triple-step",
            ));
        }
        let first_moves = long_step(betza::write(&initial), options.double_step_region[side], "double-step");
        groups.push(Group {
            passes: !self.is_empty(passes_in),
            passes_in: if self.is_empty(passes_in) { Region::ALL } else { passes_in },
            ..first_moves
        });

        if kind == Type::SOLDIER && options.soldier_rank > 0 {
            groups[0].betza = betza::write(&only(&terms, FORWARD));
            let from = options.board.mirrored(Region::ranks(options.soldier_rank..=u8::MAX))[side];
            groups.push(Group::new(betza::write(&only(&terms, !FORWARD)), from, ""));
        }
        let diagonal = match kind {
            Type::SOLDIER => "fF",
            Type::ROOK => "B",
            Type::JANGGI_CANNON => "pB",
            _ if kind == Type::WAZIR || piece.is_wazir => "F",
            _ => "",
        };
        let lines = options.diagonal_lines;
        groups.push(Group { to: lines, ..Group::new(diagonal, lines, "diagonals") });

        let leaps = options.cambodian_moves && options.gating;
        groups[0].betza.push_str(match kind {
            Type::KING if leaps => "ifsmN",
            Type::FERS if leaps => "ifmD",
            _ => "",
        });
        if kind == Type::KING && options.flying_general {
            groups[0].betza.push_str("kR");
        }
        groups
    }

    /// A pawn's long step passes only over squares that the pawn may move to.
    fn with_open_path(&self, starts: Region, side: usize, steps: i32) -> Region {
        let closed = self.options.board.all() - self.options.reach(Type::PAWN)[side];
        let is_barred = |&(file, rank): &(u8, u8)| {
            (1..steps).any(|step| closed.contains(file.into(), i32::from(rank) + step * [1, -1][side]))
        };
        starts - starts.squares().filter(is_barred).collect()
    }

    fn takes_en_passant(&self, kind: Type, side: usize) -> bool {
        let options = self.options;
        let can_pass = |(&kind, piece): (&Type, &crate::ini::options::Declared)| {
            let double = !self.is_empty(options.double_step_region[1 - side]);
            let passes = |term: &Term| match term {
                Term::Line(line) => line.initial && double,
                Term::Verbatim(_) => true,
            };
            kind == Type::PAWN && (double || !self.is_empty(options.triple_step_region[1 - side]))
                || piece.terms.iter().any(passes)
        };
        (kind == Type::PAWN || options.en_passant_types[side].contains(kind))
            && !self.is_empty(options.en_passant_region[side])
            && options.pieces.iter().any(can_pass)
    }

    fn can_be_taken_en_passant(&self, side: usize) -> bool {
        !self.is_empty(self.options.en_passant_region[1 - side])
    }

    /// Whether a square leaves the type with no quiet move on an empty board. In doubt, it does.
    pub(super) fn can_be_stranded(&self, kind: Type) -> bool {
        let lines = lines(&self.options.pieces[&kind].terms).filter(|line| line.quiet && !line.initial);
        let steps: Vec<_> = lines.filter(|line| line.hop.is_none()).flat_map(Line::steps).collect();
        let board = self.options.board.all();
        self.options.reach(kind).into_iter().zip([1, -1]).any(|(reach, sign)| {
            reach.squares().any(|(file, rank)| {
                let lands = |&(right, forward): &(i32, i32)| {
                    board.contains(i32::from(file) + sign * right, i32::from(rank) + sign * forward)
                };
                !steps.iter().any(lands)
            })
        })
    }
}

/// The direction bits of an orthogonal step forward.
const FORWARD: u8 = 0b1000_0001;

fn lines(terms: &[Term]) -> impl Iterator<Item = &Line> {
    terms.iter().filter_map(|term| if let Term::Line(line) = term { Some(line) } else { None })
}

/// Replaces each line by others, and drops those that have no direction left.
fn map_lines<const N: usize>(terms: &[Term], replace: impl Fn(Line) -> [Line; N]) -> Vec<Term> {
    let replaced = terms.iter().flat_map(|term| match term {
        Term::Line(line) => {
            replace(*line).into_iter().filter(|line| line.directions != 0).map(Term::Line).collect()
        }
        verbatim => vec![verbatim.clone()],
    });
    replaced.collect()
}

fn only(terms: &[Term], directions: u8) -> Vec<Term> {
    map_lines(terms, |line| [Line { directions: line.directions & directions, ..line }])
}

/// The directions in which quiet moves of `terms` reach all the squares that `line` does.
fn covered(terms: &[Term], line: Line) -> u8 {
    let covers = |other: &&Line| {
        let reaches = other.range == 0 || line.range != 0 && other.range >= line.range;
        other.quiet
            && other.atom == line.atom
            && other.hop == line.hop
            && reaches
            && (line.lame || !other.lame)
    };
    lines(terms).filter(covers).fold(0, |directions, other| directions | other.directions)
}

fn without_quiet_moves_of(terms: &[Term], initial: Vec<Term>) -> Vec<Term> {
    map_lines(&initial, |line| [Line { directions: line.directions & !covered(terms, line), ..line }])
}

/// A piece captures en passant where it can capture but cannot move quietly.
fn with_en_passant(terms: &[Term]) -> Vec<Term> {
    map_lines(terms, |line| {
        let plain = if line.capture { covered(terms, Line { range: 1, ..line }) } else { u8::MAX };
        [
            Line { directions: line.directions & plain, ..line },
            Line { directions: line.directions & !plain, en_passant: true, ..line },
        ]
    })
}
