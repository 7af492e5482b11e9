//! `nightrider playtest`

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;
use nightrider::Rules;
use nightrider_lab::playtest::{DEFAULT_GAMES, Settings, Shard};

use crate::args::{GameArgs, NetArgs, RulesArgs};
use crate::destination::Destination;
use crate::{long_run, output};

#[derive(clap::Args)]
pub struct Args {
    /// A name from the catalogue or from --rules, or a file that holds one game
    #[arg(required_unless_present = "merge")]
    game: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// The number of games in the whole run
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAMES, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// How many positions to search for each move
    #[arg(long, value_name = "N", default_value_t = Settings::default().nodes,
          value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    net: NetArgs,
    /// The same seed and net give the same report on any machine
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// The plies that are chosen at random among sound moves
    #[arg(long, value_name = "N", default_value_t = Settings::default().opening_plies)]
    opening_plies: u32,
    /// Leave a game unfinished after this many plies
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_plies,
          value_parser = value_parser!(u32).range(1..))]
    max_plies: u32,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play only part K of N equal parts of the run
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = part)]
    shard: (u32, u32),
    /// Save the games, for --merge
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play nothing, and report on these saved shards together
    #[arg(long, value_name = "FILE", num_args = 1..,
          conflicts_with_all = ["games", "net", "nodes", "seed", "opening_plies", "max_plies", "shard"])]
    merge: Vec<PathBuf>,
    /// Also write the report as one page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn part(text: &str) -> Result<(u32, u32), &'static str> {
    let pair = text.split_once('/').and_then(|(part, parts)| Some((part.parse().ok()?, parts.parse().ok()?)));
    pair.filter(|&(part, parts)| (1..=parts).contains(&part)).ok_or("a shard is K/N, with K from 1 to N")
}

impl Args {
    fn numbers(&self) -> Range<u64> {
        let (part, parts) = self.shard;
        let edge = |part: u32| (u128::from(self.games) * u128::from(part)).div_ceil(parts.into()) as u64;
        edge(part - 1)..edge(part)
    }

    fn play(&self, rules: &Rules) -> Result<Shard> {
        let Args { seed, nodes, opening_plies, max_plies, .. } = *self;
        let settings = Settings { seed, nodes, opening_plies, max_plies };
        let net = self.net.net.load(rules)?;
        let (threads, numbers) = (self.threads.map_or_else(long_run::cores, usize::from), self.numbers());
        let (stop, games) = (long_run::stop_on_interrupt()?, numbers.end - numbers.start);
        let bar = long_run::progress_bar(games)?;
        let shard = Shard::play(rules, net.as_ref(), &settings, numbers, threads, &stop, move |done| {
            bar.set_position(done as u64)
        })?;
        long_run::note_interruption(shard.games(), games);
        Ok(shard)
    }

    fn merge(&self, rules: Option<&Rules>) -> Result<Shard> {
        let mut merged = read_shard(&self.merge[0])?;
        if let Some(rules) = rules {
            anyhow::ensure!(merged.is_of(rules), "{} was not played by these rules", self.merge[0].display());
        }
        for path in &self.merge[1..] {
            merged.merge(read_shard(path)?).with_context(|| format!("cannot merge {}", path.display()))?;
        }
        Ok(merged)
    }
}

fn read_shard(path: &Path) -> Result<Shard> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
        .with_context(|| format!("{} is not a shard as `playtest --save` writes it", path.display()))
}

pub fn run(args: Args) -> Result<ExitCode> {
    let game = args.game.clone().map(|game| GameArgs { game, rules: args.rules.clone() });
    let rules = game.as_ref().map(GameArgs::load).transpose()?;
    let inputs = [game.map_or(args.rules.rules.clone(), |game| game.inputs()), args.merge.clone()].concat();
    let open = |path: &Option<PathBuf>| path.as_ref().map(|path| Destination::new(path, &inputs)).transpose();
    let (save, html) = (open(&args.save)?, open(&args.html)?);
    if let (Some(save), Some(html)) = (&save, &html) {
        anyhow::ensure!(!save.collides_with(html), "--save and --html name the same file");
    }
    let shard = match &rules {
        Some(rules) if args.merge.is_empty() => args.play(rules)?,
        _ => args.merge(rules.as_ref())?,
    };
    let report = shard.report()?;
    if let Some(file) = save {
        file.replace(serde_json::to_string(&shard)? + "\n")?;
    }
    if let Some(file) = html {
        file.replace(report.html())?;
    }
    if args.json { output::json(&report) } else { output::text(&format!("{report}\n")) }?;
    Ok(ExitCode::SUCCESS)
}
