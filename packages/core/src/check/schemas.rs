//! Judges one message by its dialect's grammar and its catalog's schemas.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use jsonschema::Validator;
use serde_json::{Map, Value};

use super::explain;
use crate::{
    Catalog, Problem, Version,
    catalog::{Choice, common_name, each_subschema, flatten},
    problem::quoted,
    wire::{self, COMPONENT, COMPONENTS_KEY, ENVELOPE, Spoken, Vocabulary},
};

/// Keeps the grammar's names apart from those in a catalog's own `$defs`.
const PREFIX: &str = "a2ui.";

/// A version, a choice of catalog, and the name of a schema in the grammar.
type Key = (Version, Choice, String);

pub(super) struct Schemas {
    catalog: Arc<Catalog>,
    compiled: Mutex<HashMap<Key, Result<Arc<Validator>, String>>>,
}

impl Schemas {
    pub fn new(catalog: Arc<Catalog>) -> Self {
        Self { catalog, compiled: Mutex::default() }
    }

    pub fn ensure_usable(&self, version: Version) -> Result<(), String> {
        self.validator(version, Choice::Any, COMPONENT).map(drop)
    }

    /// `surface_choice` is the catalog of the surface that the message names, if that exists.
    pub fn check(
        &self,
        envelope: &Map<String, Value>,
        spoken: Spoken,
        surface_choice: Option<Choice>,
    ) -> Vec<Problem> {
        let judge = |value: &Value, choice, name: &str| match self.validator(spoken.version, choice, name) {
            Ok(validator) => validator.iter_errors(value).map(|error| explain(&error)).collect(),
            Err(why) => vec![Problem::invalid("", format!("The catalog's schema cannot be used: {why}."))],
        };
        let outline = envelope.iter().map(|(key, value)| {
            (key.clone(), if wire::is_message_key(key) { Value::Null } else { value.clone() })
        });
        let mut problems = judge(&outline.collect(), Choice::Any, ENVELOPE);
        let kind = wire::only_kind(envelope, spoken)
            .map_err(|problem| problems.is_empty().then(|| problems.push(problem)));
        let Some((kind, body)) = kind.ok().and_then(|kind| envelope.get_key_value(kind)) else {
            return problems;
        };
        problems.extend(judge(body, Choice::Any, kind));

        let named_by = |value: &Value, key: &str| self.catalog.choose(value.get(key)?.as_str()?);
        let choice = named_by(body, "catalogId").or(surface_choice).unwrap_or(Choice::Any);
        for (index, component) in
            body.get(COMPONENTS_KEY).and_then(Value::as_array).into_iter().flatten().enumerate()
        {
            let id = component.get("id").and_then(Value::as_str).map(quoted);
            for mut problem in judge(
                component,
                named_by(component, wire::COMPONENT_CATALOG_KEY).unwrap_or(choice),
                COMPONENT,
            ) {
                problem.message =
                    id.iter().map(|id| format!("Component {id}: ")).collect::<String>() + &problem.message;
                problems.push(problem.under(&format!("/components/{index}")));
            }
        }
        problems
    }

    fn validator(&self, version: Version, choice: Choice, name: &str) -> Result<Arc<Validator>, String> {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = || compile_schema(self.document(version, choice, name)).map(Arc::new);
        compiled.entry((version, choice, name.into())).or_insert_with(compile).clone()
    }

    /// The catalog with its version's grammar added, as a schema for `name`.
    fn document(&self, version: Version, choice: Choice, name: &str) -> Value {
        let mut vocabulary =
            Vocabulary { components: Map::new(), functions: Map::new(), catalog: Value::Null };
        let mut document = Map::new();
        let parts: Vec<_> = self.catalog.parts().enumerate().collect();
        // The first catalog wins a clash of names. A call may name any catalog, so all functions are there.
        for (index, part) in parts.into_iter().rev() {
            let file = part.export(version);
            let entries =
                |section: &str| file.get(section).and_then(Value::as_object).cloned().unwrap_or_default();
            let flat = |section: &str| {
                entries(section)
                    .into_iter()
                    .map(|(name, schema)| (name, Value::from(flatten(&schema, &file))))
            };
            if choice == Choice::Any || choice == Choice::Part(index) {
                vocabulary.components.extend(flat("components"));
            }
            vocabulary.functions.extend(flat("functions"));
            for section in ["components", "functions", "$defs"] {
                add(&mut document, section, entries(section));
            }
            vocabulary.catalog = file;
        }
        if let Value::Object(grammar) = (version.dialect().schemas.grammar)(vocabulary) {
            add(
                &mut document,
                "$defs",
                grammar.into_iter().map(|(name, schema)| (format!("{PREFIX}{name}"), schema)).collect(),
            );
        }
        document.insert("$ref".into(), format!("#/$defs/{PREFIX}{name}").into());
        document.into()
    }
}

/// Adds schemas to a section, with their references to common types pointed at the grammar.
fn add(document: &mut Map<String, Value>, section: &str, mut schemas: Map<String, Value>) {
    let refer_to_grammar = |schema: &mut Map<String, Value>| match common_name(schema) {
        Some("ComponentCommon" | "Checkable") => _ = schema.shift_remove("$ref"),
        Some(name) => _ = schema.insert("$ref".into(), format!("#/$defs/{PREFIX}{name}").into()),
        None => {}
    };
    schemas.values_mut().for_each(|schema| each_subschema(schema, refer_to_grammar));
    if let Value::Object(section) = document.entry(section).or_insert(Map::new().into()) {
        section.extend(schemas);
    }
}

/// Compiles a schema so that an unknown key's error lists the known ones. Nothing is ever fetched.
pub(crate) fn compile_schema(mut schema: Value) -> Result<Validator, String> {
    each_subschema(&mut schema, |schema| {
        let is_simple =
            !["allOf", "patternProperties", "propertyNames"].iter().any(|key| schema.contains_key(*key));
        let closer = ["additionalProperties", "unevaluatedProperties"]
            .into_iter()
            .find(|key| schema.get(*key) == Some(&Value::Bool(false)));
        if let (true, Some(closer), Some(Value::Object(props))) =
            (is_simple, closer, schema.get("properties"))
        {
            let names = serde_json::json!({ "enum": props.keys().collect::<Vec<_>>() });
            schema.insert("propertyNames".into(), names);
            schema.shift_remove(closer);
        }
    });
    jsonschema::draft202012::options()
        .should_validate_formats(true)
        .offline()
        .build(&schema)
        .map_err(|error| error.to_string())
}
