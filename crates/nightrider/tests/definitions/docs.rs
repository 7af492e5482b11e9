use std::fmt::Write;
use std::path::PathBuf;

use nightrider::Rules;
use nightrider::definition::json_schema;
use serde_json::Value;

fn page(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

#[test]
fn examples_can_be_played() {
    let text = std::fs::read_to_string(page("definitions.md")).unwrap();
    let examples: Vec<_> =
        text.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 8);
    for example in examples {
        let rules = Rules::from_toml(example).unwrap_or_else(|error| panic!("{error}\n{example}"));
        assert!(rules.start().perft(2).unwrap() > 1, "{example}");
    }
}

/// Run with `UPDATE_DOCS=1` to write the page anew.
#[test]
fn the_page_of_keys_follows_the_schema() {
    let schema: Value = serde_json::from_str(&json_schema()).unwrap();
    let types = schema["definitions"].as_object().unwrap();
    let mut text = "# Definition keys\n\nEvery key of a [game definition](definitions.md). This page is made from the schema by \
        `UPDATE_DOCS=1 cargo test -p nightrider --test definitions`.\nA key with no default shown is off or empty. \
        *Sided* is one value, or `{ white, black }`.\n"
        .to_owned();
    for (name, table) in
        [("Game", &schema)].into_iter().chain(types.iter().map(|(name, table)| (name.as_str(), table)))
    {
        let Some(keys) = table["properties"].as_object() else { continue };
        let about = table["description"].as_str().map(|about| format!("{about}\n\n")).unwrap_or_default();
        write!(text, "\n## {name}\n\n{about}| Key | Takes | Default | Meaning |\n|---|---|---|---|\n")
            .unwrap();
        for (key, value) in keys.iter().filter(|(key, _)| *key != "replace") {
            let choice =
                referred(value).map(|name| &types[name]).filter(|target| target["properties"].is_null());
            let mut meaning = description(choice.filter(|_| value["description"].is_null()).unwrap_or(value));
            for word in choice.and_then(|choice| choice["oneOf"].as_array()).into_iter().flatten() {
                if let Some(name) = word["const"].as_str() {
                    write!(meaning, " `{name}`: {}", description(word)).unwrap();
                }
            }
            let default = Some(value["default"].to_string())
                .filter(|text| !["null", "false", "0", "0.0", "[]", "\"\""].contains(&&**text));
            let default = default.map(|text| format!("`{text}`")).unwrap_or_default();
            writeln!(
                text,
                "| `{key}` | {} | {default} | {} |",
                takes(value, types),
                meaning.trim().replace("  ", " ")
            )
            .unwrap();
        }
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(page("definition-keys.md"), &text).unwrap();
    }
    let saved = std::fs::read_to_string(page("definition-keys.md")).unwrap().replace("\r\n", "\n");
    assert!(saved == text, "docs/definition-keys.md is out of date: run this test with UPDATE_DOCS=1");
}

fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

/// The named type that a schema is, or begins with.
fn referred(schema: &Value) -> Option<&str> {
    let first = || ["allOf", "anyOf"].iter().find_map(|key| referred(schema.get(key)?.get(0)?));
    schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()).or_else(first)
}

fn takes(schema: &Value, types: &serde_json::Map<String, Value>) -> String {
    let all = |schemas: &Vec<Value>| {
        schemas.iter().map(|schema| takes(schema, types)).collect::<Vec<_>>().join(", ")
    };
    if let Some(name) = schema["$ref"].as_str().and(referred(schema)) {
        let is_table = types[name]["properties"].is_object();
        return if is_table {
            format!("[{name}](#{})", name.to_lowercase())
        } else {
            takes(&types[name], types)
        };
    }
    if let Some(item) = schema.get("items") {
        return format!("list of {}", takes(item, types));
    }
    if let Some(choices) = ["allOf", "anyOf"].iter().find_map(|key| schema[key].as_array()) {
        return match &choices[..] {
            [one, pair] if pair["properties"]["white"].is_object() => format!("sided {}", takes(one, types)),
            [_, last] if last["type"] == "integer" => all(choices),
            _ => takes(&choices[0], types),
        };
    }
    if let Some(words) = ["oneOf", "enum"].iter().find_map(|key| schema[key].as_array()) {
        return all(words);
    }
    match (schema.as_str().or(schema["const"].as_str()), schema["type"].as_str()) {
        (Some(word), _) => format!("`{word}`"),
        (_, Some("object")) => format!("table of {}", takes(&schema["additionalProperties"], types)),
        (_, name) => name.expect("every key has a type").replace("string", "text"),
    }
}
