use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::{command, file, run};

const CAMELS: &str = "extends = 'chess'\n[pieces]\nn = { name = 'Camel', moves = 'C' }\n";

#[test]
fn games_lists_the_catalogue() {
    let games = run(&["games", "--json"]).json();
    let xiangqi = games.as_array().unwrap().iter().find(|game| game["name"] == "xiangqi").unwrap();
    assert_eq!((&xiangqi["files"], &xiangqi["ranks"]), (&json!(9), &json!(10)));
    assert!(run(&["games"]).out.contains("terachess"));
}

#[test]
fn moves_reports_the_state_of_the_game() {
    let mate = run(&["moves", "CHESS", "--json", "--moves", "1. f3 e7e5 2.g4 Qh4#"]).json();
    let fen = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    assert_eq!(
        mate,
        json!({"fen": fen, "check": true, "result": "0-1", "reason": "checkmate", "claim": null, "dead": false, "over": true, "moves": []})
    );
    let bare = run(&["moves", "chess", "--json", "--fen", "7k/8/8/8/8/8/8/K7 w - - 100 90"]).json();
    assert_eq!(
        (&bare["result"], &bare["claim"], &bare["dead"]),
        (&json!("*"), &json!("1/2-1/2"), &json!(true))
    );
    assert_eq!(bare["moves"][0], json!({"uci": "a1a2", "san": "Ka2"}));
    assert!(run(&["moves", "xiangqi", "--moves", "C2=5", "--notation", "wxf"]).out.contains("H8+7"));
}

#[test]
fn perft_counts_alike_however_it_is_divided() {
    assert_eq!(run(&["perft", "chess", "0"]).out, "1\n");
    assert_eq!(run(&["perft", "chess", "5", "--threads", "3", "--json"]).json()["nodes"], 4_865_609);
    assert!(run(&["perft", "chess", "3", "--divide"]).out.contains("e2e4: 600\n"));
    assert_eq!(run(&["perft", "marad", "1"]).out, "128\n");
}

#[test]
fn show_draws_boards_hands_and_pictures() {
    let shown = run(&["show", "crazyhouse", "--moves", "e4 d5 exd5"]).out;
    assert!(shown.contains(" 5  .  .  .  P  .  .  .  . ") && shown.contains("White: P in hand"), "{shown}");
    for (name, start) in [("board.svg", &b"<svg"[..]), ("board.png", b"\x89PNG")] {
        let path = file(name, "");
        assert_eq!(run(&["show", "minishogi", "--out", &path]).status, 0);
        assert!(std::fs::read(path).unwrap().starts_with(start));
    }
}

#[test]
fn games_come_from_files_however_they_were_saved() {
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(CAMELS.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let ini = file("camels.ini", "[camels:chess]\ncustomPiece1 = n:C\n[broken:chess]\nmaxRnak = 9\n");
    let converted = file("converted.toml", run(&["convert", &ini, "camels"]).out);
    for game in [file("camels.toml", CAMELS), file("wide.toml", utf16), "Camels".into(), converted] {
        assert!(run(&["moves", &game, "--rules", &ini]).out.contains("b1c4"), "{game}");
    }
    assert!(run(&["moves", &ini]).err.contains("holds 2 games"));
}

#[test]
fn check_shows_every_fault_at_its_line() {
    assert_eq!(run(&["check", &file("sound.toml", CAMELS)]).status, 0);
    let checked =
        run(&["check", &file("faulty.toml", "extends = 'chess'\ntitel = 'x'\n[pieces]\nn.moves = 'N?'\n")]);
    assert_eq!(checked.status, 1);
    for part in ["faulty.toml:2:1", "did you mean `title`", "faulty.toml:4:", "2 faults"] {
        assert!(checked.out.contains(part), "{}", checked.out);
    }
}

#[test]
fn unusable_input_exits_with_2_and_a_reason() {
    for (args, reason) in [
        (&["moves", "xianqi"][..], "did you mean `xiangqi`"),
        (&["moves", "missing.toml"], "cannot read missing.toml"),
        (&["moves", "chess", "--fen", "8/8"], "8 ranks"),
        (&["moves", "chess", "--fen", ""], "empty"),
        (&["moves", "chess", "--moves", "e4 e4"], "move 2 of --moves"),
        (&["perft", "chess", "1", "--threads", "0"], "--threads"),
        (&["show", "chess", "--out", "board.gif"], ".svg or .png"),
        (&["pgn", "missing.pgn"], "cannot read"),
    ] {
        let refused = run(args);
        assert!(
            refused.status == 2 && refused.out.is_empty() && refused.err.contains(reason),
            "{}",
            refused.err
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&["games"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_file_named_without_its_extension_is_suggested() {
    file("bare-name.toml", CAMELS);
    let output = command(&["show", "bare-name"]).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("did you mean the file `bare-name.toml`?"));
}

#[test]
fn serve_shows_the_faults_of_its_files() {
    let (game, data) =
        (file("served.toml", "extends = 'chesss'"), format!("{}/served.sqlite", env!("CARGO_TARGET_TMPDIR")));
    let mut serve = command(&["serve", &game, "--port=0", "--data", &data]);
    let mut server = serve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next();
    server.kill().unwrap();
    let messages = String::from_utf8(server.wait_with_output().unwrap().stderr).unwrap();
    assert!(address.is_some() && messages.contains("did you mean `chess`?"), "{messages}");
}

#[test]
fn check_shows_what_slows_a_game() {
    let game = crate::file("slow.toml", "extends = 'atomic'\npieces.n.moves = 'NcaK'");
    let out = run(&["check", "--speed", &game]).out;
    let lines: Vec<_> =
        out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[1..3], ["Knight slow traced leg by leg", "`caK`: it captures on the way"], "{out}");
    assert!(out.contains("because of `blasts`"), "{out}");
}
