//! Compares nightrider with reference data that is kept outside the project. Run with `--ignored`.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `NIGHTRIDER_SHARED` | The folder that holds `conformance/`. By default `shared`, beside the project. |
//! | `NIGHTRIDER_GAMES` | Only these games, separated by commas. |
//! | `NIGHTRIDER_NODES` | The largest perft count to check. |
//! | `NIGHTRIDER_RECORDS` | A folder that `tests/differential/record.py` has filled. |

mod corpus;
mod diagram;
mod fsf;
mod games;
mod mixed;
mod reports;
