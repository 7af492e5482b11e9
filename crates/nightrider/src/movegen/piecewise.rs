//! The moves of pieces that need more than their type's loop: pinned, promoting, walking or pushing ones.

use std::hint::cold_path;

use smallvec::SmallVec;

use super::effects::{Found, Scope};
use super::rules::PieceRules;
use super::{Batch, Danger, Generator, Isa, PositionRef, Sink, Trial, Wanted, targets, tuned};
use crate::board::{Bits, Move, MoveKind, Square};
use crate::mechanisms::{promotion, push, royalty};
use crate::tables::kernels::Kernels;

/// A move that no set of targets can hold, and how many pieces it takes.
pub(crate) type Unusual = SmallVec<(Move, u16), 16>;

impl<B: Bits, I: Isa> Generator<'_, B, I> {
    #[inline(never)]
    pub(super) fn piece_by_piece<S: Sink<B>>(&self, pieces: B, sink: &mut S) {
        tuned!(self.isa, {
            let board = self.position.board;
            for from in pieces.squares() {
                let piece_rules = &self.side_rules.types[board.cell(from).kind().index()];
                let (prey, no_screens) = self.choices(piece_rules, self.prey);

                let mut reach = targets::reach(&piece_rules.kernels, from, self.occupied, no_screens);
                let first_moves =
                    board.cell(from).is_unmoved() && !(piece_rules.royal && self.royal_in_check());
                if first_moves && let Some(kernels) = &piece_rules.first_kernels {
                    cold_path();
                    reach.quiet |= self.first_moves(kernels, from, no_screens);
                }
                let mut plain = (reach.quiet & self.vacant) | (reach.captures & prey);
                let may_take_en_passant = || !piece_rules.walked_en_passant.is_empty() && board.has_rights();
                let walks = piece_rules.needs_slow_path
                    && (!piece_rules.walked.is_empty() || piece_rules.push.is_some());
                if walks && !piece_rules.floods.is_empty() && !may_take_en_passant() {
                    cold_path();
                    plain |= self.flood(piece_rules, from, prey, sink);
                } else if walks || self.side_rules.induces || may_take_en_passant() {
                    cold_path();
                    let mut unusual = Unusual::new();
                    if !self.single_jumps(piece_rules, from, prey, &mut unusual) {
                        unusual.clear();
                        plain = self.unusual_moves(piece_rules, from, plain, first_moves, &mut unusual);
                    }
                    unusual
                        .iter()
                        .for_each(|&(mv, victims)| self.put_unusual(piece_rules, mv, victims, sink));
                }
                if self.royal == Some(from) {
                    cold_path();
                    plain = self.safe_squares_cold(self.royal, plain);
                } else if self.bound.has(from) {
                    cold_path();
                    plain &= self.landings_without(from);
                } else {
                    plain &= self.landings;
                }
                self.put_promoting(
                    piece_rules,
                    Batch::new(Move::plain(from, Square(0)), plain),
                    self.enemy,
                    sink,
                );
                if piece_rules.promotions.has_standing()
                    && self.wanted.contains(Wanted::QUIET)
                    && promotion::may_promote_standing(self.position, piece_rules, B::only(from)).any()
                {
                    cold_path();
                    let promotions =
                        promotion::standing_promotions::<B>(self.position, piece_rules, from, self.exact);
                    promotions.into_iter().for_each(|mv| sink.put(Batch::single(mv)));
                }
            }
        });
    }

    /// The plain moves of a piece's floods. A route back to its own square is put as the pass that it is.
    #[inline(never)]
    fn flood<S: Sink<B>>(&self, piece_rules: &PieceRules, from: Square, prey: B, sink: &mut S) -> B {
        tuned!(self.isa, {
            let mut plain = B::EMPTY;
            for flood in &piece_rules.floods {
                let (quiet, captures) = flood.ends(from, !self.occupied | B::only(from), prey);
                plain |= quiet.when(self.wanted.contains(Wanted::QUIET)) | captures;
            }
            if plain.has(from) && !self.check {
                sink.put(Batch::single(Move::plain(from, from)));
            }
            plain & !B::only(from)
        })
    }

    /// Lists a piece's jumps without the walker. Returns false if they are not all that its legs can do.
    #[inline(always)]
    fn single_jumps(&self, piece_rules: &PieceRules, from: Square, prey: B, unusual: &mut Unusual) -> bool {
        let Some(jump_starts) =
            piece_rules.jump_starts.as_ref().filter(|_| piece_rules.plain_jumps && self.royal.is_none())
        else {
            return false;
        };
        let (chains, occupied) =
            (piece_rules.terms[piece_rules.walked[0]].chain, self.occupied ^ B::only(from));
        let jumps = |from: Square, prey: B| {
            let step = move |delta: i16| Square(from.0.wrapping_add_signed(delta));
            let ways = jump_starts.iter().filter(move |jump| jump.sources.contains(from));
            ways.map(move |jump| (step(jump.victim), step(jump.landing)))
                .filter(move |&(victim, to)| prey.has(victim) && !occupied.has(to))
        };
        for (victim, to) in jumps(from, prey) {
            if chains && jumps(to, prey ^ B::only(victim)).next().is_some() {
                return false;
            }
            unusual.push((Move::new(MoveKind::Overtake, from, to).with_via(victim), 1));
        }
        true
    }

    #[inline(never)]
    fn first_moves(&self, kernels: &Kernels, from: Square, no_screens: B) -> B {
        targets::reach(kernels, from, self.occupied, no_screens).quiet
    }

    #[inline(always)]
    fn royal_in_check(&self) -> bool {
        if self.exact { self.check } else { royalty::royal_in_check(self.position) }
    }

    /// What the lines ask of the piece on `from`, which stands on one of them.
    #[inline(always)]
    fn landings_without(&self, from: Square) -> B {
        let Some(royal) = self.royal else { return B::FULL };
        let threats = self.position.game.threats(!self.side, royal);
        self.position
            .demands(
                threats,
                self.enemy,
                self.occupied ^ B::only(from),
                Some(self.position.board.cell(from).kind()),
            )
            .landings
    }

    /// Adds the walker's plain moves to `plain`, and lists the piece's other moves.
    #[inline(always)]
    fn unusual_moves(
        &self,
        piece_rules: &PieceRules,
        from: Square,
        plain: B,
        first_moves: bool,
        unusual: &mut Unusual,
    ) -> B {
        let scope = Scope { all: false, captures: self.wanted.contains(Wanted::CAPTURES), first_moves };
        let pushes = piece_rules.push.is_some() && !self.pushes_freely(piece_rules);
        let guard = Guard { royal: self.royal, check: self.check, wanted: self.wanted };
        self.position.unusual_moves(from, scope, pushes, &guard, (plain, self.vacant | self.prey), unusual)
    }

    /// Whether each of the type's pushes is legal and distinct, whatever it meets.
    #[inline(always)]
    pub(super) fn pushes_freely(&self, piece_rules: &PieceRules) -> bool {
        self.royal.is_none()
            && piece_rules.terms.is_empty()
            && piece_rules.promotions.is_empty()
            && piece_rules.push.as_ref().is_some_and(|push| push.is_unconditional())
    }
}

/// What unusual moves have to respect.
struct Guard {
    royal: Option<Square>,
    check: bool,
    wanted: Wanted,
}

impl PositionRef<'_> {
    #[inline(never)]
    fn unusual_moves<B: Bits>(
        self,
        from: Square,
        scope: Scope,
        pushes: bool,
        guard: &Guard,
        (mut plain, allowed): (B, B),
        unusual: &mut Unusual,
    ) -> B {
        let mut found = Found::default();
        self.find_moves(from, scope, &mut found);
        plain = (plain | (B::of(&found.plain) & allowed)) & !B::of(&found.en_passant);
        for to in (B::of(&found.needs_safe_path) & allowed & !plain).squares() {
            plain |= B::only(to).when(self.has_safe_path::<B>(from, to));
        }
        let mut trial = Trial::new(self);
        let mut offer = |mv: Move, victims: &[Square], only_removes: bool| {
            let taken = victims.len() as u16;
            let sort = if taken > 0 { Wanted::CAPTURES } else { Wanted::QUIET };
            let mut is_safe = |royal| match only_removes.then(|| self.danger_after::<B>(royal, mv, victims)) {
                _ if mv.is_bare() => !guard.check,
                Some(Danger::Unsure) | None => trial.is_safe::<B>(mv),
                Some(danger) => danger == Danger::None,
            };
            if guard.wanted.contains(sort) && guard.royal.is_none_or(&mut is_safe) {
                unusual.push((mv, taken));
            }
        };
        for &mv in &found.named {
            let victims = [mv.raw_via(), mv.raw_to()];
            let on_destination = mv.raw_to() != from && self.board.cell(mv.raw_to()).is_piece();
            offer(mv, &victims[..usize::from(!mv.is_bare()) + usize::from(on_destination)], true);
        }
        for (mv, effect) in found.compound_moves() {
            offer(mv, &effect.captures, effect.displaced.is_none());
        }
        if pushes {
            push::for_each_push(self, from, |mv, push_effect| {
                // A push that meets nothing is the plain move to the same square, where the piece has one.
                if !push_effect.is_alone() || !plain.has(push_effect.landing) {
                    offer(mv, &push_effect.fallen, false);
                }
            });
        }
        plain
    }

    /// The danger to the royal after a move that only takes one piece to a square and removes others.
    pub(crate) fn danger_after<B: Bits>(self, royal: Square, mv: Move, victims: &[Square]) -> Danger {
        let (side, from, to) = (self.board.state.side, mv.raw_from(), mv.raw_to());
        let gone = victims.iter().fold(B::EMPTY, |gone, &victim| gone | B::only(victim));
        if gone.has(royal) {
            return Danger::Attacked;
        }
        let occupied = (self.board.occupied::<B>() & !gone & !B::only(from)) | B::only(to);
        let threats = self.game.threats(!side, if from == royal { to } else { royal });
        self.danger(threats, self.board.side::<B>(!side) & !gone, occupied)
    }

    /// Whether one of the shortest paths between two squares is free of attack, for the royal on `from`.
    fn has_safe_path<B: Bits>(self, from: Square, to: Square) -> bool {
        let (grid, by) = (&self.game.grid, !self.board.cell(from).side());
        let ((x, y), (to_x, to_y)) = (grid.xy(from), grid.xy(to));
        let (dx, dy) = (to_x - x, to_y - y);
        if dx.abs().max(dy.abs()) <= 1 {
            return true;
        }
        // Each step is diagonal or along the longer axis. Only safe squares are gone on from.
        let straight = if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
        let mut front: SmallVec<(i32, i32), 4> = [(x, y)].into();
        for left in (1..dx.abs().max(dy.abs())).rev() {
            let steps = front
                .iter()
                .flat_map(|&(x, y)| [(x + straight.0, y + straight.1), (x + dx.signum(), y + dy.signum())]);
            front = steps.collect();
            front.sort_unstable();
            front.dedup();
            front.retain(|&at| {
                let (rest_x, rest_y) = (to_x - at.0, to_y - at.1);
                rest_x.abs().max(rest_y.abs()) == left
                    && rest_x * dx >= 0
                    && rest_y * dy >= 0
                    && grid
                        .playable_at(at)
                        .is_none_or(|square| !self.is_attacked::<B>(square, by, Some(from)))
            });
        }
        !front.is_empty()
    }
}
