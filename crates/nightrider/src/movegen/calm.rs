//! A short cut through the generator for the usual position: no check, pin, promotion or en-passant right.
//!
//! It takes the generator's own steps in the same order. What it gains is that the compiler knows their answers to
//! most questions, and keeps the rest in registers.

use super::generator::Pending;
use super::sweep::Sweep;
use super::{Batch, Generator, Isa, Node, Sink, Wanted};
use crate::board::Bits;
use crate::compile::Army;
use crate::definition::{Definition, Pass};
use crate::{Move, Side, Square};

/// Whether a game that needs no second pass can have such positions.
pub(crate) fn is_calm(definition: &Definition, armies: &[Army; 2]) -> bool {
    let guards_royals = definition.check.enforced && definition.pieces.values().any(|piece| piece.royal);
    let suits = |army: &Army| {
        let roster = &army.roster;
        matches!(roster.swept, Some((_, None)))
            && (roster.threats.is_some() || !guards_royals)
            && roster.elaborate.is_empty()
            && roster.first_movers.iter().all(|kind| guards_royals && army.units[kind.index()].royal)
            && army.castling.is_settled
    };
    armies.iter().all(suits)
        && Side::BOTH.iter().all(|&side| *definition.turn.pass.of(side) == Pass::Never)
        && definition.turn.die.is_none()
        && !definition.check.facing_truce
}

/// Generates all moves, or all captures, in a calm game that has not ended. `None`, perhaps with some put, if the position is not calm.
#[inline(always)]
pub(super) fn generate<'a, B: Bits, I: Isa, S: Sink<B>>(
    node: Node<'a>,
    isa: I,
    wanted: Wanted,
    sink: &mut S,
) -> Option<Pending<'a, B, I>> {
    let Node { game, board } = node;
    let (side, army) = (board.state.side, game.army(board.state.side));
    let (own, enemy) = (board.side::<B>(side), board.side::<B>(!side));
    let (lanes, _) = army.roster.swept.as_ref()?;
    if (node.alert_pieces::<B>(army) & own).any() || (!army.drops.is_empty() && army.drops.are_due(node)) {
        return None;
    }
    let occupied = own | enemy | B::of(&board.walls);
    let mut generator = Generator {
        node,
        isa,
        army,
        side,
        own,
        enemy,
        occupied,
        royal: None,
        landings: B::FULL,
        bound: B::EMPTY,
        check: false,
        attacked: None,
        exact: true,
        wanted,
        vacant: (!occupied).when(wanted == Wanted::ALL),
        prey: enemy,
    };
    let royals = game.mechanisms.royalty.guarded::<B>(board) & own;
    if royals.any() {
        let (royal, lanes) = (royals.lowest(), game.army(!side).roster.threats.as_ref()?);
        let sweep = Sweep { isa, lanes, board, movers: enemy, occupied: occupied ^ royals };
        let (attacked, aimed) = sweep.attacks(royal, own);
        if aimed || attacked.has(royal) || royals.several() {
            return None;
        }
        (generator.royal, generator.attacked) = (Some(royal), Some(attacked));
        sink.put(Batch::new(Move::plain(royal, Square(0)), generator.royal_leaps(royal)? & !attacked));
    }
    if wanted == Wanted::ALL {
        generator.castle_calmly(sink)?;
        if !army.drops.is_empty() {
            generator.drop(sink);
        }
    }
    Some(generator.pending(lanes, own ^ royals))
}
