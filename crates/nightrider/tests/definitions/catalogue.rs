use nightrider::definition::Definition;
use nightrider::{Rules, catalog};

use crate::read;

fn all() -> Vec<Definition> {
    catalog::names()
        .iter()
        .map(|name| catalog::definition(name).unwrap_or_else(|error| panic!("{error}")))
        .collect()
}

#[test]
fn every_game_compiles() {
    let errors: Vec<_> =
        catalog::names().iter().filter_map(|name| Some(Rules::named(name).err()?.to_string())).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}

#[test]
fn every_game_is_presentable() {
    for (game, name) in all().iter().zip(catalog::names()) {
        assert_eq!(game.name, name);
        assert!(game.title.is_some() && game.family.is_some() && game.description.is_some(), "{name}");
        assert!(game.pieces.values().all(|piece| piece.name.is_some()), "{name}");
    }
}

#[test]
fn summaries_agree_with_whole_definitions() {
    assert_eq!(catalog::summaries(), all().iter().map(catalog::Summary::from).collect::<Vec<_>>());
}

#[test]
fn every_game_reads_back_alone_and_over_any_parent() {
    let games = all();
    let parents = ["chess", "shogi", "xiangqi", "jesonmor", "checkers", "go"]
        .map(|name| catalog::definition(name).ok());
    for (game, other) in games.iter().zip(games.iter().cycle().skip(7)) {
        for parent in parents.iter().map(Option::as_ref).chain([None, Some(other)]) {
            let text = game.to_toml(parent.filter(|parent| parent.name != game.name));
            let back = read(&text);
            assert_eq!(&back, game, "{text}");
            if game.hands.drops && game.notation.hand_order.is_none() {
                assert!(back.pieces.keys().eq(game.pieces.keys()), "{text}");
            }
        }
    }
}

#[test]
fn written_toml_shows_only_what_differs() {
    let [chess, game] = ["chess", "nightrider"].map(|name| catalog::definition(name).unwrap());
    let source = catalog::source("nightrider").unwrap();
    assert_eq!(game.to_toml(Some(&chess)), format!("name = \"nightrider\"\n{source}"));
}
