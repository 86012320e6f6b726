//! Streams that never end, and floods.

use std::iter::repeat_n;

use serde_json::json;

use super::{Entry, structure::levels};
use crate::build::*;

const OPENING: &str = r#"{"version":"v0.9","updateDataModel":{"surfaceId":"s","value":"#;

pub const CASES: &[Entry] = &[
    ("a string that never ends", "message_bytes", || format!("{OPENING}\"{}", "a".repeat(17 << 20))),
    ("a comment that never ends", "message_bytes", || format!("{OPENING}/*{}", "a".repeat(17 << 20))),
    ("a surface id of a megabyte", "at most", || create("i".repeat(1 << 20))),
    ("12,000 surfaces", "`surfaces`", || (0..12_000).map(create).collect()),
    ("9,000 surfaces, deleted oldest first", "", || {
        (0..9_000).map(create).chain((0..9_000).map(|id| message("deleteSurface", id, ""))).collect()
    }),
    ("200 surfaces that are each too large", "instances", || {
        let tree = components(levels(30, 2).chain([column("root", ["x"])]));
        (0..200).map(|id| create(id) + &tree.replace(r#""s""#, &format!("\"{id}\""))).collect()
    }),
    ("50,000 broken messages", "more than 1000 problems", || format!("{OPENING}oops\n").repeat(50_000)),
    ("100,000 broken components", "more than 1000 problems", || components(repeat_n("{}", 100_000))),
    ("100,000 unknown props", "has no prop", || {
        components([component("x", "Divider", (0..100_000).map(|n| (format!("p{n}"), 1)).collect())])
    }),
    ("100,000 broken checks", "left out", || {
        components([component(
            "x",
            "CheckBox",
            json!({ "label": "a", "value": true, "checks": vec![0; 100_000] }),
        )])
    }),
    ("a megabyte of opening brackets", "`work`", || "{[".repeat(1 << 19) + "\nThe end.\n"),
    ("prose that never ends", "message_bytes", || ("word ".repeat(200) + "\n\n").repeat(17 << 10)),
    ("two megabytes of dense Markdown prose", "`work`", || {
        "*a* `b` [c](https://example.com)\n\n".repeat(1 << 16)
    }),
];
