//! Monte Carlo tree search with rapid action value estimates, for games that no static score can judge.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use nightrider::{Move, MoveKind, Outcome, Position, Rng, Side, TooComplex};

use super::{Control, Lookout};
use crate::{Line, Score, SearchResult, draws};

/// The visits after which a node gets children.
const EXPANSION: u32 = 4;
/// The visits at which a move's own results weigh as much as those of playing it later.
const RAVE_EQUIVALENCE: f32 = 1200.0;
const EXPLORATION: f32 = 0.12;
/// The random moves that are drawn before all are listed.
const DRAWS: usize = 3;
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
    /// The move wins on the spot.
    wins: bool,
}

pub struct Tree {
    /// The moves of the root come first.
    nodes: Vec<Node>,
    roots: Range<u32>,
    capacity: usize,
    position: Position,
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
    pub fn new(position: &Position, moves: &[Move], bytes: usize, rng: Rng) -> Tree {
        let mut tree = Tree {
            nodes: Vec::new(),
            roots: 0..0,
            // A growing vector can hold twice what it needs.
            capacity: (bytes / 2 / size_of::<Node>()).min(u32::MAX as usize / 2),
            position: position.clone(),
            rng,
            game: Vec::new(),
            first_by: vec![(0, Side::White); MOVE_SLOTS],
            games: 0,
            height: 0,
            until_look: 0,
        };
        tree.roots = tree.add_children(moves);
        tree
    }

    fn add_children(&mut self, moves: &[Move]) -> Range<u32> {
        let start = self.nodes.len() as u32;
        for &mv in moves {
            let promise = if self.is_wasted(mv) { 0.1 } else { 0.5 };
            let (own, later) =
                (Results { games: 0, points: 0.0 }, Results { games: 16, points: 16.0 * promise });
            self.nodes.push(Node { mv, own, later, children: 0..0, wins: false });
        }
        draws::shuffle(&mut self.rng, &mut self.nodes[start as usize..]);
        start..self.nodes.len() as u32
    }

    /// Whether the move passes or, where groups need empty neighbours to live, fills an eye of its own side.
    fn is_wasted(&self, mv: Move) -> bool {
        let (position, rules) = (&self.position, self.position.rules());
        let Some(to) = mv.to().filter(|_| mv.kind() == MoveKind::Drop && rules.facts().encloses) else {
            return mv.kind() == MoveKind::Pass;
        };
        let owners = |steps: [(i8, i8); 4]| {
            steps
                .into_iter()
                .filter_map(|step| rules.grid().step(to, step))
                .map(|at| Some(position.piece_at(at)?.side()))
        };
        let corners = || owners([(1, 1), (1, -1), (-1, 1), (-1, -1)]);
        owners([(0, 1), (1, 0), (0, -1), (-1, 0)]).all(|owner| owner == Some(position.side()))
            && corners().filter(|&owner| owner == Some(!position.side())).count() < 1 + corners().count() / 4
    }

    fn select(&mut self, children: Range<u32>, visits: u32) -> usize {
        if self.position.awaits_roll() {
            return self.rng.u32(children) as usize;
        }
        let exploration = EXPLORATION * (visits.max(1) as f32).ln().sqrt();
        let follows_pass = self.position.history().next_back().is_some_and(|mv| mv.kind() == MoveKind::Pass);
        let urgency = |node: &Node| {
            let games = node.own.games as f32;
            // Once the other side has passed, a pass ends the game, so it is always worth one look.
            if node.wins || games == 0.0 && follows_pass && node.mv.kind() == MoveKind::Pass {
                return f32::INFINITY;
            }
            let later = node.later.games as f32;
            let trust = later / (later + games + later * games / RAVE_EQUIVALENCE);
            trust * node.later.mean() + (1.0 - trust) * node.own.mean() + exploration / (games + 1.0).sqrt()
        };
        let urgencies = indices(&children).map(|child| (urgency(&self.nodes[child]), child));
        urgencies.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, child)| child)
    }

    fn play(&mut self, mv: Move) {
        self.game.push((self.position.side(), mv));
        self.position.play(mv);
    }

    /// Plays on at random, with wasted moves only as a last resort. A game that drags on or is interrupted has no
    /// outcome.
    fn play_out(&mut self, lookout: &Lookout, moves: &mut Vec<Move>) -> Result<Option<Outcome>, TooComplex> {
        for _ in 0..4 * self.position.rules().grid().area() + 40 {
            if let Some(outcome) = self.position.goal_outcome().or_else(|| self.position.claim()) {
                return Ok(Some(outcome));
            }
            self.until_look = self.until_look.checked_sub(1).unwrap_or_else(|| lookout.pace() - 1);
            if lookout.is_interrupted() {
                break;
            }
            // A few draws nearly always find a move, at far less cost than a list.
            let drawn = (0..DRAWS)
                .find_map(|_| self.position.random_move(&mut self.rng).filter(|&mv| !self.is_wasted(mv)));
            if let Some(mv) = drawn {
                self.play(mv);
                continue;
            }
            self.position.legal_moves_into(moves);
            let mut chosen = None;
            while !moves.is_empty() {
                let mv = moves.swap_remove(draws::index(&mut self.rng, moves.len()));
                if !self.is_wasted(mv) {
                    chosen = Some(mv);
                    break;
                } else if chosen.is_none() || mv.kind() == MoveKind::Pass {
                    chosen = Some(mv);
                }
            }
            match chosen {
                Some(mv) => self.play(mv),
                None => return self.position.outcome_without_moves().map(Some),
            }
        }
        Ok(None)
    }

    /// Plays one game down the tree and on to its end, and returns its length.
    fn simulate(&mut self, lookout: &Lookout, moves: &mut Vec<Move>) -> usize {
        self.games += 1;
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
        let outcome = self.play_out(lookout, moves);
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
