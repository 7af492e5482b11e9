//! Chooses how the moves of one piece type are made.

use nightrider_betza::Modes;

use super::{Chooser, FastPaths};
use crate::board::{KindSet, Piece, SquareSet};
use crate::mechanisms::promotion::Promotions;
use crate::tables::floods::Flood;
use crate::tables::kernels::Lowered;
use crate::tables::lanes::{Directions, LANE_WORDS};
use crate::tables::offsets::ReachableOffsets;
use crate::tables::piece_moves::PieceMoves;
use crate::tables::set_table::SetTableBuilder;
use crate::tables::terms::Term;
use crate::tables::{kernels, setwise};

/// The most routes that one set of kernels is built from. More would load slowly and gain little.
const MAX_ROUTES: usize = 256;
/// With fewer shifts to spend than this, a type has too few pieces to gain by moving them as a set.
const MIN_SHIFTS: usize = 3;
/// With more shifts than this, going piece by piece is quicker.
const MAX_SHIFTS: usize = 6;
/// Shifts spare a type with first moves the slow path, which is worth more of them.
const MAX_SHIFTS_WITH_FIRST_MOVES: usize = 8;

/// What the rest of its side means for a type.
#[derive(Clone, Copy)]
pub(crate) struct Company {
    /// How many such pieces the side starts with.
    pub headcount: usize,
    /// The side's pieces lend moves to one another.
    pub induces: bool,
}

/// What the rules ask of a type's moves, besides its terms.
pub(crate) struct PieceNeeds<'a> {
    pub piece: Piece,
    pub company: Company,
    pub royal: bool,
    pub pushes: bool,
    pub promotions: &'a Promotions,
    pub spared: KindSet,
    pub no_screens: KindSet,
    /// Where the piece may stand without promoting.
    pub viable: SquareSet,
    /// No enemy royal is ever captured, so a `k` move is a threat and nothing else.
    pub royals_never_fall: bool,
}

/// A type's terms, sorted by what makes their moves.
#[derive(Default)]
struct Sorted {
    ordinary: Vec<Lowered>,
    first: Vec<Lowered>,
    checks: Vec<Lowered>,
    walked: Vec<usize>,
    why_walked: Vec<&'static str>,
    walked_en_passant: Vec<usize>,
}

impl Chooser<'_> {
    pub fn piece_moves(&mut self, terms: Vec<Term>, needs: &PieceNeeds) -> PieceMoves {
        let (grid, side, allowed) = (self.grid, needs.piece.side(), self.allowed);
        let has_room = self.builder.has_room();
        let Sorted { ordinary, first, checks, walked, why_walked, walked_en_passant } =
            self.sort(&terms, needs);
        let walked_terms = || walked.iter().map(|&index| &terms[index]);
        let kernels = self.builder.build(&ordinary);
        let first_kernels = (!first.is_empty()).then(|| self.builder.build(&first));

        let most_shifts = match first.is_empty() {
            true => needs.company.headcount.saturating_sub(1).min(MAX_SHIFTS),
            false => MAX_SHIFTS_WITH_FIRST_MOVES,
        };
        let shifts = (allowed.contains(FastPaths::SETWISE) && most_shifts >= MIN_SHIFTS && !needs.royal)
            .then(|| setwise::shifts(grid, &ordinary, &first, most_shifts))
            .flatten();
        let sweeps = self.joiner.sweeps && has_room && grid.words() <= LANE_WORDS;
        let may_promote = |from| {
            let span = kernels.span(from)
                | first_kernels.as_ref().map_or(SquareSet::EMPTY, |first| first.span(from));
            needs.promotions.concern(from, &span) || !(span - needs.viable).is_empty()
        };
        let never_promotes = needs.promotions.is_empty() && needs.viable == *grid.playable();

        let reach = |terms: &mut dyn Iterator<Item = &Term>, modes| match allowed.contains(FastPaths::PRUNING)
        {
            true => ReachableOffsets::new(grid, side, terms, modes),
            false => ReachableOffsets::EVERYWHERE,
        };
        let lends_to = terms.iter().any(Term::induces).then(|| {
            let offsets = reach(&mut terms.iter().filter(|term| term.induces()), Modes::LEND);
            let mut table = SetTableBuilder::new(grid.words(), 0);
            grid.squares().for_each(|from| table.push(&offsets.targets(grid, from)));
            table.finish()
        });
        let may_flood =
            allowed.contains(FastPaths::FLOODS) && has_room && !needs.company.induces && !needs.pushes;
        let floods = walked_terms().map(|term| may_flood.then(|| Flood::new(grid, side, term))?);
        PieceMoves {
            kind: needs.piece.kind(),
            has_capture_limits: !needs.spared.is_empty() || !needs.no_screens.is_empty(),
            needs_slow_path: !walked.is_empty() || needs.pushes || needs.promotions.has_standing(),
            needs_marks: first_kernels.is_some() && (shifts.is_none() || !needs.spared.is_empty()),
            walks_only_to_capture: walked_terms().all(|term| term.only_captures),
            promotion_sources: if never_promotes { SquareSet::EMPTY } else { grid.select(may_promote) },
            check_kernels: (!checks.is_empty()).then(|| self.builder.build(&checks)),
            shifts: shifts.unwrap_or_default(),
            directions: sweeps.then(|| Directions::new(grid, &ordinary, &first)).flatten(),
            walked_reach: if walked.is_empty() {
                ReachableOffsets::default()
            } else {
                reach(&mut walked_terms(), Modes::ENEMY | Modes::ROYAL)
            },
            floods: floods.collect::<Option<_>>().unwrap_or_default(),
            jump_starts: setwise::jump_starts(grid, side, walked_terms())
                .filter(|_| allowed.contains(FastPaths::JUMP_STARTS) && !needs.company.induces),
            plain_jumps: walked_en_passant.is_empty()
                && !needs.pushes
                && setwise::are_plain_jumps(grid, &walked_terms().collect::<Vec<_>>()),
            spared: needs.spared,
            no_screens: needs.no_screens,
            kernels,
            first_kernels,
            lends_to,
            walked,
            why_walked,
            walked_en_passant,
            terms,
        }
    }

    /// Gives each term to the kernels if they can make it, and otherwise to the walker.
    fn sort(&self, terms: &[Term], needs: &PieceNeeds) -> Sorted {
        let mut sorted = Sorted::default();
        for (index, term) in terms.iter().enumerate().filter(|(_, term)| term.is_walkable()) {
            let (routes, captures) = match term.modes() {
                _ if term.unmoved_only => (&mut sorted.first, Modes::empty()),
                Modes::ROYAL if needs.royals_never_fall => (&mut sorted.checks, Modes::ROYAL),
                _ => (&mut sorted.ordinary, Modes::ENEMY),
            };
            let lowered = match () {
                _ if !self.allowed.contains(FastPaths::KERNELS) => Err("kernels are switched off"),
                _ if !self.builder.has_room() => Err("the game's tables have reached their limit"),
                _ if routes.len() >= MAX_ROUTES => Err("the piece has too many other routes"),
                _ => kernels::lower(term, self.grid, needs.piece.side(), captures),
            };
            match lowered {
                Ok(lowered) => {
                    routes.extend(lowered);
                    sorted
                        .walked_en_passant
                        .extend(term.modes().contains(Modes::EN_PASSANT).then_some(index));
                }
                Err(reason) => {
                    sorted.walked.push(index);
                    sorted.why_walked.push(reason);
                }
            }
        }
        sorted
    }
}
