//! The limits of docs/limits.md, each from both sides.

use std::io::Write;
use std::process::{Command, Stdio};

use nightrider::{Rules, betza};
use nightrider_import::Library;
use serde_json::{Value, json};

use crate::client::{request, start};
use crate::{export, load};

/// The size `limit` is accepted, and the next is refused with a message that has the `words`.
#[track_caller]
fn assert_limit<T>(limit: usize, words: &str, attempt: impl Fn(usize) -> Result<T, String>) {
    assert_eq!(attempt(limit).err(), None);
    let error = attempt(limit + 1).err().expect("past the limit");
    assert!(error.contains(words), "{error}");
}

fn chess_with(lines: &str) -> Result<Rules, String> {
    load("g.toml", &format!("extends = 'chess'\n{lines}"))
}

/// A name of letters alone.
fn name(number: usize) -> String {
    format!("{number:02}").bytes().map(|digit| char::from(digit - b'0' + b'p')).collect()
}

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn padded(text: &str, bytes: usize) -> String {
    text.to_owned() + &" ".repeat(bytes - text.len())
}

#[test]
fn games() {
    assert_limit(26, "26x26", |n| load("g.toml", &format!("board = '{n}x1'\nstart = '{n}'\npieces.k = 'K'")));
    assert_limit(200, "200", |n| chess_with(&joined(n - 6, |at| format!("pieces.{} = 'W'\n", name(at)))));
    assert_limit(8, "1 to 8", |n| chess_with(&format!("pieces.{} = 'W'", "z".repeat(n))));
    assert_limit(8, "1 to 8", |n| chess_with(&format!("pieces.n.san = '{}'", "Z".repeat(n))));
    assert_limit(255, "255", |n| chess_with(&"[[goals]]\nwin = { leaves = 'd4' }\n".repeat(n)));
    assert_limit(255, "255", |n| chess_with(&format!("turn.die = {n}")));
    assert_limit(65_535, "65535", |n| chess_with(&format!("ending.quiet_moves = {n}")));
    let hand = |n| format!("k7/8/8/8/8/8/8/K7[{}] w", "N".repeat(n));
    let crazyhouse = Rules::named("crazyhouse").unwrap();
    assert_limit(65_535, "in hand", |n| {
        crazyhouse.parse_fen(&hand(n), false).map_err(|error| error.to_string())
    });
}

#[test]
fn zones_nest_to_the_same_depth_in_either_order() {
    let link = |at| format!("zones.{} = '{}'\n", name(at + 1), name(at));
    // Every zone is checked as if something used it, so the last one here is that user.
    let base = format!("zones.{} = 'a1'\n", name(0));
    assert_limit(32, "limit of 32", |n| chess_with(&(base.clone() + &joined(n, link))));
    assert_limit(32, "limit of 32", |n| chess_with(&(joined(n, |at| link(n - 1 - at)) + &base)));
    assert!(chess_with("zones = { a = 'b', b = 'a' }").unwrap_err().contains("built from itself"));
}

#[test]
fn legs_are_counted_over_the_whole_game() {
    let thousand = format!("'{}W',", "af".repeat(249));
    let game =
        |n| load("g.toml", &format!("board = '1x1'\nstart = '1'\npieces.k.moves = [{}]", thousand.repeat(n)));
    assert_limit(200, "200000 legs", game);
}

#[test]
fn what_could_not_be_written_back_is_refused() {
    for san in ["", "+", "é", "a b", "1"] {
        assert!(chess_with(&format!("pieces.n.san = '{san}'")).unwrap_err().contains("SAN cannot have"));
    }
    assert!(
        chess_with("hands = { gating = true, unlimited = 'n' }").unwrap_err().contains("unlimited supply")
    );
    assert!(chess_with("ending.counting = { at_most = 3 }").unwrap_err().contains("needs `moves`"));
    let read =
        |game, fen| Rules::named(game).unwrap().parse_fen(fen, false).map(|position| position.full_fen());
    assert!(read("chess", "k7/8/8/8/8/8/8/K7 w count=1/4").unwrap_err().message.contains("no endgame count"));
    assert_eq!(
        read("makruk", "k7/8/8/8/8/8/8/K7 w count=1/0").unwrap(),
        "k7/8/8/8/8/8/8/K7 w - - 0 1 count=1/0"
    );
}

#[test]
fn royals_from_an_unlimited_supply_read_back() {
    let rules = chess_with("hands = { unlimited = 'k' }").unwrap();
    let mut position = rules.start();
    position.play(position.parse_move("K@e4").unwrap());
    assert_eq!(rules.parse_fen(&position.fen(), false).unwrap().royals(nightrider::Side::White).len(), 2);
}

#[test]
fn xbetza() {
    let parse = |text: String| betza::parse(&text).map_err(|error| error.message);
    assert_limit(2000, "2000", |n| parse("mW".repeat(n)));
    assert_limit(16, "16", |n| parse("(af)1".repeat(n) + "W"));
    assert_limit(7, "25", |n| parse(format!("F{}", "X".repeat(n + 1))));
    assert_limit(1, "256 paths", |n| parse(format!("nZ{}Y", "X".repeat(n))));
    // Four directions make each of these terms about a thousand legs.
    assert_limit(20, "20000 legs", |n| parse(joined(n, |at| "af".repeat(249 - at) + "W")));
    assert!(parse("m".repeat(33) + "W").unwrap_err().contains("32 letters"));
    let long_term = "af".repeat(9) + "mW";
    assert_limit(20_000, "20000 characters", |n| parse(long_term.repeat(1000) + &"W".repeat(n - 20_000)));
}

#[test]
fn files() {
    assert_limit(1 << 20, "1048576 bytes", |n| load("g.toml", &padded("extends = 'chess'", n)));
    assert_limit(4 << 20, "4194304 bytes", |n| load("games.ini", &padded("[g:chess]\n", n)));
    assert_limit(256 << 10, "262144 bytes", |n| load("g.txt", &(padded("king::::e1", n - 7) + "royal=1")));
    assert_limit(1000, "1000", |n| load("g.txt", &format!("knight:N:::a1:{n}\nking::::e1")));
    assert_limit(2000, "2000", |n| {
        load("g.txt", &format!("promoChoice={}\npawn::::a2\nking::::e1", "K".repeat(n)))
    });
    assert_limit(90, "customPiece", |n| load("games.ini", &format!("[g:chess]\ncustomPiece{n} = a:W")));
    let heirs = |n| joined(n, |at| format!("[g{}:g{at}]\n", at + 1));
    assert_limit(10_000, "10000 games", |n| {
        load("games.ini", &format!("[g0:chess]\n{}[g:g{}]", heirs(n - 2), n - 2))
    });
    assert_limit(32, "32 games", |n| {
        let mut library = Library::new();
        library.add("g1.toml", "extends = 'chess'");
        (1..n).for_each(|at| library.add(&format!("g{}.toml", at + 1), &format!("extends = 'g{at}'")));
        library.load(&format!("g{n}")).map_err(|error| error.to_string())
    });
}

#[test]
fn pgn() {
    assert_limit(1000, "1000 tags", |n| {
        export((joined(n, |at| format!("[T{at} \"\"]\n\n")) + "e4 *").as_bytes())
    });
    assert_limit(16 << 20, "16777216 bytes", |n| {
        export(format!("e4 {{{}}} *", "x".repeat(n - 10)).as_bytes())
    });
}

#[test]
fn protocol_lines() {
    assert_limit(1 << 20, "1048576 bytes", |n| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nightrider"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.take().unwrap(), "{}", padded("isready", n - 1)).unwrap();
        let answer = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        if answer == "readyok\n" { Ok(()) } else { Err(answer) }
    });
}

fn post(server: std::net::SocketAddr, path: &str, body: &str) -> Result<Value, String> {
    let answer = request(server, path, body);
    if answer["type"] == "error" { Err(answer.to_string()) } else { Ok(answer) }
}

#[test]
fn server_requests() {
    let server = start("limits-requests");
    let create =
        |bytes| post(server, "/api/games", &padded(r#"{"rules": "chess", "opponent": "local"}"#, bytes));
    assert_limit(1 << 20, "1048576 bytes", create);
    let game = format!("/api/games/{}", create(100).unwrap()["id"].as_str().unwrap());
    assert_limit(16 << 10, "16384 bytes", |n| post(server, &game, &padded(r#"{"type": "state"}"#, n)));
    assert_limit(10_000, "10000 moves", |n| {
        let pgn = joined(n, |ply| ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "][ply % 4].into());
        post(server, "/api/games", &json!({ "pgn": pgn }).to_string())
    });
    let fits_only_as_typed = format!("extends = 'chess'\ntitle = '{}'", "x".repeat((1 << 20) - 100));
    let refusal =
        post(server, "/api/designs", &json!({ "text": fits_only_as_typed }).to_string()).unwrap_err();
    assert!(refusal.contains("written out in full"), "{refusal}");
}

#[test]
fn a_client_that_has_stored_its_fill_keeps_its_games() {
    let server = start("limits-store");
    let game = post(server, "/api/games", r#"{"rules": "chess", "opponent": "local"}"#).unwrap();
    let design =
        json!({ "text": format!("extends = 'chess'\ntitle = '{}'", "x".repeat(1_000_000)) }).to_string();
    let (saved, refusal) =
        (0..100).find_map(|saved| Some((saved, post(server, "/api/designs", &design).err()?))).unwrap();
    assert!(saved >= 49 && refusal.contains("limit of new games and designs"), "{saved}: {refusal}");
    let play = json!({ "type": "move", "token": game["token"], "version": 0, "move": "e4" }).to_string();
    assert_eq!(
        post(server, &format!("/api/games/{}", game["id"].as_str().unwrap()), &play).unwrap()["type"],
        "done"
    );
}
