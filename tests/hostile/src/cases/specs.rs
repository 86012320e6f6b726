//! The same tricks in json-render, and those that only patches allow.

use serde_json::{Value, json};

use super::Entry;

pub const CASES: &[Entry] = &[
    ("a spec with a cycle", "contains itself", || spec([stack(0, [1]), stack(1, [0])], json!({}))),
    ("a spec 10,000 deep", "component_depth", || {
        spec((0..10_000).map(|n| stack(n, [n + 1])).chain([label(10_000, json!("a"))]), json!({}))
    }),
    ("a spec of 30 levels that list one child twice", "instances", || {
        spec((0..30).map(|n| stack(n, [n + 1; 2])).chain([label(30, json!("a"))]), json!({}))
    }),
    ("a spec with nested repeats", "instances", || {
        spec([repeat(0), repeat(1), label(2, json!("a"))], json!({ "rows": vec![1; 1_000] }))
    }),
    ("a spec that repeats a list as text", "`work`", || {
        spec(
            [repeat(0), label(1, json!({ "$template": "${/list}" }))],
            json!({ "rows": vec![1; 5_000], "list": vec![1; 50_000] }),
        )
    }),
    ("a key of a megabyte on an element of 10,000 parts", "at most", || {
        let items = vec![json!({ "title": "a", "content": "b" }); 10_000];
        spec(
            [
                label(0, json!("a")),
                ("k".repeat(1 << 20), json!({ "type": "Accordion", "props": { "items": items } })),
            ],
            json!({}),
        )
    }),
    ("a patch at index four billion", "array_gap", || {
        started() + &patch(json!({ "op": "add", "path": "/state/a/4000000000", "value": 1 }))
    }),
    ("patches that double the state", "limit", || {
        started()
            + &String::from_iter(
                (0..60)
                    .map(|n| patch(json!({ "op": "copy", "from": "/state", "path": format!("/state/{n}") }))),
            )
    }),
    ("30,000 patches at the front of a list", "patch_bytes", || {
        started() + &patch(json!({ "op": "add", "path": "/state/a/0", "value": 1 })).repeat(30_000)
    }),
];

fn spec(elements: impl IntoIterator<Item = (String, Value)>, state: Value) -> String {
    json!({ "root": "0", "elements": Value::from_iter(elements), "state": state }).to_string() + "\n"
}

fn started() -> String {
    spec([label(0, json!("a"))], json!({ "a": [1] }))
}

fn patch(patch: Value) -> String {
    format!("{patch}\n")
}

fn stack<const N: usize>(key: usize, children: [usize; N]) -> (String, Value) {
    (
        key.to_string(),
        json!({ "type": "Stack", "props": {}, "children": children.map(|child| child.to_string()).to_vec() }),
    )
}

fn repeat(key: usize) -> (String, Value) {
    let (key, mut element) = stack(key, [key + 1]);
    element["repeat"] = json!({ "statePath": "/rows" });
    (key, element)
}

fn label(key: usize, text: Value) -> (String, Value) {
    (key.to_string(), json!({ "type": "Text", "props": { "text": text } }))
}
