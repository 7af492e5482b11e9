//! Sets of squares, and their shortest spelling as zones.

use std::ops::{BitAnd, BitOr, RangeInclusive, Sub};

use nightrider::Grid;
use nightrider::MAX_EXTENT;
use nightrider::definition::{Sided, Zone};

const EXTENT: usize = MAX_EXTENT as usize;

/// Squares of the largest board, as the files that are set on each rank. Files and ranks count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region([u32; EXTENT]);

impl Region {
    pub const NONE: Region = Region([0; EXTENT]);
    pub const ALL: Region = Region([(1 << EXTENT) - 1; EXTENT]);

    pub fn rectangle(files: RangeInclusive<u8>, ranks: RangeInclusive<u8>) -> Region {
        let row = files.filter(|&file| file < MAX_EXTENT).fold(0, |row, file| row | 1 << file);
        Region(std::array::from_fn(|rank| if ranks.contains(&(rank as u8)) { row } else { 0 }))
    }

    pub fn square(file: u8, rank: u8) -> Region {
        Region::rectangle(file..=file, rank..=rank)
    }

    pub fn ranks(ranks: RangeInclusive<u8>) -> Region {
        Region::rectangle(0..=MAX_EXTENT - 1, ranks)
    }

    pub fn is_empty(&self) -> bool {
        *self == Region::NONE
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn contains(&self, file: i32, rank: i32) -> bool {
        let inside = |value| (0..EXTENT as i32).contains(&value);
        inside(file) && inside(rank) && self.0[rank as usize] >> file & 1 == 1
    }

    /// Files and ranks, from a1 along each rank.
    pub fn squares(self) -> impl Iterator<Item = (u8, u8)> {
        let ranks = (0..MAX_EXTENT).filter(move |&rank| self.0[usize::from(rank)] != 0);
        let squares = ranks.flat_map(|rank| (0..MAX_EXTENT).map(move |file| (file, rank)));
        squares.filter(move |&(file, rank)| self.contains(file.into(), rank.into()))
    }

    fn combine(self, other: Region, rows: impl Fn(u32, u32) -> u32) -> Region {
        Region(std::array::from_fn(|rank| rows(self.0[rank], other.0[rank])))
    }
}

impl FromIterator<(u8, u8)> for Region {
    fn from_iter<I: IntoIterator<Item = (u8, u8)>>(squares: I) -> Region {
        squares.into_iter().fold(Region::NONE, |region, (file, rank)| region | Region::square(file, rank))
    }
}

impl BitOr for Region {
    type Output = Region;

    fn bitor(self, other: Region) -> Region {
        self.combine(other, |ours, theirs| ours | theirs)
    }
}

impl BitAnd for Region {
    type Output = Region;

    fn bitand(self, other: Region) -> Region {
        self.combine(other, |ours, theirs| ours & theirs)
    }
}

impl Sub for Region {
    type Output = Region;

    fn sub(self, other: Region) -> Region {
        self.combine(other, |ours, theirs| ours & !theirs)
    }
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub files: u8,
    pub ranks: u8,
    /// The number of the lowest rank.
    pub first_rank: u8,
}

impl Board {
    pub fn size(self) -> String {
        format!("{}x{}", self.files, self.ranks)
    }

    pub fn all(self) -> Region {
        Region::rectangle(0..=self.files - 1, 0..=self.ranks - 1)
    }

    /// The region as the other side sees it, top to bottom.
    pub fn mirror(self, region: Region) -> Region {
        let mut mirrored = region & self.all();
        mirrored.0[..self.ranks.into()].reverse();
        mirrored
    }

    /// The region after a half turn.
    pub fn rotate(self, region: Region) -> Region {
        self.mirror(region).squares().map(|(file, rank)| (self.files - 1 - file, rank)).collect()
    }

    /// White's region, and its mirror image for Black.
    pub fn mirrored(self, region: Region) -> [Region; 2] {
        [region & self.all(), self.mirror(region)]
    }

    /// The zone that gives White and Black these squares.
    pub fn zone(self, regions: [Region; 2]) -> Zone {
        let [white, black] = regions.map(|region| region & self.all());
        if self.mirror(white) == black {
            Sided::Both(self.named_ranks(white).unwrap_or_else(|| self.words(white)))
        } else {
            Sided::Each { white: self.words(white), black: self.words(black) }
        }
    }

    /// Likewise, or nothing if both have the whole board.
    pub fn limit(self, regions: [Region; 2]) -> Option<Zone> {
        regions.iter().any(|&region| region & self.all() != self.all()).then(|| self.zone(regions))
    }

    fn named_ranks(self, region: Region) -> Option<String> {
        let depth = (region.len() / u32::from(self.files)) as u8;
        if depth == 0 || depth == self.ranks {
            return None;
        }
        let [first, last] = self.mirrored(Region::ranks(0..=depth - 1));
        let end = [(first, "first"), (last, "last")].into_iter().find(|&(ranks, _)| ranks == region)?.1;
        Some(if depth == 1 { format!("{end}-rank") } else { format!("{end}-{depth}-ranks") })
    }

    /// The squares as words: rectangles, or the whole board less rectangles if few squares are missing.
    pub fn words(self, region: Region) -> String {
        if region.is_empty() {
            return "none".into();
        }
        let (inside, outside) = (self.rectangles(region), self.rectangles(self.all() - region));
        if outside.is_empty() || outside.len() < inside.len() && self.all().len() <= region.len() * 4 / 3 {
            return outside.iter().fold("all".into(), |words, word| format!("{words} !{word}"));
        }
        inside.join(" ")
    }

    fn rectangles(self, region: Region) -> Vec<String> {
        let mut words = Vec::new();
        let mut left = region;
        let is_whole = |left: Region, rank: u8| ((Region::ranks(rank..=rank) & self.all()) - left).is_empty();
        let whole_rank = |left| (0..self.ranks).find(|&rank| is_whole(left, rank)).map(|rank| (0, rank));
        while let Some((file, rank)) = whole_rank(left).or_else(|| left.squares().next()) {
            let fits = |last_file, last_rank| {
                (Region::rectangle(file..=last_file, rank..=last_rank) - left).is_empty()
            };
            let last_file = (file..self.files).take_while(|&last| fits(last, rank)).last().unwrap_or(file);
            let last_rank =
                (rank..self.ranks).take_while(|&last| fits(last_file, last)).last().unwrap_or(rank);
            left = left - Region::rectangle(file..=last_file, rank..=last_rank);
            let whole_ranks = last_file - file + 1 == self.files;
            let whole_files = last_rank - rank + 1 == self.ranks && !whole_ranks;
            let corner = |file, rank| match (whole_ranks, whole_files) {
                (true, _) => format!("*{}", rank + self.first_rank),
                (_, true) => format!("{}*", Grid::file_letter(file)),
                _ => format!("{}{}", Grid::file_letter(file), rank + self.first_rank),
            };
            let (first, last) = (corner(file, rank), corner(last_file, last_rank));
            words.push(if first == last { first } else { format!("{first}-{last}") });
        }
        words
    }
}

/// One value if the sides agree.
pub fn sided<T: PartialEq>([white, black]: [T; 2]) -> Sided<T> {
    if white == black { Sided::Both(white) } else { Sided::Each { white, black } }
}

/// The board field of a FEN, from the ranks in order from the top, each square as its symbol.
pub fn board_field<S: AsRef<str>>(ranks: impl IntoIterator<Item = impl AsRef<[Option<S>]>>) -> String {
    let rank_field = |squares: &[Option<S>]| {
        let runs = squares.chunk_by(|left, right| left.is_none() && right.is_none());
        let text = |run: &[Option<S>]| {
            run[0].as_ref().map_or(run.len().to_string(), |symbol| symbol.as_ref().into())
        };
        runs.map(text).collect::<String>()
    };
    ranks.into_iter().map(|squares| rank_field(squares.as_ref())).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHESS: Board = Board { files: 8, ranks: 8, first_rank: 1 };

    #[test]
    fn zones_take_their_simplest_spelling() {
        let both = |text: &str| Sided::Both(text.to_owned());
        assert_eq!(CHESS.zone(CHESS.mirrored(Region::ranks(7..=9))), both("last-rank"));
        assert_eq!(CHESS.zone(CHESS.mirrored(Region::ranks(0..=2))), both("first-3-ranks"));
        assert_eq!(CHESS.zone(CHESS.mirrored(Region::ranks(1..=6))), both("*2-*7"));
        assert_eq!(CHESS.zone([Region::rectangle(3..=4, 3..=4); 2]), both("d4-e5"));
        assert_eq!(CHESS.zone([Region::rectangle(0..=1, 0..=7); 2]), both("a*-b*"));
        assert_eq!(CHESS.zone([Region::ALL; 2]), both("all"));
        assert_eq!(CHESS.words(CHESS.all() - Region::square(3, 3)), "all !d4");
        let each = Sided::Each { white: "*8".into(), black: "none".into() };
        assert_eq!(CHESS.zone([Region::ranks(7..=7), Region::NONE]), each);
    }
}
