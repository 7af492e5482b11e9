use serde_json::json;

use crate::run;

#[test]
fn why_answers_with_its_exit_status() {
    let legal = run(&["why", "chess", "Nf3", "--json"]);
    assert_eq!((legal.status, &legal.json()["legal"]), (0, &json!(true)));
    let refused = run(&["why", "chess", "Bc4"]);
    assert_eq!((refused.status, &*refused.out), (1, "`Bc4` is not legal: blocked by the pawn on e2\n"));
    assert_eq!(run(&["why", "chess", "castle!"]).status, 2);
}

#[test]
fn piece_lists_draws_and_describes() {
    let cannon = ["piece", "fcpR", "--board", "1x4", "--at", "a1", "--friends", "a2", "--foes", "a4"];
    let listed = run(&[&cannon[..], &["--json"]].concat()).json();
    assert_eq!(listed["moves"], json!([{ "to": "a4", "captures": ["a4"] }]));
    let drawn = run(&cannon).out;
    assert!(drawn.contains(" 4  X\n") && drawn.contains("over exactly one piece"), "{drawn}");
}

#[test]
fn piece_refuses_bad_input() {
    for (args, words) in [
        (&["piece", "FccW"][..], "doubled"),
        (&["piece", "K", "--at", "z1"], "not a square"),
        (&["piece", "K", "--board", "27x1"], "26x26"),
        (&["piece", "K", "--friends", "a1", "--foes", "a1"], "both a friend and a foe"),
    ] {
        let refused = run(args);
        assert!(refused.status == 2 && refused.err.contains(words), "{args:?}: {}", refused.err);
    }
}

#[test]
fn a_game_without_pawns_asks_for_the_letter() {
    let refused = run(&["why", "jesonmor", "a3"]);
    assert_eq!(
        refused.out,
        "`a3` is not legal: every piece of this game needs its letter or its square: b1a3\n"
    );
}
