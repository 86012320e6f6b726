//! What the agent may use.

use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;

register_component! {
    struct Flames for demo_agent::SpiceLevel
    |props, cx| {
        let level = cx.get(&props.level).min(3);
        rsx! {
            span { class: "flames", role: "img", aria_label: "Spice level {level} of 3",
                for _ in 0..level {
                    i {}
                }
            }
        }
    }
}

pub fn registry() -> Registry {
    Registry::extended().with::<Flames>()
}
