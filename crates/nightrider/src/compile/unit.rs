//! One side's use of one piece type, compiled.

use nightrider_betza::Modes;

use super::aims::Aim;
use super::crowds::{self, Opener, Shift};
use super::floods::Flood;
use super::kernels::{self, Kernels, Workshop};
use super::lanes::{Directions, LANE_WORDS};
use super::strands::quiet_destinations;
use super::table::{Table, TableBuilder};
use super::{Resolver, Term};
use crate::definition::Keep;
use crate::mechanisms::passing::Passings;
use crate::mechanisms::promotion::Promotions;
use crate::mechanisms::push::Push;
use crate::{Kind, KindSet, Side, SquareSet};

/// Which quiet moves restart the quiet-move count.
pub(crate) enum Resets {
    Never,
    Always,
    /// Those that cannot be made backward, by this table of quiet destinations.
    Unless(Table),
}

pub(crate) struct Unit {
    pub kind: Kind,

    /// Some pieces are no prey or no screen for it.
    pub choosy: bool,
    pub walks_only_to_capture: bool,
    /// Pieces may need more than kernels, wherever they stand.
    pub elaborate: bool,
    /// Unmoved pieces do.
    pub needs_marks: bool,
    /// Whether its quiet moves, and its captures, can do more than move and capture.
    pub eventful: [bool; 2],
    pub royal: bool,
    pub imitates: bool,
    /// Where a piece needs more than kernels, since it may promote.
    pub alert: SquareSet,
    pub shifts: Vec<Shift>,
    /// What its kernels do, if lanes can do the same.
    pub directions: Option<Directions>,
    pub kernels: Kernels,
    /// The quiet moves of an unmoved piece.
    pub first_kernels: Option<Kernels>,
    /// The moves that give check and nothing else.
    pub check_kernels: Option<Kernels>,
    pub terms: Vec<Term>,
    /// The terms that no kernel makes, as indices.
    pub walked: Vec<usize>,
    /// The terms that kernels make but for their en-passant captures.
    pub walked_en_passant: Vec<usize>,
    /// Stands in for the walked terms when moves are listed, if it can for all.
    pub floods: Vec<Flood>,
    /// For each square, where the friends stand that it might lend a move to.
    pub lends_to: Option<Table>,
    pub openers: Option<Vec<Opener>>,
    /// A jump that cannot go on needs no walking.
    pub plain_jumps: bool,
    /// Where a move can end in a promotion.
    pub promoting: SquareSet,
    /// Where the walked terms could capture.
    pub aim: Aim,
    /// The enemy types that it cannot capture.
    pub spared: KindSet,
    pub no_screens: KindSet,
    pub promotions: Promotions,
    pub push: Option<Push>,
    pub passings: Option<Passings>,
    pub resets: Resets,
    pub has_first_move: bool,
    /// Where the piece may stand without promoting.
    pub viable: SquareSet,
    /// The squares that the piece is confined to.
    pub zone: SquareSet,
}

/// What the compiler knows of the game when it comes to a unit.
pub(super) struct Circumstances {
    pub use_kernels: bool,
    pub words: usize,
    /// How many such pieces the side starts with.
    pub headcount: usize,
    pub induced: bool,
}

impl Unit {
    pub(super) fn new(
        resolver: &mut Resolver,
        workshop: &mut Workshop,
        (side, kind): (Side, Kind),
        terms: Vec<Term>,
        promotions: Promotions,
        given: &Circumstances,
    ) -> Unit {
        let (definition, grid) = (resolver.definition, resolver.grid);
        let (piece, key) = (&definition.pieces[kind.index()], resolver.piece_key(kind));
        let check = &definition.check;
        // Only then is a `k` move never made, and so a threat and nothing else.
        let royals_never_fall = check.enforced && check.vital.is_none() && *check.keep.of(!side) == Keep::All;
        let lowering = given.use_kernels && workshop.has_room();

        let (mut ordinary, mut first, mut checks) = (Vec::new(), Vec::new(), Vec::new());
        let (mut walked, mut walked_en_passant) = (Vec::new(), Vec::new());
        for (index, term) in terms.iter().enumerate().filter(|(_, term)| term.is_walkable()) {
            let (routes, captures) = match term.modes() {
                _ if term.unmoved_only => (&mut first, Modes::empty()),
                Modes::ROYAL if royals_never_fall => (&mut checks, Modes::ROYAL),
                _ => (&mut ordinary, Modes::ENEMY),
            };
            match kernels::lower(term, grid, side, captures).filter(|_| lowering && routes.len() < 256) {
                Some(lowered) => {
                    routes.extend(lowered);
                    walked_en_passant.extend(term.modes().contains(Modes::EN_PASSANT).then_some(index));
                }
                None => walked.push(index),
            }
        }
        let walked_terms = || walked.iter().map(|&index| &terms[index]);
        let kernels = workshop.build(&ordinary);
        let first_kernels = (!first.is_empty()).then(|| workshop.build(&first));
        // Shifts read the unmoved marks as a set, which spares a piece with first moves the slow route.
        let most_shifts = if first.is_empty() { given.headcount.saturating_sub(1).min(6) } else { 8 };
        let shifts = (most_shifts >= 3 && !piece.royal)
            .then(|| crowds::shifts(grid, &ordinary, &first, most_shifts))
            .flatten();
        let no_screens = resolver.set(&key.at("cannot_hop"), &piece.cannot_hop);
        let mut spared = resolver.set(&key.at("cannot_capture"), &piece.cannot_capture);
        resolver
            .kinds()
            .filter(|kind| definition.pieces[kind.index()].iron)
            .for_each(|kind| spared.insert(kind));

        let resets_clock = piece.resets_clock.as_ref().map_or(piece.pawn, |resets| *resets.of(side));
        let destinations = (resets_clock || piece.must_stay_mobile)
            .then(|| quiet_destinations(grid, side, terms.iter().filter(|term| !term.unmoved_only)))
            .flatten();
        let viable = match &destinations {
            Some(destinations) if piece.must_stay_mobile => {
                grid.select(|at| !destinations[at.index()].is_empty())
            }
            _ => *grid.playable(),
        };
        let alert = if promotions.is_empty() && viable == *grid.playable() {
            SquareSet::EMPTY
        } else {
            grid.select(|from| {
                let span =
                    kernels.span(from) | first_kernels.as_ref().map_or(SquareSet::EMPTY, |k| k.span(from));
                promotions.concern(from, &span) || !(span - viable).is_empty()
            })
        };
        let push =
            piece.push.as_ref().map(|push| Push::new(resolver, &key.at("push"), push, side, given.words));
        let needs_marks = first_kernels.is_some() && (shifts.is_none() || !spared.is_empty());
        let plain_jumps = walked_en_passant.is_empty()
            && push.is_none()
            && crowds::are_plain_jumps(grid, &walked_terms().collect::<Vec<_>>());
        let lends_to = terms.iter().any(Term::induces).then(|| {
            let lending = terms.iter().filter(|term| term.induces());
            let aim =
                if given.use_kernels { Aim::new(grid, side, lending, Modes::LEND) } else { Aim::EVERYWHERE };
            let mut table = TableBuilder::new(given.words, 0);
            grid.squares().for_each(|from| table.push(&aim.targets(grid, from)));
            table.finish()
        });
        let floods = walked_terms().map(|term| {
            Flood::new(grid, side, term).filter(|_| lowering && !given.induced && push.is_none())
        });
        Unit {
            floods: floods.collect::<Option<_>>().unwrap_or_default(),
            lends_to,
            kind,
            plain_jumps,
            promoting: promotions.landings(),
            choosy: !spared.is_empty() || !no_screens.is_empty(),
            walks_only_to_capture: walked_terms().all(|term| term.only_captures),
            elaborate: !walked.is_empty() || push.is_some() || promotions.has_standing(),
            needs_marks,
            eventful: [false; 2],
            royal: piece.royal,
            imitates: terms.iter().any(Term::imitates),
            alert,
            shifts: shifts.unwrap_or_default(),
            directions: (lowering && given.words <= LANE_WORDS)
                .then(|| Directions::new(grid, &ordinary, &first))
                .flatten(),

            check_kernels: (!checks.is_empty()).then(|| workshop.build(&checks)),
            openers: crowds::openers(grid, side, walked_terms())
                .filter(|_| given.use_kernels && !given.induced),
            aim: match given.use_kernels {
                true => Aim::new(grid, side, walked_terms(), Modes::ENEMY | Modes::ROYAL),
                false => Aim::EVERYWHERE,
            },
            passings: Passings::new(grid, side, &terms, piece.passing),
            resets: if resets_clock { resets(destinations, given.words) } else { Resets::Never },
            has_first_move: terms.iter().any(|term| term.unmoved_only && term.is_walkable()),
            kernels,
            first_kernels,
            walked,
            walked_en_passant,
            spared,
            no_screens,
            promotions,
            push,
            viable,
            zone: resolver.zone_or_all(&key.at("zone"), &piece.zone, side),
            terms,
        }
    }
}

fn resets(destinations: Option<Vec<SquareSet>>, words: usize) -> Resets {
    let Some(destinations) = destinations else { return Resets::Always };
    let returns = |(from, targets): (usize, &SquareSet)| {
        targets.iter().any(|to| destinations[to.index()].contains(crate::Square::from_index(from)))
    };
    if !destinations.iter().enumerate().any(returns) {
        return Resets::Always;
    }
    let mut table = TableBuilder::new(words, 0);
    destinations.iter().for_each(|targets| table.push(targets));
    Resets::Unless(table.finish())
}
