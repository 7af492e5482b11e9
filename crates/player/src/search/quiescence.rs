//! Plays out captures, promotions and answers to check until the static score can be trusted.

use super::alphabeta::Window;
use super::picker::{Candidate, Picker, Quiets};
use super::table::{Bound, TableEntry};
use super::worker::Search;
use super::{DECIDED, INFINITE, MAX_PLY, NO_EVAL};
use crate::eval::Tactics;

/// After this many plies only recaptures are followed, and after twice as many nothing is.
const FREE_PLIES: i32 = 7;

impl Search<'_> {
    /// `spent` counts the plies since the full-width search ended.
    pub fn quiesce<const PV: bool>(&mut self, window: Window, spent: i32, ply: usize) -> i32 {
        let Window { mut alpha, beta } = window;
        if PV {
            self.frames[ply].pv.clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        if let Some(score) = self.ended(ply) {
            return score;
        }
        if ply >= MAX_PLY || spent >= 2 * FREE_PLIES || self.position.awaits_roll() {
            return self.evaluation.evaluate(&self.position);
        }

        let threatened = self.is_threatened();
        if !(PV || threatened)
            && let Some(score) = self.obvious_cutoff(beta, 0)
        {
            return score;
        }

        let (side, hash) = (self.position.side(), self.frames[ply].hash);
        let entry = self.table.probe(hash, ply);
        if let Some(entry) = entry.filter(|entry| !PV && entry.settles(beta)) {
            return entry.score;
        }
        let was_pv = entry.is_some_and(|entry| entry.was_pv);

        // Standing pat.
        let capture_is_due = self.traits.forced_capture && self.must_capture();
        let (mut best, mut eval) = (-INFINITE, NO_EVAL);
        if !threatened && !capture_is_due {
            if self.traits.runs_out && self.position.count_moves() == 0 {
                return self.score_without_moves(ply);
            }
            let stored = entry.map(|entry| entry.eval).filter(|&eval| eval != NO_EVAL);
            best = self.obvious_deficit(alpha).filter(|_| !PV && stored.is_none()).unwrap_or_else(|| {
                eval = stored.unwrap_or_else(|| self.evaluation.evaluate(&self.position));
                self.corrected(eval)
            });
            if let Some(entry) = entry.filter(|entry| entry.settles(best) && entry.score.abs() < DECIDED) {
                best = entry.score;
            }
            if best >= beta || self.traits.forced_capture {
                if entry.is_none() {
                    self.store(
                        ply,
                        TableEntry { mv: None, score: 0, eval, depth: -1, bound: Bound::None, was_pv },
                    );
                }
                return best;
            }
            alpha = alpha.max(best);
        }
        let futility_base = best + self.margin(130);

        let quiets = match () {
            _ if threatened => Quiets::All,
            _ if spent == 0 && self.traits.counts_checks => Quiets::Forcing,
            _ if self.evaluation.tactics().is_about_to_promote(side) => Quiets::Promotions,
            _ => Quiets::None,
        };
        let last_square = self.frames[ply - 1].played.and_then(|(mv, _)| mv.to());
        let (mut best_move, mut count) = (None, 0);
        let mut picker = Picker::new(self, entry.and_then(|entry| entry.mv), quiets);
        while let Some(Candidate { mv, facts }) = picker.next(self, ply) {
            count += 1;
            if best > -DECIDED && !capture_is_due {
                if picker.is_at_bad_captures() || threatened && !facts.captures {
                    break;
                }
                let recaptures = mv.to() == last_square;
                if !recaptures && (spent >= FREE_PLIES || count > 3 + self.traits.breadth && !facts.forcing) {
                    continue;
                }
                // Delta pruning.
                if !threatened && !facts.forcing && self.traits.exchanges {
                    let reached = futility_base + i32::from(facts.gain);
                    if reached <= alpha
                        || futility_base <= alpha
                            && !self.evaluation.tactics().exchange_gains(side, mv, facts, 1)
                    {
                        best = best.max(reached.min(alpha));
                        continue;
                    }
                }
                if !facts.captures && !self.evaluation.tactics().exchange_gains(side, mv, facts, 0) {
                    continue;
                }
            }
            self.play(ply, mv, facts);
            let score = if self.position.side() == side {
                self.quiesce::<PV>(Window { alpha, beta }, spent + 1, ply + 1)
            } else {
                -self.quiesce::<PV>(Window { alpha, beta }.reversed(), spent + 1, ply + 1)
            };
            self.undo(ply);
            if self.aborted {
                picker.finish(self);
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if PV {
                    self.extend_pv(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
        }
        picker.finish(self);

        if best == -INFINITE {
            return self.score_without_moves(ply);
        }
        let bound = if best >= beta { Bound::Lower } else { Bound::Upper };
        self.store(ply, TableEntry { mv: best_move, score: best, eval, depth: 0, bound, was_pv });
        best
    }
}
