//! Whether a side has the material to win.

use crate::mechanisms::goals::Aim;
use nightrider_betza::Wrap;

use crate::board::{BySide, Grid, Kind, KindSet, Piece, Side, Square, SquareSet};
use crate::definition::{Captured, Mating, Wdl};
use crate::mechanisms::Mechanisms;
use crate::mechanisms::traits::Traits;
use crate::position::Position;
use crate::rules::Rules;

/// What the rules say about winning with few pieces.
pub(super) struct Material {
    /// Material is never the obstacle: it comes back, or the game can be won with anything.
    always_enough: bool,
    /// Any piece that can get at the enemy royal may win alone.
    sharp: bool,
    only_mate_wins: bool,
    /// The royals are chess kings on a plain board, as `Mating` assumes.
    orthodox: bool,
    forces: BySide<MatingForce>,
    dark: SquareSet,
}

/// One side's piece types, by what they can do towards a win.
struct MatingForce {
    /// The types that can win alone, the most numerous at the start first.
    decisive: Vec<Kind>,
    colourbound: KindSet,
    /// The types that never attack the enemy royal.
    harmless: KindSet,
}

impl Position {
    /// Whether `side` lacks the material to win. This is advice, for a game lost on time; it disregards goals of
    /// connection and tiebreaks. Only [`Position::is_dead`] ends a game.
    #[inline]
    pub fn has_insufficient_material(&self, side: Side) -> bool {
        let material = self.material();
        !material.always_enough
            && material.forces[side].decisive.iter().all(|&kind| self.count_of(side, kind) == 0)
            && !material.minors_suffice(self, side)
    }

    /// Whether the only way to win is mate, and neither side can give it.
    #[inline]
    pub fn is_dead(&self) -> bool {
        let material = self.material();
        material.only_mate_wins
            && Side::BOTH.into_iter().all(|side| self.has_insufficient_material(side))
            && material.is_conclusive(self)
    }

    #[inline]
    fn material(&self) -> &Material {
        self.rules().ending_tables().material.get_or_init(|| Material::new(self.rules()))
    }
}

impl Material {
    #[cold]
    fn new(rules: &Rules) -> Material {
        let (game, grid) = (rules.game(), rules.grid());
        let Mechanisms { royalty, goals, standstill, claims, hands, enclosure, .. } = &game.mechanisms;
        let kings = royalty
            .royal_kinds
            .iter()
            .all(|&kind| Side::BOTH.into_iter().all(|side| is_king(rules, Piece::new(side, kind))));
        // Where pieces are vital, their extinction is a kind of mate.
        let rewards_captures =
            |aim: &Aim| *aim == Aim::Score || matches!(aim, Aim::Extinct { .. }) && royalty.vital.is_empty();
        let stalemate_decides = standstill.stalemate != Wdl::Draw;
        let royals_meet = !(royal_region(rules, Side::White) & royal_region(rules, Side::Black)).is_empty();
        Material {
            always_enough: hands.captured != Captured::Nobody
                || claims.repetition.result != Wdl::Draw
                || rules.facts().goals.iter().any(|goal| rewards_captures(&goal.aim))
                || enclosure.is_some()
                || !royalty.royal_kinds.is_empty() && !royalty.guards_royals()
                || stalemate_decides && !kings && royals_meet,
            sharp: stalemate_decides || !royalty.flight || goals.checks.is_some(),
            only_mate_wins: !game.traits.contains(Traits::WINS_WITH_LITTLE),
            orthodox: kings && grid.playable().len() == grid.area() && grid.files().min(grid.ranks()) > 2,
            forces: BySide::new(|side| MatingForce::new(rules, side)),
            dark: grid.dark(),
        }
    }

    /// Whether pieces that cannot win alone have the help that they need.
    fn minors_suffice(&self, position: &Position, side: Side) -> bool {
        let of = |side, kinds: KindSet| {
            kinds.iter().fold(SquareSet::EMPTY, |all, kind| all | position.pieces_of(side, kind))
        };
        if position.rules().kinds().any(|kind| position.in_hand(side, kind) > 0) {
            return true;
        }
        let active = position.occupied() - position.royals(!side) - of(side, self.forces[side].harmless);
        let [white, black] = Side::BOTH.map(|side| of(side, self.forces[side].colourbound));
        let (bound, own) = (active & (white | black), active & position.pieces(side));
        let free = active - bound;
        let on_both_colours = !(bound & self.dark).is_empty() && !(bound - self.dark).is_empty();
        !(own & bound).is_empty() && (self.sharp || on_both_colours || !free.is_empty())
            || !(own & free).is_empty() && (self.sharp || active.len() > 1)
    }

    /// Whether a lack of material on both sides proves that no mate can happen. An unusual royal or board may
    /// let one weak piece mate, or the royal itself.
    fn is_conclusive(&self, position: &Position) -> bool {
        let rules = position.rules();
        let kinds = |squares: SquareSet| {
            squares.iter().filter_map(|at| Some(position.piece_at(at)?.kind())).collect::<Vec<_>>()
        };
        let [white, black] = Side::BOTH.map(|side| kinds(position.royals(side)));
        let ([white], [black]) = (&white[..], &black[..]) else { return false };
        let harmless =
            |side| kinds(position.pieces(side)).iter().all(|&kind| self.forces[side].harmless.contains(kind));
        self.orthodox
            || rules.game().piece_rules(Side::White, *white).moves_like
                == rules.game().piece_rules(Side::Black, *black).moves_like
                && Side::BOTH.into_iter().all(harmless)
    }
}

impl MatingForce {
    fn new(rules: &Rules, side: Side) -> MatingForce {
        let game = rules.game();
        let mut powers: Vec<_> = rules.kinds().map(|kind| mating(rules, Piece::new(side, kind))).collect();
        let promotions: Vec<_> = rules
            .kinds()
            .flat_map(|kind| game.piece_rules(side, kind).promotions.results().map(move |to| (kind, to)))
            .collect();
        while let Some(&(from, to)) =
            promotions.iter().find(|(from, to)| powers[to.index()] > powers[from.index()])
        {
            powers[from.index()] = powers[to.index()];
        }

        let target = royal_region(rules, !side);
        // A vital piece that would blow itself up threatens nothing. One that would petrify still gives check.
        let explodes = game.traits.contains(Traits::CAPTURE_EFFECTS);
        let is_harmless = |kind| {
            let piece_rules = game.piece_rules(side, kind);
            piece_rules.royal
                || piece_rules.promotions.is_empty() && (piece_rules.zone & target).is_empty()
                || explodes && !piece_rules.petrifies && game.mechanisms.royalty.vital.contains(kind)
        };
        let harmless: KindSet = rules.kinds().filter(|&kind| is_harmless(kind)).collect();

        let wins = rules.facts().goals.iter().filter(|goal| (goal.side, goal.result) == (side, Wdl::Win));
        let runners: KindSet = wins
            .filter(|goal| matches!(goal.aim, Aim::Zone { .. }))
            .flat_map(|goal| goal.kinds.iter())
            .collect();
        let is_decisive = |kind: Kind| {
            powers[kind.index()] == Power::Major && !harmless.contains(kind) || runners.contains(kind)
        };
        let mut decisive: Vec<_> = rules.kinds().filter(|&kind| is_decisive(kind)).collect();
        let start = rules.start();
        decisive.sort_by_key(|&kind| std::cmp::Reverse(start.count_of(side, kind)));
        let colourbound = rules.kinds().filter(|kind| powers[kind.index()] == Power::Colourbound).collect();
        MatingForce { decisive, colourbound, harmless }
    }
}

/// [`Mating`], weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Power {
    Colourbound,
    Minor,
    Major,
}

/// A king in the corner is mated by the other king and one piece only if that piece attacks two squares that
/// share a side. A board without corners has other ways, so nothing is ruled out there.
fn mating(rules: &Rules, piece: Piece) -> Power {
    let (piece_rules, grid) = (rules.game().piece_rules(piece.side(), piece.kind()), rules.grid());
    match piece_rules.mating {
        Some(Mating::Major) => return Power::Major,
        Some(Mating::Minor) => return Power::Minor,
        Some(Mating::Colourbound) => return Power::Colourbound,
        None if piece_rules.push.is_some() || grid.wrap != Wrap::None => return Power::Major,
        None => {}
    }
    let (squares, empty) = (piece_rules.zone, SquareSet::EMPTY);
    if squares.iter().any(|from| has_neighbours(grid, &rules.rough_reach(piece, from, &empty).1)) {
        return Power::Major;
    }
    // Hoppers show their moves only among other pieces.
    let dark = grid.dark();
    let light = *grid.playable() - dark;
    let changes_colour = |from, occupied: &SquareSet| {
        let (quiet, captures) = rules.rough_reach(piece, from, occupied);
        !((quiet | captures) & if grid.is_dark(from) { light } else { dark }).is_empty()
    };
    let free =
        [empty, dark, light].iter().any(|occupied| squares.iter().any(|from| changes_colour(from, occupied)));
    let immobile = piece_rules.terms.is_empty();
    if free || immobile { Power::Minor } else { Power::Colourbound }
}

fn has_neighbours(grid: &Grid, squares: &SquareSet) -> bool {
    let next = |square| [(1, 0), (0, 1)].into_iter().filter_map(move |step| grid.step(square, step));
    squares.iter().flat_map(next).any(|square| squares.contains(square))
}

/// Where the side's royals can be: anywhere, in a game that has none.
fn royal_region(rules: &Rules, side: Side) -> SquareSet {
    let regions = rules
        .game()
        .side_rules(side)
        .types
        .iter()
        .filter(|piece_rules| piece_rules.royal)
        .map(|piece_rules| piece_rules.zone);
    regions.reduce(|all, region| all | region).unwrap_or(*rules.grid().playable())
}

/// Whether the piece moves and captures exactly as a chess king does, everywhere.
fn is_king(rules: &Rules, piece: Piece) -> bool {
    let grid = rules.grid();
    grid.playable().iter().all(|from: Square| {
        let around: SquareSet = Grid::STEPS.iter().filter_map(|&step| grid.step(from, step)).collect();
        let (quiet, captures) = rules.rough_reach(piece, from, &SquareSet::EMPTY);
        captures == around && (around - quiet).is_empty()
    })
}
