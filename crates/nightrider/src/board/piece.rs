//! Piece types, pieces, and what a square can hold.

use crate::board::Side;

/// The most piece types that a game can have.
pub const MAX_KINDS: usize = 200;

/// A piece type of some game, numbered in the order of its definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) u8);

impl Kind {
    /// The type's place among the definition's pieces, from 0.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of piece types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KindSet([u64; 4]);

impl KindSet {
    /// Whether the set holds the type.
    #[inline(always)]
    pub fn contains(&self, kind: Kind) -> bool {
        self.0[kind.index() / 64] >> (kind.index() % 64) & 1 != 0
    }

    /// Adds a type.
    pub fn insert(&mut self, kind: Kind) {
        self.0[kind.index() / 64] |= 1 << (kind.index() % 64);
    }

    /// Whether the set holds no type.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 == [0; 4]
    }

    /// The types, in the order of the definition.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        super::Bits::squares(super::Wide(self.0)).map(|bit| Kind(bit.0 as u8))
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        let mut set = KindSet::default();
        kinds.into_iter().for_each(|kind| set.insert(kind));
        set
    }
}

/// How a piece came by its present type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// It has always had it, or the game does not care.
    Own,
    /// It is this type turned over: `+P` in a FEN.
    Flipped(Kind),
    /// It was promoted by choice, and is this type in a captor's hand: `Q~` in a FEN.
    Promoted(Kind),
}

/// A piece of one side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(Cell);

impl Piece {
    /// A piece that has always been of its type.
    #[inline(always)]
    pub const fn new(side: Side, kind: Kind) -> Piece {
        Piece(Cell(kind.0 as u32 | Cell::side_bit(side)))
    }

    /// The same side and present type, with a past.
    #[inline(always)]
    pub const fn with_origin(self, origin: Origin) -> Piece {
        let past = match origin {
            Origin::Own => 0,
            Origin::Flipped(kind) => (kind.0 as u32) << 16 | Cell::FLIPPED,
            Origin::Promoted(kind) => (kind.0 as u32) << 16 | Cell::PROMOTED,
        };
        Piece(Cell(self.0.0 & 0xffff | past))
    }

    /// The type that it moves as.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        self.0.kind()
    }

    /// The piece's owner.
    #[inline(always)]
    pub const fn side(self) -> Side {
        self.0.side()
    }

    /// What the piece was before it promoted.
    #[inline(always)]
    pub const fn origin(self) -> Origin {
        let former = Kind((self.0.0 >> 16) as u8);
        if self.0.0 & Cell::FLIPPED != 0 {
            Origin::Flipped(former)
        } else if self.0.0 & Cell::PROMOTED != 0 {
            Origin::Promoted(former)
        } else {
            Origin::Own
        }
    }

    #[inline(always)]
    pub(crate) const fn cell(self) -> Cell {
        self.0
    }
}

impl std::fmt::Debug for Piece {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Piece").field(&self.side()).field(&self.kind()).field(&self.origin()).finish()
    }
}

/// What a square holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Occupant {
    /// Nothing, or a hole.
    #[default]
    Empty,
    /// A piece of either side.
    Piece(Piece),
    /// A wall, which belongs to nobody.
    Wall,
}

/// An [`Occupant`] packed for the mailbox, with its unmoved mark: type, owner, former type and flags,
/// a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell(pub u32);

impl Cell {
    pub const EMPTY: Cell = Cell(0);
    pub const WALL: Cell = Cell(1 << 10);
    const PIECE: u32 = 3 << 8;
    pub const FLIPPED: u32 = 1 << 24;
    const PROMOTED: u32 = 1 << 25;
    /// The bits that hold an [`Origin`].
    pub const PAST: u32 = 0xff << 16 | Self::FLIPPED | Self::PROMOTED;
    const UNMOVED: u32 = 1 << 26;

    #[inline(always)]
    const fn side_bit(side: Side) -> u32 {
        1 << (8 + side as u32)
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn is_piece(self) -> bool {
        self.0 & Self::PIECE != 0
    }

    #[inline(always)]
    pub const fn belongs_to(self, side: Side) -> bool {
        self.0 & Self::side_bit(side) != 0
    }

    /// Meaningful for pieces only, as are `side` and `piece`.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind(self.0 as u8)
    }

    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.belongs_to(Side::Black) { Side::Black } else { Side::White }
    }

    #[inline(always)]
    pub const fn piece(self) -> Piece {
        Piece(self.moved())
    }

    #[inline(always)]
    pub const fn is_unmoved(self) -> bool {
        self.0 & Self::UNMOVED != 0
    }

    #[inline(always)]
    pub const fn moved(self) -> Cell {
        Cell(self.0 & !Self::UNMOVED)
    }

    #[inline(always)]
    pub const fn unmoved(self) -> Cell {
        Cell(self.0 | Self::UNMOVED)
    }

    /// The same piece in the other side's colours.
    pub const fn converted(self) -> Cell {
        Cell(self.moved().0 ^ Self::PIECE)
    }

    #[inline(always)]
    pub const fn occupant(self) -> Occupant {
        if self.is_piece() {
            Occupant::Piece(self.piece())
        } else if self.is_empty() {
            Occupant::Empty
        } else {
            Occupant::Wall
        }
    }
}

impl From<Occupant> for Cell {
    fn from(occupant: Occupant) -> Cell {
        match occupant {
            Occupant::Empty => Cell::EMPTY,
            Occupant::Piece(piece) => piece.0,
            Occupant::Wall => Cell::WALL,
        }
    }
}
