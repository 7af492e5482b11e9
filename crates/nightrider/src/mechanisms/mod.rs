//! The rules beyond a piece's legs. Each module holds one: its data, its traits, its moves and its effect.
//!
//! This folder and `movegen` are one layer: the generator calls the mechanisms, and they ask it about attacks.

pub(crate) mod blast;
pub(crate) mod castling;
pub(crate) mod claims;
pub(crate) mod conversion;
mod counting;
pub(crate) mod drops;
pub(crate) mod duties;
pub(crate) mod enclosure;
mod facing;
pub(crate) mod gating;
mod giving_check;
pub(crate) mod goals;
mod hands;
pub(crate) mod marks;
pub(crate) mod passing;
mod patterns;
pub(crate) mod promotion;
pub(crate) mod push;
pub(crate) mod royalty;
pub(crate) mod scoring;
pub(crate) mod spells;
pub(crate) mod standstill;
mod trades;
pub(crate) mod traits;
pub(crate) mod turn;
pub(crate) mod walls;

use crate::board::compass::Compass;
use crate::board::{BySide, Kind, KindSet, Occupant};
use crate::definition::{self, Key, Resolver};
use crate::movegen::rules::SideRules;
use crate::state::Extras;
use blast::BlastRule;
use claims::Claims;
use counting::CountingRules;
use goals::Goals;
use hands::HandRules;
use royalty::Royalty;
use scoring::ScoringRule;
use spells::SpellRule;
use standstill::Standstill;
use trades::TradeRule;
use traits::{Mechanism, Traits};
use walls::WallRule;

/// The mechanisms that concern both sides.
pub(crate) struct Mechanisms {
    pub royalty: Royalty,
    pub goals: Goals,
    pub standstill: Standstill,
    pub claims: Claims,
    pub counting: CountingRules,
    pub hands: HandRules,
    pub turn: definition::Turn,
    pub duties: definition::Duties,
    /// A rule by which a move can oblige the opponent to answer it.
    pub obligation: Option<facing::Truce>,
    pub blasts: Vec<BlastRule>,
    pub spells: Vec<SpellRule>,
    pub trades: Vec<TradeRule>,
    pub scoring: Vec<ScoringRule>,
    pub conversion: Option<definition::Conversion>,
    pub enclosure: Option<definition::Enclosure>,
    pub walls: Option<WallRule>,
    pub side_effects: definition::SideEffects,
    /// For each type that can be startled out of its first moves, the types that do it.
    pub startles: Vec<(Kind, KindSet)>,
    pub compass: Compass,
}

impl Mechanisms {
    /// Without `threat_lines`, the safety of every move is tested by making it.
    pub fn new(
        resolver: &mut Resolver,
        sides: &BySide<SideRules>,
        start: &[Occupant],
        traits: Traits,
        threat_lines: bool,
    ) -> Mechanisms {
        let definition = resolver.definition;
        let royalty = Royalty::new(resolver, sides, start, traits, threat_lines);
        let mut startles = Vec::new();
        for (kind, piece) in resolver.kinds().zip(definition.pieces.values()) {
            let by = resolver.set(&resolver.piece_key(kind).at("startled_by"), &piece.startled_by);
            startles.extend((!by.is_empty()).then_some((kind, by)));
        }
        if definition.walls.is_some() && definition.hands.gating {
            resolver
                .refuse(&Key::new("walls"), "a move can leave a wall or a gated piece behind, but not both");
        }
        let obligation = definition.check.facing_truce.then_some(facing::Truce);
        let standstill = Standstill::new(resolver, obligation.is_some());
        Mechanisms {
            goals: Goals::new(resolver, &royalty, &standstill),
            claims: Claims::new(resolver),
            counting: CountingRules::new(resolver),
            hands: HandRules::new(definition, sides),
            turn: definition.turn.clone(),
            duties: definition.duties.clone(),
            blasts: blast::resolve(resolver),
            spells: spells::resolve(resolver),
            trades: trades::resolve(resolver),
            scoring: scoring::resolve(resolver),
            conversion: definition.conversion.clone(),
            enclosure: definition.enclosure.clone(),
            walls: WallRule::new(resolver),
            side_effects: definition.side_effects.clone(),
            compass: Compass::new(resolver.grid),
            obligation,
            standstill,
            startles,
            royalty,
        }
    }

    /// Whether a quiet move of this type, and a capture by it, can do more than move and capture.
    pub fn add_to_moves_of(&self, kind: Kind, traits: Traits) -> [bool; 2] {
        let always = traits.intersects(Traits::MOVE_EFFECTS | Traits::BURNS_ARRIVALS)
            || !self.scoring.is_empty()
            || self.startles.iter().any(|(_, by)| by.contains(kind));
        let strikes = self.trades.iter().any(|trade| trade.counter_strike);
        [always, always || strikes || traits.contains(Traits::CAPTURE_EFFECTS)]
    }

    /// What a setup says of the state that these mechanisms keep. The obligation looks at the board for its own.
    pub fn kept_extras(&self, given: &Extras) -> Extras {
        Extras {
            strike: given.strike.filter(|_| self.trades.iter().any(|trade| trade.counter_strike)),
            passes: if self.standstill.two_passes { given.passes } else { 0 },
            facing: 0,
            ..*given
        }
    }
}

impl Mechanism for definition::Check {
    fn traits(&self) -> Traits {
        let Self { enforced: _, keep, giving, flight: _, vital: _, facing_truce } = self;
        Traits::FILTERS_MOVES.when(!giving)
            | Traits::ADDS_STATE.when(*facing_truce)
            | Traits::FAVOURS_A_SIDE.when(keep.differs())
    }
}
