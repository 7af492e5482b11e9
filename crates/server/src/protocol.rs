//! The JSON that the server speaks: a table's messages, and those about new games and designs. `cargo test` writes
//! these types out as TypeScript, and the browser's modules are checked against them.

use std::collections::BTreeMap;

pub use nightrider_session::screen::protocol::*;
use serde::{Deserialize, Serialize};

macro_rules! wire {
    ($direction:ident: $($item:item)*) => {$(
        #[derive(Clone, Debug, $direction)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
        $item
    )*};
}

/// Has the table's messages, and all that they hold, written out with the server's own.
#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(export, export_to = "protocol.ts")]
pub struct TableMessages(pub Request, pub Reply, pub Tried, pub Viewpoint);

wire! { Serialize:
    pub struct Created {
        pub id: String,
        pub token: String,
        pub sides: Vec<Colour>,
        /// Taken up with a `join` message, in exchange for the other seat.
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
