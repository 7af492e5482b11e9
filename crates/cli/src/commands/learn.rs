//! `nightrider learn`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use nightrider_lab::learn::{self, Origin, Plan, Start};
use nightrider_lab::nets::{self, Store};

use crate::args::GameArgs;
use crate::{long_run, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How long to learn, trials included
    #[arg(long, value_name = "N", default_value = "10", value_parser = minutes)]
    minutes: Duration,
    /// Write the net to this file too. If it has a net of the game, go on from that
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Begin from the weights of this net, which may be another game's
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Begin with no net, whatever is known of this game or others
    #[arg(long, conflicts_with = "from")]
    fresh: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Varies the games of self-play
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn minutes(text: &str) -> Result<Duration, learn::Error> {
    Plan::time_of(text.parse().unwrap_or(f64::NAN))
}

pub fn run(args: Args) -> Result<ExitCode> {
    let rules = args.game.load()?;
    let start = match &args.from {
        Some(path) => Start::From(nets::read(path)?),
        None if args.fresh => Start::Fresh,
        None => Start::Known,
    };
    let plan = Plan {
        origin: Origin::find(&rules, &Store::of_user(), args.out, start)?,
        rules,
        time: args.minutes,
        threads: args.threads.map_or_else(long_run::cores, usize::from),
        seed: args.seed,
    };
    let (stop, bar) = (long_run::stop_on_interrupt()?, long_run::time_bar(plan.time)?);
    let mut trials = 0;
    let progress = plan.run::<learn::Error>(None, &stop, |progress| {
        bar.set_position(progress.elapsed.as_secs());
        bar.set_message(format!("{} games", progress.games));
        for trial in &progress.trials[std::mem::replace(&mut trials, progress.trials.len())..] {
            bar.suspend(|| long_run::note(trial));
        }
        Ok(())
    })?;
    drop(bar);
    if args.json { output::json(&progress.json()) } else { output::text(&progress.to_string()) }?;
    Ok(ExitCode::SUCCESS)
}
