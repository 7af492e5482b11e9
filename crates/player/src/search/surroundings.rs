//! What stands around each square, kept up to date through a play-out.

use nightrider::{Event, Occupant, Position, Rules, Side, Square};

/// The steps to a square's neighbours, clockwise. The even ones are orthogonal.
pub const STEPS: [(i8, i8); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// What is on a square, in four bits. A piece has `PIECE`, `BLACK` if it is Black's, and its [`Breath`].
pub type Mark = u8;
pub const EMPTY: Mark = 0;
/// The edge, a hole or a wall.
pub const BARRED: Mark = 1;
pub const PIECE: Mark = 8;
pub const BLACK: Mark = 4;
pub const BREATH: Mark = 3;

/// How near a group is to being enclosed.
#[derive(Clone, Copy)]
pub enum Breath {
    /// It has three liberties or more, or the game has no enclosure.
    Free,
    Two,
    /// One piece with one liberty.
    LoneAtari,
    Atari,
}

/// The marks around a square, by step. Diagonal neighbours are always [`Breath::Free`].
pub type Pattern = u32;

#[inline(always)]
pub fn marks(pattern: Pattern) -> [Mark; 8] {
    std::array::from_fn(|step| (pattern >> (4 * step)) as Mark & 15)
}

/// The part that changes. Each list has a last entry for what lies off the board.
#[derive(Default)]
pub struct Board {
    marks: Vec<Mark>,
    pub patterns: Vec<Pattern>,
    pub empties: Vec<u16>,
    /// Where each empty square is in `empties`.
    places: Vec<u16>,
}

impl Board {
    /// Copies without allocating.
    pub fn copy(&mut self, other: &Board) {
        self.marks.clone_from(&other.marks);
        self.patterns.clone_from(&other.patterns);
        self.empties.clone_from(&other.empties);
        self.places.clone_from(&other.places);
    }
}

pub struct Surroundings {
    pub board: Board,
    /// By square and step.
    pub around: Vec<[u16; 8]>,
    encloses: bool,
    /// By square, the last search of a group that came to it.
    seen: Vec<u64>,
    searches: u64,
    stack: Vec<u16>,
    changed: Vec<u16>,
}

impl Surroundings {
    pub fn new(rules: &Rules) -> Surroundings {
        let grid = rules.grid();
        let neighbour = |from, step| grid.step(from, step).map_or(grid.area(), Square::index) as u16;
        Surroundings {
            board: Board::default(),
            around: grid.squares().map(|from| STEPS.map(|step| neighbour(from, step))).collect(),
            encloses: rules.facts().encloses,
            seen: vec![0; grid.area() + 1],
            searches: 0,
            stack: Vec::new(),
            changed: Vec::new(),
        }
    }

    pub fn reset(&mut self, position: &Position) {
        let (grid, length) = (position.rules().grid(), self.seen.len());
        self.board = Board {
            marks: vec![BARRED; length],
            patterns: vec![0x1111_1111; length],
            empties: Vec::new(),
            places: vec![0; length],
        };
        self.changed.extend(grid.playable().iter().map(|square| square.index() as u16));
        self.refresh(position);
    }

    /// Follows the move that has led to `position`.
    #[inline]
    pub fn follow(&mut self, position: &Position, events: &[Event]) {
        for event in events {
            let mut note = |square: Square| self.changed.push(square.index() as u16);
            match *event {
                Event::Moved { from, to, .. } | Event::Pushed { from, to, .. } => {
                    [from, to].into_iter().for_each(note)
                }
                Event::Captured { at, .. }
                | Event::Transformed { at, .. }
                | Event::Dropped { at, .. }
                | Event::WallPlaced { at }
                | Event::WallRemoved { at } => note(at),
                _ => {}
            }
        }
        self.refresh(position);
    }

    fn refresh(&mut self, position: &Position) {
        let mut changed = std::mem::take(&mut self.changed);
        for &square in &changed {
            let mark = match position.occupant(Square::from_index(square.into())) {
                Occupant::Empty => EMPTY,
                Occupant::Wall => BARRED,
                Occupant::Piece(piece) => PIECE | (BLACK * Mark::from(piece.side() == Side::Black)),
            };
            self.set(square, mark);
        }
        for &square in changed.iter().filter(|_| self.encloses).collect::<smallvec::SmallVec<_, 8>>() {
            let [north, _, east, _, south, _, west, _] = self.around[usize::from(square)];
            let mark = self.board.marks[usize::from(square)];
            self.breathe(square, true);
            for beside in [north, east, south, west] {
                // The square's own group has been seen to.
                if (self.board.marks[usize::from(beside)] ^ mark) & !BREATH != 0 {
                    self.breathe(beside, false);
                }
            }
        }
        changed.clear();
        self.changed = changed;
    }

    #[inline]
    fn set(&mut self, square: u16, mark: Mark) {
        let (board, at) = (&mut self.board, usize::from(square));
        let before = std::mem::replace(&mut board.marks[at], mark);
        for (step, &beside) in self.around[at].iter().enumerate() {
            let mask = if step % 2 == 0 { 15 } else { PIECE | BLACK };
            let seen = |mark: Mark| if mark >= PIECE { mark & mask } else { mark };
            board.patterns[usize::from(beside)] ^=
                Pattern::from(seen(before) ^ seen(mark)) << (4 * (step ^ 4));
        }
        if before != EMPTY && mark == EMPTY {
            board.places[at] = board.empties.len() as u16;
            board.empties.push(square);
        } else if before == EMPTY && mark != EMPTY {
            let place = board.places[at];
            board.places[usize::from(board.empties[board.empties.len() - 1])] = place;
            board.empties.swap_remove(place.into());
        }
    }

    /// Gives the group on a square, if there is one, its breath. A new piece can have joined groups that differ.
    #[inline]
    fn breathe(&mut self, square: u16, is_new: bool) {
        let before = self.board.marks[usize::from(square)];
        if before < PIECE {
            return;
        }
        let colour = before & !BREATH;
        let mark = colour | self.breath(square, colour) as Mark;
        if mark == before && !is_new {
            return;
        }
        self.set(square, mark);
        self.stack.clear();
        self.stack.push(square);
        while let Some(at) = self.stack.pop() {
            for beside in self.around[usize::from(at)].into_iter().step_by(2) {
                let found = self.board.marks[usize::from(beside)];
                if found != mark && found & !BREATH == colour {
                    self.set(beside, mark);
                    self.stack.push(beside);
                }
            }
        }
    }

    #[inline]
    fn breath(&mut self, square: u16, colour: Mark) -> Breath {
        self.searches += 1;
        self.seen[usize::from(square)] = self.searches;
        self.stack.clear();
        self.stack.push(square);
        let (mut liberties, mut next) = (0, 0);
        while let Some(&at) = self.stack.get(next) {
            next += 1;
            for beside in self.around[usize::from(at)].into_iter().step_by(2) {
                let is_new =
                    std::mem::replace(&mut self.seen[usize::from(beside)], self.searches) != self.searches;
                let mark = self.board.marks[usize::from(beside)];
                liberties += u32::from(is_new & (mark == EMPTY));
                if is_new & (mark & !BREATH == colour) {
                    self.stack.push(beside);
                }
            }
            if liberties > 2 {
                return Breath::Free;
            }
        }
        match (liberties, self.stack.len()) {
            (2, _) => Breath::Two,
            (_, 1) => Breath::LoneAtari,
            _ => Breath::Atari,
        }
    }
}

#[cfg(test)]
mod tests {
    use nightrider::Rng;

    use super::*;

    #[test]
    fn following_moves_gives_what_a_fresh_look_does() {
        for game in ["go", "clobber", "amazons", "marad"] {
            let (rules, mut rng) = (Rules::named(game).unwrap(), Rng::with_seed(1));
            let (mut position, mut events) = (rules.start(), Vec::new());
            let (mut followed, mut fresh) = (Surroundings::new(&rules), Surroundings::new(&rules));
            followed.reset(&position);
            for _ in 0..300 {
                let Some(mv) = position.random_move(&mut rng) else { break };
                position.play_with_events(mv, &mut events);
                followed.follow(&position, &events);
                fresh.reset(&position);
                let seen = |board: &Board| {
                    let empties: std::collections::BTreeSet<_> = board.empties.iter().copied().collect();
                    (board.marks.clone(), board.patterns[..rules.grid().area()].to_vec(), empties)
                };
                assert_eq!(seen(&followed.board), seen(&fresh.board), "{position:?}");
            }
        }
    }
}
