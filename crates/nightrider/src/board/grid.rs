//! The shape of a board, and the names of its squares.

use nightrider_betza::Wrap;

use crate::board::{Side, Square, SquareSet};

/// The most files, and the most ranks, that a board can have.
pub const MAX_EXTENT: u8 = 26;
/// The most squares that a board can have.
pub(crate) const MAX_AREA: usize = (MAX_EXTENT as usize).pow(2);

const _: () = assert!(Grid::file_letter(MAX_EXTENT - 1) <= 'z', "a file's name is one letter");

/// The shape of a board. Files and ranks count from 0 at White's near left corner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    files: u8,
    ranks: u8,
    first_rank: u8,
    pub(crate) wrap: Wrap,
    pub(crate) playable: SquareSet,
    coordinates: Box<[(u8, u8)]>,
}

impl Grid {
    /// The steps to a square's neighbours. The orthogonal ones come first, and each is followed by its opposite.
    pub const STEPS: [(i8, i8); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
    /// The steps along ranks and files.
    pub const ORTHOGONAL: &[(i8, i8)] = Grid::STEPS.split_at(4).0;
    /// The steps along diagonals.
    pub const DIAGONAL: &[(i8, i8)] = Grid::STEPS.split_at(4).1;
    /// One step for each line through a square: its rank, its file and its two diagonals.
    pub const AXES: [(i8, i8); 4] = [Grid::STEPS[0], Grid::STEPS[2], Grid::STEPS[4], Grid::STEPS[6]];

    pub(crate) fn new(files: u8, ranks: u8, first_rank: u8, wrap: Wrap) -> Grid {
        let coordinates: Box<[_]> = (0..ranks).flat_map(|y| (0..files).map(move |x| (x, y))).collect();
        let playable = (0..coordinates.len()).map(Square::from_index).collect();
        Grid { files, ranks, first_rank, wrap, playable, coordinates }
    }

    /// The board's width.
    #[inline(always)]
    pub fn files(&self) -> u8 {
        self.files
    }

    /// The board's height.
    #[inline(always)]
    pub fn ranks(&self) -> u8 {
        self.ranks
    }

    /// Files times ranks: one more than the highest square index.
    #[inline(always)]
    pub fn area(&self) -> usize {
        self.coordinates.len()
    }

    /// The words in the narrowest [set](crate::bits::Bits) that holds the board: 1, 2, 4 or the most.
    pub fn words(&self) -> usize {
        [1, 2, 4].into_iter().find(|words| 64 * words >= self.area()).unwrap_or(super::MAX_WORDS)
    }

    /// Every square in index order, holes included.
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Square> + use<> {
        (0..self.area()).map(Square::from_index)
    }

    /// The squares that pieces can move to: all but holes and waiting squares.
    #[inline(always)]
    pub fn playable(&self) -> &SquareSet {
        &self.playable
    }

    /// The square on this file and rank, if the board is large enough to have it.
    #[inline(always)]
    pub fn square(&self, file: i32, rank: i32) -> Option<Square> {
        ((file as u32) < self.files.into() && (rank as u32) < self.ranks.into())
            .then(|| Square((rank * i32::from(self.files) + file) as u16))
    }

    /// The square's file.
    #[inline(always)]
    pub fn file(&self, square: Square) -> u8 {
        self.coordinates[square.index()].0
    }

    /// The square's rank.
    #[inline(always)]
    pub fn rank(&self, square: Square) -> u8 {
        self.coordinates[square.index()].1
    }

    /// File and rank, ready for arithmetic.
    #[inline(always)]
    pub fn xy(&self, square: Square) -> (i32, i32) {
        let (x, y) = self.coordinates[square.index()];
        (x.into(), y.into())
    }

    /// The rank counted from `side`'s own edge.
    pub fn own_rank(&self, side: Side, square: Square) -> u8 {
        self.rank(if side == Side::White { square } else { self.mirror(square) })
    }

    /// The same file, at the same distance from the other edge.
    pub fn mirror(&self, square: Square) -> Square {
        let (x, y) = self.coordinates[square.index()];
        Square(u16::from(self.ranks - 1 - y) * u16::from(self.files) + u16::from(x))
    }

    /// The same rank, at the same distance from the other edge.
    pub fn mirror_file(&self, square: Square) -> Square {
        self.mirror(self.rotate(square))
    }

    /// Where a half turn of the board takes the square.
    pub fn rotate(&self, square: Square) -> Square {
        Square::from_index(self.area() - 1 - square.index())
    }

    /// The files and ranks from one square to another, not across joined edges.
    #[inline(always)]
    pub fn offset(&self, from: Square, to: Square) -> (i32, i32) {
        let ((x, y), (to_x, to_y)) = (self.xy(from), self.xy(to));
        (to_x - x, to_y - y)
    }

    /// The king's steps from one square to another, not across joined edges.
    #[inline(always)]
    pub fn distance(&self, from: Square, to: Square) -> u8 {
        let (dx, dy) = self.offset(from, to);
        dx.abs().max(dy.abs()) as u8
    }

    /// The playable squares at a [distance](Grid::distance) of 1.
    pub fn neighbours(&self, square: Square) -> SquareSet {
        let (x, y) = self.xy(square);
        let next = |&(dx, dy): &(i8, i8)| self.playable_at((x + i32::from(dx), y + i32::from(dy)));
        Grid::STEPS.iter().filter_map(next).collect()
    }

    /// The squares, holes included, that have the colour of a1.
    pub fn dark(&self) -> SquareSet {
        self.select(|square| self.is_dark(square))
    }

    /// Whether the square has the colour of a1.
    pub fn is_dark(&self, square: Square) -> bool {
        (self.file(square) + self.rank(square)).is_multiple_of(2)
    }

    /// The playable square one step away, across the edges that this board joins.
    #[inline(always)]
    pub fn step(&self, from: Square, (dx, dy): (i8, i8)) -> Option<Square> {
        let (x, y) = self.xy(from);
        self.playable_at(self.wrapped((x + i32::from(dx), y + i32::from(dy)), self.wrap))
    }

    /// The other squares that some of White's steps lead to, for a piece of `side` on `centre`.
    #[inline(always)]
    pub(crate) fn around(
        &self,
        centre: Square,
        steps: &[(i8, i8)],
        side: Side,
    ) -> impl Iterator<Item = Square> {
        let ends = steps.iter().filter_map(move |&step| self.step(centre, side.turn(step)));
        ends.filter(move |&square| square != centre)
    }

    #[inline(always)]
    pub(crate) fn wrapped(&self, (x, y): (i32, i32), wrap: Wrap) -> (i32, i32) {
        match wrap {
            Wrap::None => (x, y),
            Wrap::Cylinder => (x.rem_euclid(self.files.into()), y),
            Wrap::Torus => (x.rem_euclid(self.files.into()), y.rem_euclid(self.ranks.into())),
        }
    }

    #[inline(always)]
    pub(crate) fn playable_at(&self, (x, y): (i32, i32)) -> Option<Square> {
        self.square(x, y).filter(|&square| self.playable.contains(square))
    }

    /// The squares, holes included, that pass a test.
    pub fn select(&self, mut test: impl FnMut(Square) -> bool) -> SquareSet {
        self.squares().filter(|&square| test(square)).collect()
    }

    /// The letter that a file has in square names.
    #[inline]
    pub const fn file_letter(file: u8) -> char {
        (b'a' + file) as char
    }

    /// The file with this lower-case letter, if the board is wide enough to have it.
    #[inline]
    pub fn parse_file(&self, letter: char) -> Option<u8> {
        u8::try_from(letter).ok()?.checked_sub(b'a').filter(|&file| file < self.files)
    }

    /// The number that a rank has in square names.
    pub fn rank_number(&self, rank: u8) -> u8 {
        rank + self.first_rank
    }

    /// A name such as `e4` or `a10`.
    pub fn name(&self, square: Square) -> String {
        let mut name = String::new();
        self.write_name(square, &mut name);
        name
    }

    /// Appends the square's name.
    #[inline]
    pub fn write_name(&self, square: Square, text: &mut String) {
        text.push(Grid::file_letter(self.file(square)));
        let number = self.rank_number(self.rank(square));
        if number >= 10 {
            text.push(char::from(b'0' + number / 10));
        }
        text.push(char::from(b'0' + number % 10));
    }

    /// The square with this name, if the board is large enough to have it.
    pub fn parse(&self, name: &str) -> Option<Square> {
        let number = match *name.as_bytes().get(1..)? {
            [units @ b'0'..=b'9'] => units - b'0',
            [tens @ b'1'..=b'9', units @ b'0'..=b'9'] => 10 * (tens - b'0') + (units - b'0'),
            _ => return None,
        };
        let file = self.parse_file(name.as_bytes()[0].into())?;
        self.square(file.into(), i32::from(number) - i32::from(self.first_rank))
    }
}
