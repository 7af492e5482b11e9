//! `match`. The tests with outside engines need Debian's sjaakii, hachu and fairy-stockfish, and are ignored by default.

use serde_json::Value;

use crate::{Run, file, run};

fn against(game: &str, second: &str, more: &[&str]) -> Run {
    run(&[&["match", game, "--first", "random", "--second", second, "--games", "2", "--json"], more].concat())
}

fn fake(protocol: &str, on_go: &str) -> String {
    format!("{protocol}:sh '{}/tests/cli/fake_engine.sh' '{on_go}'", env!("CARGO_MANIFEST_DIR"))
}

fn score(tally: &Value) -> [u64; 4] {
    ["wins", "draws", "losses", "forfeits"].map(|field| tally[field].as_u64().unwrap())
}

#[test]
fn the_player_beats_the_random_mover_with_both_colours() {
    let tally = against("losalamos", "nightrider:4", &["--time", "100"]).json();
    assert_eq!(score(&tally), [0, 0, 2, 0]);
    assert!(tally["second"]["nodes_per_second"].as_u64().unwrap() > 0);
    assert_eq!(tally["score"]["value"], 0.0);
}

#[test]
fn odds_follow_the_player_from_colour_to_colour() {
    let pgn = file("odds.pgn", "");
    against("losalamos", "random", &["--time", "100", "--second-time", "200", "--pgn", &pgn]).json();
    let text = std::fs::read_to_string(pgn).unwrap();
    let controls: Vec<_> = text.lines().filter(|line| line.starts_with("[WhiteTimeControl")).collect();
    assert_eq!(controls, [r#"[WhiteTimeControl "4+0.1"]"#, r#"[WhiteTimeControl "8+0.2"]"#]);
}

#[test]
fn each_opening_is_played_twice_and_the_pgn_replays() {
    let pgn = file("pairs.pgn", "");
    let tally = run(&[
        "match",
        "chess",
        "--first=random",
        "--second=nightrider:1",
        "--games=4",
        "--max-plies=4",
        "--json",
        "--pgn",
        &pgn,
    ]);
    assert_eq!(score(&tally.json()), [0, 4, 0, 0]);
    let replayed = run(&["pgn", &pgn, "--json"]);
    assert_eq!(replayed.status, 0);
    let fen = |line| serde_json::from_str::<Value>(line).unwrap()["fen"].clone();
    let fens: Vec<_> = replayed.out.lines().map(fen).collect();
    assert!(fens[0] == fens[1] && fens[1] != fens[2] && fens[2] == fens[3], "{fens:?}");
    let text = std::fs::read_to_string(pgn).unwrap();
    assert_eq!(text.matches("[White \"random\"]").count(), 2);
}

#[test]
fn a_faulty_engine_forfeits_and_the_cause_is_given() {
    for (protocol, on_go, cause) in [
        ("uci", "exit", "exited"),
        ("uci", "true", "ran out of time"),
        ("uci", "echo bestmove a1a8", "played `a1a8`, which is not legal"),
        ("xboard", "exit", "exited"),
        ("xboard", "echo move a1a8", "played `a1a8`, which is not legal"),
        ("xboard", "echo 1/2-1/2", "claimed a result that the rules do not give: `1/2-1/2`"),
    ] {
        let time = if on_go == "true" { "1" } else { "200" };
        let tally = against("chess", &fake(protocol, on_go), &["--time", time]).json();
        assert_eq!(score(&tally), [0, 0, 0, 2]);
        assert_eq!(tally["score"]["value"], 1.0);
        assert_eq!(tally["forfeit_causes"][1]["cause"], cause);
        assert_eq!(tally["forfeit_causes"][1]["player"], "second");
    }
}

#[test]
fn a_loss_on_time_counts_against_the_first_player_too() {
    let (pgn, silent) = (file("flag.pgn", ""), fake("uci", "true"));
    let tally = run(&[
        "match",
        "chess",
        "--first",
        &silent,
        "--second=random",
        "--games=2",
        "--time=1",
        "--second-time=1000",
        "--json",
        "--pgn",
        &pgn,
    ])
    .json();
    assert_eq!((score(&tally), &tally["score"]["value"]), ([0, 0, 0, 2], &0.0.into()));
    assert!(tally["elo"]["high"].is_number(), "{tally}");
    let text = std::fs::read_to_string(pgn).unwrap();
    assert!(text.contains("[Result \"0-1\"]") && text.contains("[Termination \"time forfeit\"]"), "{text}");
}

#[test]
fn both_games_of_a_pair_get_the_same_dice() {
    let pgn = file("dice.pgn", "");
    against("marad", "random", &["--max-plies=12", "--time=1000", "--pgn", &pgn]).json();
    let text = std::fs::read_to_string(&pgn).unwrap();
    let rolls = |game: &str| game.split("roll").skip(1).map(|rest| rest.as_bytes()[0]).collect::<Vec<_>>();
    let games: Vec<_> = text.split("[Event ").skip(1).map(rolls).collect();
    assert!(games[0].len() > 3 && games[0] == games[1], "{text}");
    assert_eq!(run(&["pgn", &pgn]).status, 0);
}

#[test]
fn resigning_is_an_ordinary_loss() {
    assert_eq!(score(&against("chess", &fake("xboard", "echo resign"), &[]).json()), [2, 0, 0, 0]);
}

#[test]
fn an_engine_that_cannot_play_is_an_error() {
    for (game, second, more, message) in [
        ("xiangqi", fake("uci", "exit"), None, "Fake does not play xiangqi"),
        ("xiangqi", fake("xboard", "exit"), None, "Fake does not play xiangqi"),
        ("chess", fake("uci", "exit"), Some("--second-option=Skill=3"), "Fake has no option `Skill`"),
        ("chess", "uci:./no-such-engine".into(), None, "cannot run `./no-such-engine`"),
        ("chess", "stockfish".into(), None, "uci:COMMAND"),
    ] {
        let refused = against(game, &second, more.as_slice());
        assert!(refused.status == 2 && refused.err.contains(message), "{}", refused.err);
    }
}

#[test]
#[ignore = "needs Debian's engines"]
fn outside_engines_play_their_games() {
    let five = ["chess", "capablanca", "xiangqi", "shogi", "crazyhouse"];
    for (engine, games) in [
        ("xboard:/usr/games/sjaakii", &five[..]),
        ("xboard:/usr/games/hachu", &["chu"]),
        ("uci:/usr/games/fairy-stockfish", &[&five[..], &["jesonmor-early", "fischerandom"]].concat()),
    ] {
        for game in games {
            let tally = against(game, engine, &["--time=10", "--grace=5000", "--max-plies=30"]).json();
            assert_eq!((&tally["games"], &tally["forfeits"]), (&2.into(), &0.into()), "{game}: {tally}");
        }
    }
    let refused = against("jesonmor", "uci:/usr/games/fairy-stockfish", &[]);
    assert!(refused.status == 2 && refused.err.contains("our jesonmor-early"), "{}", refused.err);
}
