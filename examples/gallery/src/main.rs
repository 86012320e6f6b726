//! The gallery, on whichever of the `web` and `desktop` features is on.

fn main() {
    dioxus::launch(gallery::App);
}
