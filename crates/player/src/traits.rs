//! Which of a chess program's usual assumptions hold in a game.

use nightrider::definition::{Captured, Count, Wdl};
use nightrider::facts::{Aim, GoalFacts};
use nightrider::{Kind, Piece, Rules, Side, SquareSet, Traits};

use crate::eval::Blast;

/// What the search and the evaluation may take for granted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchTraits {
    /// A side that can capture must, so it cannot rest on its static score.
    pub forced_capture: bool,
    /// Having pieces is a burden.
    pub misere: bool,
    /// Captured pieces come back as the captor's drops.
    pub recycles: bool,
    /// A piece is taken by landing on it and nothing else happens, so exchanges can be counted out.
    pub exchanges: bool,
    /// Moving is nearly always better than passing.
    pub null_move: bool,
    /// A check must be answered.
    pub enforces_check: bool,
    /// Checks count toward a goal.
    pub counts_checks: bool,
    /// No static score is worth much, so played-out games must judge.
    pub tree_search: bool,
    /// The sides take turns of one move each, with no roll between.
    pub alternates: bool,
    /// One move can win other than by mate: by getting to a zone, or by taking a piece that cannot be spared.
    pub sudden_wins: bool,
    pub style: Style,
    /// Running out of moves is a usual way for the game to end.
    pub runs_out: bool,
    /// The game can be claimed by something other than repetition and the count of quiet moves.
    pub special_claims: bool,
    /// The quiet plies that end the game, or 0.
    pub quiet_plies: u32,
    /// How many more moves than in chess deserve a look, since their order says less.
    pub breadth: i32,
}

/// The goals that win or lose, each with 1 if meeting it wins, and -1 if it loses.
pub(crate) fn goals(rules: &Rules) -> impl Iterator<Item = (&GoalFacts, i32)> {
    let decisive = rules.facts().goals.iter().filter(|goal| goal.result != Wdl::Draw);
    decisive.map(|goal| (goal, if goal.result == Wdl::Win { 1 } else { -1 }))
}

/// Whether one piece wins by getting to a zone.
pub(crate) fn is_race(goal: &GoalFacts) -> bool {
    goal.result == Wdl::Win && matches!(goal.aim, Aim::Zone { count: 1, .. })
}

/// Whether a side loses by losing the last that it may of some of its types, while it has others.
pub(crate) fn is_hunt(rules: &Rules, goal: &GoalFacts) -> bool {
    let is_partial = goal.kinds.iter().count() < rules.kinds().len();
    goal.result == Wdl::Loss && matches!(goal.aim, Aim::Extinct { each, .. } if each || is_partial)
}

/// The games that share one set of scales for the derived terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Royals are hunted, and what is taken is gone.
    Hunt,
    /// What is taken comes back.
    Drops,
    Other,
}

impl Style {
    pub fn of(rules: &Rules) -> Style {
        SearchTraits::of(rules).style
    }
}

impl SearchTraits {
    pub fn of(rules: &Rules) -> SearchTraits {
        let facts = rules.facts();
        let has_prey = goals(rules).any(|(goal, _)| is_hunt(rules, goal));
        let has_royals = has_prey || !(facts.royals.is_empty() && facts.vital.is_empty());
        let forced_capture = facts.forces_capture;
        let misere = goals(rules).any(|(goal, sign)| sign > 0 && matches!(goal.aim, Aim::Extinct { .. }))
            || facts.stalemate == Wdl::Win && (forced_capture || !has_royals)
            || facts.checkmate == Wdl::Win;
        let recycles = facts.captured == Captured::Captor && facts.drops;
        let chains = facts.pieces.iter().any(|piece| piece.chains);
        let side_effects = rules.traits().contains(Traits::REMOVES_PIECES);
        let single_moves = facts.moves_per_turn == 1 && !facts.has_die;
        let patterns = goals(rules)
            .any(|(goal, _)| matches!(goal.aim, Aim::Line(..) | Aim::Aligned(..) | Aim::Block(_)));
        let last_move_wins = facts.stalemate != Wdl::Draw && !has_royals && facts.goals.is_empty();
        let by_area = facts.tiebreak == Some(Count::Area);
        let connection = goals(rules).any(|(goal, _)| goal.aim == Aim::Connect);
        let moves_quietly = |kind: Kind| {
            let reach = |from| rules.rough_reach(Piece::new(Side::White, kind), from, &SquareSet::EMPTY).0;
            rules.grid().playable().iter().any(|from| !reach(from).is_empty())
        };
        // When every move takes or places one piece, the count of pieces says nothing about who runs out first.
        let parity_game = last_move_wins && !side_effects && !rules.kinds().any(moves_quietly);
        SearchTraits {
            forced_capture,
            misere,
            recycles,
            exchanges: !(forced_capture || misere || chains || side_effects) && single_moves,
            null_move: !(forced_capture || misere || last_move_wins || patterns && !has_royals)
                && single_moves
                && facts.conversion.is_none(),
            enforces_check: facts.enforces_check,
            counts_checks: rules.checks_to_give().is_some(),
            tree_search: !has_royals && (facts.encloses || by_area || connection || parity_game),
            alternates: single_moves,
            sudden_wins: has_prey
                || has_royals && Blast::rule_of(rules).is_some()
                || facts.goals.iter().any(is_race),
            style: match () {
                _ if misere || !(has_royals && facts.allows_check) => Style::Other,
                _ if recycles => Style::Drops,
                _ => Style::Hunt,
            },
            runs_out: facts.stalemate != Wdl::Draw && !has_royals,
            special_claims: facts.has_other_claims,
            quiet_plies: 2 * u32::from(facts.quiet_moves),
            breadth: if has_royals && !side_effects && !facts.has_walls && !misere { 0 } else { 6 },
        }
    }
}
