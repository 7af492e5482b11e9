use nightrider::notation::Style::*;

use crate::{played, position};

#[test]
fn each_tradition_is_written_and_read() {
    let shogi = "3k5/9/1+R4B2/9/9/9/3G1G3/9/4K4[S] w";
    let xiangqi = "4k4/9/9/2P3P2/2P3P2/9/4P4/R8/R7C/3K5 w";
    for (game, fen, uci, style, text) in [
        ("chess", "", "g1f3", Lan, "Ng1-f3"),
        ("shogi", shogi, "b7b9", HodgesNumber, "+R-81"),
        ("shogi", shogi, "g7h8", Hodges, "B-2b="),
        ("shogi", shogi, "g7h8+", Hosking, "B22+"),
        ("shogi", shogi, "d3e3", Hosking, "G67-57"),
        ("shogi", shogi, "S@a1", Hosking, "S'99"),
        ("janggi", "", "b1c3", Janggi, "H02-83"),
        ("xiangqi", "", "h3e3", Wxf, "C2=5"),
        ("xiangqi", xiangqi, "a3a4", Wxf, "R++1"),
        ("xiangqi", xiangqi, "c6b6", Wxf, "27=8"),
        ("xiangqi", "4k4/4a4/9/9/9/2B6/9/9/9/2BK5 w", "c5e3", Wxf, "E7-5"),
        ("makruk", "", "b1d2", ThaiSan, "ม-ง๒"),
        ("makruk", "", "h3h4", ThaiLan, "บ ญ๓-ญ๔"),
    ] {
        let position = position(game, fen);
        let mv = position.parse_move(uci).unwrap();
        assert_eq!(position.notate(mv, style), text);
        assert_eq!(position.parse_notated(text, style), Ok(mv));
    }
}

#[test]
fn thai_names_a_promoted_pawn() {
    let game = played("makruk", "4k3/8/8/P7/8/8/8/K7 w", "a6=M Kf8 Mb7 Kg8");
    assert_eq!(game.position().notate(game.position().parse_move("Mc6").unwrap(), ThaiSan), "ง-ค๖");
}
