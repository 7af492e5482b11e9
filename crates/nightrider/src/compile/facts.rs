//! Which rules a game has, with their names resolved, for code that has to cope with any game.

use std::collections::BTreeSet;

use nightrider_betza::Modes;

use crate::board::{BySide, Kind, KindSet, Side, SquareSet};
use crate::definition::{CaptureDuty, Captured, Converted, Count, Force, Key, PromotionStyle, Resolver, Wdl};
use crate::mechanisms::Mechanisms;
use crate::mechanisms::blast::BlastRule;
use crate::mechanisms::goals::GoalFacts;
use crate::movegen::rules::SideRules;

/// Which rules a game has. [`Traits`](crate::Traits) says what they can do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Facts {
    /// Each type, by its index.
    pub pieces: Vec<PieceFacts>,
    /// The royal types.
    pub royals: KindSet,
    /// The types that are protected while their side has few of them.
    pub vital: KindSet,
    /// A royal may not be left open to capture.
    pub enforces_check: bool,
    /// A move may give check.
    pub allows_check: bool,
    /// A side that can capture must.
    pub forces_capture: bool,
    /// Which enemies a piece converts, if any.
    pub conversion: Option<Converted>,
    /// Groups with no empty neighbour are removed.
    pub encloses: bool,
    /// The blasts. The first that fits a move applies.
    pub blasts: Vec<BlastRule>,
    /// Walls are placed.
    pub has_walls: bool,
    /// Who gets a captured piece.
    pub captured: Captured,
    /// A captured piece keeps its promoted type.
    pub keeps_promotion: bool,
    /// Any piece in hand can be dropped.
    pub drops: bool,
    /// Pieces in hand enter by gating.
    pub gating: bool,
    /// The types whose supply never runs out.
    pub unlimited: KindSet,
    /// The moves in a turn.
    pub moves_per_turn: u8,
    /// A die is rolled.
    pub has_die: bool,
    /// The start position is dealt at random.
    pub shuffles: bool,
    /// The goals, each once for each side that has it.
    pub goals: Vec<GoalFacts>,
    /// The ways to gain points.
    pub scoring: Vec<ScoringFacts>,
    /// The result for a side that is mated.
    pub checkmate: Wdl,
    /// The result for a side that is stalemated.
    pub stalemate: Wdl,
    /// What a tiebreak counts, if there is one.
    pub tiebreak: Option<Count>,
    /// The moves by each side without progress that draw, or 0.
    pub quiet_moves: u16,
    /// A side with only a royal left loses.
    pub bare_royal_loses: bool,
    /// [`Position::claim`](crate::Position::claim) can find an end other than by repetition or quiet moves.
    pub has_other_claims: bool,
}

/// What kind of piece a type is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceFacts {
    /// The definition calls it a pawn.
    pub is_pawn: bool,
    /// It can move or push once it is on the board.
    pub has_moves: bool,
    /// It captures in chains.
    pub chains: bool,
    /// In how many directions it can capture and move on, chains aside.
    pub passing_captures: usize,
    /// How each side's pieces of the type promote.
    pub promotions: BySide<Vec<PromotionFacts>>,
}

/// One way to promote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PromotionFacts {
    /// The choices.
    pub to: KindSet,
    /// Where it happens.
    pub zone: SquareSet,
    /// It is a flip, or can be declined.
    pub is_optional: bool,
}

/// One way to gain points.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoringFacts {
    /// The types that score.
    pub kinds: KindSet,
    /// Where each side's pieces score by arriving. Without it, the points are for capturing them.
    pub zones: Option<BySide<SquareSet>>,
    /// How many points each time.
    pub points: u16,
}

impl Facts {
    pub(super) fn new(resolver: &mut Resolver, sides: &BySide<SideRules>, mechanisms: &Mechanisms) -> Facts {
        let Mechanisms { royalty, hands, turn, claims, standstill, .. } = mechanisms;
        let definition = resolver.definition;
        Facts {
            pieces: resolver.kinds().map(|kind| PieceFacts::new(resolver, sides, kind)).collect(),
            royals: royalty.royal_kinds.iter().copied().collect(),
            vital: royalty.vital,
            enforces_check: definition.check.enforced,
            allows_check: royalty.may_give_check,
            forces_capture: mechanisms.duties.capture != CaptureDuty::Free,
            conversion: mechanisms.conversion.as_ref().map(|rule| rule.of),
            encloses: mechanisms.enclosure.is_some(),
            blasts: mechanisms.blasts.clone(),
            has_walls: mechanisms.walls.is_some(),
            captured: hands.captured,
            keeps_promotion: definition.hands.keep_promotion,
            drops: definition.hands.drops,
            gating: hands.gating,
            unlimited: sides[Side::White].drops.unlimited,
            moves_per_turn: turn.moves,
            has_die: turn.die.is_some(),
            shuffles: !definition.shuffle.is_empty(),
            goals: mechanisms.goals.facts(resolver.kinds().collect()),
            scoring: mechanisms
                .scoring
                .iter()
                .map(|rule| ScoringFacts { kinds: rule.pieces, zones: rule.zones, points: rule.points })
                .collect(),
            checkmate: definition.ending.checkmate,
            stalemate: standstill.stalemate,
            tiebreak: definition.ending.tiebreak.as_ref().map(|rule| rule.by),
            quiet_moves: claims.quiet_moves,
            bare_royal_loses: claims.bare_royal_ignores.is_some(),
            has_other_claims: !mechanisms.counting.is_empty()
                || claims.bare_royal_ignores.is_some()
                || claims.only_promotions
                || claims.shuttle_exempt.is_some(),
        }
    }
}

impl PieceFacts {
    fn new(resolver: &mut Resolver, sides: &BySide<SideRules>, kind: Kind) -> PieceFacts {
        let (given, key) = (&resolver.definition.pieces[kind.index()], Key::new("promotes"));
        let terms = || sides.iter().flat_map(|side_rules| &side_rules.types[kind.index()].terms);
        let graphs = terms().filter(|term| !term.chain).filter_map(|term| term.graph());
        let first_legs = graphs.flat_map(|graph| graph.first.iter().map(|&leg| &graph.legs[leg as usize]));
        let passing = first_legs.filter(|leg| leg.modes.contains(Modes::ENEMY) && !leg.next.is_empty());
        let promotions = BySide::new(|side| {
            let own = given.promotes.iter().filter(|rule| rule.side.is_none_or(|only| only == side));
            let facts = own.map(|rule| PromotionFacts {
                to: resolver.set(&key, &rule.to),
                zone: resolver.zone(&key, &rule.zone, side),
                is_optional: rule.style == PromotionStyle::Flip || rule.force == Some(Force::Never),
            });
            facts.collect()
        });
        PieceFacts {
            is_pawn: given.pawn,
            has_moves: given.push.is_some() || terms().next().is_some(),
            chains: terms().any(|term| term.chain),
            passing_captures: passing.map(|leg| (leg.dx, leg.dy)).collect::<BTreeSet<_>>().len(),
            promotions,
        }
    }
}
