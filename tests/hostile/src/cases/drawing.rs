//! Controls, charts and tables with absurd numbers.

use std::iter::repeat_n;

use serde_json::{Value, json};

use super::{Entry, in_rows, megabyte};
use crate::build::*;

pub const CASES: &[Entry] = &[
    ("a slider with every step there is", "", || {
        one("Slider", json!({ "min": -1e308, "max": 1e308, "steps": 1e18, "value": 5e-324 }))
    }),
    ("charts over the widest range", "", || {
        let data = json!([{ "x": -1e308, "y": 1e308 }, { "x": 1e308, "y": -1e308 }, { "x": 5e-324, "y": 0 }]);
        let names = ["LineChart", "BarChart", "PieChart", "ScatterChart", "SparkLineChart"];
        components(
            names
                .map(|name| component(name, name, json!({ "data": data })))
                .into_iter()
                .chain([column("x", names)]),
        )
    }),
    ("a gauge whose ends are swapped", "", || {
        one("Gauge", json!({ "min": 1e308, "max": -1e308, "value": 1 }))
    }),
    ("a rating out of four billion", "stars", || {
        one("Rating", json!({ "max": 4_000_000_000_u64, "value": 1 }))
    }),
    ("a grid of a trillion columns", "", || one("Grid", json!({ "columns": 1e12, "children": ["rest"] }))),
    ("a stepper of 100,000 steps", "more than", || one("Stepper", json!({ "steps": vec!["a"; 100_000] }))),
    ("a picker of 100,000 options", "`work`", || {
        one(
            "ChoicePicker",
            json!({ "value": [], "options": vec![json!({ "label": "a", "value": "a" }); 100_000] }),
        )
    }),
    ("100 tabs in 1,000 rows", "`work`", || {
        in_rows(
            1_000,
            [component(
                "row",
                "Tabs",
                json!({ "tabs": vec![json!({ "title": "a", "child": "rest" }); 100] }),
            )],
        )
    }),
    ("a chart of 50,000 points in 1,000 rows", "`work`", || {
        set("/points", array(0..50_000))
            + &in_rows(1_000, [component("row", "LineChart", json!({ "data": bind("/points") }))])
    }),
    ("a table of long cells in 1,000 rows", "`work`", || {
        let table = component("row", "Table", json!({ "rows": bind("/cells"), "pageSize": 1e18 }));
        set("/cells", array(repeat_n(json!({ "a": "word ".repeat(1_000) }), 200))) + &in_rows(1_000, [table])
    }),
    ("a picture of a megabyte in 10,000 rows", "`work`", || {
        let picture = json!(format!("data:image/png;base64,{}", "A".repeat(1 << 20)));
        set("/picture", picture)
            + &in_rows(10_000, [component("row", "Image", json!({ "url": bind("/picture") }))])
    }),
    ("a field that holds a megabyte, in 1,000 rows", "`work`", || {
        megabyte()
            + &in_rows(1_000, [component("row", "TextField", json!({ "label": "a", "value": bind("/big") }))])
    }),
    ("1,000 open dialogs", "open dialogs", || {
        in_rows(1_000, [component("row", "Dialog", json!({ "title": "a", "open": true, "child": "rest" }))])
    }),
];

fn one(name: &str, props: Value) -> String {
    components([component("x", name, props)])
}
