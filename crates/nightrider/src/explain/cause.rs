//! The reasons for which a move is refused.

use crate::definition::{Placement, WallPlace, Wing};
use crate::notation::MoveError;
use crate::{Kind, Move, Occupant, Outcome, Square};

/// A square, and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub at: Square,
    pub what: Occupant,
}

/// The nearest reason why a text is no legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The text is no way to write a move, or fits several.
    Text(MoveError),
    GameOver(Outcome),

    /// The die has to be rolled first.
    RollFirst,
    /// The game has no die, or it shows this face already.
    NoRoll(Option<u8>),
    NoSuchFace {
        faces: u8,
    },
    NoPassing,
    PassInCheck,
    /// Passing is for a side with no other move, such as this one.
    NotStuck(Move),

    NoPiece(Square),
    /// The side has no piece of the type, or none where the text says.
    NoSuchPiece(Option<Kind>),
    /// The text names no piece, in a game without pawns. These are the legal moves to its square.
    Unlettered(Vec<Move>),
    /// The origin holds a piece of another type than the text says.
    OtherPiece {
        found: Placed,
        written: Kind,
    },
    /// The origin holds a wall, or a piece of the side that is not to move.
    NotYours(Placed),
    /// The piece stands on a waiting square.
    Waiting(Placed),
    Frozen {
        piece: Placed,
        by: Placed,
    },

    Hole(Square),
    /// The piece could not make the move on any board.
    NotItsMove {
        piece: Placed,
        to: Square,
    },
    /// None of the pieces of this type could.
    NoneReaches {
        kind: Kind,
        to: Square,
    },
    NothingToImitate(Placed),
    Blocked(Placed),
    OwnPiece(Placed),
    NoScreen(Placed),
    UnfitScreen {
        piece: Placed,
        screen: Placed,
    },
    NothingToCapture(Square),
    /// The piece goes there only when the square is empty.
    QuietOnly {
        piece: Placed,
        victim: Placed,
    },
    /// The victim is iron, or of a type that this piece cannot capture.
    Immune {
        piece: Placed,
        victim: Placed,
    },
    Shielded {
        victim: Placed,
        by: Placed,
    },
    /// The move is open only to a piece that has not moved, or that stands where its type starts.
    FirstMoveOnly(Placed),
    OutsideZone {
        piece: Placed,
        to: Square,
    },
    /// The piece has this move only on other squares.
    NotFromThere(Placed),
    /// A chain of captures cannot end there.
    MustGoOn {
        piece: Placed,
        at: Square,
    },

    NothingToPush(Placed),
    PushAtEdge(Placed),
    RowTooLong {
        piece: Placed,
        most: u8,
    },
    Unpushable {
        piece: Placed,
        other: Placed,
    },
    PushTooFar {
        piece: Placed,
        most: u8,
    },

    /// A royal or vital piece would be open to capture.
    Exposes {
        royal: Placed,
        by: Placed,
    },
    /// The move itself would remove a royal of the side that makes it.
    DestroysRoyal(Placed),
    /// A royal in check may not make this sort of move: castling, a first move, or any but taking the checker.
    InCheck {
        royal: Placed,
        by: Placed,
    },
    CrossesAttack {
        royal: Placed,
        at: Square,
        by: Placed,
    },
    /// The royals face each other, and the move does not part them.
    StillFacing,
    GivesCheck,

    MustCapture(Vec<Move>),
    MustCaptureMost {
        count: usize,
        moves: Vec<Move>,
    },
    MustDrop(Vec<Move>),
    ProtectedTrade {
        piece: Placed,
        victim: Placed,
        by: Placed,
    },
    CounterStrike(Placed),
    Suicide,
    RepeatsBoard,

    NoCastling,
    /// The castling piece or its partner has moved.
    HasMoved(Kind),
    /// The right is gone, and the position does not tell how.
    NoCastlingRight {
        king: Kind,
        wing: Wing,
    },

    /// The move is legal only with one of these promotions.
    MustPromote(Vec<Move>),
    NeverPromotes(Placed),
    NoPromotionHere(Placed),
    NotAChoice {
        piece: Placed,
        kind: Kind,
        choices: Vec<Kind>,
    },
    PromotionLimit {
        kind: Kind,
        most: u16,
    },
    /// The move has to promote, and no choice is available.
    NothingToPromoteTo(Placed),
    /// A promotion that is a move of its own may not capture, attack or uncover a check.
    LoudPromotion(Placed),
    /// The piece could never move again from there.
    Stranded {
        kind: Kind,
        at: Square,
    },

    NoDrops(Option<Kind>),
    NotInHand(Option<Kind>),
    Occupied(Placed),
    NoFlippedDrop(Kind),
    OutsideDropZone {
        kind: Kind,
        to: Square,
    },
    /// Like pieces on the file, on the square colour or on the board forbid the drop.
    Crowded {
        like: Placed,
        within: Within,
    },
    ColourBalance(Kind),
    DropFirst(Kind),
    FillFirst(Square),
    Placement {
        rule: Placement,
        to: Square,
    },
    DropMates(Kind),

    NoGating,
    /// Only an unmoved piece that leaves the castling rank gates, and only on a square that it empties.
    CannotGate(Square),

    NoWalls,
    /// The move is legal only with a wall, as this one has.
    NeedsWall(Move),
    NoRoomForWall,
    WallWithMove,
    WallWithoutMove,
    WallOutsideZone(Square),
    WallPlacement {
        rule: WallPlace,
        at: Square,
    },

    /// The piece can go there, but with other captures or by another route: these are its moves.
    Differs(Vec<Move>),
    /// No rule owns up to the refusal. This is a fault in the explanation, not in the game.
    Unexplained,
}

/// Where an `@` term or a drop rule counts like pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    File,
    Colour,
    Board,
}
