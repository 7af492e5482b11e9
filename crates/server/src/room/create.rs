//! Starts a game.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use nightrider::notation::pgn::Pgn;
use nightrider::{Game, Rules, Side};
use nightrider_player::Level;
use nightrider_session::screen::limits::GAME_PLIES;
use tokio::task::block_in_place;

use super::hosted::StoredState;
use super::seating::{Seat, Seating, TokenDigest};
use crate::App;
use crate::chance::{chance, token};
use crate::error::{Result, invalid};
use crate::protocol::{Created, ErrorCode, NewGame, Opponent};
use crate::store::StoredGame;
use crate::variant::Variant;

pub const DEFAULT_LEVEL: u8 = 3;

pub async fn create(app: &Arc<App>, client: IpAddr, options: NewGame) -> Result<Created> {
    let level =
        Level::new(options.level.unwrap_or(DEFAULT_LEVEL)).ok_or_else(|| invalid("a level is 1 to 10"))?;
    if options.fen.is_some() && options.pgn.is_some() {
        return Err(invalid("give a FEN or a PGN, not both"));
    }
    let pgn = options.pgn.as_deref().map(Pgn::parse).transpose().map_err(invalid)?;
    let variant = variant(app, options.rules, pgn.as_ref()).await?;
    let held = variant.clone();
    let game = match (pgn, options.fen) {
        (None, None) => block_in_place(|| Game::new(variant.rules.shuffled_start(&mut chance()))),
        (pgn, fen) => {
            app.pools
                .of(&variant)
                .imports
                .run(move || read(&held.rules, pgn, fen.unwrap_or_default()))
                .await?
        }
    };

    let side = options.side.map_or_else(|| Side::BOTH[chance().usize(..2)], Side::from);
    let (id, own, invitation) = (token()[..20].to_owned(), token(), token());
    let opponent = options.opponent.unwrap_or_default();
    let seat = |of| match opponent {
        Opponent::Computer if of != side => Seat::Computer(level),
        Opponent::Friend if of != side => Seat::Invited(TokenDigest::of(&invitation)),
        _ => Seat::Person(TokenDigest::of(&own)),
    };
    let seating = Seating(Side::BOTH.map(seat));
    let stored = StoredGame {
        definition: variant.key.clone(),
        start: game.start().fen(),
        chess960: game.start().is_chess960(),
        created: String::new(),
        state: StoredState::new(seating.clone()).to_json(),
        moves: game.records().iter().map(|record| record.uci.clone()).collect(),
        ending: None,
    };
    app.allowances.spend(client, stored.bytes(), Instant::now())?;
    if !variant.is_design {
        app.store.add_listed(variant.key.clone(), variant.definition().clone()).await?;
    }
    app.store.add_game(id.clone(), stored).await?;
    let sides = seating.sides_of(&own).into_iter().map(Into::into).collect();
    Ok(Created { id, token: own, sides, invitation: (opponent == Opponent::Friend).then_some(invitation) })
}

/// A PGN is played by the game that its tag names, where that is not the game that was asked for.
async fn variant(app: &Arc<App>, name: Option<String>, pgn: Option<&Pgn>) -> Result<Arc<Variant>> {
    let mut known = app.listed.added_names();
    if let Some(name) = name {
        let asked = app.variant(&name).await?;
        known.insert(0, asked.rules.name().into());
        if pgn.is_none_or(|pgn| pgn.tag("Variant").is_none() || pgn.variant(&known).name == known[0]) {
            return Ok(asked);
        }
    }
    app.variant(&pgn.ok_or_else(|| invalid("`rules` must name a game"))?.variant(&known).name).await
}

fn read(rules: &Rules, pgn: Option<Pgn>, fen: String) -> Result<Game> {
    let game = match pgn {
        Some(pgn) => pgn.game(rules).map_err(invalid)?,
        None => Game::new(rules.parse_fen(fen.trim(), false).map_err(invalid)?),
    };
    match game.records().iter().filter(|record| record.mv.rolled().is_none()).count() <= GAME_PLIES {
        true => Ok(game),
        false => Err(ErrorCode::TooLarge.because(format!("a game is limited to {GAME_PLIES} moves"))),
    }
}
