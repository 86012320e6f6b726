use std::fmt::Write;

use serde::{Deserializer, de::DeserializeOwned, de::Error};
use serde_json::Value;

/// Longer text is no number. This is enough for any `f64` written out in full.
const LONGEST_NUMBER: usize = 400;

/// A type that a [`Dynamic`](crate::Dynamic) can resolve to.
///
/// The built-in types follow A2UI's conversions, so `"19.9"` reads as a number and `5` as text.
/// A struct of your own needs only an empty `impl`.
///
/// ```
/// #[derive(Default, serde::Deserialize)]
/// struct Point { x: f64, y: f64 }
///
/// impl dioxus_a2ui_core::Bindable for Point {}
/// ```
#[diagnostic::on_unimplemented(note = "derive `Default` and add `impl Bindable for {Self} {{}}`")]
pub trait Bindable: DeserializeOwned + Default {
    /// What to call the type when telling an agent that it sent something else.
    const EXPECTED: &'static str = "a value of this prop's type";

    /// Converts a value from the data model, or gives `None` if it means nothing as this type.
    fn from_json(value: &Value) -> Option<Self> {
        Self::deserialize(value).ok()
    }

    /// Whether an agent may write `literal` in a prop of this type.
    fn accepts(literal: &Value) -> bool {
        Self::from_json(literal).is_some()
    }
}

impl Bindable for Value {
    fn from_json(value: &Value) -> Option<Self> {
        Some(value.clone())
    }

    fn accepts(_: &Value) -> bool {
        true
    }
}

impl Bindable for String {
    const EXPECTED: &'static str = "text";

    fn from_json(value: &Value) -> Option<Self> {
        if let Value::String(text) = value {
            return Some(text.clone());
        }
        let mut text = String::new();
        push_text(&mut text, value);
        (!value.is_null()).then_some(text)
    }

    fn accepts(literal: &Value) -> bool {
        !literal.is_object() && !literal.is_array()
    }
}

impl Bindable for f64 {
    const EXPECTED: &'static str = "a number";

    fn from_json(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) if text.len() <= LONGEST_NUMBER => {
                text.trim().parse().ok().filter(|number: &f64| number.is_finite())
            }
            _ => value.as_f64(),
        }
    }
}

macro_rules! bindable_integers {
    ($($integer:ty),*) => {$(
        impl Bindable for $integer {
            const EXPECTED: &'static str = "a whole number";

            fn from_json(value: &Value) -> Option<Self> {
                let whole = f64::from_json(value).filter(|number| number.fract() == 0.0)?;
                Self::try_from(value.as_i64().map_or(whole as i128, i128::from)).ok()
            }
        }
    )*};
}

bindable_integers!(u8, u16, u32, u64, usize, i32, i64);

impl Bindable for bool {
    const EXPECTED: &'static str = "true or false";

    fn from_json(value: &Value) -> Option<Self> {
        match value {
            Value::Bool(flag) => Some(*flag),
            Value::Number(number) => Some(number.as_f64() != Some(0.0)),
            Value::String(text) if text.len() <= "false".len() => text.to_ascii_lowercase().parse().ok(),
            Value::Object(result) => result.get("valid")?.as_bool(),
            _ => None,
        }
    }
}

impl<T: Bindable> Bindable for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn from_json(value: &Value) -> Option<Self> {
        Some(T::from_json(value))
    }

    fn accepts(literal: &Value) -> bool {
        literal.is_null() || T::accepts(literal)
    }
}

impl<T: Bindable> Bindable for Vec<T> {
    const EXPECTED: &'static str = "a list";

    fn from_json(value: &Value) -> Option<Self> {
        match value {
            Value::Array(items) => Some(items.iter().filter_map(T::from_json).collect()),
            Value::String(text) if text.is_empty() => Some(Vec::new()),
            single => T::from_json(single).map(|item| vec![item]),
        }
    }

    fn accepts(literal: &Value) -> bool {
        literal.as_array().map_or_else(|| T::accepts(literal), |items| items.iter().all(T::accepts))
    }
}

/// Appends a value as text, with numbers written the way JavaScript writes them.
pub(crate) fn push_text(text: &mut String, value: &Value) {
    match value {
        Value::Null => {}
        Value::String(string) => text.push_str(string),
        Value::Number(number) if number.is_f64() => {
            text.push_str(ryu_js::Buffer::new().format(number.as_f64().unwrap_or_default()));
        }
        other => _ = write!(text, "{other}"),
    }
}

/// Reads a prop that cannot be bound with the conversions of one that can, so `"5"` is `5`.
pub(crate) fn lenient<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Bindable,
{
    let value = crate::decode::json(deserializer)?;
    let parsed = T::from_json(&value).filter(|_| T::accepts(&value));
    parsed.ok_or_else(|| D::Error::custom(format_args!("expected {}", T::EXPECTED)))
}
