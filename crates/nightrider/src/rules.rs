//! A compiled game.
#![allow(unused_variables)]

use std::sync::Arc;

use crate::definition::{Definition, PieceDef, Pieces, Problem, Zone};
use crate::*;

/// A compiled game: immutable, cheap to clone, and shared between threads.
#[derive(Clone)]
pub struct Rules(Arc<()>);

/// What a FEN needs to know about one side's castling.
#[derive(Clone, Debug, Default)]
pub struct CastlingHome {
    /// The types with an `O` term. Empty if the side never castles.
    pub kings: KindSet,
    pub partners: KindSet,
    /// The rank for castling and gating, from 0 at White's edge.
    pub rank: u8,
    /// The file of the piece that castles, where several could.
    pub file: u8,
    /// The files from which `K` and `Q` look inward for a partner.
    pub partner_files: [u8; 2],
}

impl Rules {
    /// Compiles a definition, or reports everything that is wrong with it.
    pub fn compile(definition: Definition) -> Result<Rules, Vec<Problem>> { unimplemented!() }
    /// The same game with every kernel off: the leg walker and make-and-test do all the work.
    pub fn without_kernels(&self) -> Rules { unimplemented!() }
    pub fn definition(&self) -> &Definition { unimplemented!() }
    pub fn name(&self) -> &str { unimplemented!() }
    /// The title, or else the name.
    pub fn title(&self) -> &str { unimplemented!() }
    pub fn grid(&self) -> &Grid { unimplemented!() }
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + ExactSizeIterator + use<> { (0..0).map(Kind) }
    /// The type with this id, which is in lower case.
    pub fn kind(&self, id: &str) -> Option<Kind> { unimplemented!() }
    pub fn id(&self, kind: Kind) -> &str { unimplemented!() }
    /// The type's name, or else its id in upper case.
    pub fn piece_name(&self, kind: Kind) -> &str { unimplemented!() }
    pub fn piece(&self, kind: Kind) -> &PieceDef { unimplemented!() }
    /// The type that a flip turns this one into.
    pub fn flip_of(&self, kind: Kind) -> Option<Kind> { unimplemented!() }
    /// The squares of a zone of this game's definition.
    pub fn zone(&self, zone: &Zone, side: Side) -> SquareSet { unimplemented!() }
    /// The types in a list of this game's definition.
    pub fn kinds_in(&self, pieces: &Pieces) -> KindSet { unimplemented!() }
    /// Whether pieces can be in hand, so that a FEN shows `[]`.
    pub fn has_hands(&self) -> bool { unimplemented!() }
    /// What a piece marked `~` is in a captor's hand. `None` if the game does not mark promotions.
    pub fn reverts_to(&self, side: Side, kind: Kind) -> Option<Kind> { unimplemented!() }
    /// The checks that a side must give to meet a goal, where they are counted.
    pub fn checks_to_give(&self) -> Option<u16> { unimplemented!() }
    pub fn castling(&self, side: Side) -> &CastlingHome { unimplemented!() }
    /// Whether this type has a move that is open only to an unmoved piece, castling aside.
    pub fn has_first_move(&self, side: Side, kind: Kind) -> bool { unimplemented!() }
    /// What each square holds at the start.
    pub fn start_board(&self) -> &[Occupant] { unimplemented!() }
    /// Where a piece on `from` could move quietly and where it could capture, among pieces on `occupied`.
    pub fn reach(&self, piece: Piece, from: Square, occupied: &SquareSet) -> (SquareSet, SquareSet) { unimplemented!() }
    /// An empty board with White to move.
    pub fn empty_setup(&self) -> Setup { unimplemented!() }
    pub fn start(&self) -> Position { unimplemented!() }
    /// Checks a setup. Unmoved marks and en-passant rights that make no difference are dropped.
    pub fn position(&self, setup: &Setup) -> Result<Position, SetupError> { unimplemented!() }
    /// The piece that can have passed over `square` with the last move.
    pub fn passer(&self, setup: &Setup, square: Square) -> Option<Square> { unimplemented!() }
}
