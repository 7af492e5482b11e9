//! Finds the data, and reports how it differs from us.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use nightrider::{FastPaths, Position, Rules};

const DEFAULT_NODES: u64 = 1_000_000;
const LARGE_COUNT: u64 = 100_000;

/// The first difference in a case.
pub type Check<T = ()> = Result<T, String>;

pub fn path(name: &str) -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    env::var_os("NIGHTRIDER_SHARED").map_or_else(beside, PathBuf::from).join("conformance").join(name)
}

pub fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap_or_else(|error| panic!("{}: {error}", path(name).display()))
}

pub fn json_lines<T: serde::de::DeserializeOwned>(text: &str) -> Vec<T> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The rows of a table of perft counts that are within the budget. Both tables start with the same four columns.
pub fn perft_rows(table: &str) -> Vec<PerftRow<'_>> {
    let budget = env::var("NIGHTRIDER_NODES").map_or(DEFAULT_NODES, |nodes| nodes.parse().unwrap());
    let rows = table.lines().skip(1).map(|line| {
        let [variant, fen, depth, nodes, last] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        PerftRow {
            variant,
            fen,
            depth: depth.parse().unwrap(),
            nodes: nodes.parse().unwrap(),
            chess960: last == "1",
        }
    });
    rows.filter(|row| row.nodes <= budget).collect()
}

pub struct PerftRow<'a> {
    pub variant: &'a str,
    pub fen: &'a str,
    pub depth: u32,
    pub nodes: u64,
    pub chess960: bool,
}

impl PerftRow<'_> {
    /// Checks the count as the game is played and on the plain engine. With a single fast path off, a large count
    /// is compared one ply shallower, which keeps the suite to a few minutes.
    pub fn check(&self, engines: &Engines) -> Check {
        let perft = |rules: &Rules, depth| {
            let mut start = if self.fen == "startpos" {
                rules.start()
            } else {
                position(rules, self.fen, self.chess960)?
            };
            start.perft(depth).map_err(|error| error.to_string())
        };
        let shallow = self.depth - u32::from(self.nodes > LARGE_COUNT);
        let shallow_nodes = if shallow < self.depth { perft(&engines.0[0].1, shallow)? } else { self.nodes };
        engines.0.iter().try_for_each(|(off, rules)| {
            let (depth, nodes) =
                if off.iter().count() == 1 { (shallow, shallow_nodes) } else { (self.depth, self.nodes) };
            same(&format!("perft {depth} of {}, without {off:?}", self.fen), perft(rules, depth)?, nodes)
        })
    }
}

/// One game, compiled as it is played, for the plain engine, and without each fast path that it takes.
#[derive(Clone)]
pub struct Engines(Vec<(FastPaths, Rules)>);

impl Engines {
    pub fn new(rules: Rules) -> Engines {
        let switched_off = rules.strategy().paths.iter().chain([FastPaths::all()]);
        let slower: Vec<_> = switched_off.map(|off| (off, rules.with_fast_paths(!off))).collect();
        Engines([(FastPaths::empty(), rules)].into_iter().chain(slower).collect())
    }

    pub fn check(&self, check: impl Fn(&Rules) -> Check) -> Check {
        self.0.iter().try_for_each(|(off, rules)| {
            check(rules).map_err(|message| format!("{message} (switched off: {off:?})"))
        })
    }
}

pub fn position(rules: &Rules, fen: &str, chess960: bool) -> Check<Position> {
    rules.parse_fen(fen, chess960).map_err(|error| format!("{fen} is refused: {error}"))
}

pub fn same<T: PartialEq + std::fmt::Debug>(what: &str, ours: T, theirs: T) -> Check {
    if ours == theirs { Ok(()) } else { Err(format!("{what}: ours {ours:?}, theirs {theirs:?}")) }
}

pub fn same_moves(position: &Position, theirs: &[String]) -> Check {
    let ours = position.legal_uci();
    let only = |these: &[String], those: &[String]| {
        these.iter().filter(|mv| !those.contains(mv)).take(8).cloned().collect::<Vec<_>>().join(" ")
    };
    let sorted = |moves: &[String]| {
        let mut moves = moves.to_vec();
        moves.sort_unstable();
        moves
    };
    if sorted(&ours) == sorted(theirs) {
        return Ok(());
    }
    let (extra, missing) = (only(&ours, theirs), only(theirs, &ours));
    Err(format!("{} moves for {}: extra [{extra}], missing [{missing}]", ours.len(), theirs.len()))
}

/// Runs every case, and fails with the first difference of each game.
pub fn check_all<T>(cases: &[T], game: impl Fn(&T) -> &str, mut check: impl FnMut(&T) -> Check) {
    let wanted = env::var("NIGHTRIDER_GAMES").ok();
    let is_wanted =
        |name: &str| wanted.as_ref().is_none_or(|list| list.split(',').any(|wanted| wanted == name));
    let mut failures = BTreeMap::<_, (usize, String)>::new();
    let mut count = 0;
    for case in cases.iter().filter(|case| is_wanted(game(case))) {
        count += 1;
        if let Err(message) = catch_unwind(AssertUnwindSafe(|| check(case))).unwrap_or(Err("panic".into())) {
            failures.entry(game(case)).or_insert((0, message)).0 += 1;
        }
    }
    println!("{count} cases");
    assert!(count > 0 || wanted.is_some(), "the data holds no cases");
    let lines: Vec<_> =
        failures.iter().map(|(game, (count, first))| format!("{game} ({count}): {first}")).collect();
    assert!(lines.is_empty(), "{} games differ:\n{}", lines.len(), lines.join("\n"));
}
