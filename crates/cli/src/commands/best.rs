//! `nightrider best`

use std::process::ExitCode;
use std::time::{Duration, Instant};

use nightrider::Position;
use nightrider_player::{Level, Limits, Line, Player, SearchResult, Settings, spell_line};
use serde_json::{Value, json};

use crate::args::{NetArgs, PositionArgs};
use crate::output;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Think for this many milliseconds [default: 1000, without another limit]
    #[arg(long, value_name = "MS")]
    time: Option<u64>,
    /// Look this many plies ahead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Look at about this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Show this many of the best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// 1 to 10, or beginner, easy, medium, hard or full
    #[arg(long, default_value = "full")]
    level: Level,
    #[command(flatten)]
    net: NetArgs,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1,
          value_parser = clap::value_parser!(u16).range(1..=Settings::MAX_THREADS as i64))]
    threads: u16,
    /// Memory for positions already searched, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 16,
          value_parser = clap::value_parser!(u32).range(1..=Settings::MAX_HASH_MB as i64))]
    hash: u32,
    /// Varies the choice of a weak level, and the roll of a die
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = args.position.game()?;
    let position = game.position();
    let unlimited = args.depth.is_none() && args.nodes.is_none();
    let time = args.time.map(Duration::from_millis).or(unlimited.then_some(DEFAULT_TIME));
    let mut player = Player::new(
        Settings {
            level: args.level,
            seed: args.seed,
            threads: args.threads.into(),
            hash_mb: args.hash as usize,
            multi_pv: args.lines.into(),
        },
        Instant::now,
    );
    player.set_net(position.rules(), args.net.net.load(position.rules())?.as_ref())?;
    player.prepare(position.rules());
    let result = player
        .search(position, &Limits { time, depth: args.depth, nodes: args.nodes, ..Limits::default() })?;
    if args.json {
        output::json(&as_json(position, &result))?;
    } else {
        output::text(&as_text(position, &result))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn as_json(position: &Position, result: &SearchResult) -> Value {
    let line = |line: &Line| {
        let pv = spell_line(position, &line.pv, Position::uci);
        json!({ "move": pv.first(), "score": line.score.centipawns(), "mate": line.score.mate(), "pv": pv })
    };
    let mut report = line(&Line { score: result.score, pv: result.pv.clone() });
    report["depth"] = result.depth.into();
    report["nodes"] = result.nodes.into();
    report["seconds"] = result.elapsed.as_secs_f64().into();
    report["lines"] = result.lines.iter().map(line).collect();
    report
}

fn as_text(position: &Position, result: &SearchResult) -> String {
    let Some(best) = result.best else {
        return match position.outcome_without_moves() {
            Ok(outcome) => format!("The game is over. {}\n", outcome.describe(position.rules())),
            Err(error) => format!("The game cannot go on: {error}\n"),
        };
    };
    let line = |line: &Line| {
        format!("{}  {}\n", line.score, spell_line(position, &line.pv, Position::san).join(" "))
    };
    format!(
        "{} ({})\n{}depth {}, {} nodes in {:.2} s\n",
        position.san(best),
        position.uci(best),
        result.lines.iter().map(line).collect::<String>(),
        result.depth,
        result.nodes,
        result.elapsed.as_secs_f64(),
    )
}
