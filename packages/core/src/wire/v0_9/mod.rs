//! A2UI v0.9 and v0.9.1, which differ only in name.

#[cfg(feature = "validate")]
pub(super) mod grammar;
#[cfg(feature = "export")]
mod schema;

use serde_json::{Value, json};

use super::{Component, Dialect, Fields, Operation, Settings, Syntax, raise::without_nulls};
use crate::{Color, Problem, Surface, Theme};

pub(super) static DIALECT: Dialect = Dialect {
    message_keys: &["createSurface", "updateComponents", "updateDataModel", "deleteSurface"],
    basic_catalog_ids: &[
        "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json",
        "https://a2ui.org/specification/v0_9/basic_catalog.json",
    ],
    syntax: SYNTAX,
    opens_on_update: false,
    numbers_make_arrays: true,
    lower_component: |fields| Ok(Component { fields, ..Component::default() }),
    snapshot,
    #[cfg(feature = "export")]
    schemas: schema::SCHEMAS,
    lower,
    has_version_key: true,
    action_key: "action",
    capabilities_key: "a2uiClientCapabilities",
    data_sync_key: Some("a2uiClientDataModel"),
    has_placement_errors: false,
};

pub(super) const SYNTAX: Syntax = Syntax {
    path_key: "path",
    call_key: "call",
    reserves_at: false,
    forwards_calls: false,
    tests_give_results: false,
    absolute_paths_try_item: false,
};

pub(super) fn lower(
    kind: &str,
    body: &mut Fields,
    problems: &mut Vec<Problem>,
) -> Result<Operation, Problem> {
    Ok(match kind {
        "createSurface" => {
            let settings = Settings { theme: theme(body, "theme", problems), ..settings(body)? };
            Operation::Create { settings, data: None, components: Vec::new() }
        }
        "updateComponents" => Operation::Components(body.required("components")?),
        "updateDataModel" => {
            let pointer = body.optional::<String>("path")?.unwrap_or_default().as_str().into();
            let value = body.any("value");
            body.refuse_unknown()?;
            Operation::Data { pointer, value }
        }
        _ => Operation::Delete,
    })
}

pub(super) fn settings(body: &mut Fields) -> Result<Settings, Problem> {
    Ok(Settings {
        catalog_id: body.optional("catalogId")?,
        sends_data: body.optional("sendDataModel")?.unwrap_or_default(),
        theme: Theme::default(),
    })
}

pub(super) fn theme(body: &mut Fields, key: &str, problems: &mut Vec<Problem>) -> Theme {
    let mut report = |problem: Problem| problems.push(problem.under(&format!("/{key}")));
    let written = body.any(key).filter(|theme| !theme.is_null());
    let Some(mut theme) = written.and_then(|theme| Fields::new(theme, key).map_err(&mut report).ok()) else {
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

pub(super) fn raise_theme(theme: &Theme) -> Option<Value> {
    let color = theme.primary_color.map(|color| color.to_string());
    let written = json!({ "primaryColor": color, "iconUrl": theme.icon_url, "agentDisplayName": theme.agent_display_name });
    (*theme != Theme::default()).then(|| without_nulls(written))
}

pub(super) fn snapshot(surface: &Surface, data: Value) -> Vec<(&'static str, Value)> {
    let (id, components) = (surface.id(), surface.sources());
    let opening = json!({
        "surfaceId": id,
        "catalogId": surface.catalog_id(),
        "theme": raise_theme(surface.theme()),
        "sendDataModel": surface.settings.sends_data.then_some(true),
    });
    let mut messages = vec![
        ("createSurface", without_nulls(opening)),
        ("updateDataModel", json!({ "surfaceId": id, "value": data })),
    ];
    if !components.is_empty() {
        messages.push(("updateComponents", json!({ "surfaceId": id, "components": components })));
    }
    messages
}
