//! What the dialects' exported catalogs share.

use serde_json::{Map, Value, json};

use crate::catalog::{Definition, Definitions, common_name, each_subschema};

pub(super) const DRAFT: &str = "https://json-schema.org/draft/2020-12/schema";

pub(crate) struct Schemas {
    /// A catalog in the dialect's format.
    pub export: fn(Definitions) -> Value,
    /// An exported catalog as capabilities carry it.
    pub inline: fn(Value) -> Value,
    /// An object of named schemas: the envelope, the body of each message key, a component, and
    /// the protocol's common types.
    #[cfg(feature = "validate")]
    pub grammar: fn(super::Vocabulary) -> Value,
    /// Whether its Basic types have props of other names than the structs do.
    #[cfg(feature = "validate")]
    pub renames_props: bool,
}

/// What a version's Basic Catalog has of the props that the structs have for all versions.
pub(super) struct Differences {
    /// Each is a type and a prop.
    pub absent: &'static [(&'static str, &'static str)],
    /// Each is a type, a prop, and keywords of it.
    pub absent_keywords: &'static [(&'static str, &'static str, &'static [&'static str])],
}

impl Differences {
    pub fn apply(&self, component: &mut Definition) {
        let name = component.name.clone();
        for (_, prop) in self.absent.iter().filter(|(owner, _)| *owner == name) {
            component.remove(prop);
        }
        for (_, prop, absent) in self.absent_keywords.iter().filter(|(owner, ..)| *owner == name) {
            let drop_absent = |schema: &mut Map<String, Value>| {
                if let Some(Value::Array(keywords)) = schema.get_mut("enum") {
                    keywords.retain(|keyword| !absent.iter().any(|absent| keyword == absent));
                }
            };
            component.props.get_mut(*prop).into_iter().for_each(|prop| each_subschema(prop, drop_absent));
        }
    }
}

/// An object with no other keys.
pub(super) fn closed(required: &[&str], properties: Value) -> Value {
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// Adds the keys that every flat component has.
pub(super) fn name_and_weigh(component: &mut Definition) {
    component.props.shift_insert(0, "component".into(), json!({ "const": component.name }));
    component.required.insert(0, "component".into());
    component.props.insert(
        "weight".into(),
        json!({ "type": "number", "description": "Its share of the space in a Row or Column." }),
    );
}

/// A function's arguments, as a closed object.
pub(super) fn arguments(function: &Definition) -> Map<String, Value> {
    function.object().into_iter().chain([("unevaluatedProperties".into(), false.into())]).collect()
}

/// Any one entry of a section of the catalog.
pub(super) fn one_of(section: &str, definitions: &[Definition]) -> Value {
    let options: Vec<Value> =
        definitions.iter().map(|each| json!({ "$ref": format!("#/{section}/{}", each.name) })).collect();
    if options.is_empty() { json!({ "not": {} }) } else { json!({ "oneOf": options }) }
}

/// A section of the catalog, with each schema in it passed to `adapt`.
pub(super) fn section(
    entries: impl Iterator<Item = (String, Value)>,
    adapt: impl Fn(&mut Map<String, Value>),
) -> Value {
    entries
        .map(|(name, mut schema)| {
            each_subschema(&mut schema, &adapt);
            (name, schema)
        })
        .collect()
}

/// Points references to the protocol's types at `file`.
pub(super) fn refer_to(file: &str) -> impl Fn(&mut Map<String, Value>) {
    move |schema| {
        if let Some(name) = common_name(schema) {
            schema.insert("$ref".into(), format!("{file}#/$defs/{name}").into());
        }
    }
}
