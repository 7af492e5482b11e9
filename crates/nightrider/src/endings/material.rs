//! Whether a side has the material to win.

use crate::definition::{Captured, Definition, Mating, Wdl, Wrap};
use crate::{Grid, Kind, KindSet, Piece, Position, Rules, Side, Square, SquareSet};

/// What the rules say about winning with few pieces.
pub(super) struct Material {
    /// Material is never the obstacle: it comes back, or the game can be won with anything.
    always_enough: bool,
    /// Any piece that can get at the enemy royal may win alone.
    sharp: bool,
    only_mate_wins: bool,
    /// Kings on a plain board: what `Mating` assumes.
    orthodox: bool,
    armies: [Army; 2],
    dark: SquareSet,
}

/// One side's piece types, by what they can do towards a win.
struct Army {
    /// Those that can win alone, the most numerous at the start first.
    decisive: Vec<Kind>,
    colourbound: KindSet,
    /// Those that never attack the enemy royal.
    harmless: KindSet,
}

impl Position {
    /// Whether `side` lacks the material to win. This is advice, for a game lost on time; it disregards goals of
    /// connection and tiebreaks. Only [`Position::is_dead`] ends a game.
    #[inline]
    pub fn has_insufficient_material(&self, side: Side) -> bool {
        let material = self.material();
        !material.always_enough
            && material.armies[side.index()].decisive.iter().all(|&kind| self.count_of(side, kind) == 0)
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
        self.rules().game().endings.material.get_or_init(|| Material::new(self.rules()))
    }
}

impl Material {
    #[cold]
    fn new(rules: &Rules) -> Material {
        let (game, grid) = (rules.definition(), rules.grid());
        let ending = &game.ending;
        let conditions = || game.goals.iter().flat_map(|goal| [&goal.win, &goal.loss, &goal.draw]).flatten();
        let royals = || rules.kinds().filter(|&kind| rules.piece(kind).royal);
        let kings =
            royals().all(|kind| Side::BOTH.into_iter().all(|side| is_king(rules, Piece::new(side, kind))));
        let stalemate_decides = ending.stalemate != Wdl::Draw;
        let royals_meet = !(royal_region(rules, Side::White) & royal_region(rules, Side::Black)).is_empty();
        Material {
            always_enough: game.hands.captured != Captured::Nobody
                || ending.repetition.result != Wdl::Draw
                || conditions().any(|goal| goal.score.is_some())
                || conditions().any(|goal| goal.extinct.is_some()) && game.check.vital.is_none()
                || game.enclosure.is_some()
                || !game.check.enforced && royals().next().is_some()
                || stalemate_decides && !kings && royals_meet,
            sharp: stalemate_decides || !game.check.flight || rules.checks_to_give().is_some(),
            only_mate_wins: only_mate_wins(game),
            orthodox: kings && grid.playable().len() == grid.area() && grid.files().min(grid.ranks()) > 2,
            armies: Side::BOTH.map(|side| Army::new(rules, side)),
            dark: grid.select(|square| grid.is_dark(square)),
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
        let active =
            position.occupied() - position.royals(!side) - of(side, self.armies[side.index()].harmless);
        let [white, black] = Side::BOTH.map(|side| of(side, self.armies[side.index()].colourbound));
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
        let harmless = |side| {
            kinds(position.pieces(side)).iter().all(|&kind| self.armies[side.index()].harmless.contains(kind))
        };
        self.orthodox
            || rules.piece(*white).moves == rules.piece(*black).moves && Side::BOTH.into_iter().all(harmless)
    }
}

fn only_mate_wins(game: &Definition) -> bool {
    game.goals.iter().all(|goal| goal.draw.is_some())
        && game.ending.tiebreak.is_none()
        && game.ending.bare_royal.is_none()
        && game.hands.unlimited.is_empty()
        && game.blasts.is_empty()
        && game.spells.is_empty()
        && game.walls.is_none()
        && game.conversion.is_none()
        && game.pieces.values().all(|piece| !piece.royal || piece.promotes.is_empty() && piece.push.is_none())
}

impl Army {
    fn new(rules: &Rules, side: Side) -> Army {
        let game = rules.definition();
        let mut powers: Vec<_> = rules.kinds().map(|kind| mating(rules, Piece::new(side, kind))).collect();
        let promotions: Vec<_> =
            rules.kinds().flat_map(|kind| promotions(rules, side, kind).map(move |to| (kind, to))).collect();
        while let Some(&(from, to)) =
            promotions.iter().find(|(from, to)| powers[to.index()] > powers[from.index()])
        {
            powers[from.index()] = powers[to.index()];
        }

        let target = royal_region(rules, !side);
        let vital = game
            .check
            .vital
            .as_ref()
            .filter(|_| !game.blasts.is_empty())
            .map(|vital| rules.kinds_in(&vital.pieces));
        let is_harmless = |kind| {
            let stays = rules.piece(kind).promotes.is_empty();
            rules.piece(kind).royal
                || stays && (region(rules, side, kind) & target).is_empty()
                || vital.is_some_and(|vital| vital.contains(kind))
        };
        let harmless: KindSet = rules.kinds().filter(|&kind| is_harmless(kind)).collect();

        let goals = game
            .goals
            .iter()
            .filter(|goal| goal.side.is_none_or(|only| only == side))
            .flat_map(|goal| &goal.win);
        let races = goals.filter(|goal| goal.reaches.is_some() || goal.leaves.is_some());
        let runners: Vec<_> =
            races.map(|goal| goal.piece.as_ref().map(|pieces| rules.kinds_in(pieces))).collect();
        let is_decisive = |kind: Kind| {
            powers[kind.index()] == Power::Major && !harmless.contains(kind)
                || runners.iter().any(|runners| runners.is_none_or(|runners| runners.contains(kind)))
        };
        let mut decisive: Vec<_> = rules.kinds().filter(|&kind| is_decisive(kind)).collect();
        let start = rules.start();
        decisive.sort_by_key(|&kind| std::cmp::Reverse(start.count_of(side, kind)));
        let colourbound = rules.kinds().filter(|kind| powers[kind.index()] == Power::Colourbound).collect();
        Army { decisive, colourbound, harmless }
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
    let (definition, grid) = (rules.piece(piece.kind()), rules.grid());
    match definition.mating {
        Some(Mating::Major) => return Power::Major,
        Some(Mating::Minor) => return Power::Minor,
        Some(Mating::Colourbound) => return Power::Colourbound,
        None if definition.push.is_some() || rules.definition().wrap != Wrap::None => return Power::Major,
        None => {}
    }
    let (squares, empty) = (region(rules, piece.side(), piece.kind()), SquareSet::EMPTY);
    if squares.iter().any(|from| has_neighbours(grid, &rules.rough_reach(piece, from, &empty).1)) {
        return Power::Major;
    }
    // Hoppers show their moves only among other pieces.
    let dark = grid.select(|square| grid.is_dark(square));
    let light = *grid.playable() - dark;
    let changes_colour = |from, occupied: &SquareSet| {
        let (quiet, captures) = rules.rough_reach(piece, from, occupied);
        !((quiet | captures) & if grid.is_dark(from) { light } else { dark }).is_empty()
    };
    let free =
        [empty, dark, light].iter().any(|occupied| squares.iter().any(|from| changes_colour(from, occupied)));
    let immobile = definition.moves.is_empty();
    if free || immobile { Power::Minor } else { Power::Colourbound }
}

fn has_neighbours(grid: &Grid, squares: &SquareSet) -> bool {
    let next = |square| [(1, 0), (0, 1)].into_iter().filter_map(move |step| grid.step(square, step));
    squares.iter().flat_map(next).any(|square| squares.contains(square))
}

fn promotions(rules: &Rules, side: Side, kind: Kind) -> impl Iterator<Item = Kind> {
    let own = rules.piece(kind).promotes.iter().filter(move |rule| rule.side.is_none_or(|only| only == side));
    own.flat_map(|rule| rules.kinds_in(&rule.to).iter())
}

fn region(rules: &Rules, side: Side, kind: Kind) -> SquareSet {
    rules.piece(kind).zone.as_ref().map_or(*rules.grid().playable(), |zone| rules.zone(zone, side))
}

/// Where the side's royals can be: anywhere, in a game that has none.
fn royal_region(rules: &Rules, side: Side) -> SquareSet {
    let regions = rules.kinds().filter(|&kind| rules.piece(kind).royal).map(|kind| region(rules, side, kind));
    regions.reduce(|all, region| all | region).unwrap_or(*rules.grid().playable())
}

/// Whether the piece moves and captures exactly as a chess king does, everywhere.
fn is_king(rules: &Rules, piece: Piece) -> bool {
    let grid = rules.grid();
    grid.playable().iter().all(|from: Square| {
        let steps = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(|&step| step != (0, 0));
        let around: SquareSet = steps.filter_map(|step| grid.step(from, step)).collect();
        let (quiet, captures) = rules.rough_reach(piece, from, &SquareSet::EMPTY);
        captures == around && (around - quiet).is_empty()
    })
}
