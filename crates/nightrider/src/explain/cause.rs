//! The reasons for which a move is refused.

use crate::definition::{Placement, WallPlace, Wing};
use crate::notation::MoveError;
use crate::{Kind, Move, Occupant, Outcome, Square};

/// A square, and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// The square.
    pub at: Square,
    /// What it holds.
    pub what: Occupant,
}

/// The nearest reason why a text is no legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The text is no way to write a move, or fits several.
    Text(MoveError),
    /// The game has ended.
    GameOver(Outcome),

    /// The die has to be rolled first.
    RollFirst,
    /// The game has no die, or it shows this face already.
    NoRoll(Option<u8>),
    /// The die has no such face.
    NoSuchFace {
        /// How many faces it has.
        faces: u8,
    },
    /// The game has no passes.
    NoPassing,
    /// A side in check may not pass.
    PassInCheck,
    /// Passing is for a side with no other move, such as this one.
    NotStuck(Move),

    /// The origin is empty.
    NoPiece(Square),
    /// The side has no piece of the type, or none where the text says.
    NoSuchPiece(Option<Kind>),
    /// The text names no piece, in a game without pawns. These are the legal moves to its square.
    Unlettered(Vec<Move>),
    /// The origin holds a piece of another type than the text says.
    OtherPiece {
        /// The piece that is there.
        found: Placed,
        /// The type that the text names.
        written: Kind,
    },
    /// The origin holds a wall, or a piece of the side that is not to move.
    NotYours(Placed),
    /// The piece stands on a waiting square.
    Waiting(Placed),
    /// A spell has frozen the piece.
    Frozen {
        /// The piece that was to move.
        piece: Placed,
        /// The piece that casts the spell.
        by: Placed,
    },

    /// The square is not part of the board.
    Hole(Square),
    /// The piece could not make the move on any board.
    NotItsMove {
        /// The piece that was to move.
        piece: Placed,
        /// The destination.
        to: Square,
    },
    /// None of the pieces of this type could.
    NoneReaches {
        /// The type of piece.
        kind: Kind,
        /// The destination.
        to: Square,
    },
    /// No piece has moved yet for this one to imitate.
    NothingToImitate(Placed),
    /// This piece or wall is in the way.
    Blocked(Placed),
    /// The destination holds a piece of the same side.
    OwnPiece(Placed),
    /// The piece needs another to hop over.
    NoScreen(Placed),
    /// The piece in between is one that it cannot hop over.
    UnfitScreen {
        /// The piece that was to move.
        piece: Placed,
        /// The piece in between.
        screen: Placed,
    },
    /// The piece goes there only to capture.
    NothingToCapture(Square),
    /// The piece goes there only when the square is empty.
    QuietOnly {
        /// The piece that was to move.
        piece: Placed,
        /// The piece that it would take.
        victim: Placed,
    },
    /// The victim is iron, or of a type that this piece cannot capture.
    Immune {
        /// The piece that was to move.
        piece: Placed,
        /// The piece that it would take.
        victim: Placed,
    },
    /// A spell protects the victim.
    Shielded {
        /// The piece that it would take.
        victim: Placed,
        /// The piece that casts the spell.
        by: Placed,
    },
    /// The move is open only to a piece that has not moved, or that stands where its type starts.
    FirstMoveOnly(Placed),
    /// The piece may not go to that part of the board.
    OutsideZone {
        /// The piece that was to move.
        piece: Placed,
        /// The destination.
        to: Square,
    },
    /// The piece has this move only on other squares.
    NotFromThere(Placed),
    /// A chain of captures cannot end there.
    MustGoOn {
        /// The piece that was to move.
        piece: Placed,
        /// Where the chain would stop.
        at: Square,
    },

    /// The piece cannot advance with nothing to push.
    NothingToPush(Placed),
    /// The edge leaves no room for the push.
    PushAtEdge(Placed),
    /// The row is too long to give way.
    RowTooLong {
        /// The piece that was to move.
        piece: Placed,
        /// The longest row that gives way.
        most: u8,
    },
    /// The row holds a piece that does not give way.
    Unpushable {
        /// The piece that was to move.
        piece: Placed,
        /// The piece that does not give way.
        other: Placed,
    },
    /// The push is longer than the piece can make.
    PushTooFar {
        /// The piece that was to move.
        piece: Placed,
        /// The longest push.
        most: u8,
    },

    /// A royal or vital piece would be open to capture.
    Exposes {
        /// The royal or vital piece.
        royal: Placed,
        /// The attacker.
        by: Placed,
    },
    /// The move itself would remove a royal of the side that makes it.
    DestroysRoyal(Placed),
    /// A royal in check may not make this sort of move: castling, a first move, or any but taking the checker.
    InCheck {
        /// The royal or vital piece.
        royal: Placed,
        /// The attacker.
        by: Placed,
    },
    /// A royal may not cross an attacked square.
    CrossesAttack {
        /// The royal or vital piece.
        royal: Placed,
        /// The attacked square.
        at: Square,
        /// The attacker.
        by: Placed,
    },
    /// The royals face each other, and the move does not part them.
    StillFacing,
    /// The game forbids giving check.
    GivesCheck,

    /// One of these captures must be made.
    MustCapture(Vec<Move>),
    /// Another capture takes more pieces.
    MustCaptureMost {
        /// How many the greatest capture takes.
        count: usize,
        /// The greatest captures.
        moves: Vec<Move>,
    },
    /// One of these drops must be made.
    MustDrop(Vec<Move>),
    /// A strong piece may not take a protected one.
    ProtectedTrade {
        /// The piece that was to move.
        piece: Placed,
        /// The piece that it would take.
        victim: Placed,
        /// The protector.
        by: Placed,
    },
    /// This piece may not be taken in answer to the last capture.
    CounterStrike(Placed),
    /// The move would leave its own group enclosed.
    Suicide,
    /// The move would repeat an earlier board.
    RepeatsBoard,

    /// The side never castles.
    NoCastling,
    /// The castling piece or its partner has moved.
    HasMoved(Kind),
    /// The right is gone, and the position does not tell how.
    NoCastlingRight {
        /// The type that castles.
        king: Kind,
        /// The wing that the text names.
        wing: Wing,
    },

    /// The move is legal only with one of these promotions.
    MustPromote(Vec<Move>),
    /// The piece has no promotion.
    NeverPromotes(Placed),
    /// The piece does not promote with this move.
    NoPromotionHere(Placed),
    /// The piece cannot become that type.
    NotAChoice {
        /// The piece that was to move.
        piece: Placed,
        /// The type of piece.
        kind: Kind,
        /// The types that it can become.
        choices: Vec<Kind>,
    },
    /// The side has as many of that type as it may.
    PromotionLimit {
        /// The type of piece.
        kind: Kind,
        /// The limit.
        most: u16,
    },
    /// The move has to promote, and no choice is available.
    NothingToPromoteTo(Placed),
    /// A promotion that is a move of its own may not capture, attack or uncover a check.
    LoudPromotion(Placed),
    /// The piece could never move again from there.
    Stranded {
        /// The type of piece.
        kind: Kind,
        /// Where it would stand.
        at: Square,
    },

    /// The game has no drops, or none of this type.
    NoDrops(Option<Kind>),
    /// The hand is empty, or lacks this type.
    NotInHand(Option<Kind>),
    /// The square of a drop or a wall is taken.
    Occupied(Placed),
    /// The type cannot be dropped flipped.
    NoFlippedDrop(Kind),
    /// The type cannot be dropped there.
    OutsideDropZone {
        /// The type of piece.
        kind: Kind,
        /// The destination.
        to: Square,
    },
    /// Like pieces on the file, on the square colour or on the board forbid the drop.
    Crowded {
        /// One of the like pieces.
        like: Placed,
        /// Where they are counted.
        within: Within,
    },
    /// The pieces of this type could no longer be shared evenly between the square colours.
    ColourBalance(Kind),
    /// This type has to be dropped before any other move.
    DropFirst(Kind),
    /// This square has to be filled first.
    FillFirst(Square),
    /// The game's way of placing pieces does not allow the square.
    Placement {
        /// The way of placing.
        rule: Placement,
        /// The destination.
        to: Square,
    },
    /// A drop of this type may not give mate.
    DropMates(Kind),

    /// The game has no gating.
    NoGating,
    /// Only an unmoved piece that leaves the castling rank gates, and only on a square that it empties.
    CannotGate(Square),

    /// The game has no walls.
    NoWalls,
    /// The move is legal only with a wall, as this one has.
    NeedsWall(Move),
    /// The move would leave no square for its wall.
    NoRoomForWall,
    /// A turn is a move or a wall, not both.
    WallWithMove,
    /// A wall comes only with a move.
    WallWithoutMove,
    /// No wall can stand on this square.
    WallOutsideZone(Square),
    /// The game's way of placing walls does not allow the square.
    WallPlacement {
        /// The way of placing.
        rule: WallPlace,
        /// The wall's square.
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
    /// On the file.
    File,
    /// On the squares of one colour.
    Colour,
    /// On the whole board.
    Board,
}

impl Cause {
    /// The cause for a move that leaves an obligation unmet, if the position has one.
    pub(super) fn of_obligation(extras: &crate::Extras) -> Option<Cause> {
        extras.has_obligation().then_some(Cause::StillFacing)
    }
}
