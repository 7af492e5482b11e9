use nightrider::Side;

use crate::played;

#[test]
fn a_piece_remembers_its_steps_and_a_side_its_captures() {
    let mut game = played("crazyhouse", "", "e4 d5 exd5 Qxd5 P@e4 Qd8 e5");
    let rules = game.rules().clone();
    let steps = |square| {
        let name = |square| rules.grid().name(square);
        let history = game.piece_history(rules.grid().parse(square).unwrap());
        history
            .iter()
            .map(|step| {
                format!("{}-{}:{}", step.from.map_or("hand".into(), name), name(step.to), step.captured.len())
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(steps("d8"), ["d8-d5:1", "d5-d8:0"]);
    assert_eq!(steps("e5"), ["hand-e4:0", "e4-e5:0"]);
    assert!(steps("a1").is_empty() && steps("e4").is_empty());
    assert_eq!(Side::BOTH.map(|side| game.captured_by(side).len()), [1, 1]);

    while game.undo().is_some() {}
    assert_eq!(game.position().hash(), game.start().hash());
}

#[test]
fn results_are_told_in_words() {
    for (game, fen, moves, words) in [
        ("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "Draw by repetition"),
        ("chess", "7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", "Draw by the 50-move rule"),
        ("jesonmor", "n8/9/9/9/4N4/9/9/9/9 w", "e5f7", "White wins: White has moved the piece off e5"),
        ("go", "", "pass pass", "White wins after two passes"),
    ] {
        let game = played(game, fen, moves);
        assert_eq!(game.result().unwrap().describe(game.rules()), words);
    }
}
