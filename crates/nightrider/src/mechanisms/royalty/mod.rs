//! Royal and vital pieces, and what is check.

mod safety;

use super::SideEffects;
use crate::board::Bits;
use crate::compile::{Army, Key, Resolver, Unit};
use crate::definition::{Keep, SpellEffect};
use crate::movegen::effects::Quarry;
use crate::movegen::{Danger, Node};
use crate::position::Board;
use crate::{Kind, KindSet, Occupant, Piece, Side, Square, SquareSet};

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
        let needed = |side: Side| {
            let is_royal = |piece: Piece| piece.side() == side && royal_kinds.contains(&piece.kind());
            let royals = start.iter().filter(|at| matches!(at, Occupant::Piece(piece) if is_royal(*piece)));
            let count = royals.count() as u32 * u32::from(can_be_lost);
            if *check.keep.of(side) == Keep::Last { count.min(1) } else { count }
        };
        let changes_screens = |hopper: &Unit| {
            let is_screen = |kind| !hopper.no_screens.contains(kind);
            let changes =
                |unit: &Unit| unit.promotions.results().any(|to| is_screen(to) != is_screen(unit.kind));
            !hopper.no_screens.is_empty() && units().any(changes)
        };
        let enters = definition.hands.gating || armies.iter().any(|army| !army.drops.is_empty());
        let spares = units().any(|unit| !unit.spared.is_empty());
        Royalty {
            needed: Side::BOTH.map(needed),
            by_lines: precious.is_empty() || (vital.is_empty() && !irregular),
            fussy: effects.of_captures || !definition.spells.is_empty() || spares,
            vital_at_most: check.vital.as_ref().map_or(0, |vital| vital.at_most.into()),
            vital_together: check.vital.as_ref().is_some_and(|vital| vital.together),
            hollow_threats: vital.iter().filter(|kind| definition.pieces[kind.index()].petrifies).collect(),
            not_all_attacked: check.vital.as_ref().is_some_and(|vital| vital.not_all_attacked),
            screens_keep_their_type: !enters && !units().any(changes_screens),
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
        pieces.squares().any(|square| match danger(square) {
            Danger::Unsure => {
                let quarry = self.quarry(square, !side, None);
                stony.squares().any(|from| self.hunts(from, &quarry, &mut SquareSet::default()))
            }
            danger => danger == Danger::Attacked,
        })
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
