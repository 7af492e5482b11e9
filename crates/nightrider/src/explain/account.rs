//! What a legal move does.

use super::words::{Words, counted, series};
use crate::{Event, Move, MoveKind, Outcome, Piece, Position, Square};

/// All that a legal move does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// The move.
    pub mv: Move,
    /// The piece that moves or is dropped.
    pub piece: Option<Piece>,
    /// The squares that it slides over, hops or stops on by its shortest route, without the two ends.
    pub passes: Vec<Square>,
    /// What it does, in order.
    pub events: Vec<Event>,
    /// Whether it gives check.
    pub check: bool,
    /// The end that the move brings.
    pub outcome: Option<Outcome>,
}

impl Account {
    pub(super) fn of(position: &Position, mv: Move) -> Account {
        let (mut after, mut events) = (position.clone(), Vec::new());
        after.play_with_events(mv, &mut events);
        let dropped = mv.dropped().map(|kind| Piece::new(position.side(), kind));
        let mut passes = position.routes(mv).into_iter().next().unwrap_or_default().path;
        passes.pop();
        Account {
            mv,
            piece: mv.from().and_then(|from| position.piece_at(from)).or(dropped),
            passes,
            events,
            check: after.side() != position.side() && after.is_royal_check(),
            outcome: after.outcome(),
        }
    }

    pub(super) fn sentence(&self, position: &Position) -> String {
        let words = Words(position);
        let mut clauses = vec![self.opening(position)];
        clauses.extend(self.events.iter().filter_map(|event| self.clause(position, event)));
        clauses.extend(self.check.then(|| "gives check".into()));
        let ending =
            self.outcome.map_or(String::new(), |outcome| format!(". {}", outcome.describe(position.rules())));
        format!("{} {}{ending}", self.subject(words), series(clauses, "and"))
    }

    fn subject(&self, words: Words) -> String {
        let side = words.side(words.0.side());
        match self.piece.filter(|_| self.mv.from().is_some()) {
            Some(piece) => format!("{side}'s {}", words.kind(piece.kind())),
            None => side.into(),
        }
    }

    fn opening(&self, position: &Position) -> String {
        let words = Words(position);
        let Some(effect) = position.effect(self.mv) else {
            return match (self.mv.dropped().zip(self.mv.to()), self.mv.rolled()) {
                (Some((kind, to)), _) => format!("puts {} on {}", words.any(kind), words.square(to)),
                (_, Some(face)) => format!("rolls a {face}"),
                _ if self.mv.kind() == MoveKind::Pass => "passes".into(),
                _ => "moves no piece".into(),
            };
        };
        let (from, to) = (words.square(effect.from), words.square(effect.to));
        let passes = series(self.passes.iter().map(|&square| words.square(square)), "and");
        let way = if passes.is_empty() { passes } else { format!(" (passing {passes})") };
        match self.mv.kind() {
            MoveKind::Push if from == to => format!("pushes in vain on {from}"),
            MoveKind::Castle => format!("castles from {from} to {to}{way}"),
            _ if from == to => format!("stays on {from}{way}"),
            _ => format!("moves from {from} to {to}{way}"),
        }
    }

    fn clause(&self, position: &Position, event: &Event) -> Option<String> {
        let (words, side) = (Words(position), position.side());
        let the = |piece: Piece| {
            format!("{} {}", if piece.side() == side { "its own" } else { "the" }, words.kind(piece.kind()))
        };
        let (square, mv) = (|at| words.square(at), self.mv);
        Some(match *event {
            Event::Moved { from, .. } | Event::Pushed { from, .. } if Some(from) == mv.from() => return None,
            Event::Moved { piece, from, to } => {
                format!("brings the {} from {} to {}", words.kind(piece.kind()), square(from), square(to))
            }
            Event::Pushed { piece, from, to } => {
                format!("pushes {} from {} to {}", the(piece), square(from), square(to))
            }
            Event::Captured { piece, at }
                if Some(at) == mv.to() && piece.side() == side && !self.took(position, at, piece) =>
            {
                "is itself removed".into()
            }
            Event::Captured { piece, at } => {
                let en_passant = mv.kind() == MoveKind::EnPassant && Some(at) == mv.via();
                format!(
                    "captures {} on {}{}",
                    the(piece),
                    square(at),
                    if en_passant { " en passant" } else { "" }
                )
            }
            Event::Transformed { at, before, after } if before.side() != after.side() => {
                format!("turns {} on {} into {}'s", the(before), square(at), words.side(after.side()))
            }
            Event::Transformed { after, .. } => format!("promotes to {}", words.any(after.kind())),
            Event::Dropped { at, .. } if mv.dropped().is_some() && Some(at) == mv.to() => return None,
            Event::Dropped { piece, at } => format!("gates in {} on {}", words.any(piece.kind()), square(at)),
            Event::HandGained { side, kind } => {
                format!("adds {} to {}'s hand", words.any(kind), words.side(side))
            }
            Event::WallPlaced { at } => format!("places a wall on {}", square(at)),
            Event::WallRemoved { at } => format!("clears the wall on {}", square(at)),
            Event::Scored { side, points } => {
                format!("scores {} for {}", counted(points.into(), "point"), words.side(side))
            }
            Event::HandLost { .. } | Event::Rolled { .. } => return None,
        })
    }

    /// Whether a piece captured on the destination stood there before the move.
    fn took(&self, position: &Position, at: Square, piece: Piece) -> bool {
        self.mv.from() != Some(at) && position.piece_at(at) == Some(piece)
    }
}
