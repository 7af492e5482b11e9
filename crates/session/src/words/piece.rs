//! How one type of piece moves, and what else is special about it.

use nightrider::definition::*;
use nightrider::{Kind, Rules, betza};

use super::phrases::*;

/// How a piece moves.
pub fn moves(rules: &Rules, kind: Kind) -> Vec<String> {
    let piece = rules.piece(kind);
    let mut said = Sentences::default();
    for moves in piece.moves.iter().filter(|moves| !moves.betza.is_empty()) {
        let limits = [
            moves.side.map(|only| format!("for {}", rules.side_name(only))),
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
pub fn special_rules(rules: &Rules, kind: Kind) -> Vec<String> {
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
        rule.side.map_or(String::new(), |only| format!("For {}, ", rules.side_name(only))),
        if is_optional || rule.when == Trigger::Standing { "may become" } else { "becomes" },
        one_of(rules, &rule.to),
        if rule.on_capture { "capture" } else { "move" },
        only_if(rule.from_hand, ", taking the new piece from the hand"),
        only_if(rule.reversible, ", and turns back in the same way"),
        only_if(!rule.limits.is_empty(), format!(" (the most on the board: {})", listed(limits, "and"))),
    )
}
