//! Brings a stored game into memory.

use std::sync::Arc;

use nightrider_player::Stop;

use super::table::Table;
use crate::App;
use crate::error::Result;
use crate::memory::{Priority, Reservation, game_bytes};
use crate::pool::interruptible;
use crate::protocol::{Ending, ErrorCode};
use crate::store::StoredGame;
use crate::variant::Variant;

pub struct Loaded {
    pub table: Table,
    pub variant: Arc<Variant>,
    /// The length of the stored record.
    pub entries: usize,
    pub reservation: Reservation,
}

pub async fn load(app: &Arc<App>, id: &str) -> Result<Loaded> {
    let stored = app.store.game(id.into()).await?;
    let stored = stored.ok_or_else(|| ErrorCode::NotFound.because("there is no such game"))?;
    let (variant, entries) = (app.variant_in_play(&stored.definition).await?, stored.moves.len());
    let priority = if variant.is_design { Priority::Design } else { Priority::Opening };
    let reservation = app.reserve(game_bytes(&variant.rules, entries), priority)?;
    let rules = variant.clone();
    let job = move |stop: &Stop| interruptible(stop, || replay(rules, stored));
    let (table, unstored_ending) = app.pools.of(&variant).replays.run_in_turn(Stop::new(), job).await?;
    if let Some(ending) = unstored_ending {
        app.store.end_game(id.into(), ending).await?;
    }
    Ok(Loaded { table, variant, entries, reservation })
}

/// A stored end stands, whatever this release makes of the last position. A game that is over but has none
/// stored, such as one from a PGN, comes with the end to store.
fn replay(variant: Arc<Variant>, mut stored: StoredGame) -> Result<(Table, Option<String>)> {
    let ending = stored.ending.take();
    let mut table = Table::load(variant, stored)?;
    let Some(ending) = ending else {
        let ending = ending_to_store(&table);
        return Ok((table, ending));
    };
    let ending: Ending = serde_json::from_str(&ending)
        .map_err(|error| ErrorCode::Internal.because(format!("the game's end cannot be read: {error}")))?;
    if table.result().is_none_or(|judged| judged.score != ending.score) {
        table.impose(ending);
    }
    Ok((table, None))
}

/// A game that has only met a limit has no result to keep.
pub fn ending_to_store(table: &Table) -> Option<String> {
    let ending = table.result().filter(|ending| ending.score != "*")?;
    Some(serde_json::to_string(&ending).expect("an ending is plain data"))
}
