use dioxus_a2ui::{ProblemCode, Registry};
use serde_json::{Value, json};

use crate::app::*;

fn update(components: Value) -> Value {
    json!({ "surfaceUpdate": { "surfaceId": "s", "components": components } })
}

fn data(path: &str, contents: Value) -> Value {
    json!({ "dataModelUpdate": { "surfaceId": "s", "path": path, "contents": contents } })
}

fn begin() -> Value {
    json!({ "beginRendering": { "surfaceId": "s", "root": "root" } })
}

fn showing(messages: Value) -> App {
    let mut app = App::empty(Registry::basic());
    app.send(messages);
    app
}

fn literal(text: &str) -> Value {
    json!({ "literalString": text })
}

#[test]
fn every_renamed_prop_renders_as_its_successor_does() {
    let (hi, kids) = (literal("hi"), json!({ "explicitList": ["t"] }));
    let options = |label: &Value| json!([{ "label": label, "value": "a" }]);
    let picture = "data:image/png;base64,AAAA";
    for (old, new) in [
        (
            json!({ "Text": { "text": hi, "usageHint": "h2" } }),
            json!({ "component": "Text", "text": "hi", "variant": "h2" }),
        ),
        (
            json!({ "Image": { "url": literal(picture), "altText": hi, "fit": "scale-down", "usageHint": "avatar" } }),
            json!({ "component": "Image", "url": picture, "description": "hi", "fit": "scaleDown", "variant": "avatar" }),
        ),
        (
            json!({ "Row": { "children": kids, "distribution": "spaceBetween", "alignment": "end" } }),
            json!({ "component": "Row", "children": ["t"], "justify": "spaceBetween", "align": "end" }),
        ),
        (
            json!({ "Column": { "children": kids, "distribution": "center", "alignment": "start" } }),
            json!({ "component": "Column", "children": ["t"], "justify": "center", "align": "start" }),
        ),
        (
            json!({ "List": { "children": kids, "alignment": "end" } }),
            json!({ "component": "List", "children": ["t"], "align": "end" }),
        ),
        (
            json!({ "Tabs": { "tabItems": [{ "title": hi, "child": "t" }] } }),
            json!({ "component": "Tabs", "tabs": [{ "title": "hi", "child": "t" }] }),
        ),
        (
            json!({ "Modal": { "entryPointChild": "t", "contentChild": "t" } }),
            json!({ "component": "Modal", "trigger": "t", "content": "t" }),
        ),
        (
            json!({ "Button": { "child": "t", "primary": true, "action": { "name": "go" } } }),
            json!({ "component": "Button", "child": "t", "variant": "primary", "action": { "event": { "name": "go" } } }),
        ),
        (
            json!({ "TextField": { "label": hi, "text": hi, "textFieldType": "obscured" } }),
            json!({ "component": "TextField", "label": "hi", "value": "hi", "variant": "obscured" }),
        ),
        (
            json!({ "TextField": { "label": hi, "text": literal("2027-01-02"), "textFieldType": "date" } }),
            json!({ "component": "DateTimeInput", "label": "hi", "value": "2027-01-02", "enableDate": true }),
        ),
        (
            json!({ "MultipleChoice": { "selections": { "literalArray": ["a"] }, "options": options(&hi), "variant": "chips" } }),
            json!({ "component": "ChoicePicker", "value": ["a"], "options": options(&json!("hi")), "displayStyle": "chips", "variant": "multipleSelection" }),
        ),
        (
            json!({ "MultipleChoice": { "selections": bound("/a"), "options": options(&hi), "maxAllowedSelections": 1 } }),
            json!({ "component": "ChoicePicker", "value": bound("/a"), "options": options(&json!("hi")) }),
        ),
        (
            json!({ "Slider": { "value": { "literalNumber": 7 }, "minValue": 2, "maxValue": 9 } }),
            json!({ "component": "Slider", "value": 7, "min": 2, "max": 9 }),
        ),
        (
            json!({ "Slider": { "value": { "literalNumber": 7 } } }),
            json!({ "component": "Slider", "value": 7, "max": 100 }),
        ),
        (
            json!({ "CheckBox": { "label": hi, "value": { "literalBoolean": true } } }),
            json!({ "component": "CheckBox", "label": "hi", "value": true }),
        ),
    ] {
        let child = json!({ "id": "t", "component": { "Text": { "text": hi } } });
        let lowered = showing(json!([
            update(json!([{ "id": "root", "weight": 2, "component": old }, child])),
            begin()
        ]));
        let mut new = new;
        (new["id"], new["weight"]) = (json!("root"), json!(2));
        let expected = App::showing(json!([new, text("t", "hi")]));
        let without_ids = |app: &App| {
            app.html()
                .split("a2ui-")
                .map(|part| part.trim_start_matches(char::is_numeric))
                .collect::<String>()
        };
        assert_eq!(
            (without_ids(&lowered), lowered.problems(), expected.problems()),
            (without_ids(&expected), vec![], vec![]),
            "{old}"
        );
    }
}

#[test]
fn nothing_shows_until_the_root_is_named() {
    let mut app =
        showing(update(json!([{ "id": "page", "component": { "Text": { "text": literal("hi") } } }])));
    assert_eq!(app.text(), "");
    app.session.finish();
    app.settle();
    assert_eq!(app.codes(), [ProblemCode::MissingComponent]);
    app.send(json!({ "beginRendering": { "surfaceId": "s", "root": "page", "styles": { "primaryColor": "#003366", "font": "x;y:z" } } }));
    assert_eq!(app.text(), "hi");
    assert!(app.html().contains("--a2ui-accent:#003366") && !app.html().contains("x;y"));
}

#[test]
fn a_literal_seeds_its_path_but_never_replaces_an_edit() {
    let field = |label| {
        update(
            json!([{ "id": "root", "component": { "TextField": { "label": literal(label), "text": { "path": "/a", "literalString": "seed" } } } }]),
        )
    };
    let mut app =
        showing(json!([field("one"), data("/", json!([{ "key": "b", "valueNumber": 1 }])), begin()]));
    assert_eq!(app.session.data("s", "/"), Some(json!({ "a": "seed", "b": 1 })));
    app.session.set_data("s", "/a", "typed");
    app.send(field("two"));
    assert_eq!(app.session.data("s", "/a"), Some(json!("typed")));
}

#[test]
fn data_takes_maps_json_text_and_dotted_paths() {
    let app = showing(json!([
        data(
            "/",
            json!([{ "key": "list", "valueString": "[1, 2]" }, { "key": "a.b", "valueBoolean": false }, { "key": "note", "valueString": "[draft]" }])
        ),
        data("list[1]", json!([{ "key": ".", "valueNumber": 9 }])),
        data(
            "/orders/104200",
            json!([{ "key": "to", "valueMap": [{ "key": "city", "valueString": "Oslo" }] }, { "key": "broken" }])
        ),
    ]));
    let expected = json!({ "list": [1, 9], "a": { "b": false }, "note": "[draft]", "orders": { "104200": { "to": { "city": "Oslo" } } } });
    assert_eq!((app.session.data("s", "/"), &*app.problems()[0].path), (Some(expected), "/contents/1"));
}

#[test]
fn a_template_repeats_over_a_map_and_its_action_goes_back_as_a_user_action() {
    let context = json!([{ "key": "who", "value": bound("/name") }, { "key": "choir", "value": bound("/choir") }, { "key": "n", "value": { "literalNumber": 1 } }]);
    let part = |key: &str, name: &str| {
        data(&format!("/parts/{key}"), json!([{ "key": "name", "valueString": name }]))
    };
    let mut app = showing(json!([
        update(json!([
            { "id": "root", "component": { "List": { "children": { "template": { "componentId": "row", "dataBinding": "/parts" } } } } },
            { "id": "row", "component": { "Button": { "child": "t", "action": { "name": "pick", "context": context } } } },
            { "id": "t", "component": { "Text": { "text": bound("name") } } },
        ])),
        data("/", json!([{ "key": "choir", "valueString": "Tuesday" }])),
        part("z", "Soprano"),
        begin(),
    ]));
    app.send(part("a", "Bass"));
    assert_eq!(app.text(), "Soprano|Bass");
    app.click(1);
    let sent = app.actions()[0].to_message();
    assert_eq!(
        (sent.as_object().unwrap().len(), &sent["userAction"]["context"]),
        (1, &json!({ "who": "Bass", "choir": "Tuesday", "n": 1 }))
    );
}

#[test]
fn a_problem_points_at_what_the_agent_wrote() {
    let app = showing(update(
        json!([{ "id": "a", "component": { "Text": { "text": literal("x"), "usageHint": "huge" } } }]),
    ));
    assert_eq!(app.problems()[0].path, "/components/0/component/Text/usageHint");
}
