//! A prefilled form, which shows the context of its last action.

use dioxus::prelude::*;
use dioxus_a2ui::{Locale, prelude::*};

#[component]
pub fn App() -> Element {
    // The server and the browser must format alike.
    let surface = use_surface(|| Registry::extended().locale(Locale::default()));
    use_hook(|| {
        surface.feed(include_str!("form.jsonl"));
        surface.finish();
    });
    let mut sent = use_signal(String::new);
    let mut is_live = use_signal(|| false);
    use_effect(move || is_live.set(true));
    rsx! {
        main { "data-live": is_live(),
            Surface { source: surface, on_action: move |action: ActionEvent| sent.set(action.context.to_string()) }
            pre { id: "sent", "{sent}" }
        }
    }
}
