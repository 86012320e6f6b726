//! The chat, on whichever of the `web`, `desktop` and `mobile` features is on.

#[cfg(not(feature = "desktop"))]
fn main() {
    dioxus::launch(chat::App);
}

#[cfg(feature = "desktop")]
fn main() {
    use dioxus::desktop::{Config, WindowBuilder};

    let window = WindowBuilder::new().with_title("dioxus-a2ui chat");
    dioxus::LaunchBuilder::new()
        .with_cfg(Config::new().with_menu(None).with_window(window))
        .launch(chat::App);
}
