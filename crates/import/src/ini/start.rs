//! `startFen`, which may leave out squares and fields, as a complete FEN.

use std::ops::Range;

use super::options::Options;
use super::piece_types::Type;
use super::values::Value;
use crate::findings::{Bad, Read, span_in};
use crate::region::board_field;

pub struct Start {
    /// From the top: each square as the FEN writes it.
    ranks: Vec<Vec<Option<String>>>,
    /// The side, type, file and rank of each piece. A flipped piece has its present type.
    pub pieces: Vec<(usize, Type, u8, u8)>,
    pub hand: Vec<(usize, Type)>,
    side: String,
    pub rights: String,
    en_passant: String,
    pub checks: [u16; 2],
    clock: u16,
    number: u16,
    /// The squares that the text leaves out, which stay empty.
    pub is_short: bool,
}

impl Start {
    /// Reads the start position, or gives the bytes of it that are at fault.
    pub fn read(options: &Options) -> Result<Start, (Range<usize>, String)> {
        let mut start = Start {
            ranks: Vec::new(),
            pieces: Vec::new(),
            hand: Vec::new(),
            side: "w".into(),
            rights: String::new(),
            en_passant: "-".into(),
            checks: [1, 1],
            clock: 0,
            number: 1,
            is_short: false,
        };
        let mut fields = options.start.split_whitespace();
        let read = start.read_placement(fields.next().unwrap_or(&options.start), options);
        match read.and_then(|()| start.read_fields(fields)) {
            Ok(()) => Ok(start),
            Err(Bad(part, message)) => Err((span_in(&options.start, part), message)),
        }
    }

    fn read_placement<'a>(&mut self, field: &'a str, options: &Options) -> Read<'a, ()> {
        let (board, mut hand) = field.split_once('[').unwrap_or((field, ""));
        let ranks = options.board.ranks;
        let mut rows = board.split('/');
        for (row, rank) in rows.by_ref().take(ranks.into()).zip((0..ranks).rev()) {
            self.read_rank(row, rank, options)?;
        }
        match (rows.next(), rows.next()) {
            (None, _) => {}
            (Some(row), None) if hand.is_empty() && !row.contains(char::is_numeric) && has_hands(options) => {
                hand = row
            }
            (Some(""), None) => {}
            (Some(row), _) => {
                return Err(Bad(row, format!("there are more than the {ranks} ranks of `maxRank`")));
            }
        }
        self.is_short |= self.ranks.len() < ranks.into();
        self.ranks.resize(ranks.into(), vec![None; options.board.files.into()]);
        for letter in hand.trim_end_matches(']').matches(|letter| letter != '-') {
            self.hand.push(piece(letter, options)?);
        }
        self.hand.sort_by_key(|&(side, kind)| (side, std::cmp::Reverse(kind)));
        Ok(())
    }

    fn read_rank<'a>(&mut self, row: &'a str, rank: u8, options: &Options) -> Read<'a, ()> {
        let files = usize::from(options.board.files);
        let mut squares = Vec::new();
        let mut rest = row;
        while let Some(first) = rest.chars().next().filter(|_| squares.len() <= files) {
            let after = match first {
                '0'..='9' => rest.trim_start_matches(|digit: char| digit.is_ascii_digit()),
                '+' => rest[1..].strip_prefix(char::is_alphabetic).unwrap_or(&rest[1..]),
                _ => &rest[first.len_utf8()..],
            };
            let symbol = &rest[..rest.len() - after.len()];
            rest = after;
            match first {
                '0'..='9' => squares.resize(squares.len() + symbol.parse().unwrap_or(u8::MAX) as usize, None),
                '*' => squares.push(Some(symbol.to_owned())),
                '~' => {
                    squares.last_mut().into_iter().flatten().for_each(|piece: &mut String| piece.push('~'))
                }
                _ => {
                    let (side, kind) = piece(symbol.strip_prefix('+').unwrap_or(symbol), options)?;
                    let present = if first == '+' { options.flips.get(&kind).copied() } else { Some(kind) };
                    let no_flip = || Bad(symbol, format!("`{symbol}` needs an entry in `promotedPieceType`"));
                    self.pieces.push((side, present.ok_or_else(no_flip)?, squares.len() as u8, rank));
                    squares.push(Some(format!(
                        "{}{}",
                        if first == '+' { "+" } else { "" },
                        letter(side, kind, options)
                    )));
                }
            }
        }
        if squares.len() > files {
            return Err(Bad(row, format!("rank {} is longer than the {files} files of `maxFile`", rank + 1)));
        }
        self.is_short |= squares.len() < files;
        squares.resize(files, None);
        self.ranks.push(squares);
        Ok(())
    }

    /// Any of the fields can be missing, so each is known by its shape.
    fn read_fields<'a>(&mut self, fields: impl Iterator<Item = &'a str>) -> Read<'a, ()> {
        let mut fields = fields.peekable();
        if let Some(side) = fields.next() {
            self.side = Value(side).word(&[("w", "w"), ("b", "b")])?.into();
        }
        let is_numeric =
            |field: &str| field.starts_with(|first: char| first.is_ascii_digit() || first == '+');
        if let Some(rights) =
            fields.next_if(|field| !field.contains(char::is_numeric)).filter(|&field| field != "-")
        {
            if rights.contains(|letter: char| !letter.is_ascii_alphabetic()) {
                return Value(rights).bad("castling rights such as `KQkq`, or `-`");
            }
            self.rights = rights.into();
        }
        if let Some(en_passant) = fields.next_if(|field| !is_numeric(field)) {
            self.en_passant = en_passant.into();
        }
        let mut counters = [&mut self.clock, &mut self.number].into_iter();
        for field in fields {
            let given = field.strip_prefix('+');
            if let Some((white, black)) = given.unwrap_or(field).split_once('+') {
                let counts = [Value(white).count()?, Value(black).count()?];
                self.checks =
                    if given.is_some() { counts.map(|given| 3u16.saturating_sub(given)) } else { counts };
            } else if let Some(counter) = counters.next() {
                *counter = Value(field).count()?;
            } else {
                return Value(field).bad("the end of the FEN");
            }
        }
        Ok(())
    }

    /// The FEN with every field, and with these rights.
    pub fn write(&self, options: &Options, rights: &str) -> String {
        let mut fen = board_field(&self.ranks);
        if has_hands(options) && !options.unlimited_drops {
            fen.push('[');
            fen.extend(self.hand.iter().map(|&(side, kind)| letter(side, kind, options)));
            fen.push(']');
        }
        let rights = if rights.is_empty() { "-" } else { rights };
        let [white, black] = self.checks;
        let checks = if options.check_counting { format!(" {white}+{black}") } else { String::new() };
        format!(
            "{fen} {} {rights} {}{checks} {} {}",
            self.side,
            self.en_passant,
            self.clock,
            self.number.max(1)
        )
    }
}

pub fn has_hands(options: &Options) -> bool {
    options.drops || options.seirawan_gating && options.gating
}

/// The side and type of a letter, or of a second letter.
fn piece<'a>(symbol: &'a str, options: &Options) -> Read<'a, (usize, Type)> {
    let kind = Value(symbol).letter(options).or_else(|bad| {
        let second = symbol.chars().next().map(|letter| letter.to_ascii_lowercase());
        let found =
            options.pieces.iter().find(|(_, piece)| second.is_some() && piece.second_letter == second);
        found.map(|(&kind, _)| kind).ok_or(bad)
    })?;
    Ok((usize::from(symbol.starts_with(char::is_lowercase)), kind))
}

fn letter(side: usize, kind: Type, options: &Options) -> char {
    let letter = options.pieces[&kind].letter;
    if side == 0 { letter.to_ascii_uppercase() } else { letter }
}
