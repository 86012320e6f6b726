//! Catalogs in the format of v0.9.

use serde_json::{Value, json};

use crate::{
    catalog::{Definition, Definitions},
    props::common_type,
    wire::schema::{DRAFT, Differences, Schemas, arguments, name_and_weigh, one_of, refer_to, section},
};

pub(super) const SCHEMAS: Schemas = Schemas {
    export,
    inline,
    #[cfg(feature = "validate")]
    grammar: super::grammar::grammar,
    #[cfg(feature = "validate")]
    renames_props: false,
};

const COMMON_TYPES: &str = "https://a2ui.org/specification/v0_9/common_types.json";

const DIFFERENCES: Differences = Differences {
    absent: &[("Video", "posterUrl"), ("TextField", "placeholder"), ("Slider", "steps")],
    absent_keywords: &[],
};

fn export(Definitions { id, components, functions }: Definitions) -> Value {
    let theme = json!({
        "primaryColor": { "type": "string", "description": "The accent colour.", "pattern": "^#[0-9a-fA-F]{6}$" },
        "iconUrl": { "type": "string", "description": "The agent's icon.", "format": "uri" },
        "agentDisplayName": { "type": "string", "description": "The agent's name." },
    });
    let defs = json!({
        "theme": { "type": "object", "properties": theme },
        "anyComponent": one_of("components", &components),
        "anyFunction": one_of("functions", &functions),
    });
    json!({
        "$schema": DRAFT,
        "catalogId": id,
        "components": section(components.into_iter().map(component), refer_to(COMMON_TYPES)),
        "functions": section(functions.iter().map(function), refer_to(COMMON_TYPES)),
        "$defs": defs,
    })
}

fn component(mut component: Definition) -> (String, Value) {
    DIFFERENCES.apply(&mut component);
    let checkable = component.take_checks().then(|| common_type("Checkable"));
    name_and_weigh(&mut component);
    let parts: Vec<_> = [common_type("ComponentCommon")]
        .into_iter()
        .chain(checkable)
        .chain([component.object().into()])
        .collect();
    component.entry(json!({ "type": "object", "allOf": parts, "unevaluatedProperties": false }))
}

fn function(function: &Definition) -> (String, Value) {
    let returns =
        function.traits.get("returnType").and_then(Value::as_str).filter(|name| *name != "validationResult");
    function.entry(json!({
        "type": "object",
        "properties": { "call": { "const": function.name }, "args": arguments(function), "returnType": { "const": returns.unwrap_or("boolean") } },
        "required": ["call", "args"],
        "unevaluatedProperties": false,
    }))
}

fn inline(catalog: Value) -> Value {
    let functions =
        catalog.get("functions").and_then(Value::as_object).into_iter().flatten().map(|(name, function)| {
            json!({
                "name": name,
                "description": function.get("description").unwrap_or(&json!("")),
                "parameters": function.pointer("/properties/args"),
                "returnType": function.pointer("/properties/returnType/const"),
            })
        });
    json!({
        "catalogId": catalog.get("catalogId"),
        "components": catalog.get("components"),
        "functions": functions.collect::<Value>(),
        "theme": catalog.pointer("/$defs/theme/properties"),
    })
}
