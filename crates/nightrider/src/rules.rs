//! A compiled game.

use std::sync::{Arc, OnceLock};

use crate::board::{BySide, Grid, Kind, KindSet, Occupant, Piece, Side, Square, SquareSet};
use crate::compile;
use crate::compile::Compilation;
use crate::compile::facts::Facts;
use crate::compile::strategy::{FastPaths, Strategy};
use crate::compile::symmetry::Symmetries;
use crate::definition::{Definition, Key, PieceDef, Pieces, Resolver, Zone};
use crate::endings::EndingTables;
use crate::mechanisms::castling::CastlingHome;
use crate::mechanisms::traits::Traits;
use crate::movegen::PositionRef;
use crate::movegen::rules::Compiled;
use crate::position::validate::SetupError;
use crate::position::{Position, validate};
use crate::state::{Board, Extras, Setup};
use crate::tables::budget;
use crate::tables::lines::Threats;
use crate::tables::terms::Term;

/// A compiled game: immutable, cheap to clone, and shared between threads.
#[derive(Clone)]
pub struct Rules(Arc<Shared>);

struct Shared {
    compilation: Compilation,
    definition: Definition,
    names: Vec<String>,
    /// Set once the rules can read their own start position.
    start: OnceLock<Board>,
    endings: EndingTables,
}

impl Rules {
    /// Rules that have no start position until `find_start` gives them one.
    pub(crate) fn new<E>(
        definition: Definition,
        compilation: Compilation,
        find_start: impl FnOnce(&Rules) -> Result<Board, E>,
    ) -> Result<Rules, E> {
        let names = definition
            .pieces
            .iter()
            .map(|(id, piece)| piece.name.clone().unwrap_or(id.to_uppercase()))
            .collect();
        let rules = Rules(Arc::new(Shared {
            compilation,
            definition,
            names,
            start: OnceLock::new(),
            endings: Default::default(),
        }));
        let start = find_start(&rules)?;
        rules.0.start.get_or_init(|| start);
        Ok(rules)
    }

    /// The same game, compiled to take no other fast paths than these.
    pub fn with_fast_paths(&self, allowed: FastPaths) -> Rules {
        let compile = || compile::compile(self.definition(), allowed, |_| Ok(self.start_board().to_vec()));
        let compilation =
            budget::interruptible(|| false, compile).expect("fewer fast paths refuse no more games");
        let start = |rules: &Rules| {
            Ok::<_, std::convert::Infallible>(Board::from_setup(rules.game(), &self.start().setup()))
        };
        let Ok(rules) = Rules::new(self.definition().clone(), compilation, start);
        rules
    }

    /// The same game on the plain engine: the walker and make-and-test do all the work.
    pub fn without_kernels(&self) -> Rules {
        self.with_fast_paths(FastPaths::empty())
    }

    /// How this game's moves are made, and what slows them.
    pub fn strategy(&self) -> Strategy {
        Strategy::new(&self.0.compilation)
    }

    /// What this game's rules can do.
    #[inline]
    pub fn traits(&self) -> Traits {
        self.game().traits
    }

    /// Which rules this game has, with their names resolved.
    #[inline]
    pub fn facts(&self) -> &Facts {
        &self.0.compilation.facts
    }

    /// The ways of turning a position into one that plays alike.
    pub fn symmetries(&self) -> Symmetries {
        self.0.compilation.symmetries
    }

    /// An estimate of the bytes that these rules hold. It grows as play asks about threats on more squares.
    pub fn memory(&self) -> usize {
        let game = self.game();
        let threats = game
            .sides
            .iter()
            .flat_map(|side_rules| &side_rules.threats)
            .map(|slot| size_of_val(slot) + slot.get().map_or(0, Threats::bytes));
        let term = |term: &Term| size_of_val(term) + size_of_val(term.legs());
        let types = game.all_types().map(|piece_rules| {
            size_of_val(piece_rules)
                + size_of::<PieceDef>()
                + piece_rules.terms.iter().map(term).sum::<usize>()
        });
        size_of::<Shared>() + self.0.compilation.table_bytes + threats.chain(types).sum::<usize>()
    }

    #[inline(always)]
    pub(crate) fn game(&self) -> &Compiled {
        &self.0.compilation.game
    }

    #[inline]
    pub(crate) fn ending_tables(&self) -> &EndingTables {
        &self.0.endings
    }

    pub(crate) fn holes(&self) -> &SquareSet {
        &self.0.compilation.holes
    }

    /// The definition that the game was compiled from, for describing or storing it.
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

    /// The short name that commands take.
    pub fn name(&self) -> &str {
        &self.definition().name
    }

    /// The title, or else the name.
    pub fn title(&self) -> &str {
        self.definition().title.as_deref().unwrap_or(self.name())
    }

    /// The board's shape.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.game().grid
    }

    /// The piece types, in the order of the definition.
    #[inline]
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + ExactSizeIterator + use<> {
        (0..self.game().kind_count() as u8).map(Kind)
    }

    /// The type with this id, which is in lower case.
    pub fn kind(&self, id: &str) -> Option<Kind> {
        self.definition().pieces.get_index_of(id).map(|index| Kind(index as u8))
    }

    /// The type's id, as the definition has it.
    #[inline]
    pub fn id(&self, kind: Kind) -> &str {
        self.definition().pieces.get_index(kind.index()).map_or("", |(id, _)| id)
    }

    /// The type's name, or else its id in upper case.
    pub fn piece_name(&self, kind: Kind) -> &str {
        &self.0.names[kind.index()]
    }

    /// What the definition says of a type.
    #[inline]
    pub fn piece(&self, kind: Kind) -> &PieceDef {
        &self.definition().pieces[kind.index()]
    }

    /// The type that a flip turns this one into.
    #[inline]
    pub fn flip_of(&self, kind: Kind) -> Option<Kind> {
        Side::BOTH.into_iter().find_map(|side| self.game().piece_rules(side, kind).promotions.flip)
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
        self.game().mechanisms.hands.are_used
    }

    /// What a piece marked `~` is in a captor's hand. `None` if the game does not mark promotions.
    pub fn reverts_to(&self, side: Side, kind: Kind) -> Option<Kind> {
        self.game().piece_rules(side, kind).promotions.reverts_to
    }

    /// The checks that a side must give to meet a goal, where they are counted.
    pub fn checks_to_give(&self) -> Option<u16> {
        self.game().mechanisms.goals.checks
    }

    /// Which pieces of a side castle, and where.
    pub fn castling(&self, side: Side) -> &CastlingHome {
        &self.game().side_rules(side).castling.home
    }

    /// Whether this type has a move that is open only to an unmoved piece, castling aside.
    #[inline]
    pub fn has_first_move(&self, side: Side, kind: Kind) -> bool {
        self.game().piece_rules(side, kind).has_first_move
    }

    /// What each square holds at the start.
    pub fn start_board(&self) -> &[Occupant] {
        &self.0.compilation.start_board
    }

    /// Where a piece on `from` could move quietly and where it could capture, among pieces on `occupied`.
    /// The second set has every square that the piece attacks, whatever it holds.
    #[inline]
    pub fn reach(&self, piece: Piece, from: Square, occupied: &SquareSet) -> (SquareSet, SquareSet) {
        let view = PositionRef { game: self.game(), board: self.start_position() };
        view.watched(|view| view.reach(piece, from, occupied)).unwrap_or_default()
    }

    /// [`Rules::reach`] at a bounded cost, for estimates. It can miss squares of a piece that has thousands of routes.
    #[inline]
    pub fn rough_reach(&self, piece: Piece, from: Square, occupied: &SquareSet) -> (SquareSet, SquareSet) {
        budget::glance(|| {
            PositionRef { game: self.game(), board: self.start_position() }.reach(piece, from, occupied)
        })
    }

    /// An empty board with White to move.
    pub fn empty_setup(&self) -> Setup {
        Setup {
            board: vec![Occupant::Empty; self.grid().area()],
            hands: BySide::new(|_| vec![0; self.game().kind_count()]),
            number: 1,
            extras: Extras { checks: BySide([self.checks_to_give().unwrap_or(0); 2]), ..Extras::default() },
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
        Ok(Position::new(self.clone(), validate::checked_board(self, setup)?, setup.chess960))
    }

    /// A position that need not be possible, from a setup of this game's shape.
    pub(crate) fn unchecked_position(&self, setup: &Setup) -> Position {
        Position::new(self.clone(), Board::from_setup(self.game(), setup), setup.chess960)
    }

    /// The piece that can have passed over `square` with the last move.
    pub fn passer(&self, setup: &Setup, square: Square) -> Option<Square> {
        let grid = self.grid();
        let passed_over = |&at: &Square| {
            let Some(Occupant::Piece(piece)) = setup.board.get(at.index()) else { return false };
            let vacated = |from: Square| {
                !matches!(setup.board[from.index()], Occupant::Piece(_))
                    || self.game().mechanisms.turn.moves > 1
            };
            let own = self.game().piece_rules(piece.side(), piece.kind()).passings.as_ref();
            let mut passings = own.into_iter().chain(self.game().imitated_passings(
                piece.side(),
                piece.kind(),
                setup.extras.imitated,
            ));
            (piece.side() != setup.side || setup.extras.moves_made > 0)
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
