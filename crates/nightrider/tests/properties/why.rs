//! `why` against the move list, and the words that each mechanism gives.

use nightrider::explain::Cause;
use nightrider::{Position, Rng, Rules};

use crate::random::for_each_position;

/// Texts near the legal ones: an own piece to a close square, drops, promotions, walls and the rest.
fn guess(position: &Position, rng: &mut Rng) -> String {
    let grid = position.rules().grid();
    let anywhere = |rng: &mut Rng| rng.choice(grid.squares().collect::<Vec<_>>()).unwrap();
    let from = rng
        .choice(position.pieces(position.side()).iter().collect::<Vec<_>>())
        .unwrap_or_else(|| anywhere(rng));
    let reachable = position.pseudo_moves(from).unwrap_or_default();
    let near = grid.step(from, (rng.i8(-2..=2), rng.i8(-2..=2)));
    let to = if rng.bool() { rng.choice(reachable).map(|effect| effect.to) } else { near };
    let (from, to, other) =
        (grid.name(from), grid.name(to.unwrap_or_else(|| anywhere(rng))), grid.name(anywhere(rng)));
    let id = rng.choice(["K", "P", "A", "B", "C"]).unwrap();
    match rng.u8(..16) {
        0 => format!("{other}{to}"),
        1 | 2 => format!("{id}@{other}"),
        3 => format!("{id}{to}"),
        4 => format!("{id}x{to}"),
        5 => format!("{from}{to}{}", id.to_lowercase()),
        6 => format!("{from}{to},{to}{other}"),
        7 => rng.choice(["O-O", "O-O-O", "pass", "roll2", "roll9"]).unwrap().into(),
        8 => rng
            .choice([to.clone(), format!("*{other}"), format!("{from}{to}+"), format!("{from}{to}x{other}")])
            .unwrap(),
        _ => from + &to,
    }
}

#[test]
fn every_move_is_legal_or_has_a_reason() {
    for_each_position(4000, 200, |position, rng| {
        let moves = position.legal_moves();
        for &mv in rng.choose_multiple(moves.iter(), 3) {
            let explanation = position.why(&position.uci(mv));
            assert_eq!(explanation.account().map(|account| account.mv), Some(mv), "{explanation}");
        }
        for _ in 0..12 {
            let explanation = position.why(&guess(position, rng));
            assert!(explanation.account().is_none_or(|account| moves.contains(&account.mv)), "{explanation}");
            assert_ne!(explanation.cause(), Some(&Cause::Unexplained), "{explanation}");
        }
    });
}

/// Each row is a game, a FEN or moves from the start, a text, and words of the answer.
const CASES: &str = "
chess | | Nf3 | is legal: White's knight moves from g1 to f3
chess | | e2e4 | moves from e2 to e4 (passing e3)
chess | e4 a6 e5 d5 | exd6 | captures the pawn on d5 en passant
chess | f3 e5 g4 | Qh4 | gives check. Black wins by checkmate
chess | 4k3/8/8/8/8/8/8/4K2R w K - 0 1 | O-O | castles from e1 to g1 (passing f1) and brings the rook from h1 to f1
chess | 4k3/P7/8/8/8/8/8/4K3 w - - 0 1 | a8=Q | promotes to a queen and gives check
chess | | e4e5 | no piece on e4
chess | | e7e5 | that pawn is Black's
chess | | Bb1c3 | b1 holds a knight, not a bishop
chess | | b1b4 | a knight does not move from b1 to b4
chess | | Ne5 | no knight of White's moves to e5
chess | | e5 | a pawn does not move from e2 to e5
chess | | a1a5 | blocked by the pawn on a2
chess | | Nd2 | your own pawn is on d2
chess | | e2d3 | nothing to capture on d3
chess | | Nxf3 | nothing to capture on f3
chess | e4 e5 | e4e5 | blocked by the pawn on e5
chess | e3 e6 | e3e5 | the pawn has moved
chess | e4 d5 e5 a6 | exd6 | nothing to capture on d6
chess | | pass | White may not pass
chess | | roll3 | no die
chess | | Q@e4 | no drops
chess | f3 e5 g4 Qh4 | a3 | the game is over (Black wins by checkmate)
chess | 4r1k1/8/8/8/8/8/4B3/4K3 w - - 0 1 | Bd3 | would leave the king in check from the rook on e8
chess | | O-O | blocked by the bishop on f1
chess | | e1g1 | blocked by the bishop on f1
chess | e4 e5 Ke2 Ke7 Ke1 Ke8 | e1g1 | the king has moved
chess | h4 h5 Rh2 Rh7 Rh1 Rh8 | O-O | the rook has moved
chess | 4k3/8/8/8/8/8/8/4K2R w - - 0 1 | O-O | no right to castle kingside
chess | 4kr2/8/8/8/8/8/8/4K2R w K - 0 1 | e1g1 | would cross f1, which the rook on f8 attacks
chess | 4k1r1/8/8/8/8/8/8/4K2R w K - 0 1 | O-O | in check from the rook on g8
chess | k3r3/8/8/8/8/8/8/4K2R w K - 0 1 | O-O | while in check from the rook on e8
chess | 4k3/P7/8/8/8/8/8/4K3 w - - 0 1 | a7a8 | must promote
chess | 4k3/P7/8/8/8/8/8/4K3 w - - 0 1 | a7a8k | cannot promote to a king
chess | | e2e4q | cannot promote with this move
xiangqi | | h3h8 | the cannon has no screen
xiangqi | | b1d2 | blocked by the elephant on c1
xiangqi | | b3b9 | blocked by the cannon on b8
xiangqi | | a4b4 | only from other squares
xiangqi | | d1c2 | c2 is outside the zone
xiangqi | 3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1 | e1d1 | in check from the general on d10
crazyhouse | | N@e4 | no knight in hand
crazyhouse | 4k3/8/8/8/8/8/8/4K3[P] w - - 0 1 | P@e1 | e1 is occupied by a king
crazyhouse | 4k3/8/8/8/8/8/8/4K3[P] w - - 0 1 | P@a1 | may not be dropped on a1
shogi | 4k4/9/9/9/9/9/P8/9/4K4[P] w - - 0 1 | P@a5 | already has a pawn on that file, on a3
shogi | 4k4/9/9/9/9/9/9/9/4K4[N] w - - 0 1 | N@a8 | could never move again
shogi | k8/2G6/1G7/9/9/9/9/9/4K4[P] w - - 0 1 | P@a8 | dropped to give mate
checkers | 8/8/8/8/3m4/2M5/7M/8 w | h2g3 | a capture is compulsory: c3e5xd4
checkers | 8/8/5m2/8/3m4/2M5/8/8 w | c3e5 | must go on capturing from e5
draughts | 10/10/10/10/5m4/10/1m1m6/2M7/10/10 w | c3a5 | the most pieces (2)
go | @a2 @i9 @b1 | @a1 | suicide
go | @a2 @b2 @b1 @c1 @i9 @a1 | @b1 | superko
go | @e5 | @e5 | occupied by a stone
marad | | b5c5 | the die must be rolled first
marad | roll3 | b5c5 | scores 1 point for White
marad | roll3 | roll2 | shows 3
chu | 11k/12/12/12/5g6/5n6/12/5N6/12/12/12/K11 w - | f5f7 | which is protected by the gold general on f8
chu | 11k/12/12/12/12/5n6/12/5R6/12/12/12/K11 w a5 | f5f7 | counter-strike
";

/// Each row is what a game adds to chess, a FEN, a text, and words of the answer.
const MECHANISMS: &str = r#"
holes = "e4" | | e2e4 | e4 is not part of the board
pieces.n.iron = true | 4k3/8/8/8/8/n7/8/R3K3 w | Rxa3 | a rook cannot capture the knight on a3
pieces.r = { moves = "pR", cannot_hop = "n" } | 4k3/8/8/8/8/n7/8/R3K3 w | Ra5 | cannot hop over the knight on a3
pieces.r.moves = "I" | | a1a3 | no move to imitate
pieces.r.push = { pieces = 1 } | 4k3/8/8/8/8/P7/P7/R3K3 w | a1a2 | pushes at most 1 piece
pieces.r.push = { whose = "enemy" } | | a1a2 | cannot push the pawn on a2
pieces.r.push = {} | | a1b1 | against the edge
pieces.r.push = { directions = "F" } | 4k3/8/8/8/8/8/8/R3K3 w | a1b2 | nothing to push
pieces.r.push = {} | | a1a2 | pushes its own pawn from a2 to a3
pieces.p.promotes = { to = ["q", "r"], limits = { r = 1 } } | 4k3/P7/8/8/8/8/8/R3K3 w | a8=R | while White has 1 on the board
spells = { by = "n", effect = "freeze" } | 4k3/8/8/8/8/8/n7/R3K3 w | Rb1 | frozen by the knight on a2
spells = { by = "n", effect = "protect" } | 4k3/8/8/8/n7/p7/8/R3K3 w | Rxa3 | while the knight on a4 protects it
blasts = {} | 4k3/8/8/8/8/8/R2p4/2K5 w | Rxd2 | remove your own king
check.giving = false | 4k3/8/8/8/8/8/8/R3K3 w | Ra8 | would give check
check.flight = false | k3r3/8/8/8/8/8/1R6/4K3 w | Kd1 | while in check from the rook on e8
check.vital = { pieces = "q" } | 3rk3/8/8/8/8/8/3P4/2Q1K3 w | Qd1 | is legal
check.vital = { pieces = "q" } | 3rk3/8/8/8/8/8/8/2Q1K3 w | Qd1 | the queen on d1 open to capture by the rook on d8
turn.pass = "when-stuck" | | pass | only for a side with no move
walls = {}; pieces.r.moves = "pR" | 4r2k/8/8/8/8/8/P7/4K3 w | a2a3,a3e4 | in check from the rook on e8
walls = { place = "behind" } | | e2e4 | must also place a wall
walls = { place = "behind" } | | e2e4,e4e5 | the square that the piece has left
hands.gating = true | 4k3/8/8/8/8/R7/8/4K3[Q] w | a3a4q | nothing can be gated in on a3
hands = { unlimited = "n", drops = true, place = "beside-own" } | | N@e5 | not beside one of your own
hands = { unlimited = "n", drops = true, fill_first = "centre" } | | N@a3 | must be filled first
duties.drop = true; hands.drops = true | 4k3/8/8/8/8/8/8/4K3[N] w | Kd1 | a drop is compulsory
"#;

fn check(table: &str, load: impl Fn(&str) -> Rules) {
    let mut wrong = Vec::new();
    for row in table.trim().lines() {
        let [game, setting, text, words] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let rules = load(game);
        let mut position =
            if setting.contains('/') { rules.parse_fen(setting, false).expect(row) } else { rules.start() };
        for played in setting.split_whitespace().filter(|_| !setting.contains('/')) {
            position.play(position.parse_move(played).expect(row));
        }
        let explanation = position.why(text);
        let error = position.parse_move(text).err().map(|error| error.to_string());
        assert_eq!(error, (!explanation.legal()).then(|| explanation.to_string()));
        if !explanation.to_string().contains(words) {
            wrong.push(format!("{row}\n    {explanation}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn catalogue_games_give_their_reasons() {
    check(CASES, |name| Rules::named(name).unwrap());
}

#[test]
fn each_mechanism_gives_its_own_reason() {
    check(MECHANISMS, |keys| {
        Rules::from_toml(&format!("name = 'test'\nextends = 'chess'\n{}", keys.replace("; ", "\n")))
            .expect(keys)
    });
}
