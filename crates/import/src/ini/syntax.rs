//! The lines of a `variants.ini`.

use std::ops::Range;

use crate::findings::{Findings, span_in};

/// `[name:parent]` and the lines under it, as bytes of the file.
#[derive(Clone, Debug)]
pub struct Header {
    pub name: Range<usize>,
    pub parent: Option<Range<usize>>,
    /// From the closing bracket to the next header.
    pub body: Range<usize>,
}

/// `key = value`. Both are slices of the file.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

/// The lines that say something, without their comments. No value can hold `#` or `;`.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| trim(line.split(['#', ';']).next().unwrap_or(line)));
    lines.filter(|line| !line.is_empty())
}

pub fn headers(text: &str, findings: &mut Findings) -> Vec<Header> {
    let mut headers = Vec::new();
    let mut open: Option<Header> = None;
    let mut in_preamble = true;
    for line in lines(text) {
        let span = span_in(text, line);
        let Some(inside) = line.strip_prefix('[') else {
            if in_preamble && line.contains('=') {
                findings.warn(span, "this line comes before the first `[section]`, so it belongs to no game");
            }
            continue;
        };
        in_preamble = false;
        headers.extend(open.take().map(|header| Header { body: header.body.start..span.start, ..header }));
        let Some((inside, rest)) = inside.split_once(']') else {
            findings.error(span, "this header lacks its closing `]`");
            continue;
        };
        let (name, parent) =
            inside.split_once(':').map_or((inside, None), |(name, parent)| (name, Some(parent)));
        if trim(name).is_empty() {
            findings.error(span, "this header lacks a name");
            continue;
        }
        // Words after a header are a remark, but an option there must not be lost.
        let body_start = if rest.contains('=') { span_in(text, rest).start } else { span.end };
        open = Some(Header {
            name: span_in(text, trim(name)),
            parent: parent.map(trim).filter(|parent| !parent.is_empty()).map(|parent| span_in(text, parent)),
            body: body_start..text.len(),
        });
    }
    headers.extend(open);
    headers
}

pub fn entries<'a>(text: &'a str, header: &Header, findings: &mut Findings) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for line in lines(&text[header.body.clone()]) {
        match line.split_once('=') {
            Some((key, value)) => entries.push(Entry { key: trim(key), value: trim(value) }),
            None => findings.error(span_in(text, line), "expected `key = value`; a comment begins with `#`"),
        }
    }
    entries
}
