//! Stored games and their moves.

use rusqlite::{Connection, OptionalExtension, params};

use super::{Result, Store};

pub struct StoredGame {
    pub definition: String,
    pub start: String,
    pub chess960: bool,
    /// The date, as PGN writes it. The database sets it.
    pub created: String,
    /// The seats, the seed of the dice, and what the players have asked and agreed, as JSON.
    pub state: String,
    pub moves: Vec<String>,
    /// How it has ended, as JSON. It is stored so that a later release cannot judge the game differently.
    pub ending: Option<String>,
}

impl StoredGame {
    /// About the room that it takes in the file.
    pub fn bytes(&self) -> usize {
        const ROW: usize = 32;
        self.start.len() + self.moves.iter().map(|text| ROW + text.len()).sum::<usize>()
    }
}

/// The record of a game becomes its first `keep` moves, then `added`.
pub struct Change {
    pub keep: usize,
    /// Without it, a stored move that is in the way is an error.
    pub takes_back: bool,
    pub added: Vec<String>,
    pub state: Option<String>,
}

impl Store {
    pub async fn add_game(&self, id: String, game: StoredGame) -> Result<()> {
        self.run(move |db| {
            db.prepare_cached(
                "INSERT INTO games (id, definition, start, chess960, state) VALUES (?, ?, ?, ?, ?)",
            )?
            .execute(params![id, game.definition, game.start, game.chess960, game.state])?;
            add_moves(db, &id, 0, &game.moves)
        })
        .await
    }

    pub async fn game(&self, id: String) -> Result<Option<StoredGame>> {
        self.run(move |db| {
            let mut moves = db.prepare_cached("SELECT move FROM moves WHERE game = ? ORDER BY number")?;
            let moves = moves.query_map([&id], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
            let query = "SELECT definition, start, chess960, created, state, ending FROM games WHERE id = ?";
            db.prepare_cached(query)?
                .query_row([&id], |row| {
                    let (definition, start, chess960, created, state, ending) = row.try_into()?;
                    Ok(StoredGame { definition, start, chess960, created, state, moves, ending })
                })
                .optional()
        })
        .await
    }

    /// `ending` is the game's end after the change, if it has one.
    pub async fn change_game(&self, id: String, change: Change, ending: Option<String>) -> Result<()> {
        self.run(move |db| {
            if change.takes_back {
                db.execute(
                    "DELETE FROM moves WHERE game = ? AND number >= ?",
                    params![id, change.keep as u32],
                )?;
            }
            if let Some(state) = change.state {
                db.prepare_cached("UPDATE games SET state = ? WHERE id = ?")?.execute([&state, &id])?;
            }
            add_moves(db, &id, change.keep, &change.added)?;
            set_ending(db, &id, ending)
        })
        .await
    }

    pub async fn end_game(&self, id: String, ending: String) -> Result<()> {
        self.run(move |db| set_ending(db, &id, Some(ending))).await
    }
}

fn set_ending(db: &Connection, id: &str, ending: Option<String>) -> rusqlite::Result<()> {
    let mut update = db.prepare_cached("UPDATE games SET ending = ?2 WHERE id = ?1 AND ending IS NOT ?2")?;
    update.execute(params![id, ending]).map(drop)
}

fn add_moves(db: &Connection, id: &str, first: usize, moves: &[String]) -> rusqlite::Result<()> {
    let mut insert = db.prepare_cached("INSERT INTO moves VALUES (?, ?, ?)")?;
    (first as u32..)
        .zip(moves)
        .try_for_each(|(number, text)| insert.execute(params![id, number, text]).map(drop))
}
