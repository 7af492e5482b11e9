//! Bans on trading strong pieces.

use super::traits::{Mechanism, Traits};
use crate::board::{Bits, Cell, KindSet, Move, MoveKind, Square};
use crate::definition::{self, Key, Resolver};
use crate::movegen::rules::Compiled;
use crate::movegen::{Batches, Trial};

pub(crate) struct TradeRule {
    pieces: KindSet,
    protected: bool,
    adjacent_exempt: bool,
    unless_also_taking: KindSet,
    pub counter_strike: bool,
}

pub(super) fn resolve(resolver: &mut Resolver) -> Vec<TradeRule> {
    let mut trades = Vec::new();
    for (index, trade) in resolver.definition.trades.iter().enumerate() {
        let key = Key::new("trades").at(index);
        trades.push(TradeRule {
            pieces: resolver.set(&key.at("pieces"), &trade.pieces),
            protected: trade.protected,
            adjacent_exempt: trade.adjacent_exempt,
            unless_also_taking: resolver.set(&key.at("unless_also_taking"), &trade.unless_also_taking),
            counter_strike: trade.counter_strike,
        });
    }
    trades
}

impl TradeRule {
    pub fn sift<B: Bits>(&self, trial: &mut Trial, batches: &mut Batches<B>) {
        let board = trial.position.board;
        let prizes = board.of_kinds::<B>(&self.pieces) & board.side(!board.state.side);
        for batch in batches {
            let suspects = match batch.pattern.kind() {
                MoveKind::Plain => prizes,
                MoveKind::Overtake | MoveKind::EnPassant if !prizes.has(batch.pattern.raw_via()) => prizes,
                _ => B::FULL.when(batch.victims > 0),
            };
            batch.sift(suspects, |mv| self.forbidden_victim::<B>(trial, mv).is_none());
        }
    }

    /// The square of a piece that the move captures against this rule.
    pub fn forbidden_victim<B: Bits>(&self, trial: &mut Trial, mv: Move) -> Option<Square> {
        let (position, board) = (trial.position, trial.position.board);
        let (effect, enemy) = (position.effect(mv)?, !board.state.side);
        let mut prizes =
            effect.captures.iter().copied().filter(|&at| {
                board.cell(at).belongs_to(enemy) && self.pieces.contains(board.cell(at).kind())
            });
        if !self.pieces.contains(board.cell(effect.from).kind()) {
            return prizes.find(|&at| {
                self.counter_strike && board.state.extras.strike.is_some_and(|struck| struck != at)
            });
        }
        prizes.find(|&at| {
            let adjacent = position.game.grid.distance(effect.from, at) == 1;
            let worthwhile =
                |&other: &Square| other != at && self.unless_also_taking.contains(board.cell(other).kind());
            // Another victim counts both as a protector and as gone.
            self.protected
                && !(self.adjacent_exempt && adjacent)
                && !effect.captures.iter().any(worthwhile)
                && ((at == effect.to && position.is_attacked::<B>(at, enemy, Some(effect.from)))
                    || (effect.captures[..] != [effect.to]
                        && trial.after(mv, |after| after.is_attacked::<B>(effect.to, enemy, None))))
        })
    }
}

impl Compiled {
    /// Whether this capture forbids a counter-strike.
    #[inline]
    pub(crate) fn is_strike(&self, taker: Cell, victim: Cell) -> bool {
        let strikes = |trade: &TradeRule| {
            trade.counter_strike
                && trade.pieces.contains(victim.kind())
                && !trade.pieces.contains(taker.kind())
        };
        victim.belongs_to(!taker.side()) && self.mechanisms.trades.iter().any(strikes)
    }
}

impl Mechanism for definition::Trade {
    fn traits(&self) -> Traits {
        let Self { pieces: _, protected: _, adjacent_exempt: _, unless_also_taking: _, counter_strike } =
            self;
        Traits::FILTERS_MOVES | Traits::ADDS_STATE.when(*counter_strike)
    }
}
