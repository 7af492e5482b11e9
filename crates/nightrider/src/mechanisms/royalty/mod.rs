//! Royal and vital pieces, and what is check.

mod safety;

use super::traits::Traits;
use super::{blast, spells};
use crate::board::{Bits, BySide, Kind, KindSet, Occupant, Piece, Side, Square, SquareSet};
use crate::definition::Definition;
use crate::definition::{Keep, Key, Resolver, SpellEffect};
use crate::movegen::effects::Target;
use crate::movegen::rules::{PieceRules, SideRules};
use crate::movegen::{Danger, PositionRef};
use crate::state::Board;

pub(crate) struct Royalty {
    pub royal_kinds: Vec<Kind>,
    /// The royal types if check is enforced, and otherwise none.
    guarded_kinds: Vec<Kind>,
    keep: BySide<Keep>,
    /// A royal in check may step away.
    pub flight: bool,
    pub may_give_check: bool,
    pub vital: KindSet,
    /// The same types as a list, which is quicker to go through.
    vital_kinds: Vec<Kind>,
    vital_at_most: u32,
    vital_together: bool,
    /// The vital types that turn to stone where they capture, and so never take a protected piece.
    petrifying_vital: KindSet,
    not_all_attacked: bool,
    /// The guarded and the vital types.
    protected_kinds: KindSet,
    /// How many royals each side starts with.
    pub at_start: BySide<u32>,
    /// A side might come to have more.
    pub can_multiply: bool,
    /// With fewer royals than this, a side has lost. Zero where royals cannot be lost.
    pub needed: BySide<u32>,
    /// Why threat lines alone cannot decide which moves are safe, if they cannot.
    pub why_tested: Option<&'static str>,
    /// An attack can fail for a reason that its line does not show.
    pub attacks_need_check: bool,
    /// No drop or promotion makes a piece that some hopper cannot hop, or unmakes one.
    pub screens_keep_their_type: bool,
    /// Where moves are tested, any capture can matter to a protected piece, however far from its lines.
    test_captures: bool,
    /// Where moves are tested, any move can matter.
    test_all: bool,
}

/// How many royals each side starts with.
pub(crate) fn count_at_start(definition: &Definition, start: &[Occupant]) -> BySide<u32> {
    BySide::new(|side| {
        let is_royal = |piece: &Piece| piece.side() == side && definition.pieces[piece.kind().index()].royal;
        start.iter().filter(|at| matches!(at, Occupant::Piece(piece) if is_royal(piece))).count() as u32
    })
}

impl Royalty {
    pub(super) fn new(
        resolver: &mut Resolver,
        sides: &BySide<SideRules>,
        start: &[Occupant],
        traits: Traits,
        threat_lines: bool,
    ) -> Royalty {
        let (definition, check) = (resolver.definition, &resolver.definition.check);
        let types = || sides.iter().flat_map(|side_rules| &side_rules.types);
        let royal_kinds: Vec<Kind> =
            resolver.kinds().filter(|kind| definition.pieces[kind.index()].royal).collect();
        let guarded_kinds = if check.enforced { royal_kinds.clone() } else { Vec::new() };
        let key = Key::new("check").at("vital").at("pieces");
        let vital = check.vital.as_ref().map(|vital| resolver.set(&key, &vital.pieces)).unwrap_or_default();
        let protected: KindSet = vital.iter().chain(guarded_kinds.iter().copied()).collect();
        let keep = check.keep.by_side();
        let keeps_last = keep.0.contains(&Keep::Last);

        // The walker does not say which protectors its answer depends on.
        let hides_threats = definition.spells.iter().any(|spell| spell.effect == SpellEffect::Protect)
            && types().any(|piece_rules| !piece_rules.walked_reach.is_empty());
        let changes_protected = |piece_rules: &PieceRules| {
            piece_rules
                .promotions
                .results()
                .any(|result| protected.contains(result) || protected.contains(piece_rules.kind))
        };
        let reasons_to_test = [
            (!threat_lines, "threat lines are switched off"),
            (traits.contains(Traits::MOVE_EFFECTS), "a quiet move can change other squares"),
            (traits.contains(Traits::CAPTURE_EFFECTS), "a capture can change other squares"),
            (traits.contains(Traits::ALTERS_ATTACKS), "spells change what a piece attacks"),
            (!vital.is_empty(), "there are vital pieces"),
            (keeps_last, "a royal is protected only once it is the last"),
            (types().any(|piece_rules| piece_rules.imitates), "a piece imitates the last one to move"),
            (
                types().any(|piece_rules| protected.iter().any(|kind| piece_rules.spared.contains(kind))),
                "a piece cannot capture a royal",
            ),
            (types().any(changes_protected), "a promotion makes or changes a royal"),
        ];
        let why_tested = reasons_to_test.into_iter().find(|&(holds, _)| holds && !protected.is_empty());

        let at_start = count_at_start(definition, start);
        let can_be_lost = !check.enforced || traits.contains(Traits::REMOVES_PIECES) || keeps_last;
        let changes_screens = |hopper: &PieceRules| {
            let is_screen = |kind| !hopper.no_screens.contains(kind);
            let changes = |piece_rules: &PieceRules| {
                piece_rules.promotions.results().any(|to| is_screen(to) != is_screen(piece_rules.kind))
            };
            !hopper.no_screens.is_empty() && types().any(changes)
        };
        Royalty {
            needed: BySide::new(|side| match keep[side] {
                _ if !can_be_lost => 0,
                Keep::Last => at_start[side].min(1),
                Keep::All => at_start[side],
            }),
            can_multiply: traits.contains(Traits::ADDS_PIECES)
                || types()
                    .flat_map(|piece_rules| piece_rules.promotions.results())
                    .any(|kind| royal_kinds.contains(&kind)),
            why_tested: why_tested.map(|(_, reason)| reason),
            attacks_need_check: traits.contains(Traits::ALTERS_ATTACKS)
                || types().any(|piece_rules| !piece_rules.spared.is_empty()),
            vital_kinds: vital.iter().collect(),
            vital_at_most: check.vital.as_ref().map_or(0, |vital| vital.at_most.into()),
            vital_together: check.vital.as_ref().is_some_and(|vital| vital.together),
            petrifying_vital: vital.iter().filter(|kind| definition.pieces[kind.index()].petrifies).collect(),
            not_all_attacked: check.vital.as_ref().is_some_and(|vital| vital.not_all_attacked),
            screens_keep_their_type: !traits.contains(Traits::ADDS_PIECES) && !types().any(changes_screens),
            test_captures: traits.intersects(Traits::CAPTURE_EFFECTS | Traits::BURNS_ARRIVALS),
            test_all: traits.contains(Traits::MOVE_EFFECTS) || hides_threats || !threat_lines,
            flight: check.flight,
            may_give_check: check.giving,
            protected_kinds: protected,
            royal_kinds,
            guarded_kinds,
            keep,
            vital,
            at_start,
        }
    }

    /// Whether threat lines alone can decide which moves are safe.
    #[inline(always)]
    pub fn by_lines(&self) -> bool {
        self.why_tested.is_none()
    }

    /// Whether a side can lose by having too few royals.
    #[inline(always)]
    pub fn can_be_lost(&self) -> bool {
        self.needed.0 != [0; 2]
    }

    /// Whether some royals may not be left open to capture.
    pub fn guards_royals(&self) -> bool {
        !self.guarded_kinds.is_empty()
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
        let mut scarce = B::EMPTY;
        for &kind in &self.vital_kinds {
            let pieces = board.of::<B>(side, kind);
            scarce |= pieces.when(pieces.count() <= self.vital_at_most);
        }
        scarce
    }
}

/// The royals that may not be left open to capture.
#[inline(always)]
fn protected_royals<B: Bits>(position: PositionRef, side: Side) -> B {
    let royals = position.game.mechanisms.royalty.guarded::<B>(position.board) & position.board.side(side);
    royals.when(!royals.several() || position.game.mechanisms.royalty.keep[side] == Keep::All)
}

/// Those, and the vital pieces that may not.
#[inline(always)]
pub(crate) fn protected<B: Bits>(position: PositionRef, side: Side) -> B {
    protected_royals::<B>(position, side) | position.game.mechanisms.royalty.scarce(position.board, side)
}

#[inline(always)]
fn any_attacked<B: Bits>(position: PositionRef, pieces: B, side: Side) -> bool {
    let (attackers, occupied) = (position.board.side::<B>(!side), position.board.occupied::<B>());
    for square in pieces.squares() {
        match position.danger(position.game.threats(!side, square), attackers, occupied) {
            Danger::None => {}
            Danger::Attacked if !position.game.mechanisms.royalty.attacks_need_check => return true,
            _ if position.is_attacked::<B>(square, !side, None) => return true,
            _ => {}
        }
    }
    false
}

#[inline(never)]
fn any_attacked_cold<B: Bits>(position: PositionRef, pieces: B, side: Side) -> bool {
    any_attacked(position, pieces, side)
}

fn all_vital_attacked<B: Bits>(position: PositionRef, side: Side) -> bool {
    let pieces =
        position.board.of_kinds::<B>(&position.game.mechanisms.royalty.vital) & position.board.side(side);
    pieces.any() && pieces.squares().all(|square| position.is_attacked::<B>(square, !side, None))
}

#[inline(always)]
pub(crate) fn in_check<B: Bits>(position: PositionRef, side: Side, vital_too: bool) -> bool {
    let pieces: B = if vital_too { protected(position, side) } else { protected_royals(position, side) };
    any_attacked(position, pieces, side)
        || (vital_too
            && position.game.mechanisms.royalty.not_all_attacked
            && all_vital_attacked::<B>(position, side))
        || (vital_too
            && !position.game.mechanisms.royalty.petrifying_vital.is_empty()
            && is_threatened_in_vain(position, pieces, side))
}

/// A vital piece that would petrify still gives check, although that check may be ignored.
#[inline(never)]
fn is_threatened_in_vain<B: Bits>(position: PositionRef, pieces: B, side: Side) -> bool {
    let stony = position.board.of_kinds::<B>(&position.game.mechanisms.royalty.petrifying_vital)
        & position.board.side(!side);
    let danger =
        |square| position.danger(position.game.threats(!side, square), stony, position.board.occupied());
    pieces.squares().any(|square| match danger(square) {
        Danger::Unsure => {
            let target = position.target(square, !side, None);
            stony.squares().any(|from| position.walker_captures(from, &target, &mut SquareSet::default()))
        }
        danger => danger == Danger::Attacked,
    })
}

/// Whether a royal of the side to move is in check.
#[inline]
pub(crate) fn royal_in_check(position: PositionRef) -> bool {
    (position.game.entry.in_check)(position, position.board.state.side, false)
}

/// Whether an attack that has a live line would really be made.
pub(crate) fn may_attack(position: PositionRef, attacker: Square, target: &Target) -> bool {
    let (cell, royalty) = (position.board.cell(attacker), &position.game.mechanisms.royalty);
    // A vital piece gives check from afar, even though the blast would take it too.
    let touches = position.game.grid.distance(attacker, target.square) <= 1;
    let is_protected = |square: Square| {
        let (bystander, side) = (position.board.cell(square), cell.side());
        bystander.belongs_to(side)
            && (royalty.is_guarded(bystander.kind())
                || (royalty.vital.contains(bystander.kind())
                    && (square != attacker || touches)
                    && royalty.peers(position.board, side, bystander.kind()) <= royalty.vital_at_most))
    };
    let petrifies = position.game.piece_rules(cell.side(), cell.kind()).petrifies;
    let suicidal = petrifies && royalty.protected_kinds.contains(cell.kind());
    spells::may_capture(position, cell, target.square, target.cell)
        && !spells::is_frozen(position, attacker)
        && !suicidal
        && !blast::would_remove(position, attacker, target.square, target.cell, is_protected)
}
