//! What every command that writes a file promises. The tests need links, permissions and a shell.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::{Run, command, finish, folder, with_small_files};

const GAME: &str = "name = \"mine\"\nextends = \"losalamos\"\n";
const PLAYTEST: &str = "playtest losalamos --games=1 --nodes=20 --max-plies=6";
const MATCH: &str = "match losalamos --first=random --second=random --games=2 --max-plies=6";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn run_in(folder: &Path, line: &str) -> Run {
    finish(command(&words(line)).current_dir(folder))
}

#[test]
fn an_input_is_refused_as_an_output_before_any_game_is_played() {
    let folder = folder("inputs");
    fs::write(folder.join("my.toml"), GAME).unwrap();
    symlink("my.toml", folder.join("soft.svg")).unwrap();
    fs::hard_link(folder.join("my.toml"), folder.join("hard.svg")).unwrap();
    assert_eq!(run_in(&folder, &format!("{PLAYTEST} --save 1.json")).status, 0);
    for line in [
        "playtest --games=99999999 --html my.toml my.toml",
        "playtest --games=99999999 --save ./soft.svg --rules my.toml mine",
        "playtest --html 1.json --merge 1.json",
        "match my.toml --games=99999999 --pgn hard.svg",
        "show my.toml --out soft.svg",
        "piece N --rules my.toml --out hard.svg",
    ] {
        let run = run_in(&folder, line);
        assert!(run.status == 2 && run.err.contains("would change the input"), "{line}: {}", run.err);
    }
    assert_eq!(fs::read_to_string(folder.join("my.toml")).unwrap(), GAME);
    for (line, reason) in [
        ("playtest chess --games=99999999 --save both --html ./both", "the same file"),
        ("match chess --games=99999999 --pgn nowhere/games.pgn", "cannot write nowhere/games.pgn"),
    ] {
        let run = run_in(&folder, line);
        assert!(run.status == 2 && run.err.contains(reason), "{line}: {}", run.err);
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let folder = folder("failures");
    for line in [
        "show chess --out",
        "piece N --out",
        &format!("{PLAYTEST} --html"),
        &format!("{PLAYTEST} --save"),
        "match chess --first=random --second=random --games=1 --pgn",
    ] {
        fs::write(folder.join("old.svg"), "precious").unwrap();
        let run = finish(with_small_files(&words(line)).arg("old.svg").current_dir(&folder));
        assert!(run.status == 2 && run.err.contains("cannot write old.svg"), "{line}: {}", run.err);
        assert_eq!(fs::read_to_string(folder.join("old.svg")).unwrap(), "precious", "{line}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{line}");
    }
}

#[test]
fn links_and_permissions_stay() {
    let folder = folder("links");
    let real = folder.join("real.svg");
    symlink("real.svg", folder.join("link.svg")).unwrap();
    assert_eq!(run_in(&folder, "show shogi --out link.svg").status, 0);
    let first = fs::read(&real).unwrap();
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    assert_eq!(run_in(&folder, "show chess --out link.svg").status, 0);
    assert!(folder.join("link.svg").is_symlink() && fs::read(&real).unwrap() != first);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn standard_output_can_be_named_whether_it_is_a_pipe_or_a_file() {
    let folder = folder("streams");
    let line = format!("{MATCH} --json --pgn /dev/stdout");
    let redirected = folder.join("all.txt");
    assert!(command(&words(&line)).stdout(File::create(&redirected).unwrap()).status().unwrap().success());
    for text in [run_in(&folder, &line).out, fs::read_to_string(redirected).unwrap()] {
        assert!(text.matches("[Event ").count() == 2 && text.contains("\"draws\""), "{text}");
    }
}

#[test]
fn matches_add_to_a_file_even_at_the_same_time() {
    let folder = folder("appending");
    fs::write(folder.join("games.pgn"), "1. e4 e5 1-0").unwrap();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(run_in(&folder, &format!("{MATCH} --pgn games.pgn")).status, 0));
        }
    });
    assert!(fs::read_to_string(folder.join("games.pgn")).unwrap().starts_with("1. e4 e5 1-0\n\n[Event "));
    assert_eq!(run_in(&folder, "pgn games.pgn").err, "7 games, 0 bad\n");
}
