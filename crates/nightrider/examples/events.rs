//! Shows what each move does, or why it is not legal: `cargo run --example events -- atomic Nf3 a6 Ne5 a5 Nxd7`.

use nightrider::{Event, Game, Piece, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let rules = Rules::named(&args.next().unwrap_or("chess".into()))?;
    let name =
        |piece: Piece| format!("{}'s {}", rules.side_name(piece.side()), rules.piece_name(piece.kind()));
    let mut game = Game::new(rules.start());
    for text in args {
        let Ok(record) = game.play_text(&text) else {
            println!("{}", game.position().why(&text));
            break;
        };
        println!("{}", record.san);
        for &event in &record.events {
            match event {
                Event::Moved { piece, to, .. } => {
                    println!("  {} goes to {}", name(piece), rules.grid().name(to))
                }
                Event::Captured { piece, at } => {
                    println!("  {} on {} is lost", name(piece), rules.grid().name(at))
                }
                other => println!("  {other:?}"),
            }
        }
    }
    if let Some(outcome) = game.verdict()?.outcome() {
        println!("{}", outcome.describe(&rules));
    }
    Ok(())
}
