//! Castling, and the unmoved marks that stand for its rights.

use std::hint::cold_path;

use nightrider_betza::Action;

use crate::board::{Bits, MAX_WORDS, Wide};

use crate::compile::{Compiled, Key, Resolver, Unit};
use crate::definition::{Captured, RightsStyle, Wing};
use crate::movegen::{Batch, Danger, Generator, Isa, Node, Sink, Trial, tuned};
use crate::position::{Board, Edit};
use crate::{Grid, Kind, KindSet, Move, MoveKind, Occupant, Side, Square, SquareSet};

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

/// One castling, as far as the squares of its two pieces decide it.
pub(crate) struct Plan {
    mv: Move,
    /// Of the squares on `watched`, those that must have an unmoved piece.
    marks: SquareSet,
    watched: SquareSet,
    /// The squares that must be empty.
    clear: SquareSet,
    /// Those that the castling piece crosses or lands on.
    path: SquareSet,
}

pub(crate) struct Castling {
    pub home: CastlingHome,
    pub home_rank: SquareSet,
    castlers: Vec<Castler>,
    /// Rights can only be lost, so the plans of a setup serve for the whole game.
    pub is_settled: bool,
}

pub(crate) fn wing_of(mv: Move) -> Wing {
    if mv.raw_via() > mv.raw_from() { Wing::Kingside } else { Wing::Queenside }
}

pub(crate) fn partner_landing(mv: Move) -> Square {
    Square(if wing_of(mv) == Wing::Kingside { mv.raw_to().0.wrapping_sub(1) } else { mv.raw_to().0 + 1 })
}

impl Castling {
    pub fn new(resolver: &mut Resolver, side: Side, units: &[Unit], start: &[Occupant]) -> Castling {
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

        Castling {
            home: CastlingHome { kings, partners, rank, file, partner_files },
            home_rank,
            is_settled: !given.by_drop && castlers.iter().all(|castler| castler.unmoved_only),
            castlers,
        }
    }
}

impl Node<'_> {
    /// The unmoved partners of the piece on `king`, from the outside in. The first has the right.
    #[inline]
    fn partners(self, king: Square, wing: Wing) -> impl Iterator<Item = Square> {
        let (grid, side) = (&self.game.grid, self.board.cell(king).side());
        let (file, kingside) = (grid.file(king), wing == Wing::Kingside);
        let first = Square(king.0 - u16::from(file));
        let mut marks = self.board.marks_from(side, first, grid.files())
            & if kingside { !1 << file } else { !(!0 << file) };
        let inward = std::iter::from_fn(move || {
            let outermost =
                (marks != 0).then(|| if kingside { marks.ilog2() } else { marks.trailing_zeros() })?;
            marks ^= 1 << outermost;
            Some(Square(first.0 + outermost as u16))
        });
        inward.filter(move |&square| {
            self.game.army(side).castling.home.partners.contains(self.board.cell(square).kind())
        })
    }

    /// Visits the side's pieces that may castle.
    #[inline(always)]
    fn for_each_castler(self, side: Side, mut visit: impl FnMut(&Castler, Square)) {
        for castler in &self.game.army(side).castling.castlers {
            for (word, kind) in self.board.kind_words(castler.kind).iter().enumerate() {
                let ready = if castler.unmoved_only { self.board.unmoved.words()[word] } else { !0 };
                for bit in (kind & ready & self.board.sides[side.index()].words()[word]).squares() {
                    visit(castler, Square::from_index(64 * word + bit.index()));
                }
            }
        }
    }

    /// Visits the pairs of castling piece and partner that have a right.
    #[inline(always)]
    fn for_each_right(self, side: Side, mut visit: impl FnMut(Wing, Square, Square)) {
        self.for_each_castler(side, |castler, king| {
            for wing in WINGS {
                if castler.landings[wing as usize].is_some()
                    && let Some(partner) = self.partners(king, wing).next()
                {
                    visit(wing, king, partner);
                }
            }
        });
    }

    #[inline]
    pub(crate) fn castlings_left(self, side: Side) -> usize {
        let mut count = 0;
        if !self.game.army(side).castling.is_settled {
            self.for_each_right(side, |_, _, _| count += 1);
            return count;
        }
        let is_left = |plan: &&Plan| {
            [plan.mv.raw_from(), plan.mv.raw_via()].iter().all(|&at| self.board.cell(at).is_unmoved())
        };
        self.board.castlings[side.index()].iter().filter(is_left).count()
    }

    pub(crate) fn castling_right(self, side: Side, wing: Wing) -> Option<(Square, Square)> {
        let is_home = |king| self.game.grid.file(king) == self.game.army(side).castling.home.file;
        let mut best: Option<(Square, Square)> = None;
        self.for_each_right(side, |found, king, partner| {
            if found == wing && best.is_none_or(|(other, _)| is_home(king) && !is_home(other)) {
                best = Some((king, partner));
            }
        });
        best
    }
}

impl Board {
    /// Takes away the unmoved marks of a side that no longer make a difference.
    pub(crate) fn drop_idle_marks(&mut self, game: &Compiled, side: Side) {
        let (board, castling) = (self, &game.army(side).castling);
        let hands = &game.definition.hands;
        let may_gate = || hands.captured != Captured::Nobody || board.hand(side).iter().any(|&n| n > 0);
        let rank_counts =
            if hands.gating { may_gate() } else { game.definition.notation.rights == RightsStyle::Files };
        let mut paired = SquareSet::EMPTY;
        Node { game, board }.for_each_right(side, |_, king, partner| {
            [king, partner].into_iter().for_each(|at| paired.insert(at))
        });
        for word in 0..game.words {
            let marks = board.unmoved.words()[word] & board.sides[side.index()].words()[word];
            for bit in (marks & !paired.words()[word]).squares() {
                let square = Square::from_index(64 * word + bit.index());
                let useful = game.unit(side, board.cell(square).kind()).has_first_move
                    || (rank_counts && castling.home_rank.contains(square))
                    || (hands.waiting.is_some()
                        && Node { game, board }.waiting_behind(side, square).is_some());
                if !useful {
                    board.unmark(square);
                }
            }
        }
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
        if self.army.castling.is_settled {
            self.castle_by(&self.node.board.castlings[self.side.index()], movers, safe, sink);
        } else {
            self.apart(sink, |generator, sink| generator.castle_afresh(movers, safe, sink));
        }
    }

    #[inline(never)]
    fn castle_afresh<S: Sink<B>>(&self, movers: B, safe: B, sink: &mut S) {
        let in_sight =
            |a: Square, b: Square| (a.min(b).0 + 1..a.max(b).0).all(|at| !self.occupied.has(Square(at)));
        self.node.for_each_plan(self.side, in_sight, |plan| self.castle_by(&[plan], movers, safe, sink));
    }

    #[inline(always)]
    pub(crate) fn castle_by<S: Sink<B>>(&self, plans: &[Plan], movers: B, safe: B, sink: &mut S) {
        for plan in plans {
            let king = plan.mv.raw_from();
            if !plan.is_open(self.node.board, self.occupied)
                || !movers.has(king)
                || (self.check && self.royal == Some(king))
            {
                continue;
            }
            let is_safe = self.has_safe_path(plan).unwrap_or_else(|| {
                cold_path();
                self.copy().castles_safely(plan.mv, B::of(&plan.path) & !B::only(plan.mv.raw_to()), safe)
            });
            if is_safe {
                sink.put(Batch::single(plan.mv));
            }
        }
    }

    /// Whether the royal castles safely, if the enemy's attacks are known and tell.
    #[inline(always)]
    fn has_safe_path(&self, plan: &Plan) -> Option<bool> {
        let attacked = self.attacked.filter(|_| I::SWEEPS && self.royal == Some(plan.mv.raw_from()))?;
        // A partner that is not attacked shields nothing.
        (!attacked.has(plan.mv.raw_via())).then(|| (B::of(&plan.path) & attacked).is_empty())
    }

    #[inline(never)]
    fn castles_safely(&self, mv: Move, crossed: B, known_safe: B) -> bool {
        let (node, king, partner, to, beside) =
            (self.node, mv.raw_from(), mv.raw_via(), mv.raw_to(), partner_landing(mv));
        let Some(royal) = self.royal else { return node.may_castle_across(king, crossed) };
        tuned!(self.isa, {
            let target = if royal == king {
                to
            } else if royal == partner {
                beside
            } else {
                royal
            };
            let occupied = (self.occupied ^ B::only(king) ^ B::only(partner)) | B::only(to) | B::only(beside);
            let doubtful = (crossed & !known_safe).when(royal == king);
            (doubtful.is_empty() || doubtful == self.safe_squares_apart(self.royal, doubtful))
                && match node.danger(node.game.threats(!self.side, target), self.enemy, occupied) {
                    Danger::Unsure => Trial::new(node).is_safe::<B>(mv),
                    danger => danger == Danger::None,
                }
        })
    }
}

/// The squares from one to another on a rank, both included.
fn span(a: Square, b: Square) -> SquareSet {
    (a.min(b).0..=a.max(b).0).map(Square).collect()
}

impl Plan {
    #[inline(always)]
    fn is_open<B: Bits>(&self, board: &Board, occupied: B) -> bool {
        (B::of(&self.clear) & occupied).is_empty()
            && B::of(&board.unmoved) & B::of(&self.watched) == B::of(&self.marks)
    }
}

impl Castler {
    /// `outer` holds the partners that take precedence for as long as they are unmoved.
    fn plan(&self, grid: &Grid, king: Square, partner: Square, outer: SquareSet) -> Option<Plan> {
        let (x, y) = grid.xy(king);
        let (wing, back) = if partner > king { (Wing::Kingside, -1) } else { (Wing::Queenside, 1) };
        let file = match self.landings[wing as usize]? {
            Landing::OnFile(file) => file,
            Landing::By(files) => x + files,
        };
        let (to, beside) = grid.square(file, y).zip(grid.square(file + back, y))?;
        let clear = (span(king, to) | span(partner, beside) | span(king, partner))
            - [king, partner].into_iter().collect();
        let is_possible =
            (clear - *grid.playable()).is_empty() && self.from.contains(king) && self.to.contains(to);
        let marks = [partner].into_iter().chain(self.unmoved_only.then_some(king)).collect();
        is_possible.then(|| Plan {
            mv: Move::new(MoveKind::Castle, king, to).with_via(partner),
            marks,
            watched: marks | outer,
            clear,
            path: span(king, to) - [king].into_iter().collect(),
        })
    }
}

impl Node<'_> {
    /// Visits each castling that the side's pieces could make if the way were clear, of the `wanted` pairs.
    pub(crate) fn for_each_plan(
        self,
        side: Side,
        wanted: impl Fn(Square, Square) -> bool,
        mut visit: impl FnMut(Plan),
    ) {
        self.for_each_castler(side, |castler, king| {
            for wing in WINGS {
                let mut outer = SquareSet::EMPTY;
                for partner in self.partners(king, wing) {
                    if wanted(king, partner)
                        && let Some(plan) = castler.plan(&self.game.grid, king, partner, outer)
                    {
                        visit(plan);
                    }
                    outer.insert(partner);
                }
            }
        });
    }

    /// The castlings of the piece on `king`, attacks aside.
    pub(crate) fn castlings(self, king: Square) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_plan(
            self.board.cell(king).side(),
            |castler, _| castler == king,
            |plan| {
                let is_open = plan.is_open::<Wide<MAX_WORDS>>(self.board, self.board.occupied());
                moves.extend(is_open.then_some(plan.mv));
            },
        );
        moves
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
