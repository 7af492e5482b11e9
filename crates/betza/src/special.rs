//! The atoms that are not leaps: `U`, `I`, `O` and `@`.

use crate::letters::Tally;
use crate::syntax::{Letter, Special};
use crate::{Action, Error, OpenTo};

pub fn read(letters: &[Letter], atom: Special) -> Result<(OpenTo, Action), Error> {
    let tally = Tally::of(letters, |name| match (atom, name) {
        (Special::Drop(_), b'f' | b's' | b'b') => 2,
        (Special::Drop(_), b'j') => 1,
        (Special::Drop(_), _) => 0,
        (_, b'i') => 2,
        (Special::Universal, b'm' | b'c' | b'd') => 1,
        (Special::Imitate, b'm' | b'c' | b'd' | b'e' | b'k' | b't') => 1,
        (Special::Imitate, b'f' | b'b' | b'v') => 2,
        (Special::Castle(Some(1..)), b'l' | b'r' | b's') => 2,
        (Special::Castle(Some(1..)), b'j') => u8::MAX,
        _ => 0,
    })?;
    // Of two opposite directions, each is open unless only the other is named.
    let open = |this, other, both| tally.has(this) || tally.has(both) || !tally.has(other);
    let limit = |name| tally.has(name).then(|| tally.count(name));
    let action = match atom {
        Special::Universal => Action::Universal(tally.final_modes()),
        Special::Imitate => Action::Imitate {
            as_is: open(b'f', b'b', b'v'),
            turned: open(b'b', b'f', b'v'),
            modes: tally.final_modes(),
        },
        Special::Castle(None | Some(0)) => Action::Pass,
        Special::Castle(Some(distance)) => Action::Castle {
            distance,
            left: open(b'l', b'r', b's'),
            right: open(b'r', b'l', b's'),
            inward: tally.count(b'j'),
        },
        Special::Drop(ranks) => Action::Drop {
            ranks: if ranks == Some(0) { ALL_RANKS } else { ranks.unwrap_or(1) },
            skip_first_rank: tally.has(b'j'),
            per_file: limit(b'f'),
            per_colour: limit(b's'),
            per_board: limit(b'b'),
        },
    };
    Ok((tally.open_to(), action))
}

/// `@0` is unlimited, as a range of 0 is.
pub const ALL_RANKS: u8 = 99;
