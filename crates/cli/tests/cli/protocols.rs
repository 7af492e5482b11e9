//! `best`, and UCI and XBoard as dialogues.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::{command, file, run};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const OWN_GAME: &str = "name = 'leapers'\nextends = 'chess'\n[pieces]\nn = { moves = 'NW' }\n";

struct Dialogue {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Dialogue {
    fn new(args: &[&str]) -> Dialogue {
        let mut child = command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Dialogue { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Sends lines, and returns the answer up to and including the first line that starts with `last`.
    fn ask(&mut self, lines: &str, last: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
        let mut answer = String::new();
        for line in self.lines.by_ref().map(Result::unwrap) {
            answer += &format!("{line}\n");
            if line.starts_with(last) {
                return answer;
            }
        }
        panic!("no `{last}` in answer to {lines}:\n{answer}")
    }

    #[track_caller]
    fn expect(&mut self, lines: &str, last: &str, parts: &[&str]) {
        let answer = self.ask(lines, last);
        for part in parts {
            assert!(answer.contains(part), "no `{part}` in:\n{answer}");
        }
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn best_reports_a_move_or_the_end() {
    let found = run(&["best", "chess", "--fen", BACK_RANK, "--depth", "3", "--json"]).json();
    assert_eq!((&found["move"], &found["mate"], &found["depth"]), (&"a1a8".into(), &1.into(), &3.into()));
    let over = run(&["best", "chess", "--fen", BACK_RANK, "--moves", "Ra8", "--json"]).json();
    assert!(over["move"].is_null() && over["score"].as_i64() < Some(0));
}

#[test]
fn uci_searches_any_game() {
    let mut uci = Dialogue::new(&[]);
    uci.expect("uci", "uciok", &["id name Nightrider", " var xiangqi", "option name Skill Level"]);
    uci.expect(
        &format!("position fen {BACK_RANK}\ngo depth 3"),
        "bestmove",
        &["score mate 1", "bestmove a1a8"],
    );
    uci.expect("position startpos\ngo depth 2 searchmoves h2h4", "bestmove", &["bestmove h2h4 ponder"]);
    uci.expect("setoption name MultiPV value 2\ngo nodes 500", "bestmove", &["multipv 2"]);
    uci.expect(
        "setoption name UCI_Variant value xiangqi\nposition startpos\ngo perft 2",
        "Nodes",
        &[": 1920"],
    );
    let path = file("leapers-uci.toml", OWN_GAME);
    let load = format!("setoption name VariantPath value {path}\nsetoption name UCI_Variant value leapers");
    uci.expect(&format!("{load}\nposition startpos moves b1c3 a7a6 c3c4\nd"), "Fen", &["/2N5/"]);
}

#[test]
fn uci_holds_its_move_until_asked() {
    let mut uci = Dialogue::new(&[]);
    for (go, release) in [("go infinite", "stop"), ("go ponder wtime 100 btime 100", "ponderhit")] {
        uci.ask(&format!("position fen {BACK_RANK}\n{go}"), "info depth 6");
        assert!(!uci.ask("isready", "readyok").contains("bestmove"));
        uci.expect(release, "bestmove", &["a1a8"]);
    }
}

#[test]
fn uci_reports_faults_and_searches_nothing_in_their_place() {
    let mut uci = Dialogue::new(&[]);
    uci.expect("position startpos moves e2e5\ngo depth 1", "bestmove", &["error: move 1", "(none)"]);
    uci.expect("position fen 8/8\ngo depth 1", "bestmove", &["bad FEN", "(none)"]);
    uci.expect("setoption name Hash value lots", "info string", &["from 1 to"]);
    uci.expect(
        "setoption name UCI_Variant value chss\nposition startpos\ngo depth 1",
        "bestmove",
        &["chss", "(none)"],
    );
}

#[test]
fn a_piped_search_is_finished_at_the_end_of_input() {
    let mut uci = Dialogue::new(&[]);
    writeln!(uci.child.stdin.take().unwrap(), "go depth 5").unwrap();
    let lines: Vec<_> = uci.lines.by_ref().map(Result::unwrap).collect();
    assert!(
        lines[lines.len() - 2].starts_with("info depth 5") && lines[lines.len() - 1].starts_with("bestmove")
    );
}

#[test]
fn xboard_plays_refuses_and_announces() {
    let mut xboard = Dialogue::new(&[]);
    xboard.expect("xboard\nprotover 2", "feature done=1", &["variants=\"normal,", "highlight=1"]);
    xboard.expect("new\nsd 2\nusermove e2e5", "Illegal move", &[": e2e5"]);
    xboard.expect("usermove e2e4\nping 1", "pong 1", &["move "]);
    xboard.expect(&format!("force\nsetboard {BACK_RANK}\ngo"), "1-0", &["move a1a8"]);
    xboard.expect("new\nvariant xiangqi\nforce\nusermove h2e2\nlift h9", "highlight", &[" 9/9/6Y1Y/9/"]);
    xboard.expect("variant nonesuch\ngo\nping 2", "pong 2", &["Error (unsupported variant)", "): go"]);
}

#[test]
fn a_position_too_complex_to_judge_is_an_error_in_both_protocols() {
    let path = file("maze-protocols.toml", crate::search::MAZE);
    let mut xboard = Dialogue::new(&["--rules", &path]);
    let answer = xboard.ask("xboard\nnew\nvariant maze\nforce\nusermove h3h2\ngo\nping 1", "pong");
    assert!(answer.contains("tellusererror The game cannot go on"), "{answer}");
    assert!(!answer.contains("1/2") && !answer.contains("move "), "{answer}");

    let mut uci = Dialogue::new(&["--rules", &path]);
    let answer = uci
        .ask("setoption name UCI_Variant value maze\nposition startpos moves h3h2\ngo depth 1", "bestmove");
    assert!(answer.contains("error: tracing") && !answer.contains("score"), "{answer}");
    uci.expect("go perft 1", "bestmove", &["error: tracing"]);
}

#[test]
fn xboard_announces_an_end_that_is_slow_to_judge() {
    let rules = r#"
        name = "wanderers"
        board = "16x16"
        start = "k15/16/16/16/16/16/16/16/16/16/16/16/16/16/16/W14K b"
        pieces = { k = { moves = "K", royal = true }, w = "(a)Q" }
    "#;
    let mut xboard = Dialogue::new(&["--rules", &file("slow-mate.toml", rules)]);
    let answer = xboard.ask("xboard\nnew\nvariant wanderers\ngo\nping 1", "pong");
    assert!(answer.contains("1-0 {"), "{answer}");
}

#[test]
fn xboard_is_taught_a_users_game() {
    let mut xboard = Dialogue::new(&["--rules", &file("leapers-xboard.toml", OWN_GAME)]);
    xboard.expect("xboard\nprotover 2", "feature done=1", &["leapers"]);
    xboard.expect(
        "new\nvariant leapers\nping 1",
        "pong",
        &["setup (P.BRQNKp.brqnk) 8x8+0_fairy rnbq", "piece N& NW"],
    );
}

#[test]
fn xboard_sends_and_takes_moves_of_several_legs() {
    let mut xboard = Dialogue::new(&[]);
    let setup = "setboard k11/12/12/12/12/6q5/5r6/5N6/12/p11/P11/K11 w 0 1";
    xboard.expect(&format!("xboard\nnew\nvariant chu\nforce\n{setup}\nlift f5"), "highlight", &["C"]);
    xboard.expect("sd 2\ngo\nping 1", "pong", &["move f5f6,\nmove f6g7\n"]);
    assert_eq!(xboard.ask("force\nundo\nusermove f5f6,f6f5\nping 2", "pong"), "pong 2\n");
}

#[test]
#[ignore = "needs pytest, python-chess, xboard and xvfb-run"]
fn real_clients_play_whole_games() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/engine_clients.py");
    let mut pytest = Command::new("python3");
    pytest.args(["-B", "-m", "pytest", "--quiet", "-p", "no:cacheprovider", script]);
    assert!(pytest.env("NIGHTRIDER", env!("CARGO_BIN_EXE_nightrider")).status().unwrap().success());
}
