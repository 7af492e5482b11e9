//! The text of an Interactive Diagram.

use nightrider::definition::{Document, LoadError, Source};

pub fn document(source: &Source) -> Result<Document, LoadError> {
    Err(source.error(0..0, "Interactive Diagram text cannot be read yet").into())
}
