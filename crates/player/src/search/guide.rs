//! Draws the moves of play-outs, and tells the tree which moves to try first.

use std::sync::Arc;

use nightrider::{
    Event, Move, MoveKind, Outcome, Position, Rng, Rules, Side, Square, Symmetries, TooComplex,
};
use smallvec::SmallVec;

use super::features::{Feature, Spot, feature};
use super::surroundings::{Board, Surroundings};
use crate::draws;
use crate::net::Policy;

const MEMO_BITS: u32 = 14;
/// The distances between moves that are told apart.
const DISTANCES: usize = 16;
/// The edge is no place for these first pieces, nor for a lone one while there are this many squares for each piece.
const FIRST_PIECES: usize = 8;
const SPARSITY: usize = 6;
/// The families of features that are not a spot's.
const PLACE: u64 = 8;
const DISTANCE: u64 = 9;
const TYPE: u64 = 11;
/// The greatest logarithm of odds that one part of a move can have.
const MAX_LOG_ODDS: f32 = 12.0;

/// Gives each move odds by what stands around its squares, by their place, and by their distance from the last two
/// moves. It follows one line of play from a root.
pub struct Guide {
    policy: Option<Arc<Policy>>,
    /// With neither a policy nor enclosure all odds are even, and no surroundings are kept.
    is_even: bool,
    encloses: bool,
    symmetric: bool,
    surroundings: Surroundings,
    root: Board,
    /// The squares of the last move and the one before, now and at the root. One past the board stands for none.
    recent: [usize; 2],
    root_recent: [usize; 2],
    /// By square, the drop there, if the game has no other moves but a pass.
    drops: Option<Vec<Move>>,
    places: Vec<Feature>,
    /// By two squares, their distance, and the step from the second to the first if they touch or else 8.
    gaps: Vec<[u8; 2]>,
    /// The policy's odds, worked out ahead. The last are by the key of a spot.
    place_odds: Vec<f32>,
    distance_odds: [[f32; DISTANCES]; 2],
    memo: Box<[(u64, f32)]>,
    /// Scratch space.
    odds: Vec<f32>,
    moves: Vec<Move>,
    events: Vec<Event>,
}

/// The move that drops on each square, if that is all that the game has.
fn drops_only(rules: &Rules) -> Option<Vec<Move>> {
    let facts = rules.facts();
    if facts.pieces.iter().any(|piece| piece.has_moves)
        || facts.pieces.len() > 1
        || facts.has_walls
        || facts.has_die
    {
        return None;
    }
    let moves: Vec<_> =
        rules.start().legal_moves().into_iter().filter(|mv| mv.kind() == MoveKind::Drop).collect();
    let mut drops = vec![*moves.first()?; rules.grid().area()];
    for &mv in &moves {
        drops[mv.to()?.index()] = mv;
    }
    (moves.len() == rules.grid().playable().len()).then_some(drops)
}

impl Guide {
    pub fn new(rules: &Rules, policy: Option<Arc<Policy>>) -> Guide {
        let (grid, encloses, surroundings) = (rules.grid(), rules.facts().encloses, Surroundings::new(rules));
        let symmetric = rules.symmetries().contains(Symmetries::MIRROR_FILES | Symmetries::MIRROR_SIDES);
        let place = |at| {
            let inset = |at: u8, extent: u8| if symmetric { at.min(extent - 1 - at).min(4) } else { at };
            let [x, y] =
                [inset(grid.file(at), grid.files()), inset(grid.rank(at), grid.ranks())].map(u64::from);
            feature(PLACE, if symmetric { x.min(y) << 8 | x.max(y) } else { x << 8 | y })
        };
        let is_even = policy.is_none() && !encloses;
        let mut gaps = vec![[0, 8]; if is_even { 0 } else { (grid.area() + 1) * grid.area() }];
        for (row, from) in gaps.chunks_mut(grid.area()).zip(grid.squares()) {
            for (gap, to) in row.iter_mut().zip(grid.squares()) {
                let (dx, dy) = grid.offset(from, to);
                gap[0] = (1 + dx.abs() + dy.abs() + dx.abs().max(dy.abs())).min(DISTANCES as i32 - 1) as u8;
            }
            for (step, &beside) in (0..).zip(&surroundings.around[from.index()]) {
                row.get_mut(usize::from(beside)).into_iter().for_each(|gap| gap[1] = step ^ 4);
            }
        }
        let mut guide = Guide {
            policy: None,
            is_even,
            encloses,
            symmetric,
            surroundings,
            root: Board::default(),
            recent: [grid.area(); 2],
            root_recent: [grid.area(); 2],
            drops: drops_only(rules),
            places: grid.squares().map(place).collect(),
            gaps,
            place_odds: Vec::new(),
            distance_odds: [[1.0; DISTANCES]; 2],
            memo: vec![(0, 0.0); 1 << MEMO_BITS].into(),
            odds: Vec::new(),
            moves: Vec::new(),
            events: Vec::new(),
        };
        guide.take_up(policy);
        guide
    }

    /// An upper estimate of what one allocates.
    pub(crate) fn bytes(rules: &Rules) -> usize {
        (size_of::<(u64, f32)>() << MEMO_BITS) + 2 * (rules.grid().area() + 40).pow(2)
    }

    /// Changes the policy of a guide that was made with one.
    pub fn take_up(&mut self, policy: Option<Arc<Policy>>) {
        self.policy = policy;
        self.place_odds = self.places.iter().map(|&place| self.odds_of(&[place], 0.0)).collect();
        self.distance_odds = [0, 1].map(|back| {
            std::array::from_fn(|gap| self.odds_of(&[feature(DISTANCE + back, gap as u64)], 0.0))
        });
        self.memo.fill((0, 0.0));
    }

    fn odds_of(&self, features: &[Feature], instinct: f32) -> f32 {
        let learned =
            |policy: &Arc<Policy>| features.iter().map(|&at| policy.weights[at as usize]).sum::<f32>();
        (instinct + self.policy.as_ref().map_or(0.0, learned)).clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS).exp()
    }

    pub fn set_root(&mut self, position: &Position) {
        let mut squares = position.history().rev().map(|mv| mv.to());
        self.root_recent =
            [(); 2].map(|()| squares.next().flatten().map_or(self.places.len(), Square::index));
        self.surroundings.reset(position);
        self.root.copy(&self.surroundings.board);
        self.return_to_root();
    }

    pub fn return_to_root(&mut self) {
        self.surroundings.board.copy(&self.root);
        self.recent = self.root_recent;
    }

    /// Plays a move, and follows it.
    #[inline]
    pub fn play(&mut self, position: &mut Position, mv: Move) {
        if self.is_even {
            return position.play(mv);
        }
        position.play_with_events(mv, &mut self.events);
        self.surroundings.follow(position, &self.events);
        self.recent = [mv.to().map_or(self.places.len(), Square::index), self.recent[0]];
    }

    #[inline(always)]
    fn gap(&self, from: usize, to: usize) -> [u8; 2] {
        self.gaps[from * self.places.len() + to]
    }

    #[inline(always)]
    fn spot(&self, side: Side, at: usize, toward: usize, is_origin: bool) -> Spot {
        let (pattern, pointer) = (self.surroundings.board.patterns[at], self.gap(toward, at)[1]);
        Spot { pattern, pointer, black_moves: side == Side::Black, is_origin }
    }

    #[inline(always)]
    fn spot_odds(&mut self, spot: Spot) -> f32 {
        let slot = (spot.key().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS)) as usize;
        if self.memo[slot].0 != spot.key() {
            self.memo[slot] = (spot.key(), self.work_out(spot));
        }
        self.memo[slot].1
    }

    #[cold]
    fn work_out(&self, spot: Spot) -> f32 {
        let needs_liberties = self.encloses && !spot.is_origin;
        if needs_liberties && spot.fills_eye() {
            return 0.0;
        }
        let instinct = if needs_liberties { spot.instinct() } else { 0.0 };
        self.odds_of(
            self.policy.as_ref().map(|_| spot.features(self.symmetric)).as_ref().map_or(&[], |all| all),
            instinct,
        )
    }

    #[inline(always)]
    fn arrival_odds(&mut self, side: Side, to: usize, toward: usize) -> f32 {
        let distance = |back: usize| {
            self.distance_odds[back][usize::from(self.gap(self.recent[back], to)[0]) % DISTANCES]
        };
        self.place_odds[to] * distance(0) * distance(1) * self.spot_odds(self.spot(side, to, toward, false))
    }

    /// How much likelier the move is to be drawn than a plain one. A pass, or filling an own eye, has 0.
    pub fn odds(&mut self, side: Side, mv: Move) -> f32 {
        let Some(to) = mv.to().filter(|_| mv.kind() != MoveKind::Pass && !self.is_even).map(Square::index)
        else {
            return f32::from(mv.kind() != MoveKind::Pass);
        };
        match mv.from().map(Square::index) {
            Some(from) => self.arrival_odds(side, to, from) * self.spot_odds(self.spot(side, from, to, true)),
            None if self.drops.is_some() => self.arrival_odds(side, to, self.recent[0]),
            None => self.arrival_odds(side, to, self.recent[0]) * self.odds_of(&[type_feature(mv)], 0.0),
        }
    }

    /// Whether the move is a drop on the edge that comes too early, where groups need liberties.
    pub(super) fn is_premature(&self, position: &Position, mv: Move) -> bool {
        let Some(to) = mv.to().filter(|_| self.encloses && mv.kind() == MoveKind::Drop) else { return false };
        let (spot, pieces) =
            (self.spot(position.side(), to.index(), self.recent[0], false), position.occupied().len());
        pieces < FIRST_PIECES && spot.is_calm_on_edge()
            || SPARSITY * pieces < self.places.len() && spot.is_idle_on_edge()
    }

    /// The weights whose sum is the policy's part in the logarithm of [`Guide::odds`].
    pub fn features(&self, side: Side, mv: Move) -> SmallVec<Feature, 16> {
        let (mut features, from) = (SmallVec::new(), mv.from().map(Square::index));
        let Some(to) = mv.to().map(Square::index) else { return features };
        features.push(self.places[to]);
        features.extend(
            [0, 1].map(|back| feature(DISTANCE + back as u64, self.gap(self.recent[back], to)[0].into())),
        );
        features.extend(self.spot(side, to, from.unwrap_or(self.recent[0]), false).features(self.symmetric));
        match from {
            Some(from) => features.extend(self.spot(side, from, to, true).features(self.symmetric)),
            None => features.extend(self.drops.is_none().then(|| type_feature(mv))),
        }
        features
    }

    /// Draws a legal move by its odds, or gives the outcome of a game that is over.
    pub fn draw(&mut self, position: &Position, rng: &mut Rng) -> Result<Result<Move, Outcome>, TooComplex> {
        if let Some(outcome) = position.goal_outcome().or_else(|| position.claim()) {
            return Ok(Err(outcome));
        }
        // Either way nearly always finds a move, at far less cost than a list.
        let drawn = match () {
            _ if self.is_even => position.random_move(rng).filter(|mv| mv.kind() != MoveKind::Pass),
            _ => self.draw_drop(position, rng),
        };
        if let Some(mv) = drawn {
            return Ok(Ok(mv));
        }
        let (mut moves, mut odds) = (std::mem::take(&mut self.moves), std::mem::take(&mut self.odds));
        position.legal_moves_into(&mut moves);
        odds.clear();
        odds.extend(moves.iter().map(|&mv| self.odds(position.side(), mv)));
        let drawn = weighted(&odds, rng).map(|index| moves[index]).or_else(|| {
            let pass = moves.iter().copied().find(|mv| mv.kind() == MoveKind::Pass);
            pass.or_else(|| (!moves.is_empty()).then(|| moves[draws::index(rng, moves.len())]))
        });
        (self.moves, self.odds) = (moves, odds);
        drawn.map_or_else(|| position.outcome_without_moves().map(Err), |mv| Ok(Ok(mv)))
    }

    fn draw_drop(&mut self, position: &Position, rng: &mut Rng) -> Option<Move> {
        self.drops.as_ref()?;
        let (side, mut odds) = (position.side(), std::mem::take(&mut self.odds));
        odds.clear();
        for index in 0..self.surroundings.board.empties.len() {
            odds.push(self.arrival_odds(side, self.surroundings.board.empties[index].into(), self.recent[0]));
        }
        let drawn = loop {
            let Some((index, drops)) = weighted(&odds, rng).zip(self.drops.as_ref()) else { break None };
            let mv = drops[usize::from(self.surroundings.board.empties[index])];
            if position.is_legal(mv) {
                break Some(mv);
            }
            odds[index] = 0.0;
        };
        self.odds = odds;
        drawn
    }

    /// The plies after which a play-out is given up.
    pub fn max_plies(&self) -> usize {
        4 * self.places.len() + 40
    }
}

fn type_feature(mv: Move) -> Feature {
    feature(TYPE, mv.dropped().map_or(0, |kind| kind.index() as u64))
}

/// A random index, by these odds. `None` if all are 0.
#[inline]
fn weighted(odds: &[f32], rng: &mut Rng) -> Option<usize> {
    let mut left = odds.iter().sum::<f32>() * rng.f32();
    let found = odds.iter().position(|odds| {
        left -= odds;
        left < 0.0
    });
    found.or_else(|| odds.iter().rposition(|&odds| odds > 0.0))
}
