//! From a definition to the tables that the move generator reads.

pub(crate) mod aims;
mod checks;
pub(crate) mod crowds;
mod floods;
pub(crate) mod kernels;
pub(crate) mod lanes;
pub(crate) mod lines;
mod resolver;
pub(crate) mod roster;
pub(crate) mod strands;
pub(crate) mod table;
pub(crate) mod terms;
mod unit;
mod zones;

use std::sync::OnceLock;

use nightrider_betza::Wrap;
pub(crate) use resolver::{Key, Resolver};
pub(crate) use terms::Term;
pub(crate) use unit::{Resets, Unit};

use self::kernels::Workshop;
use self::lines::Threats;
use crate::definition::{self, CaptureDuty, Captured, Definition, Problem, Zone};
use crate::mechanisms::castling::Castling;
use crate::mechanisms::drops::Drops;
use crate::mechanisms::passing::Capturers;
use crate::mechanisms::{Mechanisms, promotion};
use crate::movegen::EntryPoints;
use crate::notation::fen;
use crate::position::Board;
use crate::{Grid, Kind, MAX_EXTENT, MAX_KINDS, Occupant, Side, Square, SquareSet};

/// All that one side can do.
pub(crate) struct Army {
    /// By type.
    pub units: Vec<Unit>,
    pub roster: roster::Roster,
    pub castling: Castling,
    pub drops: Drops,
    pub en_passant: Capturers,
    /// Its pieces lend moves to one another.
    pub induces: bool,
    /// Its threats on each square.
    threats: Box<[OnceLock<Threats>]>,
}

/// A compiled game.
pub(crate) struct Compiled {
    pub definition: Definition,
    pub grid: Grid,
    pub holes: SquareSet,
    pub has_hands: bool,
    /// The words in one square set.
    pub words: usize,
    /// The number of types, rounded up to what the threat test reads at once.
    pub kind_slots: usize,
    pub armies: [Army; 2],
    pub mechanisms: Mechanisms,
    pub entry: EntryPoints,
    pub names: Vec<String>,
    pub start_board: Vec<Occupant>,
    /// Set once the rules can read their own start position.
    pub start: OnceLock<Board>,
    pub endings: crate::endings::Tables,
    /// The generated moves always need a second pass.
    pub refines: bool,
    /// Some moves are legal only if there are no others.
    pub phased: bool,
    /// Moves can be counted as they are generated, in one phase and with no second pass.
    pub counts_directly: bool,
    /// A position with no check, pin, promotion or en-passant right needs only sweeps, the royal's leaps,
    /// castling and drops.
    pub is_calm: bool,
    /// A move that is only a piece and two squares can do more than move and capture.
    pub eventful: bool,
    /// Positions hold more than the board, the hands, the side and en-passant rights.
    pub stateful: bool,
    /// One question can take long, since the walker runs or walls multiply the moves, so its budget is watched.
    pub metered: bool,
    /// Short cuts may be taken. Without them, the walker is left to itself as a reference.
    pub use_kernels: bool,
    /// Some piece moves as the one that moved last.
    pub imitates: bool,
}

/// How many types' sets the threat test reads at once.
pub(crate) const KINDS_AT_ONCE: usize = 8;

impl Compiled {
    pub fn new(definition: Definition, use_kernels: bool) -> Result<Compiled, Vec<Problem>> {
        let (grid, holes, mut problems) = grid(&definition).map_err(|problem| vec![problem])?;
        if definition.pieces.len() > MAX_KINDS {
            let message =
                format!("there are {} piece types; the limit is {MAX_KINDS}", definition.pieces.len());
            return Err(vec![Key::new("pieces").problem(None, message)]);
        }
        let words = grid.words();
        let start_board = fen::read_board(&definition.start, &grid, &definition).unwrap_or_else(|error| {
            problems.push(Key::new("start").problem(Some(error.span), error.message));
            vec![Occupant::Empty; grid.area()]
        });
        let mut resolver = Resolver::new(&definition, &grid);
        resolver.problems = problems;
        checks::check(&mut resolver);
        let entry = EntryPoints::choose(words);
        let mut armies = armies(&mut resolver, &start_board, words, use_kernels, entry.gathers);
        let mechanisms = Mechanisms::new(&mut resolver, &armies, &start_board, use_kernels);
        if !resolver.problems.is_empty() {
            return Err(resolver.problems);
        }

        for unit in armies.iter_mut().flat_map(|army| &mut army.units) {
            unit.eventful = mechanisms.add_to_moves_of(unit.kind);
        }
        let units = || armies.iter().flat_map(|army| &army.units);
        let imitates = units().any(|unit| unit.imitates);
        let name =
            |(id, piece): (&String, &definition::PieceDef)| piece.name.clone().unwrap_or(id.to_uppercase());
        let refines = mechanisms.refine_moves(&definition);
        let phased = definition.duties.capture != CaptureDuty::Free
            || Side::BOTH.iter().any(|&side| *definition.turn.pass.of(side) == definition::Pass::WhenStuck);
        let counts_directly = !(refines || phased) && mechanisms.spells.is_empty();
        Ok(Compiled {
            words,
            holes,
            has_hands: has_hands(&definition, &armies),
            kind_slots: definition.pieces.len().next_multiple_of(KINDS_AT_ONCE),
            entry,
            names: definition.pieces.iter().map(name).collect(),
            start_board,
            start: OnceLock::new(),
            endings: Default::default(),
            refines,
            phased,
            counts_directly,
            is_calm: counts_directly && crate::movegen::is_calm(&definition, &armies),
            eventful: units().any(|unit| unit.eventful != [false; 2]),
            stateful: mechanisms.keep_state(&definition) || imitates,
            metered: units().any(|unit| !unit.walked.is_empty()) || mechanisms.walls.is_some(),
            use_kernels,
            imitates,
            armies,
            mechanisms,
            grid,
            definition,
        })
    }

    #[inline(always)]
    pub fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }

    #[inline(always)]
    pub fn unit(&self, side: Side, kind: Kind) -> &Unit {
        &self.army(side).units[kind.index()]
    }

    #[inline(always)]
    pub fn kind_count(&self) -> usize {
        self.armies[0].units.len()
    }

    /// The ways in which `by` could capture on `target`.
    #[inline(always)]
    pub fn threats(&self, by: Side, target: Square) -> &Threats {
        self.army(by).threats[target.index()].get().unwrap_or_else(|| self.find_threats(by, target))
    }

    #[cold]
    #[inline(never)]
    fn find_threats(&self, by: Side, target: Square) -> &Threats {
        let army = self.army(by);
        army.threats[target.index()].get_or_init(|| Threats::new(self, army, target))
    }
}

/// The board, its holes, and the faults in it that leave the rest of the definition worth reading.
fn grid(definition: &Definition) -> Result<(Grid, SquareSet, Vec<Problem>), Problem> {
    let extent =
        |text: &str| text.trim().parse::<u8>().ok().filter(|extent| (1..=MAX_EXTENT).contains(extent));
    let size = definition
        .board
        .split_once(['x', 'X', '×'])
        .and_then(|(files, ranks)| extent(files).zip(extent(ranks)));
    let (files, ranks) = size.ok_or_else(|| {
        let board = &definition.board;
        let message = format!(
            "`{board}` is no board size: write files by ranks, from 1x1 to {MAX_EXTENT}x{MAX_EXTENT}"
        );
        Key::new("board").problem(None, message)
    })?;
    let wrap = match definition.wrap {
        definition::Wrap::None => Wrap::None,
        definition::Wrap::Cylinder => Wrap::Cylinder,
        definition::Wrap::Torus => Wrap::Torus,
    };
    let mut grid = Grid::new(files, ranks, definition.notation.first_rank.min(1), wrap);
    let mut resolver = Resolver::new(definition, &grid);
    let holes = definition
        .holes
        .clone()
        .map(|holes| resolver.zone(&Key::new("holes"), &Zone::Both(holes), Side::White));
    let holes = holes.unwrap_or_default();
    let mut playable = *grid.playable() - holes;
    for side in Side::BOTH {
        if let Some(waiting) = &definition.hands.waiting {
            playable = playable - resolver.zone(&Key::new("hands").at("waiting"), waiting, side);
        }
    }
    let problems = resolver.problems;
    grid.playable = playable;
    Ok((grid, holes, problems))
}

fn armies(
    resolver: &mut Resolver,
    start: &[Occupant],
    words: usize,
    use_kernels: bool,
    gathers: bool,
) -> [Army; 2] {
    let grid = resolver.grid;
    let mut terms = [Vec::new(), Vec::new()];
    for kind in resolver.kinds() {
        let [white, black] = terms::resolve(resolver, kind, start);
        terms[0].push(white);
        terms[1].push(black);
    }
    let mut workshop = Workshop::new(grid, words);
    let mut joiner = roster::Joiner { grid, words, gathers, joined: Vec::new() };
    Side::BOTH.map(|side| {
        let terms = std::mem::take(&mut terms[side.index()]);
        let induces = terms.iter().flatten().any(Term::induces);
        let promotions = promotion::resolve(resolver, side);
        let mut units = Vec::new();
        for ((kind, terms), promotions) in resolver.kinds().zip(terms).zip(promotions) {
            let alike =
                |at: &&Occupant| matches!(at, Occupant::Piece(p) if (p.side(), p.kind()) == (side, kind));
            let headcount = start.iter().filter(alike).count();
            let given = unit::Circumstances { use_kernels, words, headcount, induced: induces };
            units.push(Unit::new(resolver, &mut workshop, (side, kind), terms, promotions, &given));
        }
        Army {
            roster: roster::Roster::new(&units, &mut joiner, resolver.definition.check.enforced),
            castling: Castling::new(resolver, side, &units, start),
            drops: Drops::new(resolver, side, &units),
            en_passant: Capturers::new(grid, side, &units, words),
            induces,
            threats: grid.squares().map(|_| OnceLock::new()).collect(),
            units,
        }
    })
}

/// Whether pieces can be in hand.
pub(crate) fn has_hands(definition: &Definition, armies: &[Army; 2]) -> bool {
    let promotes_from_hand =
        definition.pieces.values().flat_map(|piece| piece.promotes.iter()).any(|rule| rule.from_hand);
    let starts_with_hand =
        definition.start.split_once('[').is_some_and(|(_, hand)| !hand.starts_with([']', '-']));
    definition.hands.captured != Captured::Nobody
        || starts_with_hand
        || definition.hands.gating
        || promotes_from_hand
        || armies.iter().any(|army| army.drops.need_hand())
}
