use std::{borrow::Cow, fmt, marker::PhantomData};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::Expr;
use crate::{Bindable, Path, compile::with_context, props::common_type};

/// A prop that is a literal, a binding (`{"path": …}`) or a call (`{"call": …}`).
///
/// A literal of the wrong type, an unknown function or a bad argument is found on arrival.
pub struct Dynamic<T> {
    pub(crate) expr: Expr,
    resolves_to: PhantomData<fn() -> T>,
}

impl<T> Dynamic<T> {
    pub(crate) fn new(expr: Expr) -> Self {
        Self { expr, resolves_to: PhantomData }
    }

    /// The path, if this is a binding.
    pub fn path(&self) -> Option<&Path> {
        match &self.expr {
            Expr::Binding(path) => Some(path),
            _ => None,
        }
    }

    pub(crate) fn literal(&self) -> Option<&Value> {
        match &self.expr {
            Expr::Literal(value) => Some(value),
            _ => None,
        }
    }
}

impl<'de, T: Bindable> Deserialize<'de> for Dynamic<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expr = compile(crate::decode::json(deserializer)?, T::accepts, T::EXPECTED);
        expr.map(Self::new).map_err(D::Error::custom)
    }
}

fn compile(value: Value, accepts: fn(&Value) -> bool, expected: &str) -> Result<Expr, String> {
    match Expr::compile(value)? {
        Expr::Literal(literal) if !accepts(&literal) => {
            Err(format!("expected {expected}, a binding or a call"))
        }
        expr => Ok(expr),
    }
}

/// Resolves to nothing, and so to `T`'s default.
impl<T> Default for Dynamic<T> {
    fn default() -> Self {
        Self::new(Expr::Literal(Value::Null.into()))
    }
}

impl<T> Clone for Dynamic<T> {
    fn clone(&self) -> Self {
        Self::new(self.expr.clone())
    }
}

impl<T> fmt::Debug for Dynamic<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expr.fmt(f)
    }
}

impl<T: JsonSchema> JsonSchema for Dynamic<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Dynamic_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        match &*T::schema_name() {
            "string" => common_type("DynamicString"),
            "double" => common_type("DynamicNumber"),
            "boolean" => common_type("DynamicBoolean"),
            "Array_of_string" => common_type("DynamicStringList"),
            "AnyValue" => common_type("DynamicValue"),
            _ => json_schema!({
                "anyOf": [generator.subschema_for::<T>(), common_type("DataBinding"), common_type("FunctionCall")]
            }),
        }
    }
}

/// A [`Dynamic`] that the user can change.
///
/// An edit goes to the data model if the prop is a binding, and otherwise stays with the control.
#[derive(Clone, Debug)]
pub struct TwoWay<T> {
    value: Dynamic<T>,
    slot: usize,
}

impl<T> TwoWay<T> {
    pub(crate) fn new(value: Dynamic<T>) -> Self {
        let slot = with_context(|context| {
            context.inputs.push(Dynamic::new(value.expr.clone()));
            context.inputs.len() - 1
        });
        Self { value, slot }
    }

    #[cfg(feature = "validate")]
    pub(crate) fn cast<U>(&self) -> TwoWay<U> {
        TwoWay { value: Dynamic::new(self.value.expr.clone()), slot: self.slot }
    }

    /// What the agent wrote for it.
    pub fn as_dynamic(&self) -> &Dynamic<T> {
        &self.value
    }

    /// Its position among its node's [inputs](crate::Node::inputs).
    pub fn slot(&self) -> usize {
        self.slot
    }
}

impl<T> Default for TwoWay<T> {
    fn default() -> Self {
        Self::new(Dynamic::default())
    }
}

impl<'de, T: Bindable> Deserialize<'de> for TwoWay<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Dynamic::deserialize(deserializer).map(Self::new)
    }
}

impl<T: JsonSchema> JsonSchema for TwoWay<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Dynamic::<T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Dynamic::<T>::json_schema(generator)
    }
}
