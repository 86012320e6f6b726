//! Our catalog, generated from the prop structs, beside the official one.

use std::collections::BTreeSet;

use conformance::{json_file, official_catalog, reference};
use dioxus_a2ui::{Catalog, Version};
use serde_json::Value;

const VERSIONS: [Version; 3] = [Version::V0_8, Version::V0_9, Version::V1_0];

/// Each thing that a schema demands, as a line, whatever `allOf` or local `$ref` it came through.
fn facts(schema: &Value, catalog: &Value, at: &str, lines: &mut BTreeSet<String>) {
    for (key, value) in schema.as_object().into_iter().flatten() {
        match (key.as_str(), value) {
            ("description" | "default" | "$comment", _) => {}
            ("type", _) if value == "object" => {}
            ("additionalProperties" | "unevaluatedProperties", Value::Bool(false)) => {
                _ = lines.insert(format!("{at} is closed"))
            }
            ("$ref", Value::String(target)) => match target.strip_prefix('#') {
                Some(local) => facts(catalog.pointer(local).unwrap(), catalog, at, lines),
                // `Child` is 1.0's other name for `ComponentId`.
                None => {
                    _ = lines.insert(format!(
                        "{at} is {}",
                        if target.ends_with("/Child") {
                            target.replace("/Child", "/ComponentId")
                        } else {
                            target.clone()
                        }
                    ))
                }
            },
            ("properties", Value::Object(props)) => {
                for (name, prop) in props {
                    lines.insert(format!("{at} has {name}"));
                    facts(prop, catalog, &format!("{at}.{name}"), lines);
                }
            }
            ("allOf", Value::Array(parts)) => parts.iter().for_each(|part| facts(part, catalog, at, lines)),
            ("oneOf" | "anyOf", Value::Array(options)) => (0..)
                .zip(options)
                .for_each(|(n, option)| facts(option, catalog, &format!("{at} {key} {n}"), lines)),
            (_, Value::Array(words)) => lines.extend(words.iter().map(|word| format!("{at} {key} {word}"))),
            (_, Value::Object(_)) => facts(value, catalog, &format!("{at} {key}"), lines),
            _ => _ = lines.insert(format!("{at} {key} {value}")),
        }
    }
}

fn all_facts(catalog: &Value) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for (name, schema) in ["components", "functions", "styles"]
        .iter()
        .filter_map(|section| catalog[section].as_object())
        .flatten()
    {
        lines.insert(format!("there is {name}"));
        facts(schema, catalog, name, &mut lines);
    }
    facts(
        &catalog["$defs"]["theme"]["properties"]
            .as_object()
            .into_iter()
            .map(|props| ("properties", Value::from(props.clone())))
            .collect(),
        catalog,
        "theme",
        &mut lines,
    );
    lines
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn our_catalog_demands_what_the_official_one_does_in_every_version() {
    for version in VERSIONS {
        let (ours, official) =
            (all_facts(&Catalog::basic().export(version)), all_facts(&official_catalog(version)));
        assert!(official.len() > 300);
        let (extra, missing): (Vec<_>, Vec<_>) =
            (ours.difference(&official).collect(), official.difference(&ours).collect());
        assert!(
            extra.is_empty() && missing.is_empty(),
            "{version}\nonly ours: {extra:#?}\nonly official: {missing:#?}"
        );
    }
}

#[test]
fn the_catalog_folder_is_current() {
    for (name, flag, catalog) in
        [("basic", "", Catalog::basic()), ("extended", " --extended", Catalog::extended())]
    {
        for version in VERSIONS {
            let file = format!("catalog/{name}-v{}.json", version.to_string().trim_start_matches('v'));
            let is_current = json_file(format!("../../{file}")) == catalog.export(version);
            assert!(
                is_current,
                "run: cargo run -p dioxus-a2ui-cli -- catalog{flag} --protocol {version} > {file}"
            );
        }
    }
}

#[test]
fn the_catalog_reference_is_current() {
    let is_current = include_str!("../../../docs/reference.md") == reference::page();
    assert!(is_current, "run: {}", reference::COMMAND);
}
