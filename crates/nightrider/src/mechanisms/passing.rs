//! En-passant rights: which moves make them, and who could use them.

use nightrider_betza::{Action, Modes, Passing};
use smallvec::SmallVec;

use crate::board::{Bits, Cell};
use crate::compile::aims::Aim;
use crate::compile::strands::{Tracer, is_oblique, is_traceable, quiet_destinations};
use crate::compile::table::{Starts, Table, TableBuilder};
use crate::compile::{Compiled, Term, Unit};
use crate::definition::PassingMark;
use crate::movegen::Node;
use crate::movegen::effects::{Found, Scope};
use crate::position::Board;
use crate::{Grid, Kind, KindSet, Passed, Side, Square};

struct Pass {
    to: Square,
    unmoved_only: bool,
    over: SmallVec<[Square; 4]>,
}

/// For each square, the moves of one type that make rights. A move that the type can also make without them makes none.
pub(crate) struct Passings {
    starts: Starts,
    passes: Vec<Pass>,
    mark: PassingMark,
    /// A bit for each difference of squares that such a move has, modulo 64. Most moves need no closer look.
    strides: u64,
}

impl Passings {
    pub fn new(grid: &Grid, side: Side, terms: &[Term], mark: PassingMark) -> Option<Passings> {
        let mut strands = Vec::new();
        for term in terms.iter().filter(|term| term.makes_rights()) {
            let marked = |strand: &Vec<_>| {
                let last: &nightrider_betza::Leg = &strand[strand.len() - 1];
                is_traceable(strand)
                    && !is_oblique(last)
                    && (term.passes || last.passing == Passing::MakesRights)
            };
            strands
                .extend(term.strands(side).into_iter().flatten().filter(marked).map(|strand| (term, strand)));
        }
        if strands.is_empty() {
            return None;
        }
        let silent = quiet_destinations(
            grid,
            side,
            terms.iter().filter(|term| !term.makes_rights() && !term.unmoved_only),
        );
        let (mut starts, mut passes, mut tracer) = (Starts::default(), Vec::new(), Tracer::new(grid, side));
        for from in grid.squares() {
            for (term, strand) in strands.iter().filter(|(term, _)| term.from.contains(from)) {
                let last = &strand[strand.len() - 1];
                let step = |at: Square| {
                    let (x, y) = grid.xy(at);
                    let (x, y) = grid.wrapped(
                        (x + i32::from(last.dx.signum()), y + i32::from(last.dy.signum())),
                        last.wrap,
                    );
                    grid.square(x, y)
                };
                tracer.runs(strand, from, &mut |run| {
                    for &to in run
                        .squares
                        .iter()
                        .filter(|&&to| silent.as_ref().is_none_or(|s| !s[from.index()].contains(to)))
                    {
                        let line = std::iter::successors(step(run.start), |&at| step(at)).take(grid.area());
                        let over: SmallVec<_> = line
                            .take_while(|&at| at != to)
                            .filter(|&at| term.passes_in.contains(at))
                            .collect();
                        if !over.is_empty() {
                            passes.push(Pass { to, unmoved_only: term.unmoved_only, over });
                        }
                    }
                });
            }
            starts.close(passes.len());
        }
        let strides = grid
            .squares()
            .flat_map(|from| passes[starts.of(from)].iter().map(move |pass| stride(from, pass.to)));
        Some(Passings { strides: strides.fold(0, |all, bit| all | bit), starts, passes, mark })
    }

    #[inline(always)]
    fn over(&self, mover: Cell, from: Square, to: Square) -> &[Square] {
        if self.strides & stride(from, to) == 0 {
            return &[];
        }
        let fits = |pass: &&Pass| pass.to == to && (mover.is_unmoved() || !pass.unmoved_only);
        self.passes[self.starts.of(from)].iter().find(fits).map_or(&[], |pass| &pass.over)
    }

    /// Whether some move to `to` passes over `square`, from a square that `vacated` accepts.
    pub fn passes(&self, grid: &Grid, square: Square, to: Square, vacated: impl Fn(Square) -> bool) -> bool {
        let fits = |pass: &Pass| pass.to == to && pass.over.contains(&square);
        grid.squares().any(|from| self.passes[self.starts.of(from)].iter().any(fits) && vacated(from))
    }
}

#[inline(always)]
fn stride(from: Square, to: Square) -> u64 {
    1 << (to.0.wrapping_sub(from.0) % 64)
}

/// The pieces of one side that capture en passant.
pub(crate) struct Capturers {
    kinds: KindSet,
    /// For each square, where a piece would have to stand to capture there.
    sources: Table,
}

impl Capturers {
    pub fn new(grid: &Grid, side: Side, units: &[Unit], words: usize) -> Capturers {
        let captures = |term: &Term| term.modes().contains(Modes::EN_PASSANT);
        let mut kinds: KindSet =
            units.iter().filter(|unit| unit.terms.iter().any(captures)).map(|unit| unit.kind).collect();
        let terms = || units.iter().flat_map(|unit| &unit.terms);
        let mut aim = Aim::default();
        if !kinds.is_empty() && terms().any(|term| term.modes().contains(Modes::LEND)) {
            (kinds, aim) = (units.iter().map(|unit| unit.kind).collect(), Aim::EVERYWHERE);
        } else if !kinds.is_empty() {
            aim = Aim::new(grid, side, terms(), Modes::EN_PASSANT);
        }
        let mut sources = TableBuilder::new(words, 0);
        grid.squares().for_each(|square| sources.push(&aim.sources(grid, square)));
        Capturers { kinds, sources: sources.finish() }
    }

    /// The squares from which an open right might be used.
    #[inline(always)]
    pub fn candidates<B: Bits>(&self, board: &Board) -> B {
        board.passed().iter().fold(B::EMPTY, |all, right| all | self.sources.get(right.square.index()))
    }
}

impl Compiled {
    /// The moves that make rights for a piece as it imitates a type.
    pub(crate) fn imitated_passings(
        &self,
        side: Side,
        kind: Kind,
        imitated: Option<Kind>,
    ) -> Option<&Passings> {
        let copies = |term: &Term| matches!(*term.action, Action::Imitate { as_is: true, modes, .. } if modes.contains(Modes::EMPTY));
        self.unit(side, imitated?)
            .passings
            .as_ref()
            .filter(|_| self.unit(side, kind).terms.iter().any(copies))
    }
}

impl Node<'_> {
    /// Whether an enemy of its victim could use an open right, pins aside.
    pub(crate) fn can_use(self, right: Passed) -> bool {
        let side = !self.board.cell(right.victim).side();
        let capturers = &self.game.army(side).en_passant;
        let candidates = capturers.sources.set(right.square.index()) & self.board.sides[side.index()];
        candidates.iter().filter(|&from| capturers.kinds.contains(self.board.cell(from).kind())).any(|from| {
            let mut found = Found::default();
            self.find_moves(from, Scope::UNLOWERED, &mut found);
            found.en_passant.contains(right.square)
        })
    }
}

impl Board {
    /// Opens the rights of a move that has just been made.
    #[inline(always)]
    pub(crate) fn note_passing(
        &mut self,
        game: &Compiled,
        passings: &Passings,
        mover: Cell,
        from: Square,
        to: Square,
    ) {
        for &square in passings.over(mover, from, to) {
            let sources = &game.army(!mover.side()).en_passant.sources.words()[square.index() * game.words..]
                [..game.words];
            let near =
                sources.iter().zip(self.sides[(!mover.side()).index()].words()).any(|(a, b)| a & b != 0);
            if near || passings.mark != PassingMark::Capturable {
                self.open_right(game, Passed { square, victim: to });
            }
        }
    }

    /// Opens a right, unless its square is taken or the victim's type records only those that can be used.
    #[inline(never)]
    pub(crate) fn open_right(&mut self, game: &Compiled, right: Passed) {
        let victim = self.cell(right.victim);
        if !victim.is_piece() || !self.cell(right.square).is_empty() || self.passed().contains(&right) {
            return;
        }
        self.rights.push(right);
        let mark = game.definition.pieces[victim.kind().index()].passing;
        if mark == PassingMark::Capturable && !(Node { game, board: self }).can_use(right) {
            self.rights.pop();
        }
        self.rights[self.state.rights_from as usize..].sort_unstable();
    }
}
