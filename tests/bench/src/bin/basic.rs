//! An app with the Basic Catalog, as a user would write it.

use std::cell::Cell;

use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;
use wasm_bindgen::prelude::*;

thread_local!(static SESSION: Cell<Option<SurfaceHandle>> = const { Cell::new(None) });

#[wasm_bindgen]
pub fn feed(chunk: &str) {
    SESSION.get().expect("the app is mounted").feed(chunk);
}

fn main() {
    dioxus::launch(|| {
        let session = use_surface(Registry::basic);
        SESSION.set(Some(session));
        rsx! {
            Surface {
                source: session,
                prose: true,
                on_action: |action: ActionEvent| drop(std::hint::black_box(action.to_message().to_string())),
                on_error: |problem: Problem| -> () { wasm_bindgen::throw_str(&problem.message) },
            }
        }
    });
}
