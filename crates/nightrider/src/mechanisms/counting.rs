//! Endgame counts: when one starts, and how far it has come.

use crate::board::{Kind, Side};
use crate::definition::{self, Key, Resolver};
use crate::movegen::play::Played;
use crate::state::Board;

struct CountingRule {
    given: definition::Counting,
    has: Option<Vec<Kind>>,
    against: Vec<(Kind, u32)>,
    without: Vec<Kind>,
}

pub(crate) struct CountingRules {
    rules: Vec<CountingRule>,
    /// The types that stop every rule. This and `most_pieces` rule out most positions at once.
    never_with: Vec<Kind>,
    most_pieces: u32,
    /// Some rule looks at both sides.
    exact: bool,
}

impl CountingRules {
    pub(super) fn new(resolver: &mut Resolver) -> CountingRules {
        let mut rules = Vec::new();
        for (index, rule) in resolver.definition.ending.counting.iter().enumerate() {
            let key = Key::new("ending").at("counting").at(index);
            if rule.moves == 0 {
                resolver.refuse(&key, "a count needs `moves`, of at least 1");
            }
            let mut against = |(id, &count): (&String, &u16)| {
                Some((resolver.kind(&key.at("against").at(id), id)?, count.into()))
            };
            rules.push(CountingRule {
                against: rule.against.iter().filter_map(&mut against).collect(),
                has: rule.has.as_ref().map(|has| resolver.list(&key.at("has"), has)),
                without: resolver.list(&key.at("without"), &rule.without),
                given: rule.clone(),
            });
        }
        CountingRules {
            never_with: resolver
                .kinds()
                .filter(|kind| rules.iter().all(|rule| rule.without.contains(kind)))
                .collect(),
            most_pieces: rules
                .iter()
                .map(|rule| rule.given.at_most.map_or(u32::MAX, u32::from))
                .max()
                .unwrap_or(0),
            exact: rules.iter().any(|rule| rule.given.exact),
            rules,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Whether a count with this limit draws on reaching it, rather than on passing it.
    pub fn is_exact(&self, limit: u16) -> bool {
        self.rules.iter().any(|rule| rule.given.exact && rule.given.moves.saturating_mul(2) == limit)
    }

    /// Advances the count after a move, or starts one.
    #[inline]
    pub fn advance(&self, board: &mut Board, played: &Played) {
        if let Some((_, count)) = &mut board.state.extras.count {
            *count = count.saturating_add(1);
            if !played.captured && !played.promoted {
                return;
            }
        }
        if self.never_with.iter().any(|&kind| board.has_kind(kind)) {
            return;
        }
        let side = board.state.side;
        let rule = self
            .rule_for(board, side)
            .or_else(|| self.exact.then(|| self.rule_for(board, !side).filter(|rule| rule.exact))?);
        let Some(rule) = rule else { return };
        let (own, enemy) = (board.headcount(side), board.headcount(!side));
        let (limit, counted) =
            (rule.moves.saturating_mul(2), if rule.from_pieces { 2 * (own + enemy) as u16 } else { 0 });
        let restarts =
            (played.captured && rule.restart_on_capture) || (played.promoted && rule.restart_on_promotion);
        let is_sooner =
            |(old_limit, old): (u16, u16)| limit.saturating_sub(counted) < old_limit.saturating_sub(old);
        if board
            .state
            .extras
            .count
            .is_none_or(|running| own == 1 && restarts || rule.exact && is_sooner(running))
        {
            board.state.extras.count = Some((limit, counted));
        }
    }

    #[inline]
    fn rule_for(&self, board: &Board, side: Side) -> Option<&definition::Counting> {
        let own = board.headcount(side);
        if own > self.most_pieces {
            return None;
        }
        let enemy = board.headcount(!side);
        let fits = |rule: &&CountingRule| {
            rule.given.at_most.is_none_or(|most| own <= most.into())
                && rule.given.opponent_at_most.map_or(enemy > 1, |most| enemy <= most.into())
                && rule.has.as_ref().is_none_or(|has| has.iter().any(|&kind| board.count(side, kind) > 0))
                && rule.against.iter().all(|&(kind, least)| board.count(!side, kind) >= least)
                && !rule.without.iter().any(|&kind| board.has_kind(kind))
        };
        self.rules.iter().find(fits).map(|rule| &rule.given)
    }
}
