//! The language of zones.

use std::collections::HashMap;
use std::ops::Range;

use crate::board::{Grid, Side, SquareSet};
use crate::definition::{Definition, Zone, did_you_mean};

pub(super) const BUILT_IN: [&str; 6] = ["all", "none", "centre", "center", "first-rank", "last-rank"];

/// How deep named zones may be built from one another.
const MAX_DEPTH: usize = 32;

/// The word at fault and what is wrong with it, or `None` where the fault lies in a zone that it names.
pub(super) type ZoneFault = Option<(Range<usize>, String)>;

/// The named zones that have been read for one side, each with its depth, or `None` if it is at fault.
pub(super) type Known = HashMap<String, Option<(SquareSet, usize)>>;

pub(super) fn squares(
    definition: &Definition,
    grid: &Grid,
    zone: &Zone,
    side: Side,
    known: &mut Known,
) -> Result<SquareSet, ZoneFault> {
    ZoneReader { definition, grid, side, open: Vec::new(), deepest: 0, known }.zone(zone)
}

/// The end of a message about an unknown name. A file with thousands of zones is not searched whole for each.
pub(super) fn hint(definition: &Definition, name: &str) -> String {
    did_you_mean(name, definition.zones.keys().map(String::as_str).take(200).chain(BUILT_IN))
}

struct ZoneReader<'a> {
    definition: &'a Definition,
    grid: &'a Grid,
    side: Side,
    /// The named zones that are being read.
    open: Vec<&'a str>,
    /// The deepest nesting within the zone that is being read, counted from the outermost.
    deepest: usize,
    known: &'a mut Known,
}

enum Bad {
    Word(String),
    /// A fault that every zone on the way to it shares.
    Nesting(String),
    Elsewhere,
}

impl<'a> ZoneReader<'a> {
    fn zone(&mut self, zone: &'a Zone) -> Result<SquareSet, ZoneFault> {
        self.words(zone).map_err(|(span, bad)| match bad {
            Bad::Word(message) | Bad::Nesting(message) => Some((span, message)),
            Bad::Elsewhere => None,
        })
    }

    fn words(&mut self, zone: &'a Zone) -> Result<SquareSet, (Range<usize>, Bad)> {
        let text = zone.of(self.side);
        let mirrored = matches!(zone, Zone::Both(_)) && self.side == Side::Black;
        let mut set = SquareSet::EMPTY;
        let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        for (index, word) in words.enumerate() {
            let start = word.as_ptr() as usize - text.as_ptr() as usize;
            let removed = word.strip_prefix('!');
            let squares = self
                .word(removed.unwrap_or(word), mirrored)
                .map_err(|bad| (start..start + word.len(), bad))?;
            set = match removed {
                None => set | squares,
                Some(_) if index == 0 => self.grid.select(|_| true) - squares,
                Some(_) => set - squares,
            };
        }
        Ok(set)
    }

    fn word(&mut self, word: &'a str, mirrored: bool) -> Result<SquareSet, Bad> {
        if let Some(zone) = self.definition.zones.get(word) {
            return self.named(word, zone);
        }
        let grid = self.grid;
        let (files, ranks) = (grid.files(), grid.ranks());
        let depth = |end: &str| match word.strip_prefix(end)? {
            "-rank" => Some(1),
            rest => rest.strip_prefix('-')?.strip_suffix("-ranks")?.parse::<u8>().ok(),
        };
        let own_rank = |square| grid.own_rank(self.side, square);
        if let Some(depth) = depth("first").or(depth("last")).filter(|&depth| depth > ranks) {
            return Err(Bad::Word(format!("`{word}` asks for {depth} ranks, but the board has {ranks}")));
        }
        Ok(match (word, depth("first"), depth("last")) {
            ("all", ..) => grid.select(|_| true),
            ("none", ..) => SquareSet::EMPTY,
            ("centre" | "center", ..) => {
                let central = |at: u8, extent: u8| (2 * at + 1).abs_diff(extent) <= 1;
                grid.select(|square| central(grid.file(square), files) && central(grid.rank(square), ranks))
            }
            (_, Some(depth), _) => grid.select(|square| own_rank(square) < depth),
            (_, _, Some(depth)) => grid.select(|square| own_rank(square) >= ranks - depth),
            _ => {
                let (first, last) = word.split_once('-').unwrap_or((word, word));
                let (first, last) = (self.corner(first, word)?, self.corner(last, word)?);
                let within = |at: u8, a: Option<u8>, b: Option<u8>| match a.zip(b) {
                    Some((a, b)) => (a.min(b)..=a.max(b)).contains(&at),
                    None => true,
                };
                grid.select(|square| {
                    let square = if mirrored { grid.mirror(square) } else { square };
                    within(grid.file(square), first.0, last.0) && within(grid.rank(square), first.1, last.1)
                })
            }
        })
    }

    fn named(&mut self, name: &'a str, zone: &'a Zone) -> Result<SquareSet, Bad> {
        let (squares, depth) = match self.known.get(name) {
            Some(known) => known.ok_or(Bad::Elsewhere)?,
            None => {
                let read = self.read_named(name, zone);
                self.known.insert(name.into(), read.as_ref().ok().copied());
                read?
            }
        };
        self.descend(depth)?;
        Ok(squares)
    }

    fn read_named(&mut self, name: &'a str, zone: &'a Zone) -> Result<(SquareSet, usize), Bad> {
        if self.open.contains(&name) {
            return Err(Bad::Nesting(format!("the zone `{name}` is built from itself")));
        }
        let outer = std::mem::take(&mut self.deepest);
        self.descend(1)?;
        self.open.push(name);
        let squares = self.words(zone).map_err(|(_, bad)| match bad {
            Bad::Nesting(_) => bad,
            _ => Bad::Elsewhere,
        })?;
        self.open.pop();
        Ok((squares, std::mem::replace(&mut self.deepest, outer) - self.open.len()))
    }

    fn descend(&mut self, depth: usize) -> Result<(), Bad> {
        self.deepest = self.deepest.max(self.open.len() + depth);
        if self.deepest > MAX_DEPTH {
            return Err(Bad::Nesting(format!("zones are nested deeper than the limit of {MAX_DEPTH}")));
        }
        Ok(())
    }

    /// The file and rank of `e4`, `*4` or `e*`.
    fn corner(&self, text: &str, word: &str) -> Result<(Option<u8>, Option<u8>), Bad> {
        let grid = self.grid;
        let unknown =
            || Bad::Word(format!("`{word}` is no square, range or zone name{}", hint(self.definition, word)));
        let off_board = || {
            let last = grid.squares().next_back().map(|square| grid.name(square)).unwrap_or_default();
            Bad::Word(format!("`{text}` is off the board, whose last square is {last}"))
        };
        let (file, rank) = text.split_at_checked(1).ok_or_else(unknown)?;
        let rank = match rank {
            "*" => None,
            number => Some(number.parse::<u32>().map_err(|_| unknown())?),
        };
        let file = match char::from(file.as_bytes()[0].to_ascii_lowercase()) {
            '*' => None,
            letter if letter.is_ascii_lowercase() => Some(grid.parse_file(letter).ok_or_else(off_board)?),
            _ => return Err(unknown()),
        };
        let numbered = |number| (0..grid.ranks()).find(|&rank| u32::from(grid.rank_number(rank)) == number);
        Ok((file, rank.map(|number| numbered(number).ok_or_else(off_board)).transpose()?))
    }
}
