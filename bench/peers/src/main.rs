//! `chess-peers LIBRARY WORK AMOUNT FEN` does the work once, and prints its count and its CPU seconds.

use cpu_time::ThreadTime;
use fastrand::Rng;

/// The longest playout, in plies.
const PLAYOUT_PLIES: u64 = 200;

trait Library: Clone {
    type Move: Copy;
    type List: std::ops::Deref<Target = [Self::Move]>;

    fn read(fen: &str) -> Self;
    fn count(&self) -> usize;
    /// Lists the moves, reusing `spare` if the library lets its caller keep the buffer.
    fn list(&self, spare: &mut Vec<Self::List>) -> Self::List;
    fn make(&mut self, mv: Self::Move);
}

impl Library for cozy_chess::Board {
    type Move = cozy_chess::Move;
    type List = Vec<Self::Move>;

    fn read(fen: &str) -> Self {
        fen.parse().expect("a chess position")
    }

    fn count(&self) -> usize {
        let mut count = 0;
        self.generate_moves(|moves| {
            count += moves.len();
            false
        });
        count
    }

    fn list(&self, spare: &mut Vec<Self::List>) -> Self::List {
        let mut list = spare.pop().unwrap_or_default();
        list.clear();
        self.generate_moves(|moves| {
            list.extend(moves);
            false
        });
        list
    }

    fn make(&mut self, mv: Self::Move) {
        self.play_unchecked(mv);
    }
}

impl Library for shakmaty::Chess {
    type Move = shakmaty::Move;
    type List = shakmaty::MoveList;

    fn read(fen: &str) -> Self {
        let fen: shakmaty::fen::Fen = fen.parse().expect("a FEN");
        fen.into_position(shakmaty::CastlingMode::Standard).expect("a chess position")
    }

    fn count(&self) -> usize {
        shakmaty::Position::legal_moves(self).len()
    }

    fn list(&self, _: &mut Vec<Self::List>) -> Self::List {
        shakmaty::Position::legal_moves(self)
    }

    fn make(&mut self, mv: Self::Move) {
        shakmaty::Position::play_unchecked(self, mv);
    }
}

fn recycle<L: Library>(list: L::List, spare: &mut Vec<L::List>) {
    if size_of::<L::List>() == size_of::<Vec<u8>>() {
        spare.push(list);
    }
}

/// With `bulk`, the last ply is counted rather than listed.
fn tree<L: Library>(position: &L, depth: u64, bulk: bool, spare: &mut Vec<L::List>) -> u64 {
    if depth == 1 && bulk {
        return position.count() as u64;
    }
    let list = position.list(spare);
    let below = |&mv: &L::Move| {
        let mut child = position.clone();
        child.make(mv);
        tree(&child, depth - 1, bulk, spare)
    };
    let count =
        if depth == 1 { std::hint::black_box(&*list).len() as u64 } else { list.iter().map(below).sum() };
    recycle::<L>(list, spare);
    count
}

fn playouts<L: Library>(start: &L, games: u64) -> u64 {
    let (mut rng, mut plies, mut spare) = (Rng::with_seed(1), 0, Vec::new());
    for _ in 0..games {
        let mut position = start.clone();
        for _ in 0..PLAYOUT_PLIES {
            let list = position.list(&mut spare);
            if list.is_empty() {
                break;
            }
            position.make(list[rng.usize(..list.len())]);
            recycle::<L>(list, &mut spare);
            plies += 1;
        }
    }
    plies
}

fn run<L: Library>(work: &str, amount: u64, fen: &str) {
    let position = L::read(fen);
    let clock = ThreadTime::now();
    let count = match work {
        "playouts" => playouts(&position, amount),
        _ => tree(&position, amount, work == "perft", &mut Vec::new()),
    };
    println!("{count} {}", clock.elapsed().as_secs_f64());
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [library, work, amount, fen] = &arguments[..] else {
        panic!("usage: chess-peers LIBRARY WORK AMOUNT FEN")
    };
    let run = if library == "cozy-chess" { run::<cozy_chess::Board> } else { run::<shakmaty::Chess> };
    run(work, amount.parse().expect("a number"), fen);
}
