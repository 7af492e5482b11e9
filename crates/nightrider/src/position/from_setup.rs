//! From plain data to a position, and back.

use super::Board;
use super::board::State;
use crate::board::Cell;
use crate::compile::Compiled;
use crate::movegen::{Node, budget};
use crate::{Kind, Occupant, Setup, SetupError, Side};

impl Board {
    /// Builds a board from a setup that has the game's shape. Marks and rights that make no difference are dropped.
    pub(crate) fn from_setup(game: &Compiled, setup: &Setup) -> Board {
        let mut board = Board::new(game);
        board.state = State {
            number: setup.number.max(1),
            clock: setup.clock,
            side: setup.side,
            passes: setup.passes,
            die: setup.die.unwrap_or(0),
            moves_made: setup.moves_made,
            facing: setup.facing,
            imitated: setup.imitated.filter(|_| game.imitates),
            met_goal: setup.met_goal,
            strike: setup.strike,
            scores: setup.scores,
            checks: setup.checks,
            count: setup.count,
            ..State::default()
        };
        board.journal.reserve(setup.board.len());
        for (square, &occupant) in game.grid.squares().zip(&setup.board) {
            let cell = Cell::from(occupant);
            let playable = game.grid.playable().contains(square);
            if cell.is_piece() || (playable && !cell.is_empty()) {
                board.set(
                    game,
                    square,
                    if cell.is_piece() && playable && setup.unmoved.contains(square) {
                        cell.unmoved()
                    } else {
                        cell
                    },
                );
            }
        }
        for side in Side::BOTH {
            for (kind, &count) in
                setup.hands[side.index()].iter().enumerate().filter(|&(_, &count)| count > 0)
            {
                board.change_hand(side, Kind(kind as u8), |_| count);
            }
        }
        for side in Side::BOTH {
            board.drop_idle_marks(game, side);
            let mut plans = Vec::new();
            Node { game, board: &board }.for_each_plan(side, |_, _| true, |plan| plans.push(plan));
            board.castlings[side.index()] = plans.into();
        }
        setup.passed.iter().for_each(|&right| board.open_right(game, right));
        let node = Node { game, board: &board };
        if game.definition.check.facing_truce && node.royals_face() {
            // Only the pass that accepts the truce, and so ends the game, can leave a royal in check.
            let accepted = (game.entry.in_check)(node, !setup.side, false);
            board.state.facing = setup.facing.max(1 + u8::from(accepted));
        }
        // Where pieces only ever arrive by drops, `vacated` spares superko most of its tests.
        if game
            .armies
            .iter()
            .flat_map(|army| &army.units)
            .any(|unit| !unit.terms.is_empty() || unit.push.is_some())
        {
            board.vacated = *game.grid.playable();
        }
        board.journal.clear();
        board
    }

    pub(super) fn setup(&self, chess960: bool) -> Setup {
        let state = &self.state;
        Setup {
            board: self.cells.iter().map(|cell| cell.occupant()).collect(),
            hands: Side::BOTH.map(|side| self.hand(side).to_vec()),
            side: state.side,
            unmoved: self.unmoved,
            passed: self.passed().to_vec(),
            clock: state.clock,
            number: state.number,
            checks: state.checks,
            scores: state.scores,
            die: Some(state.die).filter(|&face| face > 0),
            moves_made: state.moves_made,
            passes: state.passes,
            facing: state.facing,
            imitated: state.imitated,
            strike: state.strike,
            count: state.count,
            met_goal: state.met_goal,
            chess960,
        }
    }

    pub(crate) fn from_checked_setup(game: &Compiled, setup: &Setup) -> Result<Board, SetupError> {
        check_shape(game, setup).map_err(SetupError)?;
        let board = Board::from_setup(game, setup);
        let node = Node { game, board: &board };
        let checked = budget::watch(|| {
            if game.metered {
                (game.entry.count)(node);
            }
            check_royals(node)
        });
        checked.map_err(|error| error.to_string()).flatten().map_err(SetupError)?;
        Ok(board)
    }
}

fn check_shape(game: &Compiled, setup: &Setup) -> Result<(), String> {
    let (grid, kinds) = (&game.grid, game.kind_count());
    let known = |occupant: &Occupant| match occupant {
        Occupant::Piece(piece) => {
            let former = match piece.origin() {
                crate::Origin::Own => piece.kind(),
                crate::Origin::Flipped(kind) | crate::Origin::Promoted(kind) => kind,
            };
            piece.kind().index().max(former.index()) < kinds
        }
        _ => true,
    };
    let mut squares = setup.passed.iter().flat_map(|right| [right.square, right.victim]).chain(setup.strike);
    if setup.board.len() != grid.area()
        || setup.hands.iter().any(|hand| hand.len() != kinds)
        || !setup.board.iter().all(known)
        || setup.imitated.is_some_and(|kind| kind.index() >= kinds)
        || setup.met_goal.is_some_and(|index| usize::from(index) >= game.mechanisms.goals.len())
        || squares.any(|square| square.index() >= grid.area())
    {
        return Err(format!(
            "the setup does not fit the board, pieces and goals of {}",
            game.definition.name
        ));
    }
    if let Some(square) =
        game.holes.iter().find(|square| matches!(setup.board[square.index()], Occupant::Piece(_)))
    {
        return Err(format!("a piece stands on {}, which is not part of the board", grid.name(square)));
    }
    let faces = game.definition.turn.die.unwrap_or(0);
    if let Some(face) = setup.die.filter(|face| !(1..=faces).contains(face)) {
        return Err(format!("the die cannot show {face}: it has {faces} faces"));
    }
    let moves = game.moves_in_turn(setup.number.max(1), setup.side);
    if setup.moves_made >= moves {
        return Err(format!("{} moves cannot have been made already in a turn of {moves}", setup.moves_made));
    }
    Ok(())
}

fn check_royals(node: Node) -> Result<(), String> {
    let (game, state) = (node.game, &node.board.state);
    let (definition, grid) = (&game.definition, &game.grid);
    let units = || game.armies.iter().flat_map(|army| &army.units);
    let multiplies = game.has_hands
        || !definition.hands.unlimited.is_empty()
        || definition.conversion.is_some()
        || units()
            .flat_map(|unit| unit.promotions.results())
            .any(|kind| game.mechanisms.royalty.is_guarded(kind));
    for side in Side::BOTH.into_iter().filter(|_| definition.check.enforced && !multiplies) {
        let royal = |at: &&Occupant| matches!(at, Occupant::Piece(p) if p.side() == side && game.unit(side, p.kind()).royal);
        let count = node.royals(side).len();
        if count > 1 && game.start_board.iter().filter(royal).count() == 1 {
            return Err(format!(
                "{} has {count} royal pieces, but this game has one a side",
                definition.look.sides.of(side)
            ));
        }
    }
    let waiting = !state.side;
    if (game.entry.in_check)(node, waiting, false) && state.facing == 0 && (game.entry.goal)(node).is_none() {
        let attack = |royal| Some((royal, (game.entry.attackers)(node, royal, state.side).iter().next()?));
        let piece = |square| {
            format!(
                "the {} on {}",
                game.names[node.board.cell(square).kind().index()].to_lowercase(),
                grid.name(square)
            )
        };
        let (royal, attacker) = node.royals(waiting).iter().find_map(attack).unwrap_or_default();
        let name = definition.look.sides.of(waiting);
        return Err(format!(
            "{name} is in check but not to move: {} attacks {}",
            piece(attacker),
            piece(royal)
        ));
    }
    Ok(())
}
