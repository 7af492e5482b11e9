//! A compiled game.

use std::sync::Arc;

use crate::compile::{Compiled, Key, Resolver};
use crate::definition::{Definition, PieceDef, Pieces, Problem, Zone};
use crate::movegen::{Node, budget};
use crate::notation::fen;
use crate::position::Board;
use crate::{
    CastlingHome, Grid, Kind, KindSet, Occupant, Piece, Position, Setup, SetupError, Side, Square, SquareSet,
};

/// A compiled game: immutable, cheap to clone, and shared between threads.
#[derive(Clone)]
pub struct Rules(Arc<Compiled>);

impl Rules {
    /// Compiles a definition, or reports everything that is wrong with it.
    pub fn compile(definition: Definition) -> Result<Rules, Vec<Problem>> {
        Rules::compile_with(definition, true)
    }

    fn compile_with(definition: Definition, use_kernels: bool) -> Result<Rules, Vec<Problem>> {
        let rules = Rules(Arc::new(Compiled::new(definition, use_kernels)?));
        let key = Key::new("start");
        let setup =
            fen::read_start(&rules).map_err(|error| vec![key.problem(Some(error.span), error.message)])?;
        let board =
            Board::from_checked_setup(&rules.0, &setup).map_err(|error| vec![key.problem(None, error.0)])?;
        rules.0.start.get_or_init(|| board);
        Ok(rules)
    }

    /// The same game with every kernel off: the leg walker and make-and-test do all the work.
    pub fn without_kernels(&self) -> Rules {
        // Only a start position at the very limit of tracing could fail now, having passed with kernels.
        Rules::compile_with(self.definition().clone(), false).unwrap_or_else(|_| self.clone())
    }

    #[inline(always)]
    pub(crate) fn game(&self) -> &Compiled {
        &self.0
    }

    #[inline]
    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// Whether the two are clones of one compiled game.
    pub fn is_same(&self, other: &Rules) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// What the game calls a side.
    pub fn side_name(&self, side: Side) -> &str {
        self.definition().look.sides.of(side)
    }

    pub fn name(&self) -> &str {
        &self.definition().name
    }

    /// The title, or else the name.
    pub fn title(&self) -> &str {
        self.definition().title.as_deref().unwrap_or(self.name())
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.0.grid
    }

    /// The piece types, in the order of the definition.
    #[inline]
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + ExactSizeIterator + use<> {
        (0..self.0.kind_count() as u8).map(Kind)
    }

    /// The type with this id, which is in lower case.
    pub fn kind(&self, id: &str) -> Option<Kind> {
        self.definition().pieces.get_index_of(id).map(|index| Kind(index as u8))
    }

    #[inline]
    pub fn id(&self, kind: Kind) -> &str {
        self.definition().pieces.get_index(kind.index()).map_or("", |(id, _)| id)
    }

    /// The type's name, or else its id in upper case.
    pub fn piece_name(&self, kind: Kind) -> &str {
        &self.0.names[kind.index()]
    }

    #[inline]
    pub fn piece(&self, kind: Kind) -> &PieceDef {
        &self.definition().pieces[kind.index()]
    }

    /// The type that a flip turns this one into.
    #[inline]
    pub fn flip_of(&self, kind: Kind) -> Option<Kind> {
        Side::BOTH.into_iter().find_map(|side| self.0.unit(side, kind).promotions.flip)
    }

    /// The squares of a zone of this game's definition.
    pub fn zone(&self, zone: &Zone, side: Side) -> SquareSet {
        Resolver::new(self.definition(), self.grid()).zone(&Key::new(""), zone, side)
    }

    /// The types in a list of this game's definition.
    pub fn kinds_in(&self, pieces: &Pieces) -> KindSet {
        Resolver::new(self.definition(), self.grid()).set(&Key::new(""), pieces)
    }

    /// Whether pieces can be in hand, so that a FEN shows `[]`.
    #[inline]
    pub fn has_hands(&self) -> bool {
        self.0.has_hands
    }

    /// What a piece marked `~` is in a captor's hand. `None` if the game does not mark promotions.
    pub fn reverts_to(&self, side: Side, kind: Kind) -> Option<Kind> {
        self.0.unit(side, kind).promotions.reverts_to
    }

    /// The checks that a side must give to meet a goal, where they are counted.
    pub fn checks_to_give(&self) -> Option<u16> {
        self.0.mechanisms.goals.checks
    }

    pub fn castling(&self, side: Side) -> &CastlingHome {
        &self.0.army(side).castling.home
    }

    /// Whether this type has a move that is open only to an unmoved piece, castling aside.
    #[inline]
    pub fn has_first_move(&self, side: Side, kind: Kind) -> bool {
        self.0.unit(side, kind).has_first_move
    }

    /// What each square holds at the start.
    pub fn start_board(&self) -> &[Occupant] {
        &self.0.start_board
    }

    /// Where a piece on `from` could move quietly and where it could capture, among pieces on `occupied`.
    /// The second set has every square that the piece attacks, whatever it holds.
    #[inline]
    pub fn reach(&self, piece: Piece, from: Square, occupied: &SquareSet) -> (SquareSet, SquareSet) {
        let node = Node { game: &self.0, board: self.start_position() };
        node.watched(|node| node.reach(piece, from, occupied)).unwrap_or_default()
    }

    /// The same at a bounded cost, for estimates. It can miss squares of a piece that has thousands of routes.
    #[inline]
    pub fn rough_reach(&self, piece: Piece, from: Square, occupied: &SquareSet) -> (SquareSet, SquareSet) {
        budget::glance(|| Node { game: &self.0, board: self.start_position() }.reach(piece, from, occupied))
    }

    /// An empty board with White to move.
    pub fn empty_setup(&self) -> Setup {
        Setup {
            board: vec![Occupant::Empty; self.grid().area()],
            hands: [(); 2].map(|()| vec![0; self.0.kind_count()]),
            number: 1,
            checks: [self.checks_to_give().unwrap_or(0); 2],
            chess960: self.definition().notation.chess960,
            ..Setup::default()
        }
    }

    fn start_position(&self) -> &Board {
        self.0.start.get().expect("compiling sets the start position")
    }

    /// The start position.
    pub fn start(&self) -> Position {
        Position::new(self.clone(), self.start_position().clone(), self.definition().notation.chess960)
    }

    /// Checks a setup. Unmoved marks and en-passant rights that make no difference are dropped.
    pub fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        Ok(Position::new(self.clone(), Board::from_checked_setup(&self.0, setup)?, setup.chess960))
    }

    /// A position that need not be possible, from a setup of this game's shape.
    pub(crate) fn unchecked_position(&self, setup: &Setup) -> Position {
        Position::new(self.clone(), Board::from_setup(&self.0, setup), setup.chess960)
    }

    /// The piece that can have passed over `square` with the last move.
    pub fn passer(&self, setup: &Setup, square: Square) -> Option<Square> {
        let grid = self.grid();
        let passed_over = |&at: &Square| {
            let Some(Occupant::Piece(piece)) = setup.board.get(at.index()) else { return false };
            let vacated = |from: Square| {
                !matches!(setup.board[from.index()], Occupant::Piece(_)) || self.definition().turn.moves > 1
            };
            let own = self.0.unit(piece.side(), piece.kind()).passings.as_ref();
            let mut passings =
                own.into_iter().chain(self.0.imitated_passings(piece.side(), piece.kind(), setup.imitated));
            (piece.side() != setup.side || setup.moves_made > 0)
                && passings.any(|passings| passings.passes(grid, square, at, vacated))
        };
        let (x, y) = grid.xy(square);
        let distance = |&at: &Square| (grid.xy(at).0 - x).abs() + (grid.xy(at).1 - y).abs();
        grid.squares().filter(passed_over).min_by_key(distance)
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Position").field(&self.rules().name()).field(&self.fen()).finish()
    }
}
