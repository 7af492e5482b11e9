//! Principal variation search.

use std::sync::LazyLock;

use nightrider::{Move, Side};
use smallvec::SmallVec;

use super::picker::{Candidate, Picker, Quiets};
use super::table::{Bound, TableEntry};
use super::worker::Search;
use super::{DECIDED, INFINITE, MAX_PLY, NO_EVAL, WIN};
use crate::eval::{MoveFacts, Tactics};

/// How far outside its window the score after one roll is followed, when rolls are averaged.
const ROLL_MARGIN: i32 = 250;

/// The force above which a side is taken to have a move that does it no harm: more than one minor piece.
const NULL_MOVE_FORCE: i32 = 400;

/// The least depth of an inner node that is learned from.
const LESSON_DEPTH: i32 = 2;

/// Natural logarithms, in 32nds.
static LOGS: LazyLock<[i32; 256]> =
    LazyLock::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()).round() as i32));

/// How much less deep a late move is searched, in 1024ths of a ply.
#[inline]
pub fn late_reduction(depth: i32, count: usize) -> i32 {
    800 + LOGS[depth as usize % 256] * LOGS[count.min(255)] * 7 / 16
}

/// Scores in `alpha..beta` matter; for the others a bound will do.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Asks only whether the score is above `alpha`.
    #[inline]
    pub fn above(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    #[inline]
    pub fn reversed(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

impl Search<'_> {
    /// Searches the position after a move by `mover`, whose turn it may still be, and scores it for the mover.
    #[inline]
    pub fn reply<const PV: bool>(
        &mut self,
        mover: Side,
        window: Window,
        depth: i32,
        ply: usize,
        cut: bool,
    ) -> i32 {
        let again = self.position.side() == mover;
        let window = if again { window } else { window.reversed() };
        let score = if depth > 0 {
            self.node::<PV>(window, depth.min(MAX_PLY as i32 - 1), ply + 1, !PV && cut != again)
        } else {
            self.quiesce::<PV>(window, 0, ply + 1)
        };
        if again { score } else { -score }
    }

    /// A margin of pruning. Scores swing further where every capture also arms the captor.
    #[inline]
    pub fn margin(&self, usual: i32) -> i32 {
        if self.traits.recycles || self.traits.counts_checks { usual * 3 / 2 } else { usual }
    }

    /// `cut` says that the node is expected to fail high.
    fn node<const PV: bool>(&mut self, window: Window, mut depth: i32, ply: usize, cut: bool) -> i32 {
        if PV {
            self.frames[ply].pv.clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        let excluded = self.frames[ply].excluded;
        if excluded.is_none()
            && let Some(score) = self.ended(ply)
        {
            return score;
        }
        if ply >= MAX_PLY {
            return self.evaluation.evaluate(&self.position);
        }
        if self.position.awaits_roll() {
            return self.roll(window, depth, ply);
        }

        // Mate distance pruning.
        let (mut alpha, beta) = (window.alpha.max(ply as i32 - WIN), window.beta.min(WIN - ply as i32));
        if alpha >= beta {
            return alpha;
        }

        let threatened = self.is_threatened();
        if !(PV || threatened)
            && self.selective
            && depth <= 4
            && excluded.is_none()
            && let Some(score) = self.obvious_cutoff(beta, 60 * depth - 40)
        {
            return score;
        }

        // Transposition table.
        let (side, hash) = (self.position.side(), self.frames[ply].hash);
        let entry = if excluded.is_none() { self.table.probe(hash, ply) } else { None };
        if let Some(entry) = entry
            && !PV
            && entry.depth >= depth
            && entry.settles(beta)
            && !self.is_near_quiet_limit()
        {
            return entry.score;
        }
        let table_move = entry.and_then(|entry| entry.mv);
        let was_pv = PV || entry.is_some_and(|entry| entry.was_pv);

        // Static evaluation.
        let mut raw_eval = NO_EVAL;
        if excluded.is_none() {
            if !threatened {
                let stored = entry.map(|entry| entry.eval).filter(|&eval| eval != NO_EVAL);
                raw_eval = stored.unwrap_or_else(|| self.evaluation.evaluate(&self.position));
            }
            self.frames[ply].eval = (!threatened).then(|| self.corrected(raw_eval));
        }
        let static_eval = self.frames[ply].eval;
        let earlier = [2, 4].into_iter().find_map(|back| self.frames[ply.checked_sub(back)?].eval);
        let improving = static_eval.is_some_and(|eval| earlier.is_none_or(|earlier| eval > earlier));
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;

        // Where captures are compulsory, a side that must make one has no say in its score.
        let capture_is_due = self.traits.forced_capture && self.must_capture();
        if capture_is_due && self.moves.len() == 1 && (ply as i32) < 2 * self.root_depth {
            depth += 1;
        }

        if let Some(static_eval) = static_eval
            && self.selective
            && !(PV || capture_is_due)
            && excluded.is_none()
            && beta.abs() < DECIDED
        {
            let searched = entry.filter(|entry| entry.settles(static_eval) && entry.score.abs() < DECIDED);
            let eval = searched.map_or(static_eval, |entry| entry.score);

            // Reverse futility pruning.
            if depth <= 8 && eval - self.margin(85 * depth - 55 * i32::from(improving)) >= beta {
                return eval.midpoint(beta);
            }

            // Razoring.
            if depth <= 3 && self.traits.null_move && eval + self.margin(130 + 170 * depth) < alpha {
                let score = self.quiesce::<false>(Window::above(alpha), 0, ply);
                if score <= alpha {
                    return score;
                }
            }

            // Null move pruning.
            if self.traits.null_move
                && depth >= 3
                && eval >= beta
                && static_eval >= beta + 110 - 14 * depth
                && self.frames[ply - 1].played.is_some()
                && self.evaluation.tactics().force(side) > NULL_MOVE_FORCE
            {
                let reduction = 4 + depth / 4 + ((eval - beta) / self.margin(180)).min(3);
                (self.frames[ply].played, self.frames[ply].slot) = (None, 0);
                self.position.skip_turn();
                self.frames[ply + 1].hash = self.position.hash();
                let score = self.reply::<false>(side, Window::above(beta - 1), depth - reduction, ply, false);
                self.position.undo();
                if score >= beta {
                    return if score >= DECIDED { beta } else { score };
                }
            }
        }

        // Internal iterative reduction.
        if self.selective && depth >= 4 && table_move.is_none() && (PV || cut) && excluded.is_none() {
            depth -= 1;
        }

        let context = self.context(ply);
        let (mut best, mut best_move, mut count) = (-INFINITE, None, 0);
        let mut failures: SmallVec<(Move, MoveFacts), 32> = SmallVec::new();
        let mut picker = Picker::new(self, table_move, Quiets::All);
        let sharp = self.traits.recycles || self.traits.counts_checks || self.traits.sudden_wins;
        let last_quiets = if sharp || depth > 2 { Quiets::Forcing } else { Quiets::None };
        // Where no quiet move could reach alpha, they need not even be listed.
        if let Some(eval) = static_eval
            && self.selective
            && !(PV || capture_is_due)
            && depth <= 2
            && alpha < DECIDED
            && self.traits.null_move
            && eval + self.margin(70 + 60 * depth) <= alpha
        {
            let promotes = self.evaluation.tactics().is_about_to_promote(side);
            (best, picker.quiets) = (eval, if promotes { Quiets::Forcing } else { last_quiets });
        }
        let mut table_move_captures = false;
        while let Some(Candidate { mv, facts }) = picker.next(self, ply) {
            if Some(mv) == excluded {
                continue;
            }
            count += 1;
            table_move_captures |= Some(mv) == table_move && facts.captures;
            let quiet = !facts.captures && facts.gain < 400;
            let history = if quiet {
                self.history.quiet(side, context, mv, facts)
            } else {
                self.history.capture(side, mv, facts)
            };
            let mut reduction = late_reduction(depth, count);

            // Moves are pruned only once one is known not to lose, so that a reported loss is a real one.
            if self.selective && best > -DECIDED && !capture_is_due {
                // Late move pruning.
                if count as i32 >= (8 + depth * depth) / (2 - i32::from(improving)) + self.traits.breadth {
                    picker.quiets = last_quiets;
                }
                let reduced = (depth - 1 - reduction / 1024 + history / 8192).max(0);
                if quiet && !facts.forcing {
                    // Futility pruning.
                    let margin =
                        self.margin(90 + 85 * reduced) + i32::from(facts.gain + facts.placement.max(0));
                    if reduced < 8 && static_eval.is_some_and(|eval| eval + margin <= alpha) {
                        picker.quiets = last_quiets;
                        continue;
                    }
                    // History pruning.
                    if depth <= 4 && history < -4000 * depth {
                        continue;
                    }
                }
                // Static exchange pruning.
                let loss = if quiet && !facts.forcing { 22 * reduced * reduced } else { 95 * depth };
                let is_good_capture = facts.captures && !picker.is_at_bad_captures();
                if !is_good_capture
                    && !self.evaluation.tactics().exchange_gains(side, mv, facts, -self.margin(loss))
                {
                    continue;
                }
            }

            // Singular extension, and multi-cut.
            let mut extension = 0;
            if let Some(entry) = entry
                && Some(mv) == table_move
                && depth >= 6
                && entry.depth >= depth - 3
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && entry.score.abs() < DECIDED
                && (ply as i32) < 2 * self.root_depth
            {
                let target = entry.score - self.margin(depth * 3 / 2);
                self.frames[ply].excluded = Some(mv);
                let score = self.node::<false>(Window::above(target - 1), (depth - 1) / 2, ply, cut);
                self.frames[ply].excluded = None;
                if score < target {
                    extension = 1 + i32::from(!PV && score < target - self.margin(25));
                } else if target >= beta {
                    picker.finish(self);
                    return target;
                } else if entry.score >= beta || cut {
                    extension = -1;
                }
            }

            // Check extension, for checks that do not just give a piece away.
            if extension == 0
                && facts.forcing
                && (ply as i32) < self.root_depth + 2
                && (!self.traits.recycles || count <= 2)
                && self.evaluation.tactics().exchange_gains(side, mv, facts, 0)
            {
                extension = 1;
            }

            let new_depth = depth - 1 + extension;
            self.play(ply, mv, facts);
            let mut score = -INFINITE;
            if self.selective && depth >= 2 && count > 1 + usize::from(PV) {
                // Late move reductions.
                reduction += 1024 * (i32::from(cut) - i32::from(was_pv));
                reduction += 512 * (i32::from(!improving) + i32::from(table_move_captures && quiet));
                reduction += 700 * i32::from(self.frames[ply + 1].cutoffs > 3);
                reduction -= 1024 * (i32::from(!quiet) + i32::from(facts.forcing)) + history / 9;
                let reduced = (new_depth - reduction / 1024).clamp(1.min(new_depth), new_depth);
                score = self.reply::<false>(side, Window::above(alpha), reduced, ply, true);
                if score > alpha && reduced < new_depth {
                    score = self.reply::<false>(side, Window::above(alpha), new_depth, ply, !cut);
                }
            } else if !PV || count > 1 {
                score = self.reply::<false>(side, Window::above(alpha), new_depth, ply, !cut);
            }
            if PV && (count == 1 || score > alpha) {
                score = self.reply::<true>(side, Window { alpha, beta }, new_depth, ply, false);
            }
            self.undo(ply);
            if self.aborted {
                picker.finish(self);
                return 0;
            }

            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some((mv, facts)));
                if PV {
                    self.extend_pv(ply, mv);
                }
                if score >= beta {
                    self.frames[ply].cutoffs += 1;
                    break;
                }
            } else if failures.len() < failures.capacity() {
                failures.push((mv, facts));
            }
        }
        picker.finish(self);

        if best == -INFINITE {
            return if excluded.is_some() { alpha } else { self.score_without_moves(ply) };
        }
        self.learn(ply, depth, best_move, &failures);
        if excluded.is_none() {
            let bound = match best_move {
                None => Bound::Upper,
                Some(_) if best >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let mv = best_move.map(|(mv, _)| mv);
            self.store(ply, TableEntry { mv, score: best, eval: raw_eval, depth, bound, was_pv });

            let is_quiet = !capture_is_due && !best_move.is_some_and(|(_, facts)| facts.captures);
            if let Some(eval) = static_eval.filter(|_| is_quiet) {
                // Correction history.
                if best.abs() < DECIDED && bound != if best > eval { Bound::Upper } else { Bound::Lower } {
                    self.history.correct(side, self.evaluation.tactics().features(), best - eval, depth);
                }
                if depth >= LESSON_DEPTH {
                    self.record(best, bound);
                }
            }
        }
        best
    }

    /// Rewards the best move and penalises those tried before it. With none, the move that led here was good.
    fn learn(
        &mut self,
        ply: usize,
        depth: i32,
        best: Option<(Move, MoveFacts)>,
        failures: &[(Move, MoveFacts)],
    ) {
        let (side, context) = (self.position.side(), self.context(ply));
        let bonus = (260 * depth - 140).min(2200);
        let Some((mv, facts)) = best else {
            if let Some((mv, facts)) = self.frames[ply - 1].played
                && !facts.captures
                && self.traits.alternates
            {
                self.history.reward(!side, self.context(ply - 1), mv, facts, bonus / 2);
            }
            return;
        };
        self.history.reward(side, context, mv, facts, bonus);
        if !facts.captures {
            self.frames[ply].killer = Some(mv);
        }
        for &(failure, failed) in failures.iter().filter(|(_, failed)| failed.captures || !facts.captures) {
            self.history.reward(side, context, failure, failed, -bonus);
        }
    }

    /// The mean score over the faces of the die. It is a forced end only if every face gives one.
    fn roll(&mut self, window: Window, depth: i32, ply: usize) -> i32 {
        let (side, faces) = (self.position.side(), self.position.legal_moves());
        let wide = Window {
            alpha: (window.alpha - ROLL_MARGIN).max(-INFINITE),
            beta: (window.beta + ROLL_MARGIN).min(INFINITE),
        };
        let (mut total, mut lowest, mut highest) = (0, INFINITE, -INFINITE);
        for &face in &faces {
            self.play(ply, face, MoveFacts::default());
            let score = self.reply::<true>(side, wide, depth, ply, false);
            self.undo(ply);
            if self.aborted {
                return 0;
            }
            total += score.clamp(wide.alpha, wide.beta).clamp(-3000, 3000);
            (lowest, highest) = (lowest.min(score), highest.max(score));
        }
        match () {
            _ if lowest >= DECIDED => lowest,
            _ if highest <= -DECIDED => highest,
            _ => total / faces.len() as i32,
        }
    }

    /// Whether a capture is legal, which leaves the captures in `self.moves`.
    #[inline]
    pub fn must_capture(&mut self) -> bool {
        self.position.legal_captures_into(&mut self.moves);
        !self.moves.is_empty()
    }

    /// Stored scores know nothing of the count of quiet moves.
    #[inline]
    fn is_near_quiet_limit(&self) -> bool {
        let limit = self.traits.quiet_plies;
        limit > 0 && u32::from(self.position.clock()) + 10 > limit
    }
}
