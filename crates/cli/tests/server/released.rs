//! A database that an earlier release wrote opens whole. `released/README.md` says what it holds.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::client::{Client, moves_of, text};
use crate::{Served, run, scratch};

/// A copy of the database, and what its release answered about it.
fn released(test: &str) -> (PathBuf, Value) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/server/released/605c0dd");
    let data = scratch(test);
    for name in ["games.sqlite", "games.sqlite-wal"] {
        std::fs::copy(folder.join(name), data.with_file_name(name)).unwrap();
    }
    (data, serde_json::from_slice(&std::fs::read(folder.join("answers.json")).unwrap()).unwrap())
}

/// Looks at the bytes of the database and its log, free pages included.
fn has_private_text(data: &Path) -> bool {
    [data, &data.with_file_name("games.sqlite-wal")].into_iter().any(|file| {
        let bytes = std::fs::read(file).unwrap_or_default();
        ["PRIVATE", "unpublished"].iter().any(|word| String::from_utf8_lossy(&bytes).contains(word))
    })
}

fn entries(answers: &Value) -> impl Iterator<Item = (&String, &Value)> {
    answers.as_object().unwrap().iter()
}

/// What must stay the same. A move's spelling and the later fields of a FEN may change.
fn essentials(entries: usize, fen: &Value, now: &Value) -> Value {
    let position: Vec<_> = text(fen).split(' ').take(2).collect();
    let seats = ["white", "black"].map(|side| [&now["seats"][side]["kind"], &now["seats"][side]["level"]]);
    json!({
        "entries": entries, "position": position, "version": now["version"], "seats": seats,
        "result": [now["result"]["score"], now["result"]["reason"]], "offer": [now["offer"]["of"], now["offer"]["by"]],
    })
}

fn assert_games_are_whole(server: &Client, answers: &Value) {
    let differences = entries(&answers["games"]).filter_map(|(name, game)| {
        let expected = essentials(text(&game["moves"]).split(' ').count(), &game["fen"], game);
        let state = server.state(game);
        let found = state["record"].as_array().map_or(state.clone(), |record| {
            essentials(record.len(), &record[record.len() - 1]["after"]["fen"], &state["now"])
        });
        (found != expected).then(|| format!("{name}:\n  was {expected}\n  is  {found}\n"))
    });
    let differences: String = differences.collect();
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn every_game_has_all_its_moves_and_its_result() {
    let (data, answers) = released("released-games");
    // The second server reads what the first has upgraded and stored.
    for _ in 0..2 {
        assert_games_are_whole(&Served::start(&data), &answers);
    }
}

#[test]
fn old_tokens_play_on_and_old_invitations_seat() {
    let (data, answers) = released("released-seats");
    let (server, games) = (Served::start(&data), &answers["games"]);
    let accept = |name: &str, of| {
        server.send(
            &games[name],
            json!({ "type": "offer", "of": of, "token": games[name]["tokens"]["black"] }),
        );
        server.state(&games[name])
    };
    assert_eq!(accept("draw offered", "draw")["now"]["result"]["reason"], "agreement");
    assert!(moves_of(&accept("take-back asked", "take-back")).is_empty());
    let invited = &games["invitation open"];
    let guest = server.send(invited, json!({ "type": "join", "invitation": invited["invitation"] }));
    assert_eq!(guest["sides"], json!(["black"]));

    let mut continued = Vec::new();
    for (name, game) in entries(games).filter(|(_, game)| game["result"].is_null() && game["offer"].is_null())
    {
        let state = server.state(game);
        let Some(last) = state["record"].as_array().and_then(|record| record.last()) else {
            panic!("{name}: {state}")
        };
        let token = game["tokens"].get(text(&last["after"]["turn"])).unwrap_or(&guest["token"]);
        let (version, legal) = (&state["now"]["version"], &state["now"]["legal"][0]);
        let message = json!({ "type": "move", "token": token, "version": version, "move": legal["move"], "wall": legal["walls"][0] });
        let reply = server.send(game, message);
        assert_eq!(reply["type"], "done", "{name}: {reply}");
        continued.push((name, game, moves_of(&state).len()));
    }
    drop(server);
    let server = Served::start(&data);
    assert!(continued.len() > 20);
    for (name, game, entries) in continued {
        assert!(moves_of(&server.state(game)).len() > entries, "{name}");
    }
}

#[test]
fn old_designs_keep_only_their_game_in_the_database() {
    let (data, answers) = released("released-designs");
    assert!(run(&["designs"], &data).unwrap_err().contains("earlier release"));
    // A deleted row leaves its text in free pages, as SQLite's own moving of rows can.
    let litter = "INSERT INTO definitions VALUES ('0', '', replace(hex(zeroblob(50000)), '00', 'PRIVATE'));
        DELETE FROM definitions WHERE key = '0'";
    Connection::open(&data).unwrap().execute_batch(litter).unwrap();
    assert!(has_private_text(&data));
    let server = Served::start(&data);
    let listed = run(&["designs"], &data).unwrap();
    for (name, design) in entries(&answers["designs"]) {
        let key = text(&design["key"]);
        for path in ["/design?from=KEY", "/rules/KEY", "/api/rules/KEY/look"] {
            let (status, page) = server.get(&path.replace("KEY", key));
            assert_eq!(status, 200, "{name}: {page}");
            assert!(!page.contains("PRIVATE") && !page.contains("unpublished"), "{name}: {page}");
        }
        assert!(server.create(key)["id"].is_string(), "{name}");
        assert!(listed.contains(key), "{name}");
        let set_aside = data.with_file_name("games.sqlite-pasted").join(format!("{key}.txt"));
        assert_eq!(std::fs::read_to_string(&set_aside).unwrap(), text(&design["text"]));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&set_aside.metadata().unwrap()) & 0o077, 0);
    }
    assert!(!has_private_text(&data));

    let (key, game) = (text(&answers["designs"]["ini"]["key"]), &answers["games"]["design in ini"]);
    let (_, page) = server.get(&format!("/design?from={key}"));
    assert!(
        page.contains("name = &quot;camels&quot;") && page.contains("extends = &quot;chess&quot;"),
        "{page}"
    );
    assert_eq!(server.post("designs/withdraw", json!({ "rules": key, "token": "" }))["code"], "forbidden");
    run(&["designs", "--withdraw", key], &data).unwrap();
    assert_eq!(server.get(&format!("/design?from={key}")).0, 404);
    assert_eq!(server.state(game)["rules"], key);
    assert!(run(&["designs"], &data).unwrap().contains(&format!("{key}  withdrawn      2 games  camels")));
    assert!(run(&["designs", "--withdraw", "nothing"], &data).unwrap_err().contains("no design has the key"));
}

#[test]
fn an_upgrade_happens_whole_or_not_at_all() {
    let (data, answers) = released("released-upgrade");
    let serve = || run(&["serve", "--port", "0"], &data).unwrap_err();
    let schema = |db: &Connection| -> (u32, String) {
        let query = "SELECT user_version, group_concat(sql) FROM pragma_user_version, sqlite_schema";
        db.query_row(query, [], |row| row.try_into()).unwrap()
    };
    // A server of that release has the file open like this, and takes no lock of ours.
    let db = Connection::open(&data).unwrap();
    // The upgrade will fail after it has changed the tables.
    db.execute_batch(
        "CREATE TRIGGER fault BEFORE UPDATE ON definitions BEGIN SELECT RAISE(ABORT, 'disk fault'); END",
    )
    .unwrap();
    let before = schema(&db);
    assert!(serve().contains("another program has it open"));
    drop(db);
    assert!(serve().contains("disk fault"));
    let db = Connection::open(&data).unwrap();
    assert_eq!(schema(&db), before);
    db.execute_batch("DROP TRIGGER fault").unwrap();
    drop(db);
    assert_eq!(moves_of(&Served::start(&data).state(&answers["games"]["only in the log"])), ["b2b3", "b7b6"]);
}

#[test]
fn a_backup_is_made_without_upgrading() {
    let (data, answers) = released("released-backup");
    let copy = data.with_file_name("copy.sqlite");
    run(&["backup", copy.to_str().unwrap()], &data).unwrap();
    assert!(run(&["designs"], &data).unwrap_err().contains("earlier release"));
    assert_eq!(moves_of(&Served::start(&copy).state(&answers["games"]["only in the log"])), ["b2b3", "b7b6"]);
}
