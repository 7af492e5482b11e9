//! The ways of turning a board that leave a game's rules as they were.

use std::collections::HashSet;

use crate::mechanisms::Mechanisms;
use nightrider_betza::Leg;

use crate::board::{BySide, Grid, Side, Square, SquareSet};
use crate::definition::{Key, Placement, Resolver};
use crate::mechanisms::traits::Traits;
use crate::movegen::rules::{Resets, SideRules};
use crate::tables::terms::Term;

bitflags::bitflags! {
    /// The ways of turning any position into one that plays alike. The start position need not be symmetric.
    ///
    /// One that is present is a promise. One that is absent may hold all the same.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Symmetries: u8 {
        /// Left and right can be exchanged, as [`Grid::mirror_file`] does.
        const MIRROR_FILES = 1;
        /// The sides can be exchanged if the ranks are too, as [`Grid::mirror`] does.
        const MIRROR_SIDES = 1 << 1;
        /// The sides can be exchanged if the board makes a half turn, as [`Grid::rotate`] does.
        const ROTATE_SIDES = 1 << 2;
    }
}

pub(super) fn find(
    resolver: &mut Resolver,
    sides: &BySide<SideRules>,
    mechanisms: &Mechanisms,
    traits: Traits,
) -> Symmetries {
    // An obligation between royals concerns the lowest of several.
    let royalty = &mechanisms.royalty;
    if mechanisms.obligation.is_some()
        && (royalty.can_multiply || royalty.at_start.iter().any(|&count| count > 1))
    {
        return Symmetries::empty();
    }
    let (definition, grid) = (resolver.definition, resolver.grid);
    let zones = std::mem::take(&mut resolver.zones_used);
    let mut sets: Vec<_> = zones.iter().map(|zone| resolver.zones(&Key::new("zones"), zone)).collect();
    sets.push(BySide([*grid.playable(); 2]));
    if !traits.contains(Traits::FAVOURS_A_SIDE) {
        // A term can also take its squares from the start position.
        let [white, black] = sides
            .0
            .each_ref()
            .map(|side_rules| side_rules.types.iter().flat_map(|piece_rules| &piece_rules.terms));
        sets.extend(white.zip(black).map(|(white, black)| BySide([white.from, black.from])));
    }
    let turned = |set: SquareSet, turn: fn(&Grid, Square) -> Square| {
        set.iter().map(|square| turn(grid, square)).collect::<SquareSet>()
    };
    let swaps = |turn| sets.iter().all(|set| turned(set[Side::White], turn) == set[Side::Black]);
    let is_level = |set: &SquareSet| turned(*set, Grid::mirror_file) == *set;

    let terms =
        || sides.iter().flat_map(|side_rules| &side_rules.types).flat_map(|piece_rules| &piece_rules.terms);
    let areas = definition
        .blasts
        .iter()
        .map(|blast| &blast.area)
        .chain(definition.spells.iter().map(|spell| &spell.area));
    let pushes = definition.pieces.values().flat_map(|piece| &piece.push).map(|push| &push.directions);
    let even_handed = terms().all(is_even_handed)
        && areas.chain(pushes).all(|leaps| {
            let steps = resolver.leaps(&Key::new("area"), leaps);
            steps.iter().all(|&(dx, dy)| steps.contains(&(-dx, dy)))
        });
    // Castling knows left from right, stacking knows up from down, and a pass may be made by the lowest piece.
    let [white, black] = sides.0.each_ref().map(|side_rules| &side_rules.castling);
    let castles = !(white.home.kings.is_empty() && black.home.kings.is_empty());
    let ordered = definition.turn.passes_by_piece()
        && sides
            .iter()
            .flat_map(|side_rules| &side_rules.types)
            .any(|piece_rules| !matches!(piece_rules.resets, Resets::Never));
    let is_fair =
        !traits.contains(Traits::FAVOURS_A_SIDE) && definition.hands.place != Placement::Stacked && !ordered;
    let same_home = white.mirrors(black, grid) || !(castles || definition.hands.gating);

    let mut symmetries = Symmetries::empty();
    let level_sets =
        sets.iter().flat_map(BySide::iter).all(is_level) && terms().all(|term| is_level(&term.from));
    symmetries.set(Symmetries::MIRROR_FILES, even_handed && !castles && !ordered && level_sets);
    symmetries.set(Symmetries::MIRROR_SIDES, even_handed && is_fair && same_home && swaps(Grid::mirror));
    symmetries.set(Symmetries::ROTATE_SIDES, is_fair && same_home && !castles && swaps(Grid::rotate));
    symmetries
}

/// Whether the term has the mirror image of each of its routes.
fn is_even_handed(term: &Term) -> bool {
    let mirrored = |leg: &Leg| Leg {
        dx: -leg.dx,
        curve: leg.curve.iter().map(|&(dx, dy)| (-dx, dy)).collect(),
        ..leg.clone()
    };
    term.graph().is_none()
        || term.leg_paths(Side::White).is_some_and(|leg_paths| {
            let all: HashSet<_> = leg_paths.iter().collect();
            leg_paths.iter().all(|leg_path| all.contains(&leg_path.iter().map(mirrored).collect::<Vec<_>>()))
        })
}
