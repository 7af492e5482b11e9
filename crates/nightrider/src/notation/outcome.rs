//! Results in words.

use crate::definition::{Condition, Pieces};
use crate::{Outcome, Reason, Rules, Side};

impl Outcome {
    /// A sentence without its full stop, such as "White wins by checkmate" or "Draw by repetition".
    pub fn describe(self, rules: &Rules) -> String {
        let name = |side| rules.side_name(side);
        let result = self.winner.map_or("Draw".into(), |side| format!("{} wins", name(side)));
        let cause = match self.reason {
            Reason::Goal { index, side } => {
                let goal = rules.definition().goals.get(usize::from(index));
                let condition =
                    goal.and_then(|goal| goal.win.as_ref().or(goal.loss.as_ref()).or(goal.draw.as_ref()));
                let deed =
                    condition.map_or("has met a goal".into(), |condition| deed(rules, condition, side));
                return format!("{result}: {} {deed}", name(side));
            }
            Reason::Stalemate if self.winner.is_some() => ": no move is left",
            Reason::QuietMoves => &format!(" by the {}-move rule", rules.definition().ending.quiet_moves),
            reason => reason.phrase(),
        };
        result + cause
    }
}

/// What a side that meets the condition has done.
fn deed(rules: &Rules, condition: &Condition, side: Side) -> String {
    let sole = |pieces: &Pieces| {
        let mut kinds = rules.kinds_in(pieces).iter();
        kinds.next().filter(|_| kinds.next().is_none()).map(|kind| rules.piece_name(kind).to_lowercase())
    };
    let piece = condition.piece.as_ref().and_then(sole).unwrap_or("piece".into());
    let place = |zone| {
        let squares = rules.zone(zone, side);
        match squares.iter().next() {
            Some(square) if squares.len() == 1 => rules.grid().name(square),
            _ => "the goal zone".into(),
        }
    };
    match condition {
        Condition { reaches: Some(zone), count: 1, .. } => {
            format!("has reached {} with the {piece}", place(zone))
        }
        Condition { reaches: Some(zone), .. } => format!("has brought enough pieces to {}", place(zone)),
        Condition { leaves: Some(zone), .. } => format!("has moved the {piece} off {}", place(zone)),
        Condition { extinct: Some(pieces), at_most: 0, each, .. } => match sole(pieces) {
            Some(name) => format!("has no {name} left"),
            None if *each => "has lost every piece of one type".into(),
            None if rules.kinds_in(pieces).iter().count() == rules.kinds().len() => {
                "has no pieces left".into()
            }
            None => "has lost all the pieces that count".into(),
        },
        Condition { extinct: Some(_), .. } => "has too few pieces left".into(),
        Condition { checks: Some(1), .. } => "has given check".into(),
        Condition { checks: Some(checks), .. } => format!("has given {checks} checks"),
        Condition { score: Some(1), .. } => "has scored".into(),
        Condition { score: Some(points), .. } => format!("has scored {points} points"),
        Condition { line: Some(length), .. } => format!("has {length} in a row"),
        Condition { aligned: Some(count), .. } => format!("has {count} on one line"),
        Condition { block: Some(size), .. } => format!("has filled a {size}x{size} square"),
        Condition { connects: Some(_), .. } => "has connected the two zones".into(),
        Condition { castles: Some(_), .. } => "has castled".into(),
        _ => "can no longer castle".into(),
    }
}
