//! Interactive Diagram definitions as their authors published them.

use nightrider::notation::fen;
use nightrider::{Rules, Side};
use nightrider_import::Library;
use serde::Deserialize;

use crate::corpus::{self, Check, check_all, same};

#[derive(Deserialize)]
struct Expected {
    file: String,
    files: u8,
    ranks: u8,
    board: String,
    royal: Vec<String>,
    types: Vec<Type>,
    white_moves: usize,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Type {
    name: String,
    id: String,
    betza: String,
    hand: u16,
}

#[test]
#[ignore = "needs the reference data"]
fn published_definitions() {
    let check = |expected: &Expected| {
        let mut library = Library::new();
        library.add(&expected.file, &corpus::read(&format!("diagram/{}", expected.file)));
        let name = &library.names()[0];
        compare(&library.load(name).map_err(|error| error.to_string())?, expected)?;
        let converted = library.convert(name).and_then(|toml| Rules::from_toml(&toml));
        compare(&converted.map_err(|error| error.to_string())?, expected)
    };
    check_all(&corpus::json_lines(&corpus::read("diagram/expected.jsonl")), |expected| &expected.file, check);
}

fn compare(rules: &Rules, expected: &Expected) -> Check {
    let start = rules.start();
    same("the size", (rules.grid().files(), rules.grid().ranks()), (expected.files, expected.ranks))?;
    same("the board", &fen::write_board(rules, rules.start_board()), &expected.board)?;
    let name = |kind| rules.piece_name(kind).to_lowercase();
    let royal: Vec<_> = rules.kinds().filter(|&kind| rules.piece(kind).royal).map(name).collect();
    same("royal", &royal, &expected.royal)?;
    same("the number of types", rules.kinds().len(), expected.types.len())?;
    for (index, (kind, theirs)) in rules.kinds().zip(&expected.types).enumerate() {
        let is_repeated = expected.types[..index].iter().any(|earlier| earlier.id == theirs.id);
        let ours = Type {
            name: name(kind),
            id: if is_repeated { theirs.id.clone() } else { rules.id(kind).to_uppercase() },
            betza: rules.piece(kind).moves[0].betza.clone(),
            hand: start.in_hand(Side::Black, kind),
        };
        same("a type", &ours, theirs)?;
    }
    let moves = start.pieces(Side::White).iter().map(|from| start.pseudo_moves(from).unwrap().len()).sum();
    same("the number of moves", moves, expected.white_moves)?;
    same("the outcome", start.goal_outcome(), None)
}
