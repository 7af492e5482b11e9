//! The one-pass push against pushing one step at a time.

use nightrider::{Occupant, Piece, Rules, Side, Square};

const SIZE: usize = 6;

struct Push {
    count: usize,
    longest: usize,
    whose: &'static str,
    edge: &'static str,
}

/// Pushes from the first cell of a line that ends at the edge.
fn step_by_step(mut line: Vec<Option<Piece>>, push: &Push) -> Vec<Option<Piece>> {
    for at in 0..push.count.min(SIZE - 1) {
        let row: Vec<Piece> = line[at + 1..].iter().map_while(|cell| *cell).collect();
        let gives_way =
            |piece: &Piece| push.whose == "any" || (piece.side() == Side::White) == (push.whose == "own");
        let beyond = at + 1 + row.len();
        if row.len() > push.longest || !row.iter().all(gives_way) || beyond == SIZE && push.edge == "stop" {
            break;
        }
        line.insert(at, None);
        line.remove((beyond + 1).min(SIZE));
    }
    line
}

fn check_every_row(push: &Push) {
    let Push { count, longest, whose, edge } = push;
    let rules = Rules::from_toml(&format!(
        r#"name = "push"
        board = "6x6"
        start = "6/6/6/6/6/P4a w"
        [pieces]
        p.push = {{ directions = "K", distance = {count}, pieces = {longest}, whose = "{whose}", edge = "{edge}", alone = true, idle = true }}
        a.moves = "W"
        b.moves = "F""#
    ))
    .unwrap();
    let piece = |side, id| Piece::new(side, rules.kind(id).unwrap());
    for (dx, dy) in [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)] {
        let along = |step: i32, index: i32| [5 - index, 2, index][(step + 1) as usize];
        let squares: Vec<Square> =
            (0..6).map(|index| rules.grid().square(along(dx, index), along(dy, index)).unwrap()).collect();
        let board = |line: &[Option<Piece>]| {
            let mut board = rules.empty_setup().board;
            squares.iter().zip(line).for_each(|(square, cell)| {
                board[square.index()] = cell.map_or(Occupant::Empty, Occupant::Piece)
            });
            board
        };
        for pattern in 0..3_usize.pow(5) {
            // Alternating types show a row that is shuffled as well as one that is miscounted.
            let cell = |index: usize| {
                let side =
                    [None, Some(Side::White), Some(Side::Black)][pattern / 3_usize.pow(index as u32) % 3];
                side.map(|side| piece(side, ["a", "b"][index % 2]))
            };
            let line: Vec<_> = [Some(piece(Side::White, "p"))].into_iter().chain((0..5).map(cell)).collect();
            let mut position =
                rules.position(&nightrider::Setup { board: board(&line), ..rules.empty_setup() }).unwrap();
            let fen = position.fen();
            let mv = position
                .legal_moves()
                .into_iter()
                .find(|mv| mv.from() == Some(squares[0]) && mv.to() == Some(squares[1]));
            position.play(mv.unwrap_or_else(|| panic!("no push in {fen}")));
            assert!(
                position.setup().board == board(&step_by_step(line, push)),
                "{fen} to {}: ({dx}, {dy}) by {count}, {longest} pieces, {whose}, {edge}",
                position.fen()
            );
        }
    }
}

#[test]
fn a_push_equals_its_single_steps() {
    for count in 1..=5 {
        for edge in ["stop", "capture"] {
            for (longest, whose) in [(9, "any"), (1, "any"), (2, "any"), (9, "own"), (2, "enemy")] {
                check_every_row(&Push { count, longest, whose, edge });
            }
        }
    }
}
