//! The designer's page. `design.js` fills it.

use std::sync::Arc;

use axum::extract::{Query, State};
use maud::html;
use serde::Deserialize;

use super::play::action;
use super::{Page, dialog, layout};
use crate::App;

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
        None => include_str!("starter.toml").into(),
    };
    let game = variant.as_ref().map(|variant| variant.rules.name());
    let content = html! {
        main.design {
            h1.unseen { "Design a game" }
            .desk {
                .toolbar {
                    button #play .primary type="button" disabled { "Play" }
                    (action("playtest", "Play-test")) (action("share", "Share")) (action("download", "Download"))
                    (action("open", "Open a file"))
                    input #file type="file" hidden;
                }
                .editor {
                    .sheet {
                        #backdrop aria-hidden="true" {}
                        // A browser drops the first line break of a text area.
                        textarea #text data-game=[game] aria-label="The game's definition" spellcheck="false"
                            autocapitalize="off" autocomplete="off" { "\n" (text) }
                    }
                }
                .verdict {
                    span #verdict role="status" {}
                    select #games aria-label="Game" hidden {}
                    button #convert .link type="button" hidden { "Convert to TOML" }
                    button #revert .link type="button" hidden { "Discard changes" }
                }
                ul #markers {}
            }
            #stage {
                .toolbar { button #place type="button" aria-pressed="false" { "Place pieces" } }
                #table .table { noscript { "The designer needs JavaScript." } }
                #rules {}
            }
        }
        (dialog("sharing", "Share this design", html! {
            p { "The link leads to the rules as they are now. Later edits get a link of their own." }
            .row {
                input #design-link readonly aria-label="Link";
                (action("copy-link", "Copy"))
                a #open-link .button target="_blank" { "Open" }
            }
        }))
        (dialog("testing", "Play-test", html! {
            progress #progress aria-label="Games played" {}
            .row { p #progress-note {} (action("report-now", "Report now")) (action("save-report", "Download")) }
            iframe #report title="The report" sandbox hidden {}
        }))
    };
    Ok(layout("Design a game", Some("design"), content))
}
