//! Stored definitions, and the designs among them.

use nightrider::catalog;
use nightrider::definition::{Document, FORMAT};
use rusqlite::{Connection, OptionalExtension, params};

use super::{Result, Store};
use crate::digest::digest;

#[derive(Clone)]
pub struct StoredDefinition {
    /// The whole definition of one game, which extends nothing and has no comments.
    pub toml: String,
    /// The version of the definition format that `toml` is written in.
    pub format: u32,
    /// The game of the catalogue that its author extended, by which it can be shown briefly.
    pub parent: Option<String>,
}

impl StoredDefinition {
    pub fn of(document: &Document) -> StoredDefinition {
        let parent = document.extends.clone().filter(|parent| catalog::source(parent).is_some());
        StoredDefinition { toml: document.definition.to_toml(None), format: FORMAT, parent }
    }

    pub fn digest(&self) -> String {
        digest(&[&self.toml, &self.format.to_string(), self.parent.as_deref().unwrap_or_default()])
    }
}

/// Where a definition has come from, and whether it is still on offer.
pub enum Availability {
    /// The copy that keeps the games of a listed game under the rules they began with.
    Listed,
    Shared,
    Withdrawn {
        is_played: bool,
    },
}

impl Store {
    pub async fn definition(&self, key: String) -> Result<Option<(StoredDefinition, Availability)>> {
        let query =
            "SELECT toml, format, parent, withdrawn, EXISTS (SELECT * FROM games WHERE definition = ?1)
            FROM definitions LEFT JOIN designs USING (key) WHERE key = ?1";
        self.run(move |db| {
            db.prepare_cached(query)?
                .query_row([key], |row| {
                    let (toml, format, parent, withdrawn, is_played) = row.try_into()?;
                    let availability = match withdrawn {
                        None => Availability::Listed,
                        Some(false) => Availability::Shared,
                        Some(true) => Availability::Withdrawn { is_played },
                    };
                    Ok((StoredDefinition { toml, format, parent }, availability))
                })
                .optional()
        })
        .await
    }

    pub async fn add_listed(&self, key: String, definition: StoredDefinition) -> Result<()> {
        self.run(move |db| add_definition(db, &key, &definition)).await
    }

    /// Returns `key`, or the key under which this author shares the same definition already.
    pub async fn add_design(
        &self,
        key: String,
        definition: StoredDefinition,
        author: String,
    ) -> Result<String> {
        let query = "SELECT key FROM designs JOIN definitions USING (key)
            WHERE author = ? AND NOT withdrawn AND toml = ? AND format = ?";
        self.run(move |db| {
            let same = params![author, definition.toml, definition.format];
            if let Some(known) = db.query_row(query, same, |row| row.get(0)).optional()? {
                return Ok(known);
            }
            add_definition(db, &key, &definition)?;
            db.execute("INSERT INTO designs (key, author) VALUES (?, ?)", [&key, &author])?;
            Ok(key)
        })
        .await
    }

    /// If there is such a design, the digest of its token. Those from schema 1 have none.
    pub async fn author(&self, key: String) -> Result<Option<Option<String>>> {
        let query = "SELECT author FROM designs WHERE key = ?";
        self.run(move |db| db.query_row(query, [key], |row| row.get(0)).optional()).await
    }

    pub async fn withdraw(&self, key: String) -> Result<bool> {
        self.run(move |db| withdraw(db, &key)).await
    }
}

/// Returns whether there is such a design.
pub(super) fn withdraw(db: &Connection, key: &str) -> rusqlite::Result<bool> {
    Ok(db.execute("UPDATE designs SET withdrawn = TRUE WHERE key = ?", [key])? > 0)
}

fn add_definition(db: &Connection, key: &str, definition: &StoredDefinition) -> rusqlite::Result<()> {
    db.prepare_cached("INSERT OR IGNORE INTO definitions (key, toml, format, parent) VALUES (?, ?, ?, ?)")?
        .execute(params![key, definition.toml, definition.format, definition.parent])
        .map(drop)
}
