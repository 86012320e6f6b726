use std::{cell::RefCell, rc::Rc};

use dioxus::prelude::*;
use dioxus_a2ui::{ProblemCode, basic, prelude::*};
use serde_json::{Value, json};

use crate::app::*;

register_component! {
    struct Gauge {
        level: Dynamic<u32>,
        #[serde(default)]
        tone: Tone,
        end_label: Option<Label>,
    }
    #[derive(Debug, Default)]
    enum Tone { #[default] Calm, VeryUrgent }
    struct Label { child: Child }
    |props, cx| rsx! {
        p { "{cx.get(&props.level)} {props.tone:?}" }
        {props.end_label.as_ref().map(|label| cx.child(&label.child))}
    }
}

register_component! {
    /// Counts its own clicks, through an ordinary component.
    struct Clicks { name: Dynamic<String> }
    |props, cx| rsx! { Counter { name: cx.get(&props.name) } }
}

#[component]
fn Counter(name: String) -> Element {
    let mut count = use_signal(|| 0);
    rsx! { button { onclick: move |_| count += 1, "{name}={count}" } }
}

register_component! {
    struct Stepper { value: TwoWay<f64> }
    |props, cx| {
        let value = cx.bind(&props.value);
        rsx! { button { onclick: move |_| value.set(value.get() + 1.0), "{value.get()}" } }
    }
}

register_component! {
    struct Fragile { fault: Option<Fault> }
    enum Fault { Error, Panic, Inside }
    |props, _| match props.fault {
        Some(Fault::Error) => Err(std::fmt::Error)?,
        Some(Fault::Panic) => panic!("on purpose"),
        Some(Fault::Inside) => rsx! { Failing {} },
        None => rsx! { p { "fine" } },
    }
}

#[component]
fn Failing() -> Element {
    Err(std::fmt::Error)?
}

register_component! {
    struct Panel for basic::Card
    |props, cx| rsx! { section { {cx.child(&props.child)} } }
}

fn registry() -> Registry {
    Registry::basic().with::<Gauge>().with::<Clicks>().with::<Stepper>().with::<Fragile>().with::<Panel>()
}

#[test]
fn props_may_be_bound_values_enums_and_nested_children() {
    let gauge = json!({ "id": "root", "component": "Gauge", "level": bound("/n"), "tone": "veryUrgent", "endLabel": { "child": "t" } });
    let mut app = App::with(registry(), json!([gauge, text("t", "label")]));
    app.session.compact();
    app.set("/n", json!("3"));
    assert_eq!((app.text(), app.problems()), ("3 VeryUrgent|label".into(), vec![]));
}

#[test]
fn invalid_props_never_reach_the_renderer() {
    let app = App::with(registry(), json!([{ "id": "root", "component": "Gauge", "level": -1 }]));
    assert_eq!((app.text(), app.fallbacks()), (String::new(), 1));
    assert_eq!(
        app.problems()[0].to_string(),
        "/components/0/level: Component `root`: expected a whole number, a binding or a call."
    );
}

#[test]
fn a_built_in_can_be_overridden_or_left_out() {
    let components = json!([{ "id": "root", "component": "Card", "child": "t" }, text("t", "inside")]);
    assert!(App::with(registry(), components.clone()).html().contains("<section><span"));
    let app = App::with(registry().only(&["Card"]), components);
    assert_eq!(app.problems()[0].message, "Component `t`: there is no type `Text`; use one of Card.");
}

#[test]
fn weight_and_accessibility_apply_without_being_declared() {
    let gauge = json!({ "id": "root", "component": "Gauge", "level": 1, "weight": 2, "accessibility": { "label": "Fuel" } });
    let html = App::with(registry(), json!([gauge])).html();
    assert!(
        html.contains(r#"role="group""#)
            && html.contains(r#"aria-label="Fuel""#)
            && html.contains("flex-grow:2"),
        "{html}"
    );
}

#[test]
fn a_failing_renderer_costs_its_own_node_until_it_is_resent() {
    for fault in ["error", "panic", "inside"] {
        let fragile = |fault: Value| json!({ "id": "f", "component": "Fragile", "fault": fault });
        let mut app = App::with(
            registry(),
            json!([column("root", json!(["f", "t"])), fragile(json!(fault)), text("t", "sibling")]),
        );
        assert_eq!(
            (app.text(), app.fallbacks(), app.codes()),
            ("sibling".into(), 1, vec![ProblemCode::RenderFailed]),
            "{fault}"
        );
        app.components(json!([fragile(Value::Null)]));
        assert_eq!(app.text(), "fine|sibling", "{fault}");
    }
}

#[test]
fn state_survives_a_resend_but_not_a_change_of_type() {
    let clicks = |name| json!([{ "id": "root", "component": "Clicks", "name": name }]);
    let mut app = App::with(registry(), clicks("a"));
    app.click(0);
    app.components(clicks("b"));
    assert_eq!(app.text(), "b=1");
    app.components(json!([{ "id": "root", "component": "TextField", "label": "with other hooks" }]));
    assert_eq!(app.text(), "with other hooks");
    app.components(clicks("c"));
    assert_eq!(app.text(), "c=0");
}

fn counters(items: Value) -> App {
    let mut app = App::with(
        registry(),
        json!([column("root", each("row", "/rows")), { "id": "row", "component": "Clicks", "name": bound("name") }]),
    );
    app.set("/rows", items);
    app
}

#[test]
fn row_state_follows_an_item_with_an_id() {
    let item = |name: &str| json!({ "id": name, "name": name });
    let mut names: Vec<String> = (0..100).map(|index| format!("r{index}")).collect();
    let mut app = counters(json!([]));
    for (index, name) in names.iter().enumerate() {
        app.set(&format!("/rows/{index}"), item(name));
        app.click(index);
    }
    names.insert(0, "new".into());
    names.remove(50);
    names.swap(1, 2);
    app.set("/rows", names.iter().map(|name| item(name)).collect());
    let expected: Vec<String> =
        names.iter().map(|name| format!("{name}={}", u8::from(name != "new"))).collect();
    assert_eq!(app.text(), expected.join("|"));
}

#[test]
fn row_state_without_ids_survives_an_append_but_not_a_replacement_of_another_length() {
    let mut app = counters(json!([{ "name": "a" }]));
    app.click(0);
    app.set("/rows/1", json!({ "name": "b" }));
    assert_eq!(app.text(), "a=1|b=0");
    app.set("/rows", json!([{ "name": "z" }, { "name": "a" }, { "name": "b" }]));
    assert_eq!(app.text(), "z=0|a=0|b=0");
}

#[test]
fn a_two_way_prop_writes_to_its_own_row() {
    let mut app = App::with(
        registry(),
        json!([column("root", each("row", "/rows")), { "id": "row", "component": "Stepper", "value": bound("n") }]),
    );
    app.set("/rows", json!([{ "n": 1 }, { "n": 5 }]));
    app.click(1);
    assert_eq!(app.session.data("s", "/rows").unwrap().to_string(), r#"[{"n":1},{"n":6}]"#);
}

#[test]
fn an_edit_that_the_model_cannot_take_stays_until_the_agent_changes_the_value() {
    let stepper = |value: Value, accessibility: Value| json!([{ "id": "root", "component": "Stepper", "value": value, "accessibility": accessibility }]);
    let mut app = App::with(registry(), stepper(json!(1), json!({ "label": "a" })));
    app.click(0);
    app.components(stepper(json!(1), json!({ "label": "b" })));
    assert_eq!(app.text(), "2");
    app.components(stepper(bound("/text/n"), json!({ "label": "b" })));
    app.set("/text", json!("not a container"));
    assert_eq!(app.text(), "0");
    app.click(0);
    assert_eq!((app.text(), app.codes()), ("1".into(), vec![ProblemCode::ValidationFailed]));
}

#[test]
fn local_actions_run_on_a_click_and_never_from_a_binding() {
    props! {
        struct Remember { what: Dynamic<String> }
    }
    let log = Rc::new(RefCell::new(Vec::new()));
    let (remembered, opened) = (log.clone(), log.clone());
    let registry = Registry::basic()
        .action("remember", move |args: &Remember, cx| remembered.borrow_mut().push(cx.get(&args.what)))
        .open_links_with(move |link| opened.borrow_mut().push(link.to_string()));
    let remember = json!({ "call": "remember", "args": { "what": bound("/a") } });
    let open = |url| json!({ "call": "openUrl", "args": { "url": url } });
    let button = |id, call: Value| json!({ "id": id, "component": "Button", "child": "t", "action": { "functionCall": call } });
    let mut app = App::with(
        registry,
        json!([
            column("root", json!(["a", "b", "c", "d"])),
            button("a", remember.clone()),
            button("b", open("https://example.com/x")),
            button("c", open("javascript:alert(1)")),
            text("d", remember),
            text("t", "go"),
        ]),
    );
    app.set("/a", json!("this"));
    assert!(log.borrow().is_empty());
    (0..3).for_each(|nth| app.click(nth));
    assert_eq!(*log.borrow(), ["this", "https://example.com/x"]);
    assert_eq!(
        (app.actions(), app.codes()),
        (vec![], vec![ProblemCode::ValidationFailed, ProblemCode::ExecutionError])
    );
}
