//! A card's schema, in the part of JSON Schema that every provider takes: one object at the top,
//! `anyOf` and `enum` for choices, and references that are local, stand alone and never loop.

use dioxus_a2ui_core::ExportedCatalog;
use serde_json::{Map, Value, json};

use crate::notation::{MAX_DEPTH, common_name, options, referent, summary};

const KEPT: [&str; 6] = ["type", "enum", "required", "minItems", "minimum", "maximum"];

pub(crate) fn card(catalog: &ExportedCatalog) -> Value {
    let common = common_types(catalog);
    let portable = Portable { file: &catalog.file, common: &common, depth: 0 };
    let components = catalog.components.iter().map(|(name, own)| {
        let mut schema = portable.of(own);
        let head =
            [("id", json!({ "type": "string" })), ("component", json!({ "type": "string", "enum": [name] }))];
        let tail =
            [("weight", json!({ "type": "number" })), (catalog.accessibility_key, named("Accessibility"))];
        if let Some(Value::Object(props)) = schema.get_mut("properties") {
            let entry = |(key, value): (&str, Value)| (key.to_owned(), value);
            *props =
                head.map(entry).into_iter().chain(std::mem::take(props)).chain(tail.map(entry)).collect();
        }
        if let Some(Value::Array(required)) = schema.get_mut("required") {
            required.splice(..0, [json!("id"), json!("component")]);
        }
        schema.extend([("type".into(), "object".into()), ("additionalProperties".into(), false.into())]);
        schema
    });
    let components: Vec<_> = components.collect();
    let properties = json!({
        "data": { "type": "object", "description": "The data that bindings point into.", "additionalProperties": true },
        "components": { "type": "array", "description": "A flat list, starting with the id `root`.", "minItems": 1, "items": { "anyOf": components } },
    });
    let mut schema = object(&["components"], properties);
    schema.as_object_mut().map(|schema| schema.insert("$defs".into(), common));
    schema
}

/// A call's arguments are left open, which is what keeps the schema from looping.
fn common_types(catalog: &ExportedCatalog) -> Value {
    let text = json!({ "type": "string" });
    let texts = json!({ "type": "array", "items": text });
    let open = json!({ "type": "object", "additionalProperties": true });
    let names: Vec<_> = catalog.functions.keys().collect();
    let name = if names.is_empty() { text.clone() } else { json!({ "type": "string", "enum": names }) };
    let dynamic =
        |literal: &Value| json!({ "anyOf": [literal, named("DataBinding"), named("FunctionCall")] });
    let event = object(&["name"], json!({ "name": text, "context": open }));
    json!({
        "DataBinding": object(&[catalog.path_key], json!({ catalog.path_key: text })),
        "FunctionCall": object(&[catalog.call_key, "args"], json!({ catalog.call_key: name, "args": open })),
        "DynamicString": dynamic(&text),
        "DynamicNumber": dynamic(&json!({ "type": "number" })),
        "DynamicBoolean": dynamic(&json!({ "type": "boolean" })),
        "DynamicStringList": dynamic(&texts),
        "DynamicValue": { "anyOf": [text, { "type": "number" }, { "type": "boolean" }, { "type": "array", "items": {} }, open] },
        "ComponentId": text,
        "ChildList": { "anyOf": [texts, object(&["componentId", "path"], json!({ "componentId": text, "path": text }))] },
        "Action": { "anyOf": [
            object(&["event"], json!({ "event": event })),
            object(&["functionCall"], json!({ "functionCall": named("FunctionCall") })),
        ] },
        "CheckRule": object(&["condition", "message"], json!({ "condition": named("DynamicBoolean"), "message": text })),
        "Accessibility": object(&[], json!({ "label": named("DynamicString"), "description": named("DynamicString") })),
    })
}

fn object(required: &[&str], properties: Value) -> Value {
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn named(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

#[derive(Clone, Copy)]
struct Portable<'a> {
    file: &'a Value,
    common: &'a Value,
    depth: usize,
}

impl Portable<'_> {
    /// It may accept more than `schema` does. The checker has the last word.
    fn of(self, schema: &Value) -> Map<String, Value> {
        let inner = Self { depth: self.depth + 1, ..self };
        let mut portable = if let Some(name) = common_name(schema) {
            let name = if name == "Child" { "ComponentId" } else { name };
            let known = self.common.get(name).map(|_| ("$ref".into(), format!("#/$defs/{name}").into()));
            return known.into_iter().collect();
        } else if self.depth > MAX_DEPTH {
            Map::new()
        } else if let Some(target) = referent(schema, self.file) {
            return inner.of(target);
        } else if let Some(options) = options(schema) {
            Map::from_iter([("anyOf".into(), options.iter().map(|option| inner.of(option)).collect())])
        } else {
            inner.plain(schema)
        };
        portable.extend(summary(schema).map(|text| ("description".into(), text.into())));
        portable
    }

    fn plain(self, schema: &Value) -> Map<String, Value> {
        let mut plain: Map<_, _> =
            KEPT.iter().filter_map(|&key| Some((key.into(), schema.get(key)?.clone()))).collect();
        plain.extend(schema.get("const").map(|only| ("enum".into(), json!([only]))));
        if let Some(Value::Object(props)) = schema.get("properties") {
            plain.insert(
                "properties".into(),
                props.iter().map(|(name, prop)| (name, self.of(prop))).collect(),
            );
        }
        if let Some(is_open) = schema.get("additionalProperties") {
            plain.insert("additionalProperties".into(), (is_open != false).into());
        }
        if schema.get("type").is_some_and(|kind| kind == "array") {
            plain.insert("items".into(), self.of(schema.get("items").unwrap_or_default()).into());
        }
        plain
    }
}
