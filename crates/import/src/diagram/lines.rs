//! Finds the lines of a definition in a text or a web page.

use crate::findings::{Findings, span_in};

/// Slices of the text.
pub enum Line<'a> {
    Setting { key: &'a str, value: &'a str },
    Piece(&'a str),
}

/// The longest definition, in bytes. The page around it can be longer.
const MAX_DEFINITION: usize = 256 << 10;

/// The functions by which a page adds rules of its own.
const SCRIPT_HOOKS: [&str; 3] = ["BadZone", "WeirdPromotion", "Tinker"];

pub fn of<'a>(text: &'a str, findings: &mut Findings) -> Vec<Line<'a>> {
    let definition = match diagram_element(text) {
        Some(inside) => {
            for (start, hook) in SCRIPT_HOOKS.iter().filter_map(|hook| Some((text.find(hook)?, hook))) {
                let message =
                    format!("the page adds rules by a script (`{hook}`), which this game will lack");
                findings.warn(start..start + hook.len(), message);
            }
            inside
        }
        None => text,
    };
    let definition = definition.trim_start_matches('\u{feff}').trim();
    if definition.len() > MAX_DEFINITION {
        findings.error(0..0, format!("a Diagram's definition is limited to {MAX_DEFINITION} bytes"));
        return Vec::new();
    }
    let lines: Vec<_> = if definition.contains(['\n', '\r']) {
        definition.split(['\n', '\r']).map(|line| line.split("<br").next().unwrap_or(line)).collect()
    } else {
        run_together(definition)
    };
    let classify = |line: &'a str| match (line.split_once('='), line.matches(':').count()) {
        (Some((key, value)), _) => Some(Line::Setting { key: key.trim(), value: value.trim() }),
        (None, 4..) => Some(Line::Piece(line)),
        (None, 0) => None,
        (None, _) => {
            findings.warn(
                span_in(text, line),
                "this line is ignored: a piece needs `name:ID:move:image:squares`",
            );
            None
        }
    };
    lines.into_iter().map(str::trim).filter_map(classify).collect()
}

/// The text inside the first element of class `idiagram`.
fn diagram_element(page: &str) -> Option<&str> {
    page.split('<').find_map(|tag| {
        let (attributes, content) = tag.split_once('>')?;
        let content = attributes.contains("idiagram").then(|| &page[span_in(page, content).start..])?;
        content.split("</").next()
    })
}

/// The lines of a text whose line breaks have become spaces. A word with neither `=` nor `:` begins a name.
fn run_together(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut start = None;
    for word in text.split_whitespace().flat_map(|word| word.split("<br>")).filter(|word| !word.is_empty()) {
        let span = span_in(text, word);
        let first = start.take().unwrap_or(span.start);
        if word.contains('=') {
            lines.push(word);
        } else if word.contains(':') {
            lines.push(&text[first..span.end]);
        } else {
            start = Some(first);
        }
    }
    lines
}
