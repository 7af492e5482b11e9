//! The rules beyond a piece's legs. Each module holds one: its data, its moves and its effect.

mod blast;
pub(crate) mod castling;
mod compass;
mod conversion;
mod counting;
pub(crate) mod drops;
mod enclosure;
mod gating;
mod giving_check;
mod goals;
mod marks;
pub(crate) mod passing;
mod patterns;
pub(crate) mod promotion;
pub(crate) mod push;
mod royalty;
mod scoring;
mod spells;
mod standstill;
mod trades;
mod turn;
mod walls;

use crate::compile::{Army, Key, Resolver};
use crate::definition::{Captured, Definition, Edge, SpellEffect};
use crate::{KindSet, Occupant};

/// The mechanisms that concern both sides.
pub(crate) struct Mechanisms {
    pub royalty: royalty::Royalty,
    pub goals: goals::Goals,
    pub standstill: standstill::Standstill,
    pub counting: counting::Counting,
    pub compass: compass::Compass,
    pub blasts: Vec<blast::Blast>,
    pub spells: Vec<spells::Spell>,
    pub trades: Vec<trades::Trade>,
    pub scoring: Vec<scoring::Scoring>,
    pub walls: Option<walls::Walls>,
    /// For each type that can be startled out of its first moves, the types that do it.
    pub startles: Vec<(crate::Kind, KindSet)>,
    pub captures_to_hand: bool,
    side_effects: SideEffects,
}

/// Which moves can change squares that they do not name.
#[derive(Clone, Copy)]
struct SideEffects {
    of_captures: bool,
    of_any_move: bool,
    /// That is so by more than spells, which can only take threats away or burn the piece that lands.
    beyond_spells: bool,
    burns: bool,
    /// A piece can leave the board, or change sides, with no threat to capture it.
    remove_pieces: bool,
}

impl SideEffects {
    fn of(definition: &Definition) -> SideEffects {
        let pieces = || definition.pieces.values();
        let burns = definition.spells.iter().any(|spell| spell.effect == SpellEffect::Burn);
        let surrounds = definition.conversion.is_some() || definition.enclosure.is_some();
        let of_captures = !definition.blasts.is_empty() || pieces().any(|piece| piece.petrifies);
        let pushes_off = pieces().flat_map(|piece| &piece.push).any(|push| push.edge == Edge::Capture);
        let beyond_spells = surrounds
            || definition.blasts.iter().any(|blast| blast.quiet)
            || definition.hands.waiting.is_some();
        SideEffects {
            of_captures,
            of_any_move: beyond_spells || !definition.spells.is_empty(),
            beyond_spells,
            burns,
            remove_pieces: of_captures || surrounds || burns || pushes_off,
        }
    }
}

impl Mechanisms {
    pub fn new(
        resolver: &mut Resolver,
        armies: &[Army; 2],
        start: &[Occupant],
        use_kernels: bool,
    ) -> Mechanisms {
        let definition = resolver.definition;
        let side_effects = SideEffects::of(definition);
        let royalty = royalty::Royalty::new(resolver, armies, start, side_effects, use_kernels);
        let mut startles = Vec::new();
        for (kind, piece) in resolver.kinds().zip(definition.pieces.values()) {
            let by = resolver.set(&resolver.piece_key(kind).at("startled_by"), &piece.startled_by);
            startles.extend((!by.is_empty()).then_some((kind, by)));
        }
        if definition.walls.is_some() && definition.hands.gating {
            resolver
                .refuse(&Key::new("walls"), "a move can leave a wall or a gated piece behind, but not both");
        }
        Mechanisms {
            goals: goals::Goals::new(resolver, armies, &royalty),
            standstill: standstill::Standstill::new(resolver),
            counting: counting::Counting::new(resolver),
            compass: compass::Compass::new(resolver),
            blasts: blast::resolve(resolver),
            spells: spells::resolve(resolver),
            trades: trades::resolve(resolver),
            scoring: scoring::resolve(resolver),
            walls: walls::Walls::new(resolver),
            captures_to_hand: definition.hands.captured != Captured::Nobody,
            startles,
            royalty,
            side_effects,
        }
    }

    /// Whether generated moves always need a second pass.
    pub fn refine_moves(&self, definition: &Definition) -> bool {
        !self.royalty.by_lines
            || !self.trades.is_empty()
            || self.walls.is_some()
            || definition.enclosure.is_some()
            || definition.duties.superko
            || definition.hands.gating
            || !definition.check.giving
    }

    /// Whether the second pass can add moves as well as drop them.
    #[inline]
    pub fn add_moves(&self, definition: &Definition) -> bool {
        self.walls.is_some() || definition.hands.gating
    }

    /// Whether a quiet move of this type, and a capture by it, can do more than move and capture.
    pub fn add_to_moves_of(&self, kind: crate::Kind) -> [bool; 2] {
        let SideEffects { of_captures, of_any_move, .. } = self.side_effects;
        let always =
            of_any_move || !self.scoring.is_empty() || self.startles.iter().any(|(_, by)| by.contains(kind));
        [always, always || of_captures]
    }

    /// Whether positions hold more than the board, the hands, the side and en-passant rights.
    pub fn keep_state(&self, definition: &Definition) -> bool {
        let turn = &definition.turn;
        turn.die.is_some()
            || turn.moves > 1
            || turn.first_moves.is_some()
            || definition.check.facing_truce
            || self.goals.watch_moves
            || self.goals.checks.is_some()
            || !self.counting.is_empty()
            || !self.scoring.is_empty()
            || self.trades.iter().any(|trade| trade.counter_strike)
    }
}
