//! Values that are a literal, a binding or a call.

mod dynamic;
mod format_string;
mod scope;

use std::{fmt, sync::Arc};

use serde_json::{Map, Value};

use crate::{
    Path,
    compile::with_context,
    functions::{Body, Function},
    problem::quoted,
};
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
        if !holds_expression(&value) {
            return Ok(Self::Literal(Arc::new(value)));
        }
        match value {
            Value::Array(items) => {
                items.into_iter().map(Self::compile).collect::<Result<_, _>>().map(Self::List)
            }
            Value::Object(fields) => match binding(&fields) {
                Some(path) => Ok(Self::Binding(path.into())),
                None if is_call(&fields) => Call::compile(fields)?.into_expr(),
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

fn binding(fields: &Map<String, Value>) -> Option<&str> {
    fields.get("path").filter(|_| fields.len() == 1)?.as_str()
}

fn is_call(fields: &Map<String, Value>) -> bool {
    fields.get("call").is_some_and(Value::is_string)
        && fields.keys().all(|key| matches!(key.as_str(), "call" | "args" | "returnType"))
}

fn holds_expression(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_expression),
        Value::Object(fields) => {
            binding(fields).is_some() || is_call(fields) || fields.values().any(holds_expression)
        }
        _ => false,
    }
}

/// A function together with its checked arguments.
pub(crate) struct Call {
    name: String,
    is_action: bool,
    body: Body,
}

impl Call {
    pub fn compile(mut fields: Map<String, Value>) -> Result<Self, String> {
        let Some(Value::String(name)) = fields.swap_remove("call") else {
            return Err("expected a call, as in {\"call\": \"name\", \"args\": {}}".into());
        };
        let args = fields.swap_remove("args").filter(|args| !args.is_null());
        let function = enter(&name)?;
        let body = function.bind(args.unwrap_or_else(|| Map::new().into()), &name);
        with_context(|context| context.call_depth = context.call_depth.saturating_sub(1));
        Ok(Self { body: body?, is_action: function.is_action(), name })
    }

    fn into_expr(self) -> Result<Expr, String> {
        match self.is_action {
            true => Err(format!("`{}` gives no value and can only be an action's `functionCall`", self.name)),
            false => Ok(Expr::Call(Arc::new(self))),
        }
    }
}

/// Finds a function, and counts one more level of calls.
fn enter(name: &str) -> Result<Function, String> {
    with_context(|context| {
        let function = context.functions.get(name).cloned();
        let function = function.ok_or_else(|| format!("there is no function {}", quoted(name)))?;
        if context.call_depth >= context.limits.call_depth {
            return Err(too_deep(context.limits.call_depth));
        }
        context.call_depth += 1;
        Ok(function)
    })
}

fn too_deep(limit: usize) -> String {
    format!("calls nest past the limit of {limit} (`call_depth`)")
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(…)", self.name)
    }
}
