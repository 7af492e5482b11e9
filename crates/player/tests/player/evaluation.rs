//! The derived values against what players of each game know.

use nightrider::Rules;
use nightrider_player::piece_values;

fn assert_ratios(game: &str, unit: &str, ratios: &[(&str, f64, f64)]) {
    let rules = Rules::named(game).unwrap();
    let value = |id| f64::from(piece_values(&rules)[rules.kind(id).unwrap().index()]);
    for &(id, low, high) in ratios {
        let ratio = value(id) / value(unit);
        assert!((low..=high).contains(&ratio), "{game}: {id} is worth {ratio:.2} of {unit}");
    }
}

#[test]
fn chess_values_are_the_familiar_ones() {
    assert_ratios("chess", "p", &[("n", 2.8, 3.6), ("b", 2.9, 3.7), ("r", 4.5, 5.6), ("q", 8.5, 10.5)]);
    assert_ratios("capablanca", "q", &[("a", 0.82, 0.98), ("c", 0.9, 1.05)]);
}

#[test]
fn lame_and_hopping_pieces_are_discounted() {
    assert_ratios(
        "xiangqi",
        "r",
        &[("n", 0.4, 0.52), ("c", 0.43, 0.57), ("a", 0.15, 0.27), ("p", 0.07, 0.15)],
    );
}

#[test]
fn drops_flatten_the_scale() {
    assert_ratios("crazyhouse", "n", &[("q", 1.8, 2.5), ("r", 1.1, 1.6)]);
    assert_ratios("shogi", "g", &[("p", 0.15, 0.3), ("s", 0.8, 0.99), ("b", 1.3, 1.9), ("r", 1.6, 2.3)]);
}
