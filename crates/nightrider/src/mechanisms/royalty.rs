//! Royal and vital pieces: what is check, and make-and-test for the moves that threat lines cannot judge.

use super::SideEffects;
use crate::board::Bits;
use crate::compile::aims::LegAims;
use crate::compile::{Army, Key, Resolver};
use crate::definition::{Keep, SpellEffect};
use crate::movegen::effects::Quarry;
use crate::movegen::{Batch, Batches, Danger, Node, Trial};
use crate::position::Board;
use crate::{Change, Kind, KindSet, Move, MoveKind, Occupant, Side, Square};

pub(crate) struct Royalty {
    pub royal_kinds: Vec<Kind>,
    /// The royal types, where check is enforced.
    guarded_kinds: Vec<Kind>,
    pub vital: KindSet,
    vital_at_most: u32,
    vital_together: bool,
    /// The vital types that turn to stone where they capture, and so never take a protected piece.
    hollow_threats: KindSet,
    not_all_attacked: bool,
    /// Royal or vital.
    precious: KindSet,
    /// Threat lines alone can decide what is safe.
    pub by_lines: bool,
    /// An attack can fail for a reason that its line does not show.
    pub fussy: bool,
    /// No drop or promotion makes a piece that some hopper cannot hop, or unmakes one.
    pub screens_keep_their_type: bool,
    test_captures: bool,
    test_all: bool,
    /// With fewer royals than this, a side has lost. Zero where royals cannot be lost.
    pub needed: [u32; 2],
}

impl Royalty {
    pub(super) fn new(
        resolver: &mut Resolver,
        armies: &[Army; 2],
        start: &[Occupant],
        effects: SideEffects,
        use_kernels: bool,
    ) -> Royalty {
        let (definition, check) = (resolver.definition, &resolver.definition.check);
        let royal_kinds: Vec<Kind> =
            resolver.kinds().filter(|kind| definition.pieces[kind.index()].royal).collect();
        let guarded_kinds = if check.enforced { royal_kinds.clone() } else { Vec::new() };
        let key = Key::new("check").at("vital").at("pieces");
        let vital = check.vital.as_ref().map(|vital| resolver.set(&key, &vital.pieces)).unwrap_or_default();
        let precious: KindSet = vital.iter().chain(guarded_kinds.iter().copied()).collect();

        let units = || armies.iter().flat_map(|army| &army.units);
        let spares_precious = units().any(|unit| precious.iter().any(|kind| unit.spared.contains(kind)));
        let changes_precious = units().any(|unit| {
            unit.promotions.results().any(|result| precious.contains(result) || precious.contains(unit.kind))
        });
        let imitates = units().any(|unit| unit.imitates);
        let keeps_last = Side::BOTH.iter().any(|&side| *check.keep.of(side) == Keep::Last);
        // The walker does not say which protectors its answer depends on.
        let hides_threats = definition.spells.iter().any(|spell| spell.effect == SpellEffect::Protect)
            && units().any(|unit| !unit.aim.is_empty());
        let test_all = effects.beyond_spells || hides_threats || !use_kernels;
        let irregular = test_all
            || effects.of_any_move
            || effects.of_captures
            || imitates
            || spares_precious
            || changes_precious
            || keeps_last;
        let can_be_lost = !check.enforced || effects.remove_pieces || keeps_last;
        Royalty {
            needed: Side::BOTH.map(|side| {
                let royal = |at: &&Occupant| {
                    matches!(at, Occupant::Piece(piece) if piece.side() == side && royal_kinds.contains(&piece.kind()))
                };
                let count = start.iter().filter(royal).count() as u32 * u32::from(can_be_lost);
                if *check.keep.of(side) == Keep::Last { count.min(1) } else { count }
            }),
            by_lines: precious.is_empty() || (vital.is_empty() && !irregular),
            fussy: effects.of_captures || !definition.spells.is_empty() || units().any(|unit| !unit.spared.is_empty()),
            vital_at_most: check.vital.as_ref().map_or(0, |vital| vital.at_most.into()),
            vital_together: check.vital.as_ref().is_some_and(|vital| vital.together),
            hollow_threats: vital.iter().filter(|kind| definition.pieces[kind.index()].petrifies).collect(),
            not_all_attacked: check.vital.as_ref().is_some_and(|vital| vital.not_all_attacked),
            screens_keep_their_type: armies.iter().all(|army| army.drops.is_empty()) && !definition.hands.gating && units().all(|hopper| {
    hopper.no_screens.is_empty() || units().all(|unit| unit.promotions.results().all(|result| hopper.no_screens.contains(result) == hopper.no_screens.contains(unit.kind)))
}),
test_captures: effects.of_captures || effects.burns,
            test_all,
            royal_kinds,
            guarded_kinds,
            vital,
            precious,
        }
    }

    /// The royals of both sides, where check is enforced.
    #[inline(always)]
    pub fn guarded<B: Bits>(&self, board: &Board) -> B {
        match self.guarded_kinds[..] {
            [kind] => board.of_kind(kind),
            _ => self.guarded_kinds.iter().fold(B::EMPTY, |all, &kind| all | board.of_kind(kind)),
        }
    }

    pub fn is_guarded(&self, kind: Kind) -> bool {
        self.guarded_kinds.contains(&kind)
    }

    /// The number of pieces that decides whether a vital type is protected.
    fn peers(&self, board: &Board, side: Side, kind: Kind) -> u32 {
        let count = |kind| board.count(side, kind);
        if self.vital_together { self.vital.iter().map(count).sum() } else { count(kind) }
    }

    /// The vital pieces that are few enough to be protected.
    #[inline(always)]
    fn scarce<B: Bits>(&self, board: &Board, side: Side) -> B {
        if self.vital.is_empty() {
            return B::EMPTY;
        }
        if self.vital_together {
            let pieces = board.of_kinds::<B>(&self.vital) & board.side(side);
            return pieces.when(pieces.count() <= self.vital_at_most);
        }
        let of_each = self.vital.iter().map(|kind| board.of::<B>(side, kind));
        of_each.fold(B::EMPTY, |all, pieces| all | pieces.when(pieces.count() <= self.vital_at_most))
    }
}

impl Node<'_> {
    /// The royals that may not be left open to capture.
    #[inline(always)]
    fn protected_royals<B: Bits>(self, side: Side) -> B {
        let royals = self.game.mechanisms.royalty.guarded::<B>(self.board) & self.board.side(side);
        royals.when(!royals.several() || *self.game.definition.check.keep.of(side) == Keep::All)
    }

    /// Those, and the vital pieces that may not.
    #[inline(always)]
    pub(crate) fn protected<B: Bits>(self, side: Side) -> B {
        self.protected_royals::<B>(side) | self.game.mechanisms.royalty.scarce(self.board, side)
    }

    #[inline(always)]
    fn any_attacked<B: Bits>(self, pieces: B, side: Side) -> bool {
        let (attackers, occupied) = (self.board.side::<B>(!side), self.board.occupied::<B>());
        for square in pieces.squares() {
            match self.danger(self.game.threats(!side, square), attackers, occupied) {
                Danger::None => {}
                Danger::Attacked if !self.game.mechanisms.royalty.fussy => return true,
                _ if self.is_attacked::<B>(square, !side, None) => return true,
                _ => {}
            }
        }
        false
    }

    #[inline(never)]
    fn any_attacked_apart<B: Bits>(self, pieces: B, side: Side) -> bool {
        self.any_attacked(pieces, side)
    }

    fn all_vital_attacked<B: Bits>(self, side: Side) -> bool {
        let pieces = self.board.of_kinds::<B>(&self.game.mechanisms.royalty.vital) & self.board.side(side);
        pieces.any() && pieces.squares().all(|square| self.is_attacked::<B>(square, !side, None))
    }

    #[inline(always)]
    pub(crate) fn in_check<B: Bits>(self, side: Side, vital_too: bool) -> bool {
        let pieces: B = if vital_too { self.protected(side) } else { self.protected_royals(side) };
        self.any_attacked(pieces, side)
            || (vital_too
                && self.game.mechanisms.royalty.not_all_attacked
                && self.all_vital_attacked::<B>(side))
            || (vital_too
                && !self.game.mechanisms.royalty.hollow_threats.is_empty()
                && self.is_threatened_in_vain(pieces, side))
    }

    /// A vital piece that would petrify still gives check, although that check may be ignored.
    #[inline(never)]
    fn is_threatened_in_vain<B: Bits>(self, pieces: B, side: Side) -> bool {
        let stony =
            self.board.of_kinds::<B>(&self.game.mechanisms.royalty.hollow_threats) & self.board.side(!side);
        let danger = |square| self.danger(self.game.threats(!side, square), stony, self.board.occupied());
        pieces.squares().any(|square| danger(square) == Danger::Attacked)
    }

    /// Whether a royal of the side to move is in check.
    #[inline]
    pub(crate) fn royal_in_check(self) -> bool {
        (self.game.entry.in_check)(self, self.board.state.side, false)
    }

    /// Whether an attack that has a live line would really be made.
    pub(crate) fn may_attack(self, attacker: Square, quarry: &Quarry) -> bool {
        let (cell, royalty) = (self.board.cell(attacker), &self.game.mechanisms.royalty);
        // A vital piece gives check from afar, even though the blast would take it too.
        let ((x, y), (to_x, to_y)) = (self.game.grid.xy(attacker), self.game.grid.xy(quarry.square));
        let touches = x.abs_diff(to_x).max(y.abs_diff(to_y)) <= 1;
        let is_protected = |square: Square| {
            let (bystander, side) = (self.board.cell(square), cell.side());
            bystander.belongs_to(side)
                && (royalty.is_guarded(bystander.kind())
                    || (royalty.vital.contains(bystander.kind())
                        && (square != attacker || touches)
                        && royalty.peers(self.board, side, bystander.kind()) <= royalty.vital_at_most))
        };
        let petrifies = self.game.definition.pieces[cell.kind().index()].petrifies;
        let suicidal = petrifies && royalty.precious.contains(cell.kind());
        self.may_capture(cell, quarry.square, quarry.cell)
            && !self.is_frozen(attacker)
            && !suicidal
            && !self.blast_would_remove(attacker, quarry.square, quarry.cell, is_protected)
    }

    /// Whether an enemy that imitates the piece which makes these moves might then capture one of `pieces`.
    fn may_be_turned_on<B: Bits>(self, pieces: B, batch: &Batch<B>) -> bool {
        let (Node { game, board }, enemy) = (self, !self.board.state.side);
        let Some(mv) = batch.squares.squares().next().map(|square| batch.at(square)) else { return false };
        let moved =
            mv.from().map(|from| board.cell(from).kind()).or(mv.change().map(Change::kind)).or(mv.dropped());
        let is_imitator = |kind: &Kind| game.unit(enemy, *kind).imitates;
        // An imitator's move leaves the imitated type as it was.
        let Some(imitated) = moved.filter(|kind| !game.unit(!enemy, *kind).imitates).or(board.state.imitated)
        else {
            return false;
        };
        let imitators = game.army(enemy).roster.elaborate.iter().copied().filter(is_imitator);
        imitators.flat_map(|kind| board.of::<B>(enemy, kind).squares()).any(|imitator| {
            pieces.squares().any(|piece| {
                let ((x, y), (to_x, to_y)) = (game.grid.xy(imitator), game.grid.xy(piece));
                let hits = |aims: &LegAims| {
                    Side::BOTH.iter().any(|&facing| aims.include(None, facing, (to_x - x, to_y - y)))
                };
                game.unit(enemy, imitated)
                    .terms
                    .iter()
                    .any(|term| term.is_walkable() && term.threats(&game.grid).is_none_or(hits))
            })
        })
    }

    /// Whether the first royals of the two sides see each other along a file or rank.
    pub(crate) fn royals_face(self) -> bool {
        let (grid, royal_kinds) = (&self.game.grid, &self.game.mechanisms.royalty.royal_kinds);
        let first = |side| royal_kinds.iter().find_map(|&kind| self.board.first(side, kind));
        let Some((white, black)) = first(Side::White).zip(first(Side::Black)) else { return false };
        let stride = match (grid.file(white) == grid.file(black), grid.rank(white) == grid.rank(black)) {
            (true, _) => grid.files().into(),
            (_, true) => 1,
            _ => return false,
        };
        let mut between = (white.min(black).0..white.max(black).0).step_by(stride).skip(1).map(Square);
        between.all(|square| self.board.cell(square).is_empty() && grid.playable().contains(square))
    }
}

impl Trial<'_> {
    /// Whether a move leaves its side's royals safe, and its vital pieces too unless a wall may yet shield them.
    pub(crate) fn is_safe<B: Bits>(&mut self, mv: Move) -> bool {
        let Node { game, board } = self.node;
        let (royalty, side) = (&game.mechanisms.royalty, board.state.side);
        let walled = mv.wall().is_some() || mv.kind() == MoveKind::Pass;
        let judges_vital = !royalty.vital.is_empty()
            && (walled || game.definition.walls.as_ref().is_none_or(|walls| walls.instead_of_move));
        let royals = |board: &Board, side| (royalty.guarded::<B>(board) & board.side(side)).count();
        let (own_before, enemy_before) = (royals(board, side), royals(board, !side));
        let lost = |side: Side, before: u32, now: u32| {
            now < before && (now == 0 || *game.definition.check.keep.of(side) == Keep::All)
        };
        self.after(mv, |after| {
            if lost(side, own_before, royals(after.board, side)) {
                return false;
            }
            let wins = lost(!side, enemy_before, royals(after.board, !side));
            (wins || !after.any_attacked_apart(after.protected_royals::<B>(side), side))
                && (!judges_vital || vital_survive::<B>(board, after, mv))
        })
    }

    /// Tests the moves that could matter to a protected piece, and drops those that are not safe.
    pub(crate) fn keep_safe_moves<B: Bits>(&mut self, batches: &mut Batches<B>) {
        let node @ Node { game, board } = self.node;
        let (royalty, side) = (&game.mechanisms.royalty, board.state.side);
        let (enemy, occupied) = (board.side::<B>(!side), board.occupied::<B>());
        let mut watched = node.protected::<B>(side);
        if royalty.not_all_attacked {
            watched |= board.of_kinds::<B>(&royalty.vital) & board.side(side);
        }
        let truce = board.state.facing > 0;
        let (mut origins, mut landings, mut all) =
            (watched, enemy.when(royalty.test_captures), royalty.test_all || truce);
        for square in watched.squares() {
            let demands = node.demands(game.threats(!side, square), enemy, occupied, None);
            let (read, live) =
                if demands.unsure && !all { node.unsure_squares(square) } else { (B::EMPTY, false) };
            origins |= demands.bound | read;
            landings |= !demands.landings | read;
            all |= demands.check || live;
        }
        let cornered = if game.definition.check.flight { B::EMPTY } else { node.protected_royals::<B>(side) };
        for batch in batches {
            for royal in cornered.squares().filter(|&royal| batch.pattern.from() == Some(royal)) {
                let checkers = node.attackers::<B>(royal, !side, None, true);
                batch.squares &= if checkers.any() { checkers.when(!checkers.several()) } else { B::FULL };
            }
            let pattern = batch.pattern;
            let new_kind = pattern.change().map(Change::kind).or(pattern.dropped());
            let simple = matches!(pattern.kind(), MoveKind::Plain | MoveKind::Drop)
                && !new_kind
                    .is_some_and(|kind| royalty.precious.contains(kind) || pattern.kind() == MoveKind::Plain);
            let suspects = if all || !simple || (game.imitates && node.may_be_turned_on(watched, batch)) {
                B::FULL
            } else {
                batch.starting_on(origins) | landings
            };
            batch.sift(suspects, |mv| match mv.kind() {
                MoveKind::Pass if truce => true,
                _ => self.is_safe::<B>(mv) && !(truce && self.after(mv, |after| after.royals_face())),
            });
        }
    }
}

/// Which pieces are vital is judged before the move, except that a promotion by choice counts at once, and a piece
/// of a vital type is protected as it is dropped.
fn vital_survive<B: Bits>(before: &Board, after: Node, mv: Move) -> bool {
    let (royalty, side) = (&after.game.mechanisms.royalty, before.state.side);
    let mut vital = royalty.scarce::<B>(before, side);
    let owed = vital.count();
    if matches!(mv.kind(), MoveKind::Castle | MoveKind::Push | MoveKind::Compound) {
        let kinds: KindSet = vital.squares().map(|square| before.cell(square).kind()).collect();
        vital = after.board.of_kinds(&kinds);
    } else if let Some(from) = mv.from().filter(|&from| vital.has(from)) {
        vital = (vital ^ B::only(from)) | B::only(mv.raw_to());
    }
    vital &= after.board.side(side);
    if vital.count() < owed {
        return false;
    }
    let new_kind = match mv.change() {
        Some(Change::Promote(kind) | Change::Automatic(kind)) => Some(kind),
        change => mv.dropped().map(|kind| change.map_or(kind, Change::kind)),
    };
    if let Some(kind) = new_kind.filter(|&kind| royalty.vital.contains(kind)) {
        let pieces = after.board.of::<B>(side, kind);
        let are_scarce = royalty.peers(after.board, side, kind) <= royalty.vital_at_most;
        vital = match mv.dropped() {
            Some(_) => vital | B::only(mv.raw_to()),
            None => (vital & !pieces) | pieces.when(are_scarce),
        };
    }
    let enemy_vital = royalty.scarce::<B>(before, !side);
    let removes_vital = (enemy_vital & !after.board.side::<B>(!side)).any()
        && after.board.side::<B>(!side).count() < before.side::<B>(!side).count();
    removes_vital
        || !(after.any_attacked_apart(vital, side)
            || (royalty.not_all_attacked && after.all_vital_attacked::<B>(side)))
}
