//! What a saved design shows, and its withdrawal.

use serde_json::{Value, json};

use crate::client::{Client, text};
use crate::{Served, run, scratch};

const INI: &str = "# SECRET plans\n[secret:chess]\ncustomPiece1 = b:Z\n\n[camels:secret] \n# SECRET\ncustomPiece2 = n:C\n\
    [secret-too:chess]\n";
const TOML: &str = "# SECRET\nextends = 'chess' # SECRET\npieces.n.moves = 'NN'\n";
const DIAGRAM: &str =
    "<p>SECRET</p><div class=\"idiagram\">\nfiles=6\nranks=6\nrook::::a1\nking::K::d1\n</div>";

fn withdraw(server: &Client, rules: &Value, token: &Value) -> Value {
    server.post("designs/withdraw", json!({ "rules": rules, "token": token }))
}

fn status(server: &Client, path: &str, saved: &Value) -> u16 {
    server.get(&path.replace("KEY", text(&saved["rules"]))).0
}

#[test]
fn only_the_chosen_game_is_stored_and_shown() {
    let data = scratch("sharing");
    let server = Served::start(&data);
    for design in
        [json!({ "text": INI, "game": "camels" }), json!({ "text": TOML }), json!({ "text": DIAGRAM })]
    {
        let saved = server.post("designs", design.clone());
        let (_, page) = server.get(&format!("/design?from={}", text(&saved["rules"])));
        assert!(!page.to_lowercase().contains("secret"), "{page}");

        let field = page.split_once("</textarea>").unwrap().0.rsplit_once('>').unwrap().1;
        let rules = |design| server.post("designs/check", design)["rules"].take();
        let shown = rules(json!({ "text": field.replace("&quot;", "\"") }));
        assert!(shown.is_string() && shown == rules(design), "{field}");
    }
    for file in [data.clone(), data.with_file_name("games.sqlite-wal")] {
        let stored = String::from_utf8_lossy(&std::fs::read(file).unwrap()).to_lowercase();
        assert!(!stored.contains("secret"));
    }
}

#[test]
fn a_withdrawn_design_is_gone_but_its_games_go_on() {
    let data = scratch("withdrawal");
    let mut server = Served::start(&data);
    let [saved, unplayed] = [(); 2].map(|()| server.post("designs", json!({ "text": TOML })));
    let (key, token) = (&saved["rules"], &saved["token"]);
    let game = server.create(text(key));
    assert_eq!(withdraw(&server, key, &game["token"])["code"], "forbidden");
    assert_eq!(withdraw(&server, &json!("chess"), token)["code"], "not-found");
    assert_eq!(status(&server, "/rules/KEY", &saved), 200);
    for design in [&saved, &saved, &unplayed] {
        assert_eq!(withdraw(&server, &design["rules"], &design["token"]), json!({}));
    }

    for moves in ["b1d5", "e7e6"] {
        for path in ["/rules/KEY", "/design?from=KEY", "/pictures/KEY"] {
            assert_eq!(status(&server, path, &saved), 404, "{path}");
        }
        assert_eq!(server.create(text(key))["message"], "this design has been withdrawn");
        let pgn = format!("[Variant {key}]\n\n1. e4 *");
        assert_eq!(server.post("games", json!({ "pgn": pgn }))["code"], "not-found");
        assert_eq!(server.socket(&format!("rules/{}/playtest", text(key))).receive()["type"], "error");
        assert_eq!(status(&server, "/api/rules/KEY/look", &unplayed), 404);

        assert_eq!(status(&server, "/api/rules/KEY/look", &saved), 200);
        assert_eq!(server.get(&format!("/play/{}", text(&game["id"]))).0, 200);
        server.play(&game, moves);
        drop(server);
        server = Served::start(&data);
    }
    assert!(run(&["designs", "--text", text(key)], &data).unwrap().contains("NN"));
}

#[test]
fn each_author_of_one_text_has_a_link_of_their_own() {
    let server = Served::start(&scratch("authors"));
    let save = |text: &str, token: &Value| server.post("designs", json!({ "text": text, "token": token }));
    let (first, second) = (save(TOML, &Value::Null), save(TOML, &Value::Null));
    assert_eq!(save(TOML, &first["token"]), first);
    assert_eq!(save(TOML, &json!("guess"))["code"], "invalid");
    let edited = save(&TOML.replace("NN", "CC"), &first["token"]);
    assert_eq!(edited["token"], first["token"]);

    assert_eq!(withdraw(&server, &first["rules"], &second["token"])["code"], "forbidden");
    withdraw(&server, &first["rules"], &first["token"]);
    let again = save(TOML, &first["token"]);
    assert_eq!(
        [&first, &second, &edited, &again].map(|saved| status(&server, "/rules/KEY", saved)),
        [404, 200, 200, 200]
    );

    // Nobody can withdraw a listed game by saving its text.
    let listed = json!({ "rules": server.state(&server.create("chess"))["rules"] });
    let copy = save(&nightrider::catalog::source("chess").unwrap(), &Value::Null);
    withdraw(&server, &copy["rules"], &copy["token"]);
    assert_eq!(withdraw(&server, &listed["rules"], &copy["token"])["code"], "not-found");
    assert_eq!(status(&server, "/rules/KEY", &listed), 200);
}

#[test]
fn a_game_that_the_text_lacks_shares_no_other() {
    let server = Served::start(&scratch("sharing-unknown"));
    assert_eq!(server.post("designs", json!({ "text": INI, "game": "Camels" }))["code"], "invalid");
}
