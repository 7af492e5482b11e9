//! What a move captures, whether it checks, and how the exchange on its square would end.

use nightrider::bits::Bits;
use nightrider::{Move, MoveKind, Piece, Position, Side, Square};

use super::board::EvalBoard;
use super::weights::ROYAL_VALUE;
use super::{DECISIVE, MoveFacts, index, sign};

impl<B: Bits> EvalBoard<B> {
    /// The piece that the move moves or drops.
    #[inline(always)]
    fn mover(&self, side: Side, mv: Move) -> Option<Piece> {
        match mv.from() {
            Some(from) => self.cells[from.index()],
            None => mv.dropped().map(|kind| Piece::new(side, kind)),
        }
    }

    #[inline(always)]
    fn victim_value_on(&self, side: Side, square: Square) -> i32 {
        let Some(victim) = self.cells[square.index()] else { return 0 };
        let last_royal = self.royals.has(square) && self.royal(victim.side()).is_some()
            || self.weights.traits.sudden_wins && self.weights.goals.prey(self, victim.side()).has(square);
        let value = if last_royal { ROYAL_VALUE } else { self.victim_value(victim) };
        if victim.side() == side { -value } else { value }
    }

    /// The material that the move takes, and whether it takes any.
    #[inline(always)]
    fn captured_value(&self, position: &Position, side: Side, mv: Move) -> (i32, bool) {
        let landing = mv.to().filter(|&to| Some(to) != mv.from() && self.cells[to.index()].is_some());
        let on = |square: Option<Square>| square.map_or(0, |square| self.victim_value_on(side, square));
        match mv.kind() {
            MoveKind::Plain => (on(landing), landing.is_some()),
            MoveKind::EnPassant | MoveKind::Overtake => (on(landing) + on(mv.via()), true),
            MoveKind::Compound => {
                let victims = position.effect(mv).map(|effect| effect.captures).unwrap_or_default();
                (victims.iter().map(|&square| self.victim_value_on(side, square)).sum(), !victims.is_empty())
            }
            _ => (0, false),
        }
    }

    /// Appends the facts of each move. `royal` is the square of the opponent's royal.
    #[inline(always)]
    pub fn describe(
        &self,
        position: &Position,
        side: Side,
        royal: Option<Square>,
        moves: &[Move],
        facts: &mut Vec<MoveFacts>,
    ) {
        let weights = &*self.weights;
        let start = facts.len();
        facts.resize(start + moves.len(), MoveFacts::default());
        // A piece's moves come together, so what they share is looked up once.
        let (mut origin, mut piece, mut before, mut notable) = (None, 0, 0, B::FULL);
        for (facts, &mv) in facts[start..].iter_mut().zip(moves) {
            if let Some(to) = mv
                .to()
                .filter(|_| matches!(mv.kind(), MoveKind::Plain | MoveKind::Drop) && mv.change().is_none())
            {
                if origin != Some((mv.from(), mv.dropped()))
                    && let Some(mover) = self.mover(side, mv)
                {
                    (origin, piece) = (Some((mv.from(), mv.dropped())), index(mover));
                    before = self.standing(piece, mv.from());
                    // Most quiet moves go neither where they might give check nor near a goal, and so need no second look.
                    let [wins, threatens] = weights.goals.races.brink::<B>(piece);
                    let checking =
                        royal.map_or(B::EMPTY, |royal| weights.sources.get(weights.at(piece, royal)));
                    notable = self.occupied | wins | threatens | checking;
                }
                if !notable.has(to) {
                    (facts.piece, facts.placement) = (piece as u16, self.placement(side, piece, before, to));
                    continue;
                }
            }
            *facts = self.facts(position, side, royal, mv);
        }
    }

    /// What a piece counts for on a square, or else in the hand.
    #[inline(always)]
    fn standing(&self, piece: usize, square: Option<Square>) -> i32 {
        match square {
            Some(square) => self.weights.squares[self.weights.at(piece, square)].0,
            None => self.weights.profiles[piece].in_hand.0,
        }
    }

    #[inline(always)]
    fn placement(&self, side: Side, piece: usize, before: i32, to: Square) -> i16 {
        ((self.standing(piece, Some(to)) - before) * sign(side)).clamp(-400, 400) as i16
    }

    #[inline(always)]
    fn facts(&self, position: &Position, side: Side, royal: Option<Square>, mv: Move) -> MoveFacts {
        let (Some(mover), Some(to)) = (self.mover(side, mv), mv.to()) else { return MoveFacts::default() };
        let weights = &*self.weights;
        let (mut gain, captures) = self.captured_value(position, side, mv);
        if let (Some(blast), Some(from), true) = (&weights.blast, mv.from(), captures) {
            gain += blast.gain(self, mover, [from, to], |square| self.victim_value_on(side, square));
        }
        let mut piece = index(mover);
        if let Some(change) = mv.change() {
            let before = weights.profiles[piece].worth;
            piece = index(Piece::new(mover.side(), change.kind()));
            gain += weights.profiles[piece].worth - before;
        }
        let checks = royal.is_some_and(|royal| {
            let vacated = mv.from().map_or(B::EMPTY, B::only);
            self.hits(piece, to, royal, self.occupied & !vacated)
        });

        let [wins, threatens] = weights.goals.races.brink::<B>(piece).map(|squares| squares.has(to));
        if checks {
            gain += weights.goals.check_gain(position, side);
        }
        gain += DECISIVE * i32::from(wins);
        MoveFacts {
            placement: self.placement(side, piece, self.standing(piece, mv.from()), to),
            piece: piece as u16,
            gain: gain.clamp(-30_000, 30_000) as i16,
            captures,
            forcing: checks || wins || threatens,
        }
    }

    /// Whether the mover gains at least `threshold` when both sides go on capturing on the move's
    /// destination, cheapest piece first, for as long as it pays.
    #[inline(always)]
    pub fn exchange_gains(&self, side: Side, mv: Move, facts: MoveFacts, threshold: i32) -> bool {
        let mut balance = i32::from(facts.gain) - threshold;
        let (Some(mover), Some(to)) = (self.mover(side, mv), mv.to()) else { return balance >= 0 };
        if balance < 0 || matches!(mv.kind(), MoveKind::Castle | MoveKind::Push) {
            return balance >= 0;
        }
        let weights = &*self.weights;
        let promotion =
            weights.profiles[usize::from(facts.piece)].worth - weights.profiles[index(mover)].worth;
        let mut at_stake = match mv.from() {
            Some(from) if self.royals.has(from) && weights.traits.enforces_check => return true,
            Some(from) => self.victim_value_on(!side, from),
            None => self.victim_value(mover),
        } + promotion;
        let mut occupied = self.occupied;
        for square in [mv.from(), mv.via()].into_iter().flatten() {
            occupied &= !B::only(square);
        }
        // `balance` is what the side that captured last has to spare, were it left in peace.
        let mut last = side;
        while balance < at_stake {
            let Some(from) = self.cheapest_attacker(!last, to, occupied) else { break };
            occupied ^= B::only(from);
            balance = at_stake - balance - 1;
            at_stake = self.victim_value_on(last, from);
            last = !last;
        }
        last == side
    }

    #[inline(always)]
    pub fn cheapest_attacker(&self, side: Side, target: Square, occupied: B) -> Option<Square> {
        let weights = &*self.weights;
        let present = occupied & !B::only(target);
        let mut royal = None;
        for &piece in &weights.attackers[side] {
            let candidates = self.pieces[piece] & present & weights.sources.get(weights.at(piece, target));
            for from in candidates.squares() {
                let profile = &weights.profiles[piece];
                if profile.fixed || self.reach(piece, from, occupied).attacks.has(target) {
                    if !profile.royal {
                        return Some(from);
                    }
                    royal = Some(from);
                }
            }
        }
        royal
    }
}
