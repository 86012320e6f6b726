//! Writes and JSON that take far more memory or time than they have bytes.

use std::iter::repeat_n;

use serde_json::json;

use super::{Entry, in_rows};
use crate::build::*;

pub const CASES: &[Entry] = &[
    ("an index of four billion", "array_gap", || set("/items/4000000000", 1)),
    ("an index that grows by the largest gap", "session_bytes", || {
        (1..2_000).map(|n| set(format!("/items/{}", n * 9_999), 1)).collect()
    }),
    ("the largest gap in 2,000 arrays", "session_bytes", || {
        (0..2_000).map(|n| set(format!("/a{n}/9999"), 1)).collect()
    }),
    ("the largest gap, made and dropped 2,000 times", "", || {
        (set("/a/9999", 1) + &set("/a", "[]")).repeat(2_000)
    }),
    ("JSON 100,000 deep", "json_depth", || set("/a", "[".repeat(100_000) + &"]".repeat(100_000))),
    ("a write 1,000,000 deep", "json_depth", || set("/a".repeat(1_000_000), 1)),
    ("a binding 1,000,000 deep", "json_depth", || {
        in_rows(1_000, [text("row", bind(&"/a".repeat(1_000_000)))])
    }),
    ("three million numbers", "session_bytes", || set("/a", array(repeat_n(0, 3_000_000)))),
    ("a million small objects", "session_bytes", || set("/a", array(repeat_n(r#"{"a":0}"#, 1_000_000)))),
    ("300,000 values that all change, 120 deep", "", || {
        [0, 1].map(|value| set("/a".repeat(120), array(repeat_n(value, 300_000)))).concat()
    }),
    ("v0.8 text that holds three million numbers", "session_bytes", || {
        let contents = json!([{ "key": "a", "valueString": array(repeat_n(0, 3_000_000)) }]);
        json!({ "dataModelUpdate": { "surfaceId": "old", "contents": contents } }).to_string()
    }),
    ("v0.8 levels that list one child twice", "instances", || {
        let level = |n: usize| {
            let next = (n + 1).to_string();
            json!({ "id": n.to_string(), "component": { "Column": { "children": { "explicitList": [next, next] } } } })
        };
        old_surface((0..30).map(level).collect(), 1)
    }),
    ("v0.8 begun 10,000 times over 10,000 seeds", "", || {
        let seeded = |n: usize| json!({ "id": n.to_string(), "component": { "Text": { "text": { "path": format!("/k{n}"), "literalString": "a" } } } });
        old_surface((0..10_000).map(seeded).collect(), 10_000)
    }),
];

fn old_surface(components: serde_json::Value, beginnings: usize) -> String {
    let begin = json!({ "beginRendering": { "surfaceId": "old", "root": "0" } });
    json!({ "surfaceUpdate": { "surfaceId": "old", "components": components } }).to_string()
        + &begin.to_string().repeat(beginnings)
}
