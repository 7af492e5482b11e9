//! `nightrider perft`

use std::io::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use nightrider::{Move, Position, TooComplex};
use nightrider_lab::pool;
use serde_json::json;

use crate::args::PositionArgs;
use crate::output;

/// Enough pieces of work for each thread that none waits long for the last, and that the bar moves smoothly.
const TASKS_PER_THREAD: usize = 200;
/// A count of fewer plies is over too soon to be worth dividing.
const LEAST_DIVIDED_DEPTH: u32 = 4;
/// Runs shorter than this show no bar.
const PATIENCE: Duration = Duration::from_millis(700);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The number of plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=255))]
    depth: u32,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The count below the end of a line of moves.
struct Task {
    /// The index of the line's first move among the legal moves.
    root: usize,
    line: Vec<Move>,
    depth: u32,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let position = args.position.game()?.position().clone();
    let started = Instant::now();
    let counts =
        if args.depth == 0 { Vec::new() } else { count_each(&position, args.depth, args.threads.into())? };
    let nodes: u64 = if args.depth == 0 { 1 } else { counts.iter().sum() };
    let seconds = started.elapsed().as_secs_f64();

    let mut divided: Vec<_> =
        if args.divide { position.legal_uci().into_iter().zip(counts).collect() } else { Vec::new() };
    divided.sort_unstable();
    if args.json {
        let mut report = json!({ "nodes": nodes, "seconds": seconds });
        if args.divide {
            report["divide"] = divided.into_iter().collect();
        }
        output::json(&report)?;
    } else {
        let lines: String = divided.iter().map(|(uci, count)| format!("{uci}: {count}\n")).collect();
        output::text(&format!("{lines}{}{nodes}\n", if lines.is_empty() { "" } else { "\n" }))?;
        let rate = nodes as f64 / seconds.max(1e-9) / 1e6;
        _ = writeln!(anstream::stderr(), "{seconds:.3} s, {rate:.1} million nodes a second");
    }
    Ok(ExitCode::SUCCESS)
}

/// The count after each legal move.
fn count_each(position: &Position, depth: u32, threads: usize) -> anyhow::Result<Vec<u64>> {
    let tasks = plan(&mut position.clone(), depth, threads * TASKS_PER_THREAD)?;
    let started = Instant::now();
    let bar = ProgressBar::hidden()
        .with_style(ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")?);
    bar.set_length(tasks.len() as u64);
    let show_bar = std::sync::Once::new();
    let worker = |_| {
        let (mut position, tasks) = (position.clone(), &tasks);
        move |number: u64| {
            let task = &tasks[number as usize];
            Some((task.root, after(&mut position, &task.line, |position| position.perft(task.depth))))
        }
    };
    let mut counts = vec![0; position.count_moves()];
    let counted =
        pool::share(0..tasks.len() as u64, (0..threads.min(tasks.len())).map(worker), |(root, count)| {
            counts[root] += count?;
            bar.inc(1);
            if started.elapsed() > PATIENCE {
                show_bar.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
            anyhow::Ok(())
        });
    bar.finish_and_clear();
    counted.map(|()| counts)
}

/// Divides the tree, a ply at a time, until it has about `wanted` parts.
fn plan(position: &mut Position, depth: u32, wanted: usize) -> Result<Vec<Task>, TooComplex> {
    let mut tasks = divide(position, &Task { root: 0, line: Vec::new(), depth })?;
    tasks.iter_mut().enumerate().for_each(|(index, task)| task.root = index);
    let mut tasks = std::collections::VecDeque::from(tasks);
    while tasks.len() < wanted
        && let Some(task) = tasks.pop_front_if(|task| task.depth >= LEAST_DIVIDED_DEPTH)
    {
        tasks.extend(divide(position, &task)?);
    }
    Ok(tasks.into())
}

fn divide(position: &mut Position, task: &Task) -> Result<Vec<Task>, TooComplex> {
    let branches = after(position, &task.line, |position| position.perft_branches(task.depth))?;
    let longer = |(mv, depth)| Task { root: task.root, line: [&task.line[..], &[mv]].concat(), depth };
    Ok(branches.into_iter().map(longer).collect())
}

fn after<T>(position: &mut Position, line: &[Move], ask: impl FnOnce(&mut Position) -> T) -> T {
    line.iter().for_each(|&mv| position.play(mv));
    let answer = ask(position);
    line.iter().for_each(|_| _ = position.undo());
    answer
}
