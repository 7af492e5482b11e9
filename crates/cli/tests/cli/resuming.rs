//! `play` loses nothing: not by saving a resumed game, nor by a failed write, nor by being killed.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::{Run, command, finish, folder, keep_data_in};

const FIRST: &str = "% exported by hand\n[Event \"First\"]\n\n1.d4  d5 {untidy} 1/2-1/2\n\n";
const ANNOTATED: &str = "[Event \"Club\"]\n[White \"Åsa\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n[WhiteElo \"1800\"]\n\n\
                         {Intro} 1.e4 {[%clk 0:04:58]} e5 (1...c5 {“Sicilian”}) 2.Nf3! 1-0\n";

/// A folder that is both the working directory and the user's data directory.
struct Home(PathBuf);

impl Home {
    fn new(name: &str) -> Home {
        Home(folder(name))
    }

    fn with(&self, mut command: Command) -> Command {
        keep_data_in(&mut command, &self.0);
        command.current_dir(&self.0);
        command
    }

    fn script(&self, mut command: Command, input: &str) -> Run {
        self.write("input.txt", input);
        command.stdin(File::open(self.0.join("input.txt")).unwrap());
        finish(&mut self.with(command))
    }

    fn play(&self, line: &str, input: &str) -> Run {
        self.script(command(&words(line)), input)
    }

    /// Types the input, and returns once all of it has been obeyed.
    fn start(&self, line: &str, input: &str) -> (Child, String) {
        let mut command = self.with(command(&words(line)));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{input}fen\nwhy").unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let fen = lines.take_while(|line| !line.contains("`why` needs more")).last().unwrap();
        (child, fen)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }
}

fn words(line: &str) -> Vec<&str> {
    ["play", "--time=20"].into_iter().chain(line.split(' ')).collect()
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn count_files(folder: &Path) -> usize {
    let count = |path: PathBuf| if path.is_dir() { count_files(&path) } else { 1 };
    fs::read_dir(folder).unwrap().map(|entry| count(entry.unwrap().path())).sum()
}

#[test]
fn saving_an_unchanged_game_changes_no_byte() {
    let home = Home::new("unchanged");
    home.write("a.pgn", [FIRST, ANNOTATED].concat());
    let run = home.play("chess --side=white --resume a.pgn", "save ./a.pgn\nsave b.pgn\nsave! a.pgn\n");
    assert!(run.out.contains("White wins, as recorded"), "{}{}", run.out, run.err);
    assert_eq!(run.out.matches("Saved to").count(), 3, "{}", run.out);
    assert_eq!(home.read("a.pgn"), [FIRST, ANNOTATED].concat());
    assert_eq!(home.read("b.pgn").trim_end(), ANNOTATED.trim_end());
}

#[test]
fn playing_on_keeps_the_annotations_and_the_other_games() {
    let home = Home::new("playing-on");
    home.write("a.pgn", [FIRST, ANNOTATED].concat());
    home.play("chess --side=both --resume a.pgn", "Nc6\nsave a.pgn\nundo\nundo\nBc4\nresign\nsave a.pgn\n");
    let text = home.read("a.pgn");
    let game = squeezed(text.strip_prefix(FIRST).unwrap());
    assert_eq!(text.matches("[Event ").count(), 2, "{text}");
    assert!(game.contains(r#"[White "Åsa"] [Black "Bo"] [Result "1-0"] [WhiteElo "1800"]"#), "{game}");
    let moves =
        "{ Intro } 1. e4 { [%clk 0:04:58] } 1... e5 ( 1... c5 { “Sicilian” } ) 2. Bc4 ( 2. Nf3 $1 ) 1-0";
    assert!(game.ends_with(moves), "{game}");
}

#[test]
fn a_windows_file_keeps_its_encoding_and_line_ends() {
    let home = Home::new("windows");
    let text = [FIRST, ANNOTATED].concat().replace('\n', "\r\n");
    home.write("a.pgn", encoding_rs::WINDOWS_1252.encode(&text).0);
    home.play("chess --side=both --resume a.pgn", "Nc6\nsave a.pgn\nBb5\nsave a.pgn\n");
    let bytes = fs::read(home.0.join("a.pgn")).unwrap();
    let text = encoding_rs::WINDOWS_1252.decode(&bytes).0;
    assert!(text.contains("Åsa") && text.contains("“Sicilian”") && text.contains("Bb5"), "{text}");
    assert_eq!(text.matches("[Event ").count(), 2, "{text}");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn what_others_write_meanwhile_stays() {
    let home = Home::new("meanwhile");
    let edited = ANNOTATED.replace("Intro", "Rewritten");
    for (meanwhile, kept) in [([ANNOTATED, "\n", FIRST].concat(), FIRST), (edited.clone(), &edited)] {
        home.write("a.pgn", ANNOTATED);
        let (mut child, _) = home.start("chess --side=both --resume a.pgn", "Nc6\n");
        home.write("a.pgn", meanwhile);
        writeln!(child.stdin.take().unwrap(), "save a.pgn").unwrap();
        child.wait_with_output().unwrap();
        let text = home.read("a.pgn");
        assert!(text.contains(kept) && text.contains("Nc6"), "{text}");
        assert_eq!(text.matches("[Event ").count(), 2, "{text}");
    }
}

#[test]
fn the_rules_are_never_saved_over() {
    let home = Home::new("own-rules");
    home.write("my.toml", "extends = \"chess\"\n");
    let run = home.play("my.toml --side=both", "e4\nsave! my.toml\n");
    assert!(run.out.contains("would change the input"), "{}", run.out);
    assert_eq!(home.read("my.toml"), "extends = \"chess\"\n");
}

#[test]
#[cfg(unix)]
fn a_failed_save_leaves_the_file_and_the_game() {
    let home = Home::new("full-disk");
    let text = FIRST.repeat(20) + ANNOTATED;
    home.write("a.pgn", &text);
    let run =
        home.script(crate::with_small_files(&words("chess --side=both --resume a.pgn")), "Nc6\nsave a.pgn\n");
    assert!(run.out.contains("cannot write a.pgn") && run.out.contains("was not saved"), "{}", run.out);
    assert!(run.err.contains("An interruption would lose this game"), "{}", run.err);
    assert_eq!(home.read("a.pgn"), text);
}

#[test]
fn a_killed_game_goes_on_with_its_seats_level_and_dice() {
    let home = Home::new("killed");
    let first = home.play("marad --side=both --seed=5", "moves\n").out;
    let first = first.lines().last().unwrap().split(' ').next().unwrap();
    let (child, fen) = home.start("marad --side=both --seed=5 --level=2", &format!("{first}\n"));
    assert_eq!(home.play("marad --resume", "").status, 2, "a game in progress is not interrupted");
    kill(child);
    assert_eq!(home.play("chess --resume", "").status, 2);
    assert!(home.play("marad --side=both", "").err.contains("An interrupted game of marad is kept in"));
    assert!(home.play("marad --resume", "fen\n").out.contains(&fen));

    let resumed = home.play("marad --resume", "go\nfen\nquit\n").out;
    let unbroken = home.play("marad --side=both --seed=5 --level=2", &format!("{first}\ngo\n")).out;
    let rolls = |shown: &str| {
        let moves = shown.rsplit_once("]\n").unwrap().1;
        moves.split_whitespace().filter(|word| word.starts_with("roll")).map(String::from).collect::<Vec<_>>()
    };
    assert!(rolls(&resumed).len() == 2 && rolls(&resumed) == rolls(&unbroken), "{resumed}{unbroken}");
    assert_eq!(count_files(&home.0), 1, "`quit` and the end of a script leave only input.txt");
}

#[test]
fn a_killed_game_is_saved_back_into_its_file() {
    let home = Home::new("killed-resumed");
    home.write("a.pgn", [FIRST, ANNOTATED].concat());
    let (child, fen) = home.start("chess --level=2 --resume a.pgn", "Nc6\n");
    kill(child);
    let shown = home.play("chess --resume", "fen\nundo\nd6\nsave a.pgn\n").out;
    assert!(shown.contains(&fen) && shown.contains("Black plays d6\nWhite plays"), "{shown}");
    let text = home.read("a.pgn");
    assert!(text.starts_with(FIRST) && text.contains("Sicilian") && text.contains("d6"), "{text}");
    assert_eq!((text.matches("[Event ").count(), count_files(&home.0)), (2, 2), "{text}");
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn a_game_outlasts_its_terminal() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/closed_terminal.py");
    let run =
        finish(Home::new("closed-terminal").with(Command::new("python3")).args([script, crate::PROGRAM]));
    assert_eq!(run.status, 0, "{}", run.err);
}

#[test]
fn a_killed_game_has_every_move_that_was_not_taken_back() {
    let home = Home::new("killed-late");
    let (child, fen) = home.start("chess --side=both", "e4\ne5\nNf3\nundo\nNc3\nNc6\nBb5\n");
    kill(child);
    assert!(fen.starts_with("r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/2N5/"), "{fen}");
    assert!(home.play("chess --resume", "fen\n").out.contains(&fen));
}

#[test]
fn a_game_without_its_closing_star_is_saved_with_one() {
    let home = Home::new("unclosed");
    home.write("open.pgn", "[Event \"Cut off\"]\n\n1. e4 e5\n");
    home.play("chess --side both", "load open.pgn\nsave closed.pgn\n");
    assert!(fs::read_to_string(home.0.join("closed.pgn")).unwrap().trim_end().ends_with("e5 *"));
}
