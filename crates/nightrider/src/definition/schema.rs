//! The JSON Schema of the TOML format, from the types and their doc comments.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::load::{EXTENDS, PIECE_ORDER, REPLACE_GOALS};
use super::read::REPLACE;
use super::values::Table;
use super::*;

/// The JSON Schema (draft 7) of a TOML definition, with which an editor can complete and check one.
pub fn json_schema() -> String {
    let mut generator =
        SchemaSettings::draft07().with_transform(RecursiveTransform(spell_for_toml)).into_generator();
    let mut schema = generator.root_schema_for::<Definition>();
    schema.insert("title".into(), "A nightrider game".into());
    schema.remove("description");
    if let Some(Value::Object(keys)) = schema.get_mut("properties") {
        keys.shift_remove(REPLACE);
        let extends = json!({ "description": "The game that this one starts from.", "type": "string" });
        keys.shift_insert(0, EXTENDS.into(), extends);
        let order = json!({
            "description": "Piece ids to put first, in this order. Otherwise new pieces follow inherited ones.",
            "type": ["array", "string"],
            "items": { "type": "string" },
        });
        keys.insert(PIECE_ORDER.into(), order);
        let replace = json!({ "description": "Forget the inherited goals.", "type": "boolean" });
        keys.insert(REPLACE_GOALS.into(), replace);
    }
    format!("{:#}\n", schema.as_value())
}

/// Adds what every table accepts besides its fields.
pub(super) fn table<T: Table>(schema: &mut Schema) {
    if T::MAIN.is_some() {
        schema.insert("type".into(), json!(["object", "string"]));
    }
    if let Some(Value::Object(keys)) = schema.get_mut("properties") {
        keys.insert(
            REPLACE.into(),
            json!({ "description": "Forget what this table inherits.", "type": "boolean" }),
        );
    }
}

/// TOML has no null: `false` is what removes an optional value, or an entry of a map.
fn spell_for_toml(schema: &mut Schema) {
    let Some(keys) = schema.as_object_mut() else { return };
    let removal = json!({ "const": false });
    if keys.get("default").is_some_and(|default| default.is_null() || default.is_object()) {
        keys.shift_remove("default");
    }
    keys.shift_remove("format");
    if let Some(entry) = keys.get_mut("additionalProperties").filter(|entry| entry.is_object()) {
        *entry = json!({ "anyOf": [entry.take(), removal] });
    }
    match keys.get("type").cloned() {
        Some(Value::String(name)) if name == "null" => {
            keys.clear();
            keys.insert("const".into(), false.into());
        }
        Some(Value::Array(names)) if names.contains(&"null".into()) => {
            let choices = names.iter().map(|name| json!({ "type": name }));
            keys.shift_remove("type");
            keys.insert("anyOf".into(), choices.collect());
        }
        _ => {}
    }
}

impl<T: JsonSchema> JsonSchema for List<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("List_of_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let item = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [{ "type": "array", "items": item }, item, { "const": false }] })
    }
}
