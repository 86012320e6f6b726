//! Looks into the small objects that messages are made of, for which comparing keys is several times
//! faster than serde_json's hashing.

use serde_json::{Map, Value};

const FEW: usize = 8;

pub(crate) fn field<'a>(fields: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    match fields.len() <= FEW {
        true => fields.iter().find(|(name, _)| *name == key).map(|(_, value)| value),
        false => fields.get(key),
    }
}

/// Takes a value that is not null, and leaves null in its place.
pub(crate) fn take(fields: &mut Map<String, Value>, key: &str) -> Option<Value> {
    fields.iter_mut().find(|(name, value)| *name == key && !value.is_null()).map(|(_, value)| value.take())
}
