use std::collections::HashSet;

use nightrider::{Effect, Origin, Piece, Rules, Side, Square, catalog};
use nightrider_draw::*;

fn piece(rules: &Rules, id: &str) -> Piece {
    Piece::new(Side::White, rules.kind(id).unwrap())
}

/// A picture without its label.
fn shapes(svg: &str) -> &str {
    svg.split_once('>').unwrap().1
}

fn chess_with(text: &str) -> Rules {
    Rules::from_toml(&format!("name = 'test'\nextends = 'chess'\n{text}")).unwrap()
}

#[test]
fn no_two_pieces_of_a_game_look_alike() {
    for name in catalog::names() {
        let rules = Rules::named(&name).unwrap();
        let (set, mut seen) =
            (PieceSet::new(&rules, View { latin: true, ..View::default() }), HashSet::new());
        for (side, kind) in rules.kinds().flat_map(|kind| Side::BOTH.map(|side| (side, kind))) {
            let svg = set.svg(Piece::new(side, kind));
            assert!(seen.insert(shapes(&svg).to_owned()), "{name}: {side:?} {}", rules.id(kind));
            assert!(!svg.contains("<text"), "{name} needs a font");
        }
    }
}

#[test]
fn art_beats_the_name_and_the_name_beats_the_moves() {
    for (definition, art) in [
        ("{ moves = 'NB' }", "archbishop"),
        ("{ moves = 'N0' }", "nightrider"),
        ("{ moves = 'NB', name = 'Hawk' }", "eagle"),
        ("{ moves = 'NB', name = 'Hawk', art = 'ship' }", "ship"),
        ("{ moves = 'B2', name = 'Flying Dragon' }", "dragon"),
    ] {
        let rules = chess_with(&format!("pieces.x = {definition}"));
        let svg = piece_svg(&rules, piece(&rules, "x"), View::default());
        assert_eq!(shapes(&svg), shapes(&art_svg(art, false).unwrap()), "{definition}");
    }
}

#[test]
fn a_token_is_marked_with_its_moves() {
    let rules = chess_with("pieces.x = { moves = 'fRbF' }");
    let svg = piece_svg(&rules, piece(&rules, "x"), View::default());
    let angles: Vec<_> = svg.split("rotate(").skip(1).map(|rest| rest.split_once(' ').unwrap().0).collect();
    assert_eq!(angles, ["0", "135", "225"]);
}

#[test]
fn a_flipped_piece_bears_its_own_character() {
    let rules = Rules::named("shogi").unwrap();
    let tokin = piece(&rules, "g").with_origin(Origin::Flipped(rules.kind("p").unwrap()));
    assert!(piece_svg(&rules, tokin, View::default()).contains(">と<"));
}

#[test]
fn a_definitions_words_stay_text() {
    let rules = chess_with(
        r#"title = "\"><script>\u0001"
        look.pieces = "discs"
        pieces.k = { name = "\"><script>", symbol = "<script>" }"#,
    );
    let view = View::default();
    for svg in [position_svg(&rules.start(), view), piece_diagram_svg(&rules, piece(&rules, "k"), view)] {
        assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script") && !svg.contains('\u{1}'));
        #[cfg(feature = "png")]
        assert!(png(&svg).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn goals_and_palaces_are_marked() {
    let sizes = |name| {
        marked_zones(&Rules::named(name).unwrap()).iter().map(|mark| mark.squares.len()).sum::<usize>()
    };
    assert_eq!(["chess", "jesonmor", "kingofthehill", "xiangqi"].map(sizes), [0, 1, 4, 18]);
}

#[test]
fn a_cannon_is_shown_with_screens() {
    let rules = Rules::named("xiangqi").unwrap();
    let screens =
        |id| piece_diagram_svg(&rules, piece(&rules, id), View::default()).matches(r#"r="26""#).count();
    assert_eq!((screens("c"), screens("r")), (4, 0));
}

#[test]
fn a_capture_on_the_way_is_a_cross() {
    let [at, victim, to] = [0, 4, 8].map(Square::from_index);
    let effects = &[Effect { from: at, to, captures: [victim].into_iter().collect(), displaced: None }];
    let diagram = MoveDiagram {
        files: 3,
        ranks: 3,
        at,
        side: Side::White,
        betza: "fcafmF",
        friends: &[],
        foes: &[victim],
        effects,
    };
    let svg = move_diagram_svg(&diagram);
    assert!(svg.contains("M135 135l30 30") && svg.contains(r#"cx="250" cy="50" r="17""#));
}
