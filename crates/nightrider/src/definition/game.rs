//! The top level of a definition.

use indexmap::IndexMap;

use super::values::{choice, table};
use super::*;

table! {
    /// A whole game as plain data, with `extends` already applied.
    Definition {
        /// The short name that commands take.
        name: String,
        /// The name that people read.
        title: Option<String>,
        /// The group of games that this one is listed in.
        family: Option<String>,
        /// What the game is, in a sentence or two.
        description: Option<String>,
        /// What else a PGN's `Variant` tag may call a game of the catalogue. The first is the one to write, if it
        /// begins with a capital.
        aliases: List<String>,
        /// Files by ranks, from `1x1` to `26x26`.
        board: String = "8x8".into(),
        /// Squares that are not part of the board, for both sides as written.
        holes: Option<String>,
        /// Which edges are joined, for every move of every piece but castling.
        wrap: Wrap,
        /// The start position, as FEN. Without a rights field, every right is open.
        start: String,
        /// Groups of pieces that are dealt at random over their start squares, in this order.
        shuffle: List<Shuffle>,
        /// Named sets of squares.
        zones: IndexMap<String, Zone>,
        /// The piece types by id: lower-case letters, or `+` and letters for a type that only a flip gives.
        pieces: IndexMap<String, PieceDef>,
        /// What protects royal pieces.
        check: Check,
        /// What an `O` term leaves open.
        castling: Castling,
        /// Pieces off the board, and how they come back.
        hands: Hands,
        /// Passes, several moves a turn, and dice.
        turn: Turn,
        /// Filters over the legal moves.
        duties: Duties,
        /// Limits on exchanging strong pieces.
        trades: List<Trade>,
        /// Moves that also remove the pieces around their destination. The first that fits applies.
        blasts: List<Blast>,
        /// Standing effects on the squares around some pieces.
        spells: List<Spell>,
        /// Enemy pieces that change sides after a move or drop.
        conversion: Option<Conversion>,
        /// Groups with no empty square next to them are removed, the enemy's first.
        enclosure: Option<Enclosure>,
        /// Each move also places a wall.
        walls: Option<Walls>,
        /// Whom blasts, burning, conversion, enclosure and scoring affect.
        side_effects: SideEffects,
        /// Ways to gain points.
        scoring: List<Scoring>,
        /// Conditions that end the game at once. The first that holds decides.
        goals: List<Goal>,
        /// The ends that are not goals.
        ending: Ending,
        /// How positions and moves are written.
        notation: Notation,
        /// How the game is shown.
        look: Look,
    }
}

choice! {
    /// Which edges of the board are joined.
    Wrap {
        /// No edges are joined.
        None,
        /// The first and last files are neighbours.
        Cylinder,
        /// The first and last ranks are neighbours too.
        Torus,
    }
}

table! {
    /// Pieces that are dealt at random. A castling piece that is dealt with both its partners stays between them.
    Shuffle {
        /// The types that change places with each other.
        pieces: Pieces,
        /// Pairs that must stand on squares of opposite colours.
        opposite_colours: Pieces,
        /// Pairs that must stand symmetrically about the middle file.
        symmetric: Pieces,
        /// How Black's pieces follow White's.
        black: Symmetry,
    }
}

choice! {
    /// How Black's dealt pieces follow White's.
    Symmetry {
        /// On the same files.
        Mirror,
        /// By a half turn.
        Rotate,
        /// Dealt separately.
        None,
    }
}

table! {
    /// How positions and moves are written.
    Notation {
        /// The FEN fields after the board. The default is side, rights, en-passant, checks (where they
        /// are counted), clock and move. Other state goes in trailing `key=value` fields.
        fen: Option<List<FenField>>,
        /// What the rights field shows.
        rights: RightsStyle,
        /// Write castling as the king taking its partner, and castling rights as files.
        chess960: bool,
        /// The order of pieces in a FEN's hand. The default is the reverse of `[pieces]`.
        hand_order: Option<Pieces>,
        /// Write drops with the piece's id (`P@e4`), or without (`@e4`).
        drop_id: bool = true,
        /// Write a pass as `pass`, not as a move from a square to itself.
        pass_word: bool,
        /// The number of the lowest rank in square names: 0 or 1.
        first_rank: u8 = 1,
        /// The family of notations that players of this game use besides SAN.
        tradition: Tradition,
    }
}

choice! {
    /// A field of a FEN, after the board.
    FenField {
        /// `w` or `b`.
        Side,
        /// The rights to castle and to gate.
        Rights,
        /// The en-passant squares.
        EnPassant,
        /// The checks that each side still has to give.
        Checks,
        /// The quiet-move count, in plies.
        Clock,
        /// The move number.
        Move,
        /// The face that the die shows.
        Die,
        /// Two numbers: White's points and Black's.
        Scores,
        /// The square of the capture that forbids a counter-strike.
        Strike,
    }
}

choice! {
    /// What the rights field of a FEN shows.
    RightsStyle {
        /// The castling rights.
        Castling,
        /// Also the files of the other unmoved pieces on the castling rank. Gating implies it.
        Files,
        /// `K` and `k` for a royal that has not moved.
        Royal,
    }
}

choice! {
    /// A family of notations.
    Tradition {
        /// That of chess.
        Western,
        /// That of shogi.
        Shogi,
        /// That of xiangqi.
        Xiangqi,
        /// That of janggi.
        Janggi,
        /// That of makruk.
        Thai,
    }
}

table! {
    /// How the game is shown. Nothing here changes the rules.
    Look {
        /// How the board is drawn.
        board: BoardStyle,
        /// How the pieces are drawn.
        pieces: PieceStyle,
        /// What the side that is written `w`, and its opponent, are called.
        sides: Sided<String> = Sided::Each { white: "White".into(), black: "Black".into() },
        /// The side that is written `w` has the dark pieces.
        dark_first: bool,
        /// Names of zones to mark on the board, besides those that goals and scoring use.
        marks: List<String>,
        /// The rank above which a river runs.
        river: Option<u8>,
    }
}

choice! {
    /// A way of drawing the board.
    BoardStyle {
        /// Light and dark squares.
        Checkered,
        /// Squares of one colour.
        Plain,
        /// Pieces stand where lines cross.
        Lines,
    }
}

choice! {
    /// A way of drawing the pieces.
    PieceStyle {
        /// Figures, as in chess.
        Figures,
        /// Pentagons that point at the opponent.
        Wedges,
        /// Discs that bear a character.
        Discs,
        /// Plain discs, as for draughts men and stones.
        Stones,
    }
}
