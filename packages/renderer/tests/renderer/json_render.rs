use std::{cell::RefCell, rc::Rc};

use dioxus::prelude::*;
use dioxus_a2ui::{Limits, Lock, Part, ProblemCode, prelude::*};
use serde_json::{Value, json};

use crate::app::App;

fn showing(registry: Registry, elements: Value, state: Value) -> App {
    let mut app = App::empty(registry);
    app.send(json!({ "root": "main", "elements": elements, "state": state }));
    app
}

fn spec(elements: Value, state: Value) -> App {
    showing(Registry::extended(), elements, state)
}

fn text(text: impl Into<Value>) -> Value {
    json!({ "type": "Text", "props": { "text": text.into() } })
}

fn button(press: Value) -> Value {
    json!({ "type": "Button", "props": { "label": "Go" }, "on": { "press": press } })
}

fn add(path: &str, value: Value) -> Value {
    json!({ "op": "add", "path": path, "value": value })
}

fn copy(from: &str, path: &str) -> Value {
    json!({ "op": "copy", "from": from, "path": path })
}

fn limited(change: impl FnOnce(&mut Limits)) -> Registry {
    let mut limits = Limits::default();
    change(&mut limits);
    Registry::extended().limits(limits)
}

impl App {
    fn stream(&mut self, text: &str) {
        self.session.feed(text);
        self.settle();
    }

    fn end_turn(&mut self) {
        self.session.finish();
        self.settle();
    }

    fn state(&self, pointer: &str) -> Value {
        self.session.data("spec-1", pointer).unwrap_or_default()
    }

    fn has_reported(&self, words: &str) -> bool {
        self.problems().iter().any(|problem| problem.message.contains(words))
    }
}

const STREAM: &str = r#"Here it is.
```spec
{"op":"add","path":"/root","value":"main"}
{"op":"add","path":"/elements/main","value":{"type":"Card","props":{"title":"Tea","className":"p-4"},"children":["a"]}}
{"value":{"type":"Text","props":{"text":{"$state":"/name"}}},"path":"/elements/a","op":"add"}
{"op":"add","path":"/state/name","value":"Sencha 🍵"}
```
A patch looks like {"op":"add","path":"/colour","value":1}."#;

#[test]
fn patches_among_prose_render_one_by_one_wherever_they_are_cut() {
    let mut app = App::empty(Registry::extended());
    let mut stages = Vec::new();
    for byte in STREAM.bytes() {
        app.session.feed([byte]);
        app.settle();
        stages.push((app.text(), app.html().contains("a2ui-skeleton")));
    }
    app.end_turn();
    stages.dedup();
    let expected = [("", false), ("", true), ("Tea", true), ("Tea", false), ("Tea|Sencha 🍵", false)];
    assert_eq!(stages, expected.map(|(text, waits)| (text.to_owned(), waits)));
    let after = r#"A patch looks like {"op":"add","path":"/colour","value":1}."#;
    let parts =
        [Part::Prose("Here it is.\n".into()), Part::Surface("spec-1".into()), Part::Prose(after.into())];
    assert_eq!((app.session.parts(), app.problems()), (parts.into(), vec![]));
}

#[test]
fn a_whole_spec_shows_each_element_as_it_closes_and_keeps_what_is_typed_meanwhile() {
    let mut app = App::empty(Registry::extended());
    app.stream(
        r#"{"root":"main","state":{"n":"old"},"elements":{"main":{"type":"Stack","children":["a","b"]},"#,
    );
    app.stream(&format!(r#""a":{},"#, text(json!({ "$state": "/n" }))));
    assert_eq!(app.text(), "old");
    app.session.set_data("spec-1", "/n", "typed");
    app.stream(&format!(r#""b":{}}}}}"#, text("last")));
    app.end_turn();
    assert_eq!((&*app.text(), app.session.parts().len(), app.problems()), ("typed|last", 1, vec![]));
}

#[test]
fn a_broken_patch_costs_only_itself() {
    for cut in [
        r#"{"op":"add","pa"#,
        r#"{"op":"add","path":"/elements/x","value":"#,
        r#"{"op":"add","path":"/state/x","value":"ab"#,
    ] {
        let mut app = App::empty(Registry::extended());
        let (root, main) = (add("/root", "main".into()), add("/elements/main", text("Still here")));
        app.stream(&format!("{root}\n{cut}\n{main}\n"));
        app.end_turn();
        assert_eq!((&*app.text(), app.codes()), ("Still here", vec![ProblemCode::InvalidJson]), "{cut}");
        assert_eq!(app.session.parts().len(), 1, "{cut}");
    }
}

#[test]
fn a_later_turn_edits_the_last_spec_unless_it_begins_another() {
    let mut app = spec(json!({ "main": text("One") }), json!({}));
    app.end_turn();
    app.send(json!({ "op": "replace", "path": "/elements/main/props/text", "value": "Edited" }));
    app.end_turn();
    app.send(json!([add("/root", "main".into()), add("/elements/main", text("Two"))]));
    assert_eq!(app.text(), "Edited|Two");
    app.send(json!({ "op": "remove", "path": "/elements/main" }));
    app.end_turn();
    assert_eq!((&*app.text(), app.codes()), ("Edited", vec![ProblemCode::MissingComponent]));
}

#[test]
fn adding_a_child_to_a_long_list_is_as_cheap_as_any_small_patch() {
    let list = json!({ "main": { "type": "Stack", "children": [] } });
    let mut app = showing(limited(|limits| limits.patch_bytes = 0), list, json!({}));
    for index in 0..1000 {
        let child = add("/elements/main/children/-", index.to_string().into());
        app.send(json!([add(&format!("/elements/{index}"), text(index)), child]));
    }
    assert_eq!(app.text(), (0..1000).map(|index| index.to_string()).collect::<Vec<_>>().join("|"));
}

#[test]
fn text_is_not_markdown() {
    for plain in
        ["2 * 3 * 4", "__init__", "# of items", "1. First", "[a](https://example.com)", "`x`", "- 5", r"a\*b"]
    {
        let code = json!({ "type": "Text", "props": { "text": plain, "variant": "code" } });
        for element in [text(plain), text(json!({ "$state": "/text" })), code] {
            assert_eq!(
                spec(json!({ "main": element }), json!({ "text": plain })).text().replace('|', ""),
                plain
            );
        }
    }
}

#[test]
fn a_link_obeys_the_link_rule() {
    let link = |href| {
        spec(json!({ "main": { "type": "Link", "props": { "label": "a]b", "href": href } } }), json!({}))
    };
    assert!(link("https://example.com/a_b?c=(d)").html().contains(r#"href="https://example.com/a_b?c=(d)""#));
    let refused = link("javascript:alert(1)");
    assert!(!refused.html().contains("javascript"));
    assert_eq!(
        (refused.text().replace('|', ""), refused.codes()),
        ("a]b".into(), vec![ProblemCode::UnsafeUrl])
    );
}

#[test]
fn each_step_of_an_action_sees_the_last_and_names_its_element() {
    let mut go = button(json!([
        { "action": "setState", "params": { "statePath": { "$item": "done" }, "value": true } },
        { "action": "save", "params": { "row": { "$item": "" }, "at": { "$index": true }, "raw": { "path": "/x" } } },
    ]));
    go["visible"] = json!({ "$item": "done", "not": true });
    let list = json!({ "type": "Stack", "repeat": { "statePath": "/rows" }, "children": ["go"] });
    let mut app = spec(json!({ "main": list, "go": go }), json!({ "rows": [{ "n": 1 }, { "n": 2 }] }));
    app.session.set_lock("spec-1", Lock::Busy);
    app.click(1);
    assert_eq!((app.state("/rows/1"), app.actions().len()), (json!({ "n": 2 }), 0));

    app.session.set_lock("spec-1", Lock::Open);
    app.click(1);
    let [action] = &app.actions()[..] else { panic!("one action is sent") };
    assert_eq!((&*action.name, &*action.source_component_id), ("save", "go"));
    assert_eq!(action.context, json!({ "row": { "n": 2, "done": true }, "at": 1, "raw": { "path": "/x" } }));
}

#[test]
fn pushed_rows_get_ids_of_their_own() {
    let push = json!({ "action": "pushState", "params": { "statePath": "/rows", "value": ["$id", { "$id": true }] } });
    let mut app = spec(json!({ "main": button(push) }), json!({}));
    app.click(0);
    app.click(0);
    let ids: Vec<Vec<String>> = serde_json::from_value(app.state("/rows")).unwrap();
    assert_eq!(ids.concat().iter().collect::<std::collections::HashSet<_>>().len(), 4);
}

#[test]
fn an_action_with_any_confirm_waits_for_the_answer_even_after_a_snapshot() {
    for confirm in
        [json!({ "title": "Delete ${/n}?", "message": "For good" }), json!("Sure?"), json!(true), json!([])]
    {
        let set =
            json!({ "action": "setState", "params": { "statePath": "/n", "value": 0 }, "confirm": confirm });
        let first = spec(json!({ "main": button(json!([set, { "action": "deleted" }])) }), json!({ "n": 3 }));
        let mut app = App::empty(Registry::extended());
        app.send(first.session.snapshot().into());
        app.click(0);
        assert_eq!((app.state("/n"), app.actions().len()), (json!(3), 0));
        assert_eq!(app.text().contains("Delete 3?|For good|Cancel|Confirm"), confirm.is_object());
        // Each dialog adds three buttons: Close, Cancel and Confirm.
        app.click(2);
        assert_eq!((&*app.text(), app.state("/n"), app.actions().len()), ("Go", json!(3), 0));
        app.click(0);
        app.click(6);
        assert_eq!((&*app.text(), app.state("/n"), app.actions().len()), ("Go", json!(0), 1));
    }
}

register_component! {
    struct Panel { title: Dynamic<String>, child: Child, footer: Child, action: ActionSpec }
    |props, cx| rsx! {
        button { onclick: cx.handler(&props.action), {cx.get(&props.title)} }
        {cx.child(&props.child)}
        {cx.child(&props.footer)}
    }
}

register_component! {
    struct Badge { count: Dynamic<f64> }
    |props, cx| rsx! { b { "×{cx.get(&props.count)}" } }
}

props! {
    struct Note { text: Dynamic<String> }
}

#[test]
fn registered_types_and_actions_work_unchanged_and_win_over_shadcns() {
    let notes = Rc::<RefCell<Vec<String>>>::default();
    let log = notes.clone();
    let registry = Registry::extended().with::<Panel>().with::<Badge>();
    let registry = registry.action("note", move |args: &Note, cx| log.borrow_mut().push(cx.get(&args.text)));
    let panel = json!({
        "type": "Panel", "props": { "title": { "$template": "${/n} left" } },
        "children": ["a", "count"], "slots": { "footer": ["b"] },
        "on": { "press": { "action": "note", "params": { "text": { "$state": "/n" } } } },
    });
    let count = json!({ "type": "Badge", "props": { "count": { "$state": "/n" } } });
    let elements = json!({ "main": panel, "a": text("A"), "b": text("B"), "count": count });
    let mut app = showing(registry, elements, json!({ "n": 2 }));
    app.click(0);
    assert_eq!((&*app.text(), notes.take(), app.problems()), ("2 left|A|×2|B", vec!["2".into()], vec![]));
}

#[test]
fn what_is_unsupported_is_reported_and_the_rest_is_shown() {
    let field = |checks| json!({ "label": "Go", "value": { "$bindState": "/v" }, "checks": checks });
    let cases = [
        ("`watch`", json!({ "watch": { "/a": { "action": "load" } } })),
        ("`onSuccess`", button(json!({ "action": "save", "onSuccess": { "navigate": "/" } }))),
        ("`validateForm`", button(json!({ "action": "validateForm" }))),
        ("`hover`", json!({ "on": { "hover": { "action": "peek" } } })),
        ("`header`", json!({ "slots": { "header": ["x"] } })),
        ("`icon`", json!({ "props": { "label": "Go", "icon": "x" } })),
        ("`variant`", json!({ "props": { "label": "Go", "variant": { "$state": "/v" } } })),
        ("`$math`", json!({ "props": { "label": "Go", "disabled": { "$math": "add" } } })),
        ("`total`", json!({ "props": { "label": "Go", "disabled": { "$computed": "total" } } })),
        ("`iban`", json!({ "type": "Input", "props": field(json!([{ "type": "iban", "message": "No" }])) })),
        ("on focus", json!({ "type": "Input", "on": { "focus": { "action": "x", "confirm": true } } })),
    ];
    for (name, fields) in cases {
        let mut element = json!({ "type": "Button", "props": { "label": "Go" } });
        element.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap());
        let app = spec(json!({ "main": element }), json!({}));
        assert_eq!((&*app.text(), app.codes()), ("Go", vec![ProblemCode::Unsupported]), "{name}");
        assert!(app.has_reported(name) && app.problems()[0].path.starts_with("/elements/main"), "{name}");
    }
    let mut app = spec(json!({ "main": { "type": "Hologram" } }), json!({}));
    app.stream(r#"{"__json_edit": true, "elements": {"main": null}}"#);
    assert!(app.has_reported("no type `Hologram`") && app.has_reported("merge edit"));
}

#[test]
fn a_patch_cannot_learn_what_the_user_typed() {
    let mut app = spec(json!({ "main": text("Hi") }), json!({ "name": "" }));
    app.session.set_data("spec-1", "/name", "Okafor");
    app.send(copy("/state/name", "/elements/main/type"));
    for guess in ["Okafor", "Lindqvist"] {
        app.send(json!({ "op": "test", "path": "/state/name", "value": guess }));
    }
    assert_eq!((&*app.text(), app.codes()), ("Hi", vec![ProblemCode::Unsupported; 2]));
}

#[test]
fn huge_indexes_and_deep_pointers_change_nothing() {
    let paths = ["/state/list/4000000000", "/state/list/99999999999999999999", "/state/new/4000000000/a"];
    let deep = ["/state", "/elements/main/props"].map(|start| start.to_owned() + &"/a".repeat(100_000));
    for path in paths.into_iter().chain(["/elements/main/children/999999999", &deep[0], &deep[1]]) {
        let mut app = spec(json!({ "main": text("Hi") }), json!({ "list": [1] }));
        app.send(add(path, 1.into()));
        assert_eq!((&*app.text(), app.state("/"), app.problems().len()), ("Hi", json!({ "list": [1] }), 1));
    }
}

#[test]
fn copies_cannot_double_or_deepen_a_spec_past_the_limits() {
    let registries = [
        ("session_bytes", limited(|limits| limits.session_bytes = 1 << 20)),
        ("patch_bytes", limited(|limits| limits.patch_bytes = 1 << 20)),
    ];
    for (from, into) in
        [("/state", "/state"), ("/elements", "/elements"), ("/elements/spare", "/elements/spare")]
    {
        for (limit, registry) in registries.clone() {
            let mut app = showing(registry, json!({ "main": text("Hi"), "spare": text("") }), json!({}));
            app.send((0..100).map(|index| copy(from, &format!("{into}/c{index}"))).collect());
            assert!(app.has_reported(limit) && app.text() == "Hi", "{from} under {limit}");
        }
    }
    let mut app = spec(json!({ "main": text("Hi") }), json!({ "a": {} }));
    app.send((0..200).map(|_| copy("/state/a", "/state/a/a")).collect());
    assert!(app.has_reported("json_depth"));
}

#[test]
fn a_flood_of_costly_patches_is_cut_off_until_the_next_turn_and_cheap_ones_never_are() {
    let mut app =
        showing(limited(|limits| limits.patch_bytes = 1 << 20), json!({ "main": text("Hi") }), json!({}));
    app.send((0..2000).map(|index| add("/state/list/0", index.into())).collect());
    let length = |app: &App| app.state("/list").as_array().unwrap().len();
    let inserted = length(&app);
    assert!(inserted < 500 && app.has_reported("patch_bytes"));
    app.send((0..20_000).map(|index| add("/state/list/-", index.into())).collect());
    assert_eq!(length(&app), inserted + 20_000);

    app.end_turn();
    app.send(json!([add("/state/list", vec![0; 1000].into()), add("/state/list/0", 1.into())]));
    assert_eq!(app.state("/list/0"), 1);
}

#[test]
fn an_element_too_costly_to_rebuild_again_waits_for_the_end_of_the_turn() {
    let table = json!({ "type": "Table", "props": { "columns": ["N"], "rows": vec![["x"]; 500] } });
    let mut app =
        showing(limited(|limits| limits.patch_bytes = 1 << 20), json!({ "main": table }), json!({}));
    for index in 0..100 {
        app.send(add("/elements/main/props/caption", format!("Take {index}").into()));
    }
    assert!(app.text().starts_with("Take ") && !app.text().starts_with("Take 99"));
    app.end_turn();
    assert!(app.text().starts_with("Take 99") && app.problems().is_empty());
}

#[test]
fn a_flood_of_elements_or_of_specs_stops_at_the_sessions_size() {
    let element: fn(usize) -> Value = |index| add(&format!("/elements/{index}"), text("More"));
    for message in [element, |index| json!({ "root": index.to_string(), "elements": {} })] {
        let registry = limited(|limits| limits.session_bytes = 1 << 16);
        let mut app = showing(registry, json!({ "main": text("Hi") }), json!({}));
        app.send((0..2000).map(message).collect());
        assert!(app.has_reported("session_bytes") && app.text() == "Hi");
        assert!(Value::from(app.session.snapshot()).to_string().len() < 1 << 16);
    }
}

#[test]
fn a_retry_carries_on_with_a_spec_that_the_user_has_written_in() {
    let mut session = dioxus_a2ui_core::Session::new(Registry::extended().catalog());
    let reply = json!([add("/root", "main".into()), add("/state", json!({ "name": "", "age": 3 }))]);
    session.host_chat();
    session.apply(reply.clone());
    session.set("spec-1", "/name", "Okafor".into());
    session.finish();
    session.take_back("spec-1");
    session.apply(reply);
    assert!(session.surfaces().map(|surface| surface.data()).eq([&json!({ "name": "Okafor", "age": 3 })]));
}
