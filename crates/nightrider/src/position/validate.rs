//! What makes a setup no position of its game.

use crate::board::{Occupant, Origin, Side};

use crate::movegen::PositionRef;
use crate::rules::Rules;
use crate::state::{Board, Setup};
use crate::tables::budget;
use crate::tables::budget::TooComplex;

/// Why a [`Setup`] is no position of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// It has the squares, types or goals of another game than the one named.
    #[error("the setup does not fit the board, pieces and goals of {0}")]
    WrongShape(String),
    /// A piece stands on the hole of this name.
    #[error("a piece stands on {0}, which is not part of the board")]
    PieceOnHole(String),
    /// The die shows a face that it does not have.
    #[error("the die cannot show {shown}: it has {faces} faces")]
    NoSuchFace {
        /// What the setup says.
        shown: u8,
        /// How many faces the die has.
        faces: u8,
    },
    /// The turn has no move left.
    #[error("{made} moves cannot have been made already in a turn of {length}")]
    TurnIsOver {
        /// What the setup says.
        made: u8,
        /// How many moves the turn has.
        length: u8,
    },
    /// A side has several royals in a game that gives it one.
    #[error("{side} has {count} royal pieces, but this game has one a side")]
    TooManyRoyals {
        /// What the game calls the side.
        side: String,
        /// How many royals it has.
        count: usize,
    },
    /// The side that is not to move is in check.
    #[error("{side} is in check but not to move: {attacker} attacks {royal}")]
    OppositeCheck {
        /// What the game calls the side.
        side: String,
        /// The attacker and its square, in words.
        attacker: String,
        /// The royal and its square, in words.
        royal: String,
    },
    /// Its moves are too many to trace.
    #[error(transparent)]
    TooComplex(#[from] TooComplex),
}

/// Builds the board of a setup that is a position of the game.
pub(crate) fn checked_board(rules: &Rules, setup: &Setup) -> Result<Board, SetupError> {
    check_shape(rules, setup)?;
    let (game, board) = (rules.game(), Board::from_setup(rules.game(), setup));
    let position = PositionRef { game, board: &board };
    budget::watch(|| {
        if game.routes.metered {
            (game.entry.count)(position);
        }
        check_royals(rules, position)
    })??;
    Ok(board)
}

fn check_shape(rules: &Rules, setup: &Setup) -> Result<(), SetupError> {
    let (game, grid, kinds, extras) = (rules.game(), rules.grid(), rules.kinds().len(), &setup.extras);
    let known = |occupant: &Occupant| match occupant {
        Occupant::Piece(piece) => {
            let former = match piece.origin() {
                Origin::Own => piece.kind(),
                Origin::Flipped(kind) | Origin::Promoted(kind) => kind,
            };
            piece.kind().index().max(former.index()) < kinds
        }
        _ => true,
    };
    let mut squares = setup.passed.iter().flat_map(|right| [right.square, right.victim]).chain(extras.strike);
    if setup.board.len() != grid.area()
        || setup.hands.iter().any(|hand| hand.len() != kinds)
        || !setup.board.iter().all(known)
        || extras.imitated.is_some_and(|kind| kind.index() >= kinds)
        || extras.met_goal.is_some_and(|index| usize::from(index) >= game.mechanisms.goals.len())
        || squares.any(|square| square.index() >= grid.area())
    {
        return Err(SetupError::WrongShape(rules.name().into()));
    }
    if let Some(square) =
        rules.holes().iter().find(|square| matches!(setup.board[square.index()], Occupant::Piece(_)))
    {
        return Err(SetupError::PieceOnHole(grid.name(square)));
    }
    let faces = game.mechanisms.turn.die.unwrap_or(0);
    if let Some(shown) = extras.die.filter(|face| !(1..=faces).contains(face)) {
        return Err(SetupError::NoSuchFace { shown, faces });
    }
    let length = game.moves_in_turn(setup.number.max(1), setup.side);
    if extras.moves_made >= length {
        return Err(SetupError::TurnIsOver { made: extras.moves_made, length });
    }
    Ok(())
}

fn check_royals(rules: &Rules, position: PositionRef) -> Result<(), SetupError> {
    let (game, state, royalty) = (position.game, &position.board.state, &position.game.mechanisms.royalty);
    let multiplies = royalty.can_multiply || rules.has_hands();
    for side in Side::BOTH.into_iter().filter(|_| royalty.guards_royals() && !multiplies) {
        let count = position.royals(side).len();
        if count > 1 && royalty.at_start[side] == 1 {
            return Err(SetupError::TooManyRoyals { side: rules.side_name(side).into(), count });
        }
    }
    let waiting = !state.side;
    if (game.entry.in_check)(position, waiting, false)
        && !state.extras.has_obligation()
        && (game.entry.goal)(position).is_none()
    {
        let attack =
            |royal| Some((royal, (game.entry.attackers)(position, royal, state.side).iter().next()?));
        let piece = |square| {
            format!(
                "the {} on {}",
                rules.piece_name(position.board.cell(square).kind()).to_lowercase(),
                game.grid.name(square)
            )
        };
        let (royal, attacker) = position.royals(waiting).iter().find_map(attack).unwrap_or_default();
        return Err(SetupError::OppositeCheck {
            side: rules.side_name(waiting).into(),
            attacker: piece(attacker),
            royal: piece(royal),
        });
    }
    Ok(())
}
