use std::time::Duration;

use dioxus_a2ui::{Callers, Limits, ProblemCode, prelude::*};
use serde_json::{Value, json};

use crate::{
    app::*,
    v1_0::{at, button},
};

fn price() -> Value {
    json!({ "@call": "price", "args": { "sku": at("/sku") } })
}

fn answer(app: &mut App, call: &Value, key: &str, outcome: Value) {
    app.send(json!({ "agentFunctionResponse": { "functionCallId": call["callAgentFunction"]["functionCallId"], key: outcome } }));
}

fn only(messages: Vec<Value>) -> Value {
    let [message] = <[Value; 1]>::try_from(messages).unwrap();
    message
}

#[test]
fn bindings_share_one_call_and_follow_their_arguments() {
    let mut app = App::current(
        Registry::basic(),
        json!([column("root", json!(["a", "b"])), text("a", price()), text("b", price())]),
        json!({ "sku": "x" }),
    );
    let first = only(app.take_messages());
    assert_eq!(
        (app.text(), &first["callAgentFunction"]["callFunction"]),
        (String::new(), &json!({ "@call": "price", "args": { "sku": "x" } }))
    );

    app.set("/sku", json!("y"));
    let second = only(app.take_messages());
    answer(&mut app, &second, "value", json!("for y"));
    answer(&mut app, &first, "value", json!("for x"));
    assert_eq!(app.text(), "for y|for y");
    app.set("/sku", json!("x"));
    assert_eq!((app.text(), app.take_messages(), app.problems()), ("for x|for x".into(), vec![], vec![]));
}

#[test]
fn a_call_waits_for_the_calls_in_its_arguments_and_a_format_string_makes_none() {
    let outer = json!({ "@call": "convert", "args": { "amount": price() } });
    let format = json!({ "@call": "formatString", "args": { "value": "${price(sku: 1)}" } });
    let mut app =
        App::current(Registry::basic(), json!([text("root", outer), text("other", format)]), json!({}));
    let inner = only(app.take_messages());
    answer(&mut app, &inner, "value", json!(5));
    assert_eq!(
        only(app.take_messages())["callAgentFunction"]["callFunction"]["args"],
        json!({ "amount": 5 })
    );
    assert!(app.problems()[0].message.contains("there is no function `price`"));
}

#[test]
fn a_pending_check_passes_and_a_failed_one_blocks() {
    let checks = json!([{ "condition": { "@call": "not", "args": { "value": { "@call": "not", "args": { "value": price() } } } }, "message": "No" }]);
    let mut app = App::current(
        Registry::basic(),
        json!([button(json!({ "event": { "name": "go" } }), checks), text("t", "Go")]),
        json!({}),
    );
    assert_eq!(app.text(), "Go");
    let call = only(app.take_messages());
    answer(&mut app, &call, "error", json!({ "code": "DOWN", "message": "m" }));
    assert_eq!(
        (app.text(), &*app.problems()[0].message),
        ("Go|No".into(), "`price` failed: the agent answered `DOWN`.")
    );
}

#[test]
fn each_press_calls_afresh_and_sends_the_context_of_that_moment() {
    let action = json!({ "event": { "name": "buy", "context": { "sku": at("/sku"), "price": price() } } });
    let mut app = App::current(
        Registry::basic(),
        json!([button(action, json!([])), text("t", "Buy")]),
        json!({ "sku": "x" }),
    );
    app.click(0);
    app.click(0);
    let calls = app.take_messages();
    app.set("/sku", json!("changed"));
    assert_eq!((calls.len(), app.actions()), (2, vec![]));
    answer(&mut app, &calls[0], "value", json!(7));
    answer(&mut app, &calls[1], "error", json!({ "code": "DOWN", "message": "m" }));
    assert_eq!(
        only(app.actions().into_iter().map(|action| action.context).collect()),
        json!({ "sku": "x", "price": 7 })
    );
}

#[test]
fn a_call_times_out_and_its_late_answer_is_ignored() {
    let mut limits = Limits::default();
    limits.call_timeout = Duration::from_millis(20);
    let mut app = App::current(Registry::basic().limits(limits), json!([text("root", price())]), json!({}));
    while app.problems().is_empty() {
        std::thread::yield_now();
        app.settle();
    }
    let call = only(app.take_messages());
    answer(&mut app, &call, "value", json!("late"));
    assert_eq!((app.text(), app.codes()), (String::new(), vec![ProblemCode::ExecutionError]));
    assert!(app.problems()[0].message.contains("call_timeout"));
}

#[test]
fn deleting_a_surface_cancels_its_calls() {
    let components = json!([
        button(json!({ "event": { "name": "buy", "context": { "price": price() } } }), json!([])),
        text("t", price())
    ]);
    let mut app = App::current(Registry::basic(), components.clone(), json!({}));
    app.click(0);
    let calls = app.take_messages();
    app.send(json!([{ "deleteSurface": { "surfaceId": "s" } }, { "version": "1.0", "createSurface": { "surfaceId": "s", "components": components } }]));
    calls.iter().for_each(|call| answer(&mut app, call, "value", json!("stale")));
    assert_eq!((calls.len(), app.text(), app.actions(), app.problems()), (2, String::new(), vec![], vec![]));
}

#[test]
fn calls_past_the_limit_fail_at_once() {
    let mut limits = Limits::default();
    limits.pending_calls = 3;
    let row = text("row", json!({ "@call": "price", "args": { "sku": at("") } }));
    let app = App::current(
        Registry::basic().limits(limits),
        json!([column("root", each("row", "/skus")), row]),
        json!({ "skus": [1, 2, 3, 4, 5] }),
    );
    assert_eq!((app.take_messages().len(), app.codes()), (3, vec![ProblemCode::LimitExceeded]));
}

#[test]
fn the_agent_can_call_only_what_the_host_allows() {
    props! {
        struct Half { value: Dynamic<f64> }
    }
    let half = |args: &Half, scope: &dioxus_a2ui::Scope| {
        scope.try_get(&args.value).map(|value| value / 2.0).ok_or("no number")
    };
    let registry =
        Registry::basic().id("urn:mine").function("half", half).allow_callers("half", Callers::AgentOnly);
    let mut app = App::current(
        registry,
        json!([text("root", json!({ "@call": "half", "args": { "value": 1 } }))]),
        json!({ "n": 5 }),
    );
    assert!(app.problems()[0].message.contains("can be called only by the agent"));

    let mut call = |surface: Value, name: &str, catalog: &str| {
        let function = json!({ "@call": name, "catalogId": catalog, "args": { "value": at("/n") } });
        app.send(json!({ "version": "1.0", "callRendererFunction": { "functionCallId": "c", "surfaceId": surface, "callFunction": function } }));
        let response = only(app.take_messages())["rendererFunctionResponse"].take();
        response.get("value").unwrap_or(&response["error"]["code"]).clone()
    };
    assert_eq!(call(json!("s"), "half", "urn:mine"), 2.5);
    assert_eq!(call(Value::Null, "half", "urn:mine"), "EXECUTION_ERROR");
    for (surface, name, catalog) in [
        ("s", "required", "urn:mine"),
        ("s", "openUrl", "urn:mine"),
        ("s", "half", "urn:other"),
        ("gone", "half", "urn:mine"),
    ] {
        assert_eq!(
            call(json!(surface), name, catalog),
            "INVALID_FUNCTION_CALL",
            "{surface} {name} {catalog}"
        );
    }
}
