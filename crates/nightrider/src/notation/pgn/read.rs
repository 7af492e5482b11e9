//! Splits a stream into games, and games into tokens.

use std::io::{self, Read};
use std::ops::Range;

use super::input::{Input, LOOKAHEAD};
use super::words::{BLANKS, plain};
use super::{Item, ItemKind, Pgn, PgnError};
use crate::notation::quote;

/// The most text that one game can hold, each move or sign counting as 8 bytes more than it is long.
pub const MAX_GAME_BYTES: usize = 16 << 20;
const ITEM_BYTES: usize = 8;

/// The most tags in one game.
pub const MAX_TAGS: usize = 1000;

/// Reads the games of a stream one at a time, in constant memory. Text is UTF-8, or else Windows-1252.
///
/// Only a failure of the stream is an error here. What is wrong with a game shows when it is replayed, and does
/// not affect the next.
pub struct Reader<R> {
    input: Input<R>,
    line: usize,
    game_start: u64,
    bytes: Vec<u8>,
}

/// What is known of the game that is being read.
#[derive(Default)]
struct Progress {
    depth: usize,
    /// The line on which the outermost open variation starts.
    opened: usize,
    /// The line of the last tag.
    tagged: usize,
    /// The line of the last word of movetext.
    moved: usize,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Pgn>;

    fn next(&mut self) -> Option<io::Result<Pgn>> {
        let mut pgn = Pgn::default();
        self.read_into(&mut pgn).map(|found| found.then_some(pgn)).transpose()
    }
}

impl<R: Read> Reader<R> {
    /// Reads games one at a time from this source.
    pub fn new(source: R) -> Self {
        Reader { input: Input::new(source), line: 1, game_start: 0, bytes: Vec::new() }
    }

    /// Where in the stream the game that was just read lies, in bytes.
    pub fn span(&self) -> Range<u64> {
        self.game_start..self.input.offset()
    }

    /// Replaces `pgn` with the next game, reusing its memory. Returns whether there was one.
    pub fn read_into(&mut self, pgn: &mut Pgn) -> io::Result<bool> {
        pgn.clear();
        let mut progress = Progress::default();
        while pgn.termination.is_none() || progress.depth > 0 {
            let offset = self.input.offset();
            let ahead = self.input.ahead()?;
            let Some(&first) = ahead.first() else { break };
            // Comments that come before the tags belong to no game.
            if pgn.line == 0 && (pgn.items.is_empty() || first == b'[') {
                self.game_start = offset;
            }
            match first {
                b'\n' | b'\r' => self.newline()?,
                0xa0.. if blank_length(ahead) > 0 => {
                    let length = blank_length(ahead);
                    self.input.skip(length);
                }
                0xfe | 0xff if self.line == 1 && matches!(ahead, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => {
                    self.input.close();
                    return Err(io::Error::new(io::ErrorKind::InvalidData, "it is UTF-16; save it as UTF-8"));
                }
                ..=b' ' => self.input.skip(1),
                b'[' if progress.moved > 0 => break,
                b'[' => {
                    // A game can have no moves, and then a blank line and a repeated tag start the next.
                    let repeats = |name: &[u8]| pgn.tags().any(|(other, _)| other.as_bytes() == name);
                    if self.line > progress.tagged + 1 && tag_name(ahead).is_some_and(repeats) {
                        break;
                    }
                    pgn.items.clear();
                    progress.tagged = self.line;
                    self.tag(pgn)?;
                }
                b'{' => {
                    if !self.comment(pgn)? {
                        break;
                    }
                }
                // After a move on its line, `%` is no escape, and must not hide the moves that follow it.
                b';' | b'%' if first == b';' || progress.moved < self.line => {
                    self.input.skip(1);
                    self.bytes.clear();
                    self.input.take_until(ends_line, &mut self.bytes, MAX_GAME_BYTES)?;
                    if first == b';' {
                        pgn.push(ItemKind::Comment, &decode(self.bytes.trim_ascii()), self.line);
                    }
                }
                _ => {
                    pgn.begin(self.line);
                    progress.moved = self.line;
                    self.movetext(first, pgn, &mut progress)?;
                }
            }
        }
        if progress.depth > 0 {
            pgn.refuse(progress.opened, "a variation is never closed".into());
        }
        Ok(pgn.line > 0)
    }

    fn newline(&mut self) -> io::Result<()> {
        let length = if self.input.ahead()?.starts_with(b"\r\n") { 2 } else { 1 };
        self.input.skip(length);
        self.line += 1;
        Ok(())
    }

    #[inline]
    fn movetext(&mut self, first: u8, pgn: &mut Pgn, progress: &mut Progress) -> io::Result<()> {
        self.input.skip(1);
        match first {
            b'(' => {
                if progress.depth == 0 {
                    progress.opened = self.line;
                }
                progress.depth += 1;
                pgn.push(ItemKind::Open, "", self.line);
            }
            b')' if progress.depth == 0 => pgn.refuse(self.line, "`)` closes no variation".into()),
            b')' => {
                progress.depth -= 1;
                pgn.termination = None;
                pgn.push(ItemKind::Close, "", self.line);
            }
            _ => {
                self.bytes.clear();
                self.bytes.push(first);
                let ends_word = |byte| matches!(byte, 0..=b' ' | b'(' | b')' | b'{' | b'[' | b';' | b'$');
                self.input.take_until(ends_word, &mut self.bytes, MAX_GAME_BYTES)?;
                let word = decode(&self.bytes);
                if word.is_ascii() {
                    pgn.word(&word, self.line);
                } else {
                    plain(&word).split_whitespace().for_each(|word| pgn.word(word, self.line));
                }
            }
        }
        Ok(())
    }

    /// Reads `[Name "value"]`. A quote ends the value only where `]` follows it, since many files leave quotes
    /// unescaped.
    fn tag(&mut self, pgn: &mut Pgn) -> io::Result<()> {
        pgn.begin(self.line);
        self.input.skip(1);
        self.bytes.clear();
        let mut next = self.input.take_until(
            |byte| matches!(byte, b'"' | b']') || ends_line(byte),
            &mut self.bytes,
            LOOKAHEAD,
        )?;
        let name_length = self.bytes.len();
        let mut closed = false;
        if next == Some(b'"') {
            self.input.skip(1);
            loop {
                let stop = |byte| matches!(byte, b'"' | b'\\') || ends_line(byte);
                next = self.input.take_until(stop, &mut self.bytes, MAX_GAME_BYTES)?;
                let Some(sign @ (b'"' | b'\\')) = next else { break };
                self.input.skip(1);
                let ahead = self.input.ahead()?;
                let gap = ahead.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                let kept = match (sign, ahead) {
                    (b'"', _) if ahead.get(gap) == Some(&b']') => {
                        self.input.skip(gap + 1);
                        closed = true;
                        break;
                    }
                    (b'\\', [b'"', b']', b'\r' | b'\n', ..]) => sign,
                    (b'\\', &[escaped @ (b'"' | b'\\'), ..]) => {
                        self.input.skip(1);
                        escaped
                    }
                    _ => sign,
                };
                self.bytes.extend((self.bytes.len() <= MAX_GAME_BYTES).then_some(kept));
            }
        } else if next == Some(b']') {
            self.input.skip(1);
        }
        let (name, value) = self.bytes.split_at(name_length);
        let name = decode(name);
        let name = name.trim_matches(|c: char| c.is_ascii_whitespace() || BLANKS.contains(&c));
        if !closed || name.is_empty() {
            pgn.refuse(self.line, format!("the tag {} is not of the form [Name \"value\"]", quote(name)));
        } else if pgn.tags.len() == MAX_TAGS {
            pgn.refuse(self.line, format!("a game is limited to {MAX_TAGS} tags"));
        } else if pgn.has_room(self.bytes.len(), self.line) {
            let tag = (pgn.keep(name), pgn.keep(&decode(value)));
            pgn.tags.push(tag);
        }
        Ok(())
    }

    /// Reads `{...}`. Returns false if it runs into the next game or the end of the stream.
    fn comment(&mut self, pgn: &mut Pgn) -> io::Result<bool> {
        let line = self.line;
        self.input.skip(1);
        self.bytes.clear();
        let mut after_text = 0;
        loop {
            match self.input.take_until(
                |byte| byte == b'}' || ends_line(byte),
                &mut self.bytes,
                MAX_GAME_BYTES,
            )? {
                Some(b'}') => {
                    self.input.skip(1);
                    pgn.push(ItemKind::Comment, &decode(self.bytes.trim_ascii()), line);
                    return Ok(true);
                }
                Some(_) => self.newline()?,
                None => break,
            }
            let after_blank = self.bytes.len() == after_text;
            if tag_name(self.input.ahead()?).is_some_and(|name| after_blank || name == b"Event") {
                break;
            }
            self.bytes.extend((self.bytes.len() <= MAX_GAME_BYTES).then_some(b'\n'));
            after_text = self.bytes.len();
        }
        pgn.begin(line);
        pgn.refuse(line, "a comment is never closed".into());
        Ok(false)
    }
}

impl Pgn {
    fn clear(&mut self) {
        self.text.clear();
        self.tags.clear();
        self.items.clear();
        (self.line, self.termination, self.flaw) = (0, None, None);
    }

    #[inline]
    fn begin(&mut self, line: usize) {
        if self.line == 0 {
            self.line = line;
        }
    }

    #[cold]
    fn refuse(&mut self, line: usize, message: String) {
        self.flaw.get_or_insert(PgnError { line, message });
    }

    #[inline]
    fn has_room(&mut self, length: usize, line: usize) -> bool {
        let fits =
            self.text.len() + length + ITEM_BYTES * (self.items.len() + self.tags.len()) <= MAX_GAME_BYTES;
        if !fits && self.flaw.is_none() {
            self.begin(line);
            self.refuse(
                line,
                format!("a game is limited to {MAX_GAME_BYTES} bytes, with {ITEM_BYTES} added for each move"),
            );
        }
        fits
    }

    #[inline]
    pub(super) fn keep(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    #[inline]
    pub(super) fn push(&mut self, kind: ItemKind, text: &str, line: usize) {
        if self.flaw.is_none() && self.has_room(text.len(), line) {
            let text = self.keep(text);
            self.items.push(Item { kind, text, line });
        }
    }
}

#[inline]
fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The length of the blank that the bytes start with, in UTF-8 or Latin-1, or else 0.
#[cold]
fn blank_length(ahead: &[u8]) -> usize {
    let blank = BLANKS.into_iter().find(|blank| ahead.starts_with(blank.encode_utf8(&mut [0; 4]).as_bytes()));
    blank.map_or(usize::from(ahead[0] == 0xa0), char::len_utf8)
}

/// The name of the tag that the bytes start with.
fn tag_name(ahead: &[u8]) -> Option<&[u8]> {
    let rest = ahead.strip_prefix(b"[")?;
    let length = rest.iter().take(LOOKAHEAD / 2).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    (length > 0 && rest[length..].starts_with(b" \"")).then(|| &rest[..length])
}

/// Most files of today are UTF-8. The PGN standard asks for Latin-1, to which Windows adds quotes and dashes.
#[inline]
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
