//! Hands out the moves of a position, the likeliest first, generating no more than it must.

use nightrider::Move;

use super::worker::Search;
use crate::eval::{MoveFacts, Tactics};

const FORCING_BONUS: i32 = 10_000;
/// Lists up to this long are picked from move by move. Longer ones are sorted once a cut-off seems unlikely.
const SHORT: usize = 128;
const PICKED_BEFORE_SORTING: usize = 3;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    pub facts: MoveFacts,
}

/// The stack that pickers keep their moves on. The orders lie apart, where they can be compared several at once.
#[derive(Default)]
pub struct Candidates {
    moves: Vec<Candidate>,
    orders: Vec<i32>,
}

impl Candidates {
    #[inline]
    fn len(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    fn push(&mut self, mv: Move, facts: MoveFacts, order: i32) {
        self.moves.push(Candidate { mv, facts });
        self.orders.push(order);
    }

    /// Brings the best from `start` on to `start`.
    #[inline]
    fn promote_best(&mut self, start: usize) {
        let rest = &self.orders[start..];
        let best = if rest.len() <= SHORT {
            let keys = rest.iter().enumerate().map(|(index, order)| order * SHORT as i32 + index as i32);
            keys.fold(i32::MIN, i32::max).rem_euclid(SHORT as i32) as usize
        } else {
            (0..rest.len()).max_by_key(|&index| rest[index]).unwrap_or(0)
        };
        self.moves.swap(start, start + best);
        self.orders.swap(start, start + best);
    }

    fn sort_from(&mut self, start: usize) {
        let mut rest: Vec<_> = self.orders.drain(start..).zip(self.moves.drain(start..)).collect();
        rest.sort_unstable_by_key(|&(order, _)| -order);
        rest.into_iter().for_each(|(order, Candidate { mv, facts })| self.push(mv, facts, order));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListCaptures,
    GoodCaptures,
    Killer,
    ListQuiets,
    Quiets,
    BadCaptures,
}

/// The quiet moves that are still wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quiets {
    All,
    /// Checks and promotions.
    Forcing,
    Promotions,
    None,
}

impl Quiets {
    #[inline]
    fn admits(self, facts: MoveFacts) -> bool {
        match self {
            Quiets::All => true,
            Quiets::Forcing => facts.forcing || facts.gain >= 400,
            Quiets::Promotions => facts.gain >= 400,
            Quiets::None => false,
        }
    }
}

/// Its moves lie on the search's stack of candidates: the captures from `base`, and then the quiet moves.
pub struct Picker {
    pub quiets: Quiets,
    stage: Stage,
    table_move: Option<Move>,
    /// A quiet move that refuted a sibling, once it has been handed out.
    killer: Option<Move>,
    base: usize,
    /// Losing captures are moved down to `base..bad_end` as they are found.
    bad_end: usize,
    captures_end: usize,
    cursor: usize,
}

impl Picker {
    /// `table_move` need not be legal.
    #[inline]
    pub fn new(search: &Search, table_move: Option<Move>, quiets: Quiets) -> Picker {
        let base = search.candidates.len();
        Picker {
            quiets,
            stage: Stage::TableMove,
            table_move,
            killer: None,
            base,
            bad_end: base,
            captures_end: base,
            cursor: base,
        }
    }

    /// Gives back the picker's part of the stack.
    #[inline]
    pub fn finish(self, search: &mut Search) {
        search.candidates.moves.truncate(self.base);
        search.candidates.orders.truncate(self.base);
    }

    /// Whether the last move came from the captures that lose material.
    pub fn is_at_bad_captures(&self) -> bool {
        self.stage == Stage::BadCaptures
    }

    #[inline]
    pub fn next(&mut self, search: &mut Search, ply: usize) -> Option<Candidate> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListCaptures;
                    if let Some(mv) = self.table_move.filter(|&mv| search.position.is_legal(mv)) {
                        let facts = search.describe(mv);
                        if facts.captures || self.quiets.admits(facts) {
                            return Some(Candidate { mv, facts });
                        }
                    }
                }
                Stage::ListCaptures => {
                    list_captures(search);
                    self.captures_end = search.candidates.len();
                    self.stage = Stage::GoodCaptures;
                }
                Stage::GoodCaptures => {
                    let Some(candidate) = self.pick(search) else {
                        if search.lookout.is_interrupted() {
                            return None;
                        }
                        self.stage = Stage::Killer;
                        continue;
                    };
                    let Candidate { mv, facts } = candidate;
                    if Some(mv) == self.table_move {
                        continue;
                    }
                    if search.evaluation.tactics().exchange_gains(search.position.side(), mv, facts, -40) {
                        return Some(candidate);
                    }
                    search.candidates.moves[self.bad_end] = candidate;
                    self.bad_end += 1;
                }
                Stage::Killer => {
                    self.stage = Stage::ListQuiets;
                    let is_new = |&mv: &Move| self.quiets == Quiets::All && Some(mv) != self.table_move;
                    if let Some(mv) = search.frames[ply].killer.filter(is_new)
                        && search.position.is_legal(mv)
                        && let facts = search.describe(mv)
                        && !facts.captures
                    {
                        self.killer = Some(mv);
                        return Some(Candidate { mv, facts });
                    }
                }
                Stage::ListQuiets => {
                    let capture_is_due = search.traits.forced_capture && self.captures_end > self.base;
                    if self.quiets != Quiets::None && !capture_is_due {
                        self.list_quiets(search, ply);
                    }
                    self.stage = Stage::Quiets;
                }
                Stage::Quiets => match self.pick_quiet(search) {
                    Some(candidate) => return Some(candidate),
                    None => (self.stage, self.cursor) = (Stage::BadCaptures, self.base),
                },
                Stage::BadCaptures => {
                    self.cursor += 1;
                    return (self.cursor <= self.bad_end).then(|| search.candidates.moves[self.cursor - 1]);
                }
            }
        }
    }

    /// Takes the best of the candidates from the cursor on.
    #[inline]
    fn pick(&mut self, search: &mut Search) -> Option<Candidate> {
        let left = search.candidates.len() - self.cursor;
        // Each pick scans the rest, so a very long list can take seconds without a move being played.
        (left > 0 && (left <= SHORT || !search.lookout.look())).then(|| {
            search.candidates.promote_best(self.cursor);
            self.cursor += 1;
            search.candidates.moves[self.cursor - 1]
        })
    }

    #[inline]
    fn pick_quiet(&mut self, search: &mut Search) -> Option<Candidate> {
        let picked = self.cursor - self.captures_end;
        if self.quiets == Quiets::All {
            if picked < PICKED_BEFORE_SORTING || search.candidates.len() - self.captures_end <= SHORT {
                return self.pick(search);
            } else if picked == PICKED_BEFORE_SORTING {
                search.candidates.sort_from(self.cursor);
            }
        } else if self.quiets == Quiets::None {
            return None;
        }
        let rest = &search.candidates.moves[self.cursor..];
        let skipped = rest.iter().position(|next| self.quiets.admits(next.facts))?;
        self.cursor += skipped + 1;
        Some(rest[skipped])
    }

    fn list_quiets(&self, search: &mut Search, ply: usize) {
        let (side, context) = (search.position.side(), search.context(ply));
        search.position.legal_moves_into(&mut search.moves);
        search.describe_moves();
        for (&mv, &facts) in search.moves.iter().zip(&search.facts) {
            if facts.captures
                || !self.quiets.admits(facts)
                || Some(mv) == self.table_move
                || Some(mv) == self.killer
            {
                continue;
            }
            let order = search.history.quiet(side, context, mv, facts)
                + i32::from(facts.gain) * 48
                + i32::from(facts.placement) * 64
                + i32::from(facts.forcing) * FORCING_BONUS;
            search.candidates.push(mv, facts, order);
        }
    }
}

#[inline]
fn list_captures(search: &mut Search) {
    search.position.legal_captures_into(&mut search.moves);
    if search.moves.is_empty() {
        return;
    }
    let side = search.position.side();
    search.describe_moves();
    // A move that is not seen to capture comes with the quiet ones, unless it is the side's duty.
    let listed = search
        .moves
        .iter()
        .zip(&search.facts)
        .filter(|(_, facts)| facts.captures || search.traits.forced_capture);
    for (&mv, &facts) in listed {
        search.candidates.push(
            mv,
            facts,
            16 * i32::from(facts.gain) + search.history.capture(side, mv, facts) / 2,
        );
    }
}
