//! Geometry is in percent of the plot, with y running down.

use dioxus_a2ui::{ProblemCode, Registry};
use serde_json::{Value, json};

use crate::app::{App, bound, column, each};

fn chart(kind: &str, mut props: Value) -> App {
    (props["id"], props["component"]) = ("root".into(), kind.into());
    App::with(Registry::extended(), json!([props]))
}

/// The values of `attribute` on each tag that contains `marker`.
fn attributes(app: &App, marker: &str, attribute: &str) -> Vec<String> {
    let (html, opening) = (app.html(), format!(" {attribute}=\""));
    let tags = html.split('<').filter(|tag| tag.contains(marker));
    tags.filter_map(|tag| Some(tag.split_once(&opening)?.1.split('"').next()?.to_owned())).collect()
}

fn bars(app: &App) -> Vec<String> {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| attributes(app, "rect ", name));
    (0..x.len())
        .map(|at| format!("{} {} {} {}", x[at], y[at], width[at], height[at]).replace('%', ""))
        .collect()
}

fn y_ticks(app: &App) -> Vec<String> {
    let html = app.html();
    let axis = html.split("a2ui-y-axis").nth(1).unwrap().split("</div>").next().unwrap();
    axis.split("<span>").skip(1).map(|tick| tick.replace("</span>", "")).collect()
}

#[test]
fn a_line_follows_its_data_and_breaks_where_a_value_is_missing() {
    let mut app = chart("LineChart", json!({ "data": bound("/rows"), "area": true }));
    assert_eq!(app.text(), "No data");

    app.set("/rows", json!([0, 50, null, 100, "n/a"]));
    assert_eq!(y_ticks(&app), ["0", "20", "40", "60", "80", "100"]);
    assert_eq!(attributes(&app, "a2ui-line", "d"), ["M0,100L25,50"]);
    assert_eq!(attributes(&app, "a2ui-area", "d"), ["M0,100L0,100L25,50L25,100Z"]);
    assert_eq!(attributes(&app, "a2ui-dots", "d"), ["M75,0h.01"]);

    app.set("/rows/2", json!(20));
    assert_eq!(attributes(&app, "a2ui-line", "d"), ["M0,100L25,50L50,80L75,0"]);
    assert_eq!(attributes(&app, "role=\"img\"", "aria-label"), ["Line chart. from 0 to 100."]);

    app.set("/rows", json!([8]));
    assert_eq!(attributes(&app, "a2ui-dots", "d"), ["M50,0h.01"]);
    assert_eq!(app.problems(), []);
}

#[test]
fn numbers_on_the_x_axis_stand_by_their_value() {
    let rows = json!([{ "year": 2028, "n": 5 }, { "year": 2020, "n": 0 }, { "year": 2022, "n": 1 }]);
    let app = chart("LineChart", json!({ "data": rows }));
    assert_eq!(attributes(&app, "a2ui-line", "d"), ["M0,100L25,80L100,0"]);
    assert!(app.text().contains("2020|2021|2022"), "{}", app.text());
}

#[test]
fn bars_stand_side_by_side_or_pile_up_on_both_sides_of_zero() {
    let rows = json!([{ "name": "a", "p": 10, "q": 20 }, { "name": "b", "p": -10, "q": 30 }]);
    let grouped = chart("BarChart", json!({ "data": rows }));
    assert_eq!(y_ticks(&grouped), ["-10", "0", "10", "20", "30"]);
    assert_eq!(bars(&grouped), ["9.8 50 14.4 25", "25.8 25 14.4 50", "59.8 75 14.4 25", "75.8 0 14.4 75"]);
    let stacked = chart("BarChart", json!({ "data": rows, "stacked": true }));
    assert_eq!(bars(&stacked), ["17.8 50 14.4 25", "17.8 0 14.4 50", "67.8 75 14.4 25", "67.8 0 14.4 75"]);
}

#[test]
fn ticks_are_short_and_in_the_chart_s_format() {
    let ticks =
        |format: &str, top: f64| y_ticks(&chart("BarChart", json!({ "data": [top], "format": format })));
    assert_eq!(ticks("currency", 5.5e4), ["$0", "$20K", "$40K", "$60K"]);
    assert_eq!(ticks("number", 1.4e6), ["0", "0.5M", "1.0M", "1.5M"]);
    assert_eq!(ticks("percent", 0.3), ["0%", "10%", "20%", "30%"]);
    assert_eq!(ticks("number", 3e40), ["0", "1e40", "2e40", "3e40"]);
}

#[test]
fn slices_take_their_share_of_the_circle() {
    let rows = json!([{ "k": "a", "v": 1 }, { "k": "gone", "v": -4 }, { "k": "b", "v": 3 }]);
    let pie = chart("PieChart", json!({ "data": rows }));
    assert_eq!(
        attributes(&pie, "path ", "d"),
        [
            "M50,0A50,50 0 0 1 85.36,14.64A50,50 0 0 1 100,50L50,50Z",
            "M100,50A50,50 0 0 1 14.64,85.36A50,50 0 0 1 50,0L50,50Z"
        ]
    );
    assert_eq!(pie.text(), "a|1|25%|b|3|75%");
    let many = chart("PieChart", json!({ "data": (1..=10).collect::<Vec<_>>(), "donut": true }));
    assert!(
        many.text().starts_with("55|10|10|18%") && many.text().ends_with("Other|6|11%"),
        "{}",
        many.text()
    );
}

#[test]
fn points_gauges_and_sparklines_land_on_their_values() {
    let rows =
        json!([{ "x": 0, "y": 0, "g": "a" }, { "x": 3, "y": 10, "g": "b" }, { "x": 6, "y": 2, "g": "a" }]);
    let scatter = chart("ScatterChart", json!({ "data": rows, "groupKey": "g" }));
    assert_eq!(attributes(&scatter, "a2ui-dots", "d"), ["M0,100h.01M100,80h.01", "M50,0h.01"]);

    let needle = |value: f64| {
        attributes(&chart("Gauge", json!({ "value": value, "min": 10, "max": 30 })), "data-series", "d")
    };
    assert_eq!(needle(20.0), ["M6,50A44,44 0 0 1 50,6"]);
    assert_eq!(needle(99.0), ["M6,50A44,44 0 0 1 94,50"]);
    assert_eq!(needle(-5.0), [""; 0]);

    let spark = chart("SparkLineChart", json!({ "data": [10, 14, 11] }));
    assert_eq!(attributes(&spark, "a2ui-line", "d"), ["M0,100L50,0L100,75"]);
}

#[test]
fn a_hundred_thousand_points_are_reduced_and_keep_their_peaks() {
    let value = |index: i32| match index {
        31_337 => 1000,
        77_777 => -1000,
        _ => index % 7,
    };
    let rows: Vec<Value> = (0..100_000).map(|index| json!({ "t": index, "v": value(index) })).collect();

    let line = attributes(&chart("LineChart", json!({ "data": rows })), "a2ui-line", "d").concat();
    assert!(line.contains("L31.34,0L") && line.contains("L77.78,100L") && line.matches('L').count() < 700);
    let bars = bars(&chart("BarChart", json!({ "data": rows })));
    assert!(bars.len() < 250 && bars.iter().filter(|bar| bar.ends_with(" 50")).count() == 2);
    let dots = attributes(&chart("ScatterChart", json!({ "data": rows })), "a2ui-dots", "d").concat();
    assert!(dots.contains("M31.34,0h") && dots.contains("M77.78,100h") && dots.matches('M').count() < 700);
}

#[test]
fn no_number_is_too_large_or_too_small_to_draw() {
    for (a, b) in [
        (f64::MAX, f64::MIN),
        (f64::MAX, f64::MAX),
        (5e-324, 0.0),
        (1e15, 1e15 + 1.0),
        (0.0, 0.0),
        (-3.0, -3.0),
    ] {
        let rows = json!([{ "x": a, "p": a, "q": a }, { "x": b, "p": b, "q": a }]);
        let charts = ["LineChart", "BarChart", "PieChart", "ScatterChart", "SparkLineChart"]
            .map(|kind| chart(kind, json!({ "data": rows })));
        let others = [
            chart("BarChart", json!({ "data": rows, "stacked": true, "format": "percent" })),
            chart("Gauge", json!({ "value": a, "min": b, "max": a })),
        ];
        for app in charts.iter().chain(&others) {
            let html = app.html();
            assert!(!html.contains("NaN") && !html.contains("inf") && html.len() < 10_000, "{html}");
        }
    }
}

#[test]
fn a_misnamed_field_is_reported() {
    let app = chart("LineChart", json!({ "data": [{ "sales": 1 }], "series": [{ "key": "Sales" }] }));
    assert_eq!(app.problems()[0].message, "Component `root` plots the field `Sales`, which no row has.");
}

#[test]
fn a_template_cannot_draw_a_long_list_without_end() {
    let row = json!({ "id": "row", "component": "PieChart", "data": bound("/points") });
    let mut app = App::with(Registry::extended(), json!([column("root", each("row", "/rows")), row]));
    app.set("/", json!({ "rows": vec![0; 2_000], "points": vec![0; 100_000] }));
    assert_eq!(app.codes(), [ProblemCode::LimitExceeded]);
    assert!((1_900..2_000).contains(&app.fallbacks()));
}
