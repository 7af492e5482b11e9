//! What must hold for any game that loads, and any position that is read.

use std::time::Instant;

use nightrider::explain::Cause;
use nightrider::notation::Style;
use nightrider::notation::pgn::Pgn;
use nightrider::{Game, Position, Rng, Rules};
use nightrider_player::{Limits, Player, Settings};

use super::mutate::mutate;

/// Plays a random game, and then reads it back, searches it and takes it back.
pub fn play(rng: &mut Rng, rules: &Rules) {
    let written = rules.definition().to_toml(None);
    let read = Rules::from_toml(&written).unwrap_or_else(|error| panic!("own TOML: {error}"));
    assert!(read.definition() == rules.definition(), "own TOML differs:\n{written}");

    let mut game = Game::new(rules.shuffled_start(rng));
    let (mut hashes, searched) = (Vec::new(), rng.usize(..20));
    for ply in 0..60 {
        let position = game.position();
        if ply < 2 || rng.u8(..6) == 0 {
            inspect(rng, position);
        }
        if ply == searched {
            search(position);
        }
        position.result();
        let Some(mv) = position.random_move(rng) else { break };
        hashes.push(position.hash());
        game.play(mv);
    }
    inspect(rng, game.position());

    let text = game.to_pgn(&[]);
    let read = Pgn::parse(&text).and_then(|pgn| pgn.game(rules));
    assert!(
        read.unwrap_or_else(|error| panic!("own PGN: {error}\n{text}")).records() == game.records(),
        "{text}"
    );
    while game.undo().is_some() {
        assert_eq!(Some(game.position().hash()), hashes.pop(), "undoing {text}");
    }
}

/// Reads back the position and some of its moves, and asks about moves like them.
pub fn inspect(rng: &mut Rng, position: &Position) {
    let (rules, fen, moves) = (position.rules(), position.full_fen(), position.legal_moves());
    let read = rules.parse_fen(&fen, position.is_chess960());
    assert_eq!(read.unwrap_or_else(|error| panic!("own FEN {fen}: {error}")).full_fen(), fen, "own FEN");
    assert_eq!(position.count_moves(), moves.len(), "count: {fen}");
    position.sfen();
    position.result().map(|outcome| outcome.describe(rules));
    for mv in rng.choose_multiple(moves.iter().copied(), 3) {
        let (uci, san) = (position.uci(mv), position.san(mv));
        for text in [&uci, &san] {
            assert_eq!(position.parse_move(text), Ok(mv), "own move: {text} in {fen}");
        }
        assert!(position.why(&uci).legal(), "why: {uci} in {fen}");
        for text in [mutate(rng, &uci, &san), mutate(rng, &san, &uci), guess(rng, position)] {
            let explanation = position.why(&text);
            assert_eq!(
                explanation.legal(),
                position.parse_move(&text).is_ok(),
                "why: {explanation} in {fen}"
            );
            assert_ne!(explanation.cause(), Some(&Cause::Unexplained), "why: {explanation} in {fen}");
            assert!(explanation.account().is_none_or(|account| moves.contains(&account.mv)), "{explanation}");
        }
        if moves.len() < 300 {
            let (_, style) = rng.choice(Style::NAMED).unwrap();
            let text = position.notate(mv, style);
            let read = position.parse_notated(&mutate(rng, &text, &san), style);
            assert!(read.ok().is_none_or(|mv| moves.contains(&mv)), "{style:?}: {text} in {fen}");
        }
    }
}

fn guess(rng: &mut Rng, position: &Position) -> String {
    let grid = position.rules().grid();
    let Some(from) = rng.choice(position.pieces(position.side()).iter().collect::<Vec<_>>()) else {
        return "pass".into();
    };
    let to = grid.step(from, (rng.i8(-2..=2), rng.i8(-2..=2))).unwrap_or(from);
    format!("{}{}", grid.name(from), grid.name(to))
}

fn search(position: &Position) {
    let result = Player::new(Settings { hash_mb: 1, ..Settings::default() }, Instant::now)
        .search(position, &Limits::nodes(200));
    assert!(
        result.unwrap_or_default().best.is_none_or(|mv| position.is_legal(mv)),
        "search: {}",
        position.full_fen()
    );
}
