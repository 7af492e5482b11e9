use nightrider::Rules;

use crate::{after, assert_one_fault, assert_same_play, faults, game, library, moves_from};

const CHESS: &str =
    "pawn::::a2-h2\nknight:N:::b1,g1\nbishop::::c1,f1\nrook::::a1,h1\nqueen::::d1\nking::::e1\n";

fn chess_with(settings: &str) -> Rules {
    game(&format!("{settings}\n{CHESS}"))
}

fn board(rules: &Rules, fen: &str, moves: &str) -> String {
    after(rules, fen, moves).fen().split(' ').next().unwrap().to_owned()
}

#[test]
fn the_defaults_are_chess() {
    assert_eq!(game(CHESS).start().perft(4), Ok(197_281));
    assert_same_play(&game(CHESS), &Rules::named("chess").unwrap(), 150);
}

#[test]
fn pages_and_pasted_text_give_the_same_game() {
    let clean = format!("files=8\nsquareSize=40\n{CHESS}royal=6\n").replace("queen::", "old queen:Q:Q");
    let saved = [
        clean.replace('\n', " "),
        clean.replace('\n', "<br>\r\n  "),
        format!("\u{feff}{}", clean.replace('=', " = ")),
        format!("<p>a = b</p><div class=\"idiagram\">\n{clean}</div><a href=\"x\">"),
    ];
    for text in saved {
        assert_eq!(game(&text).definition(), game(&clean).definition(), "{text}");
    }
    let scripted = format!("<script>function BadZone() {{}}</script><div class='idiagram'>\n{CHESS}</div>");
    assert_one_fault(&scripted, "1:18: warning:", "`BadZone`");
}

#[test]
fn squares_follow_the_symmetry() {
    let start = |settings: &str, king: &str| {
        board(&game(&format!("files=3\nranks=4\n{settings}\nking::K::{king}")), "", "")
    };
    assert_eq!(start("symmetry=rotate", "a1"), "2k/3/3/K2");
    let holed = game("symmetry=rotate\nhole::::a2\nking::K::a1");
    assert_eq!(holed.definition().holes.as_deref(), Some("a2 h7"));
    assert_eq!(moves_from(&holed.start(), ""), "a1b1 a1b2");
    assert_eq!(start("symmetry=none\nman::::a1-c1,,a4", "c1,,c4"), "m1k/3/3/MMK");
    assert_eq!(start("firstRank=0", "b0"), "1k1/3/3/1K1");
}

#[test]
fn ids_are_made_unique() {
    let rules = game("pawn::::a2\nprince::K::b1\n1-ball::K::c1\nlion:LN:K::d1\nking::::e1");
    assert_eq!(rules.definition().pieces.keys().collect::<Vec<_>>(), ["p", "r", "b", "ln", "k"]);
}

#[test]
fn promotion_choices_have_their_own_limits() {
    let rules = chess_with("promoZone=3\nholdingsType=1\npromoChoice=!P*QN2X");
    let moves = |fen: &str| moves_from(&after(&rules, fen, ""), "a");
    assert_eq!(moves("4k3/8/8/P7/8/8/8/4K3[] w - - 0 1"), "a5a6");
    assert_eq!(moves("4k3/8/P7/8/8/8/8/4K3[Q] w - - 0 1"), "a6a7 a6a7n a6a7q");
    assert_eq!(moves("4k3/P7/8/8/8/8/8/4K3[] w - - 0 1"), "a7a8n");
    assert_eq!(board(&rules, "", "e4 d5 exd5"), "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR[p]");
}

#[test]
fn shogi_style_promotion_and_drops() {
    let text =
        "files=3\nranks=5\npromoOffset=2\npromoZone=2\nroyal=K\npawn::fW::a2\nking::K::c1\ntokin:+P:WfF::";
    let drops = game(&format!("holdingsType=-1\n{text}"));
    assert_eq!(moves_from(&after(&drops, "2k/P2/3/3/2K[P] w - - 0 1", ""), "a"), "a4a5+");
    assert_eq!(moves_from(&after(&drops, "2k/3/3/3/2K[P] w - - 0 1", ""), "P@a"), "P@a1 P@a2 P@a3 P@a4");
    assert_eq!(board(&drops, "3/1k1/P2/3/2K[] w - - 0 1", "a3a4+ b4a4"), "3/k2/3/3/2K[p]");
    let chu = game(text);
    assert_eq!(moves_from(&after(&chu, "2k/3/P2/3/2K w - - 0 1", ""), "a"), "a3a4 a3a4+");
    assert_eq!(moves_from(&after(&chu, "2k/P2/3/3/2K w - - 0 1", ""), "a"), "a4a5");
}

#[test]
fn captures_can_be_forbidden() {
    let takes =
        |settings: &str, fen: &str| !moves_from(&after(&chess_with(settings), fen, ""), "d1d8").is_empty();
    let (loose, guarded) = ("3q4/7k/8/8/8/8/8/K2Q4 w - - 0 1", "3qk3/8/8/8/8/8/8/K2Q4 w - - 0 1");
    assert!(takes("", guarded) && takes("protected=5", loose) && takes("iron=4", loose));
    for settings in ["iron=5", "antiTrade=5", "protected=5", "captureMatrix=////.5!"] {
        assert!(!takes(settings, guarded), "{settings}");
    }
}

#[test]
fn baring_loses_unless_it_is_answered() {
    let result = |settings: &str, fen: &str, moves: &str| {
        after(&chess_with(settings), fen, moves).outcome().map(|outcome| outcome.score())
    };
    let fen = "3rk3/8/8/8/8/8/8/K2R4 w - - 0 1";
    assert_eq!(result("baring=0", fen, "Rxd8+"), None);
    assert_eq!(result("baring=0", fen, "Rxd8+ Kxd8"), Some("1/2-1/2"));
    assert_eq!(result("baring=0", fen, "Rxd8+ Ke7"), Some("1-0"));
    assert_eq!(result("baring=0\nholdingsType=1", fen, "Rxd8+ Ke7"), Some("1-0"));
    assert_eq!(result("stalemate=win", "k7/8/8/1Q6/8/8/8/K7 w - - 0 1", "Qb6"), Some("1-0"));
}

#[test]
fn castle_flip_matches_the_wings_by_file() {
    let landings = |flip: u8| {
        let rules = game(&format!("castleFlip={flip}\nmaxPromote=0\nrook::::a1,h1\nking::irO2ilO3::e1"));
        moves_from(&after(&rules, "", "a1a2"), "e8")
    };
    assert_eq!(landings(1), "e8b8 e8g8");
    assert_eq!(landings(0), "e8c8");
}

#[test]
fn a_waiting_piece_enters_behind_an_unmoved_one() {
    let rules = game("ranks=10\nautoGate=1\npawn::::a3\nknight:N:::b2\nqueen::::b1\nking::K::e2");
    assert_eq!(moves_from(&rules.start(), "b"), "b2a4 b2c4 b2d3");
    assert_eq!(board(&rules, "", "b2c4"), "1q6/1n2k3/p7/8/8/8/2N5/P7/1Q2K3/8");
    assert_eq!(moves_from(&after(&rules, "8/4k3/P7/8/8/8/8/8/4K3/8 w - - 0 1", ""), "a"), "a8a9n a8a9q");
}

#[test]
fn a_rich_enough_prize_lifts_the_ban_on_trading() {
    let text = "maxPromote=0\nprotected=3\ntradeThreshold=1\npawn::fW::\nrook::::\nlion::::\nking::K::a1";
    let takes_both = |fen| after(&game(text), fen, "").parse_move("d3d4,d4d5").is_ok();
    assert!(takes_both("8/8/4k3/3l4/3r4/3L4/8/K7 w - - 0 1"));
    assert!(!takes_both("8/8/4k3/3l4/3p4/3L4/8/K7 w - - 0 1"));
}

#[test]
fn extinction_says_which_royals_a_side_must_keep() {
    let text = |bits| format!("extinction={bits}\nmaxPromote=0\nrook::::d1\nking::K::a1,h1");
    let is_check = |bits| after(&game(&text(bits)), "", "d1d8").is_check();
    assert_eq!([0, 1, 2, 3].map(is_check), [true, true, false, false]);
}

#[test]
fn blasts_spells_and_morphs() {
    let fen = "4k3/8/2nrp3/8/8/8/8/K2R4 w - - 0 1";
    assert_eq!(
        board(&chess_with("captureMatrix=///.@6\natomicCapture=0"), fen, "d1d6"),
        "4k3/8/3R4/8/8/8/8/K7"
    );
    assert_eq!(board(&chess_with("captureMatrix=///.4!/"), fen, "d1d5"), "4k3/8/2nrp3/3R4/8/8/8/K7");
    assert_eq!(board(&chess_with("captureMatrix=///06"), fen, "d1d6"), "4k3/8/2n1p3/8/8/8/8/K7");
    assert_eq!(board(&chess_with("captureMatrix=///.Q6"), fen, "d1d6"), "4k3/8/2nQp3/8/8/8/8/K7");
    assert_eq!(board(&chess_with("spell=burn\ntrackPieces=2"), fen, "d1d5"), "4k3/8/2nrp3/8/8/8/8/K7");
    assert_eq!(moves_from(&after(&chess_with("spell=freeze\ntrackPieces=4"), fen, "d1d5"), "c6"), "");
    assert_eq!(moves_from(&after(&chess_with("spell=protect\ntrackPieces=2"), fen, ""), "d1d6"), "");
    let morphing = game(&CHESS.replace("g1\n", "g1\nmorph=/////!.B\n"));
    assert_eq!(moves_from(&morphing.start(), "b1"), "b1c3");
    assert_eq!(board(&morphing, "", "b1c3 b8c6"), "r1bqkbnr/pppppppp/2b5/8/8/2B5/PPPPPPPP/R1BQKBNR");
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let cases = [
        ("promoZon=2", "1:1:", "did you mean `promoZone`"),
        ("spell=brake", "1:7:", "`brake`"),
        ("spell=hide", "1:7:", "`hide`"),
        ("atomicCapture=3", "1:15:", "atomicCapture"),
        ("captureMatrix=.^", "1:16:", "`^`"),
        ("holdingsType=2", "1:14:", "a number"),
        ("royal=9", "1:7:", "from 1 to 6"),
        ("wolf::Nw::a3", "1:8:", "`w`"),
        ("wolf::N::a9", "1:10:", "`a9` is not a square"),
    ];
    for (line, place, words) in cases {
        assert_one_fault(&format!("{line}\n{CHESS}"), place, words);
    }
    assert_one_fault(&format!("{CHESS}files=10"), "7:1:", "before the piece lines");
    assert_one_fault(&format!("wolf::::a3\n{CHESS}"), "1:1: warning:", "cannot move");
    assert_eq!(faults(CHESS), [""; 0]);
}

#[test]
fn a_conversion_plays_the_same() {
    let text = format!("promoZone=2\npromoChoice=!P*QN\nholdingsType=-1\nbaring=0\nshuffle=N!BRQK\n{CHESS}");
    let converted = Rules::from_toml(&library("game.txt", &text).convert("game").unwrap()).unwrap();
    assert_same_play(&converted, &game(&text), 150);
}
