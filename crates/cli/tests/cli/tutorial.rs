//! Follows docs/tutorial.md as its reader would.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{command, file};

const GAME: &str = "lantern.toml";

#[test]
fn the_tutorial_shows_what_the_commands_print() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/tutorial.md")).unwrap();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial");
    fs::create_dir_all(&folder).unwrap();
    let (mut definition, mut commands) = (Vec::new(), 0);
    for block in page.replace("\r\n", "\n").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml", text) => {
                text.lines().for_each(|line| edit(&mut definition, line));
                fs::write(folder.join(GAME), definition.join("\n") + "\n").unwrap();
            }
            ("console", text) => {
                for example in text.split("$ nightrider ").skip(1) {
                    check(example, &folder);
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    assert!(commands >= 9);
}

/// A line replaces the one with the same key, and otherwise goes at the end.
fn edit(definition: &mut Vec<String>, line: &str) {
    let key = |line: &str| line.split_once(" = ").map(|(key, _)| key.to_owned());
    match definition.iter().position(|old| key(old).is_some() && key(old) == key(line)) {
        Some(index) => definition[index] = line.into(),
        None => definition.push(line.into()),
    }
}

/// The lines under a command must be printed, in their order.
fn check(example: &str, folder: &Path) {
    let (line, shown) = example.split_once('\n').unwrap();
    let args: Vec<_> = line.split(' ').collect();
    let mut program = command(&args);
    program.current_dir(folder);
    let (mut shown, mut typed) =
        (shown.lines().filter(|line| *line != "...").collect::<Vec<_>>(), String::new());
    match args[0] {
        "serve" => return assert!(front_page(program).contains("/rules/lantern")),
        "playtest" => _ = program.arg("--games=40"),
        // The computer's moves are not the page's concern, and a pipe gets no prompts.
        "play" => shown.retain(|line| match line.split_once("> ") {
            Some((_, input)) => {
                typed += &format!("{input}\n");
                false
            }
            None => !line.starts_with("Black plays"),
        }),
        _ => {}
    }
    let output = program.stdin(File::open(file("tutorial.txt", typed)).unwrap()).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    // A play-test's figures change with the number of games, and with every change to the player.
    let is_figure = |c: char| args[0] == "playtest" && (c.is_ascii_digit() || c == ' ');
    let plain = |line: &str| line.trim_end().replace(is_figure, "");
    let mut lines = printed.lines().map(plain);
    for expected in shown {
        assert!(
            lines.any(|line| line == plain(expected)),
            "`{line}` did not print\n{expected}\nin\n{printed}"
        );
    }
}

fn front_page(mut serve: Command) -> String {
    let mut server = serve.args(["--port=0", "--data=games.sqlite"]).stdout(Stdio::piped()).spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut page = String::new();
    let read = TcpStream::connect(address.trim_start_matches("http://").trim_end_matches('/')).and_then(
        |mut stream| {
            stream.write_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
            stream.read_to_string(&mut page)
        },
    );
    server.kill().unwrap();
    server.wait().unwrap();
    read.unwrap();
    page
}
