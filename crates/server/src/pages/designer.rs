//! The designer's page. `design.js` fills it.

use std::sync::Arc;

use axum::extract::{Query, State};
use maud::html;
use serde::Deserialize;

use super::play::action;
use super::{Page, dialog, layout};
use crate::App;

const STARTER: &str = include_str!("starter.toml");

#[derive(Deserialize)]
pub struct Opened {
    /// The game or saved design to begin with.
    from: Option<String>,
}

pub async fn page(State(app): State<Arc<App>>, Query(opened): Query<Opened>) -> Page {
    let variant = match &opened.from {
        Some(name) => Some(app.variant(name).await?),
        None => None,
    };
    let text = match variant.clone() {
        Some(variant) => app.pools.of(&variant).rules.run(move || Ok(variant.source())).await?,
        None => STARTER.into(),
    };
    let game = variant.as_ref().map(|variant| variant.rules.name());
    let content = html! {
        main.design {
            h1.unseen { "Design a game" }
            .desk {
                .toolbar {
                    button #play .primary type="button" disabled { "Play" }
                    (action("playtest", "Play-test")) (action("share", "Share")) (action("download", "Download"))
                    (action("open", "Open a file")) (action("designs", "My designs"))
                    input #file type="file" hidden;
                }
                p #unkept role="alert" hidden {
                    "This browser's storage is full or switched off, so your latest work will be gone when this page "
                    "closes. Download it, or delete designs that you no longer need."
                }
                .editor {
                    .sheet {
                        #backdrop aria-hidden="true" {}
                        // A browser drops the first line break of a text area.
                        textarea #text data-game=[game] data-starter=(STARTER) aria-label="The game's definition"
                            spellcheck="false" autocapitalize="off" autocomplete="off" { "\n" (text) }
                    }
                }
                .verdict {
                    span #verdict role="status" {}
                    button #retry .link type="button" hidden { "Try again" }
                    select #games aria-label="Game" hidden {}
                    button #convert .link type="button" hidden { "Convert to TOML" }
                    button #last-playtest .link type="button" hidden {}
                }
                ul #markers {}
            }
            #stage {
                .toolbar { button #place type="button" aria-pressed="false" { "Place pieces" } }
                #table .table { noscript { "The designer needs JavaScript." } }
                #rules {}
            }
        }
        (dialog("listing", "My designs", html! {
            p .note { "They are kept in this browser only. Play, Play-test and Share each store a version on the server." }
            p #no-drafts { "A design is listed here as soon as you change it." }
            ul #drafts {}
            .row { button #new .primary type="button" { "New design" } }
        }))
        (dialog("sharing", "Share this design", html! {
            p {
                "Anyone with this link, or with the address of a game played from it, can read, play and copy "
                b #shared-title {} " as it is now. Your comments, and other games in your text, are not shared."
            }
            .row {
                input #design-link readonly aria-label="Link";
                (action("copy-link", "Copy"))
                a #open-link .button target="_blank" { "Open" }
            }
            .row {
                p .note { "Later edits get a link of their own. My designs lists them all." }
                (action("withdraw", "Withdraw"))
            }
        }))
        (dialog("testing", "Play-test", html! {
            progress #progress aria-label="Games played" {}
            .row {
                p #progress-note {}
                (action("report-now", "Report now")) (action("cancel-playtest", "Cancel"))
                (action("run-again", "Run again")) (action("save-report", "Download"))
            }
            iframe #report title="The report" sandbox hidden {}
        }))
    };
    Ok(layout("Design a game", Some("design"), content))
}
