//! The rules for ends that leave moves legal, with their names resolved. The `endings` module applies them.

use super::traits::{Mechanism, Traits};
use crate::board::{BySide, Kind, KindSet, Side, SquareSet};
use crate::definition::{self, Key, Resolver, Wdl};

pub(crate) struct Claims {
    /// The moves by each side without progress that draw, or 0.
    pub quiet_moves: u16,
    pub repetition: RepetitionRule,
    /// The types that may go to and fro, if others may not.
    pub shuttle_exempt: Option<KindSet>,
    /// The types that are not enough to beat a bare royal, if others are.
    pub bare_royal_ignores: Option<KindSet>,
    pub only_promotions: bool,
}

pub(crate) struct RepetitionRule {
    /// The occurrence that ends the game, or 0.
    pub count: u8,
    pub result: Wdl,
    pub side: Option<Side>,
    pub perpetual_check: bool,
    pub perpetual_attack: bool,
    pub chase: Option<ChaseRule>,
}

pub(crate) struct ChaseRule {
    pub harmless: KindSet,
    /// Types that are not chased while they stand in a zone.
    pub sheltered: Vec<(Kind, BySide<SquareSet>)>,
    /// For an attacker, the types that it chases even when they are protected.
    pub always: Vec<(Kind, KindSet)>,
}

impl Claims {
    pub(super) fn new(resolver: &mut Resolver) -> Claims {
        let (ending, key) = (&resolver.definition.ending, Key::new("ending"));
        let bare_royal_ignores = ending
            .bare_royal
            .as_ref()
            .map(|bare| resolver.set(&key.at("bare_royal").at("ignores"), &bare.ignores));
        let (given, key) = (&ending.repetition, key.at("repetition"));
        if given.count == 1 {
            resolver.refuse(&key.at("count"), "every position occurs once: give 2 or more, or 0 for no rule");
        }
        Claims {
            quiet_moves: ending.quiet_moves,
            shuttle_exempt: given
                .shuttle
                .as_ref()
                .map(|shuttle| resolver.set(&key.at("shuttle").at("exempt"), &shuttle.exempt)),
            repetition: RepetitionRule {
                count: given.count,
                result: given.result,
                side: given.side,
                perpetual_check: given.perpetual_check,
                perpetual_attack: given.perpetual_attack,
                chase: given.chase.as_ref().map(|chase| ChaseRule::new(resolver, &key.at("chase"), chase)),
            },
            bare_royal_ignores,
            only_promotions: ending.only_promotions,
        }
    }
}

impl ChaseRule {
    fn new(resolver: &mut Resolver, key: &Key, given: &definition::Chase) -> ChaseRule {
        let harmless = resolver.set(&key.at("harmless"), &given.harmless);
        let (mut sheltered, mut always) = (Vec::new(), Vec::new());
        for (id, zone) in &given.sheltered {
            let key = key.at("sheltered").at(id);
            sheltered.extend(resolver.kind(&key, id).zip(Some(resolver.zones(&key, zone))));
        }
        for (id, chased) in &given.always {
            let key = key.at("always").at(id);
            always.extend(resolver.kind(&key, id).zip(Some(resolver.set(&key, chased))));
        }
        ChaseRule { harmless, sheltered, always }
    }
}

impl Mechanism for definition::Ending {
    fn traits(&self) -> Traits {
        let Self {
            checkmate: _,
            stalemate: _,
            stalemate_by_count: _,
            mate_not_by: _,
            mate_needs,
            two_passes: _,
            full_board: _,
            turns,
            tiebreak,
            quiet_moves,
            repetition,
            counting,
            bare_royal,
            only_promotions: _,
        } = self;
        // A tiebreak turns the draws that depend on the path into wins.
        let breaks_ties = tiebreak.is_some() && (repetition.count > 0 || *quiet_moves > 0);
        repetition.traits()
            | Traits::DEPENDS_ON_PATH.when(!mate_needs.is_empty() || turns.is_some() || breaks_ties)
            | (Traits::DEPENDS_ON_PATH | Traits::ADDS_STATE).when(!counting.is_empty())
            | Traits::WINS_WITH_LITTLE.when(tiebreak.is_some() || bare_royal.is_some())
            | Traits::FAVOURS_A_SIDE
                .when(turns.is_some() || tiebreak.as_ref().is_some_and(|rule| rule.komi != 0.0))
    }
}

impl Mechanism for definition::Repetition {
    fn traits(&self) -> Traits {
        let Self { count, result, side, perpetual_check, perpetual_attack, chase, shuttle } = self;
        let blames = *result != Wdl::Draw || *perpetual_check || *perpetual_attack || chase.is_some();
        Traits::DEPENDS_ON_PATH.when(*count > 0 && blames || shuttle.is_some())
            | Traits::FAVOURS_A_SIDE.when(side.is_some())
    }
}
