//! A game's rules page, made from its definition.

use std::sync::Arc;

use axum::extract::{Path, State};
use maud::{Html, html};
use nightrider::{Origin, Rules, Side};
use nightrider_draw::{View, piece_diagram_svg, position_svg};
use nightrider_player::Level;
use nightrider_session::screen::view;
use nightrider_session::words;

use super::{Page, layout, link};
use crate::App;
use crate::room::DEFAULT_LEVEL;

pub async fn page(State(app): State<Arc<App>>, Path(name): Path<String>) -> Page {
    let variant = app.variant(&name).await?;
    let pool = &app.pools.of(&variant).rules;
    let write = move || {
        let (rules, start) = (&variant.rules, variant.rules.start());
        let hands = !view::status(&start).hands.is_empty();
        let content = html! {
            main.rules {
                .opening {
                    .start role="img" aria-label="The start position" {
                        (Html::from_already_escaped(position_svg(&start, View { hands, ..View::default() })))
                    }
                    div {
                        h1 { (rules.title()) }
                        @if let Some(description) = &rules.definition().description { p.lead { (description) } }
                        (start_form(rules, &name))
                        a href=(link("/design?from=", &name)) { "Change it in the designer" }
                    }
                }
                (sections(rules))
            }
        };
        Ok(layout(rules.title(), Some("start"), content))
    };
    Ok(pool.run(write).await?)
}

fn start_form(rules: &Rules, name: &str) -> Html {
    let sides = &rules.definition().look.sides;
    html! {
        form.card data-start {
            input type="hidden" name="rules" value=(name);
            .row {
                .chips role="radiogroup" aria-label="Your side" {
                    label { input type="radio" name="side" value="white" checked; (sides.of(Side::White)) }
                    label { input type="radio" name="side" value="black"; (sides.of(Side::Black)) }
                    label { input type="radio" name="side" value=""; "Either" }
                }
                select name="level" aria-label="The computer's level" {
                    @for number in 1..=Level::FULL.number() {
                        option value=(number) selected[number == DEFAULT_LEVEL] {
                            "Level " (number)
                            @for (name, _) in Level::NAMED.iter().filter(|(_, level)| level.number() == number) {
                                ", " (name)
                            }
                        }
                    }
                }
            }
            .row.ways {
                button.primary name="opponent" value="computer" { "Play the computer" }
                button name="opponent" value="friend" { "Invite a friend" }
                button name="opponent" value="local" { "Two at one screen" }
            }
            details {
                summary { "Start from a position or a game" }
                input name="fen" placeholder="FEN" aria-label="FEN" spellcheck="false";
                textarea name="pgn" rows="4" placeholder="or PGN" aria-label="PGN" spellcheck="false" {}
            }
        }
    }
}

/// The pieces, the play and the ends.
pub fn sections(rules: &Rules) -> Html {
    let mut pieces = view::all_pieces(rules);
    let mut seen = std::collections::HashSet::new();
    // A type that only Black has is shown as Black's, and a flipped piece only if its type is new.
    let start = rules.start();
    let has = |side, kind| start.count_of(side, kind) > 0 || start.in_hand(side, kind) > 0;
    pieces.retain(|piece| {
        let is_blacks = has(Side::Black, piece.kind()) && !has(Side::White, piece.kind());
        is_blacks == (piece.side() == Side::Black) && seen.insert(piece.kind())
    });
    let list = |title: &str, sentences: Vec<String>| {
        html! { section.card { h2 { (title) } ul { @for text in sentences { li { (words::sentence(&text)) } } } } }
    };
    html! {
        .laws { (list("How it is played", words::play(rules))) (list("How it ends", words::ends(rules))) }
        h2 { "The pieces" }
        p.note { "A dot is a move, a ring a capture, and a dot in a ring both. A grey disc is a piece to hop over." }
        .piece-cards {
            @for piece in pieces {
                @let kind = piece.kind();
                section.card {
                    .diagram aria-hidden="true" { (Html::from_already_escaped(piece_diagram_svg(rules, piece, View::default()))) }
                    h3 {
                        (rules.piece_name(kind)) " "
                        @if piece.origin() != Origin::Own { span.tag { "promoted" } " " }
                        @for moves in rules.piece(kind).moves.iter() { code { (moves.betza) } " " }
                    }
                    p { (words::moves(rules, kind).join(" ")) }
                    @let special = words::special_rules(rules, kind);
                    @if !special.is_empty() { p.note { (special.join(" ")) } }
                }
            }
        }
    }
}
