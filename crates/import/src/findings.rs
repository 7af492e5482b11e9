//! Errors and warnings about one text, kept cheap until they are shown.

use std::ops::Range;

use nightrider::definition::{Fault, LoadError, MAX_FAULTS, Source};

/// The bytes of `text` that `part`, a slice of it, covers.
pub fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// What is wrong, and the slice of the file that it is wrong with.
pub struct Bad<'a>(pub &'a str, pub String);

pub type Read<'a, T> = Result<T, Bad<'a>>;

#[derive(Clone, Debug, Default)]
pub struct Findings {
    errors: Vec<(Range<usize>, String)>,
    warnings: Vec<(Range<usize>, String)>,
}

impl Findings {
    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.errors.push((span, message.into()));
    }

    pub fn warn(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.warnings.push((span, message.into()));
    }

    /// Records the error, if there is one, of reading a part of `text`.
    pub fn report(&mut self, text: &str, read: Read<()>) {
        if let Err(Bad(part, message)) = read {
            self.error(span_in(text, part), message);
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether more errors would go unshown, so that looking for them is wasted.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_FAULTS
    }

    /// The warnings, or else the errors, in the order of the text.
    pub fn finish(self, source: &Source) -> Result<Vec<Fault>, LoadError> {
        let in_order = |mut found: Vec<(Range<usize>, String)>| {
            found.sort_by_key(|(span, _)| span.start);
            found.dedup();
            found.into_iter().take(MAX_FAULTS)
        };
        if self.has_errors() {
            let faults = in_order(self.errors).map(|(span, message)| source.error(span, message)).collect();
            return Err(LoadError { faults });
        }
        Ok(in_order(self.warnings).map(|(span, message)| source.warning(span, message)).collect())
    }
}
