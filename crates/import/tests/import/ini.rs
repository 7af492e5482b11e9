use crate::{after, assert_one_fault, faults, game, library, moves_from};

const CLEAN: &str = "[zh:chess]\npieceDrops = true\ncapturesToHand = true\ncustomPiece1 = n:NN\n\
                     promotionPieceTypes = qn\npromotionLimit = q:1 n:2\nflagRegionWhite = e8 *7\n";

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let clean = game(CLEAN);
    let saved = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace('\n', "  \n\n    "),
        CLEAN.replace('\n', " # why not\n"),
        CLEAN.replace('\n', "; née x = y\n"),
        CLEAN.replace("true", "True").replace("pieceDrops", "PieceDrops").replace("= qn", "= Q N"),
        CLEAN.replace(" = ", "=").replace(':', " : "),
        format!("My variants\n{}", CLEAN.trim_end()),
    ];
    for text in saved {
        assert_eq!(game(&text).definition(), clean.definition(), "{text:?}");
        assert_eq!(faults(&text), [""; 0], "{text:?}");
    }
    assert_eq!(library("v.ini", "[Échecs:chess]\n").load("échecs").unwrap().name(), "Échecs");
}

#[test]
fn faults_name_their_place_and_cause() {
    let cases = [
        ("mustCaptur = true", "2:1:", "did you mean `mustCapture`"),
        ("mobilityRegionWhiteKnigt = *1", "2:1:", "did you mean `mobilityRegionWhiteKnight`"),
        ("promotionRegion = *7", "2:1:", "`promotionRegionWhite` and `promotionRegionBlack`"),
        ("unlimitedDrops = true", "2:1:", "unknown option"),
        ("castling = flase", "2:12:", "did you mean `false`"),
        ("castling =", "2:1:", "has no value"),
        ("castling: false", "2:1:", "expected `key = value`"),
        ("maxFile = 27", "2:11:", "a file from a to z"),
        ("flagRegion = d4 e44", "2:17:", "not `e44`"),
        ("promotionPieceTypes = qx", "2:24:", "no piece has the letter `x`"),
        ("promotedPieceType = p:q n", "2:25:", "a pair"),
        ("customPiece1 = z:NP", "2:19:", "`P`"),
        ("queen = q:QN\npromotionPieceTypes = q", "2:11:", "`customPiece`"),
        ("startFen = 4k3/8/8/8/8/8/8/4KX2 w", "2:30:", "no piece has the letter `X`"),
        ("startFen = 4k4/8/8/8/8/8/8/4K3 w", "2:12:", "rank 8 is longer"),
        ("maxRank = 6", "1:2:", "the inherited `startFen`"),
        ("maxFile = f\nstartFen = r2k1r/6/6/6/6/6/6/R2K1R w KQkq", "1:2:", "`castlingKingsideFile`"),
    ];
    for (lines, place, words) in cases {
        assert_one_fault(&format!("[a:chess]\n{lines}\n"), place, words);
    }
    assert_one_fault("[a:ches]\n", "1:4:", "did you mean `chess`");
    assert_one_fault("[a:b]\n[b:chess]\n", "1:4:", "must be defined before");
    assert_one_fault("[a:chess]\n[a:shogi]\n", "2:2:", "defined twice");
    assert_one_fault("[a:chess]\n[b:chess\nmaxRank = 3\n", "2:1:", "closing `]`");
    assert_one_fault("[a:minishogi]\ndragonHorse = -\n", "1:2:", "`promotedPieceType = b:-`");
}

#[test]
fn doubtful_lines_load_with_a_warning() {
    let cases = [
        ("[a:raazuvaa]\ndoubleStep = true", "erased the double-step regions"),
        ("[a:chess]\nqueen = q", "removes it from the promotion choices"),
        ("[a:chess]\nextinctionPieceTypes = q", "without an `extinctionValue`"),
        ("[a:atomic]\ndropChecks = false", "the game has none"),
        ("[a:chess]\nflagRegionWhite = a8 a8\nflagPieceCount = 2", "needs 2"),
        ("[a:chess]\nnMoveRule = 10\nnMoveRule = 20", "replaced by a later one"),
    ];
    for (text, words) in cases {
        assert_one_fault(text, "2:1: warning:", words);
        game(text);
    }
    assert_one_fault("[a:chess]\ncommoner = k", "1:2: warning:", "castling rights in `startFen` do nothing");
    assert_one_fault(
        "[a:clobber]\nadjudicateFullBoard = true",
        "1:2: warning:",
        "over before its first move",
    );
}

#[test]
fn types_are_inherited_and_letters_are_not() {
    let fen = "r3k3/8/8/8/8/8/8/R3K3 w Qq - 0 1";
    let castles = |lines: &str| moves_from(&after(&game(&format!("[a:chess]\n{lines}")), fen, ""), "e1c1");
    assert_eq!(castles("commoner = k"), "");
    assert_eq!(castles("castlingKingPiece = k\ncommoner = k"), "e1c1");
    let promotions = after(&game("[a:chess]\nqueen = q"), "4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "");
    assert_eq!(moves_from(&promotions, "a7"), "a7a8b a7a8n a7a8r");
}

#[test]
fn a_suffix_beats_the_plain_key_and_old_keys_work() {
    let new = game(
        "[a:chess]\npassWhite = false\npass = true\npromotionRegionWhite = *7 *8\npromotionRegionBlack = *1 *2",
    );
    let old = game("[a:chess]\npassBlack = true\npromotionRank = 7");
    assert_eq!(new.definition(), old.definition());
}

/// Cases from the differential run, with pyffish's answers.
#[test]
fn options_combine_as_they_do_in_pyffish() {
    let moves = [
        // Opening squares bind only drops that have an enclosing rule.
        ("pocketknight]\nenclosingDropStart = d4", "", "N@a", "N@a3 N@a4 N@a5 N@a6"),
        ("chess]\nmobilityRegionWhitePawn = *4 b3", "", "a2", ""),
        ("chess]\nmobilityRegionWhitePawn = *4 b3", "", "b2", "b2b3 b2b4"),
        (
            "chess]\npromotedPieceType = p:r\npromotionPieceTypes = -\npiecePromotionOnCapture = true",
            "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1",
            "a7",
            "a7b8+",
        ),
        ("minishogi]\ndropPromoted = true", "4k/5/5/5/K4[P] w - - 0 1", "+P@b5", "+P@b5"),
        ("minishogi]\ndropPromoted = true", "4k/5/5/5/K4[P] w - - 0 1", "P@b5", ""),
        (
            "atomic]\nwallingRule = duck\nwallingRegion = d*",
            "4k3/8/8/3n4/3r4/8/8/K2R4 w - - 0 1",
            "d1d4",
            "d1d4,d4d1 d1d4,d4d2 d1d4,d4d3 d1d4,d4d6 d1d4,d4d7 d1d4,d4d8",
        ),
        (
            "extinction]\nextinctionPseudoRoyal = true\nextinctionPieceTypes = *",
            "1r2k3/8/8/8/8/8/8/K7 w - - 0 1",
            "a1",
            "a1a2",
        ),
        (
            "extinction]\nextinctionPseudoRoyal = true\nextinctionPieceTypes = *",
            "1r2k3/8/8/8/8/8/8/K6N w - - 0 1",
            "a1",
            "a1a2 a1b1 a1b2",
        ),
        (
            "crazyhouse]\nextinctionPseudoRoyal = true\nextinctionPieceTypes = b",
            "r3k3/8/8/8/8/8/8/4KBB1[B] w - - 0 1",
            "B@a",
            "",
        ),
        ("atomic]\nextinctionPieceTypes = n", "4k3/8/8/1n6/8/8/8/1N2K3 w - - 0 1", "b1", "b1d2"),
    ];
    for (section, fen, start, expected) in moves {
        assert_eq!(
            moves_from(&after(&game(&format!("[a:{section}")), fen, ""), start),
            expected,
            "{section}"
        );
    }
    let fens = [
        ("seirawan]\ncustomPiece1 = r:R", "", "", " w ABCDEFGHabcdefgh - 0 1"),
        ("seirawan]\ncastling = false", "", "", " w BCDFGbcdfg - 0 1"),
        ("extinction]\ncheckCounting = true", "", "", " w KQkq - 1+1 0 1"),
        ("antichess]\npassOnStalemate = true", "7n/8/8/8/8/p7/P7/8 w - - 7 9", "a2a2", " b - - 0 9"),
        ("cambodian]\npieceDrops = true", "4k3/8/8/8/8/8/8/3K4[R] w De - 0 1", "R@e2", " b D 30 6 1"),
        ("pawnback]\nenPassantRegionBlack = *3", "", "e2e4", " b KQkq e3 1 1"),
        ("pawnback]\nenPassantRegionBlack = e*", "", "e2e4", " b KQkq e3e4 1 1"),
    ];
    for (section, fen, played, fields) in fens {
        let fen = after(&game(&format!("[a:{section}")), fen, played).short_fen();
        assert!(fen.ends_with(fields), "{section}: {fen}");
    }
}

#[test]
fn fairy_stockfish_limits_do_not_bind() {
    let empty = "14/".repeat(12);
    let rules = game(&format!(
        "[a:chess]\nmaxRank = 14\nmaxFile = n\ncustomPiece40 = g:FyafsF\nstartFen = 5k8/{empty}G3K9 w"
    ));
    assert_eq!(moves_from(&rules.start(), "a1").split(' ').count(), 25);
}

#[test]
fn passing_on_stalemate_limits_a_pass_that_is_also_allowed_outright() {
    assert_eq!(game("[a:chess]\npass = true\n").start().count_moves(), 21);
    assert_eq!(game("[a:chess]\npass = true\npassOnStalemate = true\n").start().count_moves(), 20);
}
