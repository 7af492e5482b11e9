use nightrider::Rules;

use crate::position;

const COUNTS: &[(&str, &str, u32, u64)] = &[
    ("chess", "", 5, 4_865_609),
    ("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
    ("chess", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624),
    ("chess", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
    ("xiangqi", "", 4, 3_290_240),
    ("shogi", "", 4, 719_731),
    ("jesonmor", "", 5, 27_882_796),
    ("jesonmor-early", "", 5, 27_756_588),
    ("cylinder", "", 4, 211_036),
    ("metamachy", "", 4, 10_475_479),
    ("terachess", "", 4, 3_327_759),
    ("chu", "", 4, 1_801_639),
    ("checkers", "", 4, 1_469),
    ("draughts", "", 7, 1_049_442),
    ("marad", "9/1B5b1/1R5r1/1R5r1/1K5k1/1R5r1/1R5r1/1B5b1/9 w 1 0 0", 4, 3_818_092),
];

#[test]
fn perft_gives_the_known_counts() {
    for &(game, fen, depth, nodes) in COUNTS {
        assert_eq!(position(game, fen).perft(depth), Ok(nodes), "{game} {fen}");
    }
}

/// The counts are Tromp and Farnebäck's.
#[test]
fn go_has_the_published_number_of_games_on_tiny_boards() {
    fn games(position: &mut nightrider::Position) -> u64 {
        let moves = position.legal_moves();
        let below = |&mv| {
            position.play(mv);
            let count = games(position);
            position.undo();
            count
        };
        moves.iter().map(below).sum::<u64>().max(1)
    }
    for (files, count) in [(1, 1), (2, 9), (3, 907)] {
        let text = format!("extends = 'go'\nboard = '{files}x1'\nstart = '{files} w'");
        assert_eq!(games(&mut Rules::from_toml(&text).unwrap().start()), count);
    }
}

#[test]
fn a_board_of_one_square_has_no_move() {
    let rules = Rules::from_toml("board = '1x1'\nstart = 'Q w'\npieces.q = 'QN'").unwrap();
    assert_eq!(rules.start().outcome().unwrap().reason, nightrider::Reason::Stalemate);
}
