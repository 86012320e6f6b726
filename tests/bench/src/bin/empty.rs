//! The least that a Dioxus web app downloads.

use dioxus::prelude::*;

fn main() {
    dioxus::launch(|| rsx! { p { "Nothing" } });
}
