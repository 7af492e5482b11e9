//! One owner, clean stops, backups and stored ends.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rusqlite::Connection;
use serde_json::json;

use crate::client::moves_of;
use crate::{Served, run, scratch};

#[cfg(unix)]
#[test]
fn a_second_server_says_where_the_first_is() {
    use std::os::unix::fs::symlink;
    let data = scratch("owner");
    let beside = |name| data.with_file_name(name);
    // The first comes through a link to a file that does not exist yet.
    symlink(&data, beside("link")).unwrap();
    symlink(".", beside("folder")).unwrap();
    let first = Served::start(&beside("link"));
    let game = first.create("chess");
    first.play(&game, "e4");
    let port = first.0.port().to_string();
    for path in
        [data.clone(), beside("link"), beside("folder/./games.sqlite"), beside("../server-owner/link")]
    {
        let complaint = run(&["serve", "--port", &port], &path).unwrap_err();
        assert!(complaint.contains(&format!("running at http://{}/", first.0)), "{complaint}");
    }
    std::fs::hard_link(&data, beside("twin")).unwrap();
    let complaint = run(&["serve", "--port", "0"], &beside("twin")).unwrap_err();
    assert!(complaint.contains("another program has it open"), "{complaint}");
    first.play(&game, "e5");

    assert!(!first.stop("KILL"));
    assert_eq!(moves_of(&Served::start(&data).state(&game)), ["e2e4", "e7e5"]);
}

#[cfg(unix)]
#[test]
fn a_stopped_server_leaves_everything_in_one_file() {
    for signal in ["INT", "TERM"] {
        let data = scratch(&format!("stop-{signal}"));
        let server = Served::start(&data);
        let game = server.create("chess");
        server.play(&game, "e4 e5 Nf3");
        let mut playtest = server.socket("rules/shogi/playtest");
        assert_eq!(playtest.receive()["type"], "progress");
        let _open = (server.watch(&game), server.connect("GET / HT"));
        assert!(server.stop(signal));

        let copy = data.with_file_name("copy.sqlite");
        std::fs::copy(&data, &copy).unwrap();
        assert_eq!(moves_of(&Served::start(&copy).state(&game)), ["e2e4", "e7e5", "g1f3"]);
    }
}

#[test]
fn a_backup_has_all_that_was_acknowledged_and_replaces_nothing() {
    let data = scratch("backup");
    let back_up = |name: &str| run(&["backup", data.with_file_name(name).to_str().unwrap()], &data);
    assert!(back_up("copy").unwrap_err().contains("cannot open") && !data.exists());
    let server = Served::start(&data);
    let game = server.create("chess");
    server.play(&game, "d4 d5");
    let is_done = AtomicBool::new(false);
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                server.play(&server.create("chess"), "e4");
            }
        });
        let outcome = back_up("copy");
        is_done.store(true, Relaxed);
        outcome
    });
    outcome.unwrap();

    let copy = std::fs::read(data.with_file_name("copy")).unwrap();
    for name in ["copy", "games.sqlite", "games.sqlite-wal", "games.sqlite-journal", "missing/copy", ".."] {
        assert!(back_up(name).unwrap_err().contains("cannot back up"), "{name}");
    }
    assert!(std::fs::read(data.with_file_name("copy")).unwrap() == copy);
    server.play(&game, "c4");
    assert_eq!(moves_of(&Served::start(&data.with_file_name("copy")).state(&game)), ["d2d4", "d7d5"]);
}

#[test]
fn a_backup_that_fails_leaves_no_file() {
    let data = scratch("failed-backup");
    drop(Served::start(&data));
    let db = Connection::open(&data).unwrap();
    let query = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'moves'";
    let table: u32 = db.query_row(query, [], |row| row.get(0)).unwrap();
    drop(db);
    let mut bytes = std::fs::read(&data).unwrap();
    bytes[table as usize..][..100].fill(0xff);
    std::fs::write(&data, bytes).unwrap();
    let folder = data.with_file_name("backups");
    std::fs::create_dir(&folder).unwrap();
    assert!(
        run(&["backup", folder.join("copy").to_str().unwrap()], &data)
            .unwrap_err()
            .contains("cannot back up")
    );
    assert_eq!(folder.read_dir().unwrap().count(), 0);
}

#[test]
fn a_file_that_is_newer_or_foreign_is_refused_untouched() {
    for (change, complaint) in [
        ("PRAGMA user_version = 99", "schema version 99"),
        ("UPDATE definitions SET format = 99", "in format 99"),
        ("PRAGMA application_id = 7", "another program"),
    ] {
        let data = scratch("newer");
        Served::start(&data).create("chess");
        Connection::open(&data).unwrap().execute_batch(change).unwrap();
        let bytes = std::fs::read(&data).unwrap();
        assert!(run(&["serve", "--port", "0"], &data).unwrap_err().contains(complaint));
        assert!(run(&["designs", "--withdraw", "key"], &data).unwrap_err().contains(complaint));
        assert!(std::fs::read(&data).unwrap() == bytes);
    }
}

#[test]
fn a_finished_game_keeps_its_result_when_the_rules_change() {
    let data = scratch("ends");
    let server = Served::start(&data);
    let design = json!({ "text": "extends = 'chess'\nending.repetition.count = 2" });
    let rules = server.post("designs", design)["rules"].take();
    let options = |pgn| json!({ "rules": rules, "opponent": "local", "pgn": pgn });
    let [played, resumed, imported] =
        ["1. Nf3", "1. Nf3", "1. Nf3 Nf6 2. Ng1 Ng8"].map(|pgn| server.post("games", options(pgn)));
    server.play(&played, "Nf6 Ng1 Ng8");
    server.play(&resumed, "Nf6 Ng1 Ng8");
    server.send(&resumed, json!({ "type": "offer", "of": "take-back", "token": resumed["token"] }));
    let result = server.state(&imported)["now"]["result"].take();
    assert_eq!(result["reason"], "repetition");
    drop(server);

    // This stands for a later release that counts repetitions in another way.
    let change = "UPDATE definitions SET toml = 'extends = \"chess\"'";
    Connection::open(&data).unwrap().execute_batch(change).unwrap();
    let server = Served::start(&data);
    assert_eq!(server.state(&played)["now"]["result"], result);
    assert_eq!(server.state(&imported)["now"]["result"], result);
    server.play(&resumed, "e5");
}
