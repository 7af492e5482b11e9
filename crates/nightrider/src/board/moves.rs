//! Moves, and the events that playing one reports.

use super::{MAX_AREA, MAX_KINDS};
use crate::board::{Kind, Piece, Side, Square};

/// One effect in one position, in 64 bits. Outside that position, store a move as text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u64);

/// What sort of thing a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// A piece goes from one square to another and takes the enemy there, if any. The squares are the same
    /// for a piece that passes by its own moves, or promotes on the spot.
    Plain,
    /// The piece lands on an empty square and takes the piece on `via`, which passed over it.
    EnPassant,
    /// The piece takes the piece on `via`, and the enemy on its destination, if any.
    Overtake,
    /// Any other effect of a piece's legs. [`Position::effect`](crate::Position::effect) spells it out.
    Compound,
    /// The piece goes to its destination, and its partner on `via` lands beside it.
    Castle,
    /// The piece pushes toward `to`: the next square in that direction or, where the player chooses the
    /// distance, the square where the piece stops.
    Push,
    /// A piece from the hand is put on `to`.
    Drop,
    /// The turn is passed.
    Pass,
    /// Only a wall is placed.
    Wall,
    /// The die is rolled. This is chance's move, and no ply.
    Roll,
}

/// How a move changes the type of its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// By choice, to this type.
    Promote(Kind),
    /// To this type, with no choice to name.
    Automatic(Kind),
    /// Turned over, to this type. A drop with this change puts the piece down flipped.
    Flip(Kind),
    /// Turned back, to this type.
    Unflip(Kind),
}

impl Change {
    /// The type that the piece has afterwards.
    pub fn kind(self) -> Kind {
        let (Change::Promote(kind) | Change::Automatic(kind) | Change::Flip(kind) | Change::Unflip(kind)) =
            self;
        kind
    }
}

/// The fields of a move, as (lowest bit, width).
const TO: (u32, u32) = (0, 10);
const FROM: (u32, u32) = (10, 10);
const KIND: (u32, u32) = (20, 4);
const CHANGE: (u32, u32) = (24, 3);
const NEW_KIND: (u32, u32) = (27, 8);
/// A further square, or with the next two bits an ordinal; also the type dropped or the face rolled.
const VIA: (u32, u32) = (35, 17);
/// What is left behind: 1 a wall, 2 a piece on the mover's square, 3 a piece on the partner's.
const LEFT: (u32, u32) = (52, 2);
const LEFT_WHAT: (u32, u32) = (54, 10);

const _: () = {
    assert!(MAX_AREA <= 1 << TO.1 && MAX_AREA <= 1 << FROM.1 && MAX_AREA <= 1 << LEFT_WHAT.1);
    assert!(MAX_KINDS <= 1 << NEW_KIND.1 && LEFT_WHAT.0 + LEFT_WHAT.1 <= u64::BITS);
};

/// The most effects that can share an origin and a destination, since a move numbers them.
pub(crate) const MAX_ORDINAL: usize = 1 << VIA.1;

impl Move {
    pub(crate) const PASS: Move = Move::new(MoveKind::Pass, Square(0), Square(0));
    /// Stands in the history for a turn that was skipped.
    pub(crate) const SKIP: Move = Move::PASS.with_ordinal(1);
    pub(crate) const WALL: Move = Move::new(MoveKind::Wall, Square(0), Square(0));

    #[inline(always)]
    const fn get(self, (shift, width): (u32, u32)) -> u32 {
        (self.0 >> shift & ((1 << width) - 1)) as u32
    }

    /// Fills a field that is still zero.
    #[inline(always)]
    const fn with(self, (shift, _): (u32, u32), value: u32) -> Move {
        Move(self.0 | (value as u64) << shift)
    }

    #[inline(always)]
    pub(crate) const fn new(kind: MoveKind, from: Square, to: Square) -> Move {
        Move(0).with(KIND, kind as u32).with(FROM, from.0 as u32).with_to(to)
    }

    #[inline(always)]
    pub(crate) const fn plain(from: Square, to: Square) -> Move {
        Move::new(MoveKind::Plain, from, to)
    }

    /// A drop whose square is still to be filled in.
    #[inline(always)]
    pub(crate) const fn drop(kind: Kind) -> Move {
        Move::new(MoveKind::Drop, Square(0), Square(0)).with(VIA, kind.0 as u32)
    }

    pub(crate) const fn roll(face: u8) -> Move {
        Move::new(MoveKind::Roll, Square(0), Square(0)).with(VIA, face as u32)
    }

    #[inline(always)]
    pub(crate) const fn with_to(self, to: Square) -> Move {
        self.with(TO, to.0 as u32)
    }

    #[inline(always)]
    pub(crate) const fn without_to(self) -> Move {
        Move(self.0 >> TO.1 << TO.1)
    }

    #[inline(always)]
    pub(crate) const fn with_from(self, from: Square) -> Move {
        self.with(FROM, from.0 as u32)
    }

    #[inline(always)]
    pub(crate) const fn with_via(self, via: Square) -> Move {
        self.with(VIA, via.0 as u32)
    }

    pub(crate) const fn with_ordinal(self, ordinal: usize) -> Move {
        self.with(VIA, ordinal as u32)
    }

    #[inline(always)]
    pub(crate) const fn with_change(self, change: Change) -> Move {
        let (code, kind) = match change {
            Change::Promote(kind) => (1, kind),
            Change::Automatic(kind) => (2, kind),
            Change::Flip(kind) => (3, kind),
            Change::Unflip(kind) => (4, kind),
        };
        self.with(CHANGE, code).with(NEW_KIND, kind.0 as u32)
    }

    #[inline(always)]
    pub(crate) const fn with_wall(self, wall: Square) -> Move {
        self.with(LEFT, 1).with(LEFT_WHAT, wall.0 as u32)
    }

    #[inline(always)]
    pub(crate) const fn with_gate(self, kind: Kind, on_partner_square: bool) -> Move {
        self.with(LEFT, 2 + on_partner_square as u32).with(LEFT_WHAT, kind.0 as u32)
    }

    /// Whether the move is no more than a piece, its origin and its destination.
    #[inline(always)]
    pub(crate) const fn is_bare(self) -> bool {
        self.0 >> KIND.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn raw_from(self) -> Square {
        Square(self.get(FROM) as u16)
    }

    #[inline(always)]
    pub(crate) const fn raw_to(self) -> Square {
        Square(self.get(TO) as u16)
    }

    #[inline(always)]
    pub(crate) const fn raw_via(self) -> Square {
        Square(self.get(VIA) as u16)
    }

    pub(crate) const fn ordinal(self) -> usize {
        self.get(VIA) as usize
    }

    /// What sort of move this is.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        match self.get(KIND) {
            0 => MoveKind::Plain,
            1 => MoveKind::EnPassant,
            2 => MoveKind::Overtake,
            3 => MoveKind::Compound,
            4 => MoveKind::Castle,
            5 => MoveKind::Push,
            6 => MoveKind::Drop,
            7 => MoveKind::Pass,
            8 => MoveKind::Wall,
            _ => MoveKind::Roll,
        }
    }

    /// The square of the piece that moves.
    #[inline(always)]
    pub fn from(self) -> Option<Square> {
        (self.get(KIND) < MoveKind::Drop as u32).then_some(self.raw_from())
    }

    /// The destination of the piece that moves or is dropped.
    #[inline(always)]
    pub fn to(self) -> Option<Square> {
        (self.get(KIND) <= MoveKind::Drop as u32).then_some(self.raw_to())
    }

    /// The victim of an en-passant or overtaking capture, or the partner in castling.
    #[inline(always)]
    pub fn via(self) -> Option<Square> {
        matches!(self.kind(), MoveKind::EnPassant | MoveKind::Overtake | MoveKind::Castle)
            .then_some(self.raw_via())
    }

    /// The promotion or flip that the move names.
    #[inline(always)]
    pub fn change(self) -> Option<Change> {
        let kind = Kind(self.get(NEW_KIND) as u8);
        match self.get(CHANGE) {
            0 => None,
            1 => Some(Change::Promote(kind)),
            2 => Some(Change::Automatic(kind)),
            3 => Some(Change::Flip(kind)),
            _ => Some(Change::Unflip(kind)),
        }
    }

    /// The type that a drop takes from the hand.
    #[inline(always)]
    pub fn dropped(self) -> Option<Kind> {
        (self.kind() == MoveKind::Drop).then_some(Kind(self.get(VIA) as u8))
    }

    /// The face that a roll shows.
    #[inline(always)]
    pub fn rolled(self) -> Option<u8> {
        (self.kind() == MoveKind::Roll).then_some(self.get(VIA) as u8)
    }

    /// The square that the move walls.
    #[inline(always)]
    pub fn wall(self) -> Option<Square> {
        (self.get(LEFT) == 1).then_some(Square(self.get(LEFT_WHAT) as u16))
    }

    /// The piece that the move gates in from the hand, and where.
    #[inline(always)]
    pub fn gate(self) -> Option<(Kind, Square)> {
        let square = if self.get(LEFT) == 3 { self.raw_via() } else { self.raw_from() };
        (self.get(LEFT) >= 2).then_some((Kind(self.get(LEFT_WHAT) as u8), square))
    }

    /// The move as a number, for a table that belongs to one position.
    #[inline(always)]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of [`Move::to_bits`]. Play the result only if it is among the legal moves.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Move {
        Move(bits)
    }
}

impl std::fmt::Debug for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}({}-{}", self.kind(), self.get(FROM), self.get(TO))?;
        for (name, field) in [("via", VIA), ("change", CHANGE), ("kind", NEW_KIND), ("left", LEFT_WHAT)] {
            if self.get(field) != 0 {
                write!(f, " {name} {}", self.get(field))?;
            }
        }
        write!(f, ")")
    }
}

/// One change that a move makes, in the order in which they happen. The `Moved` and `Pushed` events of a
/// move follow one another and happen at once: lift all their pieces before putting any down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The mover, its castling partner, an unloaded piece, or one that leaves a waiting square.
    Moved {
        /// The piece as it was before the move.
        piece: Piece,
        /// The origin.
        from: Square,
        /// The destination.
        to: Square,
    },
    /// A piece that the mover shoves.
    Pushed {
        /// The piece that is shoved.
        piece: Piece,
        /// The origin.
        from: Square,
        /// The destination.
        to: Square,
    },
    /// The piece leaves the board: taken, blown up, enclosed, burnt, petrified or pushed off.
    Captured {
        /// The piece that is lost.
        piece: Piece,
        /// The square.
        at: Square,
    },
    /// The piece changes type or side.
    Transformed {
        /// The square.
        at: Square,
        /// The piece as it was.
        before: Piece,
        /// The piece as it is now.
        after: Piece,
    },
    /// The piece appears on the board: dropped or gated in.
    Dropped {
        /// The piece that appears.
        piece: Piece,
        /// The square.
        at: Square,
    },
    /// A hand gains a piece.
    HandGained {
        /// The owner of the hand.
        side: Side,
        /// The type of piece.
        kind: Kind,
    },
    /// A hand gives up a piece.
    HandLost {
        /// The owner of the hand.
        side: Side,
        /// The type of piece.
        kind: Kind,
    },
    /// A wall appears.
    WallPlaced {
        /// The square.
        at: Square,
    },
    /// A wall vanishes.
    WallRemoved {
        /// The square.
        at: Square,
    },
    /// A side gains points.
    Scored {
        /// The side that scores.
        side: Side,
        /// How many points.
        points: u16,
    },
    /// The die is rolled.
    Rolled {
        /// The face that it shows.
        face: u8,
    },
}

/// What a piece's own move does, before promotion and the game's other mechanisms add to it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effect {
    /// The piece that moves, which under induction is not the one that has the move.
    pub from: Square,
    /// The destination.
    pub to: Square,
    /// The squares whose pieces it captures, in ascending order.
    pub captures: smallvec::SmallVec<Square, 8>,
    /// Where a castling partner or an unloaded piece comes from and goes to.
    pub displaced: Option<(Square, Square)>,
}

/// One way for a piece to make a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// The square where each leg stops, the destination last.
    pub stops: Vec<Square>,
    /// Every square that the piece slides over, hops or stops on, in order, the destination last.
    pub path: Vec<Square>,
}
