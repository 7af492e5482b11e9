//! Random changes to a TOML game. They follow the JSON Schema, so a new key is fuzzed as soon as it exists.

use std::sync::LazyLock;

use nightrider::definition::json_schema;
use nightrider::{Occupant, Rng, Rules, Side, catalog};
use serde_json::{Map, Value, json};

use super::Case;
use super::mutate::{mutate, pick};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(&json_schema()).unwrap());

pub const BETZA: &str = "K|Q|N|W|F|NN|mRcpR|gQ|nA|afsW|[F?R]|[W?B]|caKmcabK|KADcaK|fmWfceFifmnD|fmW*fceF|KisO2|\
    KisO1isO3|WO|mU|cU|I|fI|K@3|dK|udQ|xK|(a)2K|(paf)2cR|zB|qN|oR|kRW|tK|cafmF|mKcabK|FX|pafK|ifmnHfW|yafsF";
const ZONES: &str =
    "all|all|centre|last-rank|first-rank|last-3-ranks|first-2-ranks|a1|b2 c3|a1-c3|all !centre|!all";

/// Changes a game, given both as a tree of keys and compiled, unless the result is refused.
pub fn try_change(case: &mut Case, game: &mut Value, rules: &mut Rules) {
    let mut changed = game.clone();
    merge(&mut changed, change(&mut case.rng, rules));
    case.note(&toml(&changed));
    if let Ok(loaded) = Rules::from_toml(&toml(&changed)) {
        (*game, *rules) = (changed, loaded);
    }
}

fn change(rng: &mut Rng, rules: &Rules) -> Value {
    let keys = "pieces|pieces|pieces|pieces|pieces|holes|wrap|shuffle|check|castling|hands|hands|turn|turn|duties|\
        trades|blasts|spells|conversion|enclosure|walls|scoring|goals|goals|ending|ending|notation|look";
    let key = pick(rng, keys);
    match rng.u8(..12) {
        0 => resize(rng, rules),
        1 => json!({ "start": mutate(rng, &rules.start().full_fen(), "[PPpp] b KQkq a3 3+3 99 1") }),
        2 | 3 => json!({ key: graft(rng, rules, key) }),
        _ => json!({ key: Inventor { rng, rules }.value(&SCHEMA["properties"][key], key) }),
    }
}

fn merge(into: &mut Value, change: Value) {
    match (into, change) {
        (Value::Object(into), Value::Object(change)) => {
            change.into_iter().for_each(|(key, value)| merge(into.entry(key).or_insert(Value::Null), value));
        }
        (into, change) => *into = change,
    }
}

pub fn toml(game: &Value) -> String {
    game.as_object().unwrap().iter().map(|(key, value)| format!("{key} = {}\n", inline(value))).collect()
}

fn inline(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Null => "false".into(),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(inline).collect())),
        Value::Object(table) => {
            let set = table.iter().filter(|(_, value)| !value.is_null());
            format!(
                "{{ {} }}",
                joined(set.map(|(key, value)| format!("{key:?} = {}", inline(value))).collect())
            )
        }
        plain => plain.to_string(),
    }
}

fn id(rng: &mut Rng, rules: &Rules) -> String {
    rng.choice(rules.kinds()).map_or("p", |kind| rules.id(kind)).into()
}

/// What another game of the catalogue has under `key`.
fn graft(rng: &mut Rng, rules: &Rules, key: &str) -> Value {
    let name = rng.choice(catalog::names()).unwrap();
    let value = json!(catalog::definition(&name).unwrap())[key].take();
    match (key, value) {
        ("pieces", Value::Object(pieces)) => json!({ id(rng, rules): rng.choice(pieces.values()) }),
        (_, value) => value,
    }
}

/// Another board, with the same royals and any of the other pieces.
fn resize(rng: &mut Rng, rules: &Rules) -> Value {
    let [files, ranks] =
        [(); 2].map(|()| rng.choice([1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 17, 26]).unwrap());
    let pieces = rules.start_board().iter().filter_map(|occupant| match occupant {
        Occupant::Piece(piece) => Some(*piece),
        _ => None,
    });
    let (royals, others): (Vec<_>, Vec<_>) = pieces.partition(|piece| rules.piece(piece.kind()).royal);
    let mut board = vec![None; files * ranks];
    let crowd: Vec<_> = (0..rng.usize(..=board.len().min(80))).filter_map(|_| rng.choice(&others)).collect();
    for piece in crowd.into_iter().chain(&royals) {
        let id = rules.id(piece.kind());
        let id = if piece.side() == Side::White { id.to_uppercase() } else { id.into() };
        let long = id.trim_start_matches('+').len() > 1;
        board[rng.usize(..files * ranks)] = Some(if long { format!("({id})") } else { id });
    }
    let rank = |squares: &[Option<String>]| {
        let runs = squares.chunk_by(|one, next| one.is_none() && next.is_none());
        runs.map(|run| run[0].clone().unwrap_or(run.len().to_string())).collect::<String>()
    };
    let start = board.chunks(files).map(rank).collect::<Vec<_>>().join("/");
    json!({ "board": format!("{files}x{ranks}"), "start": start })
}

struct Inventor<'a> {
    rng: &'a mut Rng,
    rules: &'a Rules,
}

impl Inventor<'_> {
    fn value(&mut self, schema: &Value, key: &str) -> Value {
        if let Some(target) = schema["$ref"].as_str() {
            return self.value(SCHEMA.pointer(&target[1..]).unwrap(), key);
        }
        if let Some(choices) = ["allOf", "anyOf", "oneOf"].iter().find_map(|word| schema[word].as_array()) {
            let choice = self.rng.choice(choices).unwrap();
            let removes = choice["const"] == false && self.rng.u8(..4) > 0;
            return self.value(if removes { &choices[0] } else { choice }, key);
        }
        if let Some(words) = schema["enum"].as_array() {
            return self.rng.choice(words).unwrap().clone();
        }
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            _ if !schema["const"].is_null() => schema["const"].clone(),
            Some("object") => self.table(schema, key),
            Some("array") => (0..self.rng.u8(1..3)).map(|_| self.value(&schema["items"], key)).collect(),
            Some("boolean") => (self.rng.u8(..3) > 0).into(),
            Some("integer") => json!(self.rng.choice([0, 1, 1, 2, 2, 3, 4, 6, 26, 128, 255, 32768, 65535])),
            Some("number") => json!(self.rng.choice([0.0, 0.5, -7.5, 1e9, 1e300, -1e300])),
            _ => self.text(key).into(),
        }
    }

    fn table(&mut self, schema: &Value, parent: &str) -> Value {
        let Some(keys) = schema["properties"].as_object() else {
            let name = if self.rng.u8(..12) == 0 { "y".into() } else { id(self.rng, self.rules) };
            return json!({ name: self.value(&schema["additionalProperties"], parent) });
        };
        let main = "betza|to|by|effect|win|white|black|pieces|of".split('|');
        let main: Vec<_> = main.filter(|key| keys.contains_key(*key)).collect();
        let count = self.rng.usize(1..=3);
        let others = self.rng.choose_multiple(keys.keys().map(String::as_str), count);
        let mut table = Map::new();
        for key in main.into_iter().chain(others).filter(|&key| key != "replace") {
            let meaning = match key {
                "white" | "black" => parent,
                "to" if parent == "moves" => "zone",
                key => key,
            };
            table.insert(key.into(), self.value(&keys[key], meaning));
        }
        table.into()
    }

    fn text(&mut self, key: &str) -> String {
        let is = |keys: &str| keys.split('|').any(|other| other == key);
        let rng = &mut *self.rng;
        if is("moves|betza|area|directions") {
            let moves = pick(rng, BETZA).to_owned() + if rng.bool() { pick(rng, BETZA) } else { "" };
            if rng.u8(..4) == 0 { mutate(rng, &moves, BETZA) } else { moves }
        } else if is(
            "in|zone|from|passes_in|reaches|leaves|connects|arrives|fill_first|waiting|sheltered|holes",
        ) {
            pick(rng, ZONES).into()
        } else if is("kingside|queenside|file|kingside_partner|queenside_partner") {
            pick(rng, "a|b|c|d|e|g|h|z").into()
        } else if is("san|symbol|name|sides|marks") {
            pick(rng, "|K|N|x|b|O|P|+P|Ab|é|a b|+|a1-c3").into()
        } else if rng.u8(..8) == 0 {
            "*".into()
        } else {
            id(rng, self.rules)
        }
    }
}
