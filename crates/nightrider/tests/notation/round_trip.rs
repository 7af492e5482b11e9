//! Whatever is written is read back as the same thing.

use nightrider::notation::pgn::Pgn;
use nightrider::{Game, Position, Rng, Rules, catalog};

use crate::rules;

/// Games whose moves would share spellings, if nothing were added to them.
const CROWDED: [&str; 10] = [
    "extends = 'chess'\npieces.r.san = 'N'\npieces.p.promotes.in = 'last-5-ranks'",
    "extends = 'kyotoshogi'\npieces.l.san = '+P'\nstart = '2k2/5/5/5/2K2[LPlp]'",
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
fn a_pgn_keeps_all_of_its_start() {
    let shuffled = "extends = 'seirawan'\nshuffle = { pieces = ['n', 'b', 'r', 'q', 'k'] }";
    for rules in [shuffled, "extends = 'placement'\nhands.unlimited = 'b'"].map(rules) {
        let game = Game::new(rules.shuffled_start(&mut Rng::with_seed(3)));
        let read = Pgn::parse(&game.to_pgn(&[])).unwrap().start(&rules).unwrap();
        assert!(read.setup() == game.start().setup());
        check_position(game.start(), &mut Rng::with_seed(3), 4);
    }
}

#[test]
fn where_spellings_crowd() {
    let mut rng = Rng::with_seed(2);
    for rules in CROWDED.map(rules) {
        (0..2).for_each(|_| check_game(&rules, &mut rng, 200));
    }
}
