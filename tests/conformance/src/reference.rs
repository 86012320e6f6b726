//! Writes `docs/reference.md` from the prop structs.

use dioxus_a2ui::{Catalog, Version};
use serde_json::Value;

pub const COMMAND: &str = "cargo run -q -p conformance --example reference > docs/reference.md";

pub fn page() -> String {
    let [basic, extended] =
        [Catalog::basic(), Catalog::extended()].map(|catalog| catalog.export(Version::V0_9));
    let mut page = format!(
        "# Catalog reference\n\n\
         Every component and function, as v0.9 writes it. [Basic](basic.md) and [Extended](extended.md) have examples. A prop in\n\
         bold is required. A `Dynamic` type also takes a binding or a call. Every component takes `weight` and `accessibility`.\n\n\
         This page is generated from the prop structs: `{COMMAND}`\n"
    );
    for (catalog, is_basic) in [("Basic", true), ("Extended", false)] {
        let entries = |section: &'static str| {
            let all = extended[section].as_object().into_iter().flatten();
            all.filter(|(name, _)| basic[section].get(name).is_some() == is_basic).collect::<Vec<_>>()
        };
        page += &format!("\n## {catalog} components\n");
        for (name, schema) in entries("components") {
            page +=
                &format!("\n### {name}\n\n{}\n\n| Prop | Type | Meaning |\n|---|---|---|\n", about(schema));
            for part in schema["allOf"].as_array().into_iter().flatten() {
                page += &rows(part, "");
            }
            if schema.to_string().contains("/Checkable") {
                page += "| `checks` | list of CheckRule | Conditions to meet. |\n";
            }
        }
        page += &format!(
            "\n## {catalog} functions\n\n| Function | Arguments | Gives | Meaning |\n|---|---|---|---|\n"
        );
        for (name, schema) in entries("functions") {
            let (args, gives) = (&schema["properties"]["args"], &schema["properties"]["returnType"]["const"]);
            let args: Vec<_> =
                props(args, "").map(|(_, name, arg)| format!("{name}: {}", kind(arg))).collect();
            let gives = gives.as_str().unwrap_or_default();
            page += &format!("| `{name}` | {} | {gives} | {} |\n", args.join(", "), about(schema));
        }
    }
    page
}

/// Each prop's key, its name as it is shown, and its schema.
fn props<'a>(schema: &'a Value, prefix: &'a str) -> impl Iterator<Item = (&'a str, String, &'a Value)> {
    schema["properties"].as_object().into_iter().flatten().map(move |(key, prop)| {
        let is_required =
            schema["required"].as_array().is_some_and(|keys| keys.contains(&key.as_str().into()));
        let bold = if is_required { "**" } else { "" };
        (key.as_str(), format!("{bold}`{prefix}{key}`{bold}"), prop)
    })
}

fn rows(schema: &Value, prefix: &str) -> String {
    let own = props(schema, prefix).filter(|(key, ..)| !matches!(*key, "component" | "weight"));
    own.map(|(key, name, prop)| {
        format!("| {name} | {} | {} |\n", kind(prop), about(prop))
            + &rows(&prop["items"], &format!("{key}[]."))
    })
    .collect()
}

fn kind(schema: &Value) -> String {
    let join =
        |options: &Vec<Value>, name: fn(&Value) -> String| options.iter().map(name).collect::<Vec<_>>();
    if let Some(target) = schema["$ref"].as_str() {
        target.rsplit('/').next().unwrap_or_default().into()
    } else if let Some(keywords) = schema["enum"].as_array() {
        join(keywords, |keyword| format!("`{}`", keyword.as_str().unwrap_or_default())).join(", ")
    } else if let Some(options) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        join(options, kind).join(" or ").replace(" or DataBinding or FunctionCall", ", Dynamic")
    } else if let Some(only) = schema["allOf"].get(0) {
        kind(only)
    } else if schema["type"] == "array" {
        format!("list of {}", kind(&schema["items"]))
    } else {
        schema["type"].as_str().unwrap_or("any").into()
    }
}

fn about(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}
