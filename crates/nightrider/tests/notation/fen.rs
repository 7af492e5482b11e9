use crate::{played, position, rules};

#[test]
fn lenient_forms_are_written_in_full() {
    for (game, given, written) in [
        ("chess", "4k3/8/8/8/8/8/8/4K2R", "4k3/8/8/8/8/8/8/4K2R w - - 0 1"),
        ("chess", "\u{feff} 4k3/8/8/8/8/8/8/4K2R\tb  KQkq -\r\n", "4k3/8/8/8/8/8/8/4K2R b K - 0 1"),
        ("chess", "4k3/8/8/8/4P3/8/8/4K2R b H e3 3 0", "4k3/8/8/8/4P3/8/8/4K2R b K - 3 1"),
        ("chess", "4k3/8/8/8/8/8/8/RR2K3 w B - 0 1", "4k3/8/8/8/8/8/8/RR2K3 w B - 0 1"),
        ("fischerandom", "rk5r/8/8/8/8/8/8/RK5R w KQq", "rk5r/8/8/8/8/8/8/RK5R w HAa - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/PnQ w 0 9", "4k3/8/8/8/8/8/8/Q~3K3[QPn] w - - 0 9"),
        ("minishogi", "4k/5/+P4/5/K4[-] b 0 1", "4k/5/+P4/5/K4[] b - - 0 1"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/9/1HE1K4 w", "3k5/9/9/9/9/9/9/9/9/1NB1K4 w - - 0 1"),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 1 9 +2+0", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 1 9"),
        ("checkers", "7m/8/8/8/8/8/8/M7 b - - 0 1", "7m/8/8/8/8/8/8/M7 b"),
    ] {
        assert_eq!(position(game, given).fen(), written);
    }
}

#[test]
fn nonsense_is_refused_at_its_place() {
    for (fen, culprit, message) in [
        ("", "", "empty"),
        ("4k3/8/8/8/8/8/4K3 w", "4k3/8/8/8/8/8/4K3", "8 ranks"),
        ("4k3/8/8/9/8/8/8/4K3 w", "9", "rank 5 has 9 squares"),
        ("4k3/8/8/7/8/8/8/4K3 w", "7", "rank 5 has 7 squares"),
        ("4k3/8/8/3é4/8/8/8/4K3 w", "é", "not a piece"),
        ("4k3/8/8/3+P4/8/8/8/4K3 w", "+P", "not a piece"),
        ("4k3/8/8/8/8/8/8/4K3[Q] w", "Q", "no pieces in hand"),
        ("4k3/8/8/8/8/8/8/4K3 white", "white", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w KZ", "KZ", "rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "e9", "en-passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "-1", "clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "99999999999", "too large"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 2", "2", "end of the FEN"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 pases=1", "pases", "did you mean `passes`"),
        ("4k3/8/8/8/8/8/8/3KR3 w", "4k3/8/8/8/8/8/8/3KR3 w", "check"),
    ] {
        let error = rules("chess").parse_fen(fen, false).expect_err(fen);
        assert!(&fen[error.span.clone()] == culprit && error.message.contains(message), "{fen}: {error:?}");
    }
}

#[test]
fn state_without_a_field_follows_the_fields() {
    assert!(played("marseillais", "", "e4 a6").position().fen().ends_with(" made=1"));
    assert_eq!(played("go", "", "pass").position().fen(), "9/9/9/9/9/9/9/9/9 b passes=1");
    assert!(played("marad", "", "").position().fen().ends_with(" w - 0 0"));
    assert!(played("marad", "", "roll3 b5c5").position().fen().ends_with(" b 3 1 0"));

    let leaper = "extends = 'chess'\npieces.n.moves = 'NiD'";
    let back_home = played(leaper, "", "Nf3 e5 Ng1").position().clone();
    assert!(back_home.fen().ends_with(" moved=g1"), "{}", back_home.fen());
    assert_eq!(position(leaper, &back_home.fen()).hash(), back_home.hash());
}

#[test]
fn sfen_swaps_the_sides_and_counts_plies() {
    let position = position("shogi", "4k4/9/1+R4B2/9/9/9/9/9/4K4[PPppb] b - - 0 7");
    assert_eq!(position.sfen(), "4k4/9/1+R4B2/9/9/9/9/9/4K4 w 2P2pb 14");
    assert_eq!(position.rules().parse_sfen(&position.sfen()).unwrap().fen(), position.fen());
}
