//! A2UI v0.8, in which updates come first and `beginRendering` names the root.

mod component;
#[cfg(feature = "validate")]
mod grammar;
#[cfg(feature = "export")]
mod schema;

use serde_json::{Map, Value, json};

use super::{Dialect, Fields, MOST_PROBLEMS, Operation, Settings, Syntax, raise::without_nulls, v0_9};
use crate::{Pointer, Problem, Surface};

pub(super) static DIALECT: Dialect = Dialect {
    message_keys: &["beginRendering", "surfaceUpdate", "dataModelUpdate", "deleteSurface"],
    basic_catalog_ids: &["https://a2ui.org/specification/v0_8/standard_catalog_definition.json"],
    syntax: Syntax { absolute_paths_try_item: true, ..v0_9::SYNTAX },
    opens_on_update: true,
    // There is no way to write an array, so `/orders/1042` is a key.
    numbers_make_arrays: false,
    lower_component: component::lower,
    snapshot,
    #[cfg(feature = "export")]
    schemas: schema::SCHEMAS,
    lower,
    has_version_key: false,
    action_key: "userAction",
    capabilities_key: "a2uiClientCapabilities",
    data_sync_key: None,
    has_placement_errors: false,
};

/// The key of an entry that stands for the path itself.
const SELF_KEY: &str = ".";

fn lower(kind: &str, body: &mut Fields, problems: &mut Vec<Problem>) -> Result<Operation, Problem> {
    Ok(match kind {
        "beginRendering" => Operation::Begin {
            root: body.required::<String>("root")?.into(),
            settings: Settings {
                catalog_id: body.optional("catalogId")?,
                theme: v0_9::theme(body, "styles", problems),
                sends_data: false,
            },
        },
        "surfaceUpdate" => Operation::Components(body.required("components")?),
        "dataModelUpdate" => {
            let pointer = Pointer::from(&*path(&body.optional::<String>("path")?.unwrap_or_default()));
            let value = map(body.required("contents")?, "/contents", problems);
            body.refuse_unknown()?;
            Operation::Data { pointer, value: Some(value) }
        }
        _ => Operation::Delete,
    })
}

/// Rewrites `a.b[0]` as `a/b/0`.
fn path(written: &str) -> String {
    match written.strip_prefix("./").unwrap_or(written) {
        SELF_KEY => String::new(),
        path => path.replace(']', "").replace(['.', '['], "/"),
    }
}

fn map(entries: Vec<Value>, at: &str, problems: &mut Vec<Problem>) -> Value {
    let mut fields = Map::new();
    let is_alone = entries.len() == 1;
    for (index, entry) in entries.into_iter().enumerate() {
        match lower_entry(entry, &format!("{at}/{index}"), problems) {
            Some((key, value)) if is_alone && key == SELF_KEY => return value,
            Some((key, value)) => insert(&mut fields, &path(&key), value),
            None if problems.len() >= MOST_PROBLEMS => {}
            None => {
                let message = "An entry needs a `key` and one of `valueString`, `valueNumber`, `valueBoolean` and `valueMap`.";
                problems.push(Problem::invalid(format!("{at}/{index}"), message));
            }
        }
    }
    fields.into()
}

fn lower_entry(entry: Value, at: &str, problems: &mut Vec<Problem>) -> Option<(String, Value)> {
    let mut entry = Fields::new(entry, "").ok()?;
    let mut values = ["valueString", "valueNumber", "valueBoolean", "valueMap"].into_iter();
    let value = match values.find_map(|key| entry.any(key).filter(|value| !value.is_null()))? {
        Value::Array(entries) => map(entries, &format!("{at}/valueMap"), problems),
        // How agents get an array across.
        Value::String(text) if text.trim_ascii_start().starts_with(['[', '{']) => {
            serde_json::from_str(&text).unwrap_or(text.into())
        }
        value => value,
    };
    Some((entry.required("key").ok()?, value))
}

/// Inserts at a path inside `fields`. Past a few steps, the rest of it is one key.
fn insert(fields: &mut Map<String, Value>, path: &str, value: Value) {
    let mut steps: Vec<&str> =
        path.trim_matches('/').splitn(4, '/').filter(|step| !step.is_empty()).collect();
    let last = steps.pop().unwrap_or_default();
    let parent = steps
        .into_iter()
        .try_fold(fields, |parent, step| parent.entry(step).or_insert_with(|| json!({})).as_object_mut());
    parent.map(|parent| parent.insert(last.into(), value));
}

/// The data goes last, so that no literal seeds it again, and as JSON text, which alone can hold any model.
fn snapshot(surface: &Surface, data: Value) -> Vec<(&'static str, Value)> {
    let (id, components) = (surface.id(), surface.sources());
    let update = (!components.is_empty())
        .then(|| ("surfaceUpdate", json!({ "surfaceId": id, "components": components })));
    let styles = surface.theme().primary_color.map(|color| json!({ "primaryColor": color.to_string() }));
    let begin = surface.root().map(|root| {
        let body = json!({ "surfaceId": id, "root": root, "catalogId": surface.settings.catalog_id, "styles": styles });
        ("beginRendering", without_nulls(body))
    });
    let (kind, value) = match data {
        Value::String(_) => ("valueString", data),
        Value::Number(_) => ("valueNumber", data),
        Value::Bool(_) => ("valueBoolean", data),
        _ => ("valueString", data.to_string().into()),
    };
    let contents = json!([{ "key": SELF_KEY, kind: value }]);
    update
        .into_iter()
        .chain(begin)
        .chain([("dataModelUpdate", json!({ "surfaceId": id, "contents": contents }))])
        .collect()
}
