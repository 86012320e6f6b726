//! A chat in which the agent answers with prose and with cards that the user can fill in.

mod agent;
mod cards;

use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;

use agent::Request;

const STYLE: &str = include_str!("../../../assets/chat.css");
const SUGGESTIONS: [&str; 2] = ["Book a table", "Show me the menu"];

/// The whole chat.
#[component]
pub fn App() -> Element {
    use_context_provider(Registry::basic);
    let mut requests = use_signal(Vec::<Request>::new);
    let mut answers = use_signal(|| 0);
    let send = use_callback(move |request| requests.push(request));

    rsx! {
        document::Style { {STYLE} }
        div { class: "chat",
            header {
                h1 { "dioxus-a2ui" }
                p { class: "badge", "Scripted demo agent" }
            }
            main {
                div { role: "log", aria_busy: answers() < requests.len(),
                    if requests.is_empty() {
                        Welcome { send }
                    }
                    for request in requests() {
                        Exchange { request, send, on_done: move |()| answers += 1 }
                    }
                }
            }
            Composer { send }
        }
    }
}

#[component]
fn Welcome(send: Callback<Request>) -> Element {
    rsx! {
        section { class: "welcome",
            h2 { "An agent that answers with UI" }
            p { "No model is running. A script streams A2UI token by token, just as one would." }
            for suggestion in SUGGESTIONS {
                button { onclick: move |_| send(Request::Message(suggestion.into())), "{suggestion}" }
            }
        }
    }
}

/// One request, and the agent's answer as it streams in.
#[component]
fn Exchange(request: Request, send: Callback<Request>, on_done: EventHandler) -> Element {
    let answer = use_surface(consume_context);
    let mut is_answered = use_signal(|| false);
    use_hook(|| {
        let tokens = agent::reply(&request);
        spawn(async move {
            answer.feed_stream(tokens).await;
            on_done(());
        })
    });

    rsx! {
        match &request {
            Request::Message(text) => rsx! { p { class: "from-user", "{text}" } },
            Request::Action(action) => rsx! { p { class: "action", "Sent " code { "{action.name}" } } },
        }
        // Disabling the fieldset disables every control in it, so a form is submitted only once.
        fieldset { class: "from-agent", disabled: is_answered(),
            Surface {
                source: answer,
                prose: true,
                on_action: move |action| {
                    if !is_answered.replace(true) {
                        send(Request::Action(action));
                    }
                },
            }
        }
    }
}

#[component]
fn Composer(send: Callback<Request>) -> Element {
    let mut draft = use_signal(String::new);
    let field = use_uncontrolled(draft());
    rsx! {
        form {
            onsubmit: move |event| {
                event.prevent_default();
                if !draft.read().trim().is_empty() {
                    send(Request::Message(draft.take()));
                }
            },
            input {
                aria_label: "Message",
                placeholder: "Ask for a table or the menu",
                autocomplete: "off",
                oninput: move |event| draft.set(field.entered(event.value())),
                ..field.value(),
            }
            button { "Send" }
        }
    }
}
