//! Damaged requests to a server in this process. Each must get an answer, and none may be the server's fault.

use std::net::SocketAddr;

use nightrider::Rng;
use serde_json::{Value, json};

use super::mutate::{mutate, pick};
use super::{Case, fuzz, invent};
use crate::client::{Socket, request, start};

const MESSAGES: &str = "state|test|history|pgn|join|seat|move|move|move|move|offer|decline";

fn ask(case: &Case, server: SocketAddr, path: &str, body: &str) -> Value {
    case.note(&format!("{path}\n{body}"));
    request(server, path, body)
}

/// Damages one value, or else the JSON itself.
fn damage(rng: &mut Rng, message: &Value) -> String {
    let (mut message, whole) = (message.clone(), message.to_string());
    match rng.choice(message.as_object_mut().unwrap().values_mut().collect::<Vec<_>>()) {
        Some(Value::String(text)) if rng.u8(..4) > 0 => *text = mutate(rng, text, &whole),
        _ => return mutate(rng, &whole, "null [] {} true -1"),
    }
    message.to_string()
}

#[test]
fn game_messages() {
    let server = start("fuzz-games");
    fuzz("messages", 10, |case| {
        let rules = case.catalogue_game();
        let (fen, pgn) = (rules.start().fen(), nightrider::Game::new(rules.start()).to_pgn(&[]));
        let plain = json!({ "rules": rules.name(), "opponent": "local", "level": 1, "side": "white" });
        for options in [&plain, &json!({ "rules": rules.name(), "fen": fen }), &json!({ "pgn": pgn })] {
            let body = damage(&mut case.rng, options);
            ask(case, server, "/api/games", &body);
        }
        let created = ask(case, server, "/api/games", &plain.to_string());
        let path = format!("/api/games/{}", created["id"].as_str().unwrap());
        let (mut socket, mut done) = (Socket::open(server, &format!("{path}/socket")), false);
        for _ in 0..25 {
            let now = socket.ask(r#"{"type": "state"}"#)["now"].take();
            let legal =
                now["legal"].as_array().and_then(|legal| case.rng.choice(legal)).unwrap_or(&Value::Null);
            let message = json!({
                "type": pick(&mut case.rng, MESSAGES), "token": created["token"], "id": 1, "version": now["version"],
                "move": legal["move"], "wall": legal["walls"][0], "square": "b1", "invitation": "x", "of": "take-back",
            });
            let text =
                if case.rng.u8(..3) > 0 { damage(&mut case.rng, &message) } else { message.to_string() };
            case.note(&format!("{}\n{text}", rules.name()));
            let reply = if case.rng.bool() { socket.ask(&text) } else { ask(case, server, &path, &text) };
            assert_ne!(reply["code"], "busy", "the game's task has ended");
            done |= reply["type"] == "done";
        }
        done
    });
}

#[test]
fn designs_and_pages() {
    let server = start("fuzz-designs");
    fuzz("designs", 10, |case| {
        let mut rules = case.catalogue_game();
        let mut game = json!({ "extends": rules.name() });
        for _ in 0..4 {
            invent::try_change(case, &mut game, &mut rules);
        }
        let design = json!({ "text": invent::toml(&game) });
        for path in ["/api/designs/check", "/api/designs/convert"] {
            let damaged = damage(&mut case.rng, &design);
            [damaged, design.to_string()].iter().for_each(|body| _ = ask(case, server, path, body));
        }
        let mut moves = json!([]);
        for _ in 0..4 {
            let tried = ask(
                case,
                server,
                "/api/designs/try",
                &json!({ "design": design, "moves": moves }).to_string(),
            );
            let legal =
                tried["legal"].as_array().and_then(|legal| case.rng.choice(legal)).unwrap_or(&Value::Null);
            let attempt = json!({ "design": design, "moves": tried["moves"], "move": legal["move"], "wall": legal["walls"][0] });
            let placement = json!({ "design": design, "board": tried["position"]["board"] });
            for (path, body) in [("/api/designs/try", &attempt), ("/api/designs/place", &placement)] {
                let body = damage(&mut case.rng, body);
                ask(case, server, path, &body);
            }
            moves = ask(case, server, "/api/designs/try", &attempt.to_string())["moves"].take();
        }
        let saved = ask(case, server, "/api/designs", &design.to_string());
        let key = saved["rules"].as_str().expect("the design loads");
        for path in ["/rules/KEY", "/api/rules/KEY/look?flipped=true", "/design?from=KEY", "/pictures/KEY"] {
            let path = path.replace("KEY", key);
            let damaged =
                mutate(&mut case.rng, &path, "%00 %ff %2F ../").replace(|c: char| c.is_control(), "");
            [damaged, path].iter().for_each(|path| _ = ask(case, server, path, ""));
        }
        moves.is_array()
    });
}
