//! Names for pieces, squares and moves, and the sentence for each cause.

use super::{Cause, Placed, Within};
use crate::definition::{Placement, WallPlace, Wing};
use crate::{Kind, Move, Occupant, Position, Side, Square};

/// The most moves or types that a sentence lists.
const LISTED: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Words<'a>(pub &'a Position);

/// `a`, `a and b`, `a, b and c`.
pub(super) fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl<'a> Words<'a> {
    pub fn square(self, square: Square) -> String {
        self.0.rules().grid().name(square)
    }

    pub fn side(self, side: Side) -> &'a str {
        self.0.rules().definition().look.sides.of(side)
    }

    pub fn kind(self, kind: Kind) -> String {
        let rules = self.0.rules();
        rules
            .piece(kind)
            .name
            .as_ref()
            .map_or(format!("piece {}", rules.piece_name(kind)), |name| name.to_lowercase())
    }

    /// `a rook`, `an archbishop`.
    pub fn any(self, kind: Kind) -> String {
        let name = self.kind(kind);
        let vowel = name.starts_with(['a', 'e', 'i', 'o', 'u']) && !name.starts_with("uni");
        format!("{} {name}", if vowel { "an" } else { "a" })
    }

    fn noun(self, placed: Placed) -> String {
        match placed.what {
            Occupant::Piece(piece) => self.kind(piece.kind()),
            Occupant::Wall => "wall".into(),
            Occupant::Empty => "piece".into(),
        }
    }

    fn any_like(self, placed: Placed) -> String {
        if let Occupant::Piece(piece) = placed.what {
            self.any(piece.kind())
        } else {
            format!("a {}", self.noun(placed))
        }
    }

    /// `the pawn on e3`.
    fn the(self, placed: Placed) -> String {
        format!("the {} on {}", self.noun(placed), self.square(placed.at))
    }

    fn some_of(items: impl ExactSizeIterator<Item = String>) -> String {
        let more = (items.len() > LISTED).then(|| counted(items.len() - LISTED, "other"));
        series(items.take(LISTED).chain(more), "or")
    }

    fn moves(self, moves: &[Move]) -> String {
        Self::some_of(moves.iter().map(|&mv| self.0.uci(mv)))
    }

    pub fn cause(self, cause: &Cause) -> String {
        use Cause::*;
        let (rules, mover) = (self.0.rules(), self.side(self.0.side()));
        let (the, noun, square) = (|it| self.the(it), |it| self.noun(it), |at| self.square(at));
        match *cause {
            Text(ref error) => error.to_string(),
            GameOver(outcome) => format!("the game is over ({})", outcome.describe(rules)),

            RollFirst => "the die must be rolled first".into(),
            NoRoll(None) => "this game has no die".into(),
            NoRoll(Some(face)) => format!("the die has been rolled, and shows {face}"),
            NoSuchFace { faces } => format!("the die shows 1 to {faces}"),
            NoPassing => format!("{mover} may not pass"),
            PassInCheck => format!("{mover} may not pass while in check"),
            NotStuck(mv) => {
                format!("passing is only for a side with no move, and {mover} has {}", self.0.uci(mv))
            }

            NoPiece(at) => format!("no piece on {}", square(at)),
            NoSuchPiece(Some(kind)) if self.0.count_of(self.0.side(), kind) == 0 => {
                format!("{mover} has no {} on the board", self.kind(kind))
            }
            NoSuchPiece(Some(kind)) => format!("{mover} has no {} on that file or rank", self.kind(kind)),
            NoSuchPiece(None) => "no pawn fits, and any other piece needs its letter or its square".into(),
            Unlettered(ref moves) => {
                let examples =
                    if moves.is_empty() { String::new() } else { format!(": {}", self.moves(moves)) };
                format!("every piece of this game needs its letter or its square{examples}")
            }
            OtherPiece { found, written } => {
                format!("{} holds {}, not {}", square(found.at), self.any_like(found), self.any(written))
            }
            NotYours(it @ Placed { what: Occupant::Piece(piece), .. }) => {
                format!("that {} is {}'s, and it is {mover}'s turn", noun(it), self.side(piece.side()))
            }
            NotYours(wall) => format!("{} belongs to nobody", the(wall)),
            Waiting(piece) => format!("{} is out of play until the piece in front of it leaves", the(piece)),
            Frozen { piece, by } => format!("{} is frozen by {}", the(piece), the(by)),

            Hole(at) => format!("{} is not part of the board", square(at)),
            NotItsMove { piece, to } if piece.at == to => format!("{} cannot stay where it is", the(piece)),
            NotItsMove { piece, to } => {
                format!("{} does not move from {} to {}", self.any_like(piece), square(piece.at), square(to))
            }
            NoneReaches { kind, to } => {
                format!("no {} of {mover}'s moves to {}", self.kind(kind), square(to))
            }
            NothingToImitate(piece) => format!("{} has no move to imitate yet", the(piece)),
            Blocked(by) => format!("blocked by {}", the(by)),
            OwnPiece(own) => format!("your own {} is on {}", noun(own), square(own.at)),
            NoScreen(piece) => format!("the {} has no screen to hop over", noun(piece)),
            UnfitScreen { piece, screen } => {
                format!("{} cannot hop over {}", self.any_like(piece), the(screen))
            }
            NothingToCapture(at) => format!("there is nothing to capture on {}", square(at)),
            QuietOnly { piece, victim } => {
                format!("blocked by {}: {} does not capture that way", the(victim), self.any_like(piece))
            }
            Immune { piece, victim } => format!("{} cannot capture {}", self.any_like(piece), the(victim)),
            Shielded { victim, by } => {
                format!("{} cannot be captured while {} protects it", the(victim), the(by))
            }
            FirstMoveOnly(piece) => {
                format!("the {} has moved, and goes that way only from its start", noun(piece))
            }
            OutsideZone { piece, to } => {
                format!("{} is outside the zone where the {} may go", square(to), noun(piece))
            }
            NotFromThere(piece) => {
                format!(
                    "{} moves that way only from other squares than {}",
                    self.any_like(piece),
                    square(piece.at)
                )
            }
            MustGoOn { piece, at } => format!("the {} must go on capturing from {}", noun(piece), square(at)),

            NothingToPush(piece) => format!("{} has nothing to push that way", the(piece)),
            PushAtEdge(piece) => format!("the row in front of {} is against the edge", the(piece)),
            RowTooLong { piece, most } => {
                format!("{} pushes at most {}", self.any_like(piece), counted(most.into(), "piece"))
            }
            Unpushable { piece, other } => format!("{} cannot push {}", the(piece), the(other)),
            PushTooFar { piece, most } => {
                format!("{} pushes at most {}", the(piece), counted(most.into(), "square"))
            }

            Exposes { royal: royal @ Placed { what: Occupant::Piece(piece), .. }, by }
                if !rules.piece(piece.kind()).royal =>
            {
                format!("it would leave {} open to capture by {}", the(royal), the(by))
            }
            Exposes { royal, by } => format!("it would leave the {} in check from {}", noun(royal), the(by)),
            DestroysRoyal(royal) => format!("it would remove your own {}", noun(royal)),
            InCheck { royal, by } => {
                format!("the {} may not move that way while in check from {}", noun(royal), the(by))
            }
            CrossesAttack { royal, at, by } => {
                format!("the {} would cross {}, which {} attacks", noun(royal), square(at), the(by))
            }
            StillFacing => "the royal pieces face each other: part them, or pass".into(),
            GivesCheck => "it would give check, which this game forbids".into(),

            MustCapture(ref moves) => format!("a capture is compulsory: {}", self.moves(moves)),
            MustCaptureMost { count, ref moves } => {
                format!("the capture of the most pieces ({count}) is compulsory: {}", self.moves(moves))
            }
            MustDrop(ref moves) => format!("a drop is compulsory: {}", self.moves(moves)),
            ProtectedTrade { piece, victim, by } => {
                format!(
                    "{} may not take {}, which is protected by {}",
                    self.any_like(piece),
                    the(victim),
                    the(by)
                )
            }
            CounterStrike(victim) => {
                format!(
                    "{} may not be taken in a counter-strike, straight after the last capture",
                    the(victim)
                )
            }
            Suicide => "it would be suicide: its own group would have no liberty".into(),
            RepeatsBoard => "it would repeat an earlier board, which superko forbids".into(),

            NoCastling => format!("{mover} has no castling on that side in this game"),
            HasMoved(kind) => format!("the {} has moved", self.kind(kind)),
            NoCastlingRight { king, wing } => format!(
                "{mover} has no right to castle {}: the {} has moved, or its partner has moved or is gone",
                if wing == Wing::Kingside { "kingside" } else { "queenside" },
                self.kind(king)
            ),

            MustPromote(ref moves) => format!("the piece must promote: {}", self.moves(moves)),
            NeverPromotes(piece) => format!("{} does not promote that way", the(piece)),
            NoPromotionHere(piece) => format!("{} cannot promote with this move", the(piece)),
            NotAChoice { piece, kind, ref choices } => format!(
                "the {} cannot promote to {} here, only to {}",
                noun(piece),
                self.any(kind),
                Self::some_of(choices.iter().map(|&choice| self.any(choice)))
            ),
            PromotionLimit { kind, most } => {
                format!("no promotion to {} while {mover} has {most} on the board", self.any(kind))
            }
            NothingToPromoteTo(piece) => {
                format!("{} must promote there, and has nothing to promote to", the(piece))
            }
            LoudPromotion(piece) => {
                format!(
                    "{} may promote only by a quiet move that attacks nothing and uncovers no check",
                    the(piece)
                )
            }
            Stranded { kind, at } => format!("{} on {} could never move again", self.any(kind), square(at)),

            NoDrops(Some(kind)) => format!("{} cannot be dropped in this game", self.any(kind)),
            NoDrops(None) => "this game has no drops".into(),
            NotInHand(Some(kind)) => format!("{mover} has no {} in hand", self.kind(kind)),
            NotInHand(None) => format!("{mover} has nothing in hand to drop"),
            Occupied(by) => format!("{} is occupied by {}", square(by.at), self.any_like(by)),
            NoFlippedDrop(kind) => format!("{} cannot be dropped promoted", self.any(kind)),
            OutsideDropZone { kind, to } => {
                format!("{} may not be dropped on {}", self.any(kind), square(to))
            }
            Crowded { like, within } => {
                let place = match within {
                    Within::File => "on that file",
                    Within::Colour => "on that square colour",
                    Within::Board => "on the board",
                };
                format!("{mover} already has {} {place}, on {}", self.any_like(like), square(like.at))
            }
            ColourBalance(kind) => {
                format!("each {} needs a square, with both square colours used evenly", self.kind(kind))
            }
            DropFirst(kind) => format!("the {} must be dropped first", self.kind(kind)),
            FillFirst(at) => format!("the opening squares, such as {}, must be filled first", square(at)),
            Placement { rule, to } => format!("{} {}", square(to), misplaced(rule)),
            DropMates(kind) => format!("{} may not be dropped to give mate", self.any(kind)),

            NoGating => "this game has no gating".into(),
            CannotGate(at) => format!(
                "nothing can be gated in on {}: that takes an unmoved piece leaving the back rank from there",
                square(at)
            ),

            NoWalls => "this game has no walls to place".into(),
            NeedsWall(mv) => format!("the move must also place a wall, as in {}", self.0.uci(mv)),
            NoRoomForWall => "the move must also place a wall, and leaves no square for one".into(),
            WallWithMove => "a turn is a move or a wall, not both".into(),
            WallWithoutMove => "a wall can be placed only together with a move".into(),
            WallOutsideZone(at) => format!("no wall may stand on {}", square(at)),
            WallPlacement { rule, at } => format!("a wall cannot go on {}: {}", square(at), wall_rule(rule)),

            Differs(ref moves) => format!("the piece goes there only as {}", self.moves(moves)),
            Unexplained => "the rules of the game do not allow it".into(),
        }
    }
}

fn misplaced(rule: Placement) -> &'static str {
    match rule {
        Placement::Anywhere => "is not open to a drop",
        Placement::Bracketing => "brackets no line of enemy pieces",
        Placement::BesideOwn => "is not beside one of your own pieces",
        Placement::ApartFromEnemy => "is next to an enemy piece",
        Placement::Stacked => "has an empty square below it",
        Placement::SlidIn => "is not where a piece that slides in from an edge would stop",
    }
}

fn wall_rule(rule: WallPlace) -> &'static str {
    match rule {
        WallPlace::Anywhere => "it needs a square that is empty after the move",
        WallPlace::InReach => "it must be on an empty square that the piece could move to next",
        WallPlace::Behind => "it must be on the square that the piece has left",
        WallPlace::Edge => "it must be on an empty square on the rim or next to another wall",
    }
}
