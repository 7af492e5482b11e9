//! The opponent.

use std::ops::Sub;
use std::sync::Arc;
use std::time::Duration;

use nightrider::{Move, Position, Rng, Rules, TooComplex};

use crate::eval::{SHARED_BYTES, Study, Weights};
use crate::net::{Model, Policy, Sample};
use crate::search::{
    Control, Guide, Lookout, RootMove, Search, TableMemory, Timer, Tree, Worker, with_helpers,
};
use crate::{Evaluator, Level, Limits, Line, Net, NetError, Score, SearchResult, Stop, draws};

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
    /// The game of the last [`Player::set_net`] or search, and what its net gives to play with.
    learned: Option<(Rules, Option<Model>)>,
    /// The model that the table and the workers are for.
    model: Option<Model>,
}

/// One choice to be made.
struct Task<'a> {
    position: &'a Position,
    moves: &'a [Move],
    depth: Option<u32>,
    control: &'a Arc<Control>,
    rng: Rng,
    info: &'a mut dyn FnMut(&SearchResult),
    samples: Option<&'a mut Vec<Sample>>,
}

/// How a game is searched.
enum Method {
    AlphaBeta,
    Trees(Option<Arc<Policy>>),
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
            learned: None,
            model: None,
        }
    }

    /// An upper estimate of the bytes that a player with these settings allocates for a game, shared tables
    /// included. It builds nothing.
    pub fn memory(rules: &Rules, settings: &Settings) -> usize {
        let tables =
            Weights::bytes(rules) + settings.usable_threads() * Worker::bytes(rules).max(Guide::bytes(rules));
        settings.usable_hash_mb().saturating_mul(1 << 20).saturating_add(tables)
    }

    /// Scores positions with the evaluators that `make` gives, one for each thread. Such a game is searched by
    /// alpha-beta, even if it would have had tree search. Where `make` gives `None`, nothing changes.
    pub fn set_evaluator(&mut self, make: impl Fn(&Rules) -> Option<Box<dyn Evaluator>> + Send + 'static) {
        self.make_evaluator = Box::new(make);
        self.new_game();
    }

    /// Plays `rules` with this net or with none, in place of the [shipped](Net::shipped) one, until it is given
    /// another game. Levels below `hard` use no net.
    pub fn set_net(&mut self, rules: &Rules, net: Option<&Net>) -> Result<(), NetError> {
        net.map_or(Ok(()), |net| net.check(rules))?;
        self.learned = Some((rules.clone(), net.and_then(|net| net.proven.clone())));
        Ok(())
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
        if !self.learned.as_ref().is_some_and(|(game, _)| game.is_same(rules)) {
            self.learned = Some((rules.clone(), Net::shipped(rules).and_then(|net| net.proven)));
        }
        let model = self
            .learned
            .as_ref()
            .and_then(|(_, model)| model.clone())
            .filter(|_| self.settings.level.uses_nets());
        let is_unchanged = match (&model, &self.model) {
            (Some(Model::Value(new)), Some(Model::Value(old))) => Arc::ptr_eq(new, old),
            (Some(Model::Value(_)), _) | (_, Some(Model::Value(_))) => false,
            _ => true,
        };
        self.model = model.clone();
        let study =
            self.study.take().filter(|study| study.is_of(rules) && is_unchanged).unwrap_or_else(|| {
                // Clearing a large table would take time, and a new one takes none.
                self.table = TableMemory::default();
                self.workers.clear();
                Study::of(rules)
            });
        let weights = self.study.insert(study).advance(|| control.must_stop())?;
        let (net, policy) = match model {
            Some(Model::Value(net)) => (Some(net), None),
            Some(Model::Policy(policy)) => (None, Some(policy)),
            None => (None, None),
        };
        if self.workers.is_empty() {
            let evaluator = (self.make_evaluator)(rules);
            if evaluator.is_none() && net.is_none() && weights.traits.tree_search {
                return Some(Method::Trees(policy));
            }
            self.workers.push(Worker::new(&weights, net.as_ref(), evaluator));
        }
        let threads = self.settings.usable_threads();
        self.workers.truncate(threads);
        while self.workers.len() < threads && !control.must_stop() {
            self.workers.push(Worker::new(&weights, net.as_ref(), (self.make_evaluator)(rules)));
        }
        self.table.resize(self.settings.usable_hash_mb());
        Some(Method::AlphaBeta)
    }

    /// The score without a search, in hundredths of a pawn for the side to move. Games of tree search have none.
    pub fn evaluate(&mut self, position: &Position) -> Option<i32> {
        let method =
            self.equip(position.rules(), &Control::new(&self.timer, &Limits::default(), &Stop::new()));
        matches!(method, Some(Method::AlphaBeta)).then(|| self.workers[0].evaluate(position))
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
        self.think(position, limits, &Arc::new(Control::new(&self.timer, limits, stop)), &mut info, None)
    }

    /// Searches as deep as about `nodes` allow, and adds the quiet positions of the search to `samples`.
    pub fn teach(
        &mut self,
        position: &Position,
        nodes: u64,
        stop: &Stop,
        samples: &mut Vec<Sample>,
    ) -> Result<SearchResult, TooComplex> {
        // An iteration that is cut short is mostly wasted, so the last one may overrun.
        let limits = Limits::nodes(8 * nodes);
        let mut control = Control::new(&self.timer, &limits, stop);
        control.enough_nodes = nodes;
        self.think(position, &limits, &Arc::new(control), &mut |_| {}, Some(samples))
    }

    fn think(
        &mut self,
        position: &Position,
        limits: &Limits,
        control: &Arc<Control>,
        info: &mut dyn FnMut(&SearchResult),
        samples: Option<&mut Vec<Sample>>,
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
        let task = Task { position, moves: &moves, depth: limits.depth, control, rng, info, samples };
        Ok(match method {
            Some(Method::AlphaBeta) => self.deepen(task),
            Some(Method::Trees(policy)) => self.grow_trees(task, policy),
            None => unsearched(control, any_move),
        })
    }

    /// The threads all search the same position, and help each other through the table.
    fn deepen(&mut self, task: Task) -> SearchResult {
        let Task { position, moves, depth, control, rng, info, samples } = task;
        let Settings { level, multi_pv, .. } = self.settings;
        let depth = depth.into_iter().chain(level.depth()).min().unwrap_or(u32::MAX);
        let table = self.table.begin_search();
        let search = |worker: &mut Worker,
                      lines,
                      info: &mut dyn FnMut(&SearchResult),
                      samples: Option<&mut Vec<Sample>>| {
            // Each thread draws the same biases.
            let mut rng = rng.clone();
            let mut bias = || rng.i32(0..=level.misjudgement()) - rng.i32(0..=level.misjudgement());
            let moves = moves.iter().map(|&mv| RootMove::new(mv, bias() / 2)).collect();
            Lookout::during(control, |lookout| {
                let mut search = Search::new(worker, position, table, lookout);
                search.samples = samples;
                search.deepen(moves, lines, depth, info)
            })
        };
        let (main, helpers) = self.workers.split_at_mut(1);
        let helpers = helpers.iter_mut().map(|helper| || search(helper, 1, &mut |_| {}, None));
        let (result, _) = with_helpers(control, helpers, || search(&mut main[0], multi_pv, info, samples));
        let SearchResult { nodes, elapsed, .. } = control.result(Vec::new());
        SearchResult { nodes, elapsed, ..result }
    }

    /// Each thread grows a tree of its own, and their results for the first move are added up.
    fn grow_trees(&self, task: Task, policy: Option<Arc<Policy>>) -> SearchResult {
        let Task { position, moves, depth, control, mut rng, info, .. } = task;
        let (Settings { level, multi_pv, .. }, threads) = (self.settings, self.settings.usable_threads());
        // A tree has no one depth, so a depth stands for an effort that grows with it.
        let for_depth = depth.map(|depth| u64::from(depth).pow(2).saturating_mul(100));
        let games = for_depth.into_iter().chain(level.playouts()).min().unwrap_or(u64::MAX);
        let bytes = self.settings.usable_hash_mb().saturating_mul(1 << 20) / threads;
        let grow = |rng: Rng, report: &mut dyn FnMut(&Tree)| {
            let mut tree = Tree::new(position, moves, policy.clone(), bytes, rng);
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
