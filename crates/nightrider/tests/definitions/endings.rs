use nightrider::{Position, Reason, Rules};

fn game(name: &str, change: &str) -> Rules {
    Rules::from_toml(&format!("extends = '{name}'\n{change}")).unwrap_or_else(|error| panic!("{error}"))
}

fn at(rules: &Rules, fen: &str) -> Position {
    rules.parse_fen(fen, false).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

fn verdict(position: &Position) -> Option<(&'static str, Reason)> {
    position.result().map(|outcome| (outcome.score(), outcome.reason))
}

/// Plays the moves round and round, and gives the plies that the game lasts and its end.
fn until_over(rules: &Rules, fen: &str, moves: &str) -> (usize, &'static str, Reason) {
    let mut position = at(rules, fen);
    for (ply, text) in moves.split(' ').cycle().take(300).enumerate() {
        if let Some((score, reason)) = verdict(&position) {
            return (ply, score, reason);
        }
        position.play(position.parse_move(text).unwrap_or_else(|error| panic!("{fen}: {error}")));
    }
    panic!("{fen}: the game does not end");
}

#[test]
fn repetition_follows_the_count_and_result() {
    let (fen, moves) = ("k7/r7/8/8/8/8/7R/7K b - - 0 1", "a7b7 h2g2 b7a7 g2h2");
    for (change, end) in [
        ("", (8, "1/2-1/2")),
        ("ending.repetition = { count = 2, result = 'loss' }", (4, "1-0")),
        ("ending.repetition = { count = 4, result = 'loss', side = 'white' }", (12, "0-1")),
        ("ending.tiebreak = { by = 'nothing', komi = 1 }", (8, "0-1")),
    ] {
        assert_eq!(
            until_over(&game("chess", change), fen, moves),
            (end.0, end.1, Reason::Repetition),
            "{change}"
        );
    }
    assert_eq!(
        until_over(&game("chess", "ending.repetition.count = 0"), fen, moves),
        (100, "1/2-1/2", Reason::QuietMoves)
    );
}

#[test]
fn perpetual_check_loses_and_a_search_can_see_it_coming() {
    let (shogi, fen, moves) = (game("shogi", ""), "k8/9/9/9/9/9/9/9/1R6K[] w - - 0 1", "b1a1 a9b9 a1b1 b9a9");
    assert_eq!(until_over(&shogi, fen, moves), (12, "0-1", Reason::PerpetualCheck));
    let mut position = at(&shogi, fen);
    for text in moves.split(' ') {
        assert_eq!(position.repetition_outcome(), None);
        position.play(position.parse_move(text).unwrap());
    }
    assert_eq!((position.claim(), position.repetition_outcome().unwrap().score()), (None, "0-1"));
}

#[test]
fn perpetual_attack_loses_in_chu() {
    let (chu, fen) = (game("chu", ""), "11k/12/12/12/g11/12/12/12/12/12/1R10/10K1 w -");
    assert_eq!(until_over(&chu, fen, "b2a2 a8b8 a2b2 b8a8"), (12, "0-1", Reason::PerpetualChase));
    assert_eq!(until_over(&chu, fen, "b2c2 a8b8 c2b2 b8a8"), (12, "1/2-1/2", Reason::Repetition));
}

#[test]
fn only_a_real_threat_is_a_chase() {
    let xiangqi = game("xiangqi", "");
    for (about, board, moves, score) in [
        ("a chariot on a loose cannon", "4k4/9/9/c8/9/9/9/9/1R7/3K5", "b2a2 a7b7 a2b2 b7a7", "0-1"),
        ("the cannon is protected", "4k4/9/9/c7r/9/9/9/9/1R7/3K5", "b2a2 a7b7 a2b2 b7a7", "1/2-1/2"),
        ("the protector is pinned", "4k4/9/9/c3r4/9/9/9/9/1R7/3KR4", "b2a2 a7b7 a2b2 b7a7", "0-1"),
        ("a cannon on a protected chariot", "4k4/9/9/r7r/9/9/PP7/9/1C7/3K5", "b2a2 a7b7 a2b2 b7a7", "0-1"),
        ("a soldier may chase", "4k4/9/9/c8/1P7/9/9/9/9/3K5", "b6a6 a7b7 a6b6 b7a7", "1/2-1/2"),
        ("a soldier over the river", "4k4/9/9/9/9/p8/9/9/1R7/3K5", "b2a2 a5b5 a2b2 b5a5", "0-1"),
    ] {
        let (plies, found, _) = until_over(&xiangqi, &format!("{board} w - - 0 1"), moves);
        assert_eq!((plies, found), (8, score), "{about}");
    }
}

/// Fairy-Stockfish calls this a draw, because the move before the first occurrence was no chase.
#[test]
fn a_chase_is_judged_on_its_cycles_alone() {
    let moves = format!("e10f10 d1d2{}", " c7b7 c3b3 b7c7 b3c3".repeat(2));
    let end = until_over(&game("xiangqi", ""), "4k4/9/9/2c6/9/9/9/2R6/9/3K5 b - - 0 1", &moves);
    assert_eq!(end, (10, "0-1", Reason::PerpetualChase));
}

#[test]
fn a_lost_right_to_gate_or_to_castle_makes_a_new_position() {
    let (rules, fen) = (game("seirawan", ""), "rn2k3/8/8/8/8/8/8/RN2K3[Hh] w QBqb - 0 1");
    assert_eq!(until_over(&rules, fen, "b1c3 b8c6 c3b1 c6b8"), (10, "1/2-1/2", Reason::Repetition));
    assert_eq!(until_over(&rules, fen, "a1a2 a8a7 a2a1 a7a8"), (10, "1/2-1/2", Reason::Repetition));
}

#[test]
fn a_shuttle_loses_unless_its_piece_is_exempt() {
    let moves = "h2h3 a7b7 h3g3 b7c7 g3h3 c7d7 h3g3 d7e7 g3h3";
    let fen = "k7/r7/8/8/8/8/7R/7K w - - 0 1";
    assert_eq!(
        until_over(&game("chess", "ending.repetition.shuttle = {}"), fen, moves),
        (9, "0-1", Reason::Shuttle)
    );
    let mut position = at(&game("chess", "ending.repetition.shuttle.exempt = 'r'"), fen);
    moves.split(' ').for_each(|text| position.play(position.parse_move(text).unwrap()));
    assert_eq!(position.claim(), None);
}

#[test]
fn mate_outranks_the_quiet_move_count() {
    let (chess, fen) = (game("chess", ""), "k7/8/1K6/8/8/8/8/7R w - - 99 80");
    assert_eq!(until_over(&chess, fen, "h1h2"), (1, "1/2-1/2", Reason::QuietMoves));
    assert_eq!(until_over(&chess, fen, "h1h8"), (1, "1-0", Reason::Checkmate));
    assert_eq!(at(&chess, "k6R/8/1K6/8/8/8/8/8 b - - 100 80").claim(), None);
}

#[test]
fn checks_beyond_the_tenth_postpone_the_count_in_xiangqi() {
    let rules = game("xiangqi", "ending.repetition.count = 0");
    let mut position = at(&rules, "4k4/R8/9/9/9/9/9/9/9/3K5 w - - 76 60");
    for text in
        "a9a10 e10e9 a10a9 e9e10 ".repeat(6).split_whitespace().chain(["a9a8", "e10f10", "a8a7", "f10e10"])
    {
        assert_eq!(position.claim(), None);
        position.play(position.parse_move(text).unwrap());
    }
    assert_eq!(verdict(&position), Some(("1/2-1/2", Reason::QuietMoves)));
}

#[test]
fn endgame_counts_run_out() {
    let makruk = game("makruk", "ending.repetition.count = 0");
    let end = until_over(&makruk, "k7/8/8/8/8/8/6RR/7K w - - 0 1", "g2g3 a8b8 g3g2 b8a8");
    assert_eq!(end, (10, "1/2-1/2", Reason::Counting));

    // The count starts with Black's first move, and allows five more each.
    let draughts = game("draughts", "ending.repetition.count = 0");
    let end = until_over(&draughts, "3k6/10/10/10/10/10/10/10/10/2K7 b", "d10e9 c1b2 e9d10 b2c1");
    assert_eq!(end, (11, "1/2-1/2", Reason::Counting));

    // The lone king's own capture leaves it facing two pieces, which cuts sixteen moves to five.
    let moves = format!("i1j2 d10a7xb8{}", " j2i1 a7b6 i1j2 b6a7".repeat(3));
    let end = until_over(&draughts, "3k6/10/1M8/10/10/10/10/10/10/M7K1 w", &moves);
    assert_eq!(end, (12, "1/2-1/2", Reason::Counting));
}

#[test]
fn a_bare_royal_loses_once_it_cannot_hit_back() {
    let chu = game("chu", "");
    let (lost, drawn) = (Some(("1-0", Reason::BareRoyal)), Some(("1/2-1/2", Reason::BareRoyal)));
    for (top, end) in
        [("k4G6", lost), ("kG10", None), ("kG3G6", lost), ("k4I6", None), ("k4L6", drawn), ("k11", drawn)]
    {
        assert_eq!(verdict(&at(&chu, &format!("{top}/12/12/12/12/12/12/12/12/12/12/K11 b -"))), end, "{top}");
    }
}

#[test]
fn a_side_that_can_only_promote_may_claim() {
    let rules = game("chess", "ending.only_promotions = true");
    assert_eq!(
        verdict(&at(&rules, "8/7P/8/8/8/1q6/8/K1k5 w - - 0 1")),
        Some(("1/2-1/2", Reason::OnlyPromotions))
    );
    assert_eq!(verdict(&at(&rules, "8/8/7P/8/8/1q6/8/K1k5 w - - 0 1")), None);
}

#[test]
fn mating_material_follows_from_the_moves() {
    let hill = "goals.win = { piece = 'k', reaches = 'centre' }";
    for (change, rank, insufficient, dead) in [
        ("", "8", [true, true], true),
        ("", "N7", [true, true], true),
        ("", "B1B1b3", [true, true], true),
        ("", "B2b4", [false, false], false),
        ("", "N2n4", [false, false], false),
        ("", "P7", [false, true], false),
        ("pieces.z = 'C'", "Z1Z5", [true, true], true),
        ("pieces.z = 'WD'", "Z7", [false, true], false),
        ("pieces.z = 'gQ'", "Z1Z5", [false, true], false),
        ("pieces.n.push = {}", "N7", [false, true], false),
        ("pieces.n.mating = 'major'", "N7", [false, true], false),
        ("pieces.k.moves = 'KN'", "3N4", [true, true], false),
        ("wrap = 'cylinder'", "1N6", [false, true], false),
        ("wrap = 'cylinder'", "8", [true, true], true),
        ("ending.stalemate = 'loss'", "N7", [false, true], false),
        ("goals.win.checks = 3", "8", [true, true], false),
        (hill, "8", [false, false], false),
    ] {
        let position = at(&game("chess", change), &format!("7k/8/8/8/{rank}/8/8/7K w - - 0 1"));
        let found = nightrider::Side::BOTH.map(|side| position.has_insufficient_material(side));
        assert_eq!((found, position.is_dead()), (insufficient, dead), "{change} {rank}");
    }
    let xiangqi = game("xiangqi", "");
    assert!(at(&xiangqi, "2bak4/9/9/9/9/9/9/9/4A4/3K5 w - - 0 1").is_dead());
    assert!(!at(&xiangqi, "2bak4/9/9/9/P8/9/9/9/4A4/3K5 w - - 0 1").is_dead());
}

#[test]
fn no_game_is_over_at_the_start() {
    for name in nightrider::catalog::names() {
        assert_eq!(Rules::named(&name).unwrap().start().result(), None, "{name}");
    }
}
