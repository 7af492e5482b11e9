//! Castling, and the unmoved marks that stand for its rights.

use nightrider_betza::Action;
use smallvec::SmallVec;

use crate::board::{Bits, MAX_WORDS, Wide};
use crate::compile::table::{Table, TableBuilder};
use crate::compile::{Compiled, Key, Resolver, Unit};
use crate::definition::{Captured, RightsStyle, Wing};
use crate::movegen::{Batch, Danger, Generator, Isa, Node, Sink, Trial, slide, tuned};
use crate::position::Edit;
use crate::{Kind, KindSet, Move, MoveKind, Occupant, Side, Square, SquareSet};

const WINGS: [Wing; 2] = [Wing::Kingside, Wing::Queenside];

/// What a FEN needs to know about one side's castling.
#[derive(Clone, Debug, Default)]
pub struct CastlingHome {
    /// The types with an `O` term. Empty if the side never castles.
    pub kings: KindSet,
    pub partners: KindSet,
    /// The rank for castling and gating, from 0 at White's edge.
    pub rank: u8,
    /// The file of the piece that castles, where several could.
    pub file: u8,
    /// The files from which `K` and `Q` look inward for a partner.
    pub partner_files: [u8; 2],
}

/// Where a castling piece lands.
#[derive(Clone, Copy)]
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
    /// By wing.
    landings: [Option<Landing>; 2],
}

pub(crate) struct Castling {
    pub home: CastlingHome,
    pub home_rank: SquareSet,
    castlers: Vec<Castler>,
    /// The rays along each square's rank.
    ranks: Table,
}

pub(crate) fn wing_of(mv: Move) -> Wing {
    if mv.raw_via() > mv.raw_from() { Wing::Kingside } else { Wing::Queenside }
}

pub(crate) fn partner_landing(mv: Move) -> Square {
    Square(if wing_of(mv) == Wing::Kingside { mv.raw_to().0.wrapping_sub(1) } else { mv.raw_to().0 + 1 })
}

impl Castling {
    pub fn new(
        resolver: &mut Resolver,
        side: Side,
        units: &[Unit],
        start: &[Occupant],
        words: usize,
    ) -> Castling {
        let (grid, given, key) = (resolver.grid, &resolver.definition.castling, Key::new("castling"));
        let castles =
            |unit: &&Unit| unit.terms.iter().any(|term| matches!(*term.action, Action::Castle { .. }));
        let kings: KindSet = units.iter().filter(castles).map(|unit| unit.kind).collect();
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
        for (unit, term) in units.iter().flat_map(|unit| unit.terms.iter().map(move |term| (unit, term))) {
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
                kind: unit.kind,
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

        let mut ranks = TableBuilder::new(words, if castlers.is_empty() { 0 } else { 2 * grid.area() });
        for from in grid.squares().filter(|_| !castlers.is_empty()) {
            let (x, y) = grid.xy(from);
            for (slot, dx) in [-1, 1].into_iter().enumerate() {
                let ray = (1..).map_while(|steps| grid.playable_at((x + dx * steps, y)));
                ray.for_each(|square| ranks.insert(2 * from.index() + slot, square));
            }
        }
        Castling {
            home: CastlingHome { kings, partners, rank, file, partner_files },
            home_rank,
            castlers,
            ranks: ranks.finish(),
        }
    }
}

impl Node<'_> {
    /// The outermost unmoved partner of the piece on `king`.
    fn partner(self, king: Square, wing: Wing) -> Option<Square> {
        let (grid, side) = (&self.game.grid, self.board.cell(king).side());
        let first = king.0 - u16::from(grid.file(king));
        let fits = |&square: &Square| {
            let cell = self.board.cell(square);
            cell.is_unmoved()
                && cell.belongs_to(side)
                && self.game.army(side).castling.home.partners.contains(cell.kind())
        };
        match wing {
            Wing::Kingside => (king.0 + 1..first + u16::from(grid.files())).rev().map(Square).find(fits),
            Wing::Queenside => (first..king.0).map(Square).find(fits),
        }
    }

    /// The pairs of castling piece and partner that have the right on a wing.
    fn castling_pairs(self, side: Side, wing: Wing) -> impl Iterator<Item = (Square, Square)> {
        let castlers = self.game.army(side).castling.castlers.iter();
        castlers.filter(move |castler| castler.landings[wing as usize].is_some()).flat_map(move |castler| {
            let kings = self.board.squares_of(side, castler.kind);
            let ready =
                kings.filter(move |&king| !castler.unmoved_only || self.board.cell(king).is_unmoved());
            ready.filter_map(move |king| Some((king, self.partner(king, wing)?)))
        })
    }

    pub(crate) fn castling_right(self, side: Side, wing: Wing) -> Option<(Square, Square)> {
        let home_file = self.game.army(side).castling.home.file;
        self.castling_pairs(side, wing).min_by_key(|&(king, _)| self.game.grid.file(king) != home_file)
    }

    /// The unmoved marks of a side that no longer make a difference.
    pub(crate) fn idle_marks(self, side: Side) -> SmallVec<[Square; 8]> {
        let (game, board, castling) = (self.game, self.board, &self.game.army(side).castling);
        let hands = &game.definition.hands;
        let may_gate = || hands.captured != Captured::Nobody || board.hand(side).iter().any(|&n| n > 0);
        let rank_counts =
            if hands.gating { may_gate() } else { game.definition.notation.rights == RightsStyle::Files };
        let (mut idle, mut may_castle) =
            (SmallVec::new(), castling.castlers.iter().any(|castler| !castler.unmoved_only));
        for word in 0..game.words {
            for bit in (board.unmoved.words()[word] & board.sides[side.index()].words()[word]).squares() {
                let square = Square::from_index(64 * word + bit.index());
                let kind = board.cell(square).kind();
                may_castle |= castling.home.kings.contains(kind);
                let useful = game.unit(side, kind).has_first_move
                    || (rank_counts && castling.home_rank.contains(square))
                    || (hands.waiting.is_some() && self.waiting_behind(side, square).is_some());
                if !useful {
                    idle.push(square);
                }
            }
        }
        for wing in WINGS.into_iter().filter(|_| may_castle) {
            self.castling_pairs(side, wing)
                .for_each(|(king, partner)| idle.retain(|&mut at| at != king && at != partner));
        }
        idle
    }
}

impl Compiled {
    /// Whether the loss of this piece's mark can make another's idle.
    #[inline]
    pub(crate) fn mark_is_shared(&self, side: Side, kind: Kind) -> bool {
        let home = &self.army(side).castling.home;
        home.kings.contains(kind) || home.partners.contains(kind)
    }
}

impl<B: Bits, I: Isa> Generator<'_, B, I> {
    /// `safe` holds squares that the royal is already known to be safe on.
    #[inline(always)]
    pub(crate) fn castle<S: Sink<B>>(&self, movers: B, safe: B, sink: &mut S) {
        let (board, castling) = (self.node.board, &self.army.castling);
        let marks = B::of(&board.unmoved) & self.own;
        for castler in &castling.castlers {
            let kings = board.of_kind::<B>(castler.kind)
                & movers
                & if castler.unmoved_only { marks } else { B::FULL };
            for king in kings.squares() {
                let nearest = slide(castling.ranks.words(), king, self.occupied) & marks;
                if nearest.any() && !(self.check && self.royal == Some(king)) {
                    self.apart(sink, |generator, sink| {
                        generator.castle_with(castler, king, nearest, safe, sink)
                    });
                }
            }
        }
    }

    #[inline(never)]
    fn castle_with<S: Sink<B>>(
        &self,
        castler: &Castler,
        king: Square,
        partners: B,
        known_safe: B,
        sink: &mut S,
    ) {
        tuned!(self.isa, {
            let node = self.node;
            for partner in partners.squares() {
                let Some(mv) = node.castling(castler, king, partner, self.occupied) else { continue };
                let (to, beside) = (mv.raw_to(), partner_landing(mv));
                let others = self.occupied ^ B::only(king) ^ B::only(partner);
                let crossed = span::<B>(king, to) & !B::only(to) & !B::only(king);
                let safe = match self.royal {
                    Some(royal) => {
                        let target = if royal == king {
                            to
                        } else if royal == partner {
                            beside
                        } else {
                            royal
                        };
                        let occupied = others | B::only(to) | B::only(beside);
                        let doubtful = (crossed & !known_safe).when(royal == king);
                        (doubtful.is_empty() || doubtful == self.safe_squares_apart(self.royal, doubtful))
                            && match node.danger(node.game.threats(!self.side, target), self.enemy, occupied)
                            {
                                Danger::Unsure => Trial::new(node).is_safe::<B>(mv),
                                danger => danger == Danger::None,
                            }
                    }
                    None => node.may_castle_across(king, crossed),
                };
                if safe {
                    sink.put(Batch::single(mv));
                }
            }
        });
    }
}

/// The squares from one to another on a rank, both included.
#[inline(always)]
fn span<B: Bits>(a: Square, b: Square) -> B {
    (B::only(a).through_lowest() ^ B::only(b).through_lowest()) | B::only(a.min(b))
}

impl Node<'_> {
    /// The castling of `king` with the nearest piece on one side, if that is its partner and both ways are clear.
    #[inline(always)]
    fn castling<B: Bits>(
        self,
        castler: &Castler,
        king: Square,
        partner: Square,
        occupied: B,
    ) -> Option<Move> {
        let grid = &self.game.grid;
        let (x, y) = grid.xy(king);
        let (wing, back) = if partner > king { (Wing::Kingside, -1) } else { (Wing::Queenside, 1) };
        let file = match castler.landings[wing as usize]? {
            Landing::OnFile(file) => file,
            Landing::By(files) => x + files,
        };
        let (to, beside) = grid.square(file, y).zip(grid.square(file + back, y))?;
        let closed = (occupied ^ B::only(king) ^ B::only(partner)) | !B::of(grid.playable());
        let open = ((span::<B>(king, to) | span(partner, beside)) & closed).is_empty()
            && castler.from.contains(king)
            && castler.to.contains(to)
            && self.is_partner::<B>(king, partner, wing);
        open.then(|| Move::new(MoveKind::Castle, king, to).with_via(partner))
    }

    /// Whether the unmoved friend on `square` is the partner of the piece on `king`.
    #[inline(always)]
    fn is_partner<B: Bits>(self, king: Square, square: Square, wing: Wing) -> bool {
        let castling = &self.game.army(self.board.cell(king).side()).castling;
        let beyond: B = castling.ranks.get(2 * square.index() + usize::from(wing == Wing::Kingside));
        if (beyond & B::of(&self.board.unmoved)).is_empty() {
            castling.home.partners.contains(self.board.cell(square).kind())
        } else {
            self.partner(king, wing) == Some(square)
        }
    }

    /// The castlings of the piece on `king`, attacks aside.
    pub(crate) fn castlings(self, king: Square) -> Vec<Move> {
        let (cell, occupied) = (self.board.cell(king), self.board.occupied::<Wide<MAX_WORDS>>());
        let castlers = self.game.army(cell.side()).castling.castlers.iter();
        let ready = castlers
            .filter(|castler| castler.kind == cell.kind() && (cell.is_unmoved() || !castler.unmoved_only));
        let partners = WINGS.into_iter().filter_map(|wing| self.partner(king, wing));
        let nearest =
            partners.filter(|&partner| (span::<Wide<MAX_WORDS>>(king, partner) & occupied).count() == 2);
        ready
            .flat_map(|castler| {
                nearest.clone().filter_map(move |partner| self.castling_at_any_width(castler, king, partner))
            })
            .collect()
    }

    fn castling_at_any_width(self, castler: &Castler, king: Square, partner: Square) -> Option<Move> {
        match self.game.words {
            1 => self.castling::<u64>(castler, king, partner, self.board.occupied()),
            2 => self.castling::<u128>(castler, king, partner, self.board.occupied()),
            4 => self.castling::<Wide<4>>(castler, king, partner, self.board.occupied()),
            _ => self.castling::<Wide<MAX_WORDS>>(castler, king, partner, self.board.occupied()),
        }
    }

    #[inline(never)]
    fn may_castle_across<B: Bits>(self, king: Square, crossed: B) -> bool {
        let side = self.board.state.side;
        !self.protected::<B>(side).has(king)
            || (crossed | B::only(king))
                .squares()
                .all(|square| !self.is_attacked::<B>(square, !side, Some(king)))
    }
}

impl Edit<'_> {
    /// Takes away the opponent's right on the wing where a side has castled.
    pub(crate) fn forbid_same_wing(&mut self, mv: Move) {
        if let Some((_, partner)) = self.node().castling_right(!self.side, wing_of(mv)) {
            self.unmark(partner);
        }
    }

    /// Grants the rights that a drop on `square` completes.
    pub(crate) fn grant_castling(&mut self, square: Square) {
        let (grid, home) = (&self.game.grid, &self.game.army(self.side).castling.home);
        let holding = |file: u8, kinds: &KindSet| {
            let at = grid.square(file.into(), home.rank.into())?;
            let cell = self.board.cell(at);
            (cell.belongs_to(self.side) && kinds.contains(cell.kind())).then_some(at)
        };
        let Some(king) = holding(home.file, &home.kings) else { return };
        let partners = [0, grid.files() - 1].map(|corner| holding(corner, &home.partners));
        for partner in partners.into_iter().flatten().filter(|&partner| square == king || square == partner) {
            for at in [king, partner] {
                self.set(at, self.board.cell(at).unmoved());
            }
        }
    }

    /// Ends the first moves of the enemies that the piece on `to` now looks at.
    pub(crate) fn startle(&mut self, to: Square) {
        let (grid, mover) = (&self.game.grid, self.board.cell(to));
        for (kind, _) in self
            .game
            .mechanisms
            .startles
            .iter()
            .filter(|(_, by)| mover.is_piece() && by.contains(mover.kind()))
        {
            let in_line = |&at: &Square| grid.file(at) == grid.file(to) || grid.rank(at) == grid.rank(to);
            let startled: SquareSet = self.board.squares_of(!self.side, *kind).filter(in_line).collect();
            startled.iter().for_each(|square| self.unmark(square));
        }
    }
}
