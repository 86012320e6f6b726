//! A chat in which the agent answers with prose and with cards that the user can fill in.

mod agents;
mod catalog;

use agents::{Agent, AgentPicker};
use demo_agent::script::SUGGESTIONS;
use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;

const STYLE: &str = include_str!("../../../assets/chat.css");

/// The whole chat.
#[component]
pub fn App() -> Element {
    let mut agent = use_signal(Agent::nearest);
    let mut is_picking = use_signal(|| false);
    rsx! {
        document::Style { {STYLE} }
        div { class: "chat",
            header {
                h1 { "dioxus-a2ui" }
                button { class: "badge", title: "Choose an agent", aria_expanded: is_picking(), onclick: move |_| is_picking.toggle(),
                    "{agent.read().name}"
                }
            }
            if is_picking() {
                AgentPicker {
                    current: agent(),
                    on_connect: move |chosen| {
                        agent.set(chosen);
                        is_picking.set(false);
                    },
                }
            }
            // The key gives another agent a chat of its own.
            for agent in [agent()] {
                Conversation { key: "{agent:?}", agent: agent.clone() }
            }
        }
    }
}

#[component]
fn Conversation(agent: Agent) -> Element {
    let chat = use_chat(catalog::registry, || agent.transport());
    chat.lock_answered(true);
    rsx! {
        main {
            div { class: "thread",
                if chat.turns().is_empty() {
                    Welcome { chat }
                }
                Transcript { source: chat }
            }
        }
        Composer { chat }
    }
}

#[component]
fn Welcome(chat: ChatHandle) -> Element {
    rsx! {
        section { class: "welcome",
            h2 { "An agent that answers with UI" }
            p { "It streams A2UI, and each piece appears as soon as it is written." }
            for suggestion in SUGGESTIONS {
                button { onclick: move |_| chat.send(suggestion), "{suggestion}" }
            }
        }
    }
}

#[component]
fn Composer(chat: ChatHandle) -> Element {
    let mut draft = use_signal(String::new);
    let field = use_uncontrolled(draft());
    rsx! {
        form {
            class: "composer",
            onsubmit: move |event| {
                event.prevent_default();
                chat.send(draft.take());
            },
            input {
                aria_label: "Message",
                placeholder: "Ask for a table or the menu",
                autocomplete: "off",
                "enterkeyhint": "send",
                oninput: move |event| draft.set(field.entered(event.value())),
                ..field.value(),
            }
            if chat.status().is_busy() {
                button { r#type: "button", onclick: move |_| chat.stop(), "Stop" }
            } else {
                button { class: "primary", "Send" }
            }
        }
    }
}
