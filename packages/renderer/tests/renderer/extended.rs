use dioxus::prelude::*;
use dioxus_a2ui::{ProblemCode, prelude::*};
use serde_json::{Value, json};

use crate::app::{App, bound, column, each, text};

fn app(components: Value, data: Value) -> App {
    let mut app = App::with(Registry::extended().with::<Secret>(), json!([]));
    app.set("/", data);
    app.components(components);
    app
}

fn call(name: &str, args: Value) -> Value {
    json!({ "call": name, "args": args })
}

fn chip(id: &str, name: &str, args: Value) -> Value {
    json!({ "id": id, "component": "Chip", "label": "", "action": { "functionCall": call(name, args) } })
}

fn data(app: &App) -> Value {
    app.session.data("s", "/").unwrap()
}

register_component! {
    struct Secret { value: TwoWay<String> }
    |props, cx| {
        let value = cx.bind(&props.value);
        rsx! { button { onclick: move |_| value.set_secret("hunter2".into()) } }
    }
}

#[test]
fn a_table_formats_by_type_and_leaves_other_values_alone() {
    let columns = json!([
        { "key": "unitPrice", "type": "currency", "currency": "EUR" }, { "key": "share", "type": "percent", "label": "%" },
        { "key": "on", "type": "date" }, { "key": "n", "type": "number", "decimals": 1 }, { "key": "year" },
    ]);
    let rows = json!([
        { "unitPrice": 1234.5, "share": 0.125, "on": "2027-03-05", "n": "12000", "year": 2027 },
        { "unitPrice": "free", "on": "soon" },
    ]);
    let app =
        app(json!([{ "id": "root", "component": "Table", "columns": columns, "rows": rows }]), json!({}));
    assert_eq!(app.text(), "Unit price|%|On|N|Year|€1,234.50|12.5%|Mar 5, 2027|12,000.0|2027|free|soon");
    assert_eq!(app.html().matches("<td data-numeric").count(), 2 * 4);
}

#[test]
fn sorting_is_by_value_with_empty_cells_last_and_a_row_action_follows_its_row() {
    let actions = json!([{ "label": "", "action": { "event": { "name": "open" } } }]);
    let rows = json!([{ "n": "$1,000" }, { "n": null }, { "n": 20 }, { "n": "b" }, { "n": "A" }]);
    let mut app =
        app(json!([{ "id": "root", "component": "Table", "rows": rows, "rowActions": actions }]), json!({}));
    let (third_row, heading) = (2, 5);
    app.click(heading);
    assert_eq!(app.text(), "N|Actions|20|$1,000|A|b");
    app.click(third_row);
    assert_eq!(app.actions()[0].context, json!({ "n": 20 }));
    app.click(heading);
    assert_eq!(app.text(), "N|Actions|b|A|$1,000|20");
}

#[test]
fn absurd_sizes_are_cut() {
    let many: Vec<_> = (0..10_000).collect();
    let app = app(
        json!([
            column("root", json!(["table", "stars", "steps", "grid"])),
            { "id": "table", "component": "Table", "rows": bound("/many"), "pageSize": 1e18 },
            { "id": "stars", "component": "Rating", "max": 1e18 },
            { "id": "steps", "component": "Stepper", "steps": bound("/many"), "activeStep": -1e300 },
            { "id": "grid", "component": "Grid", "columns": 1e300, "children": [] },
        ]),
        json!({ "many": many }),
    );
    let counts =
        ["<td", "type=\"radio\"", "<li", "data-columns=6"].map(|part| app.html().matches(part).count());
    assert_eq!(counts, [200, 10, 50, 1]);
    assert_eq!(app.codes(), [ProblemCode::LimitExceeded; 2]);
}

#[test]
fn data_is_set_appended_and_removed_with_nothing_sent() {
    let mut app = app(
        json!([
            column("root", json!(["add", "set", "rows"])),
            chip(
                "add",
                "appendData",
                json!({ "path": "/rows", "value": { "t": bound("/draft") }, "clearPath": "/draft" })
            ),
            chip("set", "setData", json!({ "path": bound("/draft"), "value": "b" })),
            column("rows", each("row", "/rows")),
            chip("row", "removeData", json!({ "path": "." })),
        ]),
        json!({ "draft": "a" }),
    );
    [0, 1, 0].into_iter().for_each(|nth| app.click(nth));
    assert_eq!(data(&app), json!({ "draft": "", "rows": [{ "t": "a" }, { "t": "b" }] }));
    app.click(2);
    assert_eq!(data(&app)["rows"], json!([{ "t": "b" }]));
    assert_eq!((app.actions().len(), app.problems()), (0, vec![]));
}

#[test]
fn a_password_is_neither_copied_nor_uncovered_by_a_row_moving_up() {
    let mut app = app(
        json!([
            column("root", json!(["type", "copy", "append", "remove"])),
            { "id": "type", "component": "Secret", "value": bound("/rows/1/pin") },
            chip("copy", "setData", json!({ "path": "/copy", "value": bound("/rows") })),
            chip("append", "appendData", json!({ "path": "/log", "value": bound("/rows/1/pin") })),
            chip("remove", "removeData", json!({ "path": "/rows", "index": 0 })),
        ]),
        json!({ "rows": [{}, {}] }),
    );
    (0..4).for_each(|nth| app.click(nth));
    assert_eq!(
        data(&app),
        json!({ "rows": [{ "pin": "hunter2" }], "copy": [{}, { "pin": "" }], "log": [""] })
    );
    assert!(!json!(app.session.snapshot()).to_string().contains("hunter2"));
}

#[test]
fn an_edit_that_cannot_land_changes_nothing() {
    let nest = chip("nest", "setData", json!({ "path": "/a".repeat(100), "value": bound("/") }));
    let add = chip("add", "appendData", json!({ "path": "/draft", "value": 1, "clearPath": "/draft" }));
    let mut app = app(json!([column("root", json!(["nest", "add"])), nest, add]), json!({ "draft": "kept" }));
    [0, 0, 1].into_iter().for_each(|nth| app.click(nth));
    assert_eq!(app.codes(), [ProblemCode::LimitExceeded, ProblemCode::ValidationFailed]);
    assert_eq!(data(&app)["draft"], "kept");
}

#[test]
fn tests_compare_what_inputs_store() {
    for (name, a, b, expected) in [
        ("equals", json!("5"), json!(5.0), "yes"),
        ("equals", json!(["pro"]), json!("pro"), "yes"),
        ("equals", json!(""), json!(0), "no"),
        ("greaterThan", json!("10"), json!("9"), "yes"),
        ("greaterThan", json!(3), json!(3), "no"),
        ("lessThan", json!("2027-01-09"), json!("2027-02-01"), "yes"),
        ("lessThan", json!(""), json!("2027-02-01"), "no"),
    ] {
        let condition = call(name, json!({ "a": bound("/a"), "b": b }));
        let shown = text("root", call("if", json!({ "condition": condition, "then": "yes", "else": "no" })));
        assert_eq!(app(json!([shown]), json!({ "a": a })).text(), expected, "{name} {a} {b}");
    }
}

#[test]
fn show_follows_its_condition() {
    let show = json!({ "id": "root", "component": "Show", "condition": bound("/on"), "child": "a", "fallback": "b" });
    let mut app = app(json!([show, text("a", "on"), text("b", "off")]), json!({}));
    for (value, expected) in [(json!([]), "off"), (json!("x"), "on"), (json!(0), "off"), (json!(true), "on")]
    {
        app.set("/on", value);
        assert_eq!(app.text(), expected);
    }
}

#[test]
fn a_choice_is_said_as_it_is_shown() {
    let options = json!(["Yes", { "label": "No", "value": "something else" }]);
    let mut app = app(json!([{ "id": "root", "component": "Choices", "options": options }]), json!({}));
    app.click(1);
    let said = &app.actions()[0];
    assert_eq!((said.is_typed(), said.user_message.as_deref()), (true, Some("No")));
}
