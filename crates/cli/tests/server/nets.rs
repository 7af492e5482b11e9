//! The server reads the folder of nets for each search.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use nightrider::Rules;
use nightrider_lab::nets::Store;
use serde_json::json;

use crate::client::text;
use crate::{Served, command, scratch};

#[test]
fn a_damaged_net_is_reported_to_the_operator_and_the_game_goes_on() {
    let data = scratch("damaged-net");
    let store = Store { folder: data.parent().map(Into::into) };
    let mut serve = command(&["serve", "--port", "0"], &data);
    let mut server = Served::run(serve.env("NIGHTRIDER_NETS", data.parent().unwrap()).stderr(Stdio::piped()));
    std::fs::write(store.path(&Rules::named("chess").unwrap()).unwrap(), "no net").unwrap();

    let game = server.post("games", json!({ "rules": "chess", "opponent": "computer", "side": "white" }));
    let hint = server
        .post(&format!("games/{}", text(&game["id"])), json!({ "type": "hint", "token": game["token"] }));
    assert_eq!(hint["type"], "hint");
    let log = BufReader::new(server.child.stderr.take().unwrap());
    drop(server);
    assert!(log.lines().any(|line| line.unwrap().contains("is damaged")));
}
