//! `nightrider match`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::value_parser;
use nightrider::Rules;
use nightrider_lab::nets::Choice;
use nightrider_lab::referee::{Contender, Match, Sequential};
use nightrider_player::Net;

use crate::args::GameArgs;
use crate::destination::Destination;
use crate::{long_run, output};

const DAY_MS: u64 = 86_400_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// nightrider, nightrider:LEVEL, random, uci:COMMAND or xboard:COMMAND
    #[arg(long, value_name = "PLAYER", default_value = "nightrider")]
    first: Contender,
    /// The opponent, likewise
    #[arg(long, value_name = "PLAYER", default_value = "nightrider")]
    second: Contender,
    /// The number of games. Each opening is played twice, with the colours exchanged [default: 20, or 100000 with --test]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Stop as soon as it is clear whether the first player gains HIGH Elo on the second, or only LOW
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    test: Option<Sequential>,
    /// The net of the first player, if that is nightrider: a file, none or auto [default: auto]
    #[arg(long, value_name = "FILE")]
    first_net: Option<Choice>,
    /// The net of the second player, likewise
    #[arg(long, value_name = "FILE")]
    second_net: Option<Choice>,
    /// Each clock starts at 40 times this many milliseconds, and gains them with each move
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = value_parser!(u64).range(1..=DAY_MS))]
    time: u64,
    /// Another --time for the second player, as odds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=DAY_MS))]
    second_time: Option<u64>,
    /// How far a clock may be overrun, in milliseconds, before the game is forfeit
    #[arg(long, value_name = "MS", default_value_t = 250, value_parser = value_parser!(u64).range(..=DAY_MS))]
    grace: u64,
    /// Decides the openings, the dice and the random mover's moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The plies of each random opening
    #[arg(long, value_name = "N", default_value_t = 4)]
    opening_plies: u32,
    /// Draw a game that lasts this many plies
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    max_plies: u32,
    /// The hash table of each player, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 16, value_parser = value_parser!(u16).range(1..))]
    hash: u16,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// An option of the first player's engine. Repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    first_option: Vec<(String, String)>,
    /// An option of the second player's engine. Repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    second_option: Vec<(String, String)>,
    /// What the first player's engine calls the game
    #[arg(long, value_name = "NAME")]
    first_variant: Option<String>,
    /// What the second player's engine calls the game
    #[arg(long, value_name = "NAME")]
    second_variant: Option<String>,
    /// Add each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|_| !text.contains(char::is_control));
    pair.map(|(name, value)| (name.into(), value.into())).ok_or("an option is NAME=VALUE, on one line")
}

fn equip(mut who: Contender, options: Vec<(String, String)>, variant: Option<String>) -> Result<Contender> {
    if let Contender::Engine(engine) = &mut who {
        (engine.options, engine.variant) = (options, variant);
    } else if !options.is_empty() || variant.is_some() {
        bail!("options and variant names are for uci: and xboard: players, and {who} is neither");
    }
    Ok(who)
}

fn net(who: &Contender, choice: Option<Choice>, rules: &Rules) -> Result<Option<Net>> {
    match (who, choice) {
        (Contender::Nightrider(_), choice) => Ok(choice.unwrap_or_default().load(rules)?),
        (_, None) => Ok(None),
        _ => bail!("a net is for a nightrider player, and {who} is none"),
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let rules = args.game.load()?;
    let terms = Match {
        nets: [net(&args.first, args.first_net, &rules)?, net(&args.second, args.second_net, &rules)?],
        rules,
        contenders: [
            equip(args.first, args.first_option, args.first_variant)?,
            equip(args.second, args.second_option, args.second_variant)?,
        ],
        games: args.games.unwrap_or(if args.test.is_some() { 100_000 } else { 20 }),
        sequential: args.test,
        times: [args.time, args.second_time.unwrap_or(args.time)].map(Duration::from_millis),
        grace: Duration::from_millis(args.grace),
        seed: args.seed,
        opening_plies: args.opening_plies,
        max_plies: args.max_plies,
        hash_mb: args.hash.into(),
        jobs: args.jobs.into(),
    };
    let pgn = args.pgn.map(|path| Destination::new(&path, &args.game.inputs())).transpose()?;
    let bar = long_run::progress_bar(terms.games)?;
    let tally = terms.run(&long_run::stop_on_interrupt()?, |played, tally| {
        if played.forfeit.is_some() {
            bar.println(format!("Game {}: {}", played.number, played.describe()));
        }
        let ratio =
            tally.evidence.map(|evidence| format!(", ratio {:.2}", evidence.ratio)).unwrap_or_default();
        bar.set_message(format!("+{} ={} -{}{ratio}", tally.wins, tally.draws, tally.losses));
        bar.inc(1);
        pgn.as_ref().map_or(Ok(()), |file| file.append(&played.pgn(&terms)))
    })?;
    drop(bar);
    let verdict = tally.verdict();
    if verdict.is_none() {
        long_run::note_interruption(tally.games(), terms.games);
    }
    if args.json {
        output::json(&tally.json())?;
    } else if tally.games() > 0 {
        output::text(&tally.to_string())?;
    }
    Ok(if terms.sequential.is_none() || verdict == Some(true) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
