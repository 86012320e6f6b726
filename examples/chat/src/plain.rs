//! The same answers as a chat with no UI would have to give them.

use dioxus::prelude::*;
use dioxus_a2ui::{
    basic, extended,
    prelude::*,
    transport::{Error, Turn},
};
use serde_json::Value;

/// A copy of the conversation, shown through renderers that write only text.
#[component]
pub fn PlainTranscript(chat: ChatHandle) -> Element {
    let copy = use_chat(registry, || |_: Turn| futures::stream::empty::<Result<String, Error>>());
    // Saving reads the prose and the list of cards, so this runs again as they grow.
    use_effect(move || {
        _ = chat.status();
        let saved = chat.save();
        spawn(async move { _ = copy.restore(&saved) });
    });
    rsx! { div { class: "plain", Transcript { source: copy } } }
}

fn registry() -> Registry {
    Registry::extended()
        .component(|props: &basic::Row, cx| rsx! { div { class: "line", {cx.children(&props.children)} } })
        .component(|props: &basic::Card, cx| cx.child(&props.child))
        .component(|_: &basic::Icon, _| VNode::empty())
        .component(|_: &basic::Button, _| VNode::empty())
        .component(|props: &basic::TextField, cx| {
            labelled(Some(&props.label), cx.get(props.value.as_dynamic()), cx)
        })
        .component(|props: &basic::DateTimeInput, cx| {
            labelled(props.label.as_ref(), cx.get(props.value.as_dynamic()), cx)
        })
        .component(|props: &basic::CheckBox, cx| {
            labelled(Some(&props.label), cx.get(props.value.as_dynamic()), cx)
        })
        .component(|props: &basic::Slider, cx| {
            labelled(props.label.as_ref(), cx.get(props.value.as_dynamic()), cx)
        })
        .component(|props: &basic::ChoicePicker, cx| {
            let options: Vec<_> = props.options.iter().map(|option| cx.get(&option.label)).collect();
            labelled(props.label.as_ref(), options.join(" or "), cx)
        })
        .component(|props: &extended::Grid, cx| cx.children(&props.children))
        .component(|props: &extended::Badge, cx| rsx! { span { "({cx.get(&props.text)})" } })
        .component(|props: &extended::Progress, cx| {
            labelled(props.label.as_ref(), cx.optional(&props.value).unwrap_or(0.0), cx)
        })
        .component(|props: &extended::Gauge, cx| labelled(props.label.as_ref(), cx.get(&props.value), cx))
        .component(|props: &extended::Choices, cx| listed(&props.label, &props.options, cx))
        .component(|props: &extended::Table, cx| listed(&props.title, &props.rows, cx))
        .component(|props: &extended::BarChart, cx| listed(&props.title, &props.data, cx))
        .component(|props: &extended::LineChart, cx| listed(&props.title, &props.data, cx))
        .component(|props: &extended::PieChart, cx| listed(&props.title, &props.data, cx))
        .component(|props: &extended::ScatterChart, cx| listed(&props.title, &props.data, cx))
        .component(|props: &extended::SparkLineChart, cx| listed(&props.label, &props.data, cx))
        .component(|props: &demo_agent::SpiceLevel, cx| rsx! { span { "spice {cx.get(&props.level)}/3" } })
}

fn labelled(label: Option<&Dynamic<String>>, value: impl ToString, cx: Cx) -> Element {
    rsx! { div { {cx.optional(label)} ": " {value.to_string()} } }
}

fn listed(title: &Option<Dynamic<String>>, rows: &Dynamic<Vec<Value>>, cx: Cx) -> Element {
    rsx! {
        div {
            {cx.optional(title)}
            for row in cx.get(rows).iter().take(100) {
                div { "- {words(row)}" }
            }
        }
    }
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| format!("{key} {}", words(value))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
