use dioxus::prelude::*;

use crate::{Cx, components::icon::outline, extended::Accordion, platform};

/// Native `details`, which open with no script, plus the arrow keys of the ARIA pattern.
pub(super) fn accordion(props: &Accordion, cx: Cx) -> Element {
    let count = props.items.len();
    let move_by_key = move |from: usize, event: KeyboardEvent| {
        let to = match event.key() {
            Key::ArrowDown => (from + 1) % count,
            Key::ArrowUp => (from + count - 1) % count,
            Key::Home => 0,
            Key::End => count - 1,
            _ => return,
        };
        event.prevent_default();
        platform::focus(&cx.element_id(to));
    };
    rsx! {
        div { class: "a2ui-accordion",
            for (index, item) in props.items.iter().enumerate() {
                details {
                    "name": (!props.multiple).then(|| cx.element_id("sections")),
                    open: cx.optional(&item.open).unwrap_or_default(),
                    summary { id: cx.element_id(index), onkeydown: move |event| move_by_key(index, event),
                        span { {cx.get(&item.title)} }
                        span { class: "a2ui-icon", {outline(icondata_lu::LuChevronDown)} }
                    }
                    div { {cx.child(&item.child)} }
                }
            }
        }
    }
}
