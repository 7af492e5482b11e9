//! What a word of movetext stands for: a move, a glyph or a result.

use super::{ItemKind, Pgn};

/// What files and web pages have between words besides ASCII's spaces: a byte-order mark, a no-break space and a
/// zero-width one.
pub(super) const BLANKS: [char; 3] = ['\u{feff}', '\u{a0}', '\u{200b}'];

/// Signs that stand for a numeric annotation glyph.
const GLYPHS: [(&str, u8); 21] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
];

impl Pgn {
    /// Takes a word of movetext: a result, a glyph, or a move with its number and signs.
    #[inline]
    pub(super) fn word(&mut self, word: &str, line: usize) {
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let word = match word.as_bytes().get(digits) {
            Some(b'.') => word[digits..].trim_start_matches('.'),
            None if word != "0000" => return,
            _ => word,
        };
        match word {
            "" | "e.p." => {}
            "1-0" => self.termination = Some("1-0"),
            "0-1" => self.termination = Some("0-1"),
            "1/2-1/2" | "1/2" => self.termination = Some("1/2-1/2"),
            "*" => self.termination = Some("*"),
            _ if word.starts_with(|c: char| c.is_ascii_alphabetic()) && !word.ends_with(['!', '?']) => {
                self.push(ItemKind::Move, word, line);
            }
            _ => self.annotated(word, line),
        }
    }

    fn annotated(&mut self, word: &str, line: usize) {
        let glyph = |text: &str| GLYPHS.iter().find(|&&(sign, _)| sign == text).map(|&(_, nag)| nag);
        if let Some(nag) =
            word.strip_prefix('$').and_then(|number| number.parse().ok()).or_else(|| glyph(word))
        {
            return self.push(ItemKind::Nag(nag), "", line);
        }
        let bare = word.trim_end_matches(['!', '?']);
        if !bare.is_empty() {
            self.push(ItemKind::Move, bare, line);
        }
        if let Some(nag) = glyph(&word[bare.len()..]) {
            self.push(ItemKind::Nag(nag), "", line);
        }
    }
}

/// Movetext that was copied from a typeset page, in plain characters.
#[cold]
pub(super) fn plain(word: &str) -> String {
    let mut text = String::new();
    for c in word.chars() {
        match c {
            '‐'..='―' | '−' => text.push('-'),
            '…' => text.push_str("..."),
            '½' => text.push_str("1/2"),
            '×' => text.push('x'),
            '♙' | '♟' => {}
            _ if BLANKS.contains(&c) => text.push(' '),
            '♔'..='♞' => text.push(['K', 'Q', 'R', 'B', 'N'][(c as usize - '♔' as usize) % 6]),
            '±' | '∓' | '⩲' | '⩱' | '∞' | '□' => text.extend([' ', c, ' ']),
            _ => text.push(c),
        }
    }
    text
}
