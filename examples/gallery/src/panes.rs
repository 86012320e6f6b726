//! What an agent's author needs to see besides the result.

use dioxus::prelude::*;
use dioxus_a2ui::{Part, prelude::*};
use serde_json::Value;

/// A data model may be far longer than anyone would read.
const SHOWN_CHARS: usize = 20_000;

#[component]
pub fn Panes(session: SurfaceHandle, sent: ReadSignal<Vec<Value>>) -> Element {
    let models = session.parts().into_iter().filter_map(|part| match part {
        Part::Surface(id) => Some(format!("{id}: {:#}", session.data(&id, "/")?)),
        Part::Prose(_) => None,
    });
    rsx! {
        Pane { title: "Problems", entries: session.problems().iter().map(Problem::to_string).collect() }
        Pane { title: "Actions", entries: sent.read().iter().rev().map(|message| format!("{message:#}")).collect() }
        Pane { title: "Data model", entries: models.collect() }
    }
}

#[component]
fn Pane(title: &'static str, entries: Vec<String>) -> Element {
    rsx! {
        section { class: "pane", aria_label: title, "data-filled": !entries.is_empty(),
            h2 { {title} span { "{entries.len()}" } }
            if !entries.is_empty() {
                div { tabindex: "0",
                    for entry in entries.iter() {
                        pre { {format!("{entry:.SHOWN_CHARS$}")} if entry.chars().nth(SHOWN_CHARS).is_some() { "…" } }
                    }
                }
            }
        }
    }
}
