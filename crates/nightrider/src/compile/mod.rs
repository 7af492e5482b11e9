//! From a definition to the tables that the move generator reads. No layer above this one decides play from a
//! definition.

mod checks;
pub(crate) mod facts;
mod piece;
pub(crate) mod strategy;
pub(crate) mod symmetry;
mod traits;

use std::sync::OnceLock;

use nightrider_betza::Wrap;

use crate::board::{BySide, Grid, MAX_EXTENT, MAX_KINDS, Occupant, Piece, Side, SquareSet};
use crate::definition::{self, Definition, Key, Problem, Resolver, Zone};
use crate::mechanisms::castling::CastlingRules;
use crate::mechanisms::drops::Drops;
use crate::mechanisms::passing::Capturers;
use crate::mechanisms::traits::Traits;
use crate::mechanisms::{Mechanisms, promotion};
use crate::movegen::EntryPoints;
use crate::movegen::rules::{Compiled, SideRules};
use crate::tables::budget;
use crate::tables::terms;
use crate::tables::terms::Term;
use strategy::{Chooser, Company, FastPaths};
use symmetry::Symmetries;

/// Everything that is wrong with a definition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", problems.iter().map(|problem| format!("{}: {}", problem.path.join("."), problem.message)).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct CompileError {
    /// The problems in the order in which they were found. There is at least one.
    pub problems: Vec<Problem>,
}

impl From<Vec<Problem>> for CompileError {
    fn from(problems: Vec<Problem>) -> Self {
        CompileError { problems }
    }
}

/// A compiled game, with what the compiler has learnt of it that the generator does not need.
pub(crate) struct Compilation {
    pub game: Compiled,
    pub holes: SquareSet,
    pub start_board: Vec<Occupant>,
    pub symmetries: Symmetries,
    pub facts: facts::Facts,
    /// The keys of the definition that have traits, and those traits.
    pub declared: Vec<(&'static str, Traits)>,
    /// The size of the kernels' tables.
    pub table_bytes: usize,
}

/// Compiles a game to use no more than the `allowed` fast paths. `read_start` reads its start position's board.
pub(crate) fn compile(
    definition: &Definition,
    allowed: FastPaths,
    read_start: impl FnOnce(&Grid) -> Result<Vec<Occupant>, Problem>,
) -> Result<Compilation, Vec<Problem>> {
    let (grid, holes, mut problems) = grid(definition).map_err(|problem| vec![problem])?;
    if definition.pieces.len() > MAX_KINDS {
        let message = format!("there are {} piece types; the limit is {MAX_KINDS}", definition.pieces.len());
        return Err(vec![Key::new("pieces").problem(None, message)]);
    }
    let start_board = read_start(&grid).unwrap_or_else(|problem| {
        problems.push(problem);
        vec![Occupant::Empty; grid.area()]
    });
    let mut resolver = Resolver::new(definition, &grid);
    resolver.problems = problems;
    checks::check(&mut resolver);
    // So far only names and looks have been resolved, and they break no symmetry.
    resolver.zones_used.clear();

    let entry = EntryPoints::choose(grid.words());
    let mut chooser = Chooser::new(&grid, allowed, entry.gathers);
    let traced = budget::watch(|| {
        let sides = sides(&mut resolver, &start_board, &mut chooser);
        (traits::declared(definition, &grid, &start_board, &sides), sides)
    });
    let Ok((declared, mut sides)) = traced else {
        let message = format!(
            "tracing the pieces' moves over this board takes more than the limit of {} steps",
            budget::MAX_TRACE_STEPS
        );
        resolver.refuse(&Key::new("pieces"), message);
        return Err(resolver.problems);
    };
    let traits: Traits = declared.iter().map(|&(_, traits)| traits).collect();
    let mechanisms = Mechanisms::new(
        &mut resolver,
        &sides,
        &start_board,
        traits,
        allowed.contains(FastPaths::THREAT_LINES),
    );
    if !resolver.problems.is_empty() {
        return Err(resolver.problems);
    }
    for piece_rules in sides.0.iter_mut().flat_map(|side_rules| &mut side_rules.types) {
        piece_rules.has_side_effects = mechanisms.add_to_moves_of(piece_rules.kind, traits);
    }
    let types = || sides.iter().flat_map(|side_rules| &side_rules.types);
    let (symmetries, table_bytes) =
        (symmetry::find(&mut resolver, &sides, &mechanisms, traits), chooser.table_bytes());
    let facts = facts::Facts::new(&mut resolver, &sides, &mechanisms);
    let game = Compiled {
        words: grid.words(),
        routes: chooser.routing(&sides, &mechanisms, traits),
        has_side_effects: types().any(|piece_rules| piece_rules.has_side_effects != [false; 2]),
        imitates: types().any(|piece_rules| piece_rules.imitates),
        entry,
        traits,
        sides,
        mechanisms,
        grid,
    };
    Ok(Compilation { game, holes, start_board, symmetries, facts, declared, table_bytes })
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

fn sides(resolver: &mut Resolver, start: &[Occupant], chooser: &mut Chooser) -> BySide<SideRules> {
    let (definition, grid) = (resolver.definition, resolver.grid);
    let mut terms = BySide::<Vec<_>>::default();
    for kind in resolver.kinds() {
        let BySide([white, black]) = terms::resolve(resolver, kind, start);
        terms[Side::White].push(white);
        terms[Side::Black].push(black);
    }
    BySide::new(|side| {
        let terms = std::mem::take(&mut terms[side]);
        let induces = terms.iter().flatten().any(Term::induces);
        let promotions = promotion::resolve(resolver, side);
        let mut types = Vec::new();
        for ((kind, terms), promotions) in resolver.kinds().zip(terms).zip(promotions) {
            let alike =
                |at: &&Occupant| matches!(at, Occupant::Piece(p) if (p.side(), p.kind()) == (side, kind));
            let company = Company { headcount: start.iter().filter(alike).count(), induces };
            types.push(piece::compile(resolver, chooser, Piece::new(side, kind), terms, promotions, company));
        }
        SideRules {
            move_loops: chooser.move_loops(&types, definition.check.enforced),
            castling: CastlingRules::new(resolver, side, &types, start),
            drops: Drops::new(resolver, side, &types),
            en_passant: Capturers::new(grid, side, &types, grid.words()),
            threats: grid.squares().map(|_| OnceLock::new()).collect(),
            induces,
            types,
        }
    })
}
