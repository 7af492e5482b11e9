//! The built-in sections against their twins in the catalogue.

use nightrider::{Rules, catalog};
use nightrider_import::{built_in_names, catalogue_name};

use crate::{assert_same_play, library};

#[test]
fn each_built_in_section_plays_as_its_twin_and_converts() {
    assert_eq!(built_in_names().count(), 121);
    for name in built_in_names() {
        let library = library("variants.ini", &format!("[child:{name}]\n"));
        assert_eq!(library.check(), [], "{name}");
        let imported = library.load("child").unwrap();
        let twin = Rules::named(&catalogue_name(name).unwrap()).unwrap();
        assert_eq!(imported.definition().goals, twin.definition().goals, "{name}");
        assert_eq!(imported.definition().ending, twin.definition().ending, "{name}");
        for plies in [60, 200] {
            assert_same_play(&imported, &twin, plies);
        }
        let converted = Rules::from_toml(&library.convert("child").unwrap()).unwrap();
        assert_same_play(&converted, &imported, 40);
    }
}

#[test]
fn each_twin_is_described_and_names_its_pieces() {
    for name in built_in_names() {
        let game = catalog::definition(name).unwrap();
        assert!(game.title.is_some() && game.family.is_some() && game.description.is_some(), "{name}");
        assert!(game.pieces.values().all(|piece| piece.name.is_some()), "{name}");
    }
}
