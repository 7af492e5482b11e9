//! The JSON that a board and its table exchange. The `typescript` feature derives each type's declaration.

use std::collections::BTreeMap;

use nightrider::Side;
use serde::{Deserialize, Serialize};

pub use crate::{Offer, Proposal};

macro_rules! wire {
    ($direction:ident: $($item:item)*) => {$(
        #[derive(Clone, Debug, $direction)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "protocol.ts"))]
        $item
    )*};
}

/// A square's name, such as `e4`.
pub type SquareName = String;

/// A piece's id, in upper case for White, with `+` in front of a flipped piece's former id. A wall is `*`.
pub type PieceKey = String;

/// The [`PieceKey`] of a wall.
pub const WALL: &str = "*";

wire! { Serialize:
    /// A side, whatever the game calls it.
    #[derive(Copy, Deserialize, PartialEq, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum Colour {
        /// The side whose pieces have capital letters.
        White,
        /// The other side.
        Black,
    }

    /// A value for each side.
    #[derive(Default, Deserialize, PartialEq)]
    #[cfg_attr(feature = "typescript", ts(rename = "BySide"))]
    pub struct PerSide<T> {
        /// White's.
        pub white: T,
        /// Black's.
        pub black: T,
    }

    /// All that is needed to draw a game.
    #[serde(rename_all = "camelCase")]
    pub struct Look {
        /// The game's name, as in an address.
        pub name: String,
        /// The game's name, as in a heading.
        pub title: String,
        /// The board's width.
        pub files: u8,
        /// The board's height.
        pub ranks: u8,
        /// The number of the lowest rank.
        pub first_rank: u8,
        /// The squares that are no part of the board.
        pub holes: Vec<SquareName>,
        /// What each marked square is for.
        pub marks: BTreeMap<SquareName, String>,
        /// What the game calls each side.
        pub sides: PerSide<String>,
        /// White's pieces are drawn dark, as in Go.
        pub dark_first: bool,
        /// The sides collect points.
        pub has_scores: bool,
        /// Pieces bear characters, which Latin letters can replace.
        pub has_characters: bool,
        /// Captured pieces go to a hand.
        pub recycles: bool,
        /// Pieces that are dropped from a supply that never runs out.
        pub supply: Vec<PieceKey>,
        /// The empty board, in SVG as all pictures are.
        pub board: String,
        /// The picture of a wall.
        pub wall: String,
        /// Every piece that looks different.
        pub pieces: Vec<PieceLook>,
    }

    /// One piece of a game.
    pub struct PieceLook {
        /// What positions and events call it.
        pub key: PieceKey,
        /// Its owner.
        pub side: Colour,
        /// The name of its type.
        pub name: String,
        /// How it moves, in words.
        pub moves: String,
        /// Its picture.
        pub picture: String,
    }

    /// A position, apart from its board.
    #[serde(rename_all = "camelCase")]
    pub struct Status {
        /// The whole position.
        pub fen: String,
        /// The side to move.
        pub turn: Colour,
        /// The move number, from 1.
        pub number: u32,
        /// The squares of the pieces that are in check.
        pub check: Vec<SquareName>,
        /// How many of each piece are in hand.
        pub hands: BTreeMap<PieceKey, u16>,
        /// The points that each side has.
        pub scores: PerSide<u16>,
        /// The checks that each side still has to give, where they are counted.
        pub checks_left: Option<PerSide<u16>>,
        /// The face that the die shows.
        pub die: Option<u8>,
    }

    /// A position.
    pub struct Snapshot {
        /// What stands on each square that is not empty.
        pub board: BTreeMap<SquareName, PieceKey>,
        /// The rest.
        pub status: Status,
    }

    /// One change that a move makes. Events that move pieces and follow one another happen at once.
    #[derive(PartialEq)]
    #[serde(tag = "type", rename_all = "kebab-case")]
    #[expect(missing_docs, reason = "each variant's sentence covers its fields")]
    pub enum Happening {
        /// A piece moves. `path` has the squares between the two, where it does not go straight.
        Moved { piece: PieceKey, from: SquareName, to: SquareName, path: Vec<SquareName> },
        /// A piece is moved by another.
        Pushed { piece: PieceKey, from: SquareName, to: SquareName },
        /// A piece leaves the board.
        Captured { piece: PieceKey, at: SquareName },
        /// A piece changes type or side, and becomes `piece`.
        Transformed { piece: PieceKey, at: SquareName },
        /// A piece or wall appears.
        Placed { piece: PieceKey, at: SquareName },
        /// A wall vanishes.
        Cleared { at: SquareName },
        /// A side gains points.
        Scored { side: Colour, points: u16 },
        /// The die is rolled.
        Rolled { face: u8 },
    }

    /// A move or roll in a game's record.
    #[cfg_attr(feature = "typescript", ts(rename = "Played"))]
    pub struct RecordEntry {
        /// In coordinates.
        pub r#move: String,
        /// In SAN.
        pub san: String,
        /// What it did, in order.
        pub events: Vec<Happening>,
        /// The position after it.
        pub after: Status,
    }

    /// One step in entering a move.
    #[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[serde(untagged)]
    pub enum Click {
        /// A square of the board.
        Square(SquareName),
        /// A piece in hand.
        Hand {
            /// The piece.
            hand: PieceKey,
        },
        /// An answer to a question from the board.
        Answer {
            /// Its label.
            answer: String,
            /// The piece to show beside the label.
            piece: Option<PieceKey>,
            /// A click on this square gives the answer too.
            square: Option<SquareName>,
        },
    }

    /// A legal move, or all those that differ only in their wall.
    pub struct LegalMove {
        /// In coordinates.
        pub r#move: String,
        /// The ways to enter it. None is the beginning of another, of this move or any other.
        pub clicks: Vec<Vec<Click>>,
        /// Further ways, which a board need not draw attention to.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional))]
        pub shortcuts: Option<Vec<Vec<Click>>>,
        /// The squares to choose the wall from, after the clicks. `events` then leaves the wall out.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional))]
        pub walls: Option<Vec<SquareName>>,
        /// What it would do.
        pub events: Vec<Happening>,
    }

    /// How a game has ended.
    #[derive(Deserialize, PartialEq)]
    pub struct Ending {
        /// `1-0`, `0-1`, `1/2-1/2`, or `*` for a game that has grown too long.
        pub score: String,
        /// `null` where nobody has won.
        pub winner: Option<Colour>,
        /// A stable word, such as `checkmate` or `resignation`.
        pub reason: String,
        /// A sentence without its full stop.
        pub text: String,
    }

    /// Who sits on one side.
    #[derive(Copy, PartialEq)]
    #[serde(tag = "kind", rename_all = "kebab-case")]
    pub enum Occupier {
        /// Somebody who sends messages.
        Person,
        /// The built-in player.
        Computer {
            /// From 1 to 10.
            level: u8,
        },
        /// The invitation has not been taken up.
        Open,
    }

    /// How a game stands now.
    pub struct Present {
        /// Grows with every move, roll and take-back. A move must quote it.
        pub version: u32,
        /// `null` where there are too many to list.
        pub legal: Option<Vec<LegalMove>>,
        /// `null` until the game has ended.
        pub result: Option<Ending>,
        /// Why the position cannot be judged. The game then has no result, and no move can be played.
        pub fault: Option<String>,
        /// Who sits on each side.
        pub seats: PerSide<Occupier>,
        /// The offer that waits for an answer, which can be after the result too.
        pub offer: Option<Offer>,
        /// The invited side, for as long as its invitation can be made anew.
        pub guest: Option<Colour>,
    }

    /// Where a line of moves in a design leads.
    pub struct Tried {
        /// The line, with the rolls that were added.
        pub moves: Vec<String>,
        /// The position at its end.
        pub position: Snapshot,
        /// `null` where there are too many to list.
        pub legal: Option<Vec<LegalMove>>,
        /// `null` until the game has ended.
        pub result: Option<Ending>,
        /// Why the position cannot be judged.
        pub fault: Option<String>,
    }

    /// What a table says.
    #[serde(tag = "type", rename_all = "kebab-case")]
    #[expect(missing_docs, reason = "each variant's sentence covers its fields")]
    pub enum Reply {
        /// The whole game. `rules` is the key of its own copy of its definition.
        State { rules: String, start: Snapshot, record: Vec<RecordEntry>, now: Present },
        /// The record is now its first `keep` entries, then `added`.
        Update { keep: u32, added: Vec<RecordEntry>, now: Present },
        /// The request was carried out, and the game has this version.
        Done { version: u32 },
        /// The token holds these sides.
        Seat { token: String, sides: Vec<Colour> },
        /// The one invitation that now opens the other seat.
        Invitation { invitation: String },
        /// What a move does, or why it is refused.
        Tested { legal: bool, message: String },
        /// A good move in this version of the game.
        Hint { version: u32, r#move: String, san: String, events: Vec<Happening> },
        /// The indices in the record of the moves that concern one piece.
        History { entries: Vec<u32> },
        /// The game so far.
        Pgn { pgn: String },
        /// The request was refused.
        Error { code: ErrorCode, message: String },
    }

    /// Why a request was refused.
    #[derive(Copy, PartialEq, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum ErrorCode {
        /// It is malformed.
        Invalid,
        /// There is no such game.
        NotFound,
        /// It needs a seat, or the other one.
        Forbidden,
        /// The game has moved on, or is over.
        Stale,
        /// The move is not legal.
        Illegal,
        /// The offer is turned down.
        Declined,
        /// It is past a limit of size.
        TooLarge,
        /// It is past a limit of load, and can be tried again.
        Busy,
        /// The host has failed, and the change was not made.
        Internal,
    }
}

wire! { Deserialize:
    /// What a player or watcher asks of a table. One that quotes a `version` is safe to send twice.
    #[serde(tag = "type", rename_all = "kebab-case")]
    #[expect(missing_docs, reason = "each variant's sentence covers its fields")]
    pub enum Request {
        /// Asks for the whole game.
        State,
        /// Asks which sides the token holds.
        Seat,
        /// Takes the open seat. The same `secret`, which the client makes up, gets the same token again.
        Join {
            invitation: String,
            #[cfg_attr(feature = "typescript", ts(optional))]
            secret: Option<String>,
        },
        /// Replaces the invitation to the other seat, and frees that seat.
        Invite,
        /// Asks what a move would do.
        Test { r#move: String },
        /// Plays a move in any notation. With `wall`, it is the move that differs only in walling that square.
        Move {
            version: u32,
            r#move: String,
            #[cfg_attr(feature = "typescript", ts(optional))]
            wall: Option<SquareName>,
        },
        /// Asks which moves concern the piece on a square.
        History { square: SquareName },
        /// Asks for a good move.
        Hint,
        /// Gives the game up.
        Resign,
        /// Makes an offer. Two offers of a draw agree. Without a `version`, and while the game goes on, it also accepts
        /// the opponent's request for a take-back.
        Offer {
            of: Proposal,
            #[cfg_attr(feature = "typescript", ts(optional))]
            version: Option<u32>,
        },
        /// Accepts the opponent's offer.
        Accept { of: Proposal, version: u32 },
        /// Turns the open offer down, or withdraws it.
        Decline {
            #[cfg_attr(feature = "typescript", ts(optional))]
            of: Option<Proposal>,
            #[cfg_attr(feature = "typescript", ts(optional))]
            version: Option<u32>,
        },
        /// Asks for the game in PGN.
        Pgn,
    }

    /// How a game is to be drawn.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Viewpoint {
        /// With Black at the bottom.
        pub flipped: bool,
        /// With Latin letters in place of characters.
        pub latin: bool,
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

impl<T> PerSide<T> {
    /// Works out each side's value.
    pub fn new(mut of: impl FnMut(Side) -> T) -> PerSide<T> {
        PerSide { white: of(Side::White), black: of(Side::Black) }
    }
}
