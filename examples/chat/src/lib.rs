//! A chat in which the agent answers with prose and with cards that the user can fill in.

mod agents;
mod catalog;
mod plain;

use agents::{Agent, AgentPicker};
use demo_agent::script::SUGGESTIONS;
use dioxus::{html::geometry::PixelsVector2D, prelude::*};
use dioxus_a2ui::prelude::*;
use plain::PlainTranscript;

const THEMES: [&str; 3] = ["auto", "light", "dark"];
const STYLE: &str = include_str!("../../../assets/chat.css");
/// The page reaches under a phone's notch, which the stylesheet allows for, and shrinks for its keyboard.
const VIEWPORT: &str =
    "width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content";

/// The whole chat.
#[component]
pub fn App() -> Element {
    let mut agent = use_signal(Agent::nearest);
    let mut is_picking = use_signal(|| false);
    let mut is_plain = use_signal(|| false);
    let mut theme = use_signal(|| 0);
    rsx! {
        Head {}
        div { class: "chat", "data-theme": THEMES[theme()],
            header {
                h1 { "dioxus-a2ui" }
                button { class: "badge", title: "Choose an agent", aria_expanded: is_picking(), onclick: move |_| is_picking.toggle(),
                    "{agent.read().name}"
                }
                button { class: "badge", role: "switch", aria_checked: is_plain(), onclick: move |_| is_plain.toggle(), "Plain text" }
                button {
                    class: "badge theme",
                    aria_label: "Theme: {THEMES[theme()]}",
                    title: "Theme: {THEMES[theme()]}",
                    onclick: move |_| theme.set((theme() + 1) % THEMES.len()),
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
                Conversation { key: "{agent:?}", agent: agent.clone(), is_plain: is_plain() }
            }
        }
    }
}

#[component]
fn Head() -> Element {
    rsx! {
        document::Meta { name: "viewport", content: VIEWPORT }
        document::Style { {STYLE} }
    }
}

#[component]
fn Conversation(agent: Agent, is_plain: bool) -> Element {
    let chat = use_chat(catalog::registry, || agent.transport());
    chat.lock_answered(true);
    // The stylesheet follows the stream until the user scrolls up. A new turn brings them back.
    let mut scroller = use_signal(|| None::<std::rc::Rc<MountedData>>);
    use_effect(move || {
        if let (Some(scroller), false) = (scroller(), chat.turns().is_empty()) {
            spawn(async move { _ = scroller.scroll(PixelsVector2D::zero(), ScrollBehavior::Instant).await });
        }
    });
    rsx! {
        main { onmounted: move |event| scroller.set(Some(event.data())),
            div { class: "thread",
                if chat.turns().is_empty() {
                    Welcome { chat }
                } else {
                    // An agent may start at its third level of heading.
                    h2 { class: "a2ui-unseen", "Conversation" }
                }
                // Hidden but still there, so that tabs and dialogs keep their state.
                div { hidden: is_plain, Transcript { source: chat } }
                if is_plain {
                    PlainTranscript { chat }
                }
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
            aria_label: "Composer",
            onsubmit: move |event| {
                event.prevent_default();
                chat.send(draft.take());
            },
            input {
                aria_label: "Message",
                placeholder: "Send a message",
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
