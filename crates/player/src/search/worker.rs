//! One thread's state during an alpha-beta search, and the steps that all kinds of node share.

use std::sync::Arc;

use nightrider::{Event, Move, Outcome, Position, Rules};

use super::history::{Context, History};
use super::lookout::Lookout;
use super::picker::Candidates;
use super::table::{TableEntry, TranspositionTable};
use super::visits::Visits;
use super::{DECIDED, MAX_PLY, WIN};
use crate::eval::{Evaluation, Evaluator, MAX_SCORE, MoveFacts, Tactics, Weights};
use crate::net::value::{Accumulators, ValueNet};
use crate::net::{Bound, Sample};
use crate::traits::SearchTraits;

/// The effort between two reports of the node count, where a move listed counts 1 and a move played counts 8.
const POLL_EFFORT: usize = 1500;
/// One move seldom shifts the positional terms by more than this.
const ESTIMATE_ERROR: i32 = 130;

/// The most moves that are described without a look at the clock. A move of several legs has to be traced again.
const DESCRIBED_AT_ONCE: usize = 256;

/// What a thread keeps from one search to the next.
pub struct Worker {
    history: History,
    evaluation: Evaluation,
    traits: SearchTraits,
}

impl Worker {
    pub fn new(
        weights: &Arc<Weights>,
        net: Option<&Arc<ValueNet>>,
        evaluator: Option<Box<dyn Evaluator>>,
    ) -> Worker {
        Worker {
            history: History::new(&weights.rules),
            evaluation: weights.evaluation(net, evaluator),
            traits: weights.traits,
        }
    }

    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.evaluation.reset(position);
        self.evaluation.evaluate(position)
    }

    /// About what a thread allocates for a game, apart from its lists of moves.
    pub fn bytes(rules: &Rules) -> usize {
        History::bytes(rules) + Weights::evaluation_bytes(rules) + Accumulators::bytes(rules)
    }
}

/// What is known about one position of the line being searched.
#[derive(Clone, Default)]
pub struct Frame {
    pub hash: u64,
    /// The corrected static score. `None` in check.
    pub eval: Option<i32>,
    /// The move being searched from here. `None` for a null move.
    pub played: Option<(Move, MoveFacts)>,
    pub slot: usize,
    pub killer: Option<Move>,
    /// The move that a test for singularity leaves out.
    pub excluded: Option<Move>,
    pub cutoffs: u32,
    pub pv: Vec<Move>,
}

pub struct Search<'a> {
    pub position: Position,
    pub traits: SearchTraits,
    pub evaluation: &'a mut Evaluation,
    pub history: &'a mut History,
    pub table: TranspositionTable<'a>,
    pub lookout: &'a Lookout,
    pub frames: Vec<Frame>,
    pub candidates: Candidates,
    /// Scratch space, as is `facts`.
    pub moves: Vec<Move>,
    pub facts: Vec<MoveFacts>,
    events: Vec<Event>,
    visits: Visits,
    pub nodes: u64,
    reported_nodes: u64,
    pub effort: usize,
    /// The effort at which the clock is next looked at.
    next_look: usize,
    /// Once it is set, scores mean nothing.
    pub aborted: bool,
    pub root_depth: i32,
    /// Whether moves are pruned and reduced.
    pub selective: bool,
    pub selective_depth: usize,
    /// Where a search that is to be learned from notes what it finds.
    pub samples: Option<&'a mut Vec<Sample>>,
}

impl<'a> Search<'a> {
    pub fn new(
        worker: &'a mut Worker,
        position: &Position,
        table: TranspositionTable<'a>,
        lookout: &'a Lookout,
    ) -> Search<'a> {
        worker.evaluation.reset(position);
        Search {
            position: position.clone(),
            traits: worker.traits,
            evaluation: &mut worker.evaluation,
            history: &mut worker.history,
            table,
            lookout,
            frames: vec![Frame::default(); MAX_PLY + 3],
            candidates: Candidates::default(),
            moves: Vec::new(),
            facts: Vec::new(),
            events: Vec::new(),
            visits: Visits::of(position),
            nodes: 0,
            reported_nodes: 0,
            effort: 0,
            next_look: 0,
            aborted: false,
            root_depth: 0,
            selective: true,
            selective_depth: 0,
            samples: None,
        }
    }

    #[inline]
    pub fn describe(&mut self, mv: Move) -> MoveFacts {
        self.facts.clear();
        self.evaluation.tactics().describe(&self.position, &[mv], &mut self.facts);
        self.facts[0]
    }

    /// Sets `facts` to those of `moves`. An interruption leaves out the later ones.
    #[inline]
    pub fn describe_moves(&mut self) {
        self.facts.clear();
        self.effort += self.moves.len();
        for (number, batch) in self.moves.chunks(DESCRIBED_AT_ONCE).enumerate() {
            if number > 0 && self.lookout.look() {
                break;
            }
            self.evaluation.tactics().describe(&self.position, batch, &mut self.facts);
        }
    }

    #[inline]
    pub fn play(&mut self, ply: usize, mv: Move, facts: MoveFacts) {
        let frame = &mut self.frames[ply];
        (frame.played, frame.slot) = (Some((mv, facts)), self.history.slot(mv, facts));
        self.position.play_with_events(mv, &mut self.events);
        let hash = self.position.hash();
        self.table.prefetch(hash);
        self.frames[ply + 1].hash = hash;
        self.visits.enter(hash);
        self.evaluation.apply(&self.events);
        self.nodes += 1;
        self.effort += 8;
        if self.effort >= self.next_look {
            self.look();
        }
    }

    #[inline]
    pub fn undo(&mut self, ply: usize) {
        self.visits.leave(self.frames[ply + 1].hash);
        self.position.undo();
        self.evaluation.revert();
        self.aborted |= self.lookout.is_interrupted();
    }

    #[cold]
    fn look(&mut self) {
        if self.effort >= POLL_EFFORT {
            self.report_nodes();
        }
        self.next_look = (self.effort + self.lookout.pace()).min(POLL_EFFORT);
    }

    /// Notes the position and its score for learning, if that is wanted.
    #[inline]
    pub fn record(&mut self, score: i32, bound: Bound) {
        if let Some(samples) = &mut self.samples {
            samples.push(self.evaluation.sample(&self.position, score, bound));
        }
    }

    /// Adds this thread's nodes to the shared count, and aborts if that has reached its limit.
    pub fn report_nodes(&mut self) {
        self.aborted |= self.lookout.control.add_nodes(self.nodes - self.reported_nodes);
        self.next_look = self.next_look.saturating_sub(self.effort);
        (self.reported_nodes, self.effort) = (self.nodes, 0);
    }

    /// Stores a result, unless an interruption may have cut its lists of moves short.
    #[inline]
    pub fn store(&self, ply: usize, entry: TableEntry) {
        if !self.lookout.is_interrupted() {
            self.table.store(self.frames[ply].hash, ply, entry);
        }
    }

    #[inline]
    pub fn context(&self, ply: usize) -> Context {
        [1, 2].map(|back| ply.checked_sub(back).map_or(0, |earlier| self.frames[earlier].slot))
    }

    #[inline]
    pub fn corrected(&self, eval: i32) -> i32 {
        (eval + self.history.correction(self.position.side(), self.evaluation.tactics().features()))
            .clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// Whether the side to move must answer a threat to win at once, so that its static score means nothing.
    #[inline]
    pub fn is_threatened(&self) -> bool {
        self.traits.enforces_check && self.position.is_check()
            || self.traits.sudden_wins && self.evaluation.tactics().is_about_to_win(!self.position.side())
    }

    /// A score of at least `beta`, if the side is so far ahead that neither the table nor the full evaluation
    /// need be asked. `lead` is what it must have in hand beyond the error of an estimate.
    #[inline]
    pub fn obvious_cutoff(&self, beta: i32, lead: i32) -> Option<i32> {
        let least =
            self.evaluation.estimate(&self.position)? - self.margin(self.margin(ESTIMATE_ERROR) + lead);
        (least >= beta && beta > -DECIDED).then_some(least)
    }

    /// A score of at most `alpha`, if the side is so far behind that the full evaluation need not be asked.
    #[inline]
    pub fn obvious_deficit(&self, alpha: i32) -> Option<i32> {
        let most = self.evaluation.estimate(&self.position)? + self.margin(self.margin(ESTIMATE_ERROR));
        (most <= alpha && alpha < DECIDED).then_some(most)
    }

    #[inline]
    pub fn score_of(&self, outcome: Outcome, ply: usize) -> i32 {
        match outcome.winner {
            None => 0,
            Some(winner) if winner == self.position.side() => WIN - ply as i32,
            Some(_) => ply as i32 - WIN,
        }
    }

    /// The score of a position whose list of moves is empty. If that is because they are too many to trace, the
    /// game has no result, so the static score stands.
    pub fn score_without_moves(&mut self, ply: usize) -> i32 {
        match self.position.outcome_without_moves() {
            Ok(outcome) => self.score_of(outcome, ply),
            Err(_) => self.evaluation.evaluate(&self.position),
        }
    }

    /// The score of a position where the game is over or as good as over, as far as that is known without
    /// listing its moves.
    #[inline]
    pub fn ended(&self, ply: usize) -> Option<i32> {
        let position = &self.position;
        if let Some(outcome) = position.goal_outcome() {
            return Some(self.score_of(outcome, ply));
        }
        let is_late = self.traits.quiet_plies > 0 && u32::from(position.clock()) >= self.traits.quiet_plies;
        if (is_late || self.traits.special_claims) && position.claim().is_some() {
            return position.result().map(|outcome| self.score_of(outcome, ply));
        }
        if self.visits.may_repeat(self.frames[ply].hash)
            && let Some(outcome) = position.repetition_outcome()
        {
            return Some(self.score_of(outcome, ply));
        }
        let captured = self.frames[ply - 1].played.is_some_and(|(_, facts)| facts.captures);
        (captured && self.evaluation.tactics().force(position.side()) < 400 && position.is_dead())
            .then_some(0)
    }

    #[inline]
    pub fn extend_pv(&mut self, ply: usize, mv: Move) {
        let (above, below) = self.frames.split_at_mut(ply + 1);
        let pv = &mut above[ply].pv;
        pv.clear();
        pv.push(mv);
        pv.extend(&below[0].pv);
    }
}
