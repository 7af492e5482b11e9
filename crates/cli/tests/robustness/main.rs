//! The whole product under damaged, oversized and pasted input.

mod client;
mod fuzz;
mod limits;
mod pasted;

use std::path::PathBuf;

use nightrider::Rules;
use nightrider::notation::pgn::{Pgn, Reader};
use nightrider_import::Library;

fn scratch(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// The game `g` of a file, or why it is refused.
fn load(file: &str, text: &str) -> Result<Rules, String> {
    let mut library = Library::new();
    library.add(file, text);
    library.load("g").map_err(|error| error.to_string())
}

/// The games of a PGN file as they are exported, or the first error.
fn export(file: &[u8]) -> Result<String, String> {
    let export = |pgn: Pgn| pgn.export(&Rules::named(&pgn.variant(&[]).name).unwrap());
    Reader::new(file).map(|pgn| export(pgn.unwrap()).map_err(|error| error.to_string())).collect()
}
