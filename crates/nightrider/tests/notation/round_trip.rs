//! Whatever is written is read back as the same thing.

use nightrider::notation::pgn::Pgn;
use nightrider::{Game, Position, Rng, Rules, catalog};

use crate::rules;

/// Games whose moves would share spellings, if nothing were added to them.
const CROWDED: [&str; 8] = [
    "extends = 'chess'\npieces.p.promotes = [{ to = 'b', in = 'all', style = 'flip' }, { to = 'b', in = 'all' }]",
    "extends = 'chess'\npieces.r.push = { alone = true, edge = 'capture' }\npieces.k.push = { directions = 'K' }",
    "extends = 'chess'\npieces.n.moves = 'NcuNduNWcuW'\npieces.b.moves = 'BcaKcauK'",
    "extends = 'chess'\npieces.k.moves = 'KisO1isO2isO3'\nstart = 'r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R'",
    "extends = 'chess'\npieces.p.moves = 'fmWsmWfmceFifmnD'\npieces.n.moves = 'NiDxaQ'",
    "extends = 'chess'\npieces.p.promotes = { to = 'q', in = 'last-5-ranks', style = 'automatic', force = 'never' }",
    "extends = 'seirawan'\npieces.n.promotes = { to = ['h', 'e'], in = 'all', force = 'never' }\nturn.pass = 'always'",
    "board = '26x4'\nstart = '20(ln)(ln)xxpp/26/26/20PPXX(LN)(LN) w'\n[pieces]\nln = 'KDcaKmcabK'\nx = 'Q'\n\
     p = { moves = 'mWcF', pawn = true, promotes = { to = ['x', 'ln'] } }",
];

fn check_position(position: &Position, rng: &mut Rng, sampled: usize) {
    let (rules, fen) = (position.rules(), position.full_fen());
    let read = rules.parse_fen(&fen, false).unwrap_or_else(|error| panic!("{} {fen}: {error}", rules.name()));
    assert!(read.setup() == position.setup(), "{} {fen} is read as {}", rules.name(), read.full_fen());
    for mv in rng.choose_multiple(position.legal_moves(), sampled) {
        for text in [position.uci(mv), position.san(mv)] {
            assert_eq!(position.parse_move(&text), Ok(mv), "{} {fen}: {text}", rules.name());
        }
    }
}

fn check_game(rules: &Rules, rng: &mut Rng, sampled: usize) {
    let mut game = Game::new(rules.start());
    for _ in 0..60 {
        check_position(game.position(), rng, sampled);
        let Some(mv) = game.position().random_move(rng) else { break };
        game.play(mv);
    }
    let text = game.to_pgn(&[]);
    let pgn = Pgn::parse(&text).unwrap();
    assert_eq!(pgn.game(rules).unwrap_or_else(|error| panic!("{text}{error}")).records(), game.records());
    assert_eq!(pgn.export(rules).unwrap(), text);
    if catalog::source(rules.name()).is_some() {
        assert_eq!(pgn.variant(&[]).name, rules.name());
    }
}

#[test]
fn in_every_game_of_the_catalogue() {
    let mut rng = Rng::with_seed(1);
    catalog::names().into_iter().for_each(|name| check_game(&rules(&name), &mut rng, 4));
}

#[test]
fn where_spellings_crowd() {
    let mut rng = Rng::with_seed(2);
    for rules in CROWDED.map(rules) {
        (0..2).for_each(|_| check_game(&rules, &mut rng, 200));
    }
}

#[test]
fn damaged_text_never_panics() {
    let mut rng = Rng::with_seed(3);
    let signs: Vec<char> = "abxkKQPh0123459+-=@*/~,:()[]{}$;%\" \n\\é♘".chars().collect();
    let damage = |text: &str, rng: &mut Rng| {
        let mut chars: Vec<char> = text.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=chars.len());
            chars.splice(
                at..(at + rng.usize(..2)).min(chars.len()),
                rng.bool().then(|| signs[rng.usize(..signs.len())]),
            );
        }
        chars.into_iter().collect::<String>()
    };
    for rules in
        ["chess", "shouse", "kyotoshogi", "marad", "makruk", "duck", "3check", "chu", "go"].map(rules)
    {
        let mut game = Game::new(rules.start());
        while let Some(mv) = game.position().random_move(&mut rng).filter(|_| game.records().len() < 30) {
            let position = game.position();
            for _ in 0..20 {
                if let Ok(read) = rules.parse_fen(&damage(&position.full_fen(), &mut rng), false) {
                    check_position(&read, &mut rng, 2);
                }
                for text in [position.uci(mv), position.san(mv)] {
                    assert!(
                        position
                            .parse_move(&damage(&text, &mut rng))
                            .ok()
                            .is_none_or(|mv| position.is_legal(mv))
                    );
                }
            }
            game.play(mv);
            _ = Pgn::parse(&damage(&game.to_pgn(&[]), &mut rng)).and_then(|pgn| pgn.export(&rules));
        }
    }
}
