//! What a definition says about rules that concern the whole game.

use super::values::{choice, table};
use super::*;

table! {
    /// What protects royal pieces.
    Check {
        /// Moves that leave a royal open to capture are illegal. Otherwise the game is played to the capture.
        enforced: bool = true,
        /// Which of several royals a side must keep.
        keep: Sided<Keep>,
        /// A move may give check.
        giving: bool = true,
        /// A royal in check may step away. Otherwise it may move only to capture the sole checker.
        flight: bool = true,
        /// Pieces that are protected without being royal.
        vital: Option<Vital>,
        /// Royals may face each other on an open file or rank. The side to move must then break the line or
        /// pass, even in check, and passing ends the game in a standstill.
        facing_truce: bool,
    }
}

choice! {
    /// Which of several royals a side must keep.
    Keep {
        /// Every royal is protected.
        All,
        /// A royal is protected only once it is the last.
        Last,
    }
}

table! {
    /// Pieces that may not be left open to capture while their side has few of them, unless the move removes
    /// such a piece of the enemy's. An attack on one is not announced, counted or forbidden as a check is.
    Vital {
        /// The types that are protected.
        pieces: Pieces,
        /// A type is protected while its side has at most this many of it on the board.
        at_most: u16 = 1,
        /// `at_most` is for all the types together.
        together: bool,
        /// However many there are, they may not all be attacked at once.
        not_all_attacked: bool,
    }
}

table! {
    /// Details for the pieces that have an `O` term. A piece that starts alone of its kind lands where the term
    /// takes it from its start square, wherever a position puts it, which gives Chess960's castling.
    Castling {
        /// The file where the piece lands when it castles toward the last file.
        kingside: Option<String>,
        /// The file where it lands when it castles toward the first file.
        queenside: Option<String>,
        /// The rank for castling and gating, counted from each player's side. By default, where the piece starts.
        rank: Option<u8>,
        /// The file of the piece that castles, where several could.
        file: Option<String>,
        /// The types to castle with. By default, those that start on the outermost files of the rank.
        partners: Option<Sided<Pieces>>,
        /// `K` in a FEN means the first partner from this file inward.
        kingside_partner: Option<String>,
        /// `Q` in a FEN means the first partner from this file inward.
        queenside_partner: Option<String>,
        /// A drop that puts the piece on `file`, or a partner in a corner of the rank, grants the right.
        by_drop: bool,
        /// Castling takes away the opponent's right on the same wing.
        opposite: bool,
    }
}

table! {
    /// Pieces off the board.
    Hands {
        /// Who gets a captured piece.
        captured: Captured,
        /// A captured piece keeps its promoted type.
        keep_promotion: bool,
        /// Pieces promoted by choice are marked (`Q~`) even though no capture here demotes them.
        mark_promotion: bool,
        /// A turn may put any piece from the hand on an empty square. Otherwise only pieces with an `@` term.
        drops: bool,
        /// These pieces are dropped from a supply that never runs out.
        unlimited: Pieces,
        /// The squares that pieces can be dropped on.
        #[serde(rename = "in")]
        zone: Option<Zone>,
        /// Which empty squares take a drop.
        place: Placement,
        /// While any of these squares is empty, drops go only there, whatever `place` says.
        fill_first: Option<Zone>,
        /// A piece that has a flip may be dropped flipped.
        drop_flipped: bool,
        /// A drop may give check.
        drop_checks: bool = true,
        /// An unmoved piece that leaves the castling rank may leave a piece from the hand behind.
        gating: bool,
        /// Squares that are out of play. A piece there enters when the unmoved piece in front of it leaves.
        waiting: Option<Zone>,
    }
}

choice! {
    /// Who gets a captured piece.
    Captured {
        /// It leaves the game.
        Nobody,
        /// The opponent of its owner.
        Captor,
        /// Its owner.
        Owner,
    }
}

choice! {
    /// Which empty squares take a drop.
    Placement {
        /// All of them.
        Anywhere,
        /// Those beside an enemy piece that bracket a line of enemy pieces and walls with an own one.
        Bracketing,
        /// Those that touch an own piece, diagonals included.
        BesideOwn,
        /// Those that touch no enemy piece orthogonally.
        ApartFromEnemy,
        /// Those on the first rank or directly above an occupied square.
        Stacked,
        /// Those where a piece that enters at any edge and slides would stop.
        SlidIn,
    }
}

table! {
    /// Passes, several moves a turn, and dice.
    Turn {
        /// When a side may pass.
        pass: Sided<Pass>,
        /// A pass is a move of a royal, or else of the side's first piece. A side with no piece cannot pass, and a
        /// pass by a piece with `resets_clock` restarts the quiet-move count.
        pass_by_piece: bool = true,
        /// Moves in a turn. Giving check ends the turn early.
        moves: u8 = 1,
        /// Moves in the very first turn, if not `moves`.
        first_moves: Option<u8>,
        /// The faces of a die that is rolled before moving.
        die: Option<u8>,
        /// The die is rolled only before White's turn, and serves Black's too.
        shared_roll: bool,
    }
}

choice! {
    /// When a side may pass.
    Pass {
        /// There are no passes.
        Never,
        /// Whenever the side is not in check.
        Always,
        /// Likewise, but only when nothing else is legal.
        WhenStuck,
    }
}

table! {
    /// Filters over the legal moves.
    Duties {
        /// Whether captures are compulsory.
        capture: CaptureDuty,
        /// No piece may move while a drop is legal.
        drop: bool,
        /// No move but a pass may leave a board that has appeared before, whoever was to move.
        superko: bool,
    }
}

choice! {
    /// Whether captures are compulsory.
    CaptureDuty {
        /// They are not.
        Free,
        /// If a capture is legal, only captures are.
        Must,
        /// Only the captures that take the most pieces are legal.
        Most,
    }
}

table! {
    /// Limits on capturing the listed pieces.
    Trade {
        /// The strong pieces.
        pieces: Pieces,
        /// One of them may not capture another that is protected.
        protected: bool,
        /// That ban spares captures of a neighbour.
        adjacent_exempt: bool,
        /// That ban is lifted when the move also captures one of these.
        unless_also_taking: Pieces,
        /// Directly after another type has captured one of them, another type may not capture one of them on
        /// a different square.
        counter_strike: bool,
    }
}

table! {
    /// A move that also removes the pieces around its destination.
    Blast {
        /// The pieces whose moves set it off.
        by: Pieces = List(vec!["*".into()]),
        /// The victims whose capture sets it off.
        taking: Pieces = List(vec!["*".into()]),
        /// A move that captures nothing sets it off too.
        quiet: bool,
        /// The squares around the destination, as XBetza leaps.
        area: String = "K".into(),
        /// Bystanders that are left standing.
        spares: Pieces,
        /// Movers that are left standing.
        survivors: Pieces,
        /// Bystanders turn into walls.
        leaves_walls: bool,
    }
}

table! {
    /// A standing effect on the squares around some pieces.
    Spell {
        /// The pieces that cast it.
        by: Pieces,
        /// The squares around the caster, as XBetza leaps.
        area: String = "K".into(),
        /// What it does.
        effect: SpellEffect,
    }
}

choice! {
    /// What a spell does.
    SpellEffect {
        /// Enemy pieces there cannot move.
        Freeze,
        /// An enemy piece that lands there is removed.
        Burn,
        /// Friendly pieces there cannot be captured.
        Protect,
    }
}

table! {
    /// Enemy pieces that change sides after a move or drop.
    Conversion {
        /// Which enemies change sides.
        of: Converted,
        /// A drop converts only if it touches an own piece.
        drop_needs_contact: bool,
        /// A move that converts a piece restarts the quiet-move count.
        resets_clock: bool = true,
    }
}

choice! {
    /// Which enemies a piece converts.
    Converted {
        /// The eight neighbours of the destination.
        Neighbours,
        /// The lines bracketed between the destination and another own piece.
        Bracketed,
    }
}

table! {
    /// The capture of groups that have no empty square next to them.
    Enclosure {
        /// A move may leave its own group enclosed, which is then removed.
        suicide: bool,
    }
}

table! {
    /// A wall belongs to nobody, blocks like a piece and cannot be captured. It shields vital pieces at once,
    /// but a move must be safe for royals without it.
    Walls {
        /// Which empty squares take the wall.
        place: WallPlace,
        /// The squares that can take a wall.
        #[serde(rename = "in")]
        zone: Option<Zone>,
        /// Older walls vanish once the new one stands.
        single: bool,
        /// A turn is a move or a wall, not both.
        instead_of_move: bool,
        /// The wall is chosen before a blast goes off, so the squares that the blast empties cannot take it.
        before_blasts: bool,
    }
}

choice! {
    /// Which of the squares that are empty after the move can take the wall.
    WallPlace {
        /// All of them.
        Anywhere,
        /// Those that the moved piece could move to next.
        InReach,
        /// The one that it left.
        Behind,
        /// Those on the rim or orthogonally next to a wall.
        Edge,
    }
}

table! {
    /// Whom blasts, burning, conversion, enclosure and scoring affect.
    SideEffects {
        /// A piece that is `iron` or protected by a spell is not blown up, burnt, converted or enclosed.
        spare_immune: bool = true,
        /// All that a move brings to a square can burn, enclose and score as the mover can: a piece that is pushed,
        /// swapped, castled with or gated in, and a wall.
        all_arrivals: bool = true,
    }
}

table! {
    /// Points for a piece's owner when it arrives in a zone, whoever moved it; or for a captor.
    Scoring {
        /// The pieces that score.
        piece: Pieces = List(vec!["*".into()]),
        /// Without it, the points are for capturing the piece.
        arrives: Option<Zone>,
        /// How many points each time.
        points: u16 = 1,
    }
}
