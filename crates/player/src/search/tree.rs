//! Monte Carlo tree search with rapid action value estimates, for games that no static score can judge.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use nightrider::{Move, MoveKind, Outcome, Position, Rng, Side, TooComplex};

use super::{Control, Guide, Lookout};
use crate::net::Policy;
use crate::{Line, Score, SearchResult, draws};

/// The visits after which a node gets children.
const EXPANSION: u32 = 4;
/// The visits at which a move's own results weigh as much as those of playing it later.
const RAVE_EQUIVALENCE: f32 = 1200.0;
const EXPLORATION: f32 = 0.12;
/// How much a move's share of the odds adds to its urgency.
const CURIOSITY: f32 = 0.3;
/// What a move's mean is assumed to gain for each factor of e in its odds.
const PROMISE: f32 = 0.08;
/// The games that this assumption counts for.
const ASSUMED: u32 = 30;

/// The slots that moves are hashed to, to tell who played each first in a game.
const MOVE_SLOTS: usize = 4096;

/// Games, and their points for one side.
#[derive(Clone, Copy)]
struct Results {
    games: u32,
    points: f64,
}

impl Results {
    fn add(&mut self, points: f64) {
        *self = Results { games: self.games.saturating_add(1), points: self.points + points };
    }

    fn mean(self) -> f32 {
        if self.games == 0 { 0.5 } else { (self.points / f64::from(self.games)) as f32 }
    }
}

/// A move, with results for the side that makes it.
#[derive(Clone)]
struct Node {
    mv: Move,
    own: Results,
    /// Of the games in which the side made the move at any later time.
    later: Results,
    children: Range<u32>,
    /// Its share of the odds among its siblings.
    prior: f32,
    /// The move wins on the spot.
    wins: bool,
}

pub struct Tree {
    /// The moves of the root come first.
    nodes: Vec<Node>,
    roots: Range<u32>,
    capacity: usize,
    position: Position,
    guide: Guide,
    rng: Rng,
    /// The moves of the present game, with the side that made each.
    game: Vec<(Side, Move)>,
    /// By slot: the game in which the move was last seen, and who made it first.
    first_by: Vec<(u64, Side)>,
    games: u64,
    height: usize,
    /// The plies of play-outs until the clock is next looked at.
    until_look: usize,
}

fn slot(mv: Move) -> usize {
    (mv.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % MOVE_SLOTS
}

fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Tree {
    /// The tree stops growing at `bytes`.
    pub fn new(
        position: &Position,
        moves: &[Move],
        policy: Option<Arc<Policy>>,
        bytes: usize,
        rng: Rng,
    ) -> Tree {
        let mut tree = Tree {
            nodes: Vec::new(),
            roots: 0..0,
            // A growing vector can hold twice what it needs.
            capacity: (bytes / 2 / size_of::<Node>()).min(u32::MAX as usize / 2),
            position: position.clone(),
            guide: Guide::new(position.rules(), policy),
            rng,
            game: Vec::new(),
            first_by: vec![(0, Side::White); MOVE_SLOTS],
            games: 0,
            height: 0,
            until_look: 0,
        };
        tree.guide.set_root(position);
        // A few games cannot tell that such a move is bad, so it is not left to them.
        let useful: Vec<_> =
            moves.iter().copied().filter(|&mv| !tree.guide.is_premature(position, mv)).collect();
        tree.roots = tree.add_children(if 2 * useful.len() > moves.len() { &useful } else { moves });
        tree
    }

    fn add_children(&mut self, moves: &[Move]) -> Range<u32> {
        let start = self.nodes.len() as u32;
        let odds: Vec<_> = moves.iter().map(|&mv| self.guide.odds(self.position.side(), mv)).collect();
        let total = odds.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        for (&mv, odds) in moves.iter().zip(odds) {
            let prior = odds / total;
            let promise = (0.5 + PROMISE * (prior * moves.len() as f32).ln()).clamp(0.1, 0.9);
            let later = Results { games: ASSUMED, points: f64::from(ASSUMED) * f64::from(promise) };
            self.nodes.push(Node {
                mv,
                own: Results { games: 0, points: 0.0 },
                later,
                children: 0..0,
                prior,
                wins: false,
            });
        }
        draws::shuffle(&mut self.rng, &mut self.nodes[start as usize..]);
        start..self.nodes.len() as u32
    }

    fn select(&mut self, children: Range<u32>, visits: u32) -> usize {
        if self.position.awaits_roll() {
            return self.rng.u32(children) as usize;
        }
        let exploration = EXPLORATION * (visits.max(1) as f32).ln().sqrt();
        let curiosity = CURIOSITY * (visits as f32).sqrt();
        let follows_pass = self.position.history().next_back().is_some_and(|mv| mv.kind() == MoveKind::Pass);
        let urgency = |node: &Node| {
            let games = node.own.games as f32;
            // Once the other side has passed, a pass ends the game, so it is always worth one look.
            if node.wins || games == 0.0 && follows_pass && node.mv.kind() == MoveKind::Pass {
                return f32::INFINITY;
            }
            let later = node.later.games as f32;
            let trust = later / (later + games + later * games / RAVE_EQUIVALENCE);
            trust * node.later.mean()
                + (1.0 - trust) * node.own.mean()
                + exploration / (games + 1.0).sqrt()
                + curiosity * node.prior / (games + 1.0)
        };
        let urgencies = indices(&children).map(|child| (urgency(&self.nodes[child]), child));
        urgencies.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, child)| child)
    }

    fn play(&mut self, mv: Move) {
        self.game.push((self.position.side(), mv));
        self.guide.play(&mut self.position, mv);
    }

    /// Plays on as the guide draws. A game that drags on or is interrupted has no outcome.
    fn play_out(&mut self, lookout: &Lookout) -> Result<Option<Outcome>, TooComplex> {
        for _ in 0..self.guide.max_plies() {
            self.until_look = self.until_look.checked_sub(1).unwrap_or_else(|| lookout.pace() - 1);
            if lookout.is_interrupted() {
                break;
            }
            match self.guide.draw(&self.position, &mut self.rng)? {
                Ok(mv) => self.play(mv),
                Err(outcome) => return Ok(Some(outcome)),
            }
        }
        Ok(None)
    }

    /// Plays one game down the tree and on to its end, and returns its length.
    fn simulate(&mut self, lookout: &Lookout, moves: &mut Vec<Move>) -> usize {
        self.games += 1;
        self.guide.return_to_root();
        let (mut path, mut children, mut visits) = (Vec::new(), self.roots.clone(), self.games as u32);
        while !children.is_empty() && !lookout.is_interrupted() {
            let chosen = self.select(children.clone(), visits);
            let (side, rolls) = (self.position.side(), self.position.awaits_roll());
            path.push((children, chosen));
            self.play(self.nodes[chosen].mv);
            visits = self.nodes[chosen].own.games;
            if visits == 0 || visits == EXPANSION {
                let result = self.position.result();
                self.nodes[chosen].wins =
                    !rolls && result.is_some_and(|outcome| outcome.winner == Some(side));
                if result.is_none() && visits == EXPANSION && self.nodes.len() < self.capacity {
                    self.position.legal_moves_into(moves);
                    self.nodes[chosen].children = self.add_children(moves);
                }
            }
            children = self.nodes[chosen].children.clone();
        }
        self.height = self.height.max(path.len());
        let outcome = self.play_out(lookout);
        let length = self.game.len();
        if lookout.is_interrupted() {
            while self.game.pop().is_some() {
                self.position.undo();
            }
            return length;
        }
        while let Some((side, mv)) = self.game.pop() {
            self.position.undo();
            self.first_by[slot(mv)] = (self.games, side);
            let Some((siblings, chosen)) = path.get(self.game.len()) else { continue };
            let points = match outcome {
                Ok(outcome) => {
                    outcome.and_then(|outcome| outcome.winner).map_or(0.5, |winner| f64::from(winner == side))
                }
                // A position that cannot be judged is no draw, so it leaves the move's mean as it was.
                Err(TooComplex) => self.nodes[*chosen].own.mean().into(),
            };
            self.nodes[*chosen].own.add(points);
            for sibling in &mut self.nodes[indices(siblings)] {
                if self.first_by[slot(sibling.mv)] == (self.games, side)
                    && sibling.mv.kind() != MoveKind::Pass
                {
                    sibling.later.add(points);
                }
            }
        }
        length
    }

    /// Plays games until told to stop or `max_games` are played.
    pub fn grow(&mut self, lookout: &Lookout, max_games: u64, mut report: impl FnMut(&Tree)) {
        let (control, mut moves) = (&lookout.control, Vec::new());
        loop {
            let length = self.simulate(lookout, &mut moves);
            let roots = &self.nodes[indices(&self.roots)];
            let is_plain = roots.iter().any(|root| root.wins) || roots.len() == 1 && control.saves_time();
            if control.add_nodes(length as u64)
                || lookout.look()
                || control.has_spent(1.0)
                || is_plain
                || self.games >= max_games
            {
                return;
            }
            if self.games >= 256 && self.games.is_power_of_two() {
                report(self);
            }
        }
    }

    /// Adds the results that another tree has for the same moves.
    pub fn absorb(&mut self, other: &Tree) {
        let theirs: HashMap<_, _> =
            other.nodes[indices(&other.roots)].iter().map(|node| (node.mv, node.own)).collect();
        for ours in &mut self.nodes[indices(&self.roots)] {
            let Results { games, points } = theirs[&ours.mv];
            ours.own =
                Results { games: ours.own.games.saturating_add(games), points: ours.own.points + points };
        }
    }

    fn ranked(&self, children: &Range<u32>) -> Vec<&Node> {
        let mut nodes: Vec<_> = self.nodes[indices(children)].iter().collect();
        let merit =
            |node: &Node| (node.wins, node.own.games, ((node.own.mean() + node.later.mean()) * 1e6) as u32);
        nodes.sort_by_key(|node| Reverse(merit(node)));
        nodes
    }

    pub fn result(&self, control: &Control, lines: usize) -> SearchResult {
        let line = |root: &Node| {
            let next =
                |node: &&Node| self.ranked(&node.children).first().copied().filter(|next| next.own.games > 0);
            let chance = root.own.mean().clamp(0.001, 0.999);
            // The usual logistic scale, on which four pawns are odds of ten to one.
            let centipawns = (400.0 * (chance / (1.0 - chance)).log10()) as i32;
            Line {
                score: if root.wins { Score::Win(1) } else { Score::Centipawns(centipawns) },
                pv: std::iter::successors(Some(root), next).map(|node| node.mv).collect(),
            }
        };
        let result =
            control.result(self.ranked(&self.roots).into_iter().take(lines.max(1)).map(line).collect());
        SearchResult { depth: result.pv.len() as u32, selective_depth: self.height as u32, ..result }
    }
}
