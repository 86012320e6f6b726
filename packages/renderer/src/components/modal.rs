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
    let label = cx.accessibility();
    let has_label = label.iter().any(|attribute| attribute.name == "aria-label");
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
            dialog {
                id: cx.element_id("dialog"),
                "aria-labelledby": (!has_label).then(|| cx.element_id("trigger")),
                // Only the backdrop gets this far. A click would also fire after dragging out of a field.
                onmousedown: move |event| {
                    event.prevent_default();
                    close();
                },
                ..label,
                div { class: "a2ui-dialog", onmousedown: |event| event.stop_propagation(),
                    button { r#type: "button", class: "a2ui-close", "aria-label": cx.word("Close"), onclick: move |_| close(),
                        {named_icon(IconName::Close)}
                    }
                    if openings() > 0 {
                        {cx.child(&props.content)}
                    }
                }
            }
        }
    }
}
