//! Ends in which nobody has met a goal: no move, a standstill, and the count that breaks the tie.

use crate::board::compass::ORTHOGONAL;
use crate::board::{Bits, BySide, KindSet, MAX_WORDS, Side, SquareSet, Wide};
use crate::definition::{Count, Key, Resolver, Wdl};
use crate::movegen::PositionRef;
use crate::state::{Board, Outcome, Reason, Rewind};

pub(crate) struct Standstill {
    /// A game can come to a standstill while moves are left.
    pub is_possible: bool,
    pub two_passes: bool,
    full_board: bool,
    pub turns: Option<u16>,
    checkmate: Wdl,
    pub stalemate: Wdl,
    stalemate_by_count: bool,
    /// What a tiebreak counts, and what it adds to Black's count.
    tiebreak: Option<(Count, f64)>,
    /// What each type is worth in a tiebreak by pieces.
    values: Vec<f64>,
    mate_not_by: KindSet,
    mate_needs: KindSet,
}

impl Standstill {
    pub(super) fn new(resolver: &mut Resolver, has_obligation: bool) -> Standstill {
        let (ending, key) = (&resolver.definition.ending, Key::new("ending"));
        let given = ending.tiebreak.iter().flat_map(|tiebreak| &tiebreak.values);
        let mut values = vec![f64::from(given.clone().next().is_none()); resolver.definition.pieces.len()];
        for (id, &value) in given {
            if let Some(kind) = resolver.kind(&key.at("tiebreak").at("values").at(id), id) {
                values[kind.index()] = value;
            }
        }
        let mate_not_by = resolver.set(&key.at("mate_not_by"), &ending.mate_not_by);
        let passes = resolver.definition.turn.has_passes();
        let two_passes = passes && ending.two_passes;
        Standstill {
            is_possible: two_passes || ending.full_board || ending.turns.is_some() || has_obligation,
            two_passes,
            full_board: ending.full_board,
            turns: ending.turns,
            checkmate: ending.checkmate,
            stalemate: ending.stalemate,
            stalemate_by_count: ending.stalemate_by_count,
            tiebreak: ending.tiebreak.as_ref().map(|rule| (rule.by, rule.komi)),
            values,
            mate_not_by,
            mate_needs: resolver.set(&key.at("mate_needs"), &ending.mate_needs),
        }
    }
}

#[inline(always)]
pub(crate) fn outcome<B: Bits>(position: PositionRef) -> Option<Outcome> {
    let (ending, state) = (&position.game.mechanisms.standstill, &position.board.state);
    let reason = if let Some(reason) =
        position.game.mechanisms.obligation.as_ref().and_then(|rule| rule.standstill(&state.extras))
    {
        reason
    } else if state.extras.passes >= 2 {
        Reason::TwoPasses
    } else if ending.full_board
        && (B::of(position.game.grid.playable()) & !position.board.occupied::<B>()).is_empty()
    {
        Reason::FullBoard
    } else if ending.turns.is_some_and(|turns| state.number > turns.into()) {
        Reason::TurnLimit
    } else {
        return None;
    };
    Some(drawn(position, reason))
}

/// A side's count in the game's tiebreak, komi included.
pub(crate) fn tally(position: PositionRef, side: Side) -> Option<f64> {
    let ((by, komi), board) = (position.game.mechanisms.standstill.tiebreak?, position.board);
    let count = match by {
        Count::Nothing => 0.0,
        Count::Score => board.state.extras.scores[side].into(),
        Count::Pieces => {
            let values = &position.game.mechanisms.standstill.values;
            board.sides[side].iter().map(|square| values[board.cell(square).kind().index()]).sum()
        }
        Count::Area if position.game.words <= 2 => area::<u128>(position, side).into(),
        Count::Area => area::<Wide<MAX_WORDS>>(position, side).into(),
    };
    Some(count + if side == Side::Black { komi } else { 0.0 })
}

fn area<B: Bits>(position: PositionRef, side: Side) -> u32 {
    let (compass, board) = (&position.game.mechanisms.compass, position.board);
    let empty = B::of(position.game.grid.playable()) & !board.occupied::<B>();
    let reached =
        |side| compass.flood(compass.neighbours(board.side::<B>(side), ORTHOGONAL), empty, ORTHOGONAL);
    (board.side::<B>(side) | (reached(side) & !reached(!side))).count()
}

/// A draw, unless the game's tiebreak names a winner.
#[inline(never)]
pub(crate) fn drawn(position: PositionRef, reason: Reason) -> Outcome {
    let tallies = BySide::new(|side| tally(position, side));
    let winner = Side::BOTH.into_iter().find(|&side| tallies[side] > tallies[!side]);
    Outcome { winner, reason }
}

/// The end of a position that has no legal move and has met no goal.
pub(crate) fn mate_or_stalemate(position: PositionRef) -> Outcome {
    let (ending, side) = (&position.game.mechanisms.standstill, position.board.state.side);
    if (position.game.entry.in_check)(position, side, true) {
        return Outcome::new(side, mate_verdict(position), Reason::Checkmate);
    }
    let lead = if ending.stalemate_by_count {
        position.board.headcount(side).cmp(&position.board.headcount(!side))
    } else {
        std::cmp::Ordering::Less
    };
    match lead {
        _ if ending.stalemate == Wdl::Draw => drawn(position, Reason::Stalemate),
        std::cmp::Ordering::Equal => drawn(position, Reason::Stalemate),
        std::cmp::Ordering::Less => Outcome::new(side, ending.stalemate, Reason::Stalemate),
        std::cmp::Ordering::Greater => Outcome::new(!side, ending.stalemate, Reason::Stalemate),
    }
}

fn mate_verdict(position: PositionRef) -> Wdl {
    let (rule, side, usual) = (
        &position.game.mechanisms.standstill,
        position.board.state.side,
        position.game.mechanisms.standstill.checkmate,
    );
    if rule.mate_not_by.is_empty() && rule.mate_needs.is_empty() {
        return usual;
    }
    let checkers = |board: &Board| -> KindSet {
        let position = PositionRef { game: position.game, board };
        let attackers = position
            .royals(side)
            .iter()
            .fold(SquareSet::EMPTY, |all, at| all | (position.game.entry.attackers)(position, at, !side));
        attackers.iter().map(|square| board.cell(square).kind()).collect()
    };
    let last = checkers(position.board);
    if !last.is_empty() && last.iter().all(|kind| rule.mate_not_by.contains(kind)) {
        return Wdl::Win;
    }
    let (mut rewind, mut board) = (Rewind::new(position.board), position.board.without_history());
    loop {
        let kinds = checkers(&board);
        if rule.mate_needs.is_empty()
            || last.is_empty()
            || kinds.iter().any(|kind| rule.mate_needs.contains(kind))
        {
            return usual;
        }
        if kinds.is_empty() || rewind.undo(&mut board).and(rewind.undo(&mut board)).is_none() {
            return Wdl::Draw;
        }
    }
}
