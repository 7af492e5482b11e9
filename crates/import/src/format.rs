//! Tells the three formats apart.

use std::path::Path;

/// A way to write down games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Toml,
    /// Fairy-Stockfish's `variants.ini`.
    Ini,
    /// The text of an Interactive Diagram, bare or in its web page.
    Diagram,
}

impl Format {
    /// The format of a file: by its extension if that is `.toml` or `.ini`, and otherwise by its text.
    pub fn of(file_name: &str, text: &str) -> Format {
        match Path::new(file_name).extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "toml" => return Format::Toml,
            Some(extension) if extension == "ini" => return Format::Ini,
            _ => {}
        }
        let lines = || {
            let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
            lines.filter(|line| !line.is_empty() && !line.starts_with(['#', ';']))
        };
        let values = || lines().filter_map(|line| Some(line.split_once('=')?.1.trim_start()));
        let is_piece_line = |word: &str| !word.contains('=') && word.matches(':').count() >= 4;
        let has_parent =
            |line: &str| line.starts_with('[') && line.contains(':') && !line.contains(['"', '\'']);
        let has_quoted_value = values().any(|value| value.starts_with(['"', '\'', '{', '[']));
        if text.contains("idiagram") && text.contains('<') {
            Format::Diagram
        } else if has_quoted_value && !lines().any(has_parent) {
            Format::Toml
        } else if lines().any(|line| line.starts_with('[')) {
            Format::Ini
        } else if lines().flat_map(str::split_whitespace).any(is_piece_line) {
            Format::Diagram
        } else {
            Format::Toml
        }
    }
}
