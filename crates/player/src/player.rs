//! The opponent.

use std::sync::Arc;
use std::time::Instant;

use nightrider::{Move, Position, Rng, Rules};

use crate::eval::Weights;
use crate::search::{Control, RootMove, Search, TableMemory, Tree, Worker};
use crate::{Level, Limits, Line, Score, SearchResult, Stop};

/// How a [`Player`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    /// With one thread and a limit of depth or nodes, the same seed gives the same moves.
    pub seed: u64,
    /// From 1 to [`Settings::MAX_THREADS`].
    pub threads: usize,
    /// The memory for positions already searched, in megabytes, up to [`Settings::MAX_HASH_MB`].
    pub hash_mb: usize,
    /// How many of the best moves get a score and a line.
    pub multi_pv: usize,
}

impl Settings {
    pub const MAX_THREADS: usize = 256;
    pub const MAX_HASH_MB: usize = 65_536;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { level: Level::FULL, seed: 0, threads: 1, hash_mb: 16, multi_pv: 1 }
    }
}

/// Chooses moves in any game, and remembers what it has learned until [`Player::new_game`].
///
/// ```
/// use nightrider::Rules;
/// use nightrider_player::{Limits, Player, Score, Settings};
///
/// let position = Rules::named("chess")?.parse_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", false)?;
/// let result = Player::new(Settings::default()).search(&position, &Limits::depth(4));
/// assert_eq!(position.san(result.best.unwrap()), "Ra8#");
/// assert_eq!(result.score, Score::Win(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    /// Changes take effect with the next search.
    pub settings: Settings,
    weights: Option<Arc<Weights>>,
    table: TableMemory,
    workers: Vec<Worker>,
}

/// One choice to be made.
struct Task<'a> {
    position: &'a Position,
    moves: &'a [Move],
    depth: Option<u32>,
    control: &'a Control<'a>,
    rng: Rng,
    info: &'a mut dyn FnMut(&SearchResult),
}

impl Player {
    /// Allocates nothing until the first search.
    pub fn new(settings: Settings) -> Player {
        Player { settings, weights: None, table: TableMemory::default(), workers: Vec::new() }
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.workers.clear();
    }

    /// Studies the game and allocates memory now, so that the next search need not spend its time on that.
    pub fn prepare(&mut self, rules: &Rules) {
        self.prepared(rules);
    }

    fn prepared(&mut self, rules: &Rules) -> Arc<Weights> {
        let weights = self.weights.take().filter(|weights| weights.is_for(rules)).unwrap_or_else(|| {
            self.new_game();
            Weights::of(rules)
        });
        if weights.traits.tree_search {
            self.table = TableMemory::default();
        } else {
            self.table.resize(self.hash_mb());
            self.workers.resize_with(self.threads(), || Worker::new(&weights));
        }
        self.weights.insert(weights).clone()
    }

    fn hash_mb(&self) -> usize {
        self.settings.hash_mb.clamp(1, Settings::MAX_HASH_MB)
    }

    fn threads(&self) -> usize {
        if self.settings.level < Level::FULL {
            1
        } else {
            self.settings.threads.clamp(1, Settings::MAX_THREADS)
        }
    }

    pub fn search(&mut self, position: &Position, limits: &Limits) -> SearchResult {
        self.search_with(position, limits, &Stop::new(), |_| {})
    }

    /// Searches until a limit is reached or `stop` is used, and calls `info` whenever it knows more.
    pub fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut info: impl FnMut(&SearchResult),
    ) -> SearchResult {
        self.think(position, limits, &Control::new(Instant::now(), limits, stop), &mut info)
    }

    fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Control,
        info: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        let plies = position.history().len() as u64 + (u64::from(position.number()) << 32);
        let mut rng = Rng::with_seed(Rng::with_seed(self.settings.seed).u64(..) ^ position.hash() ^ plies);
        let mut moves = position.legal_moves();
        if moves.iter().any(|mv| limits.moves.contains(mv)) {
            moves.retain(|mv| limits.moves.contains(mv));
        }
        rng.shuffle(&mut moves);
        if moves.is_empty() {
            let score = match position.outcome_without_moves().ok().and_then(|outcome| outcome.winner) {
                None => Score::default(),
                Some(winner) if winner == position.side() => Score::Win(0),
                Some(_) => Score::Loss(0),
            };
            return SearchResult { score, ..control.result(Vec::new()) };
        } else if position.awaits_roll() {
            return control.result(vec![Line { score: Score::default(), pv: vec![moves[0]] }]);
        }
        let task = Task { position, moves: &moves, depth: limits.depth, control, rng, info };
        if self.prepared(position.rules()).traits.tree_search {
            self.grow_trees(task)
        } else {
            self.deepen(task)
        }
    }

    /// The threads all search the same position, and help each other through the table.
    fn deepen(&mut self, task: Task) -> SearchResult {
        let Task { position, moves, depth, control, mut rng, info } = task;
        let Settings { level, multi_pv, .. } = self.settings;
        let depth = depth.into_iter().chain(level.depth()).min().unwrap_or(u32::MAX);
        let mut bias = || rng.i32(0..=level.misjudgement()) - rng.i32(0..=level.misjudgement());
        let moves: Vec<_> = moves.iter().map(|&mv| RootMove::new(mv, bias() / 2)).collect();
        let (table, (main, helpers)) = (self.table.begin_search(), self.workers.split_at_mut(1));
        let result = std::thread::scope(|scope| {
            for helper in helpers {
                let help = || {
                    Search::new(helper, position, table, control).deepen(moves.clone(), 1, depth, &mut |_| {})
                };
                // A thread that the system refuses is only help lost.
                std::thread::Builder::new().spawn_scoped(scope, help).ok();
            }
            let result = Search::new(&mut main[0], position, table, control).deepen(
                moves.clone(),
                multi_pv,
                depth,
                info,
            );
            control.finish();
            result
        });
        SearchResult { nodes: control.result(Vec::new()).nodes, ..result }
    }

    /// Each thread grows a tree of its own, and their results for the first move are added up.
    fn grow_trees(&self, task: Task) -> SearchResult {
        let Task { position, moves, depth, control, mut rng, info } = task;
        let Settings { level, multi_pv, .. } = self.settings;
        // A tree has no one depth, so a depth stands for an effort that grows with it.
        let for_depth = depth.map(|depth| u64::from(depth).pow(2).saturating_mul(100));
        let games = for_depth.into_iter().chain(level.playouts()).min().unwrap_or(u64::MAX);
        let bytes = (self.hash_mb() << 20) / self.threads();
        let mut plant = || Tree::new(position, moves, bytes, rng.fork());
        let mut main = plant();
        std::thread::scope(|scope| {
            let spawn = |mut tree: Tree| {
                let help = move || {
                    tree.grow(control, games, |_| {});
                    tree
                };
                std::thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (1..self.threads()).map(|_| plant()).filter_map(spawn).collect();
            main.grow(control, games, |tree| info(&tree.result(control, multi_pv)));
            control.finish();
            for helper in helpers {
                main.absorb(&helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
        let result = main.result(control, multi_pv);
        info(&result);
        result
    }
}
