//! Goals that a piece meets by getting to a zone.

use nightrider::bits::Bits;
use nightrider::facts::{Aim, GoalFacts};
use nightrider::{BySide, Side, Square, SquareSet};

use super::board::EvalBoard;
use super::goals::indices;
use super::phased::Phased;
use super::set_table::SetTable;
use super::study::pause;
use super::terms::{Term, Terms};
use super::values::Valuation;
use super::{sign, size};
use crate::traits::is_race;

/// The distances to a zone that are told apart.
const LAYERS: usize = 6;
/// For a runner with a safe way into the zone, by its length.
const OPEN_WAY: [i32; LAYERS] = [0, 500, 220, 90, 40, 20];
/// For a guard over each square of a layer, shared out among the squares.
const COVER: [i32; 3] = [160, 320, 80];

/// A type of piece of which one is enough to win in a zone.
struct Runner {
    piece: usize,
    side: Side,
    /// It has to be left standing there for a turn.
    waits: bool,
    /// The squares by the moves that they lie from the zone.
    layers: SetTable,
    /// The squares that are no farther off than is worth following.
    near: SquareSet,
    /// By square, where it goes without capturing.
    quiet: SetTable,
    /// The worth of a guard over one square of each of the first layers.
    cover: [i32; 3],
}

#[derive(Default)]
pub struct Races(Vec<Runner>);

impl Races {
    /// Rewards the goal's pieces in `tables` for each move that they come nearer, and keeps the rest.
    pub async fn add(
        &mut self,
        valuation: &Valuation<'_>,
        goal: &GoalFacts,
        worth: i32,
        zone: SquareSet,
        tables: &mut [Vec<Phased>],
    ) {
        let (pieces, grid) = (indices(goal.side, goal.kinds), valuation.rules.grid());
        let runners: usize = pieces.iter().map(|&piece| valuation.surveys[piece].starts.len()).sum();
        let can_mate = valuation.rules.facts().allows_check && !valuation.royal[!goal.side].is_empty();
        // The fewer the runners, and the fewer the other ways to win, the more a step is worth.
        let (pull, pace) = match (runners <= 2, can_mate) {
            _ if matches!(goal.aim, Aim::Zone { count: 2.., .. }) => (80, 25),
            (true, true) => (300, 0),
            (true, false) => (900, 90),
            (false, _) => (60, 0),
        };
        for &piece in &pieces {
            pause().await;
            let survey = &valuation.surveys[piece];
            let distances = survey.distances(zone);
            let farthest = distances.iter().flatten().max().map_or(0, |&moves| moves as i32);
            for (entry, moves) in tables[piece].iter_mut().zip(&distances) {
                let Some(moves) = moves.map(|moves| moves as i32) else { continue };
                *entry += Phased::flat(worth * (pull / (moves + 1) + pace * (farthest - moves)));
            }
            if !is_race(goal) {
                continue;
            }
            let layers: [_; LAYERS] =
                std::array::from_fn(|moves| grid.select(|at| distances[at.index()] == Some(moves)));
            let followed = if runners <= 2 { LAYERS } else { 4 };
            self.0.push(Runner {
                piece,
                side: goal.side,
                waits: matches!(goal.aim, Aim::Zone { waits: true, .. }),
                layers: SetTable::of(valuation.rules, layers),
                near: layers[1..followed].iter().fold(SquareSet::EMPTY, |near, &layer| near | layer),
                quiet: SetTable::of(valuation.rules, survey.quiet.iter().copied()),
                cover: std::array::from_fn(|moves| {
                    COVER[moves] / (layers[moves].len().max(4) * pieces.len()) as i32
                }),
            });
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The squares on which the piece wins at once, and those from which it threatens to.
    #[inline(always)]
    pub fn brink<B: Bits>(&self, piece: usize) -> [B; 2] {
        self.0.iter().filter(|runner| runner.piece == piece).fold(
            [B::EMPTY; 2],
            |[wins, threatens], runner| {
                let [zone, next] = [0, 1].map(|moves| runner.layers.get::<B>(moves));
                if runner.waits { [wins, threatens | zone] } else { [wins | zone, threatens | next] }
            },
        )
    }

    /// Whether `side` would win a race if it had the move.
    #[inline]
    pub fn is_about_to_win<B: Bits>(&self, board: &EvalBoard<B>, side: Side) -> bool {
        self.0.iter().filter(|runner| runner.side == side).any(|runner| {
            let (pieces, zone) = (board.pieces[runner.piece], runner.layers.get::<B>(0));
            let must_be_safe = board.weights.profiles[runner.piece].royal;
            let can_enter = |from| {
                let occupied = board.occupied ^ B::only(from);
                let is_open = |to| !must_be_safe || board.cheapest_attacker(!side, to, occupied).is_none();
                (runner.steps(board, from) & zone).squares().any(is_open)
            };
            if runner.waits {
                (pieces & zone).any()
            } else {
                (pieces & runner.layers.get(1)).squares().any(can_enter)
            }
        })
    }

    /// `attacks` are the squares that each side attacks once and twice.
    #[inline(always)]
    pub fn add_terms<B: Bits>(
        &self,
        board: &EvalBoard<B>,
        mover: Side,
        attacks: &BySide<[B; 2]>,
        terms: &mut Terms,
    ) {
        for runner in &self.0 {
            let (us, pieces) = (runner.side, board.pieces[runner.piece]);
            let ([ours, ours_twice], [theirs, theirs_twice]) = (attacks[us], attacks[!us]);
            let is_royal = board.weights.profiles[runner.piece].royal;
            // Any other runner can go where it would be traded for one more of theirs, but it is one of `ours` itself.
            let barred = if is_royal { theirs } else { theirs & !ours_twice | theirs_twice };
            let exposed = if is_royal { B::EMPTY } else { theirs & !ours };
            let mut score = 0;
            for from in (pieces & B::of(&runner.near) & !exposed).squares() {
                let length = (1..LAYERS).find(|&moves| runner.layers.get::<B>(moves).has(from)).unwrap_or(0);
                let (mut front, mut gone) = (B::only(from), 0);
                while gone < length {
                    let reached = front.squares().fold(B::EMPTY, |all, at| all | runner.steps(board, at));
                    front = reached & runner.layers.get(length - gone - 1) & !barred;
                    if front.is_empty() {
                        break;
                    }
                    gone += 1;
                }
                let share = if gone == length { 8 } else { 1 + 3 * gone / length };
                score += OPEN_WAY[length] * share as i32 / 8;
            }
            if runner.waits && us == mover && (pieces & runner.layers.get(0)).any() {
                score += super::DECISIVE;
            }
            terms[if us == mover { Term::MoverRace } else { Term::WaiterRace }] +=
                Phased::flat(score * sign(us));
            // Where arriving wins, a guard over the zone itself stops only a royal.
            for moves in usize::from(!(is_royal || runner.waits))..runner.cover.len() {
                let layer = runner.layers.get::<B>(moves);
                let guards = 3 * size(layer & theirs) + size(layer & theirs_twice);
                terms[Term::Cover] -= Phased::flat(guards * runner.cover[moves] * sign(us) / 4);
            }
        }
    }
}

impl Runner {
    /// Where it could move from a square, the rules of check apart.
    #[inline(always)]
    fn steps<B: Bits>(&self, board: &EvalBoard<B>, from: Square) -> B {
        let weights = &*board.weights;
        let mut quiet = self.quiet.get::<B>(from.index());
        let mut attacks = weights.attacks.get::<B>(weights.at(self.piece, from));
        if !weights.profiles[self.piece].fixed {
            let reach = board.reach(self.piece, from, board.occupied);
            (quiet, attacks) = (quiet & reach.targets, reach.attacks);
        }
        quiet & !board.occupied | attacks & board.sides[!self.side]
    }
}
