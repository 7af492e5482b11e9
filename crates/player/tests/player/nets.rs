//! Nets: which games they fit, their files, and their use in a search.

use std::sync::Arc;

use nightrider::{Position, Rng, Rules, Side, catalog};
use nightrider_player::net::inputs::{Layout, STAGES};
use nightrider_player::net::value::{LANES, Lanes};
use nightrider_player::net::{Model, Policy, ValueNet, derived_scales};
use nightrider_player::{Level, Limits, Net, NetError, Player, Settings};

use crate::player;

const SHIPPED: [&str; 12] = [
    "3check",
    "antichess",
    "atomic",
    "chess",
    "crazyhouse",
    "draughts",
    "go",
    "jesonmor",
    "kingofthehill",
    "marad",
    "shogi",
    "xiangqi",
];

fn random_net(rules: &Rules, parts: usize) -> Net {
    let (layout, mut rng) = (Layout::of(rules), Rng::with_seed(1));
    let mut lanes = |count, most: i16| {
        (0..count).map(|_| Lanes([(); LANES].map(|()| rng.i16(-most..=most)))).collect::<Vec<_>>()
    };
    let mut rows = lanes(layout.rows() * parts, 20);
    rows[..parts].fill(Lanes([0; LANES]));
    let net =
        ValueNet { rows, output: lanes(2 * STAGES * parts, 30), scales: *derived_scales(rules), layout };
    Net { proven: Some(Model::Value(Arc::new(net))), ..Net::blank(rules) }
}

fn with_net(rules: &Rules, net: Option<&Net>, settings: Settings) -> Player {
    let mut player = player(settings);
    player.set_net(rules, net).unwrap();
    player
}

#[test]
fn each_shipped_net_is_found_and_says_how_it_was_made() {
    for name in SHIPPED {
        let rules = Rules::named(name).unwrap();
        let net = Net::shipped(&rules).unwrap_or_else(|| panic!("{name} has lost its net"));
        assert_eq!((net.check(&rules), &*net.game), (Ok(()), name));
        assert!(net.proven.is_some() && !net.runs.is_empty(), "{name}");
        assert!(net.runs.iter().all(|run| run.command.starts_with(&format!("nightrider learn {name} "))));
    }
    assert_eq!(Net::all_shipped().count(), SHIPPED.len());
    assert!(Net::all_shipped().map(|net| net.to_bytes().len()).sum::<usize>() < 8_000_000);
}

#[test]
fn a_net_fits_after_a_change_of_title_looks_or_draw_rules() {
    let dressed = r#"
        name = "mine"
        title = "Mine"
        extends = "chess"
        pieces.n = { name = "Horse", san = "H", art = "unicorn" }
        look.board = "plain"
        ending = { quiet_moves = 30, repetition.count = 2 }
    "#;
    assert_eq!(Net::shipped(&Rules::from_toml(dressed).unwrap()).unwrap().game, "chess");

    let chess = Net::shipped(&Rules::named("chess").unwrap()).unwrap();
    for (change, reason) in [
        ("pieces.n.moves = 'NW'", "have `"),
        ("ending.stalemate = 'loss'", "lack `stalemate = \"loss\"`"),
        ("ending.repetition.result = 'loss'", "loss"),
    ] {
        let rules = Rules::from_toml(&format!("extends = 'chess'\n{change}")).unwrap();
        assert_eq!(Net::shipped(&rules), None);
        let refusal = player(Settings::default()).set_net(&rules, Some(&chess)).unwrap_err().to_string();
        assert!(refusal.starts_with("it was learned for chess") && refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_file_gives_back_its_net_and_no_damage_goes_unseen() {
    let rules = Rules::named("dobutsu").unwrap();
    let net = Net { draft: Some(Model::Policy(Arc::new(Policy::default()))), ..random_net(&rules, 2) };
    let bytes = net.to_bytes();
    assert_eq!(Net::from_bytes(&bytes), Ok(net));

    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let (mut damaged, end) = (bytes.clone(), if rng.bool() { 1500 } else { bytes.len() });
        damaged[rng.usize(..end)] ^= 1 << rng.u8(..8);
        assert!(Net::from_bytes(&damaged).is_err());
        assert!(matches!(Net::from_bytes(&bytes[..rng.usize(..end)]), Err(NetError::Damaged(_))));
    }

    let version = br#"\"format\":1"#;
    let (mut later, at) =
        (bytes.clone(), bytes.windows(version.len()).position(|found| found == version).unwrap());
    later[at + version.len() - 1] = b'7';
    assert_eq!(Net::from_bytes(&later), Err(NetError::LaterFormat(7)));
}

/// The sums that a player has kept from earlier positions must not show.
#[test]
fn a_score_depends_on_the_position_alone_in_every_game() {
    for name in catalog::names() {
        let (rules, mut rng) = (Rules::named(&name).unwrap(), Rng::with_seed(3));
        let (net, mut position) = (random_net(&rules, 1), rules.start());
        let mut seasoned = with_net(&rules, Some(&net), Settings::default());
        for ply in 0..30 {
            let score = seasoned.evaluate(&position);
            if ply % 10 == 9 {
                assert_eq!(
                    with_net(&rules, Some(&net), Settings::default()).evaluate(&position),
                    score,
                    "{position:?}"
                );
            }
            let Some(mv) = position.random_move(&mut rng) else { break };
            position.play(mv);
        }
    }
}

#[test]
fn a_net_adds_the_same_for_both_sides_and_both_wings() {
    let added = |game: &str, fen: &str| {
        let rules = Rules::named(game).unwrap();
        let (net, position) = (random_net(&rules, 2), rules.parse_fen(fen, false).unwrap());
        let score = |net| with_net(&rules, net, Settings::default()).evaluate(&position).unwrap();
        score(Some(&net)) - score(None)
    };
    let white = added("crazyhouse", "r3k3/pp6/8/8/8/2N5/5PP1/6K1[QPPn] w - - 0 1");
    assert_ne!(white, 0);
    assert_eq!(added("crazyhouse", "6k1/5pp1/2n5/8/8/8/PP6/R3K3[Nqpp] b - - 0 1"), white);
    assert_eq!(added("crazyhouse", "3k3r/6pp/8/8/8/5N2/1PP5/1K6[QPPn] w - - 0 1"), white);
    assert_ne!(added("crazyhouse", "r3k3/pp6/8/8/8/2N5/5PP1/6K1[QPn] w - - 0 1"), white);
}

#[test]
fn weak_levels_use_no_net() {
    let rules = Rules::named("chess").unwrap();
    let search = |level, net: Option<&Net>| {
        let settings = Settings { level: Level::new(level).unwrap(), ..Settings::default() };
        with_net(&rules, net, settings).search(&rules.start(), &Limits::depth(3)).unwrap()
    };
    let net = Net::shipped(&rules);
    assert_eq!(search(7, net.as_ref()), search(7, None));
    assert_ne!(search(8, net.as_ref()), search(8, None));
    assert_eq!(
        player(Settings::default()).search(&rules.start(), &Limits::depth(3)).unwrap(),
        search(10, net.as_ref())
    );
}

#[test]
fn go_does_not_open_on_the_first_line() {
    for (game, level, seed) in [("go", 1, 0), ("go", 3, 1), ("go", 10, 2), ("go13", 1, 3), ("go19", 10, 4)] {
        let mut position: Position = Rules::named(game).unwrap().start();
        let mut player = player(Settings { level: Level::new(level).unwrap(), seed, ..Settings::default() });
        for _ in 0..4 {
            let mv = player.search(&position, &Limits::nodes(3000)).unwrap().best.unwrap();
            let (grid, to) = (position.rules().grid(), mv.to().unwrap());
            assert_eq!(
                grid.neighbours(to).iter().filter(|&at| at != to).count(),
                8,
                "{game}: {}",
                position.uci(mv)
            );
            position.play(mv);
        }
    }
}

#[test]
fn goals_other_than_mate_are_seen_at_the_horizon() {
    for (game, fen, winner) in [
        // The pawn on a7 cannot be taken, whatever else Black has.
        ("breakthrough", "4pppp/P3pppp/8/8/8/8/8/7P b - - 0 1", Side::White),
        ("kingofthehill", "qr5k/pp6/8/8/8/4K3/8/8 w - - 0 1", Side::White),
        // The last check costs a queen.
        ("3check", "rnbqkbnr/pppp1ppp/8/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - 1+3 0 1", Side::White),
        // A fork of two pieces that are each the last of their type.
        ("extinction", "rnb1k1nr/ppppq1pp/3b4/3N4/8/8/PPPPPPPP/R1BQKBNR w - - 0 1", Side::White),
    ] {
        let position = crate::position(game, fen);
        let found = with_net(position.rules(), None, Settings::default())
            .search(&position, &Limits::depth(1))
            .unwrap();
        assert_eq!(
            found.score.mate().map(|moves| moves > 0),
            Some(winner == position.side()),
            "{game}: {}",
            found.score
        );
    }
}
