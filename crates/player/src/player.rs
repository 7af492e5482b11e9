//! The opponent.

use std::ops::Sub;
use std::sync::Arc;
use std::time::Duration;

use nightrider::{Move, Position, Rng, Rules, TooComplex};

use crate::eval::{SHARED_BYTES, Study, Weights};
use crate::search::{Control, Lookout, RootMove, Search, TableMemory, Timer, Tree, Worker, with_helpers};
use crate::{Evaluator, Level, Limits, Line, Score, SearchResult, Stop, draws};

/// The longest that [`Player::prepare`] works on a game's evaluation.
const PREPARATION: Duration = Duration::from_millis(250);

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
    /// WebAssembly has no threads to start.
    pub const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 256 };
    pub const MAX_HASH_MB: usize = 65_536;

    fn usable_hash_mb(&self) -> usize {
        self.hash_mb.clamp(1, Settings::MAX_HASH_MB)
    }

    fn usable_threads(&self) -> usize {
        if self.level < Level::FULL { 1 } else { self.threads.clamp(1, Settings::MAX_THREADS) }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { level: Level::FULL, seed: 0, threads: 1, hash_mb: 16, multi_pv: 1 }
    }
}

type MakeEvaluator = dyn Fn(&Rules) -> Option<Box<dyn Evaluator>> + Send;

/// Chooses moves in any game, and remembers what it has learned until [`Player::new_game`].
///
/// ```
/// use std::time::Instant;
///
/// use nightrider::Rules;
/// use nightrider_player::{Limits, Player, Score, Settings};
///
/// let position = Rules::named("chess")?.parse_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", false)?;
/// let result = Player::new(Settings::default(), Instant::now).search(&position, &Limits::depth(4))?;
/// assert_eq!(position.san(result.best.unwrap()), "Ra8#");
/// assert_eq!(result.score, Score::Win(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    /// Changes take effect with the next search.
    pub settings: Settings,
    timer: Arc<Timer>,
    make_evaluator: Box<MakeEvaluator>,
    /// The study of the game that the table and the workers are for.
    study: Option<Arc<Study>>,
    table: TableMemory,
    workers: Vec<Worker>,
}

/// One choice to be made.
struct Task<'a> {
    position: &'a Position,
    moves: &'a [Move],
    depth: Option<u32>,
    control: &'a Arc<Control>,
    rng: Rng,
    info: &'a mut dyn FnMut(&SearchResult),
}

/// How a game is searched.
enum Method {
    AlphaBeta,
    Trees,
}

impl Player {
    /// All players share the evaluation tables of recent games. They keep at most this many bytes of them, or
    /// those of the latest game alone if they are larger.
    pub const SHARED_BYTES: usize = SHARED_BYTES;

    /// `now` is the player's only clock. It can be `Instant::now`, or give the `Duration` since any fixed moment.
    /// No tables are allocated until the first search.
    pub fn new<T>(settings: Settings, now: impl Fn() -> T + Send + Sync + 'static) -> Player
    where
        T: Sub<Output = Duration> + Copy + Send + Sync + 'static,
    {
        let epoch = now();
        Player {
            settings,
            timer: Arc::new(move || now() - epoch),
            make_evaluator: Box::new(|_| None),
            study: None,
            table: TableMemory::default(),
            workers: Vec::new(),
        }
    }

    /// An upper estimate of the bytes that a player with these settings allocates for a game, shared tables
    /// included. It builds nothing.
    pub fn memory(rules: &Rules, settings: &Settings) -> usize {
        let tables = Weights::bytes(rules) + settings.usable_threads() * Worker::bytes(rules);
        settings.usable_hash_mb().saturating_mul(1 << 20).saturating_add(tables)
    }

    /// Scores positions with the evaluators that `make` gives, one for each thread. Such a game is searched by
    /// alpha-beta, even if it would have had tree search. Where `make` gives `None`, nothing changes.
    pub fn set_evaluator(&mut self, make: impl Fn(&Rules) -> Option<Box<dyn Evaluator>> + Send + 'static) {
        self.make_evaluator = Box::new(make);
        self.new_game();
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.workers.clear();
    }

    /// Derives the game's evaluation and allocates memory now, so that the next search need not spend its time on
    /// that. It returns false if a quarter of a second was too little. The next call or search goes on from there.
    pub fn prepare(&mut self, rules: &Rules) -> bool {
        let method = self.equip(rules, &Control::new(&self.timer, &Limits::time(PREPARATION), &Stop::new()));
        self.table.make_resident();
        method.is_some()
    }

    /// Makes what a search needs. `None` if it had to stop first.
    fn equip(&mut self, rules: &Rules, control: &Control) -> Option<Method> {
        let study = self.study.take().filter(|study| study.is_of(rules)).unwrap_or_else(|| {
            // Clearing a large table would take time, and a new one takes none.
            self.table = TableMemory::default();
            self.workers.clear();
            Study::of(rules)
        });
        let weights = self.study.insert(study).advance(|| control.must_stop())?;
        if self.workers.is_empty() {
            let evaluator = (self.make_evaluator)(rules);
            if evaluator.is_none() && weights.traits.tree_search {
                return Some(Method::Trees);
            }
            self.workers.push(Worker::new(&weights, evaluator));
        }
        let threads = self.settings.usable_threads();
        self.workers.truncate(threads);
        while self.workers.len() < threads && !control.must_stop() {
            self.workers.push(Worker::new(&weights, (self.make_evaluator)(rules)));
        }
        self.table.resize(self.settings.usable_hash_mb());
        Some(Method::AlphaBeta)
    }

    /// Searches until a limit is reached. It fails only if the position's own moves are too many to trace.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Result<SearchResult, TooComplex> {
        self.search_with(position, limits, &Stop::new(), |_| {})
    }

    /// Searches until a limit is reached or `stop` is used, and calls `info` whenever it knows more. However soon
    /// that is, the answer is a legal move if there is one.
    pub fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        mut info: impl FnMut(&SearchResult),
    ) -> Result<SearchResult, TooComplex> {
        self.think(position, limits, &Arc::new(Control::new(&self.timer, limits, stop)), &mut info)
    }

    fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Arc<Control>,
        info: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, TooComplex> {
        let plies = position.history().len() as u64 + (u64::from(position.number()) << 32);
        let mut rng = Rng::with_seed(Rng::with_seed(self.settings.seed).u64(..) ^ position.hash() ^ plies);
        let mut moves = Vec::new();
        let (listed, is_interrupted) = Lookout::during(control, |lookout| {
            (position.try_legal_moves_into(&mut moves), lookout.is_interrupted())
        });
        if is_interrupted && listed.is_err() {
            // One move is far quicker to find than all, since only that one is tested against the rules of check.
            let wanted = limits.moves.iter().copied().find(|&mv| position.is_legal(mv));
            match wanted.or_else(|| position.random_move(&mut rng)) {
                Some(mv) => return Ok(unsearched(control, mv)),
                None => position.try_legal_moves_into(&mut moves)?,
            }
        } else {
            listed?;
        }
        if moves.iter().any(|mv| limits.moves.contains(mv)) {
            moves.retain(|mv| limits.moves.contains(mv));
        }
        draws::shuffle(&mut rng, &mut moves);
        let Some(&any_move) = moves.first() else {
            let score = match position.outcome_without_moves()?.winner {
                None => Score::default(),
                Some(winner) if winner == position.side() => Score::Win(0),
                Some(_) => Score::Loss(0),
            };
            return Ok(SearchResult { score, ..control.result(Vec::new()) });
        };
        let method = if position.awaits_roll() { None } else { self.equip(position.rules(), control) };
        let task = Task { position, moves: &moves, depth: limits.depth, control, rng, info };
        Ok(match method {
            Some(Method::AlphaBeta) => self.deepen(task),
            Some(Method::Trees) => self.grow_trees(task),
            None => unsearched(control, any_move),
        })
    }

    /// The threads all search the same position, and help each other through the table.
    fn deepen(&mut self, task: Task) -> SearchResult {
        let Task { position, moves, depth, control, rng, info } = task;
        let Settings { level, multi_pv, .. } = self.settings;
        let depth = depth.into_iter().chain(level.depth()).min().unwrap_or(u32::MAX);
        let table = self.table.begin_search();
        let search = |worker: &mut Worker, lines, info: &mut dyn FnMut(&SearchResult)| {
            // Each thread draws the same biases.
            let mut rng = rng.clone();
            let mut bias = || rng.i32(0..=level.misjudgement()) - rng.i32(0..=level.misjudgement());
            let moves = moves.iter().map(|&mv| RootMove::new(mv, bias() / 2)).collect();
            Lookout::during(control, |lookout| {
                Search::new(worker, position, table, lookout).deepen(moves, lines, depth, info)
            })
        };
        let (main, helpers) = self.workers.split_at_mut(1);
        let helpers = helpers.iter_mut().map(|helper| || search(helper, 1, &mut |_| {}));
        let (result, _) = with_helpers(control, helpers, || search(&mut main[0], multi_pv, info));
        let SearchResult { nodes, elapsed, .. } = control.result(Vec::new());
        SearchResult { nodes, elapsed, ..result }
    }

    /// Each thread grows a tree of its own, and their results for the first move are added up.
    fn grow_trees(&self, task: Task) -> SearchResult {
        let Task { position, moves, depth, control, mut rng, info } = task;
        let (Settings { level, multi_pv, .. }, threads) = (self.settings, self.settings.usable_threads());
        // A tree has no one depth, so a depth stands for an effort that grows with it.
        let for_depth = depth.map(|depth| u64::from(depth).pow(2).saturating_mul(100));
        let games = for_depth.into_iter().chain(level.playouts()).min().unwrap_or(u64::MAX);
        let bytes = self.settings.usable_hash_mb().saturating_mul(1 << 20) / threads;
        let grow = |rng: Rng, report: &mut dyn FnMut(&Tree)| {
            let mut tree = Tree::new(position, moves, bytes, rng);
            Lookout::during(control, |lookout| tree.grow(lookout, games, report));
            tree
        };
        let main_rng = rng.fork();
        let helpers = (1..threads).map(|_| rng.fork()).map(|rng| || grow(rng, &mut |_| {}));
        let (mut tree, others) = with_helpers(control, helpers, || {
            grow(main_rng, &mut |tree| info(&tree.result(control, multi_pv)))
        });
        others.iter().for_each(|other| tree.absorb(other));
        let result = tree.result(control, multi_pv);
        info(&result);
        result
    }
}

fn unsearched(control: &Control, mv: Move) -> SearchResult {
    control.result(vec![Line { score: Score::default(), pv: vec![mv] }])
}
