//! A2UI v0.9 and v0.9.1, which differ only in name.

use serde_json::{Value, json};

use super::{Fields, Opening, Operation};
use crate::{ActionEvent, Color, Problem, ProblemCode, Theme};

pub(super) const VERSIONS: [&str; 2] = ["v0.9", "v0.9.1"];
pub(super) const MESSAGE_KEYS: [&str; 4] =
    ["createSurface", "updateComponents", "updateDataModel", "deleteSurface"];
pub(super) const COMPONENT_LIST: (&str, &str) = ("updateComponents", "components");
/// The official id, then the older one that some agents still send.
pub(super) const BASIC_CATALOG_IDS: [&str; 2] = [
    "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json",
    "https://a2ui.org/specification/v0_9/basic_catalog.json",
];

pub(super) fn lower(
    kind: &str,
    body: &mut Fields,
    problems: &mut Vec<Problem>,
) -> Result<Operation, Problem> {
    Ok(match kind {
        "createSurface" => {
            body.optional::<bool>("sendDataModel")?;
            let theme = body.any("theme").filter(|theme| !theme.is_null());
            Operation::Create(Opening {
                catalog_id: body.optional("catalogId")?,
                theme: theme.map(|theme| lower_theme(theme, problems)).unwrap_or_default(),
            })
        }
        "updateComponents" => Operation::Components(body.required("components")?),
        "updateDataModel" => {
            let pointer = body.optional::<String>("path")?.unwrap_or_default().as_str().into();
            let value = body.any("value");
            // A misspelt `value` would delete, and a misspelt `path` would replace the whole model.
            if let Some(unknown) = body.unknown().next() {
                return Err(unknown);
            }
            Operation::Data { pointer, value }
        }
        _ => Operation::Delete,
    })
}

fn lower_theme(theme: Value, problems: &mut Vec<Problem>) -> Theme {
    let mut report = |problem: Problem| problems.push(problem.under("/theme"));
    let Ok(mut theme) = Fields::new(theme, "theme").map_err(&mut report) else {
        return Theme::default();
    };
    let [color, icon_url, agent_display_name] = ["primaryColor", "iconUrl", "agentDisplayName"]
        .map(|key| theme.optional::<String>(key).map_err(&mut report).ok().flatten());
    let primary_color = color.as_deref().and_then(Color::from_hex);
    if color.is_some() && primary_color.is_none() {
        report(Problem::invalid(
            "/primaryColor",
            "`primaryColor` must be a hex colour such as #1a73e8, so it was ignored.",
        ));
    }
    Theme { primary_color, icon_url, agent_display_name }
}

pub(super) fn raise_action(version: &str, action: &ActionEvent) -> Value {
    json!({
        "version": version,
        "action": {
            "name": action.name,
            "surfaceId": action.surface_id,
            "sourceComponentId": action.source_component_id,
            "timestamp": action.timestamp,
            "context": action.context,
        },
    })
}

pub(super) fn raise_error(version: &str, problem: &Problem) -> Value {
    let Problem { code, path, message, .. } = problem;
    let surface_id = problem.surface_id.as_deref().unwrap_or_default();
    let error = match code {
        ProblemCode::ValidationFailed => {
            json!({ "code": code, "surfaceId": surface_id, "path": path, "message": message })
        }
        _ => json!({ "code": code, "surfaceId": surface_id, "message": message }),
    };
    json!({ "version": version, "error": error })
}
