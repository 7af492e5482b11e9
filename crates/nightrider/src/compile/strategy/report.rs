//! The choices for a game, in a form that its designer can read.

use super::FastPaths;
use crate::board::{Piece, Side};
use crate::compile::Compilation;
use crate::mechanisms::traits::Traits;
use crate::movegen::rules::{Compiled, PieceRules};
use crate::tables::lanes::LANE_WORDS;
use crate::tables::loops::MoveLoops;

/// How a game's moves are made, and what slows them.
///
/// ```
/// use nightrider::{Method, Rules};
///
/// let rules = Rules::from_toml("extends = 'chess'\npieces.n = 'KcaK'")?;
/// let strategy = rules.strategy();
/// let slow: Vec<_> = strategy.pieces.iter().filter(|piece| piece.method == Method::Walker).collect();
/// assert_eq!(slow[0].reasons, ["`caK`: it captures on the way"]);
/// # Ok::<(), nightrider::definition::LoadError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Strategy {
    /// The fast paths that the game takes.
    pub paths: FastPaths,
    /// White's types, then Black's.
    pub pieces: Vec<PieceStrategy>,
    /// What slows the game as a whole, each as a sentence.
    pub slowdowns: Vec<String>,
}

/// How the moves of one side's pieces of one type are made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceStrategy {
    /// The side and the type.
    pub piece: Piece,
    /// The slowest method that the type needs.
    pub method: Method,
    /// Why it needs one that is slower than [`Method::Tables`].
    pub reasons: Vec<String>,
}

/// A way of making moves. The fastest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Method {
    /// Together with the side's other pieces, in the lanes of a vector.
    Sweep,
    /// Together with the other pieces of its type, by shifting their set.
    Setwise,
    /// From tables, piece by piece.
    Tables,
    /// From tables, with a closer look at each piece.
    Piecewise,
    /// By the walker, but only for the pieces that have a jump.
    Jumps,
    /// By following all its routes together, as sets.
    Flood,
    /// By following each route, leg by leg.
    Walker,
}

impl Strategy {
    pub(crate) fn new(compilation: &Compilation) -> Strategy {
        let game = &compilation.game;
        let of_side = |side| {
            game.side_rules(side)
                .types
                .iter()
                .map(move |piece_rules| PieceStrategy::new(game, side, piece_rules))
        };
        Strategy {
            paths: paths(game),
            pieces: Side::BOTH.into_iter().flat_map(of_side).collect(),
            slowdowns: slowdowns(compilation),
        }
    }
}

impl PieceStrategy {
    fn new(game: &Compiled, side: Side, piece_rules: &PieceRules) -> PieceStrategy {
        let side_rules = game.side_rules(side);
        let walked = piece_rules.walked.iter().zip(&piece_rules.why_walked);
        let mut reasons: Vec<_> =
            walked.map(|(&index, why)| format!("`{}`: {why}", piece_rules.terms[index].text)).collect();
        reasons.dedup();
        reasons.extend(piece_rules.push.is_some().then(|| "it pushes".into()));
        reasons
            .extend(piece_rules.promotions.has_standing().then(|| "it promotes as a move of its own".into()));
        let is_swept = side_rules
            .move_loops
            .swept
            .as_ref()
            .is_some_and(|(lanes, _)| lanes.kinds.contains(piece_rules.kind));
        let method = match () {
            _ if !piece_rules.floods.is_empty() => Method::Flood,
            _ if !piece_rules.walked.is_empty() && piece_rules.jump_starts.is_some() => Method::Jumps,
            _ if !piece_rules.walked.is_empty() => Method::Walker,
            _ if piece_rules.needs_slow_path => Method::Piecewise,
            // A sweep cannot say whose a move is, which a second pass needs to know.
            _ if is_swept && game.routes.counts_directly => Method::Sweep,
            _ if side_rules.move_loops.loops.setwise.iter().any(|(kind, _)| *kind == piece_rules.kind) => {
                Method::Setwise
            }
            _ => Method::Tables,
        };
        PieceStrategy { piece: Piece::new(side, piece_rules.kind), method, reasons }
    }
}

fn paths(game: &Compiled) -> FastPaths {
    let (routes, royalty) = (&game.routes, &game.mechanisms.royalty);
    let any_type = |test: fn(&PieceRules) -> bool| game.all_types().any(test);
    let any_side =
        |test: fn(&MoveLoops) -> bool| game.sides.iter().any(|side_rules| test(&side_rules.move_loops));
    let sweeps_moves = routes.counts_directly
        && any_side(|loops| loops.swept.as_ref().is_some_and(|(lanes, _)| !lanes.kinds.is_empty()));
    let reads_lines = royalty.guards_royals() && royalty.by_lines();
    let sweeps_threats =
        reads_lines && any_side(|loops| loops.threats.as_ref().is_some_and(|lanes| !lanes.kinds.is_empty()));
    let taken = [
        (
            FastPaths::KERNELS,
            any_type(|piece_rules| {
                piece_rules.terms.iter().filter(|term| term.is_walkable()).count() > piece_rules.walked.len()
            }),
        ),
        (FastPaths::SETWISE, any_side(|move_loops| !move_loops.loops.setwise.is_empty())),
        (FastPaths::LOOKUPS, any_side(|move_loops| !move_loops.loops.lookups.is_empty())),
        (FastPaths::SWEEPS, sweeps_moves || sweeps_threats),
        (FastPaths::SIMPLE_POSITIONS, routes.has_fast_path),
        (FastPaths::FLOODS, any_type(|piece_rules| !piece_rules.floods.is_empty())),
        (
            FastPaths::JUMP_STARTS,
            any_type(|piece_rules| !piece_rules.walked.is_empty() && piece_rules.jump_starts.is_some()),
        ),
        (FastPaths::PRUNING, routes.prunes_walks && any_type(|piece_rules| !piece_rules.walked.is_empty())),
        (FastPaths::THREAT_LINES, reads_lines),
        (FastPaths::DIRECT_COUNTS, routes.counts_directly),
    ];
    taken.into_iter().filter(|&(_, is_taken)| is_taken).map(|(path, _)| path).collect()
}

fn slowdowns(Compilation { game, declared, .. }: &Compilation) -> Vec<String> {
    let because_of = |wanted: Traits, effect: &str| {
        let keys: Vec<_> = declared
            .iter()
            .filter(|(_, traits)| traits.intersects(wanted))
            .map(|(key, _)| format!("`{key}`"))
            .collect();
        (!keys.is_empty()).then(|| format!("{effect}, because of {}.", keys.join(" and ")))
    };
    let effects = Traits::CAPTURE_EFFECTS | Traits::MOVE_EFFECTS | Traits::BURNS_ARRIVALS;
    let slowdowns = [
        game.mechanisms
            .royalty
            .why_tested
            .map(|why| format!("Moves are made to see whether they are safe, because {why}.")),
        because_of(Traits::FILTERS_MOVES, "Moves go through a second pass"),
        because_of(Traits::MULTIPLIES_MOVES, "One move of a piece can become many"),
        because_of(Traits::RANKS_MOVES, "Moves are generated in phases"),
        because_of(effects, "Playing a move includes looking for its side effects"),
        (game.words > LANE_WORDS).then(|| {
            format!("The board has more than {} squares, which is too many for sweeps.", 64 * LANE_WORDS)
        }),
    ];
    slowdowns.into_iter().flatten().collect()
}
