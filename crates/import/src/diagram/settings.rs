//! The `key=value` lines.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use nightrider::MAX_EXTENT;
use nightrider::definition::{Symmetry, did_you_mean};

use super::Diagram;
use crate::findings::{Bad, Read};

const BOARD_KEYS: [&str; 4] = ["files", "ranks", "firstRank", "symmetry"];

const RULE_KEYS: [&str; 26] = [
    "maxPromote",
    "promoZone",
    "promoChoice",
    "promoOffset",
    "holdingsType",
    "royal",
    "extinction",
    "stalemate",
    "baring",
    "iron",
    "antiTrade",
    "protected",
    "tradeThreshold",
    "counterStrike",
    "castleFlip",
    "autoGate",
    "shuffle",
    "morph",
    "captureMatrix",
    "blastZone",
    "atomicCapture",
    "spell",
    "spellZone",
    "trackPieces",
    "trackedTypes",
    "zonal",
];

const DISPLAY_KEYS: [&str; 16] = [
    "graphicsDir",
    "graphicsType",
    "whitePrefix",
    "blackPrefix",
    "squareSize",
    "lightShade",
    "darkShade",
    "startShade",
    "rimColor",
    "coordColor",
    "borders",
    "shady",
    "useMarkers",
    "newClick",
    "satellite",
    "enableAI",
];

/// The longest `promoChoice`, in bytes.
const MAX_CHOICES: usize = 2000;

/// The values of each rule key, in the order of the text.
#[derive(Default)]
pub struct Settings<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Settings<'a> {
    /// For a key whose lines add up.
    pub fn values(&self, key: &str) -> impl DoubleEndedIterator<Item = &'a str> {
        self.0.get(key).into_iter().flatten().copied()
    }

    /// For a key whose last line holds.
    pub fn value(&self, key: &str) -> Option<&'a str> {
        self.values(key).next_back()
    }

    pub fn number(&self, key: &str, range: RangeInclusive<i32>, default: i32) -> Read<'a, i32> {
        self.value(key).map_or(Ok(default), |value| number(value, range))
    }

    pub fn switch(&self, key: &str) -> Read<'a, bool> {
        Ok(self.number(key, 0..=1, 0)? == 1)
    }
}

pub fn number(text: &str, range: RangeInclusive<i32>) -> Read<'_, i32> {
    let bad =
        || Bad(text, format!("expected a number from {} to {}, not `{text}`", range.start(), range.end()));
    text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(bad)
}

impl<'a> Diagram<'a> {
    pub(super) fn set(&mut self, key: &'a str, value: &'a str) -> Read<'a, ()> {
        let extent = || Ok(number(value, 1..=MAX_EXTENT.into())? as u8);
        match (key, self.types.last_mut()) {
            _ if BOARD_KEYS.contains(&key) && !self.squares.is_empty() => {
                return Err(Bad(key, format!("`{key}` must come before the piece lines")));
            }
            ("files", _) => self.board.files = extent()?,
            ("ranks", _) => self.board.ranks = extent()?,
            ("firstRank", _) => self.board.first_rank = number(value, 0..=1)? as u8,
            ("symmetry", _) => {
                self.symmetry = match value {
                    "mirror" => Symmetry::Mirror,
                    "rotate" => Symmetry::Rotate,
                    "none" => Symmetry::None,
                    _ => {
                        return Err(Bad(
                            value,
                            format!("expected `mirror`, `rotate` or `none`, not `{value}`"),
                        ));
                    }
                }
            }
            ("promoChoice", _) if value.len() > MAX_CHOICES => {
                return Err(Bad(key, format!("`promoChoice` is limited to {MAX_CHOICES} characters")));
            }
            ("morph", Some(piece)) => piece.morph = Some(value),
            ("morph", None) => return Err(Bad(key, "`morph` must follow the line of its piece".into())),
            ("antiTrade", Some(piece)) => _ = piece.trade_groups.insert(number(value, 1..=255)?),
            _ if RULE_KEYS.contains(&key) => self.settings.0.entry(key).or_default().push(value),
            _ if DISPLAY_KEYS.contains(&key) => {}
            _ => {
                let hint = did_you_mean(key, BOARD_KEYS.iter().chain(&RULE_KEYS).chain(&DISPLAY_KEYS));
                return Err(Bad(key, format!("unknown key `{key}`, which may change the rules{hint}")));
            }
        }
        Ok(())
    }
}
