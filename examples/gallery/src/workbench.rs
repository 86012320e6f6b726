//! The editor, the replay, and what they render.

use std::time::Duration;

use dioxus::{core::Task, prelude::*};
use dioxus_a2ui::prelude::*;
use futures_timer::Delay;
use serde_json::Value;

use crate::{panes::Panes, steps::steps};

const STEP_INTERVAL: Duration = Duration::from_millis(600);

#[component]
pub fn Workbench(example: String) -> Element {
    let session = use_surface(consume_context);
    let mut sent = use_signal(Vec::<Value>::new);
    let mut pieces = use_signal(Vec::new);
    let mut position = use_signal(|| 0);
    let mut player = use_signal(|| None::<Task>);

    let mut pause = move || player.take().into_iter().for_each(|task| task.cancel());
    let mut load = move |input: &str| {
        session.reset();
        session.feed(input);
        session.finish();
        let all = steps(input);
        position.set(all.len());
        pieces.set(all);
    };
    use_hook(|| load(&example));

    // Going forward feeds only what is new, so that edits made along the way stay.
    let mut seek = move |to: usize| {
        let (all, mut from) = (pieces.read(), position.replace(to));
        if to < from {
            session.reset();
            from = 0;
        }
        all.iter().take(to).skip(from).for_each(|piece| session.feed(piece));
        if to == all.len() {
            session.finish();
        }
    };
    let mut go = move |to: usize| {
        pause();
        seek(to.min(pieces.len()));
    };
    let play = move |_| {
        if player().is_some() {
            return pause();
        }
        if position() == pieces.len() {
            seek(0);
        }
        player.set(Some(spawn(async move {
            while position() < pieces.len() {
                Delay::new(STEP_INTERVAL).await;
                seek(position() + 1);
            }
            player.set(None);
        })));
    };

    rsx! {
        div { class: "workbench",
            section { class: "preview", aria_label: "Preview",
                Surface {
                    source: session,
                    prose: true,
                    on_action: move |action: ActionEvent| sent.push(action.to_message()),
                    on_message: move |message| sent.push(message),
                }
            }
            div { class: "tools",
                section { class: "editor", aria_label: "Editor",
                    textarea {
                        aria_label: "Agent output",
                        spellcheck: false,
                        autocapitalize: "none",
                        oninput: move |event| {
                            pause();
                            sent.clear();
                            load(&event.value());
                        },
                        "{example}"
                    }
                    div { class: "replay", role: "group", aria_label: "Replay",
                        button { onclick: play, if player().is_some() { "Pause" } else { "Replay" } }
                        button { onclick: move |_| go(position().saturating_sub(1)), "Back" }
                        button { onclick: move |_| go(position() + 1), "Step" }
                        output { "{position} of {pieces.len()}" }
                    }
                }
                Panes { session, sent }
            }
        }
    }
}
