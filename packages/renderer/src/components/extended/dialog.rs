use dioxus::prelude::*;

use super::{content::name_or, lists::use_allowance};
use crate::{Cx, components::modal::dialog_box, extended::Dialog, platform};

/// How many one update may open. Each lays the page out again, and the user has to close it.
const MOST_OPEN: usize = 10;

pub(super) fn dialog(props: &Dialog, cx: Cx) -> Element {
    let (open, allowance) = (cx.bind(&props.open), use_allowance(cx));
    let share = cx
        .instance()
        .map_or(0, |instance| instance.view.store.registry.policy().limits.instances / MOST_OPEN);
    let is_open = open.get() && allowance.spend(0, share).is_some();
    use_effect(use_reactive!(|is_open| match is_open {
        true => platform::show_modal(&cx.element_id("dialog")),
        false => platform::close_dialog(&cx.element_id("dialog")),
    }));

    let title = cx.get(&props.title);
    let content = rsx! {
        if is_open {
            div { class: "a2ui-column",
                if !title.is_empty() {
                    h2 { class: "a2ui-title", "{title}" }
                }
                {cx.child(&props.child)}
            }
        }
    };
    rsx! {
        div { class: "a2ui-modal a2ui-labelled", {dialog_box(cx.element_id("dialog"), name_or(cx, title), cx.word("Close"), move || open.set(false), content)} }
    }
}
