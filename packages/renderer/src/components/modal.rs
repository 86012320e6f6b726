use dioxus::prelude::*;

use super::named_icon;
use crate::{
    Cx,
    basic::{IconName, Modal},
    platform,
};

/// A native `dialog`, which traps focus, closes on Escape and escapes any clipping by itself.
pub(super) fn modal(props: &Modal, cx: Cx) -> Element {
    // A count, not a flag: the browser may close the dialog without saying so.
    let mut openings = use_signal(|| 0_u32);
    use_effect(move || {
        if openings() > 0 {
            platform::show_modal(&cx.element_id("dialog"));
        }
    });
    let close = move || platform::close_dialog(&cx.element_id("dialog"));

    let needs_role = cx.type_of(&props.trigger).is_some_and(|name| name != "Button");
    let mut label = cx.accessibility();
    if !label.iter().any(|attribute| attribute.name == "aria-label") {
        label.push(Attribute::new("aria-labelledby", cx.element_id("trigger"), None, false));
    }
    let content = if openings() > 0 { cx.child(&props.content) } else { VNode::empty() };
    rsx! {
        div { class: "a2ui-modal",
            div {
                class: "a2ui-trigger",
                id: cx.element_id("trigger"),
                role: needs_role.then_some("button"),
                tabindex: needs_role.then_some("0"),
                onclick: move |_| openings += 1,
                onkeydown: move |event| {
                    if needs_role && (event.key() == Key::Enter || event.code() == Code::Space) {
                        event.prevent_default();
                        openings += 1;
                    }
                },
                {cx.child(&props.trigger)}
            }
            {dialog_box(cx.element_id("dialog"), label, cx.word("Close"), close, content)}
        }
    }
}

/// A `dialog` that calls `close` for its button, its backdrop and Escape.
pub(crate) fn dialog_box(
    id: String,
    name: Vec<Attribute>,
    close_word: String,
    close: impl Fn() + Clone + 'static,
    content: Element,
) -> Element {
    let [by_backdrop, by_key, by_gesture] = [(); 3].map(|()| close.clone());
    rsx! {
        dialog {
            id,
            // Only the backdrop gets this far. A click would also fire after dragging out of a field.
            onmousedown: move |event| {
                event.prevent_default();
                by_backdrop();
            },
            // Browsers leave out `cancel` if the user has done nothing since it opened.
            onkeydown: move |event| {
                if event.key() == Key::Escape && !event.is_composing() {
                    event.prevent_default();
                    event.stop_propagation();
                    by_key();
                }
            },
            oncancel: move |_| by_gesture(),
            ..name,
            div { class: "a2ui-dialog", onmousedown: |event| event.stop_propagation(),
                button { r#type: "button", class: "a2ui-close", "aria-label": close_word, onclick: move |_| close(),
                    {named_icon(IconName::Close)}
                }
                {content}
            }
        }
    }
}
