use schemars::JsonSchema;
use serde_json::{Map, Value, json};

use super::common_name;
use crate::Checks;

/// How many references in a row are followed, since a file's could go round in a circle.
const MAX_DEPTH: usize = 8;

/// Merges the `allOf` and `$ref` that a component's schema is assembled from into one object.
///
/// The keys that all components have are left out, and `Checkable` becomes a `checks` prop.
pub(crate) fn flatten(schema: &Value, file: &Value) -> Map<String, Value> {
    let mut flat = Map::from_iter([("properties".into(), json!({})), ("required".into(), json!([]))]);
    merge(&mut flat, schema, file, MAX_DEPTH);
    flat
}

fn merge(flat: &mut Map<String, Value>, schema: &Value, file: &Value, depth: usize) {
    let (Some(schema), Some(depth)) = (schema.as_object(), depth.checked_sub(1)) else {
        return;
    };
    if common_name(schema) == Some("Checkable") {
        let checks = Checks::json_schema(&mut Default::default());
        merge(flat, &json!({ "properties": { "checks": checks } }), file, depth);
    }
    for (key, value) in schema {
        match (key.as_str(), flat.get_mut(key), value) {
            ("$ref", _, Value::String(target)) => {
                let target = target.strip_prefix('#').and_then(|pointer| file.pointer(pointer));
                target.into_iter().for_each(|target| merge(flat, target, file, depth));
            }
            ("allOf", _, Value::Array(parts)) => parts.iter().for_each(|part| merge(flat, part, file, depth)),
            ("properties", Some(Value::Object(props)), Value::Object(more)) => props.extend(more.clone()),
            ("required", Some(Value::Array(names)), Value::Array(more)) => {
                let new: Vec<Value> = more.iter().filter(|name| !names.contains(name)).cloned().collect();
                names.extend(new);
            }
            ("unevaluatedProperties", ..) => _ = flat.insert("additionalProperties".into(), value.clone()),
            (_, None, _) => _ = flat.insert(key.clone(), value.clone()),
            _ => {}
        }
    }
}
