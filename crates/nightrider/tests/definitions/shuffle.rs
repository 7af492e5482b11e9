use std::collections::HashMap;

use nightrider::{Rng, Rules};

/// How often each pair of back ranks, Black's first, comes up.
fn deals(rules: &Rules, count: usize) -> HashMap<(String, String), usize> {
    let (mut rng, mut seen) = (Rng::with_seed(1), HashMap::new());
    for _ in 0..count {
        let fen = rules.shuffled_start(&mut rng).fen();
        let ranks: Vec<_> = fen.split(' ').next().unwrap().split('/').collect();
        *seen.entry((ranks[0].to_owned(), ranks[ranks.len() - 1].to_lowercase())).or_default() += 1;
    }
    seen
}

#[test]
fn chess960_has_960_starts_with_every_right() {
    let rules = Rules::named("fischerandom").unwrap();
    let seen = deals(&rules, 14_400);
    assert_eq!(seen.len(), 960);
    for ((black, white), times) in seen {
        assert!(black == white && times < 40, "{white} {times}");
        assert_eq!(white.replace(['n', 'b', 'q'], ""), "rkr");
        assert_eq!((white.find('b').unwrap() + white.rfind('b').unwrap()) % 2, 1);
    }
    let fen = rules.shuffled_start(&mut Rng::with_seed(2)).fen();
    assert_eq!(fen.split(' ').nth(2).unwrap().len(), 4, "{fen}");
}

#[test]
fn symmetry_is_kept_within_and_between_the_sides() {
    let game = |keys| {
        Rules::from_toml(&format!("extends = 'chess'\nshuffle = {{ pieces = ['n', 'b', 'q', 'k'], {keys} }}"))
            .unwrap()
    };
    let seen = deals(&game("symmetric = ['n', 'b'], black = 'rotate'"), 300);
    assert_eq!(seen.len(), 12);
    assert!(seen.keys().all(|(black, white)| black.chars().rev().eq(white.chars())));
    assert!(deals(&game("black = 'none'"), 20).keys().any(|(black, white)| black != white));
}

#[test]
fn a_game_without_groups_starts_as_usual() {
    let rules = Rules::named("chess").unwrap();
    assert_eq!(rules.shuffled_start(&mut Rng::with_seed(1)).fen(), rules.start().fen());
}
