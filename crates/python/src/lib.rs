//! The native half of the Python package. Its types are declared in `python/nightrider/_native.pyi`.

mod batch;
mod board;
mod errors;
mod fen_codes;
mod interrupt;
mod learn;
mod library;
mod moves;
mod pgn;
mod player;
mod playtest;
mod records;
mod replay;
mod rules;
mod stored;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Games,
        board::Board,
        errors::{
            AmbiguousMoveError, Error, FenError, IllegalMoveError, InvalidMoveError, NetError, PgnError,
            RulesError, TooComplexError,
        },
        fen_codes::fen_code,
        learn::{net_bytes, practise, run},
        library::{Library, read_text},
        moves::Move,
        pgn::read_pgn,
        player::Player,
        playtest::{Report, play_shard},
        records::{Event, Explanation, Outcome, Piece, SearchResult},
        replay::{Replay, built_in_variants, hand_rules, load_variant},
        rules::{Rules, games},
    };

    #[pymodule_export]
    const DEFAULT_GAMES: u64 = nightrider_lab::playtest::DEFAULT_GAMES;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
