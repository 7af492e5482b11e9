//! What a definition says about one piece type.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::values::{choice, table};
use super::*;
use crate::board::Side;

table! {
    /// A piece type. A plain string stands for a table with only `moves`.
    PieceDef or moves {
        /// What people call it.
        name: Option<String>,
        /// XBetza, or a list of XBetza strings and tables that limit them.
        moves: List<Moves>,
        /// The piece may not be left open to capture.
        royal: bool,
        /// SAN gives the piece no letter and names its file when it captures.
        pawn: bool,
        /// A move that the piece could not take back restarts the quiet-move count. The default is `pawn`.
        resets_clock: Option<Sided<bool>>,
        /// The piece moves, attacks and is dropped only onto these squares. Terms that only give check
        /// (`k`) reach outside.
        zone: Option<Zone>,
        /// No drop, and no move without promotion, onto a square from which the piece could never make a
        /// quiet move.
        must_stay_mobile: bool,
        /// The ways in which it becomes another type.
        promotes: List<Promotion>,
        /// Limits on dropping it.
        drop: Drop,
        /// It can shove other pieces, besides making its `moves`.
        push: Option<Push>,
        /// The piece cannot be captured.
        iron: bool,
        /// The types that it may not take.
        cannot_capture: Pieces,
        /// Pieces of either side that are no screen for this one.
        cannot_hop: Pieces,
        /// The piece turns into a wall where it captures.
        petrifies: bool,
        /// The piece loses its `i` moves when one of these enemies moves onto its rank or file.
        startled_by: Pieces,
        /// When the squares that this piece passes are recorded for en passant.
        passing: PassingMark,
        /// What the piece is worth for giving mate, where its moves would suggest otherwise.
        mating: Option<Mating>,
        /// The letters that SAN uses, if not the id. A FEN may use them too.
        san: Option<String>,
        /// The character on a wedge or disc.
        symbol: Option<Sided<String>>,
        /// The character on its back, if not that of the type that it flips to.
        flip_symbol: Option<String>,
        /// The name of a drawing, where the piece's name and moves would choose another.
        art: Option<String>,
    }
}

table! {
    /// XBetza with limits. A plain string stands for a table with only `betza`.
    Moves or betza {
        /// The moves, in XBetza.
        betza: String,
        /// The move must start here.
        from: Option<Zone>,
        /// The move must end here.
        to: Option<Zone>,
        /// Only this side has the move.
        side: Option<Side>,
        /// The move makes en-passant rights on the squares it passes, as `nn` would, but even over pieces.
        passes: bool,
        /// Rights are made only on these squares.
        passes_in: Option<Zone>,
        /// A royal may not leap over attacked squares: one of the shortest paths must be safe.
        safe_path: bool,
        /// After a capture by this move the piece must go on capturing by it while it can. Victims stay
        /// on the board, and block, until the move is over.
        chain: bool,
    }
}

impl From<&str> for Moves {
    fn from(betza: &str) -> Self {
        Moves { betza: betza.into(), ..Moves::default() }
    }
}

choice! {
    /// When the squares that a piece passes are recorded.
    PassingMark {
        /// Only when an enemy stands ready to capture there.
        Capturable,
        /// After every such move.
        Always,
        /// Always, and a FEN names the piece's own square too.
        WithPiece,
    }
}

choice! {
    /// What a piece is worth for giving mate.
    Mating {
        /// Can mate with its royal's help alone.
        Major,
        /// Needs another piece on the board.
        Minor,
        /// Needs another piece that is not bound to the same square colour.
        Colourbound,
    }
}

table! {
    /// One way for a piece to become another type.
    Promotion {
        /// The choices.
        to: Pieces,
        /// Where it happens.
        #[serde(rename = "in")]
        zone: Zone = Sided::Both("last-rank".into()),
        /// Which moves promote.
        when: Trigger,
        /// Only a move that captures.
        on_capture: bool,
        /// How the promotion is chosen and written.
        style: PromotionStyle,
        /// By default a flip is optional, and any other promotion is forced.
        force: Option<Force>,
        /// No promotion to a type while the side has this many of it on the board.
        limits: IndexMap<String, u16>,
        /// The new piece comes out of the hand.
        from_hand: bool,
        /// A flipped piece may flip back under the same conditions.
        reversible: bool,
        /// A piece that a flip has made may flip on by this rule.
        again: bool,
        /// What the new piece is in the hand of its captor, if not the type it was.
        reverts_to: Option<String>,
        /// Only this side promotes so.
        side: Option<Side>,
    }
}

choice! {
    /// Which moves promote.
    Trigger {
        /// The move ends in the zone.
        Ending,
        /// The move starts or ends in the zone.
        Touching,
        /// The move starts outside the zone and ends in it.
        Entering,
        /// Promotion is a move of its own for a piece in the zone, or anywhere for the last of its type: on
        /// the spot or with a quiet move of the new type, which may attack no enemy and uncover no check.
        Standing,
    }
}

choice! {
    /// How a promotion is chosen and written.
    PromotionStyle {
        /// The move names the new type: `e7e8q`.
        Choice,
        /// The piece is turned over, and remembers its old type: `b2h8+`, and `+B` in a FEN.
        Flip,
        /// There is one choice, and coordinate moves do not name it.
        Automatic,
    }
}

choice! {
    /// Whether a piece has to promote.
    Force {
        /// The move cannot be made without promoting, even when no choice is available.
        Always,
        /// The piece must promote when it can.
        IfPossible,
        /// The player chooses.
        Never,
    }
}

table! {
    /// Limits on dropping a piece, or gating it in. They add to those of `[hands]` and of an `@` term.
    Drop {
        /// The squares that it can be dropped on.
        #[serde(rename = "in")]
        zone: Option<Zone>,
        /// No drop on a file that holds this many own pieces of the type.
        per_file: Option<u8>,
        /// The drop may give mate.
        mate: bool = true,
        /// The side's pieces of this type must end up shared evenly between the square colours, and other
        /// drops must leave room for that.
        both_colours: bool,
        /// While this piece is in hand no other may be dropped, and no piece may move if it can be dropped.
        first: bool,
    }
}

table! {
    /// A move in which the piece advances and shoves the row of pieces in front of it.
    Push {
        /// The steps to push along, as XBetza leaps.
        directions: String = "W".into(),
        /// How far: a number of steps, or as many as the die shows.
        distance: Distance = Distance::Steps(1),
        /// The player may choose any shorter distance.
        up_to: bool,
        /// The longest row that gives way. The push stops at a longer one.
        pieces: Option<u8>,
        /// Whose pieces give way. The push stops at any other, and at walls.
        whose: Whose,
        /// What happens at the edge.
        edge: Edge,
        /// The piece may advance with nothing to push.
        alone: bool,
        /// A push that moves nothing is a legal move, if the next square is on the board.
        idle: bool,
    }
}

/// A number of steps, or `"die"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Distance {
    /// As many steps as the die shows.
    Die,
    /// This many steps.
    #[serde(untagged)]
    Steps(u8),
}

choice! {
    /// Whose pieces give way to a push.
    Whose {
        /// Those of either side.
        Any,
        /// The pusher's own.
        Own,
        /// The opponent's.
        Enemy,
    }
}

choice! {
    /// What a push does at the edge.
    Edge {
        /// The row stops at the edge or a hole.
        Stop,
        /// The front piece falls off and is captured. The pusher itself stops.
        Capture,
    }
}
