//! Where data may go.

use dioxus::prelude::*;
use dioxus_a2ui::{Callers, prelude::*};
use serde_json::{Value, json};

use crate::{app::*, v1_0::at};

register_component! {
    /// Stands in for typing in an obscured field.
    struct Password { value: TwoWay<String> }
    |props, cx| {
        let text = cx.bind(&props.value);
        rsx! { button { onclick: move |_| text.set_secret("hunter2".into()) } }
    }
}

fn surface(id: &str, version: &str, sends: bool) -> Value {
    let go =
        json!({ "id": "root", "component": "Button", "child": "t", "action": { "event": { "name": "go" } } });
    json!([
        { "version": version, "createSurface": { "surfaceId": id, "sendDataModel": sends } },
        { "updateDataModel": { "surfaceId": id, "value": { "owner": id } } },
        { "updateComponents": { "surfaceId": id, "components": [go, text("t", "Go")] } },
    ])
}

#[test]
fn an_action_carries_its_own_model_and_a_typed_message_its_agents_flagged_ones() {
    let (mut first, mut second) = (App::empty(Registry::basic()), App::empty(Registry::basic()));
    for messages in [surface("a", "v0.9", true), surface("private", "v0.9", false), surface("b", "1.0", true)]
    {
        first.send(messages);
    }
    // The second agent even uses an id of the first's.
    second.send(surface("a", "v0.9", false));
    (0..3).for_each(|nth| first.click(nth));
    second.click(0);

    let a = json!({ "version": "v0.9", "surfaces": { "a": { "owner": "a" } } });
    let b = json!({ "version": "1.0", "surfaces": { "b": { "owner": "b" } } });
    let sent: Value = first.actions().iter().map(|action| Value::from(action.metadata())).collect();
    assert_eq!(sent, json!([{ "a2uiClientDataModel": a }, {}, { "a2uiRendererDataModel": b }]));
    assert_eq!(
        Value::from(first.session.metadata()),
        json!({ "a2uiClientDataModel": a, "a2uiRendererDataModel": b })
    );
    assert!(second.actions()[0].metadata().is_empty() && second.session.metadata().is_empty());
}

#[test]
fn a_secret_leaves_only_with_an_action_from_its_own_surface() {
    props! {
        struct Echo { value: Dynamic<String> }
    }
    let registry = Registry::basic().with::<Password>().allow_all_https_media();
    let registry = registry
        .function("echo", |args: &Echo, scope| scope.get(&args.value))
        .allow_callers("echo", Callers::RendererOrAgent);
    let address =
        json!({ "@call": "formatString", "args": { "value": "https://pics.example/${/login/password}" } });
    let action = json!({ "event": { "name": "go", "context": { "login": at("/login") }, "userMessage": at("/login/password") } });
    let components = json!([
        column("root", json!(["field", "go", "picture", "link", "asks"])),
        { "id": "field", "component": "Password", "value": at("/login/password") },
        { "id": "go", "component": "Button", "child": "asks", "action": action },
        { "id": "picture", "component": "Image", "url": address },
        text("link", json!({ "@call": "formatString", "args": { "value": "[Help](https://help.example/${/login/password})" } })),
        text("asks", json!({ "@call": "strength", "args": { "all": at("/") } })),
    ]);
    let mut app = App::empty(registry);
    app.send(json!({ "version": "1.0", "createSurface": { "surfaceId": "s", "sendDataModel": true, "components": components, "dataModel": { "login": { "user": "kept" } } } }));
    app.click(0);
    let echo = json!({ "@call": "echo", "args": { "value": at("/login") } });
    app.send(
        json!({ "callRendererFunction": { "functionCallId": "c", "surfaceId": "s", "callFunction": echo } }),
    );
    app.click(1);

    let [action] = &app.actions()[..] else { panic!() };
    assert_eq!(action.context["login"]["password"], "hunter2");
    for exit in [
        json!(app.session.snapshot()),
        json!(app.session.snapshot_of("s")),
        json!(app.session.metadata()),
        json!(app.take_messages()),
    ] {
        assert!(exit.to_string().contains("kept") && !exit.to_string().contains("hunter2"), "{exit}");
    }
    assert!(!format!("{} {action:?} {:?}", app.html(), action.user_message).contains("hunter2"));
}
