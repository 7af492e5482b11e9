//! An evaluator from outside the crate.

use nightrider::{Event, Position, Side};
use nightrider_player::{Evaluator, Limits, Score, Settings};

use crate::{player, position};

/// Wants its pieces on the last file, and keeps that count from the events of moves as a net would.
#[derive(Default)]
struct Sidelong {
    /// For White, after each move of the line.
    scores: Vec<i32>,
}

fn sign(side: Side) -> i32 {
    if side == Side::White { 1 } else { -1 }
}

fn count(position: &Position) -> i32 {
    let on_last_file = |side| position.pieces(side).iter().filter(|at| at.index() % 8 == 7).count() as i32;
    on_last_file(Side::White) - on_last_file(Side::Black)
}

impl Evaluator for Sidelong {
    fn reset(&mut self, position: &Position) {
        self.scores = vec![count(position)];
    }

    fn apply(&mut self, events: &[Event]) {
        let change = |event: &Event| match *event {
            Event::Moved { piece, from, to, .. } => {
                sign(piece.side()) * (i32::from(to.index() % 8 == 7) - i32::from(from.index() % 8 == 7))
            }
            Event::Captured { piece, at, .. } => -sign(piece.side()) * i32::from(at.index() % 8 == 7),
            _ => 0,
        };
        self.scores.push(self.scores.last().unwrap() + events.iter().map(change).sum::<i32>());
    }

    fn revert(&mut self) {
        self.scores.pop();
    }

    fn evaluate(&mut self, position: &Position, _derived: &mut dyn FnMut() -> i32) -> i32 {
        assert_eq!(self.scores.last(), Some(&count(position)), "{position:?}");
        100 * count(position) * sign(position.side())
    }
}

#[test]
fn an_evaluator_follows_the_moves_and_decides_the_choice() {
    let position = position("chess", "");
    for threads in [1, 2] {
        let mut player = player(Settings { threads, ..Settings::default() });
        player.set_evaluator(|_| Some(Box::new(Sidelong::default())));
        let best = player.search(&position, &Limits::depth(1)).unwrap().best.unwrap();
        assert_eq!(position.san(best), "Nh3");
        assert_eq!(player.search(&position, &Limits::depth(7)).unwrap().depth, 7);
    }
}

/// The derived score with something added, as a net that learns a residual gives.
struct Residual(i32);

impl Evaluator for Residual {
    fn evaluate(&mut self, position: &Position, derived: &mut dyn FnMut() -> i32) -> i32 {
        derived().saturating_add(self.0 * sign(position.side()))
    }

    fn estimate(&self, _position: &Position, derived: Option<i32>) -> Option<i32> {
        derived.filter(|_| self.0 == 0)
    }
}

#[test]
fn a_residual_of_nothing_searches_as_the_derived_evaluation_does() {
    let position = position("xiangqi", "");
    let plain = player(Settings::default()).search(&position, &Limits::depth(5));
    let mut player = player(Settings::default());
    player.set_evaluator(|_| Some(Box::new(Residual(0))));
    assert_eq!(player.search(&position, &Limits::depth(5)), plain);
}

#[test]
fn an_evaluator_replaces_tree_search_and_cannot_claim_a_win() {
    let mut player = player(Settings::default());
    player.set_evaluator(|_| Some(Box::new(Residual(i32::MAX))));
    let result = player.search(&position("go", ""), &Limits::depth(1)).unwrap();
    assert!(matches!(result.score, Score::Centipawns(10_000..)), "{}", result.score);
}
