//! `bench`, and `best` on games that are costly to search.

use crate::{command, file, run};

/// A change that is not meant to alter the search leaves this as it is. One that is, or that changes the hashes of
/// positions or the order of legal moves, takes the new number from `nightrider bench`.
const SIGNATURE: u64 = 650_354;

/// After Black's only move, `h3h2`, White's queen has more chains of captures than can be traced.
pub const MAZE: &str = r#"
    name = "maze"
    board = "8x8"
    start = "pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/pppppppp/ppppppp1/Qppppppp b"
    pieces = { q = "(ca)Q", p = "mfW" }
"#;

#[test]
fn a_position_too_complex_to_judge_gives_no_result() {
    let game = file("maze.toml", MAZE);
    for args in [
        &["best", &game, "--moves=h3h2", "--depth=1"][..],
        &["perft", &game, "6"],
        &["playtest", &game, "--games=1", "--nodes=1"],
        &["match", &game, "--first=random", "--second=random", "--games=1", "--opening-plies=0"],
    ] {
        let refused = run(args);
        assert!(
            refused.status == 2 && refused.err.contains("tracing"),
            "{args:?}: {}{}",
            refused.out,
            refused.err
        );
    }
}

#[test]
fn the_search_signature_is_the_same_on_every_instruction_set() {
    let start = |cpu| {
        let mut bench = command(&["bench", "--json"]);
        bench.env("NIGHTRIDER_CPU", cpu).stdout(std::process::Stdio::piped()).spawn().unwrap()
    };
    for bench in ["", "avx2", "baseline"].map(start) {
        let report: serde_json::Value =
            serde_json::from_slice(&bench.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(report["signature"], SIGNATURE, "{report}");
        assert!(report["games"].as_array().unwrap().iter().all(|game| game["nodes"].as_u64() > Some(1000)));
    }
}

#[test]
fn a_game_of_slow_nodes_gets_a_legal_move_in_no_time() {
    let rules = r#"
        board = "8x8"
        start = "wwwwkwww/wwwwwwww/wwwwwwww/8/8/WWWWWWWW/WWWWWWWW/WWWWKWWW w - - 0 1"
        pieces = { k = { moves = "K", royal = true, iron = true }, w = "m(a)Q" }
    "#;
    let game = file("wanderers.toml", rules);
    let found = run(&["best", &game, "--time=0", "--json"]).json();
    assert!(found["nodes"].as_u64().unwrap() <= 1, "{found}");
    assert_eq!(run(&["why", &game, found["move"].as_str().unwrap()]).status, 0);
}
