//! The one place where the traits of a game's mechanisms are gathered.

use crate::board::Occupant;
use crate::board::{BySide, Grid, KindSet, Side};
use crate::definition::{self, Definition, PieceDef, Sided};
use crate::mechanisms::blast::EXPLOSIVE;
use crate::mechanisms::royalty;
use crate::mechanisms::traits::{Mechanism, Traits};
use crate::movegen::rules::{PieceRules, Resets, SideRules};
use crate::tables::leg_paths::quiet_destinations;
use crate::tables::terms::Term;

/// The traits of each key of a definition. Every key is named here, so that a new one does not compile until it is
/// classified.
pub(super) fn declared(
    definition: &Definition,
    grid: &Grid,
    start_board: &[Occupant],
    sides: &BySide<SideRules>,
) -> Vec<(&'static str, Traits)> {
    let Definition {
        // These name, describe and show the game.
        name: _,
        title: _,
        family: _,
        description: _,
        aliases: _,
        notation: _,
        look: _,
        // These say where pieces can stand, and where they stand at first. Of that, only the royals' number is a rule.
        board: _,
        holes: _,
        wrap: _,
        zones: _,
        start: _,
        shuffle: _,
        pieces,
        check,
        castling,
        hands,
        turn,
        duties,
        trades,
        blasts,
        spells,
        conversion,
        enclosure,
        walls,
        // This only widens or narrows what other mechanisms do.
        side_effects: definition::SideEffects { spare_immune: _, all_arrivals: _ },
        scoring,
        goals,
        ending,
    } = definition;
    let of_moves =
        Side::BOTH.into_iter().map(|side| of_moves(grid, side, &sides[side], turn.passes_by_piece()));
    let royals = royalty::count_at_start(definition, start_board);
    vec![
        ("start", Traits::FAVOURS_A_SIDE.when(royals[Side::White] != royals[Side::Black])),
        ("pieces", pieces.values().map(Mechanism::traits).chain(of_moves).collect()),
        ("check", check.traits()),
        ("castling", castling.traits()),
        ("hands", hands.traits()),
        ("turn", turn.traits()),
        ("duties", duties.traits()),
        ("trades", trades.traits()),
        ("blasts", blasts.traits()),
        ("spells", spells.traits()),
        ("conversion", conversion.traits()),
        ("enclosure", enclosure.traits()),
        ("walls", walls.traits()),
        ("scoring", scoring.traits()),
        ("goals", goals.traits()),
        ("ending", ending.traits()),
    ]
}

impl Mechanism for PieceDef {
    fn traits(&self) -> Traits {
        let Self {
            name: _,
            san: _,
            symbol: _,
            flip_symbol: _,
            art: _,
            moves,
            royal,
            pawn: _,
            resets_clock,
            zone: _,
            must_stay_mobile: _,
            promotes,
            drop,
            push,
            iron: _,
            cannot_capture: _,
            cannot_hop: _,
            petrifies,
            startled_by: _,
            passing: _,
            mating: _,
        } = self;
        // A royal that promotes or pushes is not the king that the count of mating material assumes.
        let is_odd_royal = *royal && (!promotes.is_empty() || push.is_some());
        moves.traits()
            | promotes.traits()
            | drop.traits()
            | push.traits()
            | EXPLOSIVE.when(*petrifies)
            | Traits::WINS_WITH_LITTLE.when(is_odd_royal)
            | Traits::FAVOURS_A_SIDE.when(resets_clock.as_ref().is_some_and(Sided::differs))
    }
}

impl Mechanism for definition::Moves {
    fn traits(&self) -> Traits {
        // The traits of the XBetza itself are read from the compiled terms.
        let Self { betza: _, from: _, to: _, side, passes: _, passes_in: _, safe_path: _, chain: _ } = self;
        Traits::FAVOURS_A_SIDE.when(side.is_some())
    }
}

/// The traits of one side's compiled moves.
fn of_moves(grid: &Grid, side: Side, side_rules: &SideRules, passes_by_piece: bool) -> Traits {
    let unloads = side_rules
        .types
        .iter()
        .flat_map(|piece_rules| &piece_rules.terms)
        .flat_map(Term::legs)
        .any(|leg| leg.unload);
    let can_return = |piece_rules: &PieceRules| match piece_rules.resets {
        Resets::Never => false,
        // A borrowed move can lead anywhere, and a pass leads nowhere.
        _ => side_rules.induces || passes_by_piece || !only_advances(grid, side, piece_rules),
    };
    (Traits::DISPLACES_PIECES | Traits::UNDOES_PROGRESS).when(unloads)
        | Traits::UNDOES_PROGRESS
            .when(side_rules.types.iter().any(can_return) || has_promotion_cycle(side_rules))
        | Traits::ADDS_STATE.when(side_rules.types.iter().any(|piece_rules| piece_rules.imitates))
        | Traits::ADDS_PIECES.when(!side_rules.drops.is_empty())
}

/// Whether each quiet move of the type goes forward, or goes sideways and can be made backward. Then no series of
/// them that restarts the quiet-move count returns to its square.
fn only_advances(grid: &Grid, side: Side, piece_rules: &PieceRules) -> bool {
    let terms = piece_rules.terms.iter().filter(|term| !term.unmoved_only);
    quiet_destinations(grid, side, terms).is_some_and(|destinations| {
        grid.squares().all(|from| {
            destinations[from.index()].iter().all(|to| {
                match grid.own_rank(side, to).cmp(&grid.own_rank(side, from)) {
                    std::cmp::Ordering::Greater => true,
                    std::cmp::Ordering::Equal => destinations[to.index()].contains(from),
                    std::cmp::Ordering::Less => false,
                }
            })
        })
    })
}

/// Whether promotions can lead a piece back to a type that it has been.
fn has_promotion_cycle(side_rules: &SideRules) -> bool {
    let mut left: Vec<_> = side_rules.types.iter().collect();
    loop {
        let kinds: KindSet = left.iter().map(|piece_rules| piece_rules.kind).collect();
        let before = left.len();
        left.retain(|piece_rules| piece_rules.promotions.results().any(|result| kinds.contains(result)));
        if left.len() == before {
            return before > 0;
        }
    }
}
