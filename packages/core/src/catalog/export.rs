//! Catalogs as the JSON Schema that agents and their SDKs read.

use schemars::{
    JsonSchema, Schema,
    generate::SchemaSettings,
    transform::{RecursiveTransform, Transform},
};
use serde_json::{Map, Value, json};

use super::{Catalog, Part};
use crate::{Version, wire};

/// One catalog, in no particular version.
pub(crate) struct Definitions {
    pub id: String,
    pub components: Vec<Definition>,
    pub functions: Vec<Definition>,
}

/// A component or a function.
pub(crate) struct Definition {
    pub name: String,
    pub description: Option<Value>,
    pub props: Map<String, Value>,
    pub required: Vec<String>,
    /// The types that refer to themselves, and so could not be written out in place.
    pub defs: Option<Value>,
    /// The other keywords of its object of props.
    pub rules: Map<String, Value>,
    /// What the catalog says about its use, under 1.0's names.
    pub traits: Map<String, Value>,
}

impl Catalog {
    /// This catalog in the official format of `version`. Those added with [`and`](Self::and) are
    /// catalogs of their own, and are not in it.
    ///
    /// ```
    /// use dioxus_a2ui_core::{Catalog, Version};
    ///
    /// let exported = Catalog::basic().export(Version::V0_8);
    /// assert!(exported["components"]["MultipleChoice"].is_object());
    /// ```
    pub fn export(&self, version: Version) -> Value {
        self.own.export(version)
    }

    /// [`capabilities`](Self::capabilities), with each custom catalog written out. Send it only to
    /// an agent that declares `acceptsInlineCatalogs`.
    pub fn capabilities_inline(&self, versions: &[Version]) -> Map<String, Value> {
        wire::capabilities(versions, |version| {
            let custom = self.parts().filter(|part| !part.is_official());
            let inline = custom.map(|part| (version.dialect().schemas.inline)(part.export(version)));
            self.offer(version).into_iter().chain([("inlineCatalogs".into(), inline.collect())]).collect()
        })
    }
}

impl Part {
    pub(crate) fn export(&self, version: Version) -> Value {
        #[cfg(feature = "validate")]
        if let Some((_, file)) = self.imported.as_ref().filter(|(own, _)| own.mixes_with(version)) {
            return Value::clone(file);
        }
        let components = self.components.values().map(|component| {
            let traits =
                json!({ "allowedParents": component.parents, "allowedChildren": component.children });
            Definition::new("components", &component.name, (component.schema)(), traits)
        });
        let functions = self.functions.0.iter().map(|(name, function)| {
            let traits = json!({
                "returnType": function.return_type,
                "allowedCallers": (function.callers != Default::default()).then_some(function.callers),
                "requiresUserActivation": function.is_action().then_some(true),
            });
            Definition::new("functions", name, (function.schema)(), traits)
        });
        let definitions = Definitions {
            id: self.id(version).into(),
            components: components.collect(),
            functions: functions.collect(),
        };
        (version.dialect().schemas.export)(definitions)
    }
}

impl Definition {
    fn new(section: &str, name: &str, schema: Schema, traits: Value) -> Self {
        let mut schema = schema.to_value();
        each_subschema(&mut schema, |schema| {
            if let Some(Value::String(target)) = schema.get_mut("$ref")
                && let Some(local) = target.strip_prefix('#')
            {
                *target = format!("#/{section}/{name}{local}");
            }
        });
        let mut rules = object(schema);
        rules.retain(|key, _| {
            !matches!(key.as_str(), "$schema" | "$id" | "title" | "type" | "additionalProperties")
        });
        Self {
            name: name.into(),
            description: rules.shift_remove("description"),
            props: rules.shift_remove("properties").map(object).unwrap_or_default(),
            required: rules
                .shift_remove("required")
                .and_then(|names| serde_json::from_value(names).ok())
                .unwrap_or_default(),
            defs: rules.shift_remove("$defs"),
            rules,
            traits: object(traits).into_iter().filter(|(_, value)| !value.is_null()).collect(),
        }
    }

    pub fn remove(&mut self, prop: &str) -> Option<Value> {
        self.required.retain(|name| name != prop);
        self.props.shift_remove(prop)
    }

    /// Removes the `checks` prop, which catalogs declare by reference, and says whether it was there.
    pub fn take_checks(&mut self) -> bool {
        self.props.get("checks").is_some_and(is_checks) && self.remove("checks").is_some()
    }

    /// The schema of its props as an object.
    pub fn object(&self) -> Map<String, Value> {
        let required = (!self.required.is_empty()).then(|| ("required".into(), json!(self.required)));
        let start = [("type".into(), "object".into()), ("properties".into(), self.props.clone().into())];
        start.into_iter().chain(required).chain(self.rules.clone()).collect()
    }

    /// `schema` with what belongs at the top of this definition.
    pub fn entry(&self, schema: impl Into<Value>) -> (String, Value) {
        let description = self.description.clone().map(|text| ("description".into(), text));
        let defs = self.defs.clone().map(|defs| ("$defs".into(), defs));
        (self.name.clone(), description.into_iter().chain(object(schema.into())).chain(defs).collect())
    }
}

/// The schema of a prop struct as A2UI writes them: closed, and with no null for what is optional.
pub(crate) fn schema_of<P: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<P>();
    RecursiveTransform(|schema: &mut Schema| schema.as_object_mut().into_iter().for_each(tidy))
        .transform(&mut schema);
    schema
}

fn tidy(schema: &mut Map<String, Value>) {
    let is_null = |option: &Value| {
        option.is_null() || option == "null" || option.get("type").is_some_and(|name| name == "null")
    };
    if let Some(Value::Array(options)) = schema.get("anyOf")
        && let [present, absent] = options.as_slice()
        && is_null(absent)
    {
        let present = object(present.clone());
        schema.shift_remove("anyOf");
        present.into_iter().for_each(|(key, value)| _ = schema.entry(key).or_insert(value));
    }
    if let Some(Value::Array(keywords)) = schema.get_mut("enum") {
        keywords.retain(|keyword| !keyword.is_null());
    }
    if let Some(Value::Array(types)) = schema.get("type")
        && let [present, absent] = types.as_slice()
        && is_null(absent)
    {
        schema.insert("type".into(), present.clone());
    }
    let is_number = schema.get("type").is_some_and(|name| name == "number" || name == "integer");
    schema.retain(|key, value| !((key == "default" && value.is_null()) || (key == "format" && is_number)));
    if schema.contains_key("properties") {
        schema.entry("additionalProperties").or_insert(false.into());
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace("[`", "").replace("`]", "");
    }
}

/// Visits a schema, and then each schema inside it.
pub(crate) fn each_subschema(schema: &mut Value, mut visit: impl FnMut(&mut Map<String, Value>)) {
    if let Ok(schema) = <&mut Schema>::try_from(schema) {
        RecursiveTransform(|schema: &mut Schema| schema.as_object_mut().into_iter().for_each(&mut visit))
            .transform(schema);
    }
}

/// The protocol's type that a schema refers to.
pub(crate) fn common_name(schema: &Map<String, Value>) -> Option<&str> {
    Some(schema.get("$ref")?.as_str()?.split_once("common_types.json#/$defs/")?.1)
}

pub(crate) fn is_checks(schema: &Value) -> bool {
    schema.get("items").and_then(Value::as_object).and_then(common_name) == Some("CheckRule")
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(fields) = value { fields } else { Map::new() }
}
