//! The parts that sentences are made of: lists, pieces and zones.

use nightrider::definition::*;
use nightrider::{Grid, Rules, Side, SquareSet};

/// Squares up to this many are named one by one.
const NAMED_SQUARES: usize = 10;
pub const ANYWHERE: &str = "any square";

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let mut letters = text.trim_end_matches('.').chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain((!text.ends_with('?')).then_some('.')).collect()
}

/// "a, b or c".
pub fn listed(items: impl IntoIterator<Item = impl Into<String>>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "piece", or "rook or queen".
pub fn pieces(rules: &Rules, pieces: &Pieces) -> String {
    if pieces.iter().any(|id| id == "*") {
        return "piece".into();
    }
    listed(rules.kinds_in(pieces).iter().map(|kind| rules.piece_name(kind).to_lowercase()), "or")
}

/// The same with "a" or "an".
pub fn one_of(rules: &Rules, kinds: &Pieces) -> String {
    let names = pieces(rules, kinds);
    format!("{} {names}", if names.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}

pub fn zone(rules: &Rules, zone: &Zone) -> String {
    let [white, black] = Side::BOTH.map(|side| squares(rules, &rules.zone(zone, side)));
    if white == black { white } else { format!("{white} (for {}, {black})", rules.side_name(Side::Black)) }
}

/// A zone of a rule that may be for one side only.
pub fn zone_for(rules: &Rules, of: &Zone, only: Option<Side>) -> String {
    only.map_or_else(|| zone(rules, of), |side| squares(rules, &rules.zone(of, side)))
}

fn squares(rules: &Rules, set: &SquareSet) -> String {
    let grid = rules.grid();
    let (files, ranks) =
        (set.iter().map(|square| grid.file(square)), set.iter().map(|square| grid.rank(square)));
    let (files, ranks): (Vec<_>, Vec<_>) = (files.collect(), ranks.collect());
    let bounds = |lines: &[u8]| Some((*lines.iter().min()?, *lines.iter().max()?));
    let (Some((left, right)), Some((low, high))) = (bounds(&files), bounds(&ranks)) else {
        return "no square".into();
    };
    let is_inside = |&square: &nightrider::Square| {
        (left..=right).contains(&grid.file(square)) && (low..=high).contains(&grid.rank(square))
    };
    let is_box = grid.playable().iter().filter(is_inside).all(|square| set.contains(square));
    let span = |noun: &str, first: String, last: String| match first == last {
        true => format!("{noun} {first}"),
        false => format!("{noun}s {first} to {last}"),
    };
    let file_span = span("file", Grid::file_letter(left).into(), Grid::file_letter(right).into());
    let rank_span = span("rank", grid.rank_number(low).to_string(), grid.rank_number(high).to_string());
    match (is_box, right - left + 1 == grid.files(), high - low + 1 == grid.ranks()) {
        (true, true, true) => ANYWHERE.into(),
        (true, true, false) => rank_span,
        (true, false, true) => file_span,
        (true, ..) if set.len() > 4 => format!("{file_span} of {rank_span}"),
        _ if set.len() <= NAMED_SQUARES => listed(set.iter().map(|square| grid.name(square)), "or"),
        _ => format!("one of {} squares within {file_span} of {rank_span}", set.len()),
    }
}

/// Collects the sentences whose conditions hold.
#[derive(Default)]
pub struct Sentences(pub Vec<String>);

impl Sentences {
    pub fn add(&mut self, text: impl AsRef<str>) {
        self.0.push(sentence(text.as_ref()));
    }

    pub fn when(&mut self, condition: bool, text: impl AsRef<str>) {
        if condition {
            self.add(text);
        }
    }
}

/// The text if the condition holds, and nothing otherwise.
pub fn only_if(condition: bool, text: impl Into<String>) -> String {
    if condition { text.into() } else { String::new() }
}
