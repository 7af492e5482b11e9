//! The JSON that the server speaks. `cargo test` writes these types out as TypeScript, and the browser's
//! modules are checked against them.

use std::collections::BTreeMap;

use nightrider::Side;
use serde::{Deserialize, Serialize};

macro_rules! wire {
    ($direction:ident: $($item:item)*) => {$(
        #[derive(Clone, Debug, $direction)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
        $item
    )*};
}

/// A square's name, such as `e4`.
pub type SquareName = String;

/// A piece's id, in upper case for White, with `+` in front of a flipped piece's former id. A wall is `*`.
pub type PieceKey = String;

pub const WALL: &str = "*";

wire! { Serialize:
    #[derive(Copy, Deserialize, PartialEq, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum Colour {
        White,
        Black,
    }

    #[derive(Default, Deserialize, PartialEq)]
    pub struct BySide<T> {
        pub white: T,
        pub black: T,
    }

    /// All that is needed to draw a game.
    #[serde(rename_all = "camelCase")]
    pub struct Look {
        pub name: String,
        pub title: String,
        pub files: u8,
        pub ranks: u8,
        pub first_rank: u8,
        pub holes: Vec<SquareName>,
        /// What each marked square is for.
        pub marks: BTreeMap<SquareName, String>,
        pub sides: BySide<String>,
        pub dark_first: bool,
        pub has_scores: bool,
        /// Pieces bear characters, which Latin letters can replace.
        pub has_characters: bool,
        /// Captured pieces go to a hand.
        pub recycles: bool,
        /// Pieces that are dropped from a supply that never runs out.
        pub supply: Vec<PieceKey>,
        /// SVG, as are all pictures.
        pub board: String,
        pub wall: String,
        pub pieces: Vec<PieceLook>,
    }

    pub struct PieceLook {
        pub key: PieceKey,
        pub side: Colour,
        pub name: String,
        /// How it moves, in words.
        pub moves: String,
        pub picture: String,
    }

    /// A position, apart from its board.
    #[serde(rename_all = "camelCase")]
    pub struct Status {
        pub fen: String,
        pub turn: Colour,
        pub number: u32,
        /// The squares of the pieces that are in check.
        pub check: Vec<SquareName>,
        pub hands: BTreeMap<PieceKey, u16>,
        pub scores: BySide<u16>,
        pub checks_left: Option<BySide<u16>>,
        pub die: Option<u8>,
    }

    pub struct Snapshot {
        pub board: BTreeMap<SquareName, PieceKey>,
        pub status: Status,
    }

    /// One change that a move makes. Events that move pieces and follow one another happen at once.
    #[derive(PartialEq)]
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Happening {
        /// `path` has the squares between the two, where the piece does not go straight.
        Moved { piece: PieceKey, from: SquareName, to: SquareName, path: Vec<SquareName> },
        Pushed { piece: PieceKey, from: SquareName, to: SquareName },
        Captured { piece: PieceKey, at: SquareName },
        Transformed { piece: PieceKey, at: SquareName },
        /// A piece or wall appears.
        Placed { piece: PieceKey, at: SquareName },
        /// A wall vanishes.
        Cleared { at: SquareName },
        Scored { side: Colour, points: u16 },
        Rolled { face: u8 },
    }

    /// A move or roll in a game's record.
    pub struct Played {
        pub r#move: String,
        pub san: String,
        pub events: Vec<Happening>,
        pub after: Status,
    }

    /// One step in entering a move.
    #[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[serde(untagged)]
    pub enum Click {
        Square(SquareName),
        Hand { hand: PieceKey },
        /// An answer to a question from the board. A click on `square` gives it too.
        Answer { answer: String, piece: Option<PieceKey>, square: Option<SquareName> },
    }

    /// A legal move, or all those that differ only in their wall.
    pub struct LegalMove {
        pub r#move: String,
        /// The ways to enter it. None is the beginning of another, of this move or any other.
        pub clicks: Vec<Vec<Click>>,
        /// Further ways, which a board need not draw attention to.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub shortcuts: Option<Vec<Vec<Click>>>,
        /// The squares to choose the wall from, after the clicks. `events` then leaves the wall out.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub walls: Option<Vec<SquareName>>,
        pub events: Vec<Happening>,
    }

    #[derive(Deserialize, PartialEq)]
    pub struct Ending {
        /// `1-0`, `0-1`, `1/2-1/2`, or `*` for a game that cannot go on.
        pub score: String,
        pub winner: Option<Colour>,
        /// A stable word, such as `checkmate` or `resignation`.
        pub reason: String,
        pub text: String,
    }

    #[derive(Copy, PartialEq)]
    #[serde(tag = "kind", rename_all = "kebab-case")]
    pub enum Occupier {
        Person,
        Computer { level: u8 },
        /// The invitation has not been taken up.
        Open,
    }

    #[derive(Copy, Deserialize, PartialEq, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum Proposal {
        Draw,
        TakeBack,
    }

    #[derive(Copy, Deserialize, PartialEq)]
    pub struct Offer {
        pub of: Proposal,
        pub by: Colour,
    }

    /// How a game stands now.
    pub struct Present {
        /// Grows with every move, roll and take-back. A move must quote it.
        pub version: u32,
        /// `null` where there are too many to list.
        pub legal: Option<Vec<LegalMove>>,
        pub result: Option<Ending>,
        pub seats: BySide<Occupier>,
        pub offer: Option<Offer>,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Reply {
        /// `rules` is the key of the game's own copy of its definition.
        State { rules: String, start: Snapshot, record: Vec<Played>, now: Present },
        /// The record is now its first `keep` entries, then `added`.
        Update { keep: u32, added: Vec<Played>, now: Present },
        Done { version: u32 },
        Seat { token: String, sides: Vec<Colour> },
        Tested { legal: bool, message: String },
        Hint { version: u32, r#move: String, san: String, events: Vec<Happening> },
        /// The indices in the record of the moves that concern one piece.
        History { entries: Vec<u32> },
        Pgn { pgn: String },
        Error { code: ErrorCode, message: String },
    }

    #[derive(Copy, PartialEq, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum ErrorCode {
        Invalid,
        NotFound,
        Forbidden,
        Stale,
        Illegal,
        Declined,
        TooLarge,
        Busy,
        Internal,
    }

    pub struct Created {
        pub id: String,
        pub token: String,
        pub sides: Vec<Colour>,
        /// Taken up once, with a `join` message, in exchange for the other seat.
        pub invitation: Option<String>,
    }

    /// A fault or warning in a design. `start` and `end` count UTF-16 units, as JavaScript does.
    pub struct Marker {
        pub error: bool,
        pub message: String,
        pub line: u32,
        pub column: u32,
        pub start: u32,
        pub end: u32,
    }

    pub struct Checked {
        /// The games in the text.
        pub games: Vec<String>,
        pub game: Option<String>,
        /// The text is TOML, and not imported.
        pub toml: bool,
        pub markers: Vec<Marker>,
        /// Missing while the game has faults, as is `rules`.
        pub look: Option<Look>,
        /// The rules page's content, as HTML.
        pub rules: Option<String>,
    }

    /// Where a line of moves in a design leads.
    pub struct Tried {
        /// The line, with the rolls that the server has added.
        pub moves: Vec<String>,
        pub position: Snapshot,
        pub legal: Option<Vec<LegalMove>>,
        pub result: Option<Ending>,
    }

    pub struct Rewritten {
        pub text: String,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum PlaytestNews {
        Progress { done: u32, total: u32 },
        /// The report, as HTML.
        Report { html: String },
        Error { message: String },
    }
}

wire! { Deserialize:
    #[derive(Copy, Default, PartialEq)]
    #[serde(rename_all = "kebab-case")]
    pub enum Opponent {
        #[default]
        Computer,
        /// One token holds both seats.
        Local,
        Friend,
    }

    #[serde(deny_unknown_fields)]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct NewGame {
        /// A catalogue name, or the key of a saved design. A PGN's own tag names its game without it.
        pub rules: Option<String>,
        pub opponent: Option<Opponent>,
        pub level: Option<u8>,
        /// The creator's side. Without it, one is drawn.
        pub side: Option<Colour>,
        pub fen: Option<String>,
        pub pgn: Option<String>,
    }

    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum Request {
        State,
        /// Which sides does the token hold?
        Seat,
        Join { invitation: String },
        Test { r#move: String },
        Move {
            version: u32,
            r#move: String,
            #[cfg_attr(test, ts(optional))]
            wall: Option<SquareName>,
        },
        History { square: SquareName },
        Hint,
        Resign,
        /// Makes an offer, or accepts the opponent's.
        Offer { of: Proposal },
        Decline,
        Pgn,
    }

    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Viewpoint {
        pub flipped: bool,
        pub latin: bool,
    }

    /// The text of a design in any format, and which of its games is meant.
    #[derive(PartialEq)]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct Design {
        pub text: String,
        pub game: Option<String>,
    }

    #[cfg_attr(test, ts(optional_fields))]
    pub struct Attempt {
        pub design: Design,
        pub moves: Vec<String>,
        /// One more move, and its wall.
        pub r#move: Option<String>,
        pub wall: Option<SquareName>,
    }

    pub struct Placement {
        pub design: Design,
        pub board: BTreeMap<SquareName, PieceKey>,
    }
}

impl From<Side> for Colour {
    fn from(side: Side) -> Colour {
        match side {
            Side::White => Colour::White,
            Side::Black => Colour::Black,
        }
    }
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Side {
        match colour {
            Colour::White => Side::White,
            Colour::Black => Side::Black,
        }
    }
}

impl<T> BySide<T> {
    pub fn new(mut of: impl FnMut(Side) -> T) -> BySide<T> {
        BySide { white: of(Side::White), black: of(Side::Black) }
    }
}
