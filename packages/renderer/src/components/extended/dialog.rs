use std::{cell::Cell, rc::Rc};

use dioxus::prelude::*;

use super::{content::name_or, lists::report};
use crate::{Cx, ProblemCode, components::modal::dialog_box, extended::Dialog, platform};

/// How many may be open at once. Each lays the page out again, and the user has to close it.
const MOST_OPEN: usize = 10;

pub(super) fn dialog(props: &Dialog, cx: Cx) -> Element {
    let open = cx.bind(&props.open);
    let is_open = use_permit(open.get(), cx);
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

/// Whether it may be open, given that it `is_wanted` so.
fn use_permit(is_wanted: bool, cx: Cx) -> bool {
    let permit = use_hook(|| Rc::new(Cell::new(None::<Rc<()>>)));
    let had_one = permit.take().is_some();
    let Some(instance) = cx.instance().filter(|_| is_wanted) else { return false };
    let permits = &instance.view.store.open_dialogs;
    let is_allowed = had_one || Rc::strong_count(permits) <= MOST_OPEN;
    if is_allowed {
        permit.set(Some(permits.clone()));
    } else {
        instance.view.live.any_change.track();
        report(cx, ProblemCode::LimitExceeded, &format!("would make more than {MOST_OPEN} open dialogs"));
    }
    is_allowed
}
