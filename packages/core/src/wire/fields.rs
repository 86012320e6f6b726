use serde_json::{Map, Value};

use crate::{Problem, compile::step, problem::quoted};

/// The fields of a message's body, taken out one by one so that large values are moved, not copied.
pub(super) struct Fields<'a> {
    fields: Vec<(String, Value)>,
    owner: &'a str,
}

/// A JSON type that a field can be required to have.
pub(super) trait Field: Sized {
    const EXPECTED: &'static str;

    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! fields {
    ($($type:ty: $variant:ident, $expected:literal;)*) => {$(
        impl Field for $type {
            const EXPECTED: &'static str = $expected;

            fn from_value(value: Value) -> Option<Self> {
                match value {
                    Value::$variant(inner) => Some(inner),
                    _ => None,
                }
            }
        }
    )*};
}

fields! {
    String: String, "a string";
    bool: Bool, "true or false";
    Vec<Value>: Array, "an array";
    Map<String, Value>: Object, "an object";
}

impl<'a> Fields<'a> {
    pub fn new(value: Value, owner: &'a str) -> Result<Self, Problem> {
        match value {
            Value::Object(fields) => Ok(Self { fields: fields.into_iter().collect(), owner }),
            _ => Err(Problem::invalid("", format!("`{owner}` must be an object."))),
        }
    }

    /// Takes a field of any type, null included.
    pub fn any(&mut self, key: &str) -> Option<Value> {
        let at = self.fields.iter().position(|(name, _)| name == key)?;
        Some(self.fields.swap_remove(at).1)
    }

    pub fn optional<T: Field>(&mut self, key: &str) -> Result<Option<T>, Problem> {
        let value = self.any(key).filter(|value| !value.is_null());
        let wrong_type = || Problem::invalid(step(key), format!("`{key}` must be {}.", T::EXPECTED));
        value.map(|value| T::from_value(value).ok_or_else(wrong_type)).transpose()
    }

    pub fn required<T: Field>(&mut self, key: &str) -> Result<T, Problem> {
        let value = self.optional(key)?;
        value.ok_or_else(|| self.missing(key))
    }

    pub fn missing(&self, key: &str) -> Problem {
        Problem::invalid(step(key), format!("`{}` needs `{key}`.", self.owner))
    }

    /// For a write, in which a misspelt value would delete and a misspelt path would replace everything.
    pub fn refuse_unknown(&self) -> Result<(), Problem> {
        self.unknown().next().map_or(Ok(()), Err)
    }

    /// One problem for each field that was not taken.
    pub fn unknown(&self) -> impl Iterator<Item = Problem> {
        let unknown = |(key, _): &(String, Value)| {
            Problem::invalid(step(key), format!("`{}` takes no {}.", self.owner, quoted(key)))
        };
        self.fields.iter().map(unknown)
    }
}
