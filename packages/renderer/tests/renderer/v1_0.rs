use dioxus_a2ui::{ProblemCode, Registry, Validity, prelude::*};
use serde_json::{Value, json};

use crate::app::*;

pub fn at(path: &str) -> Value {
    json!({ "@path": path })
}

pub fn button(action: Value, checks: Value) -> Value {
    json!({ "id": "root", "component": "Button", "child": "t", "action": action, "@checks": checks })
}

#[test]
fn one_session_speaks_every_version_and_answers_each_in_kind() {
    let mut app = App::empty(Registry::basic());
    let flat = json!([{ "id": "root", "component": "Button", "child": "t", "action": { "event": { "name": "go" } } }, text("t", "x")]);
    app.send(json!([
        { "surfaceUpdate": { "surfaceId": "old", "components": [{ "id": "b", "component": { "Button": { "child": "b2", "action": { "name": "go" } } } }] } },
        { "beginRendering": { "surfaceId": "old", "root": "b" } },
    ]));
    for version in ["v0.9", "v0.9.1", "1.0", "v1.0"] {
        app.send(json!({ "version": version, "createSurface": { "surfaceId": version } }));
        app.send(json!({ "updateComponents": { "surfaceId": version, "components": flat } }));
    }
    (0..5).for_each(|nth| app.click(nth));
    let versions: Value = app.actions().iter().map(|action| action.to_message()["version"].clone()).collect();
    assert_eq!((versions, app.problems()), (json!([null, "v0.9", "v0.9.1", "1.0", "v1.0"]), vec![]));

    app.send(json!({ "version": "1.0", "updateDataModel": { "surfaceId": "v0.9", "value": {} } }));
    assert_eq!(app.problems()[0].message, "This message is 1.0, but its surface speaks v0.9.");
}

#[test]
fn a_one_message_surface_streams_in_component_by_component() {
    let mut app = App::empty(Registry::basic());
    let components = json!([column("root", json!(["a", "b"])), text("a", at("/hi")), text("b", "last")]);
    let message = json!({ "version": "1.0", "createSurface": { "surfaceId": "s", "dataModel": { "hi": "first" }, "components": components, "sendDataModel": true } }).to_string();
    let (head, tail) = message.split_at(message.find(r#"{"id":"b""#).unwrap());
    app.session.feed(head);
    app.settle();
    assert_eq!(app.text(), "first");
    app.session.set_data("s", "/hi", "edited");
    app.session.feed(tail);
    app.settle();
    assert_eq!((app.text(), app.problems(), app.session.metadata().len()), ("edited|last".into(), vec![], 1));

    app.session.feed(
        message.replace(r#""s""#, r#""t""#).replace(r#""sendDataModel":true"#, r#""catalogId":"unknown""#),
    );
    app.settle();
    assert_eq!((app.text(), app.codes()), ("edited|last".into(), vec![ProblemCode::UnknownCatalog]));
}

#[test]
fn a_data_model_that_follows_the_components_keeps_what_was_typed_in_them() {
    let mut app = App::empty(Registry::basic());
    app.session.feed(r#"{"version":"1.0","createSurface":{"surfaceId":"s","components":[{"id":"root","component":"Divider"}"#);
    app.session.set_data("s", "/rows/1/name", "typed");
    app.session.set_data("s", "/chosen", json!(["c"]));
    app.session
        .feed(r#"],"dataModel":{"rows":[{"name":"a"},{"name":"b","n":2}],"chosen":["a","b"],"other":1}}}"#);
    app.settle();
    let expected =
        json!({ "rows": [{ "name": "a" }, { "name": "typed", "n": 2 }], "chosen": ["c"], "other": 1 });
    assert_eq!((app.session.data("s", "/"), app.problems()), (Some(expected), vec![]));
}

#[test]
fn reserved_keys_are_escaped_by_doubling_and_bare_ones_are_data() {
    let context = json!({ "a": { "@@type": at("/n"), "path": "/n" }, "b": { "call": "not" } });
    let action = json!({ "event": { "name": "go", "context": context, "userMessage": at("/say") } });
    let mut app = App::current(
        Registry::basic(),
        json!([button(action, json!([])), text("t", json!({ "@type": 1 }))]),
        json!({ "n": 1, "say": "Go on" }),
    );
    app.click(0);
    let sent = &app.actions()[0].to_message()["action"];
    assert_eq!(
        (&sent["context"], &sent["userMessage"]),
        (&json!({ "a": { "@type": 1, "path": "/n" }, "b": { "call": "not" } }), &json!("Go on"))
    );
    assert!(app.problems()[0].message.contains("the key `@type` is reserved"));
}

#[test]
fn null_deletes_and_a_missing_value_is_refused() {
    let mut app = App::current(Registry::basic(), json!([]), json!({ "a": 1, "b": 2 }));
    app.set("/a", Value::Null);
    app.send(json!({ "updateDataModel": { "surfaceId": "s", "path": "/b" } }));
    assert_eq!((app.session.data("s", "/"), &*app.problems()[0].path), (Some(json!({ "b": 2 })), "/value"));
}

#[test]
fn index_gives_the_position_in_the_nearest_template() {
    let numbered = json!({ "@call": "formatString", "args": { "value": "${@index(offset: 1)}:${name}" } });
    let components = json!([
        column("root", json!(["rows", "outside"])),
        column("rows", each("row", "/rows")),
        text("row", numbered),
        text("outside", json!({ "@call": "@index" }))
    ]);
    let (a, b) = (json!({ "id": 1, "name": "a" }), json!({ "id": 2, "name": "b" }));
    let mut app = App::current(Registry::basic(), components, json!({ "rows": [a, b] }));
    app.set("/rows", json!([b, a]));
    assert_eq!((app.text(), app.codes()), ("1:b|2:a".into(), vec![ProblemCode::ExecutionError]));
}

#[test]
fn only_an_error_blocks_and_a_bound_result_keeps_its_own_message() {
    props! {
        struct Large { value: Dynamic<f64> }
    }
    let registry =
        Registry::basic().function("large", |args: &Large, scope| match scope.get(&args.value) > 9.0 {
            true => Validity::warning("That is a lot"),
            false => true.into(),
        });
    let checks = json!([
        { "condition": { "@call": "large", "args": { "value": at("/n") } } },
        { "condition": at("/verdict"), "message": "the rule's" },
        { "condition": { "@call": "required", "args": { "value": at("/n") } } },
    ]);
    let mut app = App::current(
        registry,
        json!([button(json!({ "event": { "name": "go" } }), checks), text("t", "Go")]),
        json!({ "n": 10, "verdict": true }),
    );
    let state = |app: &App| (app.text(), app.html().contains("disabled"));
    assert_eq!(state(&app), ("Go|That is a lot".into(), false));
    app.set("/verdict", json!({ "valid": false, "message": "its own" }));
    assert_eq!(state(&app), ("Go|its own".into(), true));
    app.set("/", json!({ "verdict": { "valid": false, "severity": "info" } }));
    assert_eq!(state(&app), ("Go|This is not valid".into(), true));
}

#[test]
fn the_new_props_reach_the_page() {
    let inline = "data:video/mp4;base64,AAAAIGZ0";
    let components = json!([
        column("root", json!(["field", "slider", "icon", "video", "remote", "news", "decor"])),
        { "id": "field", "component": "TextField", "label": "l", "value": "", "placeholder": at("/hint"), "accessibility": { "label": "bare" } },
        { "id": "slider", "component": "Slider", "value": 5, "max": 10, "steps": 4 },
        { "id": "icon", "component": "Icon", "name": { "svgPath": at("/shape") } },
        { "id": "video", "component": "Video", "url": inline, "posterUrl": "data:image/png;base64,AAAA" },
        { "id": "remote", "component": "Video", "url": inline, "posterUrl": "https://pics.example/leak" },
        { "id": "news", "component": "Text", "text": "n", "@accessibility": { "live": "polite" }, "@metadata": { "extensions": {} } },
        { "id": "decor", "component": "Text", "text": "d", "@accessibility": { "hidden": at("/hide") } },
    ]);
    let mut app =
        App::current(Registry::basic(), components, json!({ "hint": "Type", "shape": "M1 1", "hide": true }));
    for part in [
        r#"placeholder="Type""#,
        r#"aria-label="bare""#,
        r#"step="2.5""#,
        r#"d="M1 1""#,
        r#"poster="data:image"#,
        r#"aria-live="polite""#,
        "inert",
    ] {
        assert!(app.html().contains(part), "{part}");
    }
    app.set("/hide", json!(false));
    assert!(
        !app.html().contains("pics.example") && !app.html().contains("inert") && app.problems().is_empty()
    );
}
