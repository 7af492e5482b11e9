//! `U`, `I`, `O` and `@` in words.

use super::either;
use super::leg::final_stop;
use crate::special::ALL_RANKS;
use crate::{Action, Modes};

pub fn phrase(action: &Action) -> String {
    match *action {
        Action::Legs(_) => unreachable!("legs are described from their letters"),
        Action::Universal(modes) => with_modes("leaps to any square", modes),
        Action::Pass => "passes the turn".into(),
        Action::Imitate { as_is, turned, modes } => {
            let how = match (as_is, turned) {
                (true, true) => ", facing either way",
                (false, _) => ", facing backward",
                (true, false) => "",
            };
            with_modes(&format!("imitates the piece that moved last{how}"), modes)
        }
        Action::Castle { distance, left, right, inward } => {
            let side = match (left, right) {
                (true, true) => "either side",
                (true, false) => "the left",
                (false, _) => "the right",
            };
            let place = match inward {
                0 => "at the end of the rank".into(),
                _ => format!("{} in from the end of the rank", count(inward, "file")),
            };
            format!("castles {} to {side}, with an unmoved partner {place}", count(distance, "square"))
        }
        Action::Drop { ranks, skip_first_rank, per_file, per_colour, per_board } => {
            let place = match ranks {
                1 => "its first rank".into(),
                ALL_RANKS => "any rank".into(),
                _ => format!("its first {ranks} ranks"),
            };
            let limits =
                [(per_file, "on that file"), (per_colour, "on that colour"), (per_board, "on the board")];
            let limits = either(limits.into_iter().filter_map(|(limit, place)| {
                limit.map(|limit| format!("{} of its kind {place}", if limit == 1 { "one" } else { "two" }))
            }));
            let except = if skip_first_rank { " except the very first" } else { "" };
            let unless = if limits.is_empty() { "" } else { ", unless its side already has " };
            format!("can be dropped from the hand on an empty square of {place}{except}{unless}{limits}")
        }
    }
}

fn with_modes(phrase: &str, modes: Modes) -> String {
    let stop = final_stop(modes);
    if stop.is_empty() { phrase.into() } else { format!("{phrase}, {stop}") }
}

fn count(number: u8, noun: &str) -> String {
    if number == 1 { format!("one {noun}") } else { format!("{number} {noun}s") }
}
