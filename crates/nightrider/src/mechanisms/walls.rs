//! Walls that are placed with a move, or instead of one.

use nightrider_betza::{Leg, Modes, Path};

use super::compass::ORTHOGONAL;
use crate::board::{Bits, Cell};
use crate::compile::{Key, Resolver, Term};
use crate::definition::WallPlace;
use crate::movegen::{Batch, Batches, Fills, Node, Trial, Wanted};
use crate::position::Edit;
use crate::{Event, Move, MoveKind, Side, Square, SquareSet};

pub(crate) struct Walls {
    place: WallPlace,
    zones: [SquareSet; 2],
    single: bool,
    instead_of_move: bool,
    rim: SquareSet,
}

impl Walls {
    pub(super) fn new(resolver: &mut Resolver) -> Option<Walls> {
        let (rule, grid, key) = (resolver.definition.walls.as_ref()?, resolver.grid, Key::new("walls"));
        if rule.instead_of_move && matches!(rule.place, WallPlace::InReach | WallPlace::Behind) {
            resolver.refuse(&key.at("instead_of_move"), "this placing of walls needs a piece that has moved");
        }
        Some(Walls {
            place: rule.place,
            zones: Side::BOTH.map(|side| resolver.zone_or_all(&key.at("in"), &rule.zone, side)),
            single: rule.single,
            instead_of_move: rule.instead_of_move,
            rim: grid.select(|at| {
                super::compass::DIRECTIONS[ORTHOGONAL].iter().any(|&step| grid.step(at, step).is_none())
            }),
        })
    }

    /// The squares that can be walled once `mv` has left `occupied`, with `mover` on its destination.
    fn squares<B: Bits>(&self, node: Node, side: Side, mv: Move, mover: Cell, occupied: B) -> B {
        let allowed = match self.place {
            WallPlace::Anywhere => B::FULL,
            WallPlace::Behind => B::only(mv.raw_from()),
            WallPlace::InReach if mover.is_piece() => {
                B::of(&node.reach(mover.piece(), mv.raw_to(), &occupied.widened()).0)
            }
            WallPlace::InReach => B::EMPTY,
            WallPlace::Edge => {
                B::of(&self.rim)
                    | node.game.mechanisms.compass.neighbours(B::of(&node.board.walls), ORTHOGONAL)
            }
        };
        allowed & B::of(&self.zones[side.index()]) & !occupied
    }

    /// Replaces each move by the same move with each wall that it can place, or adds the walls as moves.
    pub fn add<B: Bits>(&self, trial: &mut Trial, wanted: Wanted, batches: &mut Batches<B>) {
        let node @ Node { game, board } = trial.node;
        let (side, occupied) = (board.state.side, board.occupied::<B>());
        let enemy_legs = || game.army(!side).units.iter().flat_map(|unit| &unit.terms).flat_map(Term::legs);
        let could_screen = |leg: &Leg| {
            leg.hop.is_some() || leg.modes.contains(Modes::OVER_OTHER) || leg.path == Path::Blocked
        };
        let matters = node.protected::<B>(side).any()
            && (self.single || !game.mechanisms.royalty.vital.is_empty() || enemy_legs().any(could_screen));
        let put = |trial: &mut Trial, batches: &mut Batches<B>, mv: Move, squares: B| {
            let mut batch = Batch { fills: Fills::Wall, ..Batch::new(mv, squares) };
            batch.sift(B::FULL.when(matters), |mv| trial.is_safe::<B>(mv));
            batches.push(batch);
        };
        if self.instead_of_move {
            if wanted.contains(Wanted::QUIET) && !node.royal_in_check() {
                put(trial, batches, Move::WALL, self.squares(node, side, Move::WALL, Cell::EMPTY, occupied));
            }
            return;
        }
        for batch in std::mem::take(batches) {
            let leaves_nothing = batch.pattern.from().is_none() && self.place == WallPlace::Behind;
            if batch.pattern.kind() == MoveKind::Pass || leaves_nothing {
                batches.push(batch);
                continue;
            }
            for mv in batch.squares.squares().map(|square| batch.at(square)) {
                let (from, to) = (mv.raw_from(), mv.raw_to());
                let squares = if mv.is_bare() && !game.eventful {
                    self.squares(node, side, mv, board.cell(from), (occupied ^ B::only(from)) | B::only(to))
                } else {
                    // The wall is chosen before a blast goes off, so the squares that it clears stay closed.
                    let left =
                        mv.from().into_iter().chain(mv.via()).fold(B::EMPTY, |left, at| left | B::only(at));
                    let blasted = ((occupied & !left) | B::only(to)).when(!game.mechanisms.blasts.is_empty());
                    trial.after(mv, |after| {
                        self.squares(
                            after,
                            side,
                            mv,
                            after.board.cell(to),
                            after.board.occupied::<B>() | blasted,
                        )
                    })
                };
                put(trial, batches, mv, squares);
            }
        }
    }
}

impl Edit<'_> {
    pub(crate) fn build_wall(&mut self, at: Square) {
        self.set(at, Cell::WALL);
        self.report(Event::WallPlaced { at });
    }

    /// Places the wall that a move names.
    pub(crate) fn place_wall(&mut self, square: Square) {
        if self.game.mechanisms.walls.as_ref().is_some_and(|walls| walls.single) {
            for at in self.board.walls.iter() {
                self.set(at, Cell::EMPTY);
                self.report(Event::WallRemoved { at });
            }
        }
        self.build_wall(square);
    }
}
