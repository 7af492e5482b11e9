//! The rules of one side's pieces of one type.

use super::strategy::{Chooser, Company, PieceNeeds};
use crate::board::{Piece, Square, SquareSet};
use crate::definition::{Keep, Resolver};
use crate::mechanisms::passing::Passings;
use crate::mechanisms::promotion::Promotions;
use crate::mechanisms::push::PushRule;
use crate::movegen::rules::{PieceRules, Resets};
use crate::tables::leg_paths::quiet_destinations;
use crate::tables::set_table::SetTableBuilder;
use crate::tables::terms::Term;

pub(super) fn compile(
    resolver: &mut Resolver,
    chooser: &mut Chooser,
    piece: Piece,
    terms: Vec<Term>,
    promotions: Promotions,
    company: Company,
) -> PieceRules {
    let (definition, grid, side, kind) = (resolver.definition, resolver.grid, piece.side(), piece.kind());
    let (given, key, check) = (&definition.pieces[kind.index()], resolver.piece_key(kind), &definition.check);
    let no_screens = resolver.set(&key.at("cannot_hop"), &given.cannot_hop);
    let mut spared = resolver.set(&key.at("cannot_capture"), &given.cannot_capture);
    resolver.kinds().filter(|kind| definition.pieces[kind.index()].iron).for_each(|kind| spared.insert(kind));

    let resets_clock = given.resets_clock.as_ref().map_or(given.pawn, |resets| *resets.of(side));
    let destinations = (resets_clock || given.must_stay_mobile)
        .then(|| quiet_destinations(grid, side, terms.iter().filter(|term| !term.unmoved_only)))
        .flatten();
    let viable = match &destinations {
        Some(destinations) if given.must_stay_mobile => {
            grid.select(|at| !destinations[at.index()].is_empty())
        }
        _ => *grid.playable(),
    };
    let push =
        given.push.as_ref().map(|push| PushRule::new(resolver, &key.at("push"), push, side, grid.words()));
    let needs = PieceNeeds {
        piece,
        company,
        spared,
        no_screens,
        viable,
        royal: given.royal,
        pushes: push.is_some(),
        promotions: &promotions,
        royals_never_fall: check.enforced && check.vital.is_none() && *check.keep.of(!side) == Keep::All,
    };
    PieceRules {
        // Only the mechanisms can tell, and they are compiled after the pieces.
        has_side_effects: [false; 2],
        royal: given.royal,
        iron: given.iron,
        petrifies: given.petrifies,
        imitates: terms.iter().any(Term::imitates),
        has_first_move: terms.iter().any(|term| term.unmoved_only && term.is_walkable()),
        promoting: promotions.landings(),
        passings: Passings::new(grid, side, &terms, given.passing),
        passing: given.passing,
        resets: if resets_clock { resets(destinations, grid.words()) } else { Resets::Never },
        zone: resolver.zone_or_all(&key.at("zone"), &given.zone, side),
        mating: given.mating,
        moves_like: resolver
            .kinds()
            .find(|other| definition.pieces[other.index()].moves == given.moves)
            .unwrap_or(kind),
        moves: chooser.piece_moves(terms, &needs),
        promotions,
        push,
        viable,
    }
}

fn resets(destinations: Option<Vec<SquareSet>>, words: usize) -> Resets {
    let Some(destinations) = destinations else { return Resets::Always };
    let returns = |(from, targets): (usize, &SquareSet)| {
        targets.iter().any(|to| destinations[to.index()].contains(Square::from_index(from)))
    };
    if !destinations.iter().enumerate().any(returns) {
        return Resets::Always;
    }
    let mut table = SetTableBuilder::new(words, 0);
    destinations.iter().for_each(|targets| table.push(targets));
    Resets::Unless(table.finish())
}
