//! Duties: the greatest capture, and the bans on repeating a board and on suicide.

use super::traits::{Mechanism, Traits};
use crate::board::compass::ORTHOGONAL;
use crate::board::{Bits, MoveKind};
use crate::definition::{self, CaptureDuty};
use crate::movegen::{Batches, Fills, PositionRef, Trial};

pub(crate) fn keep_greatest_captures<B: Bits>(batches: &mut Batches<B>) {
    // Batches of plain moves say nothing of their victims, and take one at most.
    let taken = |kind, victims: u16| if kind == MoveKind::Plain { 1 } else { victims.max(1) };
    let live = batches.iter().filter(|batch| batch.squares.any());
    let most = live.map(|batch| taken(batch.pattern.kind(), batch.victims)).max().unwrap_or(0);
    if most > 1 {
        batches.retain(|batch| taken(batch.pattern.kind(), batch.victims) == most);
    }
}

/// Drops the moves that repeat a board under superko, or that are suicide where it is forbidden.
pub(crate) fn keep_fresh_boards<B: Bits>(trial: &mut Trial, batches: &mut Batches<B>) {
    let PositionRef { game, board } = trial.position;
    let mechanisms = &game.mechanisms;
    let (superko, all_arrivals) = (mechanisms.duties.superko, mechanisms.side_effects.all_arrivals);
    let bans_suicide = mechanisms.enclosure.as_ref().is_some_and(|enclosure| !enclosure.suicide);
    if !superko && !bans_suicide {
        return;
    }
    // A piece that is dropped, and stays, on a square that no piece has ever left makes a new board.
    let mut doubtful = B::of(&board.vacated).when(superko);
    if game.traits.intersects(Traits::CAPTURE_EFFECTS | Traits::BURNS_ARRIVALS) {
        doubtful = B::FULL;
    } else if mechanisms.enclosure.is_some() {
        let empty = B::of(game.grid.playable()) & !board.occupied::<B>();
        doubtful |= !mechanisms.compass.neighbours(empty, ORTHOGONAL);
    }
    for batch in batches.iter_mut().filter(|batch| batch.pattern.to().is_some() || batch.fills == Fills::Wall)
    {
        let only_drops = batch.pattern.kind() == MoveKind::Drop && batch.fills == Fills::To;
        batch.sift(if only_drops { doubtful } else { B::FULL }, |mv| {
            trial.after(mv, |after| {
                let dies = match all_arrivals {
                    true => after.board.was_suicide,
                    false => mv.kind() != MoveKind::Push && after.board.cell(mv.raw_to()).is_empty(),
                };
                !(bans_suicide && dies || superko && board.has_shown(after.board.state.hash))
            })
        });
    }
}

impl Mechanism for definition::Duties {
    fn traits(&self) -> Traits {
        let Self { capture, drop: _, superko } = self;
        // Whether drops are due is asked in each position, since mostly they are not.
        Traits::RANKS_MOVES.when(*capture != CaptureDuty::Free)
            | (Traits::FILTERS_MOVES | Traits::DEPENDS_ON_PATH).when(*superko)
    }
}
