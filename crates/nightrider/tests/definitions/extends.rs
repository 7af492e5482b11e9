use nightrider::definition::{Definition, Document, Games, LoadError, MAX_ANCESTORS, Parent, Sided, Source};
use nightrider::{Rules, catalog};

use crate::read;

struct Files(Vec<Source>);

impl Games for Files {
    fn find(&self, name: &str) -> Option<Parent> {
        self.0.iter().find(|source| source.toml_name() == name).cloned().map(Parent::Toml)
    }

    fn names(&self) -> Vec<String> {
        self.0.iter().map(Source::toml_name).collect()
    }
}

/// Loads the first of the files.
fn load(files: &[(&str, &str)]) -> Result<Definition, LoadError> {
    let files = Files(files.iter().map(|&(file, text)| Source::new(Some(file), text)).collect());
    Ok(Document::from_toml(files.0[0].clone(), &files)?.definition)
}

#[test]
fn tables_merge_and_lists_replace() {
    let game = read("extends = 'chess'\npieces.p.moves = 'fW'\npieces.z = 'Z'\nending.stalemate = 'win'");
    let pawn = &game.pieces["p"];
    assert_eq!(pawn.moves.0, ["fW".into()]);
    assert!(pawn.pawn && pawn.promotes.len() == 1);
    assert_eq!(game.ending.quiet_moves, 50);
    assert_eq!(game.pieces.keys().cloned().collect::<String>(), "pnbrqkz");
}

#[test]
fn a_game_does_not_inherit_its_identity() {
    let game = load(&[("games/mine.toml", "extends = 'Chess'")]).unwrap();
    assert_eq!((game.name.as_str(), game.title, game.description), ("mine", None, None));
    assert_eq!(game.family.as_deref(), Some("Chess"));
}

#[test]
fn false_removes_but_stays_a_value_for_a_switch() {
    let game = read(
        "extends = 'xiangqi'
        zones.across = false
        ending.repetition.chase = false
        pieces = { c = false, a.zone = false, p.resets_clock = false }",
    );
    assert!(!game.zones.contains_key("across") && !game.pieces.contains_key("c"));
    assert!(game.ending.repetition.chase.is_none() && game.pieces["a"].zone.is_none());
    assert_eq!(game.pieces["p"].resets_clock, Some(Sided::Both(false)));
}

#[test]
fn goals_are_added_unless_replaced() {
    let goal = "[[goals]]\nwin.reaches = 'a1'";
    assert_eq!(read(&format!("extends = 'jesonmor'\n{goal}")).goals.len(), 3);
    assert_eq!(read(&format!("extends = 'jesonmor'\nreplace_goals = true\n{goal}")).goals.len(), 1);
}

#[test]
fn an_inherited_switch_can_be_unset_and_written() {
    let checkers = catalog::definition("checkers").unwrap();
    let mut game = Definition { name: "mine".into(), ..checkers.clone() };
    game.pieces["m"].resets_clock = None;
    game.description = Some("Two lines,\nwith \"quotes\" and a \\.".into());
    assert_eq!(read(&game.to_toml(Some(&checkers))), game);
}

#[test]
fn loaded_games_win_over_the_catalogue_but_not_over_themselves() {
    let own_chess = ("chess.toml", "extends = 'chess'\nending.quiet_moves = 7");
    assert_eq!(load(&[("a.toml", "extends = 'chess'"), own_chess]).unwrap().ending.quiet_moves, 7);
    assert_eq!(load(&[("a.toml", "extends = 'crazyhouse'"), own_chess]).unwrap().ending.quiet_moves, 50);
}

#[test]
fn cycles_and_long_chains_are_refused() {
    let error = load(&[("a.toml", "extends = 'b'"), ("b.toml", "\nextends = 'a'")]).unwrap_err();
    assert_eq!(error.to_string(), "b.toml:2:11: a game cannot extend itself: a extends b extends a");

    let chain = |ancestors: usize| {
        let text = |n| if n < ancestors { format!("extends = 'g{}'", n + 1) } else { String::new() };
        let files: Vec<_> = (0..=ancestors).map(|n| (format!("g{n}.toml"), text(n))).collect();
        load(&files.iter().map(|(file, text)| (file.as_str(), text.as_str())).collect::<Vec<_>>())
    };
    assert!(chain(MAX_ANCESTORS).is_ok());
    assert!(chain(MAX_ANCESTORS + 1).unwrap_err().to_string().contains("limited to a chain of 32"));
}

#[test]
fn jeson_mor_changes_size_in_three_lines() {
    let rules =
        Rules::from_toml("extends = 'jesonmor'\nboard = '5x5'\nstart = 'nnnnn/5/5/5/NNNNN w'").unwrap();
    let mut position = rules.start();
    for text in ["b1c3", "a5b3", "c3b1"] {
        assert_eq!(position.result(), None);
        position.play(position.parse_move(text).unwrap());
    }
    assert_eq!(position.result().unwrap().score(), "1-0");
}

#[test]
fn a_written_game_names_its_format_where_that_matters() {
    let written = |text| nightrider::Rules::from_toml(text).unwrap().definition().to_toml(None);
    assert!(written("extends = 'atomic'").starts_with("name = "));
    assert!(
        written("extends = 'atomic'\npieces.n.iron = true").starts_with("# Definition format 2\nname = ")
    );
}
