//! A change costs what it changes.

use std::{cell::Cell, rc::Rc};

use dioxus::{core::Mutation, prelude::*};
use dioxus_a2ui::{basic::Text, prelude::*};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::app::*;

fn rows(count: usize) -> Value {
    (0..count).map(|index| json!({ "id": index, "name": format!("row {index}"), "price": index })).collect()
}

fn list(registry: Registry, count: usize) -> App {
    let price = json!({ "call": "formatCurrency", "args": { "value": bound("price"), "currency": "USD" } });
    let mut app = App::with(
        registry,
        json!([
            { "id": "root", "component": "List", "children": each("row", "/rows") },
            column("row", json!(["name", "price"])),
            text("name", bound("name")),
            text("price", price),
        ]),
    );
    app.set("/rows", rows(count));
    app
}

/// A registry whose Text counts how often it renders.
fn counting() -> (Registry, Rc<Cell<usize>>) {
    let renders = Rc::new(Cell::new(0));
    let counter = renders.clone();
    let registry = Registry::basic().component(move |props: &Text, cx| {
        counter.set(counter.get() + 1);
        rsx! { p { {cx.get(&props.text)} } }
    });
    (registry, renders)
}

#[test]
fn one_write_in_a_thousand_rows_edits_one_text_node() {
    let edits = list(Registry::basic(), 1_000).set("/rows/500/price", json!(12.5));
    assert!(matches!(&edits[..], [Mutation::SetText { value, .. }] if value == "$12.50"), "{edits:?}");
}

#[test]
fn only_the_readers_of_what_changed_render() {
    let (registry, renders) = counting();
    let mut app = list(registry, 1_000);
    assert_eq!(renders.take(), 2_000);

    let mut changed = rows(1_000);
    changed[7]["name"] = json!("renamed");
    app.set("/", json!({ "rows": changed }));
    assert_eq!(renders.take(), 1, "a whole model in which one value differs");

    app.set("/rows/7/name", json!("renamed"));
    app.components(json!([text("name", bound("name"))]));
    assert_eq!(renders.take(), 0, "an equal value and an identical component");

    app.set("/rows/1000", json!({ "id": "new", "name": "appended" }));
    assert_eq!(renders.take(), 2, "an append");
    assert!(app.text().ends_with("$999.00|appended"));
}

#[test]
fn a_reader_of_a_container_hears_of_writes_inside_it() {
    let mut app = App::showing(json!([text("root", bound("/a"))]));
    app.set("/a", json!({ "b": 1 }));
    app.set("/a/b", json!(2));
    assert_eq!(app.text(), "{&#34;b&#34;:2}");
}

fn component() -> impl Strategy<Value = Value> {
    let id = || "root|a|b|c|d";
    let path = || "/list|/other|list|name|/name|";
    (id(), 0..6, prop::collection::vec(id(), 0..4), id(), path()).prop_map(
        |(id, kind, children, child, path)| match kind {
            0 => text(&id, bound(&path)),
            1 => column(&id, json!(children)),
            2 => column(&id, each(&child, &path)),
            3 => json!({ "id": id, "component": "List", "children": each(&child, "/list") }),
            4 => json!({ "id": id, "component": "Card", "child": child, "weight": 1 }),
            _ => json!({ "id": id, "component": "Unknown" }),
        },
    )
}

fn message() -> impl Strategy<Value = Value> {
    let item = || {
        (prop::option::weighted(0.9, 0..9), "[x-z]")
            .prop_map(|(id, name)| json!({ "id": id, "name": name, "list": [name] }))
    };
    let write = prop_oneof![
        ("/list|/other", prop::collection::vec(item(), 0..4))
            .prop_map(|(path, items)| json!({ "path": path, "value": items })),
        ("/list/[0-4]", item()).prop_map(|(path, item)| json!({ "path": path, "value": item })),
        ("/name|/list/[0-2]/(id|name|list/1)", "[x-z]")
            .prop_map(|(path, value)| json!({ "path": path, "value": value })),
        "/|/list|/list/[0-3]".prop_map(|path| json!({ "path": path })),
    ];
    prop_oneof![
        component().prop_map(
            |component| json!({ "updateComponents": { "surfaceId": "s", "components": [component] } })
        ),
        write.prop_map(|mut body| {
            body["surfaceId"] = json!("s");
            json!({ "updateDataModel": body })
        }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn rendering_step_by_step_equals_rendering_the_end(batches in prop::collection::vec(prop::collection::vec(message(), 1..3), 1..20)) {
        let start = || App::showing(json!([column("root", each("a", "/list")), text("a", bound("name"))]));
        let (mut stepwise, mut at_once) = (start(), App::empty(Registry::basic()));
        for batch in &batches {
            stepwise.send(json!(batch));
        }
        at_once.session.apply(json!([
            { "createSurface": { "surfaceId": "s" } },
            { "updateComponents": { "surfaceId": "s", "components": [column("root", each("a", "/list")), text("a", bound("name"))] } },
        ]));
        at_once.send(json!(batches.concat()));
        prop_assert_eq!(stepwise.html(), at_once.html());
    }
}
