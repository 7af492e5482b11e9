//! Walls that are placed with a move, or instead of one.

use nightrider_betza::{Leg, Modes, Path};

use super::traits::{Mechanism, Traits};
use super::{enclosure, royalty};
use crate::board::compass::ORTHOGONAL;
use crate::board::{Bits, BySide, Cell, Event, Grid, Move, MoveKind, Side, Square, SquareSet};
use crate::definition::{self, Key, Resolver, WallPlace};
use crate::movegen::play::Edit;
use crate::movegen::{Batch, Batches, Fills, PositionRef, Trial, Wanted};
use crate::tables::terms::Term;

pub(crate) struct WallRule {
    place: WallPlace,
    zones: BySide<SquareSet>,
    single: bool,
    pub instead_of_move: bool,
    before_blasts: bool,
    rim: SquareSet,
}

impl WallRule {
    pub(super) fn new(resolver: &mut Resolver) -> Option<WallRule> {
        let (rule, grid, key) = (resolver.definition.walls.as_ref()?, resolver.grid, Key::new("walls"));
        if rule.instead_of_move && matches!(rule.place, WallPlace::InReach | WallPlace::Behind) {
            resolver.refuse(&key.at("instead_of_move"), "this placing of walls needs a piece that has moved");
        }
        Some(WallRule {
            place: rule.place,
            zones: BySide::new(|side| resolver.zone_or_all(&key.at("in"), &rule.zone, side)),
            single: rule.single,
            instead_of_move: rule.instead_of_move,
            before_blasts: rule.before_blasts,
            rim: grid.select(|at| Grid::ORTHOGONAL.iter().any(|&step| grid.step(at, step).is_none())),
        })
    }

    /// The squares that can be walled once `mv` has left `occupied`, with `mover` on its destination.
    fn squares<B: Bits>(&self, position: PositionRef, side: Side, mv: Move, mover: Cell, occupied: B) -> B {
        let allowed = match self.place {
            WallPlace::Anywhere => B::FULL,
            WallPlace::Behind => B::only(mv.raw_from()),
            WallPlace::InReach if mover.is_piece() => {
                B::of(&position.reach(mover.piece(), mv.raw_to(), &occupied.widened()).0)
            }
            WallPlace::InReach => B::EMPTY,
            WallPlace::Edge => {
                B::of(&self.rim)
                    | position.game.mechanisms.compass.neighbours(B::of(&position.board.walls), ORTHOGONAL)
            }
        };
        allowed & B::of(&self.zones[side]) & !occupied
    }

    /// Replaces each move by the same move with each wall that it can place, or adds the walls as moves.
    pub fn add<B: Bits>(&self, trial: &mut Trial, wanted: Wanted, batches: &mut Batches<B>) {
        let position @ PositionRef { game, board } = trial.position;
        let (side, occupied) = (board.state.side, board.occupied::<B>());
        let enemy_legs = || {
            game.side_rules(!side)
                .types
                .iter()
                .flat_map(|piece_rules| &piece_rules.terms)
                .flat_map(Term::legs)
        };
        let could_screen = |leg: &Leg| {
            leg.hop.is_some() || leg.modes.contains(Modes::OVER_OTHER) || leg.path == Path::Blocked
        };
        let matters = royalty::protected::<B>(position, side).any()
            && (self.single
                || game.mechanisms.enclosure.is_some()
                || !game.mechanisms.royalty.vital.is_empty()
                || enemy_legs().any(could_screen));
        let put = |trial: &mut Trial, batches: &mut Batches<B>, mv: Move, victims: u16, squares: B| {
            let mut batch = Batch { fills: Fills::Wall, victims, ..Batch::new(mv, squares) };
            if matters {
                batch.sift(B::FULL, |mv| trial.is_safe::<B>(mv));
            }
            batches.push(batch);
        };
        if self.instead_of_move {
            if wanted.contains(Wanted::QUIET) && !royalty::royal_in_check(position) {
                put(
                    trial,
                    batches,
                    Move::WALL,
                    0,
                    self.squares(position, side, Move::WALL, Cell::EMPTY, occupied),
                );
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
                let squares = if mv.is_bare() && !game.has_side_effects {
                    self.squares(
                        position,
                        side,
                        mv,
                        board.cell(from),
                        (occupied ^ B::only(from)) | B::only(to),
                    )
                } else {
                    let left =
                        mv.from().into_iter().chain(mv.via()).fold(B::EMPTY, |left, at| left | B::only(at));
                    let blasted = ((occupied & !left) | B::only(to)).when(self.before_blasts);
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
                put(trial, batches, mv, batch.victims, squares);
            }
        }
    }
}

pub(crate) fn build(edit: &mut Edit, at: Square) {
    edit.set(at, Cell::WALL);
    edit.report(Event::WallPlaced { at });
}

/// Places the wall that a move names.
pub(crate) fn place(edit: &mut Edit, square: Square) {
    if edit.game.mechanisms.walls.as_ref().is_some_and(|walls| walls.single) {
        for at in edit.board.walls.iter() {
            edit.set(at, Cell::EMPTY);
            edit.report(Event::WallRemoved { at });
        }
    }
    build(edit, square);
    if edit.game.mechanisms.enclosure.is_some() && edit.game.mechanisms.side_effects.all_arrivals {
        enclosure::remove_enclosed(edit, &[square]);
    }
}

impl Mechanism for definition::Walls {
    fn traits(&self) -> Traits {
        let Self { place: _, zone: _, single: _, instead_of_move: _, before_blasts: _ } = self;
        Traits::FILTERS_MOVES | Traits::MULTIPLIES_MOVES | Traits::WINS_WITH_LITTLE
    }
}
