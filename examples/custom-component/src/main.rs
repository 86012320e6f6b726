//! A component of your own, which an agent uses like any other.
//!
//! Run it with `cargo run -p custom-component --features desktop`.

use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;

register_component! {
    /// A score that the user picks by clicking a star.
    struct StarRating {
        /// How many stars are lit.
        value: TwoWay<u8>,
        /// What happens once the user has picked.
        action: ActionSpec,
    }
    |props, cx| {
        let score = cx.bind(&props.value);
        rsx! {
            div { onclick: cx.handler(&props.action),
                for star in 1..=5 {
                    button { aria_label: "{star} of 5", onclick: move |_| score.set(star),
                        if star <= score.get() { "★" } else { "☆" }
                    }
                }
            }
        }
    }
}

const REPLY: &str = r#"
{"createSurface": {"surfaceId": "review"}}
{"updateComponents": {"surfaceId": "review", "components": [
  {"id": "root", "component": "Column", "children": ["question", "stars"]},
  {"id": "question", "component": "Text", "text": "How was your stay?", "variant": "h3"},
  {"id": "stars", "component": "StarRating", "value": {"path": "/score"},
   "action": {"event": {"name": "rate", "context": {"score": {"path": "/score"}}}}}]}}
"#;

#[component]
fn App() -> Element {
    let surface = use_surface(|| Registry::basic().with::<StarRating>());
    let mut sent = use_signal(String::new);
    use_hook(|| surface.feed(REPLY));
    rsx! {
        Surface { source: surface, on_action: move |action: ActionEvent| sent.set(action.context.to_string()) }
        p { "Sent to the agent: {sent}" }
    }
}

fn main() {
    dioxus::launch(App);
}
