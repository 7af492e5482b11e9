//! What happens where two mechanisms meet, as the manual's table says.

use nightrider::{Position, Rules, Side};

/// Plays a move on a board with rooks, inert stones `s`, casters `c` and iron pieces `i`.
fn play(rules: &str, start: &str, text: &str) -> Result<Position, nightrider::notation::MoveError> {
    let definition = format!(
        "board = '5x3'\nstart = '{start}'\n{rules}\npieces.r.moves = 'R'\npieces.s = {{}}\npieces.c = {{}}\npieces.i.iron = true"
    );
    let mut position = Rules::from_toml(&definition).unwrap().start();
    position.play(position.parse_move(text)?);
    Ok(position)
}

fn board(rules: &str, start: &str, text: &str) -> String {
    play(rules, start, text).unwrap().fen().split(' ').next().unwrap().into()
}

const BURN: &str = "spells = { by = 'c', effect = 'burn' }";
const PROTECT: &str = "spells = { by = 'c', effect = 'protect', area = 'W' }";
const PUSH: &str = "pieces.r.push = {}";

#[test]
fn iron_and_protected_pieces_survive_every_side_effect() {
    let cases = [
        ("blasts = {}", "2i2/R1s2/2s2", "a2c2", "2i2/5/5", "5/5/5"),
        (&*format!("blasts = {{}}\n{PROTECT}"), "2sc1/R1s2/5", "a2c2", "2s2/5/5", "5/5/5"),
        ("conversion = {}", "2i2/R4/2s2", "a2b2", "2i2/1R3/2S2", "2I2/1R3/2S2"),
        ("enclosure = {}", "isS2/S4/1R3", "b1b2", "i1S2/SR3/5", "2S2/SR3/5"),
        (
            &*format!("{BURN}\npieces.j = {{ moves = 'R', iron = true }}"),
            "4c/J4/5",
            "a2d2",
            "4c/3J1/5",
            "4c/5/5",
        ),
    ];
    for (rules, start, text, spared, unspared) in cases {
        assert_eq!(board(rules, start, text), spared, "{rules}");
        assert_eq!(
            board(&format!("{rules}\nside_effects.spare_immune = false"), start, text),
            unspared,
            "{rules}"
        );
    }
}

#[test]
fn a_piece_that_is_brought_to_a_square_arrives_there_as_the_mover_does() {
    let cases = [
        (&*format!("{BURN}\n{PUSH}"), "3c1/RS3/5", "a2b2", "3c1/1R3/5", "3c1/1RS2/5"),
        (&*format!("{BURN}\npieces.j = 'udD'"), "c4/J1S2/5", "a2c2", "c4/2J2/5", "c4/S1J2/5"),
        (&*format!("enclosure = {{}}\n{PUSH}"), "2SsS/1RS2/5", "b2c2", "2S1S/2RS1/5", "2SsS/2RS1/5"),
        ("enclosure = {}\nwalls = {}", "sS3/5/4R", "e1d1,d1a2", "1S3/*4/3R1", "sS3/*4/3R1"),
        (&*format!("{BURN}\nhands.gating = true"), "5/1c3/R4[S] w A", "a1e1s", "5/1c3/4R[]", "5/1c3/S3R[]"),
    ];
    for (rules, start, text, all, only_mover) in cases {
        assert_eq!(board(rules, start, text), all, "{rules}");
        assert_eq!(
            board(&format!("{rules}\nside_effects.all_arrivals = false"), start, text),
            only_mover,
            "{rules}"
        );
    }
}

#[test]
fn a_gated_piece_scores_where_it_enters() {
    let position =
        play("hands.gating = true\nscoring = { piece = 's', arrives = 'a1' }", "4s/5/R4[S] w A", "a1e1s")
            .unwrap();
    assert_eq!(position.score(Side::White), 1);
}

#[test]
fn a_wall_can_stand_where_the_blast_has_made_room() {
    assert_eq!(board("blasts = {}\nwalls = {}", "2s2/R1s2/4s", "a2c2,c2c3"), "2*2/5/4s");
    assert!(play("blasts = {}\nwalls.before_blasts = true", "2s2/R1s2/4s", "a2c2,c2c3").is_err());
}

#[test]
fn converting_restarts_the_quiet_move_count() {
    let clock = |rules, text| play(rules, "5/R4/2s2 w - - 7 1", text).unwrap().clock();
    assert_eq!([clock("conversion = {}", "a2b2"), clock("conversion = {}", "a2a3")], [0, 8]);
    assert_eq!(clock("conversion.resets_clock = false", "a2b2"), 8);
}

#[test]
fn a_definition_of_the_first_format_plays_as_it_did() {
    let text = "extends = 'chess'\nstart = 'k7/8/3n4/3r4/8/8/3R4/K7 w'\npieces.n.iron = true\nblasts = {}";
    let knights = [1, 2].map(|format| {
        let mut position = Rules::from_stored(text, format).unwrap().start();
        position.play(position.parse_move("d2d5").unwrap());
        position.pieces(Side::Black).len() - 1
    });
    assert_eq!(knights, [0, 1]);
}
