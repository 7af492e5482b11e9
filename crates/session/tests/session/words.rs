//! The rules in words.

use nightrider::{Rules, catalog};
use nightrider_session::words;

#[test]
fn every_game_and_piece_of_the_catalogue_is_told_in_sentences() {
    for name in catalog::names() {
        let rules = Rules::named(&name).unwrap();
        let pieces = rules.kinds().map(|kind| words::moves(&rules, kind));
        for sentences in pieces.chain([words::play(&rules), words::ends(&rules)]) {
            assert!(!sentences.is_empty(), "{name}");
            for text in sentences {
                assert!(!text.starts_with(char::is_lowercase) && text.ends_with('.'), "{name}: {text}");
            }
        }
    }
}

#[test]
fn a_pieces_own_rules_name_its_zones_for_both_sides() {
    let rules = Rules::named("chess").unwrap();
    let said = words::special_rules(&rules, rules.kind("p").unwrap()).join(" ");
    assert!(said.contains("with a move that ends on rank 8 (for Black, rank 1)."), "{said}");
}
