//! The harness in a browser.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn command(name: &str, argument: &str) -> String {
    harness::command(name, argument).to_string()
}

fn main() {
    dioxus::launch(harness::App);
}
