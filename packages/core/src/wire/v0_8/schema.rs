//! Catalogs in the format of v0.8, which has no functions and spells out each wrapper.

use serde_json::{Map, Value, json};

use super::component::RENAMES;
use crate::{
    catalog::{Definition, Definitions, common_name},
    wire::schema::{Differences, Schemas, closed, section},
};

pub(super) const SCHEMAS: Schemas = Schemas {
    export,
    inline: |catalog| catalog,
    #[cfg(feature = "validate")]
    grammar: super::grammar::grammar,
    #[cfg(feature = "validate")]
    renames_props: true,
};

const MEDIA_ICONS: &[&str] = &[
    "fastForward",
    "pause",
    "play",
    "rewind",
    "skipNext",
    "skipPrevious",
    "stop",
    "volumeDown",
    "volumeMute",
    "volumeOff",
    "volumeUp",
];

const DIFFERENCES: Differences = Differences {
    absent: &[
        ("Video", "posterUrl"),
        ("List", "listStyle"),
        ("Button", "variant"),
        ("TextField", "placeholder"),
        ("ChoicePicker", "label"),
        ("ChoicePicker", "variant"),
        ("Slider", "steps"),
        ("DateTimeInput", "min"),
        ("DateTimeInput", "max"),
        ("DateTimeInput", "label"),
    ],
    absent_keywords: &[
        ("Row", "justify", &["stretch"]),
        ("Column", "justify", &["stretch"]),
        ("Icon", "name", MEDIA_ICONS),
        ("Image", "fit", &["scaleDown"]),
    ],
};

fn export(Definitions { id, components, .. }: Definitions) -> Value {
    json!({
        "catalogId": id,
        "components": section(components.into_iter().map(component), spell_out),
        "styles": {
            "font": { "type": "string", "description": "Ignored: the host owns the font." },
            "primaryColor": { "type": "string", "description": "The accent colour.", "pattern": "^#[0-9a-fA-F]{6}$" },
        },
    })
}

fn component(mut component: Definition) -> (String, Value) {
    DIFFERENCES.apply(&mut component);
    component.take_checks();
    reshape(&mut component);
    let name = component.name.clone();
    for (_, lowered, written) in RENAMES.into_iter().filter(|(owner, ..)| *owner == name) {
        rename(&mut component, lowered, written);
    }
    component.rules.insert("additionalProperties".into(), false.into());
    component.entry(component.object())
}

/// The reverse of what lowering does beyond renaming.
fn reshape(component: &mut Definition) {
    let props = &mut component.props;
    let mut add_keyword = |prop: &str, keyword: &str| {
        props
            .get_mut(prop)
            .and_then(|prop| prop.get_mut("enum")?.as_array_mut())
            .map(|keywords| keywords.push(keyword.into()))
    };
    match component.name.as_str() {
        "Image" => _ = add_keyword("fit", "scale-down"),
        "TextField" => _ = add_keyword("variant", "date"),
        "Button" => {
            _ = props.insert(
                "primary".into(),
                json!({ "type": "boolean", "description": "Whether it is the main action." }),
            )
        }
        "Slider" => component.required.retain(|name| name != "max"),
        "Tabs" => {
            _ = props.get_mut("tabs").and_then(Value::as_object_mut).map(|tabs| tabs.shift_remove("minItems"))
        }
        "Icon" => {
            if let Some(names) = props.get("name").and_then(|name| name.pointer("/oneOf/0")) {
                props.insert("name".into(), bound([("literalString", names.clone())]));
            }
        }
        "ChoicePicker" => {
            props.insert(
                "maxAllowedSelections".into(),
                json!({ "type": "integer", "description": "How many can be chosen." }),
            );
            component.name = "MultipleChoice".into();
            rename(component, "displayStyle", "variant");
        }
        _ => {}
    }
}

fn rename(component: &mut Definition, from: &str, to: &str) {
    component.required.iter_mut().filter(|name| *name == from).for_each(|name| *name = to.into());
    if let Some(schema) = component.props.shift_remove(from) {
        component.props.insert(to.into(), schema);
    }
}

/// Writes out a common type. `$comment` keeps its name, so that a reader can still find the children.
fn spell_out(schema: &mut Map<String, Value>) {
    let Some(name) = common_name(schema).map(String::from) else {
        return;
    };
    let of = |name: &str| json!({ "type": name });
    let (text, number, flag) =
        (("literalString", of("string")), ("literalNumber", of("number")), ("literalBoolean", of("boolean")));
    let ids = json!({ "type": "array", "items": of("string") });
    let spelt = match name.as_str() {
        "ComponentId" | "Child" => of("string"),
        "DataBinding" => bound([]),
        "DynamicString" => bound([text]),
        "DynamicNumber" => bound([number]),
        "DynamicBoolean" => bound([flag]),
        "DynamicStringList" => bound([("literalArray", ids)]),
        "DynamicValue" => bound([text, number, flag]),
        "ChildList" => {
            let template = closed(
                &["componentId", "dataBinding"],
                json!({ "componentId": of("string"), "dataBinding": of("string") }),
            );
            closed(&[], json!({ "explicitList": ids, "template": template }))
        }
        "Action" => {
            let entry = closed(
                &["key", "value"],
                json!({ "key": of("string"), "value": bound([text, number, flag]) }),
            );
            closed(&["name"], json!({ "name": of("string"), "context": { "type": "array", "items": entry } }))
        }
        _ => json!({ "not": {} }),
    };
    schema.shift_remove("$ref");
    schema.insert("$comment".into(), name.into());
    schema.extend(spelt.as_object().cloned().unwrap_or_default());
}

fn bound<const N: usize>(literals: [(&str, Value); N]) -> Value {
    closed(&[], literals.into_iter().chain([("path", json!({ "type": "string" }))]).collect())
}
