//! What a definition says about how the game ends.

use indexmap::IndexMap;

use super::values::{choice, table};
use super::*;
use crate::board::Side;

table! {
    /// A condition, under exactly one of `win`, `loss` and `draw`: the result for the side that meets it.
    Goal {
        /// The side that meets this wins.
        win: Option<Condition>,
        /// The side that meets this loses.
        loss: Option<Condition>,
        /// The game is drawn when a side meets this.
        draw: Option<Condition>,
        /// Only this side has the goal.
        side: Option<Side>,
    }
}

table! {
    /// Exactly one of `reaches`, `leaves`, `extinct`, `checks`, `score`, `line`, `aligned`, `block`, `connects`,
    /// `castles` and `cannot_castle`, with the keys that qualify it.
    Condition {
        /// The pieces that count for a zone or a pattern. The default is all.
        piece: Option<Pieces>,

        /// Pieces stand in this zone.
        reaches: Option<Zone>,
        /// How many must reach it.
        count: u16 = 1,
        /// One is enough when the zone is full.
        or_filled: bool,
        /// With exactly `count` there, none may be attacked. Either side can then meet the goal after any move,
        /// and both at once draw.
        safe: bool,
        /// When reaching the zone counts.
        timing: Timing,

        /// A piece moves out of this zone.
        leaves: Option<Zone>,

        /// The side has at most `at_most` of these, hands included. The side that moved last is tested first.
        extinct: Option<Pieces>,
        /// How many may be left for `extinct`.
        at_most: u16,
        /// Any one of the types is enough. Otherwise they are counted together.
        each: bool,
        /// The opponent must have at least this many.
        opponent_at_least: u16,
        /// The opponent must have at most this many.
        opponent_at_most: Option<u16>,
        /// Pieces in hand are left out of both counts.
        board_only: bool,
        /// The opponent needs one more while the side is to move, which leaves time for a capture in reply.
        reply: bool,

        /// The side has given this many checks.
        checks: Option<u16>,
        /// The side has this many points.
        score: Option<u16>,

        /// The side that moved has an unbroken line of this many.
        line: Option<u8>,
        /// It has this many on one line, whatever is between.
        aligned: Option<u8>,
        /// It fills a square of this size.
        block: Option<u8>,
        /// It has a chain from the first of these two zones to the second.
        connects: Option<Vec<Zone>>,
        /// The directions of lines and chains. The default is all.
        along: Option<List<Axis>>,

        /// The side castles on one of these wings.
        castles: Option<List<Wing>>,
        /// The side has no right left on any of these wings.
        cannot_castle: Option<List<Wing>>,
    }
}

choice! {
    /// When reaching a zone counts.
    Timing {
        /// As soon as the pieces arrive.
        AtOnce,
        /// If the pieces are still there at the start of their own turn.
        AfterReply,
        /// At once, except that Black gets a move to match White's arrival if it can. Both there is a draw.
        LevelTurns,
    }
}

choice! {
    /// A direction on the board.
    Axis {
        /// Sideways.
        Ranks,
        /// Forward and back.
        Files,
        /// Along both diagonals.
        Diagonals,
    }
}

choice! {
    /// A side of the board to castle on.
    Wing {
        /// Toward the last file.
        Kingside,
        /// Toward the first file.
        Queenside,
    }
}

table! {
    /// The ends that are not goals.
    Ending {
        /// For a side in check with no legal move.
        checkmate: Wdl = Wdl::Loss,
        /// For a side with no legal move that is not in check.
        stalemate: Wdl = Wdl::Draw,
        /// `stalemate` is for a side with fewer pieces on the board. With more it is reversed; level is a draw.
        stalemate_by_count: bool,
        /// A side that is mated by these pieces alone wins.
        mate_not_by: Pieces,
        /// A mate is a draw unless one of these gave a check in the unbroken series that ends with it.
        mate_needs: Pieces,
        /// Two passes in a row are a standstill.
        two_passes: bool = true,
        /// A full board is a standstill.
        full_board: bool,
        /// The end of this many turns by each side is a standstill.
        turns: Option<u16>,
        /// Replaces draws by standstill, stalemate, quiet moves and repetition.
        tiebreak: Option<Tiebreak>,
        /// A draw can be claimed after this many moves each without a capture, drop, lasting promotion or move
        /// that resets the clock. 0 is never.
        quiet_moves: u16,
        /// What happens when a position comes back.
        repetition: Repetition,
        /// Limits on the length of endgames. After each move, the first that fits the side to move starts a
        /// count, unless one is running.
        counting: List<Counting>,
        /// A side that has only a royal left loses.
        bare_royal: Option<BareRoyal>,
        /// A draw can be claimed by a side, not in check, whose royal has one companion and whose every move
        /// promotes.
        only_promotions: bool,
    }
}

table! {
    /// The side with the higher count wins.
    Tiebreak {
        /// What is counted.
        by: Count,
        /// What each piece on the board is worth, for `by = "pieces"`. Without it, each is worth 1.
        values: IndexMap<String, f64>,
        /// Added to Black's count. With `by = "nothing"`, its sign names the side that has draw odds.
        komi: f64,
    }
}

choice! {
    /// What a tiebreak counts.
    Count {
        /// The pieces on the board.
        Pieces,
        /// Pieces, and empty regions that touch only one side.
        Area,
        /// The points scored.
        Score,
        /// Only `komi`.
        Nothing,
    }
}

table! {
    /// What happens when a position comes back.
    Repetition {
        /// The occurrence of a position that can be claimed. 0 is never.
        count: u8 = 3,
        /// For the side to move.
        result: Wdl = Wdl::Draw,
        /// `result` is for this side, whoever is to move.
        side: Option<Side>,
        /// A side that checked with every move of the cycle loses.
        perpetual_check: bool,
        /// So does one that checked, or attacked an enemy with the piece just moved, with every move.
        perpetual_attack: bool,
        /// So does one that chased the same piece with every move. Only ten of a side's checks then count as quiet moves.
        chase: Option<Chase>,
        /// A side that takes one piece to and fro with four moves in a row loses.
        shuttle: Option<Shuttle>,
    }
}

table! {
    /// A new attack on an unprotected piece of another type is a chase.
    Chase {
        /// Pieces whose own attacks are no chase.
        harmless: Pieces,
        /// Pieces that are not chased while they stand in a zone.
        sheltered: IndexMap<String, Zone>,
        /// For an attacker, the types that it chases even when they are protected.
        always: IndexMap<String, Pieces>,
    }
}

table! {
    /// The ban on taking one piece to and fro.
    Shuttle {
        /// Pieces that may go to and fro.
        exempt: Pieces,
    }
}

table! {
    /// A draw can be claimed once the count passes the limit. No count starts against a lone piece, unless
    /// `opponent_at_most` allows it.
    Counting {
        /// The limit, in moves by each side.
        moves: u16,
        /// The side has at most this many pieces.
        at_most: Option<u16>,
        /// The side has one of these.
        has: Option<Pieces>,
        /// The opponent has at least so many of each type.
        against: IndexMap<String, u16>,
        /// The opponent has at most this many pieces.
        opponent_at_most: Option<u16>,
        /// None of these is on the board.
        without: Pieces,
        /// The count starts at the number of pieces on the board, in moves.
        from_pieces: bool,
        /// The count starts as soon as either side fits, replaces a count that has longer to run, and draws on
        /// reaching the limit.
        exact: bool,
        /// A capture restarts the count of a side that has one piece.
        restart_on_capture: bool,
        /// So does a promotion.
        restart_on_promotion: bool,
    }
}

table! {
    /// A side left with one royal can be claimed to lose, if the opponent has a royal and another piece that
    /// counts. The claim waits while an enemy royal is attacked, or while the bare royal stands next to one of
    /// the opponent's only two such pieces. Pieces that can never move again are left out, and a royal each with
    /// nothing else, neither attacked, is a draw.
    BareRoyal {
        /// Pieces that are not enough to win with.
        ignores: Pieces,
    }
}
