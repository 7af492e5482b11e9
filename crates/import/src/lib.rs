//! Reads Fairy-Stockfish's `variants.ini` and Interactive Diagram text as nightrider definitions.
//!
//! ```
//! use nightrider_import::Library;
//!
//! let mut library = Library::new();
//! library.add("variants.ini", "[camels:chess]\ncustomPiece1 = n:C\n");
//! assert_eq!(library.load("camels")?.start().count_moves(), 20);
//! assert!(library.convert("camels")?.contains(r#"extends = "chess""#));
//! # Ok::<(), nightrider::definition::LoadError>(())
//! ```

mod diagram;
mod findings;
mod format;
mod ini;
mod library;
mod region;
mod terms;

pub use format::Format;
pub use ini::{built_in_names, catalogue_name};
pub use library::{Library, MAX_BYTES, MAX_CHECK_FAULTS};
