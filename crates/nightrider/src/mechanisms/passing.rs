//! En-passant rights: which moves make them, and who could use them.

use nightrider_betza::{Action, Modes, Passing};
use smallvec::SmallVec;

use super::turn;
use crate::board::{Bits, Cell, Grid, Kind, KindSet, Move, MoveKind, Side, Square, SquareSet};
use crate::definition::PassingMark;
use crate::movegen::effects::{Found, Scope};
use crate::movegen::rules::{Compiled, PieceRules};
use crate::movegen::{Focus, PositionRef, Trial, Wanted};
use crate::state::{Board, Passed};
use crate::tables::budget;
use crate::tables::leg_paths::{Tracer, is_oblique, is_traceable, quiet_destinations};
use crate::tables::offsets::ReachableOffsets;
use crate::tables::set_table::{SetTable, SetTableBuilder, Starts};
use crate::tables::terms::Term;

struct PassingMove {
    to: Square,
    unmoved_only: bool,
    over: SmallVec<Square, 4>,
}

/// For each square, the moves of one type that make rights. A move that the type can also make without them makes none.
pub(crate) struct Passings {
    starts: Starts,
    passes: Vec<PassingMove>,
    mark: PassingMark,
    /// A bit for each difference of squares that such a move has, modulo 64. Most moves need no closer look.
    strides: u64,
}

impl Passings {
    pub fn new(grid: &Grid, side: Side, terms: &[Term], mark: PassingMark) -> Option<Passings> {
        let mut leg_paths = Vec::new();
        for term in terms.iter().filter(|term| term.makes_rights()) {
            let marked = |leg_path: &Vec<_>| {
                let last: &nightrider_betza::Leg = &leg_path[leg_path.len() - 1];
                is_traceable(leg_path)
                    && !is_oblique(last)
                    && (term.passes || last.passing == Passing::MakesRights)
            };
            leg_paths.extend(
                term.leg_paths(side).into_iter().flatten().filter(marked).map(|leg_path| (term, leg_path)),
            );
        }
        if leg_paths.is_empty() {
            return None;
        }
        let silent = quiet_destinations(
            grid,
            side,
            terms.iter().filter(|term| !term.makes_rights() && !term.unmoved_only),
        );
        let (mut starts, mut passes, mut tracer) = (Starts::default(), Vec::new(), Tracer::new(grid, side));
        for from in grid.squares() {
            // Only the first route to a square is ever looked up.
            let mut known = [SquareSet::EMPTY; 2];
            for (term, leg_path) in leg_paths.iter().filter(|(term, _)| term.from.contains(from)) {
                let last = &leg_path[leg_path.len() - 1];
                let step = |at: Square| {
                    let (x, y) = grid.xy(at);
                    let (x, y) = grid.wrapped(
                        (x + i32::from(last.dx.signum()), y + i32::from(last.dy.signum())),
                        last.wrap,
                    );
                    grid.square(x, y)
                };
                tracer.runs(leg_path, from, &mut |run| {
                    let known = &mut known[usize::from(term.unmoved_only)];
                    for (index, &to) in run.squares.iter().enumerate() {
                        if known.contains(to)
                            || silent.as_ref().is_some_and(|silent| silent[from.index()].contains(to))
                        {
                            continue;
                        }
                        let mut over: SmallVec<_, 4> = match last.curve.is_empty() {
                            true => std::iter::successors(step(run.start), |&at| step(at))
                                .take(grid.area())
                                .take_while(|&at| at != to)
                                .collect(),
                            false => run.squares[..index].into(),
                        };
                        let is_affordable = budget::spend(budget::PASSED * (1 + over.len() as u32));
                        over.retain(|&at| term.passes_in.contains(at));
                        if is_affordable && !over.is_empty() {
                            known.insert(to);
                            passes.push(PassingMove { to, unmoved_only: term.unmoved_only, over });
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
        let fits = |pass: &&PassingMove| pass.to == to && (mover.is_unmoved() || !pass.unmoved_only);
        self.passes[self.starts.of(from)].iter().find(fits).map_or(&[], |pass| &pass.over)
    }

    /// Whether some move to `to` passes over `square`, from a square that `vacated` accepts.
    pub fn passes(&self, grid: &Grid, square: Square, to: Square, vacated: impl Fn(Square) -> bool) -> bool {
        let fits = |pass: &PassingMove| pass.to == to && pass.over.contains(&square);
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
    sources: SetTable,
}

impl Capturers {
    pub fn new(grid: &Grid, side: Side, types: &[PieceRules], words: usize) -> Capturers {
        let captures = |term: &Term| term.modes().contains(Modes::EN_PASSANT);
        let mut kinds: KindSet = types
            .iter()
            .filter(|piece_rules| piece_rules.terms.iter().any(captures))
            .map(|piece_rules| piece_rules.kind)
            .collect();
        let terms = || types.iter().flat_map(|piece_rules| &piece_rules.terms);
        let mut offsets = ReachableOffsets::default();
        if !kinds.is_empty() && terms().any(|term| term.modes().contains(Modes::LEND)) {
            (kinds, offsets) =
                (types.iter().map(|piece_rules| piece_rules.kind).collect(), ReachableOffsets::EVERYWHERE);
        } else if !kinds.is_empty() {
            offsets = ReachableOffsets::new(grid, side, terms(), Modes::EN_PASSANT);
        }
        let mut sources = SetTableBuilder::new(words, 0);
        grid.squares().for_each(|square| sources.push(&offsets.sources(grid, square)));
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
        self.piece_rules(side, imitated?)
            .passings
            .as_ref()
            .filter(|_| self.piece_rules(side, kind).terms.iter().any(copies))
    }
}

/// Those of `rights` that change the legal moves of this position. Only they are part of its identity.
#[cold]
pub(crate) fn usable_rights(position: PositionRef, rights: &[Passed]) -> SmallVec<Passed, 2> {
    let (game, turn, side) = (position.game, &position.game.mechanisms.turn, position.board.state.side);
    // Before a roll, or in a turn of several moves, a right can be of use later than now.
    if !turn.alternates() || turn::awaits_roll(position) {
        return rights.into();
    }
    let sources = |right: Passed| game.side_rules(side).en_passant.sources.set(right.square.index());
    let (mut trial, mut moves) = (Trial::new(position), [Vec::new(), Vec::new()]);
    let mut changes_moves = |right: Passed| {
        let [with, without] = &mut moves;
        let mut list = |rights: &[Passed], moves: &mut Vec<Move>| {
            moves.clear();
            _ = trial.with_rights(rights, |position| position.list(Wanted::ALL, Focus::NONE, moves));
        };
        list(&[right], with);
        with.iter().any(|mv| mv.kind() == MoveKind::EnPassant) || {
            list(&[], without);
            with.sort_unstable();
            without.sort_unstable();
            with != without
        }
    };
    rights
        .iter()
        .copied()
        .filter(|&right| !(sources(right) & position.board.sides[side]).is_empty() && changes_moves(right))
        .collect()
}

/// Whether an enemy of its victim could use an open right, pins aside.
pub(crate) fn can_use(position: PositionRef, right: Passed) -> bool {
    let side = !position.board.cell(right.victim).side();
    let capturers = &position.game.side_rules(side).en_passant;
    let candidates = capturers.sources.set(right.square.index()) & position.board.sides[side];
    candidates.iter().filter(|&from| capturers.kinds.contains(position.board.cell(from).kind())).any(|from| {
        let mut found = Found::default();
        position.find_moves(from, Scope::UNLOWERED, &mut found);
        found.en_passant.contains(right.square)
    })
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
            let sources = &game.side_rules(!mover.side()).en_passant.sources.words()
                [square.index() * game.words..][..game.words];
            let near = sources.iter().zip(self.sides[!mover.side()].words()).any(|(a, b)| a & b != 0);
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
        let mark = game.piece_rules(victim.side(), victim.kind()).passing;
        if mark == PassingMark::Capturable && !can_use(PositionRef { game, board: self }, right) {
            self.rights.pop();
        }
        self.rights[self.state.rights_from as usize..].sort_unstable();
    }
}
