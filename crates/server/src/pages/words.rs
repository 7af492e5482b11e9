//! Pieces and zones in plain words.

use nightrider::definition::*;
use nightrider::{Kind, Rules, Side, SquareSet, betza};

/// Squares up to this many are named one by one.
const NAMED_SQUARES: usize = 10;
const ANYWHERE: &str = "any square";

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

pub fn side(rules: &Rules, side: Side) -> &str {
    rules.definition().look.sides.of(side)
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
    if white == black { white } else { format!("{white} (for {}, {black})", side(rules, Side::Black)) }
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
    let file_span = span("file", char::from(b'a' + left).into(), char::from(b'a' + right).into());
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

/// How a piece moves.
pub fn moves(rules: &Rules, kind: Kind) -> Vec<String> {
    let piece = rules.piece(kind);
    let mut said = Sentences::default();
    for moves in piece.moves.iter().filter(|moves| !moves.betza.is_empty()) {
        let limits = [
            moves.side.map(|only| format!("for {}", side(rules, only))),
            moves.from.as_ref().map(|from| format!("from {}", zone_for(rules, from, moves.side))),
            moves.to.as_ref().map(|to| format!("to {}", zone_for(rules, to, moves.side))),
        ];
        let limits = limits.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let described = betza::describe(&moves.betza).unwrap_or_default().replace('\n', " ");
        said.add(if limits.is_empty() { described } else { format!("{limits}: {described}") });
        said.when(moves.chain, "After such a capture it must go on capturing while it can");
        said.when(moves.safe_path, "It may not leap over attacked squares");
    }
    if let Some(push) = &piece.push {
        said.add(pushing(push));
    }
    said.when(said.0.is_empty(), "It does not move");
    said.0
}

fn pushing(push: &Push) -> String {
    let directions = match push.directions.as_str() {
        "W" => "along a rank or file".into(),
        "F" => "diagonally".into(),
        "K" | "WF" | "FW" => "in any of the eight directions".into(),
        other => format!("in the directions of {other}"),
    };
    let distance = match push.distance {
        Distance::Die => "as many squares as the die shows".into(),
        Distance::Steps(steps) => counted(steps, "square"),
    };
    let whose = match push.whose {
        Whose::Any => "pieces",
        Whose::Own => "friendly pieces",
        Whose::Enemy => "enemy pieces",
    };
    let most = push.pieces.map_or(String::new(), |most| format!("up to {most} "));
    let edge = match push.edge {
        Edge::Stop => "The row stops at the edge",
        Edge::Capture => "A piece that is pushed over the edge is captured",
    };
    let (up_to, needs) =
        (only_if(push.up_to, "up to "), only_if(!push.alone, " It must have something to push."));
    format!(
        "Advances {up_to}{distance} {directions}, pushing the row of {most}{whose} in front of it. {edge}.{needs}"
    )
}

/// All else that is special about a piece.
pub fn traits(rules: &Rules, kind: Kind) -> Vec<String> {
    let piece = rules.piece(kind);
    let mut said = Sentences::default();
    said.when(piece.royal, "It is royal");
    if let Some(home) = &piece.zone {
        said.add(format!("It keeps to {}", zone(rules, home)));
    }
    piece.promotes.iter().for_each(|rule| said.add(promotion(rules, rule)));
    said.when(piece.must_stay_mobile, "It may not be left where it could never move again");
    said.when(piece.iron, "It cannot be captured");
    said.when(piece.petrifies, "It turns into a wall where it captures");
    let lists = [
        (&piece.cannot_capture, "It cannot capture"),
        (&piece.cannot_hop, "It cannot hop over"),
        (&piece.startled_by, "It loses its first-move right when its rank or file is entered by"),
    ];
    for (kinds, text) in lists {
        said.when(!kinds.is_empty(), format!("{text} {}", one_of(rules, kinds)));
    }
    let drop = &piece.drop;
    if let Some(within) = &drop.zone {
        said.add(format!("It is dropped only on {}", zone(rules, within)));
    }
    if let Some(most) = drop.per_file {
        said.add(format!("A drop may not give its side more than {most} of these on a file"));
    }
    said.when(!drop.mate, "Its drop may not give mate");
    said.when(drop.both_colours, "These pieces must be shared between the two colours of square");
    said.when(drop.first, "While it is in hand, it must be dropped first");
    said.0
}

fn promotion(rules: &Rules, rule: &Promotion) -> String {
    let is_optional = rule.force.map_or(rule.style == PromotionStyle::Flip, |force| force == Force::Never);
    let when = match rule.when {
        Trigger::Ending => "that ends on",
        Trigger::Touching => "that starts or ends on",
        Trigger::Entering => "that enters",
        Trigger::Standing => "of its own, from",
    };
    let place = zone_for(rules, &rule.zone, rule.side);
    let place = only_if(place != ANYWHERE, format!(" {when} {place}"));
    let limits = rule
        .limits
        .iter()
        .filter_map(|(id, most)| Some(format!("{} {most}", rules.piece_name(rules.kind(id)?))));
    format!(
        "{}it {} {} with a {}{place}{}{}{}",
        rule.side.map_or(String::new(), |only| format!("For {}, ", side(rules, only))),
        if is_optional || rule.when == Trigger::Standing { "may become" } else { "becomes" },
        one_of(rules, &rule.to),
        if rule.on_capture { "capture" } else { "move" },
        only_if(rule.from_hand, ", taking the new piece from the hand"),
        only_if(rule.reversible, ", and turns back in the same way"),
        only_if(!rule.limits.is_empty(), format!(" (the most on the board: {})", listed(limits, "and"))),
    )
}
