use nightrider::notation::MoveError;

use crate::position;

const PUSHER: &str = "extends = 'chess'\npieces.r.push = { alone = true }";
const SWAPPER: &str = "extends = 'chess'\npieces.n.moves = 'WcuW'";
const PASSER: &str = "extends = 'chess'\ncheck.enforced = false\nturn.pass = 'always'\npieces.k.push = {}";
const WIDE: &str = "board = '26x3'\nstart = '22(LN)1(LN)1/26/23(ln)2 w'\npieces.ln = 'KD'";

#[test]
fn moves_have_their_spellings() {
    for (game, fen, typed, uci, san) in [
        ("chess", "", "Ng1-f3!?", "g1f3", "Nf3"),
        ("chess", "4k3/8/8/8/8/8/8/R3K2R w KQ", "0-0", "e1g1", "O-O"),
        ("chess", "4k3/8/8/8/8/8/8/R3K2R w KQ", "e1a1", "e1c1", "O-O-O"),
        ("chess", "4k3/8/8/8/8/8/8/R3K2R w KQ", "h1h8+", "h1h8", "Rh8+"),
        ("fischerandom", "4k3/8/8/8/8/8/8/RK6 w A", "O-O-O", "b1a1", "O-O-O"),
        ("chess", "1r2k3/P7/8/8/8/8/8/4K3 w", "axb8Q", "a7b8q", "axb8=Q+"),
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6e.p.", "e5d6", "exd6"),
        ("chess", "7k/8/8/8/Q1Q5/8/2Q5/K7 w", "c4b3", "c4b3", "Qc4b3"),
        ("chess", "k3r3/8/8/8/8/8/4N3/1N2K3 w", "Nbc3", "b1c3", "Nc3"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[NP] w", "@e4", "P@e4", "P@e4"),
        ("shogi", "k8/9/6B2/9/9/9/9/9/4K4[] w", "g7h8+", "g7h8+", "Bh8=H"),
        ("shogi", "k8/9/6B2/9/9/9/9/9/4K4[] w", "g7h8=", "g7h8", "Bh8"),
        ("shogi", "k8/9/6B2/9/9/9/9/9/4K4[] w", "Bh8+", "g7h8+", "Bh8=H"),
        ("shogi", "k8/9/4R4/9/9/9/9/9/4K4[] w", "Re9+", "e7e9", "Re9+"),
        ("shogi", "k8/6P2/9/9/9/9/9/9/4K4[] w", "Pg9+", "g8g9+", "Pg9=G"),
        ("xiangqi", "", "Nc3", "b1c3", "Hc3"),
        ("seirawan", "4k3/8/8/8/8/8/8/4K2R[E] w K", "h1e1e", "h1e1e", "O-O/Eh1"),
        ("duck", "", "e4,e5", "e2e4,e4e5", "e4,e5"),
        ("janggi", "", "pass", "e2e2", "Ke2"),
        ("go", "", "e5", "@e5", "@e5"),
        ("go", "", "--", "pass", "pass"),
        ("marad", "", "roll3", "roll3", "roll3"),
        ("marad", "9/9/9/9/1K5k1/9/9/9/9 w 3 0 0", "b5e5", "b5c5", "Kc5"),
        ("checkers", "8/8/5m2/8/3m4/2M5/8/8 w", "c3e5,e5g7", "c3g7xd4xf6", "Mxg7xd4xf6"),
        ("checkers", "8/8/5m2/8/3m4/2M5/8/8 w", "c3xe5xg7", "c3g7xd4xf6", "Mxg7xd4xf6"),
        ("checkers", "8/8/5m2/8/3m4/2M5/8/8 w", "c3g7", "c3g7xd4xf6", "Mxg7xd4xf6"),
        (PUSHER, "7k/8/8/8/8/8/8/Rn5K w", "a1b1", "a1b1", "Rxb1"),
        (PUSHER, "7k/8/8/8/8/8/8/Rn5K w", "a1b1:push", "a1b1:push", "Rb1:push"),
        (PASSER, "7k/8/8/8/8/8/8/1KK5 w", "--", "pass", "pass"),
        (SWAPPER, "7k/8/8/8/8/8/8/Nn5K w", "a1b1", "a1b1", "Nxb1"),
        (SWAPPER, "7k/8/8/8/8/8/8/Nn5K w", "a1b1:b1a1", "a1b1:b1a1", "Nb1:b1a1"),
        (WIDE, "", "(LN)wx2", "w3x2", "LNw3x2"),
        (WIDE, "22(LN)3/23(ln)2/26 w", "w3x2", "w3x2", "LNxx2"),
    ] {
        let position = position(game, fen);
        let mv = position.parse_move(typed).unwrap();
        assert_eq!((&*position.uci(mv), &*position.san(mv)), (uci, san));
        assert_eq!([uci, san].map(|text| position.parse_move(text)), [Ok(mv), Ok(mv)]);
    }
}

#[test]
fn errors_tell_unreadable_from_illegal_from_ambiguous() {
    let position = position("chess", "4k3/P7/8/3p4/4P3/8/8/1N2KN2 w");
    for text in ["", "é", "Zf3", "e2e9", "e4e5e6", "N@", "(", "e4,"] {
        assert!(matches!(position.parse_move(text), Err(MoveError::Invalid(_))), "{text}");
    }
    for text in
        ["a7a8", "a8=K", "d5", "Nxc3", "O-O", "e4e5+", "e4e5q", "e1e1", "pass", "Q@e2", "roll1", "e4e5,e5e6"]
    {
        assert!(matches!(position.parse_move(text), Err(MoveError::Illegal(_))), "{text}");
    }
    assert!(matches!(position.parse_move("Nd2"), Err(MoveError::Ambiguous(text)) if text.contains("b1d2")));
}
