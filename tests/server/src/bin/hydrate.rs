//! The browser's half of Dioxus fullstack.

fn main() {
    dioxus::launch(server::App);
}
