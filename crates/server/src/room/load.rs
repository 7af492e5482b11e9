//! Brings a stored game into memory.

use std::sync::Arc;

use nightrider_player::Stop;

use super::hosted::HostedGame;
use crate::App;
use crate::error::Result;
use crate::memory::{Priority, Reservation, game_bytes};
use crate::pool::interruptible;
use crate::protocol::ErrorCode;
use crate::store::StoredGame;
use crate::variant::Variant;

pub struct Loaded {
    pub game: HostedGame,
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
    let job = move |stop: &Stop| interruptible(stop, || replay(&rules, stored));
    let (game, unstored_ending) = app.pools.of(&variant).replays.run_in_turn(Stop::new(), job).await?;
    if let Some(ending) = unstored_ending {
        app.store.end_game(id.into(), ending).await?;
    }
    Ok(Loaded { game, variant, entries, reservation })
}

/// A game that is over but has no end stored, such as one from a PGN, comes with the end to store.
fn replay(variant: &Variant, stored: StoredGame) -> Result<(HostedGame, Option<String>)> {
    let has_ending = stored.ending.is_some();
    let game = HostedGame::open(variant, stored)?;
    let ending = if has_ending { None } else { game.ending_to_store() };
    Ok((game, ending))
}
