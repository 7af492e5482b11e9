//! Which of a chess program's usual assumptions hold in a game.

use nightrider::definition::{CaptureDuty, Captured, Condition, Count, Timing, Wdl};
use nightrider::{Kind, KindSet, Piece, Rules, Side, SquareSet};

/// What the search and the evaluation may take for granted, read from the definition.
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
    /// A piece wins by staying in a zone for a turn.
    pub footholds: bool,
    /// Running out of moves is a usual way for the game to end.
    pub runs_out: bool,
    /// The game can be claimed by something other than repetition and the count of quiet moves.
    pub special_claims: bool,
    /// The quiet plies that end the game, or 0.
    pub quiet_plies: u32,
    /// How many more moves than in chess deserve a look, since their order says less.
    pub breadth: i32,
}

/// A goal as it applies to one side.
pub(crate) struct SidedGoal<'a> {
    pub side: Side,
    /// 1 if meeting the condition wins, and -1 if it loses.
    pub sign: i32,
    pub condition: &'a Condition,
}

impl SidedGoal<'_> {
    /// Whether one piece wins by being in a zone at the start of its turn.
    pub fn waits(&self) -> bool {
        let Condition { reaches, leaves, timing, count, .. } = self.condition;
        self.sign > 0
            && *count == 1
            && (leaves.is_some() || reaches.is_some() && *timing == Timing::AfterReply)
    }

    /// The types that count for a zone or a pattern.
    pub fn kinds(&self, rules: &Rules) -> KindSet {
        self.condition.piece.as_ref().map_or_else(|| rules.kinds().collect(), |ids| rules.kinds_in(ids))
    }
}

/// The goals that win or lose, once for each side that has them.
pub(crate) fn goals(rules: &Rules) -> impl Iterator<Item = SidedGoal<'_>> {
    rules.definition().goals.iter().flat_map(|goal| {
        let signed = goal.win.as_ref().map(|win| (1, win)).or(goal.loss.as_ref().map(|loss| (-1, loss)));
        let sides = Side::BOTH.into_iter().filter(|&side| goal.side.is_none_or(|only| only == side));
        sides.filter_map(move |side| signed.map(|(sign, condition)| SidedGoal { side, sign, condition }))
    })
}

impl SearchTraits {
    pub fn of(rules: &Rules) -> SearchTraits {
        let game = rules.definition();
        let pieces = || game.pieces.values();
        let has_royals = pieces().any(|piece| piece.royal) || game.check.vital.is_some();
        let forced_capture = game.duties.capture != CaptureDuty::Free;
        let misere = goals(rules).any(|goal| goal.sign > 0 && goal.condition.extinct.is_some())
            || game.ending.stalemate == Wdl::Win && (forced_capture || !has_royals)
            || game.ending.checkmate == Wdl::Win;
        let chains = pieces().any(|piece| piece.moves.iter().any(|moves| moves.chain));
        let side_effects = !game.blasts.is_empty() || game.conversion.is_some() || game.enclosure.is_some();
        let single_moves = game.turn.moves == 1 && game.turn.die.is_none();
        let patterns = goals(rules).any(|goal| {
            let Condition { line, aligned, block, .. } = goal.condition;
            line.or(*aligned).or(*block).is_some()
        });
        let last_move_wins = game.ending.stalemate != Wdl::Draw && !has_royals && game.goals.is_empty();
        let by_area = game.ending.tiebreak.as_ref().is_some_and(|tiebreak| tiebreak.by == Count::Area);
        let connection = goals(rules).any(|goal| goal.condition.connects.is_some());
        let moves_quietly = |kind: Kind| {
            let reach = |from| rules.rough_reach(Piece::new(Side::White, kind), from, &SquareSet::EMPTY).0;
            rules.grid().playable().iter().any(|from| !reach(from).is_empty())
        };
        // When every move takes or places one piece, the count of pieces says nothing about who runs out first.
        let parity_game = last_move_wins && !side_effects && !rules.kinds().any(moves_quietly);
        SearchTraits {
            forced_capture,
            misere,
            recycles: game.hands.captured == Captured::Captor && game.hands.drops,
            exchanges: !(forced_capture || misere || chains || side_effects)
                && single_moves
                && !pieces().any(|piece| piece.petrifies),
            null_move: !(forced_capture || misere || last_move_wins || patterns && !has_royals)
                && single_moves
                && game.conversion.is_none(),
            enforces_check: game.check.enforced,
            counts_checks: rules.checks_to_give().is_some(),
            tree_search: !has_royals && (game.enclosure.is_some() || by_area || connection || parity_game),
            alternates: single_moves,
            footholds: goals(rules).any(|goal| goal.waits()),
            runs_out: game.ending.stalemate != Wdl::Draw && !has_royals,
            special_claims: !game.ending.counting.is_empty()
                || game.ending.bare_royal.is_some()
                || game.ending.only_promotions
                || game.ending.repetition.shuttle.is_some(),
            quiet_plies: 2 * u32::from(game.ending.quiet_moves),
            breadth: if has_royals && !side_effects && game.walls.is_none() && !misere { 0 } else { 6 },
        }
    }
}
