//! Damaged UCI and XBoard dialogues with the real binary.

use std::io::Write;
use std::process::{Command, Stdio};

use nightrider::Game;

use super::mutate::{mutate, pick};
use super::{Case, fuzz};

/// Nothing here sizes a table or a perft, which would take as much memory or time as a damaged number asked for.
const UCI: &str = "uci|isready|ucinewgame|stop|ponderhit|d|position startpos moves MOVES|position fen FEN|\
    position fen FEN moves MOVE|setoption name UCI_Chess960 value true|setoption name MultiPV value 3|\
    setoption name Skill Level value 3|setoption name Move Overhead value 10|setoption name Clear Hash|go depth 2|\
    go nodes 100 searchmoves MOVE|go wtime 100 btime 100 winc 1 binc 1 movestogo 2|go ponder movetime 5|\
    go mate 1|go infinite|go byoyomi 5 btime 0 wtime 0";
const XBOARD: &str = "protover 2|new|variant GAME|force|go|playother|analyze|exit|.|?|undo|remove|hard|post|ping 1|\
    setboard FEN|usermove MOVE|MOVE|usermove e2e4,e4e5|@@@@|level 40 0:30 0|level 0 1 0.5|st 1|sd 2|time 100|\
    result 1-0 {mate}|lift e2|lift b1|put e4|hover e3|option MultiPV=2|option Skill Level=1";

/// `end` must bring the line `answer`, whatever came before.
fn converse(case: &mut Case, start: &str, commands: &str, end: &str, answer: &str) -> bool {
    let mut game = Game::new(case.catalogue_game().start());
    let rng = &mut case.rng;
    for _ in 0..rng.u8(..12) {
        game.position().random_move(rng).into_iter().for_each(|mv| _ = game.play(mv));
    }
    let moves: Vec<_> = game.records().iter().map(|record| record.uci.as_str()).collect();
    let mut script = format!("{start}\n");
    for _ in 0..60 {
        let next = game.position().random_move(rng).map(|mv| game.position().uci(mv)).unwrap_or_default();
        let line = pick(rng, commands).replace("MOVES", &moves.join(" ")).replace("MOVE", &next);
        let line = line.replace("FEN", &game.position().fen());
        script += &if rng.bool() { mutate(rng, &line, &commands.replace('|', "\n")) } else { line };
        script += "\n";
    }
    let script = script.replace("GAME", game.rules().name()) + end;
    case.note(&script);
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightrider"));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    std::thread::spawn(move || input.write_all(script.as_bytes()));
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert!(String::from_utf8(output.stdout).unwrap().lines().any(|line| line == answer), "no `{answer}`");
    true
}

#[test]
fn uci() {
    let (start, end) = ("setoption name UCI_Variant value GAME", "stop\nposition fen 8/8\nthe end\nquit\n");
    fuzz("uci", 8, |case| converse(case, start, UCI, end, "info string error: unknown command `the`"));
}

#[test]
fn xboard() {
    fuzz("xboard", 8, |case| {
        converse(case, "xboard\nvariant GAME", XBOARD, "force\nping end\nquit\n", "pong end")
    });
}
