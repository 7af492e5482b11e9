//! Iterative deepening over the moves of the position itself.

use nightrider::Move;

use super::alphabeta::{Window, late_reduction};
use super::worker::Search;
use super::{Bound, DECIDED, INFINITE, MAX_PLY, WIN};
use crate::{Line, Score, SearchResult};

/// A move to choose from.
#[derive(Clone)]
pub struct RootMove {
    mv: Move,
    /// What a weak level wrongly adds to the move's score.
    bias: i32,
    /// Its score with the bias, or `-INFINITE` if the move is only known to be no better than another.
    rank: i32,
    /// The last score that was found for it.
    score: i32,
    /// The play that is expected to follow it.
    replies: Vec<Move>,
    nodes: u64,
}

impl RootMove {
    pub fn new(mv: Move, bias: i32) -> RootMove {
        RootMove { mv, bias, rank: -INFINITE, score: 0, replies: Vec::new(), nodes: 0 }
    }

    fn line(&self) -> Line {
        let score = match self.score {
            score if score >= DECIDED => Score::Win((WIN - score) as u32),
            score if score <= -DECIDED => Score::Loss((WIN + score) as u32),
            score => Score::Centipawns(score),
        };
        Line { score, pv: [&[self.mv], &self.replies[..]].concat() }
    }
}

/// Shifts a score, but never a forced end.
fn shifted(score: i32, by: i32) -> i32 {
    if score.abs() >= DECIDED { score } else { (score + by).clamp(1 - DECIDED, DECIDED - 1) }
}

impl Search<'_> {
    /// Searches ever deeper for the best `lines` of `moves`, which must not be empty.
    pub fn deepen(
        &mut self,
        mut moves: Vec<RootMove>,
        lines: usize,
        max_depth: u32,
        info: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let lines = lines.clamp(1, moves.len());
        self.order(&mut moves);
        let eval = self.evaluation.evaluate(&self.position);
        moves.iter_mut().for_each(|root| root.score = eval);
        self.frames[0].eval = (!self.is_threatened()).then_some(eval);
        let (mut completed, mut stable) = (0, 0);
        for depth in 1..=max_depth.clamp(1, MAX_PLY as u32 - 1) {
            self.root_depth = depth as i32;
            // Pruning hides short wins by sacrifice, so the first iterations do without it while they are cheap.
            self.selective = depth > 5 || self.nodes > 10_000 || !self.lookout.control.has_ample_limits();
            let (previous_move, previous_score) = (moves[0].mv, moves[0].score);
            for line in 0..lines {
                self.aspire(&mut moves[line..]);
                if self.aborted {
                    break;
                }
                moves[..=line].sort_by_key(|root| -root.rank);
            }
            if self.aborted {
                break;
            }
            completed = depth;
            self.report_nodes();
            info(&self.result(&moves[..lines], depth));

            let best = &moves[0];
            let is_proved = |root: &RootMove| self.root_depth >= 2 * (WIN - root.score.abs()) + 4;
            let is_only_move = moves.len() == 1 && depth >= 4 && self.lookout.control.saves_time();
            stable = if best.mv == previous_move { stable + 1 } else { 0 };
            let doubt = 1.5 - best.nodes as f64 / self.nodes.max(1) as f64;
            let alarm = 1.0 + f64::from((previous_score - best.score).clamp(-20, 80)) / 160.0;
            let patience = 0.85 * doubt * alarm * (1.3 - 0.07 * f64::from(stable.min(7)));
            if self.aborted
                || self.lookout.look()
                || is_only_move
                || moves[..lines].iter().all(is_proved)
                || self.lookout.control.has_spent(patience)
                || self.nodes >= self.lookout.control.enough_nodes
            {
                break;
            }
        }
        self.report_nodes();
        let RootMove { mv, score, .. } = moves[0];
        if self.samples.is_some() && self.frames[0].eval.is_some() && !self.describe(mv).captures {
            self.record(score, Bound::None);
        }
        self.result(&moves[..lines], completed)
    }

    /// Sorts the moves by what they gain at once, so that the first is plausible even if no ply is finished.
    fn order(&mut self, moves: &mut [RootMove]) {
        let table_move = self.table.probe(self.position.hash(), 0).and_then(|entry| entry.mv);
        self.moves.clear();
        self.moves.extend(moves.iter().map(|root| root.mv));
        self.describe_moves();
        // The root's own list does not count toward the next report of nodes.
        self.effort = 0;
        let described = &mut moves[..self.facts.len()];
        for (root, facts) in described.iter_mut().zip(&self.facts) {
            let gain = i32::from(facts.gain) + i32::from(facts.placement);
            root.rank = if Some(root.mv) == table_move { i32::MAX } else { gain };
        }
        described.sort_by_cached_key(|root| -root.rank);
    }

    fn result(&self, best: &[RootMove], depth: u32) -> SearchResult {
        SearchResult {
            depth,
            selective_depth: self.selective_depth as u32,
            hash_full: self.table.fullness(),
            ..self.lookout.control.result(best.iter().map(RootMove::line).collect())
        }
    }

    /// Brings the best move to the front, trying a narrow window around its last score first.
    fn aspire(&mut self, moves: &mut [RootMove]) {
        let expected = shifted(moves[0].score, moves[0].bias);
        let mut delta = self.margin(14) + expected.abs() / 24;
        let mut window = Window { alpha: -INFINITE, beta: INFINITE };
        if self.root_depth >= 4 && expected.abs() < DECIDED {
            window = Window { alpha: expected - delta, beta: expected + delta };
        }
        let mut depth = self.root_depth;
        loop {
            let best = self.try_moves(moves, window, depth);
            moves.sort_by_key(|root| -root.rank);
            if self.aborted || window.alpha < best && best < window.beta {
                return;
            } else if best <= window.alpha {
                window = Window {
                    alpha: (best - delta).max(-INFINITE),
                    beta: window.alpha.midpoint(window.beta) + 1,
                };
                depth = self.root_depth;
            } else {
                window.beta = (best + delta).min(INFINITE);
                depth = (depth - i32::from(best < DECIDED)).max(self.root_depth - 3).max(1);
            }
            delta = (delta + delta * 2 / 3).min(INFINITE);
        }
    }

    fn try_moves(&mut self, moves: &mut [RootMove], mut window: Window, depth: i32) -> i32 {
        let (side, mut best) = (self.position.side(), -INFINITE);
        moves.iter_mut().for_each(|root| root.rank = -INFINITE);
        for (i, root) in moves.iter_mut().enumerate() {
            let own =
                Window { alpha: shifted(window.alpha, -root.bias), beta: shifted(window.beta, -root.bias) };
            let (facts, nodes) = (self.describe(root.mv), self.nodes);
            self.frames[1].pv.clear();
            self.play(0, root.mv, facts);
            let mut score = INFINITE;
            if i > 0 {
                let late = self.selective && i > 2 && depth > 2 && !facts.captures && !facts.forcing;
                let reduction = if late { (late_reduction(depth, i) / 1024 - 1).min(depth - 2) } else { 0 };
                score = self.reply::<false>(side, Window::above(own.alpha), depth - 1 - reduction, 0, true);
                if score > own.alpha && reduction > 0 {
                    score = self.reply::<false>(side, Window::above(own.alpha), depth - 1, 0, true);
                }
            }
            if score > own.alpha {
                score = self.reply::<true>(side, own, depth - 1, 0, false);
            }
            self.undo(0);
            root.nodes += self.nodes - nodes;
            if self.aborted {
                break;
            }
            let rank = shifted(score, root.bias);
            best = best.max(rank);
            if rank > window.alpha {
                (root.rank, root.score, window.alpha) = (rank, score, rank);
                root.replies.clone_from(&self.frames[1].pv);
                if rank >= window.beta {
                    break;
                }
            }
        }
        best
    }
}
