//! Perpetual chasing, as the Asian Xiangqi Federation forbids it.

use nightrider_betza::Modes;

use super::attacks;
use crate::board::{BySide, Kind, Side, Square, SquareSet};
use crate::mechanisms::claims::ChaseRule;
use crate::position::{Past, Position};

/// For each side, whether it chased one and the same piece with every move from the `first` on.
pub(super) fn chasers(position: &Position, rule: &ChaseRule, first: usize) -> BySide<bool> {
    // By chasing side: where the pieces stand that it has chased with every later move.
    let mut chased_so_far = BySide::new(|side| position.pieces(!side));
    let mut past = Past::new(position);
    while let Some(mv) =
        past.last_move_since(first).filter(|_| chased_so_far.iter().any(|pieces| !pieces.is_empty()))
    {
        let Some((from, to)) = mv.from().zip(mv.to()) else {
            past.undo();
            chased_so_far[past.side()] = SquareSet::EMPTY;
            continue;
        };
        let Some(mover) = past.piece_at(to).map(|piece| piece.side()) else { return BySide([false; 2]) };
        let hunting = !chased_so_far[mover].is_empty();
        let mut hunt = hunting.then(|| Hunt::new(&past, rule, mover).after(from, to));
        past.undo();
        if let Some((chased, by_shields)) = &mut hunt {
            let old_shields = Hunt::new(&past, rule, mover).shields();
            for (_, victims) in by_shields.iter().filter(|(shield, _)| !old_shields.contains(*shield)) {
                *chased |= *victims;
            }
            chased_so_far[mover] &= *chased;
        }
        let fleeing = &mut chased_so_far[!mover];
        if fleeing.contains(to) {
            *fleeing = moved(*fleeing, to, from);
        }
    }
    BySide::new(|side| !chased_so_far[side].is_empty())
}

fn without(mut set: SquareSet, square: Square) -> SquareSet {
    set.remove(square);
    set
}

fn moved(set: SquareSet, from: Square, to: Square) -> SquareSet {
    let mut set = without(set, from);
    set.insert(to);
    set
}

/// One position, as the side that may be chasing sees it.
struct Hunt<'a> {
    position: &'a Position,
    rule: &'a ChaseRule,
    hunter: Side,
    occupied: SquareSet,
}

impl<'a> Hunt<'a> {
    fn new(position: &'a Position, rule: &'a ChaseRule, hunter: Side) -> Self {
        Hunt { position, rule, hunter, occupied: position.occupied() }
    }

    /// The pieces that the move just made chases outright; and for each piece that shields the enemy royal, those
    /// that are chased if the move made it a shield.
    fn after(&self, from: Square, to: Square) -> (SquareSet, Vec<(Square, SquareSet)>) {
        let (own, prey, pinned) = (self.position.pieces(self.hunter), self.prey(), self.pinned(!self.hunter));
        let harmless = self.rule.harmless;
        let occupied_before = moved(self.occupied, to, from);
        let mut chased = SquareSet::EMPTY;
        for attacker in
            own.iter().filter(|&square| self.kind(square).is_some_and(|kind| !harmless.contains(kind)))
        {
            let targets = self.attacks(attacker) & prey;
            if targets.is_empty() {
                continue;
            }
            let old = attacks(self.position, attacker, &occupied_before);
            let is_new = |target| !old.contains(target) || attacker == to && !self.in_line(from, to, target);
            for target in
                targets.iter().filter(|&target| is_new(target) && self.chases(attacker, target, &pinned))
            {
                chased.insert(target);
            }
        }
        let victims = |shield| {
            if own.contains(shield) { self.unmasked(shield) } else { self.undefended(shield) & prey }
        };
        (chased, self.shields().iter().map(|shield| (shield, victims(shield))).collect())
    }

    /// Whether a new attack is a chase, rather than an offer to trade or a threat to a protected piece.
    fn chases(&self, attacker: Square, target: Square, pinned: &SquareSet) -> bool {
        let Some((kind, victim)) = self.kind(attacker).zip(self.kind(target)) else { return false };
        if self.rule.always.iter().any(|(hunter, victims)| *hunter == kind && victims.contains(victim)) {
            return true;
        }
        if kind == victim && !pinned.contains(target) && self.attacks(target).contains(attacker) {
            return false;
        }
        let occupied = without(self.occupied, attacker);
        let mut defenders = self.attackers(target, !self.hunter, &occupied) - *pinned;
        if self.position.royals(self.hunter).iter().any(|royal| self.glares(royal, target, &occupied)) {
            defenders = defenders - self.position.royals(!self.hunter);
        }
        defenders.is_empty()
    }

    /// What a pinned enemy only seems to defend, and a piece that is free to move attacks.
    fn undefended(&self, defender: Square) -> SquareSet {
        let pinned = self.pinned(self.hunter);
        let threatened =
            |&square: &Square| !(self.attackers(square, self.hunter, &self.occupied) - pinned).is_empty();
        (self.attacks(defender) & self.position.pieces(!self.hunter)).iter().filter(threatened).collect()
    }

    /// What an own piece could take with a discovered check, and not be taken by the royal in turn.
    fn unmasked(&self, mask: Square) -> SquareSet {
        let recaptures = |royal, target| {
            let occupied = without(without(self.occupied, mask), royal);
            self.attacks(royal).contains(target)
                && without(self.attackers(target, self.hunter, &occupied), mask).is_empty()
        };
        let royals = self.position.royals(!self.hunter);
        let targets = self.attacks(mask) & self.position.pieces(!self.hunter);
        targets.iter().filter(|&target| !royals.iter().any(|royal| recaptures(royal, target))).collect()
    }

    /// The enemies that can be chased by an attack.
    fn prey(&self) -> SquareSet {
        let side = !self.hunter;
        let sheltered = self
            .rule
            .sheltered
            .iter()
            .map(|(kind, zones)| self.position.pieces_of(side, *kind) & zones[side]);
        sheltered.fold(self.position.pieces(side) - self.position.royals(side), |prey, safe| prey - safe)
    }

    fn pinned(&self, side: Side) -> SquareSet {
        self.position.pins(side).iter().map(|pin| pin.pinned).collect()
    }

    /// The pieces of either side that alone keep an attack off the enemy royal. The other royal's glare is no
    /// such attack.
    fn shields(&self) -> SquareSet {
        let (royals, empty) = (self.position.royals(!self.hunter), SquareSet::EMPTY);
        let mut shields = SquareSet::EMPTY;
        for attacker in self.position.pieces(self.hunter).iter() {
            let checks =
                |occupied: &SquareSet| !(attacks(self.position, attacker, occupied) & royals).is_empty();
            let between = |&square: &Square| royals.iter().any(|royal| self.within(attacker, royal, square));
            let candidates: SquareSet =
                without(self.occupied - royals, attacker).iter().filter(between).collect();
            if candidates != empty && !checks(&self.occupied) {
                shields |=
                    candidates.iter().filter(|&square| checks(&without(self.occupied, square))).collect();
            }
        }
        shields
    }

    fn kind(&self, square: Square) -> Option<Kind> {
        Some(self.position.piece_at(square)?.kind())
    }

    fn attacks(&self, from: Square) -> SquareSet {
        attacks(self.position, from, &self.occupied)
    }

    fn attackers(&self, square: Square, side: Side, occupied: &SquareSet) -> SquareSet {
        let pieces = self.position.pieces(side);
        pieces.iter().filter(|&from| attacks(self.position, from, occupied).contains(square)).collect()
    }

    /// Whether this royal has a check-only move, and an open file or rank to the square.
    fn glares(&self, royal: Square, square: Square, occupied: &SquareSet) -> bool {
        let (rules, grid) = (self.position.rules(), self.position.rules().grid());
        let others = without(without(*occupied, royal), square);
        self.kind(royal).is_some_and(|kind| {
            rules
                .game()
                .piece_rules(self.hunter, kind)
                .terms
                .iter()
                .any(|term| term.modes().contains(Modes::ROYAL))
        }) && (grid.file(royal) == grid.file(square) || grid.rank(royal) == grid.rank(square))
            && !others.iter().any(|other| self.within(royal, square, other))
    }

    /// Whether `square` is in the rectangle that has these two corners.
    fn within(&self, corner: Square, opposite: Square, square: Square) -> bool {
        let [(ax, ay), (bx, by), (x, y)] =
            [corner, opposite, square].map(|at| self.position.rules().grid().xy(at));
        (x - ax) * (x - bx) <= 0 && (y - ay) * (y - by) <= 0
    }

    /// Whether all three squares are on one file or rank.
    fn in_line(&self, a: Square, b: Square, c: Square) -> bool {
        let [(ax, ay), (bx, by), (cx, cy)] = [a, b, c].map(|square| self.position.rules().grid().xy(square));
        ax == bx && bx == cx || ay == by && by == cy
    }
}
