//! Rewrites a v0.8 component as v0.9 would write it.

use serde_json::{Map, Value, json};

use super::path;
use crate::{Pointer, Problem, compile::step, wire::Component};

/// A type, a prop as the prop struct names it, and that prop in v0.8.
pub(super) const RENAMES: [(&str, &str, &str); 16] = [
    ("Text", "variant", "usageHint"),
    ("Image", "variant", "usageHint"),
    ("Image", "description", "altText"),
    ("Row", "justify", "distribution"),
    ("Row", "align", "alignment"),
    ("Column", "justify", "distribution"),
    ("Column", "align", "alignment"),
    ("List", "align", "alignment"),
    ("Tabs", "tabs", "tabItems"),
    ("Modal", "trigger", "entryPointChild"),
    ("Modal", "content", "contentChild"),
    ("TextField", "value", "text"),
    ("TextField", "variant", "textFieldType"),
    ("MultipleChoice", "value", "selections"),
    ("Slider", "min", "minValue"),
    ("Slider", "max", "maxValue"),
];

const LITERAL_KEYS: [&str; 4] = ["literalString", "literalNumber", "literalBoolean", "literalArray"];

pub(super) fn lower(mut outer: Map<String, Value>) -> Result<Component, Problem> {
    let wrapper = outer.swap_remove("component").and_then(|wrapper| match wrapper {
        Value::Object(wrapper) if wrapper.len() == 1 => wrapper.into_iter().next(),
        _ => None,
    });
    let Some((name, Value::Object(mut props))) = wrapper else {
        return Err(Problem::invalid(
            "/component",
            "`component` must hold one type and its props, as in {\"Text\": {…}}",
        ));
    };

    let mut component = Component::default();
    component.origins.prefix = format!("/component{}", step(&name));
    lower_fields(&mut props, &mut component.seeds);
    for (_, lowered, written) in RENAMES.into_iter().filter(|(owner, ..)| *owner == name) {
        if let Some(value) = props.swap_remove(written) {
            props.insert(lowered.into(), value);
            component.origins.renamed.push((lowered, written));
        }
    }
    let name = reshape(&name, &mut props).to_owned();
    props.extend(outer);
    props.insert("component".into(), name.into());
    component.fields = props;
    Ok(component)
}

/// The changes that are more than a new name. Returns the type's name.
fn reshape<'a>(name: &'a str, props: &mut Map<String, Value>) -> &'a str {
    let has = |props: &Map<String, Value>, key: &str, keyword: &str| {
        props.get(key).is_some_and(|value| value == keyword)
    };
    match name {
        "Image" if has(props, "fit", "scale-down") => _ = props.insert("fit".into(), "scaleDown".into()),
        "Slider" => _ = props.entry("max").or_insert(100.into()),
        "Button" => {
            let primary = props.swap_remove("primary").filter(|primary| *primary == true);
            props.extend(primary.map(|_| ("variant".into(), "primary".into())));
        }
        "TextField" if has(props, "variant", "date") => {
            props.retain(|key, _| key != "variant" && key != "validationRegexp");
            props.entry("value").or_insert("".into());
            props.insert("enableDate".into(), true.into());
            return "DateTimeInput";
        }
        "MultipleChoice" => {
            let style = props.swap_remove("variant");
            props.extend(style.map(|style| ("displayStyle".into(), style)));
            let most = props.swap_remove("maxAllowedSelections").and_then(|most| most.as_u64());
            let variant = if most == Some(1) { "mutuallyExclusive" } else { "multipleSelection" };
            props.insert("variant".into(), variant.into());
            if let (Some(most @ 2..), Some(value)) =
                (most, props.get("value").filter(|value| value.is_object()))
            {
                let condition = json!({ "call": "length", "args": { "value": value, "max": most } });
                props.insert("checks".into(), json!([{ "condition": condition }]));
            }
            return "ChoicePicker";
        }
        _ => {}
    }
    name
}

fn lower_fields(fields: &mut Map<String, Value>, seeds: &mut Vec<(Pointer, Value)>) {
    for (key, field) in fields {
        lower_value(field, seeds);
        lower_action(key, field);
    }
}

/// Unwraps values by their shape, so that a custom component's props are lowered too.
fn lower_value(value: &mut Value, seeds: &mut Vec<(Pointer, Value)>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| lower_value(item, seeds)),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            match bound_value(fields, seeds).or_else(|| children(fields)) {
                Some(lowered) => *value = lowered,
                None => lower_fields(fields, seeds),
            }
        }
        _ => {}
    }
}

fn bound_value(fields: &mut Map<String, Value>, seeds: &mut Vec<(Pointer, Value)>) -> Option<Value> {
    if !fields.keys().all(|key| key == "path" || LITERAL_KEYS.contains(&key.as_str())) {
        return None;
    }
    let literal = LITERAL_KEYS.into_iter().find_map(|key| fields.swap_remove(key));
    let Some(path) = fields.get("path").and_then(Value::as_str).map(path) else {
        return literal;
    };
    seeds.extend(literal.map(|literal| (Pointer::from(&*path), literal)));
    Some(json!({ "path": path }))
}

fn children(fields: &mut Map<String, Value>) -> Option<Value> {
    let template = fields.get("template").and_then(|template| {
        let list = path(template.get("dataBinding")?.as_str()?);
        Some(json!({ "componentId": template.get("componentId")?, "path": list }))
    });
    template.or_else(|| fields.swap_remove("explicitList"))
}

/// An action is `{name, context: [{key, value}]}`. With no context, only its prop's name tells it
/// from any other object with a `name`.
fn lower_action(prop: &str, value: &mut Value) {
    let Some(fields) = value.as_object().filter(|fields| fields.contains_key("name")) else {
        return;
    };
    let context = fields.get("context").and_then(Value::as_array);
    let is_named_so = prop.to_lowercase().ends_with("action")
        || prop.strip_prefix("on").is_some_and(|event| event.starts_with(char::is_uppercase));
    if (context.is_some() || is_named_so) && fields.keys().all(|key| key == "name" || key == "context") {
        let entries = context
            .into_iter()
            .flatten()
            .filter_map(|entry| Some((entry.get("key")?.as_str()?, entry.get("value")?.clone())));
        let context = fields
            .get("context")
            .filter(|context| context.is_object())
            .cloned()
            .unwrap_or_else(|| entries.collect());
        *value = json!({ "event": { "name": fields.get("name"), "context": context } });
    }
}
