//! A2UI 1.0: v0.9 with `@` keys, surfaces in one message, and calls in both directions.

#[cfg(feature = "validate")]
mod grammar;
#[cfg(feature = "export")]
mod schema;

use serde_json::{Map, Value};

use super::{COMPONENT_CATALOG_KEY, Component, Dialect, Fields, Operation, Syntax, is_basic_catalog, v0_9};
use crate::Problem;

pub(super) static DIALECT: Dialect = Dialect {
    message_keys: &[
        "createSurface",
        "updateComponents",
        "updateDataModel",
        "deleteSurface",
        "callRendererFunction",
        "agentFunctionResponse",
    ],
    basic_catalog_ids: &["https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json"],
    syntax: Syntax {
        path_key: "@path",
        call_key: "@call",
        reserves_at: true,
        forwards_calls: true,
        tests_give_results: true,
        absolute_paths_try_item: false,
    },
    opens_on_update: false,
    numbers_make_arrays: true,
    lower_component,
    snapshot: v0_9::snapshot,
    #[cfg(feature = "export")]
    schemas: schema::SCHEMAS,
    lower,
    has_version_key: true,
    action_key: "action",
    capabilities_key: "a2uiRendererCapabilities",
    data_sync_key: Some("a2uiRendererDataModel"),
    has_placement_errors: true,
};

fn lower(kind: &str, body: &mut Fields, problems: &mut Vec<Problem>) -> Result<Operation, Problem> {
    Ok(match kind {
        "createSurface" => {
            body.any("metadata");
            Operation::Create {
                settings: v0_9::settings(body)?,
                data: body.optional("dataModel")?.map(Value::Object),
                components: body.optional("components")?.unwrap_or_default(),
            }
        }
        "callRendererFunction" => Operation::Call {
            call_id: body.required("functionCallId")?,
            call: body.required("callFunction")?,
        },
        "agentFunctionResponse" => {
            let result = match body.optional::<Map<String, Value>>("error")? {
                Some(error) => Err(error.get("code").and_then(Value::as_str).unwrap_or("an error").into()),
                None => Ok(body.any("value").ok_or_else(|| body.missing("value"))?),
            };
            Operation::Answer { call_id: body.required("functionCallId")?, result }
        }
        _ => match v0_9::lower(kind, body, problems)? {
            Operation::Data { value: None, .. } => return Err(body.missing("value")),
            Operation::Data { pointer, value: Some(Value::Null) } => Operation::Data { pointer, value: None },
            operation => operation,
        },
    })
}

/// The bare spellings, which some SDKs still write, work too.
fn lower_component(fields: Map<String, Value>) -> Result<Component, Problem> {
    let mut component = Component { fields, ..Component::default() };
    let fields = &mut component.fields;
    for (bare, reserved) in [("accessibility", "@accessibility"), ("checks", "@checks")] {
        if let Some(value) = fields.swap_remove(reserved) {
            if fields.insert(bare.into(), value).is_some() {
                return Err(Problem::invalid(
                    format!("/{bare}"),
                    format!("it has both `{bare}` and `{reserved}`"),
                ));
            }
            component.origins.renamed.push((bare, reserved));
        }
    }
    fields.swap_remove("@metadata");
    if fields.get("metadata").and_then(Value::as_object).is_some_and(|bare| bare.keys().eq(["extensions"])) {
        fields.swap_remove("metadata");
    }
    // A bare `catalogId` could be a custom component's own prop, unless it is plainly an address.
    let is_catalog = |id: &Value| id.as_str().is_some_and(|id| is_basic_catalog(id) || id.contains(':'));
    let key =
        if fields.get("catalogId").is_some_and(is_catalog) && !fields.contains_key(COMPONENT_CATALOG_KEY) {
            "catalogId"
        } else {
            COMPONENT_CATALOG_KEY
        };
    component.catalog_id = match fields.swap_remove(key) {
        None | Some(Value::Null) => None,
        Some(Value::String(id)) => Some(id),
        Some(_) => return Err(Problem::invalid("/@catalogId", "`@catalogId` must be a string")),
    };
    Ok(component)
}
