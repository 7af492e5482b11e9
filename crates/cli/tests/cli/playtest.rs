//! `playtest`

use crate::{Run, command, file, run};

fn playtest(game: &str, more: &[&str]) -> Run {
    run(&[&["playtest", game, "--games=6", "--nodes=200", "--json"], more].concat())
}

#[test]
fn shards_merge_into_the_report_of_the_whole_run() {
    let whole = playtest("losalamos", &["--threads=2"]).json();
    let shards = ["1/3", "2/3", "3/3"].map(|part| {
        let path = file(&format!("shard{}.json", &part[..1]), "");
        assert_eq!(
            playtest("losalamos", &["--threads=1", "--shard", part, "--save", &path]).json()["games"],
            2
        );
        path
    });
    let merged = run(&["playtest", "--json", "--merge", &shards[2], &shards[0], &shards[1], &shards[0]]);
    assert_eq!(merged.json(), whole);
    assert_ne!(playtest("losalamos", &["--seed=2"]).json()["length"], whole["length"]);

    let other = file("other-shard.json", "");
    playtest("losalamos", &["--max-plies=10", "--save", &other]);
    let refused = run(&["playtest", "--merge", &shards[0], &other]);
    assert!(refused.status == 2 && refused.err.contains("the ply limit (1000 and 10)"), "{}", refused.err);
}

#[test]
fn a_shard_of_a_later_format_is_refused_by_its_number() {
    let path = file("later-shard.json", "");
    playtest("losalamos", &["--max-plies=2", "--save", &path]);
    let later = std::fs::read_to_string(&path).unwrap().replace(r#"{"format":2,"#, r#"{"format":3,"new":1,"#);
    let refused = run(&["playtest", "--merge", &file("later-shard.json", later)]);
    assert!(refused.status == 2 && refused.err.contains("the shard has format 3"), "{}", refused.err);
}

#[test]
fn a_broken_design_is_found_out() {
    let rules = r#"
        title = "<b>Rush</b>"
        extends = "chess"
        start = "6k1/8/6K1/8/p7/Pp6/1P6/B4R2 w - - 0 1"
    "#;
    let (game, page) = (file("rush.toml", rules), file("rush.html", ""));
    let report = run(&["playtest", &game, "--games=8", "--nodes=3000", "--json", "--html", &page]).json();
    assert_eq!(report["proof"]["plies"], 3);
    assert_eq!(report["proof"]["win"]["side"], "White");
    assert_eq!(report["proof"]["win"]["line"].as_array().unwrap().len(), 3);
    assert_eq!(report["results"]["first_wins"], 8);
    assert!(report["never_moved"].as_array().unwrap().contains(&"Bishop".into()), "{report}");
    assert_eq!(report["never_promoted"][0], "Pawn");
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("&lt;b&gt;Rush") && !page.contains("<script") && !page.contains("http"));
}

#[test]
fn noughts_and_crosses_is_proved_drawn() {
    let rules = r#"
        board = "3x3"
        start = "3/3/3 w"
        pieces.s = { name = "Stone" }
        hands = { drops = true, unlimited = "s" }
        goals = [{ win = { line = 3 } }]
    "#;
    let report =
        run(&["playtest", &file("noughts.toml", rules), "--games=2", "--nodes=1000", "--json"]).json();
    assert_eq!(report["proof"]["win"], serde_json::Value::Null);
    assert_eq!(report["proof"]["drawn"], true, "{report}");
}

#[test]
fn a_seed_gives_the_same_games_on_every_instruction_set() {
    for game in ["nightrider", "capablanca", "minishogi", "go"] {
        let play = |cpu| {
            let mut playtest =
                command(&["playtest", game, "--games=2", "--nodes=100", "--max-plies=40", "--json"]);
            let output = playtest.env("NIGHTRIDER_CPU", cpu).output().unwrap();
            assert!(output.status.success(), "{game}");
            String::from_utf8(output.stdout).unwrap()
        };
        assert_eq!([play("baseline"), play("avx2")], [(); 2].map(|()| play("")), "{game}");
    }
}
