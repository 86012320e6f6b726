//! Roughly the memory that JSON takes. These are constants, so that every target reaches a limit alike.

use serde_json::Value;

pub(crate) const SLOT: usize = 72;
/// Empty slots are the cheapest way to a huge array, which is held twice while it grows.
pub(crate) const EMPTY_SLOT: usize = 2 * SLOT;
pub(crate) const KEY: usize = 64;
pub(crate) const CONTAINER: usize = 128;

pub(crate) fn weight(value: &Value) -> usize {
    SLOT + match value {
        Value::Null => EMPTY_SLOT - SLOT,
        Value::String(text) => text.len(),
        Value::Array(items) => CONTAINER + items.iter().map(weight).sum::<usize>(),
        Value::Object(fields) => {
            CONTAINER + fields.iter().map(|(key, value)| KEY + key.len() + weight(value)).sum::<usize>()
        }
        _ => 0,
    }
}
