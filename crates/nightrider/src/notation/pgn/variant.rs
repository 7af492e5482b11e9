//! The `Variant` tag, as sites and programs spell it.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Pgn;
use crate::definition::RightsStyle;
use crate::{Position, Rules, catalog};

/// The tag that a record without one is taken to have.
const USUAL: &str = "Standard";
/// The tag for the usual game from a shuffled start.
const SHUFFLED: &str = "Chess960";

/// The game that a `Variant` tag names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// The name of a known game, or else the tag as it stands.
    pub name: String,
    /// The tag ends in `960`, as in `Crazyhouse960`.
    pub chess960: bool,
}

impl Variant {
    /// Finds a tag's game among the names in `added`, or else in the catalogue. Letter case, spaces and
    /// punctuation make no difference, nor does a last word "chess".
    pub fn of(tag: &str, added: &[String]) -> Variant {
        let catalogue = catalog::names();
        let names = || added.iter().chain(&catalogue);
        let key = squeezed(tag);
        let by_name = |key: &str| {
            let named = |key: &str| names().find(|name| !key.is_empty() && squeezed(name) == key).cloned();
            named(key)
                .or_else(|| aliased(key).map(str::to_owned))
                .or_else(|| named(key.strip_suffix("chess")?))
        };
        let exact = names().find(|name| name.eq_ignore_ascii_case(tag)).cloned();
        if let Some(name) = exact.or_else(|| by_name(&key)) {
            return Variant { name, chess960: false };
        }
        if let Some(name) = key.strip_suffix("960").and_then(by_name) {
            return Variant { name, chess960: true };
        }
        let titled = catalog::summaries().into_iter().find(|game| squeezed(&game.title) == key);
        Variant { name: titled.map_or(tag.into(), |game| game.name), chess960: false }
    }
}

impl Pgn {
    /// The game that this is a record of: see [`Variant::of`]. Without the tag it is chess.
    pub fn variant(&self, added: &[String]) -> Variant {
        Variant::of(self.tag("Variant").unwrap_or_default(), added)
    }
}

/// The tag for a game from this position. The usual game needs none.
pub(super) fn tag(start: &Position) -> Option<&str> {
    let name = start.rules().name();
    if aliased("") == Some(name) {
        return start.is_chess960().then_some(SHUFFLED);
    }
    let alias = catalog::aliases().find(|&(game, _)| game == name).map(|(_, alias)| alias);
    Some(alias.filter(|alias| alias.starts_with(char::is_uppercase)).unwrap_or(name))
}

/// Whether castling is that of Chess960, by the two signs that other programs go by: the tag, and files for rights.
pub(super) fn implies_chess960(rules: &Rules, tag: Option<&str>, fen: &str) -> bool {
    let definition = rules.definition();
    let files_mean_960 = !definition.hands.gating && definition.notation.rights == RightsStyle::Castling;
    let names_files = fen.split_whitespace().nth(2).is_some_and(|rights| {
        rights.bytes().all(|byte| byte.is_ascii_alphabetic()) && !rights.contains(['K', 'Q', 'k', 'q'])
    });
    tag.is_some_and(|tag| tag.ends_with("960") && tag != rules.name()) || files_mean_960 && names_files
}

/// The game with an alias that squeezes to `key`.
fn aliased(key: &str) -> Option<&'static str> {
    static GAMES: LazyLock<HashMap<String, &str>> =
        LazyLock::new(|| catalog::aliases().map(|(game, alias)| (squeezed(alias), game)).collect());
    GAMES.get(&squeezed(if key.is_empty() { USUAL } else { key })).copied()
}

fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
