//! One input for each intended difference, so that the manual's list stays true.

use serde_json::{Value, json};

use crate::outcome::{ours, theirs};

const MANUAL: &str = include_str!("../../../../docs/protocol.md");

fn surface(version: &str, data: Value, components: Value) -> Vec<Value> {
    let folder = if version == "1.0" { "v1_0" } else { "v0_9" };
    let catalog = format!("https://a2ui.org/specification/{folder}/catalogs/basic/catalog.json");
    vec![
        json!({ "version": version, "createSurface": { "surfaceId": "s", "catalogId": catalog } }),
        json!({ "version": version, "updateDataModel": { "surfaceId": "s", "value": data } }),
        json!({ "version": version, "updateComponents": { "surfaceId": "s", "components": components } }),
    ]
}

fn shows(name: &str, args: Value) -> Vec<Value> {
    let text = json!({ "call": name, "args": args });
    surface("v0.9", json!({ "list": [1] }), json!([{ "id": "root", "component": "Text", "text": text }]))
}

fn sends(version: &str, value: Value) -> Vec<Value> {
    let action = json!({ "event": { "name": "go", "context": { "value": value } } });
    surface(
        version,
        json!({ "a": 1 }),
        json!([{ "id": "root", "component": "Button", "child": "t", "action": action }]),
    )
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn each_difference_in_the_manual_is_real() {
    let text = |id: &str| json!({ "id": id, "component": "Text", "text": "x" });
    let mut reserved_name = surface("v0.9", json!({}), json!([text("root")]));
    reserved_name.push(json!({ "version": "v0.9", "updateDataModel": { "surfaceId": "s", "path": "/constructor", "value": 1 } }));
    let old_template = json!([
        { "id": "root", "component": { "List": { "children": { "template": { "componentId": "row", "dataBinding": "/rows" } } } } },
        { "id": "row", "component": { "Text": { "text": { "path": "/title" } } } },
    ]);
    let old = |components: Value, contents: Value| {
        vec![
            json!({ "dataModelUpdate": { "surfaceId": "s", "contents": contents } }),
            json!({ "surfaceUpdate": { "surfaceId": "s", "components": components } }),
            json!({ "beginRendering": { "surfaceId": "s", "root": "root" } }),
        ]
    };

    let cases = [
        (
            "An invalid component",
            surface("v0.9", json!({}), json!([text("root"), { "id": "bad", "component": "Text" }])),
        ),
        (
            "An argument of the wrong type",
            shows("pluralize", json!({ "value": { "path": "/list" }, "other": "many" })),
        ),
        ("Date patterns", shows("formatDate", json!({ "value": "2027-01-02", "format": "EEE 'at' d" }))),
        ("A date inside a list", shows("formatDate", json!({ "value": ["2027-01-02"], "format": "d" }))),
        (
            "A time with an offset",
            shows("formatDate", json!({ "value": "2027-01-02T09:00:00+09:00", "format": "HH" })),
        ),
        ("Backreferences", shows("regex", json!({ "value": "ab", "pattern": r"(a)\1" }))),
        ("Nested repetition", shows("regex", json!({ "value": "a", "pattern": "(a+)+$" }))),
        ("An apostrophe in an email address", shows("email", json!({ "value": "o'hara@example.com" }))),
        (
            "The result of a test in 1.0",
            sends("1.0", json!({ "@call": "required", "args": { "value": "" } })),
        ),
        (
            "A template over an object",
            surface(
                "v0.9",
                json!({ "rows": { "a": 1 } }),
                json!([{ "id": "root", "component": "List", "children": { "componentId": "row", "path": "/rows" } }, text("row")]),
            ),
        ),
        ("A path through `constructor`", reserved_name),
        (
            "`/name` in a v0.8 template",
            old(
                old_template,
                json!([{ "key": "title", "valueString": "t" }, { "key": "rows", "valueString": "[{}]" }]),
            ),
        ),
        (
            "A v0.8 literal beside a path",
            old(
                json!([{ "id": "root", "component": { "Text": { "text": { "path": "/a", "literalString": "seed" } } } }]),
                json!([{ "key": "b", "valueNumber": 1 }]),
            ),
        ),
    ];
    let (names, sequences): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    for ((name, messages), theirs) in names.iter().zip(&sequences).zip(theirs(&sequences)) {
        assert_ne!(ours(messages), theirs, "{name}");
    }
    let table = MANUAL.split("## Differences").nth(1).unwrap().split("\n## ").next().unwrap();
    let listed: Vec<&str> =
        table.lines().filter_map(|row| row.strip_prefix("| ")?.split(" |").next()).skip(1).collect();
    assert_eq!(listed, names);
}
