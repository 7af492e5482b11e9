//! Errors as people read them, and the exit status that goes with them.

use std::fmt;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use nightrider::definition::{Fault, LoadError, Severity, Source};

/// Faults, with the texts that they point into.
#[derive(Debug)]
pub struct Refusal {
    pub faults: Vec<Fault>,
    pub sources: Vec<Source>,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        LoadError { faults: self.faults.clone() }.fmt(f)
    }
}

impl std::error::Error for Refusal {}

/// Shows the error that ended a command. A reader that has stopped reading is no error.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    match (error.downcast_ref::<Refusal>(), error.downcast_ref::<LoadError>()) {
        (Some(refusal), _) => warn(&refusal.faults, &refusal.sources),
        (_, Some(error)) => warn(&error.faults, &[]),
        _ => warn(&[Fault::unplaced(format!("{error:#}"))], &[]),
    }
    ExitCode::from(2)
}

/// Shows faults on standard error.
pub fn warn(faults: &[Fault], sources: &[Source]) {
    for fault in faults {
        _ = writeln!(anstream::stderr(), "{}", render(fault, sources));
    }
}

/// A fault in colour, above the line that it points into.
pub fn render(fault: &Fault, sources: &[Source]) -> String {
    let level = if fault.severity == Severity::Warning { Level::WARNING } else { Level::ERROR };
    let source = sources.iter().rev().find(|source| {
        fault.line > 0 && source.file == fault.file && source.text.get(fault.span.clone()).is_some()
    });
    let Some(source) = source else {
        let message = Fault { severity: Severity::Error, ..fault.clone() }.to_string();
        return Renderer::styled().render(&[Group::with_title(level.primary_title(message))]);
    };
    // Only the line at fault is handed over, so that many faults in a large file stay quick.
    let text = &*source.text;
    let start = text[..fault.span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let start = fault.span.start - text[start..fault.span.start].trim_start_matches('\u{feff}').len();
    let line = text[start..].lines().next().unwrap_or_default();
    let within = |offset: usize| (offset - start).min(line.len());
    let snippet = Snippet::source(line)
        .line_start(fault.line)
        .path(fault.file.as_deref())
        .annotation(AnnotationKind::Primary.span(within(fault.span.start)..within(fault.span.end)));
    Renderer::styled().render(&[level.primary_title(&fault.message).element(snippet)]) + "\n"
}
