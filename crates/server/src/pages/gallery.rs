//! The front page.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use maud::{Html, html};

use super::{Page, dialog, layout, link};
use crate::App;
use crate::listed::{ADDED_FAMILY, Listing};

const FEATURED: [&str; 3] = ["jesonmor", "marad", "chess"];
/// The families that come first. The rest follow by name.
const LEADING: [&str; 7] =
    [ADDED_FAMILY, "Other games", "Chess", "Shogi", "Xiangqi", "Large boards", "Historic"];

pub async fn page(State(app): State<Arc<App>>) -> Page {
    let games = app.listed.listings();
    let mut families: BTreeMap<&str, Vec<&Listing>> = BTreeMap::new();
    for game in games {
        families.entry(game.family.as_deref().unwrap_or("Other games")).or_default().push(game);
    }
    let mut families: Vec<_> = families.into_iter().collect();
    families
        .sort_by_key(|(family, _)| LEADING.iter().position(|first| first == family).unwrap_or(usize::MAX));
    let content = html! {
        main.gallery {
            .hero {
                h1 { "Any board game, from a page of text." }
                p {
                    "Play " (games.len()) " games against the computer or a friend, or "
                    a href="/design" { "design your own" } " and play it a minute later."
                }
            }
            .featured {
                @for game in FEATURED.iter().filter_map(|&name| games.iter().find(|game| game.name == name)) {
                    (feature(game))
                }
            }
            section #recent hidden { h2 { "Your games" } #recent-games {} }
            form #filter role="search" {
                .search {
                    input #search type="search" placeholder="Search by name, rule or size" aria-label="Search the games";
                    span #found role="status" { (games.len()) " games" }
                    button #open-pgn .quiet type="button" { "Open a PGN" }
                }
                .chips role="radiogroup" aria-label="Family" {
                    label { input type="radio" name="family" value="" checked; "All" }
                    @for (family, _) in &families { label { input type="radio" name="family" value=(family); (family) } }
                }
            }
            #catalogue {
                @for (family, games) in &families {
                    section data-family=(family) { h2 { (family) } .cards { @for game in games { (card(game)) } } }
                }
            }
            p #nothing hidden { "No game fits. " a href="/design" { "Design it?" } }
        }
        (dialog("importing", "Open a PGN", html! {
            form data-start {
                input type="hidden" name="opponent" value="local";
                textarea name="pgn" rows="12" required aria-label="PGN" placeholder="Paste a game of any listed kind" {}
                .row { button.primary { "Open" } }
            }
        }))
    };
    Ok(layout("Games", Some("gallery"), content))
}

fn picture(game: &Listing) -> Html {
    html! { img src=(link("/pictures/", &game.name)) alt="" loading="lazy"; }
}

fn feature(game: &Listing) -> Html {
    html! {
        form data-start {
            input type="hidden" name="rules" value=(game.name);
            input type="hidden" name="side" value="white";
            button.picture name="opponent" value="computer" aria-label={ "Play " (game.title) } { (picture(game)) }
            div {
                h2 { (game.title) }
                p { (game.description.as_deref().unwrap_or_default()) }
                .row {
                    button.primary name="opponent" value="computer" { "Play" }
                    a.button href=(link("/rules/", &game.name)) { "Rules" }
                }
            }
        }
    }
}

fn card(game: &Listing) -> Html {
    html! {
        a href=(link("/rules/", &game.name)) data-name=(game.name) {
            (picture(game))
            h3 { (game.title) " " small { (game.board.replace('x', "×")) } } " "
            p { (game.description.as_deref().unwrap_or_default()) }
        }
    }
}
