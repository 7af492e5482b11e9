//! The `Variant` tag, as sites and programs spell it.

use super::Pgn;
use crate::{Position, catalog};

/// Catalogue games that are better known by other names. Where the first of those has capitals, it is the one to
/// write: other programs look for it.
const ALIASES: [(&str, &[&str]); 11] = [
    ("chess", &["Standard", "from position", "normal", "classical", "orthodox", "?", ""]),
    ("fischerandom", &["Chess960", "fischer random", "frc", "wild/fr", "freestyle"]),
    ("3check", &["Three-check"]),
    ("5check", &["five-check"]),
    ("kingofthehill", &["King of the Hill", "koth"]),
    ("racingkings", &["Racing Kings", "racing", "race"]),
    ("crazyhouse", &["Crazyhouse", "zh", "house"]),
    ("seirawan", &["s-chess"]),
    ("cambodian", &["ouk chatrang", "ouk chaktrang"]),
    ("shoshogi", &["sho"]),
    ("xiangqi", &["chinese chess"]),
];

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
            let aliased =
                || ALIASES.iter().find(|(_, others)| others.iter().any(|other| squeezed(other) == key));
            let named = |key: &str| names().find(|name| !key.is_empty() && squeezed(name) == key).cloned();
            named(key).or_else(|| Some(aliased()?.0.to_owned())).or_else(|| named(key.strip_suffix("chess")?))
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

/// The tag for a game from this position. Chess needs none.
pub(super) fn tag(start: &Position) -> Option<&str> {
    let [(chess, _), (shuffled, _), ..] = ALIASES;
    let name = match start.rules().name() {
        name if name == chess && start.is_chess960() => shuffled,
        name if name == chess => return None,
        name => name,
    };
    let alias = ALIASES.iter().find(|(other, _)| *other == name).map(|(_, others)| others[0]);
    Some(alias.filter(|alias| alias.starts_with(char::is_uppercase)).unwrap_or(name))
}

fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
