//! Every legal move has its own sequence of clicks.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use flate2::read::GzDecoder;
use nightrider::{Position, Rng, Rules, catalog};
use nightrider_session::screen::clicks::{legal_moves, resolve};
use nightrider_session::screen::protocol::Click;
use serde_json::Value;

/// No sequence is the beginning of another, and together they enter exactly the legal moves.
fn check(position: &Position) {
    let place = format!("{} {}", position.rules().name(), position.fen());
    let listed = legal_moves(position).expect(&place);
    let mut sequences: Vec<&Vec<Click>> = Vec::new();
    let mut entered = BTreeSet::new();
    let mut count = 0;
    for (index, legal) in listed.iter().enumerate() {
        assert!(!legal.clicks.is_empty(), "{place}: {} has no clicks", legal.r#move);
        sequences.extend(legal.clicks.iter().chain(legal.shortcuts.iter().flatten()));
        let mv = resolve(position, &legal.r#move, None).expect(&place);
        assert!(entered.insert(mv), "{place}: {} is listed twice", legal.r#move);
        count += legal.walls.as_ref().map_or(1, Vec::len);
        // Choosing a wall looks through all the moves, so a sample stands for the rest.
        if let Some(wall) = legal.walls.as_ref().and_then(|walls| walls.last()).filter(|_| index % 16 == 0) {
            let walled = resolve(position, &legal.r#move, Some(wall)).expect(&place);
            assert_eq!((walled.from(), walled.to()), (mv.from(), mv.to()), "{place}");
            assert_eq!(walled.wall(), position.rules().grid().parse(wall), "{place}");
        }
    }
    assert_eq!(count, position.count_moves(), "{place}");
    sequences.sort();
    for pair in sequences.windows(2) {
        assert!(!pair[1].starts_with(pair[0]), "{place}: {:?} hides {:?}", pair[0], pair[1]);
    }
    for sequence in sequences {
        // The board takes a click on a piece as picking it up, and a second one as putting it back.
        let first = match &sequence[0] {
            Click::Square(name) => position.rules().grid().parse(name),
            _ => None,
        };
        let starts_on_piece = first.is_some_and(|square| position.piece_at(square).is_some());
        assert!(!starts_on_piece || sequence.len() > 1, "{place}: {sequence:?}");
        assert!(sequence.windows(2).all(|pair| pair[0] != pair[1]), "{place}: {sequence:?}");
    }
}

#[test]
fn a_list_stops_tracing_costly_routes_and_keeps_every_move() {
    let start = format!("k19/{}WWWW15K", "20/".repeat(18));
    let design = format!("board = '20x20'\nstart = '{start}'\npieces = {{ k = 'K', w = '(a)mQ' }}");
    let position = Rules::from_toml(&design).unwrap().start();
    check(&position);
    let listed = legal_moves(&position).unwrap();
    let has_path = |legal: &&_| {
        serde_json::to_value(legal).unwrap()["events"][0]["path"]
            .as_array()
            .is_some_and(|path| !path.is_empty())
    };
    // Three in four of the moves are neither short nor straight.
    let traced = listed.iter().filter(has_path).count();
    assert!((1..listed.len() / 2).contains(&traced), "{traced} of {}", listed.len());
}

#[test]
fn in_random_games_of_the_whole_catalogue() {
    let mut rng = Rng::with_seed(1);
    for name in catalog::names() {
        let mut position = Rules::named(&name).expect(&name).start();
        for ply in 0..120 {
            if ply % 3 == 0 {
                check(&position);
            }
            let Some(mv) = position.random_move(&mut rng) else { break };
            position.play(mv);
        }
    }
}

#[test]
#[ignore = "reads the conformance corpus"]
fn in_the_corpus() {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let folder = std::env::var_os("NIGHTRIDER_SHARED").map_or_else(beside, PathBuf::from).join("conformance");
    let mut library = nightrider_import::Library::new();
    library.add("variants.ini", &std::fs::read_to_string(folder.join("fsf/variants.ini")).unwrap());
    let mut compiled = HashMap::new();
    let mut read = |name: &str, fen: &Value, chess960| {
        let rules = compiled
            .entry(name.to_owned())
            .or_insert_with(|| Rules::named(name).or_else(|_| library.load(name)).expect(name));
        rules.parse_fen(fen.as_str().unwrap(), chess960)
    };
    let rows = |file: Box<dyn Read>| {
        BufReader::new(file).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap())
    };
    let open = |name| File::open(folder.join(name)).unwrap();
    for row in rows(Box::new(open("games/moves.jsonl"))) {
        // A suffix marks another program's way of counting, and Go's rows have boards of other sizes.
        let name = row["variant"].as_str().unwrap().split('+').next().unwrap();
        match read(name, &row["fen"], false) {
            Ok(position) => check(&position),
            Err(error) => assert_eq!(name, "go", "{error}"),
        }
    }
    // The few games that we play differently on purpose have positions that are not legal here.
    let (mut checked, mut refused) = (0, 0);
    for game in rows(Box::new(GzDecoder::new(open("fsf/games.jsonl.gz")))) {
        let name = game["variant"].as_str().unwrap();
        let name = &nightrider_import::catalogue_name(name).unwrap_or(name.into());
        for ply in game["plies"].as_array().unwrap() {
            match read(name, &ply["fen"], game["chess960"] == true) {
                Ok(position) => {
                    check(&position);
                    checked += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    println!("{checked} positions checked, {refused} refused");
    assert!(checked > 100 * refused);
}
