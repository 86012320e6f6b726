//! A change costs what it changes.

use std::{
    cell::Cell,
    rc::Rc,
    sync::atomic::{AtomicUsize, Ordering},
};

use dioxus::{core::Mutation, prelude::*};
use dioxus_a2ui::{Version, basic::Text, prelude::*};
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

#[test]
fn a_long_list_shows_its_rows_in_order_however_it_got_them() {
    for has_ids in [true, false] {
        let item = |id: usize| json!({ "id": has_ids.then_some(id), "name": id.to_string() });
        let mut app =
            App::showing(json!([column("root", each("name", "/rows")), text("name", bound("name"))]));
        let orders: [Vec<usize>; 5] = [
            (0..300).collect(),
            (0..2_500).collect(),
            (0..2_500).rev().collect(),
            (0..2_500).map(|id| id * 7 % 2_500).collect(),
            (2_400..2_450).collect(),
        ];
        for mut ids in orders {
            app.set("/rows", ids.iter().copied().map(item).collect());
            let append = |id: usize| {
                ids.push(id);
                json!({ "updateDataModel": { "surfaceId": "s", "path": format!("/rows/{}", ids.len() - 1), "value": item(id) } })
            };
            app.send((9_000..9_200).map(append).collect());
            assert_eq!(app.text(), ids.iter().map(usize::to_string).collect::<Vec<_>>().join("|"));
        }
    }
}

#[test]
fn reordering_two_thousand_rows_with_ids_only_moves_them() {
    let mut app = list(Registry::basic(), 2_000);
    let mut items = rows(2_000);
    items.as_array_mut().unwrap().rotate_left(700);
    let edits = app.set("/rows", items);
    assert!(!edits.iter().any(|edit| matches!(edit, Mutation::LoadTemplate { .. })));
    assert!(app.text().starts_with("row 700|"));

    let edits = app.set("/rows", rows(2_001));
    assert_eq!(edits.iter().filter(|edit| matches!(edit, Mutation::LoadTemplate { .. })).count(), 1);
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

/// One of the v0.9 messages above, as `version` writes it.
fn translate(version: Version, mut message: Value) -> Value {
    if version == Version::V0_8 {
        let component = |flat: &Value| {
            let mut props = flat.as_object().unwrap().clone();
            let [id, name, weight] =
                ["id", "component", "weight"].map(|key| props.remove(key).unwrap_or_default());
            if let Some(children) = props.get_mut("children") {
                let template =
                    json!({ "componentId": children["componentId"], "dataBinding": children["path"] });
                *children = if children.is_array() {
                    json!({ "explicitList": children })
                } else {
                    json!({ "template": template })
                };
            }
            json!({ "id": id, "weight": weight, "component": { name.as_str().unwrap(): props } })
        };
        let (list, write) = (&message["updateComponents"]["components"], &message["updateDataModel"]);
        let entry = json!({ "key": ".", "valueString": write["value"].to_string() });
        return match list.as_array() {
            Some(list) => {
                json!({ "surfaceUpdate": { "surfaceId": "s", "components": list.iter().map(component).collect::<Value>() } })
            }
            None if write.is_null() => json!({ "beginRendering": { "surfaceId": "s", "root": "root" } }),
            None => {
                json!({ "dataModelUpdate": { "surfaceId": "s", "path": write["path"], "contents": [entry] } })
            }
        };
    }
    if version == Version::V1_0 {
        message =
            serde_json::from_str(&message.to_string().replace(r#""text":{"path""#, r#""text":{"@path""#))
                .unwrap();
        message
            .get_mut("updateDataModel")
            .and_then(Value::as_object_mut)
            .map(|body| body.entry("value").or_insert(Value::Null));
    }
    message["version"] = json!(version.to_string());
    message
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

    #[test]
    fn restoring_a_snapshot_renders_the_same_html(
        version in prop::sample::select(Version::ALL),
        messages in prop::collection::vec(message(), 1..25),
        edit in r#"\[1, 2\]|\{\}|[a-c"é\n]{0,4}"#,
    ) {
        let mut original = App::empty(Registry::basic());
        let start = [
            json!({ "createSurface": { "surfaceId": "s" } }),
            json!({ "updateComponents": { "surfaceId": "s", "components": [column("root", json!(["a", "b", "c"])), text("a", bound("/name"))] } }),
        ];
        original.send(start.into_iter().chain(messages).map(|message| translate(version, message)).collect());
        original.session.set_data("s", "/name", edit);
        original.session.finish();
        original.settle();

        let mut restored = App::empty(Registry::basic());
        restored.session.restore(serde_json::from_str(&json!(original.session.snapshot()).to_string()).unwrap());
        restored.settle();
        prop_assert_eq!(restored.html(), original.html());
        prop_assert_eq!(restored.session.snapshot(), original.session.snapshot());
    }
}

#[test]
fn a_write_runs_only_a_few_of_the_tests_in_a_long_and() {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Filled {
        value: Dynamic<bool>,
    }
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let registry = Registry::basic().function("filled", |args: &Filled, scope| {
        RUNS.fetch_add(1, Ordering::Relaxed);
        scope.get(&args.value)
    });
    let button = |list: &str| {
        let test =
            |index| json!({ "call": "filled", "args": { "value": bound(&format!("/{list}/{index}")) } });
        let all = json!({ "call": "and", "args": { "values": (0..200).map(test).collect::<Value>() } });
        let checks = json!([{ "condition": all, "message": "Fill in all" }]);
        json!({ "id": "root", "component": "Button", "child": "label", "action": { "event": { "name": "go" } }, "checks": checks })
    };
    let mut app = App::with(registry, json!([button("fields"), text("label", "Go")]));
    app.set("/fields", vec![true; 200].into());
    assert_eq!(app.text(), "Go");

    for index in [0, 15, 16, 100, 199] {
        RUNS.store(0, Ordering::Relaxed);
        app.set(&format!("/fields/{index}"), json!(false));
        assert_eq!(app.text(), "Go|Fill in all");
        app.set(&format!("/fields/{index}"), json!(true));
        assert_eq!(app.text(), "Go");
        assert!(RUNS.load(Ordering::Relaxed) <= 32);
    }

    // A later test changes while an earlier one keeps it from being run.
    for (index, value) in [(3, false), (150, false), (3, true)] {
        app.set(&format!("/fields/{index}"), json!(value));
        assert_eq!(app.text(), "Go|Fill in all");
    }
    app.set("/fields/150", json!(true));
    assert_eq!(app.text(), "Go");
    app.components(json!([button("others")]));
    assert_eq!(app.text(), "Go|Fill in all");
    assert_eq!(app.codes(), []);
}
