//! Shows a chat.

use dioxus::prelude::*;
use dioxus_a2ui_core::Problem;

use super::{ChatHandle, Status, round::Round};
use crate::{
    store::Same,
    surface::{Showing, Stylesheet, direction, use_delivery},
};

/// The props of [`Transcript`](fn@Transcript).
#[derive(Props, Clone, PartialEq)]
pub struct TranscriptProps {
    /// The chat to show.
    source: ChatHandle,
    /// Called once for each problem with the agent's A2UI.
    on_error: Option<EventHandler<Problem>>,
}

/// Shows a chat: the user's messages, the agent's prose and cards, and a failure with its retry button.
#[component]
pub fn Transcript(props: TranscriptProps) -> Element {
    let TranscriptProps { source, on_error } = props;
    use_delivery(source.session, None, on_error, None);
    let dir = source.with(|chat| direction(&chat.store));
    rsx! {
        Stylesheet {}
        div { class: "a2ui-chat", dir, role: "log", aria_busy: source.status().is_busy(),
            Rounds { source }
            Progress { source }
        }
    }
}

#[component]
fn Rounds(source: ChatHandle) -> Element {
    rsx! {
        for round in source.with(|chat| chat.rounds()) {
            Exchange { key: "{round:p}", source, round: Same(round.clone()) }
        }
    }
}

#[component]
fn Exchange(source: ChatHandle, round: Same<Round>) -> Element {
    let said = match (&round.request.text, &round.request.action) {
        (Some(text), _) => Some(rsx! { p { class: "a2ui-said", dir: "auto", "{text}" } }),
        (None, Some(action)) => {
            Some(rsx! { p { class: "a2ui-sent", {word(source, "Sent")} " " code { "{action.name}" } } })
        }
        (None, None) => None,
    };
    rsx! {
        {said}
        Entries { source, round }
    }
}

#[component]
fn Progress(source: ChatHandle) -> Element {
    let retry = rsx! {
        button { r#type: "button", class: "a2ui-button", onclick: move |_| source.retry(), {word(source, "Retry")} }
    };
    match source.status() {
        Status::Waiting => {
            rsx! { div { class: "a2ui-waiting", role: "img", aria_label: word(source, "Waiting for the agent"), i {} i {} i {} } }
        }
        Status::Stopped => {
            rsx! { div { class: "a2ui-halted", span { role: "status", {word(source, "Stopped")} } {retry} } }
        }
        Status::Failed(error) => rsx! {
            div { class: "a2ui-halted a2ui-failed", span { role: "alert", {word(source, &error.to_string())} } {retry} }
        },
        _ => VNode::empty(),
    }
}

fn word(source: ChatHandle, english: &str) -> String {
    source.with(|chat| chat.store.word(english))
}

/// The props of [`Reply`](fn@Reply).
#[derive(Props, Clone, PartialEq)]
pub struct ReplyProps {
    /// The chat.
    source: ChatHandle,
    /// A position in [`ChatHandle::turns`].
    turn: usize,
}

/// Shows the agent's prose and cards for one turn, inside a transcript of your own.
///
/// ```
/// # use dioxus::prelude::*;
/// # use dioxus_a2ui::{Reply, prelude::*};
/// # #[component]
/// # fn Example(chat: ChatHandle) -> Element {
/// rsx! {
///     for (turn, said) in chat.turns().into_iter().enumerate() {
///         p { class: "mine", {said.text} }
///         div { class: "theirs", Reply { source: chat, turn } }
///     }
/// }
/// # }
/// ```
#[component]
pub fn Reply(props: ReplyProps) -> Element {
    let ReplyProps { source, turn } = props;
    rsx! {
        Stylesheet {}
        if let Some(round) = source.with(|chat| chat.round(turn)) {
            Entries { source, round: Same(round) }
        }
    }
}

#[component]
fn Entries(source: ChatHandle, round: Same<Round>) -> Element {
    let on_action = use_callback(move |action| source.act(action));
    let Some(store) = source.session.store().map(Same) else {
        return VNode::empty();
    };
    let showing = Showing { store, only: None, has_prose: true, on_action, can_call: true };
    rsx! { div { class: "a2ui-reply", {showing.groups(round.section.groups())} } }
}
