//! Components that are defined by a JSON Schema, with no struct.

use std::{collections::BTreeMap, sync::Arc};

use jsonschema::Validator;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{AnyProps, Catalog, ComponentType, common_name, each_subschema, flatten};
use crate::{
    ActionSpec, Checks, Child, Children, Dynamic, Problem, TwoWay,
    check::{compile_schema, explain},
    compile::{decode, step},
    expr::Expr,
    props::common_type,
};

/// The keys that a renderer reads before a component's own props.
const COMMON_KEYS: [&str; 4] = ["id", "component", "weight", "accessibility"];

/// The props of a component that was registered with a JSON Schema, and has passed it.
///
/// Each method takes a JSON Pointer such as `/title` or `/tabs/0/child`. Where the schema refers to
/// one of A2UI's common types, the value there has that meaning.
pub struct JsonProps {
    json: Value,
    fields: BTreeMap<String, Field>,
}

enum Field {
    Value(TwoWay<Value>),
    Child(Child),
    Children(Children),
    Action(ActionSpec),
    Checks(Checks),
}

impl JsonProps {
    /// The props as the agent wrote them.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// A value, which may be bound if the schema calls it a `DynamicString` or the like.
    pub fn value<T>(&self, pointer: &str) -> Dynamic<T> {
        let literal =
            || Dynamic::new(Expr::Literal(self.json.pointer(pointer).cloned().unwrap_or_default().into()));
        self.two_way(pointer).map_or_else(literal, |value: TwoWay<T>| value.as_dynamic().clone())
    }

    /// A `DynamicString` or the like, for an input.
    pub fn two_way<T>(&self, pointer: &str) -> Option<TwoWay<T>> {
        if let Field::Value(value) = self.fields.get(pointer)? { Some(value.cast()) } else { None }
    }

    /// A `ComponentId`.
    pub fn child(&self, pointer: &str) -> Option<&Child> {
        if let Field::Child(child) = self.fields.get(pointer)? { Some(child) } else { None }
    }

    /// A `ChildList`.
    pub fn children(&self, pointer: &str) -> Option<&Children> {
        if let Field::Children(children) = self.fields.get(pointer)? { Some(children) } else { None }
    }

    /// An `Action`.
    pub fn action(&self, pointer: &str) -> Option<&ActionSpec> {
        if let Field::Action(action) = self.fields.get(pointer)? { Some(action) } else { None }
    }

    /// The checks of a component that is `Checkable`.
    pub fn checks(&self) -> Option<&Checks> {
        if let Field::Checks(checks) = self.fields.get("/checks")? { Some(checks) } else { None }
    }
}

impl Catalog {
    /// Adds a component type whose props must pass `schema`, a JSON Schema of Draft 2020-12, and
    /// arrive as [`JsonProps`]. It may be a plain object schema, or an entry of an A2UI catalog.
    pub fn component_schema(self, name: &str, schema: &Value) -> Result<Self, String> {
        let own = own_props(schema, schema);
        // A common type is checked as it is compiled, in the spelling of its own version.
        let mut lenient = own.clone();
        each_subschema(&mut lenient, |schema| {
            _ = common_name(schema).is_some().then(|| schema.shift_remove("$ref"))
        });
        let validator =
            compile_schema(lenient).map_err(|why| format!("the schema of `{name}` cannot be used: {why}"))?;
        Ok(self.add(component_type(name, own, schema.clone(), Some(validator))))
    }
}

pub(super) fn own_props(schema: &Value, file: &Value) -> Value {
    let mut flat = flatten(schema, file);
    if let Some(Value::Object(props)) = flat.get_mut("properties") {
        props.retain(|key, _| !COMMON_KEYS.contains(&key.as_str()));
    }
    if let Some(Value::Array(required)) = flat.get_mut("required") {
        required.retain(|key| !COMMON_KEYS.iter().any(|common| key == common));
    }
    flat.into()
}

/// `file` is what the schema's references point into.
pub(super) fn component_type(
    name: &str,
    schema: Value,
    file: impl Into<Arc<Value>>,
    validator: Option<Validator>,
) -> ComponentType {
    let names = |key: &str| serde_json::from_value(schema.get(key)?.clone()).ok();
    let (parents, children) = (names("allowedParents"), names("allowedChildren"));
    let (exported, file) = (schema.clone(), file.into());
    let decode = move |mut json: Value, unknown: &mut Vec<String>| -> Result<AnyProps, Problem> {
        drop_unknown(&mut json, &schema, unknown);
        if let Some(error) = validator.as_ref().and_then(|validator| validator.validate(&json).err()) {
            return Err(explain(&error));
        }
        let mut fields = BTreeMap::new();
        collect(&json, &schema, &file, String::new(), &mut fields)?;
        Ok(Box::new(JsonProps { json, fields }))
    };
    let schema = move || exported.clone().try_into().unwrap_or_else(|_| common_type("DynamicValue"));
    ComponentType {
        name: name.into(),
        decode: Arc::new(decode),
        #[cfg(feature = "json-render")]
        props: std::any::TypeId::of::<JsonProps>(),
        parents,
        children,
        schema: Arc::new(schema),
    }
}

fn drop_unknown(json: &mut Value, schema: &Value, unknown: &mut Vec<String>) {
    let is_closed = schema.get("additionalProperties") == Some(&json!(false))
        && schema.get("patternProperties").is_none();
    if let (true, Some(props), Some(known)) = (is_closed, json.as_object_mut(), schema.get("properties")) {
        unknown.extend(props.keys().filter(|key| known.get(key).is_none()).map(|key| step(key)));
        props.retain(|key, _| known.get(key).is_some());
    }
}

/// Compiles each part of `json` that the schema gives a meaning.
fn collect(
    json: &Value,
    schema: &Value,
    file: &Value,
    pointer: String,
    fields: &mut BTreeMap<String, Field>,
) -> Result<(), Problem> {
    fn read<T: DeserializeOwned>(json: &Value, pointer: &str) -> Result<T, Problem> {
        decode(json.clone(), &mut Vec::new()).map_err(|problem| problem.under(pointer))
    }

    let field = match meaning(schema) {
        Some("ComponentId" | "Child") => Field::Child(read(json, &pointer)?),
        Some("ChildList") => Field::Children(read(json, &pointer)?),
        Some("Action") => Field::Action(read(json, &pointer)?),
        Some("DynamicString") => Field::Value(read::<TwoWay<String>>(json, &pointer)?.cast()),
        Some("DynamicNumber") => Field::Value(read::<TwoWay<f64>>(json, &pointer)?.cast()),
        Some("DynamicBoolean") => Field::Value(read::<TwoWay<bool>>(json, &pointer)?.cast()),
        Some("DynamicStringList" | "DynamicValue" | "DataBinding") => Field::Value(read(json, &pointer)?),
        _ if super::is_checks(schema) => Field::Checks(read(json, &pointer)?),
        _ => {
            let flat = if json.is_object() || json.is_array() { flatten(schema, file) } else { Map::new() };
            let props = json
                .as_object()
                .into_iter()
                .flatten()
                .filter_map(|(key, value)| Some((step(key), value, flat.get("properties")?.get(key)?)));
            let items = (0..)
                .zip(json.as_array().into_iter().flatten())
                .filter_map(|(index, item)| Some((format!("/{index}"), item, flat.get("items")?)));
            return props.chain(items).try_for_each(|(step, value, schema)| {
                collect(value, schema, file, pointer.clone() + &step, fields)
            });
        }
    };
    fields.insert(pointer, field);
    Ok(())
}

/// The common type that a schema is, or has among its options.
fn meaning(schema: &Value) -> Option<&str> {
    let options =
        ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| schema.get(key)?.as_array()).flatten();
    [schema]
        .into_iter()
        .chain(options)
        .find_map(|schema| common_name(schema.as_object()?))
        .or_else(|| schema.get("$comment")?.as_str())
}
