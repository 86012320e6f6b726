//! An exported catalog, read back as plain definitions.

use serde_json::{Map, Value};

use super::{flatten, is_checks, json_props::own_props};
use crate::{Version, wire};

/// A catalog in the official format of v0.9 or later, less what differs between those formats.
/// It is what a prompt or a tool definition is made from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportedCatalog {
    /// Its id.
    pub id: String,
    /// The version that it is for.
    pub version: Version,
    /// The key of a binding.
    pub path_key: &'static str,
    /// The key of a call.
    pub call_key: &'static str,
    /// The key of a component's checks.
    pub checks_key: &'static str,
    /// The key of a component's accessibility attributes.
    pub accessibility_key: &'static str,
    /// For each type, the object schema of its own props, with its `description`.
    pub components: Map<String, Value>,
    /// For each function, the object schema of its arguments, with its `description` and `returnType`.
    pub functions: Map<String, Value>,
    /// The whole file, which local references point into.
    pub file: Value,
}

impl ExportedCatalog {
    /// Fails for a file that is no catalog, and for v0.8, whose components have another shape.
    pub fn read(file: Value) -> Result<Self, String> {
        let version = wire::version_of_catalog(&file);
        let dialect = version.dialect();
        if dialect.schemas.renames_props {
            return Err(format!("it is for {version}, and a model is best given v0.9 or later"));
        }
        let entries = |section: &str| file.get(section).and_then(Value::as_object);
        let (checks_key, accessibility_key) = match dialect.syntax.reserves_at {
            true => ("@checks", "@accessibility"),
            false => ("checks", "accessibility"),
        };
        let components = entries("components").ok_or("it has no `components`")?;
        let functions = entries("functions").into_iter().flatten();
        Ok(Self {
            id: file.get("catalogId").and_then(Value::as_str).ok_or("it has no `catalogId`")?.into(),
            version,
            path_key: dialect.syntax.path_key,
            call_key: dialect.syntax.call_key,
            checks_key,
            accessibility_key,
            components: components
                .iter()
                .map(|(name, each)| (name.clone(), props(each, &file, checks_key)))
                .collect(),
            functions: functions.map(|(name, each)| (name.clone(), arguments(each, &file))).collect(),
            file,
        })
    }

    /// A message of this catalog's version.
    pub fn message(&self, kind: &str, body: Value) -> Value {
        wire::Spoken::from(self.version).envelope(kind, body)
    }
}

fn props(component: &Value, file: &Value, checks_key: &str) -> Value {
    let mut schema = own_props(component, file);
    if let Some(Value::Object(props)) = schema.get_mut("properties")
        && props.get("checks").is_some_and(is_checks)
    {
        let checks = props.shift_remove("checks");
        props.insert(checks_key.into(), checks.into());
    }
    schema
}

fn arguments(function: &Value, file: &Value) -> Value {
    let flat = Value::from(flatten(function, file));
    let mut schema = flatten(flat.pointer("/properties/args").unwrap_or(&Value::Null), file);
    let returns = flat.get("returnType").or(flat.pointer("/properties/returnType/const"));
    for (key, value) in [("description", flat.get("description")), ("returnType", returns)] {
        schema.extend(value.map(|value| (key.into(), value.clone())));
    }
    schema.into()
}
