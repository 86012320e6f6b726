use dioxus_a2ui::{Limits, ProblemCode, Registry};
use serde_json::{Value, json};

use crate::app::*;

/// An app with `middle` between two texts, which must survive whatever it is.
fn around(registry: Registry, middle: impl IntoIterator<Item = Value>) -> App {
    let frame =
        [column("root", json!(["before", "n0", "after"])), text("before", "before"), text("after", "after")];
    App::with(registry, frame.into_iter().chain(middle).collect())
}

#[test]
fn a_missing_child_is_a_skeleton_until_the_turn_ends() {
    let mut app = around(Registry::basic(), []);
    assert!(app.html().contains("a2ui-skeleton") && app.problems().is_empty());
    app.session.finish();
    app.settle();
    assert!(!app.html().contains("a2ui-skeleton"));
    assert_eq!(app.codes(), [ProblemCode::MissingComponent]);
    app.components(json!([text("n0", "late")]));
    assert_eq!(app.text(), "before|late|after");
}

#[test]
fn a_cycle_is_cut_and_mends_when_resent() {
    let mut app = around(Registry::basic(), [column("n0", json!(["n1"])), column("n1", json!(["n0"]))]);
    assert_eq!(
        (app.text(), app.fallbacks(), app.codes()),
        ("before|after".into(), 1, vec![ProblemCode::Cycle])
    );
    app.components(json!([text("n1", "mended")]));
    assert_eq!((app.text(), app.fallbacks()), ("before|mended|after".into(), 0));
}

#[test]
fn a_template_may_recurse_down_a_tree() {
    let mut app = around(
        Registry::basic(),
        [
            column("n0", json!(["name", "kids"])),
            text("name", bound("name")),
            column("kids", each("n0", "kids")),
        ],
    );
    app.set(
        "/",
        json!({ "name": "a", "kids": [{ "name": "b", "kids": [{ "name": "c" }] }, { "name": "d" }] }),
    );
    assert_eq!((app.text(), app.problems()), ("before|a|b|c|d|after".into(), vec![]));
}

fn levels(count: usize, copies: usize) -> impl Iterator<Item = Value> {
    (0..count).map(move |level| column(&format!("n{level}"), json!(vec![format!("n{}", level + 1); copies])))
}

#[track_caller]
fn assert_refused(app: &App, limit: &str) {
    assert_eq!((app.text(), app.codes()), ("before|after".into(), vec![ProblemCode::LimitExceeded]));
    assert!(app.problems()[0].message.contains(limit), "{}", app.problems()[0]);
}

#[test]
fn a_long_chain_stops_at_the_depth_limit() {
    assert_refused(&around(Registry::basic(), levels(10_000, 1)), "component_depth");
}

#[test]
fn doubling_at_every_level_is_refused_before_it_is_mounted() {
    let app = around(Registry::basic(), levels(30, 2));
    assert_refused(&app, "instances");
    assert_eq!(app.fallbacks(), 1);
}

#[test]
fn nested_templates_are_refused_until_the_data_shrinks() {
    let mut app = around(
        Registry::basic(),
        [column("n0", each("n1", "/a")), column("n1", each("n2", "/a")), text("n2", "x")],
    );
    app.set("/a", json!(vec![1; 1_000]));
    assert_refused(&app, "instances");
    app.set("/a", json!([1, 2]));
    assert_eq!((app.text(), app.fallbacks()), ("before|x|x|x|x|after".into(), 0));
}

#[test]
fn rows_past_the_limit_are_refused_and_the_earlier_ones_stay() {
    let mut limits = Limits::default();
    limits.instances = 7;
    let mut app =
        around(Registry::basic().limits(limits), [column("n0", each("n1", "/a")), text("n1", bound(""))]);
    for index in 0..5 {
        app.set(&format!("/a/{index}"), json!(index));
    }
    assert_eq!((app.text(), app.fallbacks()), ("before|0|1|2|after".into(), 1));
    app.set("/a", json!([7, 8, 9]));
    assert_eq!((app.text(), app.fallbacks()), ("before|7|8|9|after".into(), 0));
}
