//! What the dialects' grammars share.
//!
//! A grammar accepts what the official schemas do, but picks each branch with `if` where they try
//! them all with `oneOf`. That makes its errors precise, and nested calls cheap.

use serde_json::{Map, Value, json};

use super::Version;
pub(super) use super::schema::closed;
pub(super) use crate::props::common_type as named;

pub(crate) const ENVELOPE: &str = "Envelope";
pub(crate) const COMPONENT: &str = "Component";

/// A catalog's schemas, each flattened into one object.
pub(crate) struct Vocabulary {
    pub components: Map<String, Value>,
    pub functions: Map<String, Value>,
    /// The whole exported catalog.
    pub catalog: Value,
}

/// The version of an exported catalog.
pub(crate) fn version_of_catalog(catalog: &Value) -> Version {
    let declared = catalog.get("protocolVersion").and_then(|version| version.as_str()?.parse().ok());
    declared.unwrap_or(if catalog.get("styles").is_some() { Version::V0_8 } else { Version::V0_9 })
}

pub(super) fn typed(name: &str) -> Value {
    json!({ "type": name })
}

pub(super) fn list(items: impl Into<Value>) -> Value {
    json!({ "type": "array", "items": items.into() })
}

/// The items are judged one by one, each by its own catalog.
pub(super) fn components() -> Value {
    json!({ "type": "array", "minItems": 1 })
}

/// With no `versions`, it has no version key.
pub(super) fn envelope(message_keys: &[&str], versions: &[&str]) -> Value {
    let version = (!versions.is_empty()).then(|| ("version", json!({ "enum": versions })));
    let required: Vec<&str> = version.iter().map(|(key, _)| *key).collect();
    closed(&required, version.into_iter().chain(message_keys.iter().map(|key| (*key, true.into()))).collect())
}

/// An object whose `key` names which of `schemas` it must match.
pub(super) fn tagged(key: &str, schemas: Map<String, Value>) -> Value {
    let names: Vec<&String> = schemas.keys().collect();
    let branch = |(name, schema)| json!({ "if": { "type": "object", "required": [key], "properties": { key: { "const": name } } }, "then": schema });
    let branches: Vec<Value> = schemas.iter().map(branch).chain([true.into()]).collect();
    json!({ "type": "object", "required": [key], "properties": { key: { "enum": names } }, "allOf": branches })
}

/// `then` for an object that has `key`, and `otherwise` for any other value.
pub(super) fn if_has(key: &str, then: impl Into<Value>, otherwise: impl Into<Value>) -> Value {
    json!({ "if": { "type": "object", "required": [key] }, "then": then.into(), "else": otherwise.into() })
}

/// `object` for an object, and otherwise one of the JSON `types`, with `items` if it is a list.
pub(super) fn literal_or(types: &[&str], items: impl Into<Value>, object: Value) -> Value {
    json!({ "type": ([types, &["object"]].concat()), "items": items.into(), "if": { "type": "object" }, "then": object })
}

/// Adds properties to each of `schemas`.
pub(super) fn extend_all(schemas: &mut Map<String, Value>, properties: &Value) {
    for schema in schemas.values_mut().filter_map(Value::as_object_mut) {
        if let (Value::Object(own), Value::Object(added)) =
            (schema.entry("properties").or_insert(json!({})), properties.clone())
        {
            own.extend(added);
        }
    }
}

/// The fields of all `objects`, later ones winning.
pub(super) fn merged<const N: usize>(objects: [Value; N]) -> Value {
    objects
        .into_iter()
        .flat_map(|object| if let Value::Object(fields) = object { fields } else { Map::new() })
        .collect()
}
