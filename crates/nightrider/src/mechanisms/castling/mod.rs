//! Castling: who castles with whom, and where to.

mod moves;
mod rights;

pub(crate) use moves::{for_each_plan, moves_of};
pub(crate) use rights::{for_each_right, forbid_same_wing, grant_rights, right, rights_left};

use nightrider_betza::Action;

use super::traits::{Mechanism, Traits};
use crate::board::{Grid, Kind, KindSet, Move, Occupant, Side, Square, SquareSet};
use crate::definition::{self, Key, Resolver, Sided, Wing};
use crate::movegen::rules::PieceRules;

const WINGS: [Wing; 2] = [Wing::Kingside, Wing::Queenside];

/// What a FEN needs to know about one side's castling.
#[derive(Clone, Debug, Default)]
pub struct CastlingHome {
    /// The types with an `O` term. Empty if the side never castles.
    pub kings: KindSet,
    /// The types that they castle with.
    pub partners: KindSet,
    /// The rank for castling and gating, from 0 at White's edge.
    pub rank: u8,
    /// The file of the piece that castles, where several could.
    pub file: u8,
    /// The files from which `K` and `Q` look inward for a partner.
    pub partner_files: [u8; 2],
}

/// Where a castling piece lands.
#[derive(Clone, Copy, PartialEq)]
enum Landing {
    OnFile(i32),
    /// This many files to the right of where it stands.
    By(i32),
}

struct Castler {
    kind: Kind,
    unmoved_only: bool,
    from: SquareSet,
    to: SquareSet,
    /// Where it lands on each wing that is open to it.
    landings: [Option<Landing>; 2],
}

pub(crate) struct CastlingRules {
    pub home: CastlingHome,
    pub home_rank: SquareSet,
    castlers: Vec<Castler>,
    /// Rights can only be lost, so the plans of a setup serve for the whole game.
    pub is_settled: bool,
    /// A drop can grant a right.
    pub by_drop: bool,
    /// Castling takes away the opponent's right on the same wing.
    pub opposite: bool,
}

pub(crate) fn wing_of(mv: Move) -> Wing {
    if mv.raw_via() > mv.raw_from() { Wing::Kingside } else { Wing::Queenside }
}

pub(crate) fn partner_landing(mv: Move) -> Square {
    Square(if wing_of(mv) == Wing::Kingside { mv.raw_to().0.wrapping_sub(1) } else { mv.raw_to().0 + 1 })
}

impl CastlingRules {
    /// Whether the other side castles and gates as this one does, on the opposite rank.
    pub fn mirrors(&self, other: &CastlingRules, grid: &Grid) -> bool {
        let key = |home: &CastlingHome| (home.kings, home.partners, home.file, home.partner_files);
        key(&self.home) == key(&other.home)
            && self.home.rank + other.home.rank + 1 == grid.ranks()
            && self
                .castlers
                .iter()
                .map(|castler| castler.landings)
                .eq(other.castlers.iter().map(|castler| castler.landings))
    }

    pub fn new(
        resolver: &mut Resolver,
        side: Side,
        types: &[PieceRules],
        start: &[Occupant],
    ) -> CastlingRules {
        let (grid, given, key) = (resolver.grid, &resolver.definition.castling, Key::new("castling"));
        let castles = |piece_rules: &&PieceRules| {
            piece_rules.terms.iter().any(|term| matches!(*term.action, Action::Castle { .. }))
        };
        let kings: KindSet = types.iter().filter(castles).map(|piece_rules| piece_rules.kind).collect();
        let own_kind = |square: Square| match start[square.index()] {
            Occupant::Piece(piece) if piece.side() == side => Some(piece.kind()),
            _ => None,
        };
        let homes: Vec<Square> =
            grid.squares().filter(|&at| own_kind(at).is_some_and(|k| kings.contains(k))).collect();

        if given.rank.is_some_and(|rank| !(1..=grid.ranks()).contains(&rank)) {
            resolver.refuse(&key.at("rank"), format!("the board has ranks 1 to {}", grid.ranks()));
        }
        let usual = u8::from(resolver.definition.hands.waiting.is_some());
        let own_rank = given
            .rank
            .map(|rank| rank.saturating_sub(1))
            .or(homes.first().map(|&at| grid.own_rank(side, at)));
        let own_rank = own_rank.unwrap_or(usual).min(grid.ranks() - 1);
        let rank = if side == Side::White { own_rank } else { grid.ranks() - 1 - own_rank };
        let home_rank = grid.select(|square| grid.rank(square) == rank);
        let central =
            homes.iter().map(|&at| grid.file(at)).min_by_key(|file| file.abs_diff(grid.files() / 2));
        let file = resolver.file(&key.at("file"), &given.file).or(central).unwrap_or(grid.files() / 2);
        let fixed_files = [
            resolver.file(&key.at("kingside"), &given.kingside),
            resolver.file(&key.at("queenside"), &given.queenside),
        ];

        let mut castlers = Vec::new();
        let mut inward_by = [0; 2];
        for (piece_rules, term) in
            types.iter().flat_map(|piece_rules| piece_rules.terms.iter().map(move |term| (piece_rules, term)))
        {
            let Action::Castle { distance, left, right, inward } = *term.action else { continue };
            let open = if side == Side::White { [right, left] } else { [left, right] };
            let landings = [0, 1].map(|wing| {
                let by = i32::from(distance) * [1, -1][wing];
                inward_by[wing] = if open[wing] { inward } else { inward_by[wing] };
                open[wing].then_some(match (fixed_files[wing], &homes[..]) {
                    (Some(file), _) => Landing::OnFile(file.into()),
                    (None, &[home]) if term.unmoved_only => Landing::OnFile(i32::from(grid.file(home)) + by),
                    _ => Landing::By(by),
                })
            });
            castlers.push(Castler {
                kind: piece_rules.kind,
                unmoved_only: term.unmoved_only,
                from: term.from,
                to: term.to,
                landings,
            });
        }

        let taken: Vec<u8> =
            home_rank.iter().filter(|&at| own_kind(at).is_some()).map(|at| grid.file(at)).collect();
        let last = grid.files() - 1;
        let outermost = [
            taken.last().copied().filter(|&outer| outer > file).unwrap_or(last).saturating_sub(inward_by[0]),
            (taken.first().copied().filter(|&outer| outer < file).unwrap_or(0).saturating_add(inward_by[1]))
                .min(last),
        ];
        let partner_files = [
            resolver.file(&key.at("kingside_partner"), &given.kingside_partner).unwrap_or(outermost[0]),
            resolver.file(&key.at("queenside_partner"), &given.queenside_partner).unwrap_or(outermost[1]),
        ];
        let partners = match &given.partners {
            Some(partners) => resolver.set(&key.at("partners"), partners.of(side)),
            None if taken.is_empty() => resolver.kinds().filter(|&kind| !kings.contains(kind)).collect(),
            None => {
                let outer = home_rank
                    .iter()
                    .filter(|&at| partner_files.contains(&grid.file(at)) && grid.file(at) != file);
                outer.filter_map(own_kind).collect()
            }
        };

        CastlingRules {
            home: CastlingHome { kings, partners, rank, file, partner_files },
            home_rank,
            by_drop: given.by_drop,
            opposite: given.opposite,
            is_settled: !given.by_drop && castlers.iter().all(|castler| castler.unmoved_only),
            castlers,
        }
    }
}

impl Mechanism for definition::Castling {
    fn traits(&self) -> Traits {
        let Self {
            kingside: _,
            queenside: _,
            rank: _,
            file: _,
            partners,
            kingside_partner: _,
            queenside_partner: _,
            by_drop: _,
            opposite: _,
        } = self;
        Traits::FAVOURS_A_SIDE.when(partners.as_ref().is_some_and(Sided::differs))
    }
}
