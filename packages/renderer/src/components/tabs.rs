use dioxus::prelude::*;

use crate::{Cx, basic::Tabs, platform, store::ELEMENT_STEPS};

pub(super) fn tabs(props: &Tabs, cx: Cx) -> Element {
    let mut chosen = use_signal(|| 0_usize);
    if cx.spend(4 * ELEMENT_STEPS * props.tabs.len()).is_none() {
        return VNode::empty();
    }
    let last = props.tabs.len().saturating_sub(1);
    let selected = chosen().min(last);
    let panel = cx.element_id("panel");

    let move_by_key = move |event: KeyboardEvent| {
        let from = chosen().min(last);
        let forward = if cx.locale().is_right_to_left() { Key::ArrowLeft } else { Key::ArrowRight };
        let to = match event.key() {
            key if key == forward => (from + 1) % (last + 1),
            Key::ArrowLeft | Key::ArrowRight => (from + last) % (last + 1),
            Key::Home => 0,
            Key::End => last,
            _ => return,
        };
        event.prevent_default();
        chosen.set(to);
        platform::focus(&cx.element_id(to));
    };
    rsx! {
        div { class: "a2ui-tabs",
            div { role: "tablist", onkeydown: move_by_key, ..cx.accessibility(),
                for (index, tab) in props.tabs.iter().enumerate() {
                    button {
                        r#type: "button",
                        role: "tab",
                        id: cx.element_id(index),
                        "aria-selected": if index == selected { "true" } else { "false" },
                        "aria-controls": "{panel}",
                        tabindex: if index == selected { "0" } else { "-1" },
                        onclick: move |_| chosen.set(index),
                        {cx.get(&tab.title)}
                    }
                }
            }
            if let Some(tab) = props.tabs.get(selected) {
                div { role: "tabpanel", id: "{panel}", tabindex: "0", "aria-labelledby": cx.element_id(selected),
                    {cx.child(&tab.child)}
                }
            }
        }
    }
}
