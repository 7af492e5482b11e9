//! The TOML format, the catalogue and the endings, through the public interface.

mod catalogue;
mod docs;
mod endings;
mod extends;
mod faults;
mod shuffle;

use nightrider::definition::{Definition, Document, Source};

fn read(text: &str) -> Definition {
    Document::from_toml(Source::new(None, text), &())
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .definition
}
