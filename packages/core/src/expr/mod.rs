//! Values that are a literal, a binding or a call.

mod call;
mod dynamic;
mod format_string;
mod scope;

use std::sync::Arc;

use serde_json::{Map, Value};

use crate::{Path, compile::with_context, data::field, problem::quoted, wire::Syntax};
pub use call::AgentCall;
pub(crate) use call::{Call, Caller};
pub use dynamic::{Dynamic, TwoWay};
pub(crate) use format_string::FormatString;
pub use scope::{Observer, Scope};

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Literal(Arc<Value>),
    Binding(Path),
    Call(Arc<Call>),
    /// An array with a binding or call somewhere inside.
    List(Arc<[Expr]>),
    /// An object with a binding or call somewhere inside.
    Record(Arc<[(String, Expr)]>),
}

impl Expr {
    pub fn compile(value: Value) -> Result<Self, String> {
        let syntax = with_context(|context| context.syntax);
        match value {
            _ if is_plain(&value, syntax) => Ok(Self::Literal(Arc::new(value))),
            Value::Array(items) => {
                items.into_iter().map(Self::compile).collect::<Result<_, _>>().map(Self::List)
            }
            Value::Object(fields) => match binding(&fields, syntax) {
                Some(path) => Ok(Self::Binding(Path::compile(path))),
                None if is_call(&fields, syntax) => {
                    Call::compile(fields, Caller::Binding).map(|call| Self::Call(call.into()))
                }
                None if syntax.reserves_at => {
                    Self::record(fields.into_iter().map(unescape).collect::<Result<_, _>>()?)
                }
                None => Self::record(fields),
            },
            scalar => Ok(Self::Literal(Arc::new(scalar))),
        }
    }

    /// An object whose keys are names, even if one is `path` or `call`.
    pub fn record(fields: Map<String, Value>) -> Result<Self, String> {
        let fields = fields.into_iter().map(|(key, value)| Ok((key, Self::compile(value)?)));
        fields.collect::<Result<_, _>>().map(Self::Record)
    }
}

fn binding<'a>(fields: &'a Map<String, Value>, syntax: &Syntax) -> Option<&'a str> {
    (fields.len() == 1).then(|| field(fields, syntax.path_key))??.as_str()
}

fn is_call(fields: &Map<String, Value>, syntax: &Syntax) -> bool {
    field(fields, syntax.call_key).is_some_and(Value::is_string)
        && fields
            .keys()
            .all(|key| key == syntax.call_key || matches!(key.as_str(), "args" | "returnType" | "catalogId"))
}

/// Whether a value stands for itself.
fn is_plain(value: &Value, syntax: &Syntax) -> bool {
    match value {
        Value::Array(items) => items.iter().all(|item| is_plain(item, syntax)),
        Value::Object(fields) => {
            let is_data = |(key, field): (&String, &Value)| {
                !(syntax.reserves_at && key.starts_with('@')) && is_plain(field, syntax)
            };
            binding(fields, syntax).is_none() && !is_call(fields, syntax) && fields.iter().all(is_data)
        }
        _ => true,
    }
}

fn unescape((key, value): (String, Value)) -> Result<(String, Value), String> {
    match key.strip_prefix('@') {
        Some(escaped) if escaped.starts_with('@') => Ok((escaped.into(), value)),
        Some(_) => Err(format!(
            "the key {} is reserved, and cannot stand here; double its `@` if it is data",
            quoted(&key)
        )),
        None => Ok((key, value)),
    }
}
