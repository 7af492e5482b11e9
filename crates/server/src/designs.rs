//! What the designer asks of the server. None of it is stored.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use nightrider::definition::{Fault, Severity};
use nightrider::notation::fen::write_board;
use nightrider::{Occupant, Rules};
use nightrider_draw::piece_letters;
use nightrider_import::Format;
use nightrider_session::screen::{try_line, view};

use crate::api::Body;
use crate::chance::seed;
use crate::error::{ApiResult, Result, invalid};
use crate::protocol::*;
use crate::variant::{NO_GAME, read};
use crate::{App, pages};

/// Only the chosen game is compiled, so that a keystroke in a file of hundreds costs no more than in one.
pub async fn check(State(app): State<Arc<App>>, Body(design): Body<Design>) -> ApiResult<Json<Checked>> {
    let check = move || {
        let (library, game) = read(&design);
        let mut faults = Vec::new();
        let document = game.as_ref().map(|game| library.document(game));
        let compiled = document.map(|document| {
            let document = document?;
            faults.extend(document.warnings.iter().cloned());
            document.compile()
        });
        let rules = match compiled {
            Some(compiled) => compiled.map_err(|error| faults.extend(error.faults)).ok(),
            None => {
                faults.extend(library.check().into_iter().chain([Fault::unplaced(NO_GAME)]));
                None
            }
        };
        Ok(Json(Checked {
            games: library.names(),
            game,
            toml: is_toml(&design.text),
            markers: faults.iter().map(|fault| marker(&design.text, fault)).collect(),
            look: rules.as_ref().map(|rules| view::look(rules, Viewpoint::default())),
            rules: rules.as_ref().map(|rules| pages::rules::sections(rules).into_string()),
        }))
    };
    Ok(app.pools.drafts.run(check).await?)
}

fn is_toml(text: &str) -> bool {
    Format::of("", text) == Format::Toml
}

fn marker(text: &str, fault: &Fault) -> Marker {
    // A fault with a file lies in a game of the catalogue, and has no place in this text.
    let is_here = fault.file.is_none();
    let units =
        |offset| text.get(..offset).filter(|_| is_here).map_or(0, |head| head.encode_utf16().count() as u32);
    Marker {
        error: fault.severity == Severity::Error,
        message: if is_here { fault.message.clone() } else { fault.to_string() },
        line: if is_here { fault.line.max(1) as u32 } else { 1 },
        column: if is_here { fault.column.max(1) as u32 } else { 1 },
        start: units(fault.span.start),
        end: units(fault.span.end),
    }
}

pub async fn attempt(State(app): State<Arc<App>>, Body(attempt): Body<Attempt>) -> ApiResult<Json<Tried>> {
    let Attempt { design, moves, r#move, wall } = attempt;
    let variant = app.draft(design).await?;
    let play = move || {
        let next = r#move.as_deref().map(|text| (text, wall.as_deref()));
        try_line(&variant.rules, &moves, next, seed()).map(Json)
    };
    Ok(app.pools.drafts.run(play).await?)
}

pub async fn convert(State(app): State<Arc<App>>, Body(design): Body<Design>) -> ApiResult<Json<Rewritten>> {
    let convert = move || {
        let (library, game) = read(&design);
        Ok(Json(Rewritten { text: library.convert(&game.ok_or_else(|| invalid(NO_GAME))?)? }))
    };
    Ok(app.pools.drafts.run(convert).await?)
}

/// Gives the text with another board in its `start`, and all else as it was. Imported text becomes TOML.
pub async fn place(state: State<Arc<App>>, Body(placement): Body<Placement>) -> ApiResult<Json<Rewritten>> {
    let variant = state.draft(placement.design.clone()).await?;
    let board = occupants(&variant.rules, &placement)?;
    let old = variant.rules.definition().start.trim();
    let rest = &old[old.find(['[', ' ']).unwrap_or(old.len())..];
    let start = toml::Value::String(write_board(&variant.rules, &board) + rest).to_string();
    let mut text = match is_toml(&placement.design.text) {
        true => placement.design.text,
        false => convert(state, Body(placement.design)).await?.0.text,
    };
    let table = toml::de::DeTable::parse(&text).map_err(invalid)?.into_inner();
    let span_of = |key| Some(table.get(key)?.span());
    let (old, neighbour) = (span_of("start"), ["board", "extends", "name"].into_iter().find_map(span_of));
    drop(table);
    match (old, neighbour) {
        (Some(old), _) => text.replace_range(old, &start),
        (None, Some(neighbour)) => {
            let line_end =
                text[neighbour.end..].find('\n').map_or(text.len(), |offset| neighbour.end + offset);
            text.insert_str(line_end, &format!("\nstart = {start}"));
        }
        (None, None) => text.insert_str(0, &format!("start = {start}\n")),
    }
    Ok(Json(Rewritten { text }))
}

fn occupants(rules: &Rules, placement: &Placement) -> Result<Vec<Occupant>> {
    let pieces = view::all_pieces(rules)
        .into_iter()
        .map(|piece| (piece_letters(rules, piece), Occupant::Piece(piece)));
    let known: std::collections::HashMap<_, _> = pieces.chain([(WALL.into(), Occupant::Wall)]).collect();
    let mut board = vec![Occupant::Empty; rules.grid().area()];
    for (name, key) in &placement.board {
        let square = rules.grid().parse(name).ok_or_else(|| invalid(format!("`{name}` is not a square")))?;
        board[square.index()] = *known.get(key).ok_or_else(|| invalid(format!("`{key}` is not a piece")))?;
    }
    Ok(board)
}
