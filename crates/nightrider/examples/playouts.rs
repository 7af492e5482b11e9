//! Plays random games, and counts how they end: `cargo run --example playouts -- xiangqi`.

use std::collections::BTreeMap;

use nightrider::{Rng, Rules};

const GAMES: usize = 200;
const MOST_PLIES: usize = 2000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::named(&std::env::args().nth(1).unwrap_or("chess".into()))?;
    let (mut rng, mut moves, mut ends) = (Rng::with_seed(1), Vec::new(), BTreeMap::<String, usize>::new());
    for _ in 0..GAMES {
        let mut position = rules.shuffled_start(&mut rng);
        let end = loop {
            match position.verdict_with_moves(&mut moves)?.outcome() {
                Some(outcome) => break outcome.describe(&rules),
                None if position.history().len() == MOST_PLIES => break "Unfinished".into(),
                None => position.play(moves[rng.usize(..moves.len())]),
            }
        };
        *ends.entry(end).or_default() += 1;
    }
    ends.iter().for_each(|(end, count)| println!("{count:4}  {end}"));
    Ok(())
}
