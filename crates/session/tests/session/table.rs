//! A table's answers to the messages of two players.

use nightrider::Side::{Black, White};
use nightrider::{BySide, Position, Rules, Side};
use nightrider_session::screen::protocol::Occupier;
use nightrider_session::screen::{Answer, SavedGame, Table, TableState};
use serde_json::{Value, json};

use crate::too_complex_after_h3h2;

pub fn saved(start: Position, moves: &str) -> SavedGame {
    SavedGame {
        rules_key: "key".into(),
        date: "2000.01.01".into(),
        start,
        moves: moves.split_whitespace().map(Into::into).collect(),
        result: None,
        seed: 1,
        seats: BySide::new(|_| Occupier::Person),
        state: TableState::default(),
    }
}

fn table(game: &str, moves: &str) -> Table {
    Table::open(saved(Rules::named(game).unwrap().start(), moves)).unwrap()
}

/// The type of the reply, or the code of the refusal.
pub fn send(table: &mut Table, sides: &[Side], request: Value) -> Value {
    match table.answer(serde_json::from_value(request).unwrap(), sides) {
        Ok(Answer::Reply(reply)) => json!(reply)["type"].take(),
        Ok(_) => panic!("no computer is seated"),
        Err(refusal) => json!(refusal.code),
    }
}

fn now(table: &Table) -> Value {
    json!(table.state())["now"].take()
}

fn take_back(kind: &str, version: impl Into<Option<u32>>) -> Value {
    json!({ "type": kind, "of": "take-back", "version": version.into() })
}

#[test]
fn after_a_win_a_request_is_shown_and_only_accept_grants_it() {
    let mut table = table("chess", "f3 e5 g4 Qh4");
    assert_eq!(send(&mut table, &[White], take_back("offer", 4)), "done");
    for version in [Some(4), None] {
        assert_eq!(send(&mut table, &[Black], take_back("offer", version)), "declined");
    }
    let shown = now(&table);
    assert_eq!(shown["offer"], json!({ "of": "take-back", "by": "white" }));
    assert_eq!(shown["result"]["score"], "0-1");
    assert_eq!(send(&mut table, &[White], take_back("accept", 4)), "stale");
    assert_eq!(send(&mut table, &[Black], take_back("accept", 4)), "done");
    assert_eq!((table.record().len(), table.result()), (2, None));
}

#[test]
fn crossing_offers_agree_on_a_draw_and_on_a_take_back_only_without_a_version() {
    let mut table = table("chess", "e4 e5");
    send(&mut table, &[Black], take_back("offer", 2));
    assert_eq!(send(&mut table, &[White], take_back("offer", 2)), "declined");
    assert_eq!(send(&mut table, &[White], take_back("offer", None)), "done");
    assert_eq!(table.record().len(), 1);
    let draw = json!({ "type": "offer", "of": "draw", "version": table.version() });
    for side in [White, White, Black] {
        assert_eq!(table.result(), None);
        assert_eq!(send(&mut table, &[side], draw.clone()), "done");
    }
    assert_eq!(table.result().unwrap().reason, "agreement");
}

#[test]
fn a_request_that_is_sent_twice_acts_once() {
    let pass = json!({ "type": "move", "version": 2, "move": "pass" });
    for (request, entries) in [(pass, 3), (take_back("offer", 2), 1)] {
        let mut table = table("go", "e5 c3");
        let replies = [(); 2].map(|()| send(&mut table, &Side::BOTH, request.clone()));
        assert_eq!((json!(replies), table.record().len()), (json!(["done", "stale"]), entries));
    }
    let mut table = table("chess", "e4 e5 Nf3");
    send(&mut table, &[White], take_back("offer", 3));
    let replies = [3, 3, 4].map(|version| send(&mut table, &[Black], take_back("accept", version)));
    assert_eq!(json!(replies), json!(["done", "stale", "stale"]));
    assert_eq!((table.record().len(), &now(&table)["offer"]), (2, &Value::Null));
}

#[test]
fn a_decline_leaves_an_offer_that_it_was_not_meant_for() {
    let mut table = table("chess", "e4");
    send(&mut table, &[White], json!({ "type": "offer", "of": "draw" }));
    assert_eq!(send(&mut table, &[Black], take_back("decline", 1)), "stale");
    assert_eq!(send(&mut table, &[], json!({ "type": "decline" })), "forbidden");
    assert_eq!(now(&table)["offer"]["of"], "draw");
    assert_eq!(send(&mut table, &[Black], json!({ "type": "decline" })), "done");
    assert_eq!(now(&table)["offer"], Value::Null);
}

#[test]
fn a_table_opens_again_as_it_was() {
    let mut table = table("chess", "e4 e5");
    let requests = [
        (Black, take_back("offer", None)),
        (White, take_back("accept", 2)),
        (White, json!({ "type": "resign" })),
    ];
    for (side, request) in requests {
        assert_eq!(send(&mut table, &[side], request), "done");
        let moves: Vec<_> = table.record().iter().map(|entry| entry.r#move.as_str()).collect();
        let game = saved(table.position().rules().start(), &moves.join(" "));
        let again = Table::open(SavedGame { state: table.saved_state(), result: table.result(), ..game });
        assert_eq!(json!(again.unwrap().state()), json!(table.state()));
    }
}

#[test]
fn a_position_that_is_too_complex_is_a_fault_and_can_be_taken_back() {
    let mut table = Table::open(saved(too_complex_after_h3h2().start(), "h3h2")).unwrap();
    let shown = now(&table);
    assert!(shown["fault"].is_string() && shown["result"].is_null() && shown["legal"].is_null(), "{shown}");
    assert_eq!(
        send(&mut table, &[White], json!({ "type": "move", "version": 1, "move": "a1a2" })),
        "too-large"
    );
    assert_eq!(send(&mut table, &Side::BOTH, take_back("offer", 1)), "done");
    assert_eq!(now(&table)["fault"], Value::Null);
}

#[test]
fn an_offer_of_a_draw_does_not_outlive_its_makers_mate() {
    let mut table = table("chess", "f3 e5 g4");
    assert_eq!(send(&mut table, &[Black], json!({ "type": "offer", "of": "draw" })), "done");
    assert_eq!(send(&mut table, &[Black], json!({ "type": "move", "version": 3, "move": "Qh4" })), "done");
    assert_eq!(now(&table)["offer"], Value::Null);
}
