//! Prints the player's `eval/tuned.rs`, from self-play in two thirds of the catalogue.
//!
//! `cargo run --release --example tune SECONDS`, where each game plays for that long on one core.

use std::error::Error;
use std::time::Duration;

use nightrider::{Rules, catalog};
use nightrider_lab::learn::tuning;
use nightrider_lab::pool;
use nightrider_player::net::{Model, Style, TERM_NAMES};

fn main() -> Result<(), Box<dyn Error>> {
    let time =
        Duration::from_secs_f64(std::env::args().nth(1).ok_or("give the seconds for each game")?.parse()?);
    // Every third game is kept out, to judge the result on.
    let names = (1..).zip(catalog::names()).filter(|(number, _)| number % 3 != 0);
    let mut games = names.map(|(_, name)| Rules::named(&name)).collect::<Result<Vec<_>, _>>()?;
    games.retain(|rules| !Model::is_policy_for(rules));
    let worker = |number: u64| {
        let rules = &games[number as usize];
        Some(tuning::positions(rules, time, number).map(|samples| (Style::of(rules), samples)))
    };
    let (threads, mut played) = (std::thread::available_parallelism()?.get(), Vec::new());
    pool::share(0..games.len() as u64, vec![worker; threads], |game| game.map(|game| played.push(game)))?;

    println!(
        "//! The scales of the derived terms where there is no net. The lab's `tune` example writes this file.\n"
    );
    println!(
        "use super::terms::Scales;\n\n/// By [`Style`](crate::traits::Style).\npub const SCALES: [Scales; 3] = ["
    );
    for style in [Style::Hunt, Style::Drops, Style::Other] {
        let alike: Vec<_> = played.iter().filter(|game| game.0 == style).map(|game| &game.1[..]).collect();
        println!("    // {style:?}\n    [");
        for ([middle, end], name) in tuning::fit(&alike).into_iter().zip(TERM_NAMES) {
            println!("        [{middle:.2}, {end:.2}], // {name}");
        }
        println!("    ],");
    }
    println!("];");
    Ok(())
}
