//! Reads JSON as a struct, noting where that failed and which keys the struct has no field for.
//!
//! Wrapping serde_json's own deserializer for this compiles every prop struct several times over,
//! which was a tenth of a web app's download, and copies a value once for each call around it.

use std::{cell::Cell, fmt, vec};

use serde::{
    Deserialize, Deserializer,
    de::{
        DeserializeOwned, DeserializeSeed, Error as _, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
        value::{MapAccessDeserializer, StrDeserializer},
    },
};
use serde_json::{Error, Map, Value, map};

use crate::{Problem, compile::step};

/// The name under which [`json`] asks for a value whole.
const WHOLE: &str = "a2ui:json";

thread_local!(static HANDED_OVER: Cell<Option<Value>> = const { Cell::new(None) });

/// Reads a struct, and lists the pointers of the keys that it has no field for.
pub(crate) fn decode<T: DeserializeOwned>(value: Value, unknown: &mut Vec<String>) -> Result<T, Problem> {
    let mut trail = Trail { unknown, failed_at: String::new() };
    T::deserialize(Decoder { value, trail: &mut trail }).map_err(|error| trail.problem(error))
}

/// `Value::deserialize`, but with no copy.
pub(crate) fn json<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    struct Whole;

    impl<'de> Visitor<'de> for Whole {
        type Value = Value;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("JSON")
        }

        fn visit_unit<E>(self) -> Result<Value, E> {
            Ok(HANDED_OVER.take().unwrap_or_default())
        }

        fn visit_newtype_struct<D: Deserializer<'de>>(self, other: D) -> Result<Value, D::Error> {
            Value::deserialize(other)
        }
    }

    deserializer.deserialize_newtype_struct(WHOLE, Whole)
}

/// Pointers, which grow at the front as reading returns from inner values.
struct Trail<'a> {
    unknown: &'a mut Vec<String>,
    failed_at: String,
}

impl Trail<'_> {
    fn read<'de, S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
        key: &dyn fmt::Display,
        value: Value,
    ) -> Result<S::Value, Error> {
        let known = self.unknown.len();
        let result = seed.deserialize(Decoder { value, trail: self });
        self.leave(key, known, result.is_err());
        result
    }

    #[inline(never)]
    fn leave(&mut self, key: &dyn fmt::Display, known: usize, has_failed: bool) {
        for pointer in self.unknown.iter_mut().skip(known).chain(has_failed.then_some(&mut self.failed_at)) {
            pointer.insert_str(0, &step(&key.to_string()));
        }
    }

    fn problem(self, error: Error) -> Problem {
        let mut message = error.to_string();
        message.truncate(message.floor_char_boundary(600));
        Problem::invalid(self.failed_at, message)
    }
}

struct Decoder<'a, 'b> {
    value: Value,
    trail: &'a mut Trail<'b>,
}

impl<'a, 'b> Decoder<'a, 'b> {
    #[inline(never)]
    fn fields(self, expected: &dyn Expected) -> Result<Fields<'a, 'b>, Error> {
        match self.value {
            Value::Object(fields) => {
                Ok(Fields { keyword: None, rest: fields.into_iter(), current: None, trail: self.trail })
            }
            other => Err(mismatch(&other, expected)),
        }
    }

    /// A bare keyword is a variant that holds nothing.
    #[inline(never)]
    fn variant(self) -> Result<Fields<'a, 'b>, Error> {
        let (keyword, fields) = match self.value {
            Value::String(keyword) => (Some(keyword), Map::new()),
            Value::Object(fields) if fields.len() == 1 => (None, fields),
            other => return Err(mismatch(&other, &"one of its keywords")),
        };
        Ok(Fields { keyword, rest: fields.into_iter(), current: None, trail: self.trail })
    }
}

fn mismatch(found: &Value, expected: &dyn Expected) -> Error {
    let kind = match found {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "list",
        Value::Object(_) => "object",
    };
    Error::invalid_type(Unexpected::Other(kind), expected)
}

macro_rules! as_serde_json_does {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.value.$method(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Decoder<'_, '_> {
    type Error = Error;

    as_serde_json_does! {
        deserialize_any deserialize_bool deserialize_char deserialize_str deserialize_string deserialize_bytes
        deserialize_byte_buf deserialize_unit deserialize_map deserialize_identifier deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.fields(&"an object")?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(MapAccessDeserializer::new(self.variant()?))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Array(items) => {
                visitor.visit_seq(Items { rest: items.into_iter(), index: 0, trail: self.trail })
            }
            other => Err(mismatch(&other, &"a list")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value, Error> {
        if name != WHOLE {
            return visitor.visit_newtype_struct(self);
        }
        HANDED_OVER.set(Some(self.value));
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.trail.unknown.push(String::new());
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        self.value.deserialize_unit(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.value.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.value.deserialize_seq(visitor)
    }
}

struct Fields<'a, 'b> {
    /// A key that stands alone.
    keyword: Option<String>,
    rest: map::IntoIter,
    current: Option<(String, Value)>,
    trail: &'a mut Trail<'b>,
}

impl Fields<'_, '_> {
    #[inline(never)]
    fn advance(&mut self) -> Option<&str> {
        self.current = self.keyword.take().map(|keyword| (keyword, Value::Null)).or_else(|| self.rest.next());
        self.current.as_ref().map(|(key, _)| key.as_str())
    }
}

impl<'de> MapAccess<'de> for Fields<'_, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.advance().map(|key| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let (key, value) = self.current.take().unwrap_or_default();
        self.trail.read(seed, &key, value)
    }
}

struct Items<'a, 'b> {
    rest: vec::IntoIter<Value>,
    index: usize,
    trail: &'a mut Trail<'b>,
}

impl<'de> SeqAccess<'de> for Items<'_, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.index += 1;
        self.rest.next().map(|item| self.trail.read(seed, &(self.index - 1), item)).transpose()
    }
}
