//! Tells specs and their patches from other JSON.

use serde_json::{Map, Value};

use crate::data::field;

pub(crate) const ROOT_KEY: &str = "root";
pub(crate) const ELEMENTS_KEY: &str = "elements";
pub(super) const STATE_KEY: &str = "state";
pub(super) const PARTS: [&str; 3] = [ROOT_KEY, ELEMENTS_KEY, STATE_KEY];
/// Marks a JSON Merge Patch, which is recognised only to be reported.
pub(super) const MERGE_KEY: &str = "__json_edit";

pub(crate) fn is_message(value: &Value) -> bool {
    value.as_object().is_some_and(|fields| is_spec(fields, ""))
}

/// Whether an object with these fields, and `next_key` after them, is a spec or a patch of one.
/// A patch of some other document may well be the subject of an agent's prose.
pub(crate) fn is_spec(fields: &Map<String, Value>, next_key: &str) -> bool {
    let text = |key| field(fields, key).and_then(Value::as_str);
    let is_in_spec =
        |path: &str| path.trim_start_matches('/').split('/').next().is_some_and(|part| PARTS.contains(&part));
    let has_elements = next_key == ELEMENTS_KEY || field(fields, ELEMENTS_KEY).is_some_and(Value::is_object);
    (text("op").is_some() && text("path").is_some_and(is_in_spec))
        || (text(ROOT_KEY).is_some() && has_elements)
        || field(fields, MERGE_KEY).is_some()
}

/// Whether `letters`, the start of an object less its punctuation, could be the start of a patch.
pub(crate) fn could_open(letters: &str) -> bool {
    let ops = ["add", "replace", "remove", "move", "copy", "test"];
    let mut openings = ops.into_iter().flat_map(|op| PARTS.map(|part| format!("op{op},path/{part}")));
    openings.any(|opening| opening.starts_with(letters) || letters.starts_with(&opening))
}
