//! Functions for interaction with no round trip to the agent.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::edit::{DataEdit, Operation};
use crate::{Bindable, Catalog, Dynamic, Effect, Path, Scope, Segment};

pub(super) fn register(catalog: Catalog) -> Catalog {
    catalog
        .function("setData", set_data)
        .function("appendData", append_data)
        .function("removeData", remove_data)
        .function("equals", |args: &Equals, scope| {
            are_equal(&scope.eval_to_copy(&args.a.expr), &scope.eval_to_copy(&args.b.expr))
        })
        .function("greaterThan", |args: &Greater, scope| {
            compare(&args.a, &args.b, scope) == Some(Ordering::Greater)
        })
        .function("lessThan", |args: &Less, scope| compare(&args.a, &args.b, scope) == Some(Ordering::Less))
        .function("if", choose)
}

/// A place to write to: a path, or the binding that a model may write in its stead.
#[derive(JsonSchema)]
#[schemars(inline, with = "String")]
struct Target(Path);

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Dynamic::<String>::deserialize(deserializer)?;
        let path = written.literal().and_then(Value::as_str).map(Path::compile).or(written.path().cloned());
        path.map(Self).ok_or_else(|| D::Error::custom("expected a path"))
    }
}

/// Writes a value.
#[derive(Deserialize, JsonSchema)]
struct SetData {
    path: Target,
    value: Dynamic<Value>,
}

fn set_data(args: &SetData, scope: &Scope) -> Effect {
    let value = scope.without_secrets().get(&args.value);
    DataEdit::effect([(scope.locate(&args.path.0), Operation::Set(value))])
}

/// Adds to a list, then empties the text at `clearPath`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct AppendData {
    path: Target,
    value: Dynamic<Value>,
    clear_path: Option<Target>,
}

fn append_data(args: &AppendData, scope: &Scope) -> Effect {
    let append = (scope.locate(&args.path.0), Operation::Append(scope.without_secrets().get(&args.value)));
    let clear = args.clear_path.iter().map(|path| (scope.locate(&path.0), Operation::Set("".into())));
    DataEdit::effect([append].into_iter().chain(clear))
}

/// Removes a key or list item, or with the path `.` the current row.
#[derive(Deserialize, JsonSchema)]
struct RemoveData {
    path: Target,
    index: Option<Dynamic<f64>>,
}

fn remove_data(args: &RemoveData, scope: &Scope) -> Result<Effect, &'static str> {
    let index = args.index.as_ref().map(|index| usize::from_json(&scope.without_secrets().json(index)));
    let step = index.map(|index| index.map(Segment::Index).ok_or("`index` is not a position in a list"));
    let pointer = scope.locate(&args.path.0).join(step.transpose()?.as_slice());
    if pointer.is_empty() {
        return Err("its path is the whole data model");
    }
    Ok(DataEdit::effect([(pointer, Operation::Remove)]))
}

/// True if a equals b.
#[derive(Deserialize, JsonSchema)]
struct Equals {
    a: Dynamic<Value>,
    b: Dynamic<Value>,
}

/// A number field stores text, and a picker a list, so `5`, `"5"` and `["5"]` are equal.
fn are_equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(a, b))
        }
        (Value::Array(list), other) | (other, Value::Array(list)) => {
            matches!(list.as_slice(), [only] if are_equal(only, other))
        }
        (Value::Number(number), other) | (other, Value::Number(number)) => {
            number.as_f64() == f64::from_json(other)
        }
        _ => a == b,
    }
}

/// True if a > b.
#[derive(Deserialize, JsonSchema)]
struct Greater {
    a: Dynamic<Value>,
    b: Dynamic<Value>,
}

/// True if a < b.
#[derive(Deserialize, JsonSchema)]
struct Less {
    a: Dynamic<Value>,
    b: Dynamic<Value>,
}

/// Numbers by value, and other text, such as ISO dates, by its characters. An empty field has no order.
pub(crate) fn compare(a: &Dynamic<Value>, b: &Dynamic<Value>, scope: &Scope) -> Option<Ordering> {
    let (a, b) = (scope.json(a), scope.json(b));
    match f64::from_json(&a).zip(f64::from_json(&b)) {
        Some((a, b)) => a.partial_cmp(&b),
        None => {
            a.as_str().zip(b.as_str()).filter(|(a, b)| !a.is_empty() && !b.is_empty()).map(|(a, b)| a.cmp(b))
        }
    }
}

/// Picks a value.
#[derive(Deserialize, JsonSchema)]
struct If {
    #[schemars(with = "Dynamic<bool>")]
    condition: Dynamic<Value>,
    then: Dynamic<Value>,
    #[serde(rename = "else")]
    otherwise: Option<Dynamic<Value>>,
}

fn choose(args: &If, scope: &Scope) -> Value {
    match is_truthy(&scope.json(&args.condition)) {
        true => scope.get(&args.then),
        false => scope.optional(&args.otherwise).unwrap_or_default(),
    }
}

/// Whether a condition holds: anything but false, 0, a failed test, null, and empty text or lists.
pub fn is_truthy(value: &Value) -> bool {
    bool::from_json(value)
        .unwrap_or_else(|| !value.is_null() && value != "" && !value.as_array().is_some_and(Vec::is_empty))
}
