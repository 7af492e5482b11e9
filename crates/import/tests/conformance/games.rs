//! The games beyond Fairy-Stockfish's: `conformance/games`.

use std::collections::HashMap;

use nightrider::{Rules, Side};
use serde::Deserialize;

use crate::corpus::{self, Check, Engines, check_all, position, same, same_moves};

/// Counts that keep routes with one effect apart, which we do not.
const OTHER_CONVENTION: &str = "+paths";

#[derive(Default)]
struct Games(HashMap<(String, String), Check<Engines>>);

impl Games {
    /// The game of a row, on a board of its position's size.
    fn load(&mut self, variant: &str, fen: &str) -> Check<Engines> {
        let name = variant.replace('+', "-");
        let ranks: Vec<_> = fen.split(' ').next().unwrap().split('/').collect();
        let runs = ranks[0].split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse::<usize>().ok());
        let files = runs.sum::<usize>() + ranks[0].matches(char::is_alphabetic).count();
        let board = format!("{files}x{}", ranks.len());
        let load = || {
            let rules = Rules::named(&name)?;
            if rules.definition().board == board {
                return Ok(rules);
            }
            let empty = vec![files.to_string(); ranks.len()].join("/");
            Rules::from_toml(&format!("extends = '{name}'\nboard = '{board}'\nstart = '{empty} w'"))
        };
        let loaded = self.0.entry((name.clone(), board.clone()));
        loaded.or_insert_with(|| load().map(Engines::new).map_err(|error| error.to_string())).clone()
    }
}

#[test]
#[ignore = "needs the reference data"]
fn perft() {
    let table = corpus::read("games/perft.tsv");
    let mut rows = corpus::perft_rows(&table);
    rows.retain(|row| !row.variant.ends_with(OTHER_CONVENTION));
    let mut games = Games::default();
    check_all(&rows, |row| row.variant, |row| row.check(&games.load(row.variant, row.fen)?));
}

#[derive(Deserialize)]
struct MoveList {
    variant: String,
    fen: String,
    moves: Vec<String>,
}

#[test]
#[ignore = "needs the reference data"]
fn moves() {
    let mut lists: Vec<MoveList> = corpus::json_lines(&corpus::read("games/moves.jsonl"));
    lists.retain(|list| !list.variant.ends_with(OTHER_CONVENTION));
    let mut games = Games::default();
    check_all(
        &lists,
        |list| &list.variant,
        |list| {
            games.load(&list.variant, &list.fen)?.check(|rules| {
                let position = position(rules, &list.fen, false)?;
                let within = |message| format!("{}: {message}", list.fen);
                same_moves(&position, &list.moves).map_err(within)?;
                // The data names the square of every double step, and we only where the game says so.
                let fields = |fen: &str| {
                    fen.split(' ')
                        .enumerate()
                        .filter(|&(i, _)| i != 3 || !position.passed().is_empty())
                        .map(|(_, field)| field.to_owned())
                        .collect::<Vec<_>>()
                };
                same("FEN", fields(&position.fen()), fields(&list.fen))?;
                position.spelled_moves().iter().try_for_each(|spelled| {
                    same(&spelled.uci, position.parse_move(&spelled.uci), Ok(spelled.mv)).map_err(within)?;
                    same(&spelled.san, position.parse_move(&spelled.san), Ok(spelled.mv)).map_err(within)
                })
            })
        },
    );
}

#[derive(Deserialize)]
struct Push {
    before: String,
    mover: String,
    from: String,
    direction: String,
    count: u8,
    after: String,
    score: [u16; 2],
}

#[test]
#[ignore = "needs the reference data"]
fn marad() {
    let pushes: Vec<Push> = corpus::json_lines(&corpus::read("games/marad.jsonl"));
    let engines = Engines::new(Rules::named("marad").unwrap());
    check_all(
        &pushes,
        |_| "marad",
        |push| {
            engines.check(|rules| {
                let grid = rules.grid();
                let fen = format!("{} {} {} 0 0", push.before, push.mover, push.count);
                let mut position = position(rules, &fen, false)?;
                let toward = |more, less| {
                    i8::from(push.direction.contains(more)) - i8::from(push.direction.contains(less))
                };
                let next =
                    grid.step(grid.parse(&push.from).unwrap(), (toward('e', 'w'), toward('n', 's'))).unwrap();
                let text = format!("{}{}", push.from, grid.name(next));
                position.play(position.parse_move(&text).map_err(|error| format!("{fen}: {error}"))?);
                let ours = (
                    position.fen().split(' ').next().unwrap().to_owned(),
                    Side::BOTH.map(|side| position.score(side)),
                );
                same(&format!("{fen}, {text}"), ours, (push.after.clone(), push.score))
            })
        },
    );
}
