//! Components that contain themselves, nest without end, or multiply.

use serde_json::{Value, json};

use super::{Entry, in_rows};
use crate::build::*;

pub const CASES: &[Entry] = &[
    ("a cycle", "contains itself", || components([column("x", ["y"]), column("y", ["x"])])),
    ("a cycle closed later", "contains itself", || {
        components([column("x", ["y"]), text("y", "")]) + &components([column("y", ["root"])])
    }),
    ("a cycle through a template", "contains itself", || in_rows(3, [column("row", ["x"])])),
    ("a cycle through a template of 1,000 rows", "instances", || in_rows(1_000, [column("row", ["x"])])),
    ("a chain 10,000 deep", "component_depth", || components(levels(10_000, 1))),
    ("30 levels, each listing one child twice", "instances", || components(levels(30, 2))),
    ("60 levels, each listing one child 100 times", "instances", || components(levels(60, 100))),
    ("10,000 parents of those 30 levels", "instances", || {
        let ids = || (0..10_000).map(|n| format!("p{n}"));
        let parents = ids().map(|id| column(id, ["1"]));
        components(levels(30, 2).skip(1).chain(parents).chain([column("x", Vec::from_iter(ids()))]))
    }),
    ("nested templates over 1,000 items", "instances", || {
        in_rows(
            1_000,
            [
                column("row", each("inner", "/rows")),
                column("inner", each("leaf", "/rows")),
                text("leaf", "a"),
            ],
        )
    }),
    ("70,000 rows in one container", "siblings", || in_rows(70_000, [text("row", "a")])),
    ("90,000 siblings through Show", "siblings", || {
        let show = component("row", "Show", json!({ "condition": true, "children": each("leaf", "/rows") }));
        in_rows(300, [show, text("leaf", "a")])
    }),
    ("a child with an id of a megabyte, in 10,000 rows", "instances", || {
        let id = "i".repeat(1 << 20);
        in_rows(10_000, [column("row", [id.clone()]), text(id, "a")])
    }),
    ("a key of a megabyte, in 10,000 rows", "instances", || {
        set("/map", json!({ "k".repeat(1 << 20): 1 }))
            + &in_rows(10_000, [column("row", each("leaf", "/map")), text("leaf", "a")])
    }),
    ("one component resent 10,000 times under 10,000 rows", "", || {
        in_rows(10_000, []) + &String::from_iter((0..10_000).map(|n| components([text("row", n)])))
    }),
];

/// `x`, `1`, `2` and so on, each listing the next `copies` times.
pub fn levels(depth: usize, copies: usize) -> impl Iterator<Item = Value> {
    let id = |level: usize| if level == 0 { "x".into() } else { level.to_string() };
    (0..depth).map(move |level| column(id(level), vec![id(level + 1); copies])).chain([text(depth, "leaf")])
}
