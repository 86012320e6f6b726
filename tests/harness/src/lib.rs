//! A session on a blank page, which tests drive from outside through [`command`].

use std::cell::{Cell, RefCell};

use dioxus::prelude::*;
use dioxus_a2ui::{Lock, prelude::*};
use serde_json::{Value, json};

register_component! {
    /// The container of the official `native-grid` example.
    struct CustomGrid {
        title: Dynamic<String>,
        description: Dynamic<String>,
        children: Children,
    }
    |props, cx| rsx! {
        section {
            h3 { {cx.get(&props.title)} }
            p { {cx.get(&props.description)} }
            div { display: "grid", gap: "1rem", grid_template_columns: "repeat(auto-fit, minmax(14rem, 1fr))",
                {cx.children(&props.children)}
            }
        }
    }
}

register_component! {
    /// The input of the official `native-grid` example.
    struct CustomSlider {
        label: Dynamic<String>,
        value: TwoWay<f64>,
        min: f64,
        max: f64,
    }
    |props, cx| {
        let value = cx.bind(&props.value);
        let field = use_uncontrolled(value.get().to_string());
        rsx! {
            label { display: "grid", align_content: "start",
                {cx.get(&props.label)}
                input {
                    r#type: "range",
                    min_height: "2.75rem",
                    min: props.min,
                    max: props.max,
                    oninput: move |event| value.set(field.entered(event.value()).parse().unwrap_or_default()),
                    ..field.value(),
                }
            }
        }
    }
}

register_component! {
    /// A renderer that returns an error.
    struct Fragile { number: String }
    |props, _| rsx! { p { "{props.number.parse::<u8>()?}" } }
}

pub fn registry() -> Registry {
    Registry::extended()
        .with::<Fragile>()
        .with::<CustomGrid>()
        .with::<CustomSlider>()
        .allow_media_from("https://trusted.example")
}

thread_local! {
    static SESSION: Cell<Option<SurfaceHandle>> = const { Cell::new(None) };
    static ACTIONS: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static METADATA: Cell<Value> = const { Cell::new(Value::Null) };
    static MESSAGES: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static PROBLEMS: RefCell<Vec<Problem>> = const { RefCell::new(Vec::new()) };
}

#[component]
pub fn App() -> Element {
    let session = use_surface(registry);
    SESSION.set(Some(session));
    rsx! {
        Surface {
            source: session,
            prose: true,
            on_action: move |action: ActionEvent| {
                if action.name == "slow" {
                    session.set_lock(&action.surface_id, Lock::Busy);
                }
                ACTIONS.with_borrow_mut(|actions| actions.push(action.to_message()));
                METADATA.set(action.metadata().into());
            },
            on_error: |problem| PROBLEMS.with_borrow_mut(|problems| problems.push(problem)),
            on_message: |message| MESSAGES.with_borrow_mut(|messages| messages.push(message)),
        }
    }
}

pub fn command(name: &str, argument: &str) -> Value {
    let session = SESSION.get().expect("the app is mounted");
    match name {
        "feed" => session.feed(argument),
        "bytes" => session.feed(serde_json::from_str::<Vec<u8>>(argument).expect("a list of bytes")),
        "grow" => session.feed_growing(argument),
        "release" => session.set_lock(argument, Lock::Open),
        "metadata" => return METADATA.take(),
        "finish" => session.finish(),
        "reset" => session.reset(),
        "data" => return json!(session.data(argument, "/")),
        "snapshot" => return json!(session.snapshot()),
        "messages" => return MESSAGES.take().into(),
        "actions" => return ACTIONS.with_borrow(|actions| json!(actions)),
        "problems" => return PROBLEMS.with_borrow(|problems| json!(problems)),
        unknown => panic!("there is no command `{unknown}`"),
    }
    Value::Null
}
