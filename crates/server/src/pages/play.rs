//! The page of a game in play. `play.js` fills it.

use std::sync::Arc;

use axum::extract::{Path, State};
use maud::{Html, html};

use super::{Page, dialog, layout, link};
use crate::App;
use crate::protocol::ErrorCode;

pub async fn page(State(app): State<Arc<App>>, Path(id): Path<String>) -> Page {
    let game = app.store.game(id.clone()).await?;
    let key = game.ok_or_else(|| ErrorCode::NotFound.because("there is no such game"))?.definition;
    let variant = app.variant_in_play(&key).await?;
    let title = variant.rules.title();
    let content = html! {
        main.play {
            #table .table data-game=(id) { noscript { "The board needs JavaScript." } }
            aside.panel {
                .heading {
                    h1 { (title) }
                    span #watching .tag hidden { "Watching" }
                    a href=(link("/rules/", &key)) target="_blank" { "Rules" }
                }
                section #invitation hidden {
                    #open-invitation {
                        h2 { "Invite a friend" }
                        p { "The first other person to open this link takes the seat." }
                        .row {
                            input #invitation-link readonly aria-label="Invitation";
                            (action("copy-invitation", "Copy"))
                        }
                        p #loopback .note hidden {
                            "For a friend on another machine, run " code { "nightrider serve --host 0.0.0.0" } "."
                        }
                    }
                    .row { p #guest-note {} button #invite .link type="button" { "New link" } }
                }
                section #result hidden { b #score {} p #cause {} }
                ol #moves aria-label="Moves" {}
                section #piece hidden {}
                .steps {
                    (icon("first", "First position", "M6 5v14M18 5l-8 7 8 7z"))
                    (icon("previous", "Previous move", "M16 5l-9 7 9 7z"))
                    (icon("next", "Next move", "M8 5l9 7-9 7z"))
                    (icon("last", "Latest position", "M18 5v14M6 5l8 7-8 7z"))
                    (icon("flip", "Flip the board", "M8 19V9M4.5 9 8 4.5 11.5 9zM16 5v10M12.5 15l3.5 4.5 3.5-4.5z"))
                }
                #actions hidden {
                    (action("take-back", "Take back")) (action("hint", "Hint"))
                    (action("draw", "Offer draw")) (action("resign", "Resign"))
                }
                form #typed hidden {
                    input #typed-move placeholder="Type a move" aria-label="Type a move" autocomplete="off"
                        autocapitalize="off" spellcheck="false" required;
                }
                .extras {
                    (action("share", "Share, FEN, PGN"))
                    button #latin type="button" hidden { "Letters" }
                    (action("again", "New game"))
                }
            }
            p #announcer .unseen aria-live="polite" {}
        }
        (dialog("sharing", "Share, FEN and PGN", html! {
            label for="watch-link" { "Link for spectators" }
            .row { input #watch-link readonly; (action("copy-link", "Copy")) }
            label for="fen" { "FEN: copy this one, or paste another" }
            .row { input #fen spellcheck="false"; (action("copy-fen", "Copy")) (action("load-fen", "Play from it")) }
            label for="pgn" { "PGN: copy this one, or paste another" }
            textarea #pgn rows="11" spellcheck="false" {}
            .row { (action("copy-pgn", "Copy")) (action("download-pgn", "Download")) (action("load-pgn", "Open it")) }
        }))
    };
    Ok(layout(title, Some("play"), content))
}

pub fn action(id: &str, label: &str) -> Html {
    html! { button id=(id) type="button" { (label) } }
}

/// Its meaning never changes, so each click of a double click counts.
fn icon(id: &str, label: &str, path: &str) -> Html {
    html! {
        button id=(id) type="button" data-repeats title=(label) aria-label=(label) {
            svg viewBox="0 0 24 24" aria-hidden="true" { path d=(path) {} }
        }
    }
}
