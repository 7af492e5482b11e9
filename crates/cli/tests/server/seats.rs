//! Invitations, and requests that are sent again.

use serde_json::{Value, json};

use crate::client::{Client, moves_of};
use crate::{Served, scratch};

const SECRET: &str = "0123456789abcdef";
const OTHER_SECRET: &str = "fedcba9876543210";

/// A game of chess whose creator has White.
fn with_friend(client: &Client) -> Value {
    client.post("games", json!({ "rules": "chess", "opponent": "friend", "side": "white" }))
}

fn join(client: &Client, game: &Value, invitation: &Value, secret: &str) -> Value {
    client.send(game, json!({ "type": "join", "invitation": invitation, "secret": secret }))
}

/// `seat` is any reply that has a token.
fn ask(client: &Client, game: &Value, seat: &Value, kind: &str) -> Value {
    client.send(game, json!({ "type": kind, "token": seat["token"] }))
}

fn moving(seat: &Value, version: &Value, text: &Value) -> Value {
    json!({ "type": "move", "token": seat["token"], "version": version, "move": text })
}

#[test]
fn a_join_that_is_sent_again_seats_the_same_person_even_after_a_restart() {
    let data = scratch("join-again");
    let server = Served::start(&data);
    let game = with_friend(&server);
    let invitation = &game["invitation"];
    assert_eq!(join(&server, &game, invitation, "short")["code"], "invalid");
    let seat = join(&server, &game, invitation, SECRET);
    assert_eq!(seat["sides"], json!(["black"]));
    drop(server);
    let server = Served::start(&data);
    assert_eq!(join(&server, &game, invitation, SECRET), seat);
    assert_eq!(join(&server, &game, invitation, OTHER_SECRET)["code"], "forbidden");
    assert_eq!(server.state(&game)["now"]["guest"], "black");
}

#[test]
fn an_inviter_who_joins_keeps_their_seat_and_leaves_the_other_open() {
    let server = Served::start(&scratch("own-invitation"));
    let game = with_friend(&server);
    let own = json!({ "type": "join", "invitation": game["invitation"], "token": game["token"] });
    assert_eq!(
        server.send(&game, own),
        json!({ "type": "seat", "token": game["token"], "sides": ["white"] })
    );
    assert_eq!(join(&server, &game, &game["invitation"], SECRET)["sides"], json!(["black"]));
}

#[test]
fn an_invitation_is_made_anew_by_the_inviter_until_the_guest_has_played() {
    let data = scratch("invite-anew");
    let server = Served::start(&data);
    let game = with_friend(&server);
    let stranger = join(&server, &game, &game["invitation"], SECRET);
    for seat in [&stranger, &Value::Null] {
        assert_eq!(ask(&server, &game, seat, "invite")["code"], "forbidden");
    }
    server.play(&game, "e4");
    let (mut watcher, _) = server.watch(&game);
    let invitation = ask(&server, &game, &game, "invite")["invitation"].take();
    assert_eq!(watcher.receive()["now"]["seats"]["black"]["kind"], "open");
    assert_eq!(ask(&server, &game, &stranger, "seat")["sides"], json!([]));
    assert_eq!(join(&server, &game, &game["invitation"], SECRET)["code"], "forbidden");

    let friend = join(&server, &game, &invitation, OTHER_SECRET);
    assert_eq!(server.send(&game, moving(&friend, &json!(1), &json!("e5")))["type"], "done");
    drop(server);
    let server = Served::start(&data);
    assert_eq!(ask(&server, &game, &game, "invite")["code"], "forbidden");
    let local = server.create("chess");
    assert_eq!(ask(&server, &local, &local, "invite")["code"], "forbidden");
}

#[test]
fn a_move_that_is_sent_again_on_a_new_connection_is_played_once() {
    let server = Served::start(&scratch("move-again"));
    // One token holds both seats, and the same text would be a move for the other side too.
    let game = server.create("go");
    let pass = moving(&game, &json!(0), &json!("pass"));
    let ((mut dying, _), (mut watcher, _)) = (server.watch(&game), server.watch(&game));
    dying.send(pass.clone());
    assert_eq!(watcher.receive()["type"], "update");
    drop(dying);
    let (mut mended, _) = server.watch(&game);
    mended.send(pass);
    assert_eq!(mended.receive()["code"], "stale");
    assert_eq!(moves_of(&server.state(&game)).len(), 1);
}

#[test]
fn neither_a_take_back_nor_a_restart_gives_a_second_roll() {
    let data = scratch("dice");
    let mut server = Served::start(&data);
    let game = server.create("marad");
    let mut records = Vec::new();
    for _ in 0..2 {
        for _ in 0..24 {
            let now = server.state(&game)["now"].take();
            assert_eq!(
                server.send(&game, moving(&game, &now["version"], &now["legal"][0]["move"]))["type"],
                "done"
            );
        }
        records.push(server.state(&game)["record"].take());
        let take_back = json!({ "type": "offer", "of": "take-back", "token": game["token"] });
        while server.send(&game, take_back.clone())["type"] == "done" {}
        drop(server);
        server = Served::start(&data);
    }
    assert_eq!(records[0], records[1]);
}
