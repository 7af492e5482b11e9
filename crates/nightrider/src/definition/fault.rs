//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The most faults that are listed for one definition.
pub const MAX_FAULTS: usize = 100;

/// The text of a definition, and the file that it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// The file's name, if the text came from one.
    pub file: Option<String>,
    /// The whole text.
    pub text: Arc<str>,
}

impl Source {
    /// A text, and the name of the file that it came from.
    pub fn new(file: Option<&str>, text: &str) -> Source {
        Source { file: file.map(str::to_owned), text: text.into() }
    }

    /// The file's name without its folder and extension.
    pub fn stem(&self) -> Option<&str> {
        #[allow(clippy::disallowed_types, reason = "the path is only taken apart, and never opened")]
        std::path::Path::new(self.file.as_deref()?).file_stem()?.to_str()
    }

    /// An error at these bytes of the text.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Fault {
        let mut fault = self.fault(span, message);
        let end = self.text.ceil_char_boundary(fault.span.end.max(fault.span.start + 1));
        let at_fault = &self.text[fault.span.start..end];
        if let Some(name) = at_fault.chars().find_map(lookalike).filter(|_| !at_fault.contains('\n')) {
            fault.message += &format!(" (there is {name} here, as in pasted text: retype it)");
        }
        fault
    }

    fn fault(&self, span: Range<usize>, message: impl Into<String>) -> Fault {
        let span = self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        let before = self.text[..span.start].trim_start_matches('\u{feff}');
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Fault {
            file: self.file.clone(),
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            span,
            ..Fault::unplaced(message)
        }
    }

    /// A warning at these bytes of the text.
    pub fn warning(&self, span: Range<usize>, message: impl Into<String>) -> Fault {
        Fault { severity: Severity::Warning, ..self.fault(span, message) }
    }

    /// Errors in the order of the text. The one after [`MAX_FAULTS`] only counts the rest.
    pub(crate) fn errors(&self, mut found: Vec<(Range<usize>, String)>) -> LoadError {
        found.sort_by_key(|(span, _)| span.start);
        found.dedup();
        if found.len() > MAX_FAULTS + 1 {
            found[MAX_FAULTS].1 = format!("{} more faults from here on", found.len() - MAX_FAULTS);
            found.truncate(MAX_FAULTS + 1);
        }
        LoadError { faults: found.into_iter().map(|(span, message)| self.error(span, message)).collect() }
    }
}

/// The name of a character that editors and web pages put in place of a plain one, and that is hard to see.
fn lookalike(character: char) -> Option<&'static str> {
    match character {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some("a no-break or typeset space"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => Some("an invisible character"),
        '‘'..='‟' => Some("a curly quote"),
        '‐'..='―' | '−' => Some("a typeset dash"),
        '！'..='～' => Some("a full-width character"),
        _ => None,
    }
}

/// Whether a fault refuses its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The game is refused.
    Error,
    /// The input is valid, but probably not what was meant.
    Warning,
}

/// One thing that is wrong with a definition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    /// Whether it refuses the game.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The file that it is in, if any.
    pub file: Option<String>,
    /// From 1, or 0 for a fault that has no place in a text.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The bytes at fault.
    pub span: Range<usize>,
}

impl Fault {
    /// An error that has no place in a text, such as an unknown game.
    pub fn unplaced(message: impl Into<String>) -> Fault {
        Fault {
            severity: Severity::Error,
            message: message.into(),
            file: None,
            line: 0,
            column: 0,
            span: 0..0,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (None, 0) => {}
            (None, line) => write!(f, "line {line}, column {}: ", self.column)?,
            (Some(file), 0) => write!(f, "{file}: ")?,
            (Some(file), line) => write!(f, "{file}:{line}:{}: ", self.column)?,
        }
        if self.severity == Severity::Warning {
            f.write_str("warning: ")?;
        }
        f.write_str(&self.message)
    }
}

/// Every reason why a game was refused. It displays one fault a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    /// The faults. At least one is an error.
    pub faults: Vec<Fault>,
}

impl From<Fault> for LoadError {
    fn from(fault: Fault) -> Self {
        LoadError { faults: vec![fault] }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for LoadError {}

/// The candidate that `word` is most likely a slip for, if any is close.
///
/// ```
/// use nightrider::definition::suggest;
///
/// assert_eq!(suggest("xianqi", ["chess", "xiangqi"]).as_deref(), Some("xiangqi"));
/// assert_eq!(suggest("reach", ["each", "reaches"]).as_deref(), Some("reaches"));
/// assert_eq!(suggest("poker", ["chess", "xiangqi"]), None);
/// ```
pub fn suggest(word: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let word = plain(word);
    let allowed = (word.chars().count() + 1) / 3;
    let score = |candidate: &str| {
        let candidate = plain(candidate);
        if candidate.len().abs_diff(word.len()) > 8 || word.len() > 80 {
            return None;
        }
        let distance = strsim::osa_distance(&word, &candidate);
        let shared = word.bytes().zip(candidate.bytes()).take_while(|(a, b)| a == b).count();
        let same_stem = shared >= 6 || shared >= 4 && shared == word.len().min(candidate.len());
        // Of near misses, one that begins alike is the likelier.
        (distance <= allowed.min(3) || same_stem).then_some(distance + 2 * usize::from(shared == 0))
    };
    let scored = candidates.into_iter().filter_map(|candidate| Some((score(candidate.as_ref())?, candidate)));
    scored.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate.as_ref().to_owned())
}

/// The end of a message that offers what [`suggest`] finds, or nothing.
pub fn did_you_mean(word: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    suggest(word, candidates).map(|found| format!("; did you mean `{found}`?")).unwrap_or_default()
}
