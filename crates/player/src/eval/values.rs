//! What each piece is worth, from its mobility and from what it can become.

use nightrider::definition::{Converted, Count};
use nightrider::facts::{Aim, PieceFacts};
use nightrider::{BySide, Kind, KindSet, Piece, Rules, Side, SquareSet};

use super::index;
use super::phased::Phased;
use super::study::pause;
use super::survey::{Occupancies, Survey};
use crate::traits::{SearchTraits, goals};

/// The best that a piece can promote to.
pub struct Prospect {
    pub gain: Phased,
    /// The moves that it takes to promote, by square.
    pub distances: Vec<Option<usize>>,
}

/// The pieces of a game, surveyed and valued. The vectors are indexed by [`index`].
pub struct Valuation<'a> {
    pub rules: &'a Rules,
    pub traits: SearchTraits,
    pub surveys: Vec<Survey>,
    /// What each piece is worth without the prospect of promotion.
    pub values: Vec<Phased>,
    pub prospects: Vec<Option<Prospect>>,
    /// The types whose loss, or the loss of whose last piece, loses the game.
    pub royal: BySide<KindSet>,
    /// The rank, counted from a side's own edge, where most of its pawns start.
    pub pawn_ranks: BySide<Option<u8>>,
}

impl<'a> Valuation<'a> {
    pub async fn new(rules: &'a Rules, traits: SearchTraits) -> Valuation<'a> {
        let occupancies = Occupancies::new(rules);
        let mut surveys = Vec::new();
        for kind in rules.kinds() {
            for side in Side::BOTH {
                surveys.push(Survey::new(rules, Piece::new(side, kind), &occupancies).await);
            }
        }
        let royal = BySide::new(|side| royal_kinds(rules, side, &surveys));
        let (values, prospects) = (Vec::new(), Vec::new());
        let mut valuation =
            Valuation { rules, traits, surveys, values, prospects, royal, pawn_ranks: BySide::default() };
        valuation.pawn_ranks = BySide::new(|side| valuation.pawn_rank(side));
        for pair in valuation.surveys.chunks(2) {
            // Both sides get one value, so that the noise of sampling favours neither.
            let in_use =
                |survey: &&Survey| !survey.starts.is_empty() || pair.iter().all(|s| s.starts.is_empty());
            let values: Vec<_> = pair.iter().filter(in_use).map(|survey| valuation.value(survey)).collect();
            valuation.values.extend([(values[0] + values[values.len() - 1]).scaled(0.5); 2]);
            pause().await;
        }
        for survey in &valuation.surveys {
            valuation.prospects.push(valuation.prospect(survey));
            pause().await;
        }
        valuation
    }

    fn pawn_rank(&self, side: Side) -> Option<u8> {
        let grid = self.rules.grid();
        let pawns = self.surveys.iter().filter(|survey| survey.piece.side() == side && self.is_pawn(survey));
        let ranks: Vec<u8> =
            pawns.flat_map(|pawn| pawn.starts.iter()).map(|at| grid.own_rank(side, at)).collect();
        ranks.iter().copied().max_by_key(|rank| ranks.iter().filter(|&other| other == rank).count())
    }

    pub fn is_royal(&self, survey: &Survey) -> bool {
        self.royal[survey.piece.side()].contains(survey.piece.kind())
    }

    /// A weak piece that only ever goes forward, and so gives a position its lasting shape.
    pub fn is_pawn(&self, survey: &Survey) -> bool {
        let weak = survey.range == 1 && !survey.retreats && survey.mobility[0].attacks < 3.2;
        (weak || self.facts_of(survey).is_pawn) && survey.attacks_fixed && !self.is_royal(survey)
    }

    /// A piece that never leaves its own half.
    pub fn is_confined(&self, survey: &Survey) -> bool {
        let grid = self.rules.grid();
        let at_home = |square| 2 * grid.own_rank(survey.piece.side(), square) < grid.ranks();
        !survey.domain.is_empty() && survey.retreats && survey.domain.iter().all(at_home)
    }

    fn value(&self, survey: &Survey) -> Phased {
        let (facts, grid) = (self.rules.facts(), self.rules.grid());
        if let Some(conversion) = facts.conversion
            && self.royal == BySide::default()
        {
            // Bracketed pieces change hands so freely that having more of them early means nothing.
            return Phased::flat(if conversion == Converted::Bracketed { 2 } else { 100 });
        }
        if survey.domain.is_empty() {
            let counted = facts.tiebreak == Some(Count::Pieces);
            return Phased::flat(if counted { 100 } else { 20 });
        }
        let smallness = 8.0 / f32::from(grid.files().max(grid.ranks())).max(8.0);
        let speed = match survey.range {
            1 if self.traits.recycles => 0.85,
            1 => 0.8 * smallness.sqrt(),
            2 => smallness.powf(0.25),
            _ => 1.0,
        };
        let style = match () {
            // A screen is often lacking when it is wanted, and a piece that cannot retreat is soon spent.
            _ if survey.hops => 0.87,
            _ if !survey.retreats && survey.range > 1 => 0.8,
            _ => 1.0 + 0.045 * self.facts_of(survey).passing_captures.min(8) as f32,
        };
        let by_mobility = [0, 1].map(|phase| {
            let mobility = survey.mobility[phase];
            let chains = self.facts_of(survey).chains;
            let mut moves = if chains || mobility.attacks == 0.0 {
                mobility.quiet
            } else {
                mobility.attacks + (mobility.quiet - mobility.attacks) * if survey.hops { 0.16 } else { 0.3 }
            };
            if !survey.attacks_fixed && !survey.hops && survey.range <= 3 {
                // A player keeps a lame piece's paths clearer than chance would.
                moves += 0.4 * (survey.open_mobility() - moves).max(0.0);
            }
            let binding = match () {
                _ if self.traits.forced_capture => 1.0,
                // Most of the board is safe from it for good.
                _ if survey.range > 1
                    && survey.retreats
                    && 4 * survey.domain.len() <= grid.playable().len() =>
                {
                    0.7
                }
                _ if survey.colourbound => 0.95,
                _ => 1.0,
            };
            let fronts = 10.0 * mobility.fronts.min(11.0);
            (56.0 * moves + 0.97 * moves * moves.min(24.0) + fronts) * speed * binding * style
        });
        let [mut middle, mut end] = by_mobility.map(|value| value.clamp(20.0, 3000.0));
        if self.is_pawn(survey) {
            let widest = survey.starts.iter().map(|from| survey.attacks[from.index()].len()).max();
            middle = match widest {
                Some(1) => 55.0,
                _ => (0.87 * middle).max(82.0),
            };
            end = middle * 1.3;
        } else if self.is_confined(survey) && !self.is_royal(survey) {
            // A guard is worth the attack that it holds off, however little it moves.
            (middle, end) = (middle.max(125.0), end.max(115.0));
        }
        if self.traits.recycles {
            // A strong piece is only lent, since it comes back against its owner.
            middle = 1.3 * middle / (1.0 + middle / 1400.0);
            end = middle;
        }
        Phased::rounded(middle, end)
    }

    fn facts_of(&self, survey: &Survey) -> &PieceFacts {
        &self.rules.facts().pieces[survey.piece.kind().index()]
    }
    fn prospect(&self, survey: &Survey) -> Option<Prospect> {
        let (rules, side) = (self.rules, survey.piece.side());
        let own = self.values[index(survey.piece)];
        let (mut gain, mut zone) = (Phased::ZERO, SquareSet::EMPTY);
        for promotion in &self.facts_of(survey).promotions[side] {
            let choices = promotion.to.iter().map(|kind| self.values[index(Piece::new(side, kind))]);
            let Some(best) = choices.max_by_key(|value| value.0) else { continue };
            // A piece that changes with every move has no lasting prospect.

            if best.0 > own.0
                && (promotion.is_optional || !(*rules.grid().playable() - promotion.zone).is_empty())
            {
                zone |= promotion.zone;
                gain = Phased(gain.0.max(best.0 - own.0), gain.1.max(best.1 - own.1));
            }
        }
        (gain.0 > 0).then(|| Prospect { gain, distances: survey.distances(zone) })
    }

    /// The value with the mean prospect of promotion: what an exchange should count.
    pub fn worth(&self, survey: &Survey) -> i32 {
        let value = self.values[index(survey.piece)].0;
        if self.is_pawn(survey) {
            return value + value / 5;
        }
        let bonuses = survey.domain.iter().map(|square| self.promotion_bonus(survey, square.index()).0);
        value + bonuses.sum::<i32>() / survey.domain.len().max(1) as i32
    }

    /// What the prospect of promotion adds to a piece other than a pawn.
    pub fn promotion_bonus(&self, survey: &Survey, square: usize) -> Phased {
        const SHARE: [f32; 9] = [0.36, 0.36, 0.33, 0.27, 0.2, 0.14, 0.1, 0.06, 0.03];
        let Some(prospect) = &self.prospects[index(survey.piece)] else { return Phased::ZERO };
        let share = prospect.distances[square].and_then(|moves| SHARE.get(moves)).copied().unwrap_or(0.0);
        let own = self.values[index(survey.piece)];
        let gain = Phased(prospect.gain.0.min(own.0 * 3 / 2), prospect.gain.1.min(own.1 * 3));
        // Without drops a piece must walk through the enemy's army, and seldom gets there early.
        Phased(if self.traits.recycles { gain.0 } else { gain.0 / 2 }, gain.1).scaled(share)
    }
}

fn royal_kinds(rules: &Rules, side: Side, surveys: &[Survey]) -> KindSet {
    let facts = rules.facts();
    let mut royal = facts.royals;
    let count = |kind: Kind| surveys[index(Piece::new(side, kind))].count;
    let fatal = goals(rules).filter(|&(goal, sign)| goal.side == side && sign < 0);
    let needed = fatal.filter_map(|(goal, _)| match goal.aim {
        Aim::Extinct { each, .. } => Some((goal.kinds, each)),
        _ => None,
    });
    for (kinds, each) in needed.chain([(facts.vital, true)]) {
        if each || kinds.iter().map(count).sum::<i32>() == 1 {
            kinds.iter().filter(|&kind| count(kind) == 1).for_each(|kind| royal.insert(kind));
        }
    }
    royal
}
