//! What a value net sees of a position, and where each input has its row of weights.
//!
//! A position is a list of codes: one for each square, and then one for each gauge. Each side sees it from its own
//! end of the board. A piece has a row for its square, and another for where it stands if it is near the viewer's royal.

use std::ops::Range;

use nightrider::{BySide, Grid, Rules, Side, Square, Symmetries};
use serde::{Deserialize, Serialize};

/// The code of a wall. An empty square has 0.
pub const WALL: u16 = 1;
/// The code of the first piece. The same type of the other side has `code ^ 1`.
pub const FIRST_PIECE: u16 = 2;
/// The highest value of a gauge that is told apart.
pub const LEVELS: u16 = 16;
/// Codes are compared this many at a time.
pub const CHUNK: usize = 32;

/// How far from a royal a piece is near it.
const NEAR: i32 = 3;
const NEAR_SPOTS: usize = ((2 * NEAR + 1) * (2 * NEAR + 1)) as usize;
/// The row of every input that is absent. Its weights are zero.
pub const NO_ROW: usize = 0;
/// The row that every position has.
const BIAS_ROW: usize = 1;
/// The output has weights of its own for each of these ranges of the number of pieces.
pub const STAGES: usize = 4;

/// The square of each side's royal, if it has just one.
pub type Royals = BySide<Option<Square>>;

/// The length of a game's list of codes.
pub fn slots(rules: &Rules) -> usize {
    (rules.grid().area() + rules.gauges().len()).next_multiple_of(CHUNK)
}

/// How Black sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Turn {
    Mirrored,
    Rotated,
    /// As it lies, and with weights of its own.
    Apart,
}

/// The order of a net's rows. A net stores it, so that it is read as it was learned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    files: u8,
    ranks: u8,
    pieces: Vec<String>,
    gauges: Vec<String>,
    turn: Turn,
    /// Left and right play alike, so that a viewer always has its royal on the right.
    mirrors: bool,
    /// The number of pieces and walls on a full board.
    crowd: u16,
}

/// The rows of one piece or gauge.
pub struct Block {
    pub name: String,
    pub rows: Range<usize>,
    /// Runs of those rows that are likely to want the same change.
    pub alike: Vec<Range<usize>>,
}

impl Layout {
    pub fn of(rules: &Rules) -> Layout {
        let (grid, symmetries, start) = (rules.grid(), rules.symmetries(), rules.start());
        let keeps_start = |turn: fn(&Grid, Square) -> Square| {
            start.pieces(Side::White).iter().all(|at| start.pieces(Side::Black).contains(turn(grid, at)))
        };
        let [mirrors, rotates] =
            [Symmetries::MIRROR_SIDES, Symmetries::ROTATE_SIDES].map(|flag| symmetries.contains(flag));
        let (pieces, squares) = (start.occupied().len(), grid.playable().len());
        Layout {
            files: grid.files(),
            ranks: grid.ranks(),
            pieces: rules.kinds().map(|kind| rules.id(kind).into()).collect(),
            gauges: rules.gauges().iter().map(|gauge| gauge.name(rules)).collect(),
            turn: match () {
                _ if rotates && (!mirrors || keeps_start(Grid::rotate)) => Turn::Rotated,
                _ if mirrors => Turn::Mirrored,
                _ => Turn::Apart,
            },
            // Castling is too small a difference between the wings to learn each by itself.
            mirrors: symmetries.contains(Symmetries::MIRROR_FILES)
                || mirrors && !rules.castling(Side::White).kings.is_empty(),
            crowd: if 8 * pieces < squares || rules.facts().has_walls { squares } else { pieces } as u16,
        }
    }

    pub fn mirrors(&self) -> bool {
        self.mirrors
    }

    /// Whether it has the game's squares, pieces and gauges.
    pub fn suits(&self, rules: &Rules) -> bool {
        let own = Layout::of(rules);
        self.has_board_of(&own) && (&self.pieces, &self.gauges) == (&own.pieces, &own.gauges)
    }

    pub fn has_board_of(&self, other: &Layout) -> bool {
        (self.files, self.ranks) == (other.files, other.ranks)
    }

    fn area(&self) -> usize {
        usize::from(self.files) * usize::from(self.ranks)
    }

    /// The first row of a code, for White.
    fn first_row(&self, code: usize) -> usize {
        BIAS_ROW + 1 + (code - 1) * (self.area() + NEAR_SPOTS)
    }

    fn first_gauge_row(&self) -> usize {
        self.first_row(usize::from(FIRST_PIECE) + 2 * self.pieces.len())
    }

    /// How far the viewer's rows lie beyond White's.
    fn offset(&self, viewer: Side) -> usize {
        let is_apart = viewer == Side::Black && self.turn == Turn::Apart;
        usize::from(is_apart) * (self.first_gauge_row() + self.gauges.len() * usize::from(LEVELS) - BIAS_ROW)
    }

    pub fn rows(&self) -> usize {
        self.offset(Side::Black) + self.first_gauge_row() + self.gauges.len() * usize::from(LEVELS)
    }

    /// All rows but the one of absent inputs, in order.
    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for viewer in Side::BOTH.into_iter().take(1 + usize::from(self.turn == Turn::Apart)) {
            let mut add = |name: &str, length: usize, alike: &dyn Fn(usize) -> Vec<Range<usize>>| {
                let start = blocks.last().map_or(BIAS_ROW, |last: &Block| last.rows.end);
                blocks.push(Block {
                    name: format!("{viewer:?}: {name}"),
                    rows: start..start + length,
                    alike: alike(start),
                });
            };
            add("bias", 1, &|_| Vec::new());
            let pieces = self.pieces.iter().flat_map(|id| [format!("own {id}"), format!("enemy {id}")]);
            let (files, area) = (usize::from(self.files), self.area());
            for name in std::iter::once("wall".into()).chain(pieces) {
                add(&name, area + NEAR_SPOTS, &|start| {
                    let ranks = (start..start + area).step_by(files).map(|first| first..first + files);
                    ranks.chain(std::iter::once(start..start + area)).collect()
                });
            }
            let levels = usize::from(LEVELS);
            for name in &self.gauges {
                add(name, levels, &|start| {
                    (start..start + levels).map(|least| least..start + levels).collect()
                });
            }
        }
        blocks
    }

    #[inline(always)]
    pub fn stage(&self, pieces: usize) -> usize {
        (STAGES * pieces / (usize::from(self.crowd) + 1)).min(STAGES - 1)
    }
}

/// Finds the rows of a game's inputs.
pub struct Inputs {
    pub layout: Layout,
    /// By viewer and code. An empty square has `NO_ROW`.
    first_rows: BySide<Vec<u32>>,
    /// By viewer and gauge, the row before that of the value 1.
    gauge_rows: BySide<Vec<u32>>,
    /// By square, as it lies in each of the four ways to flip the board: its index, file and rank.
    flipped: [Vec<(u16, i8, i8)>; 4],
}

/// A position's inputs as one side sees them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    first_rows: &'a [u32],
    gauge_rows: &'a [u32],
    squares: &'a [(u16, i8, i8)],
    /// Without a royal, it lies far off the board.
    royal: (i32, i32),
    pub bias_row: usize,
}

impl Inputs {
    /// The layout must suit the game.
    pub fn new(layout: Layout, rules: &Rules) -> Inputs {
        let (grid, gauges) = (rules.grid(), rules.gauges());
        let first_rows = BySide::new(|viewer| {
            let row = |code: u16| {
                let seen = if code >= FIRST_PIECE { code ^ viewer.index() as u16 } else { code };
                if code == 0 { NO_ROW } else { layout.offset(viewer) + layout.first_row(seen.into()) }
            };
            (0..FIRST_PIECE + 2 * layout.pieces.len() as u16).map(|code| row(code) as u32).collect()
        });
        let gauge_rows = BySide::new(|viewer| {
            let seen =
                gauges.iter().map(|&gauge| if viewer == Side::White { gauge } else { gauge.opposite() });
            let numbers = seen.filter_map(|seen| gauges.iter().position(|&gauge| gauge == seen));
            let first = layout.offset(viewer) + layout.first_gauge_row();
            numbers.map(|number| (first + number * usize::from(LEVELS) - 1) as u32).collect()
        });
        let flips: [fn(&Grid, Square) -> Square; 4] =
            [|_, at| at, Grid::mirror_file, Grid::mirror, Grid::rotate];
        let flipped = flips.map(|flip| {
            let squares = grid.squares().map(|at| flip(grid, at));
            squares.map(|at| (at.index() as u16, grid.file(at) as i8, grid.rank(at) as i8)).collect()
        });
        Inputs { layout, first_rows, gauge_rows, flipped }
    }

    /// `mirrored` exchanges left and right, unless the royal decides that.
    #[inline(always)]
    pub fn view(&self, viewer: Side, royal: Option<Square>, mirrored: bool) -> View<'_> {
        let mut flip = usize::from(mirrored)
            ^ match (viewer, self.layout.turn) {
                (Side::Black, Turn::Mirrored) => 2,
                (Side::Black, Turn::Rotated) => 3,
                _ => 0,
            };
        let place = |flip: usize| {
            royal.map_or((100, 100), |royal| {
                let (_, file, rank) = self.flipped[flip][royal.index()];
                (i32::from(file), i32::from(rank))
            })
        };
        flip ^= usize::from(self.layout.mirrors && 2 * place(flip).0 + 1 < self.layout.files.into());
        View {
            first_rows: &self.first_rows[viewer],
            gauge_rows: &self.gauge_rows[viewer],
            squares: &self.flipped[flip],
            royal: place(flip),
            bias_row: self.layout.offset(viewer) + BIAS_ROW,
        }
    }
}

impl View<'_> {
    /// The rows of a code in a slot, either of which can be `NO_ROW`.
    #[inline(always)]
    pub fn rows(&self, slot: usize, code: u16) -> [usize; 2] {
        let present = usize::from(code != 0);
        let Some(&(square, file, rank)) = self.squares.get(slot) else {
            return [
                present * (self.gauge_rows[slot - self.squares.len()] as usize + usize::from(code)),
                NO_ROW,
            ];
        };
        let first = self.first_rows[usize::from(code)] as usize;
        let [x, y] = [i32::from(file) - self.royal.0, i32::from(rank) - self.royal.1]
            .map(|gap| (gap + NEAR) as u32 as usize);
        let side = 2 * NEAR as usize + 1;
        let near = present * usize::from((x < side) & (y < side));
        [
            present * (first + usize::from(square)),
            near * (first + self.squares.len() + y.min(side) * side + x.min(side)),
        ]
    }
}
