//! Perft against Fairy-Stockfish, run as a black box over UCI.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::work::{self, geometric_mean};

struct Engine {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn start(program: &Path) -> Engine {
        let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        Engine { child, output }
    }

    /// Sends commands, and returns the rest of the first line that begins with `answer`.
    fn ask(&mut self, commands: &str, answer: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
        self.output.find_map(|line| line.unwrap().strip_prefix(answer).map(String::from)).unwrap()
    }

    /// What all its threads have used, by Linux's scheduler.
    fn cpu_seconds(&self) -> f64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let used =
            threads.map(|thread| std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap());
        used.map(|line| line.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9).sum()
    }

    fn perft(&mut self, game: &str, fen: &str, depth: u32) -> (u64, f64) {
        self.ask(&format!("setoption name UCI_Variant value {game}\nposition fen {fen}\nisready"), "readyok");
        let before = self.cpu_seconds();
        let nodes: u64 = self.ask(&format!("go perft {depth}"), "Nodes searched: ").parse().unwrap();
        self.ask("isready", "readyok");
        (nodes, nodes as f64 / (self.cpu_seconds() - before))
    }
}

pub fn compare(program: &Path, wanted: &dyn Fn(&str) -> bool) {
    let mut engine = Engine::start(program);
    // It plays chess, without a word, for a name that it lacks.
    let known = engine.ask("uci", "option name UCI_Variant");
    println!("| Game | nightrider, M leaves/s | Fairy-Stockfish | Ratio |\n|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    for game in work::listed_games().into_iter().filter(|game| wanted(game)) {
        let its_name = game.strip_suffix("-early").unwrap_or(game);
        if !known.split(' ').any(|name| name == its_name) {
            continue;
        }
        let (mut ours, mut theirs, mut mark) = (Vec::new(), Vec::new(), "");
        for mut position in work::positions(game) {
            let depth = work::depth_for(&mut position);
            let (nodes, rate) = engine.perft(its_name, &position.short_fen(), depth);
            mark = if nodes == position.perft(depth).unwrap() { mark } else { " †" };
            ours.push(work::rate(|| position.perft(depth).unwrap()));
            // Each side gets the better of two runs.
            theirs.push(rate.max(engine.perft(its_name, &position.short_fen(), depth).1));
        }
        let (ours, theirs) = (geometric_mean(ours), geometric_mean(theirs));
        println!("| {game}{mark} | {:.0} | {:.1} | {:.1}x |", ours / 1e6, theirs / 1e6, ours / theirs);
        ratios.push((ours / theirs, game));
    }
    drop(engine.child.stdin.take());
    engine.child.wait().unwrap();
    let lowest = ratios.iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let mean = geometric_mean(ratios.iter().map(|ratio| ratio.0));
    println!(
        "\nGeometric mean of {} games: {mean:.1}x. Lowest: {:.1}x, {}.",
        ratios.len(),
        lowest.0,
        lowest.1
    );
    println!("† The two count this game differently, so each is rated on its own count.");
}
