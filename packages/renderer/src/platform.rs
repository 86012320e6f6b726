//! The few things that markup cannot do.
//!
//! In a browser they go through web-sys, which a Content-Security-Policy allows. Elsewhere they
//! are fixed scripts, so that they happen on the user's device even when this code is a server.

pub(crate) use current::{close_dialog, focus, open, show_modal};

#[cfg(target_arch = "wasm32")]
mod current {
    use dioxus_a2ui_core::Link;
    use web_sys::{HtmlDialogElement, HtmlElement, wasm_bindgen::JsCast};

    pub fn show_modal(id: &str) {
        element(id).map(|dialog: HtmlDialogElement| dialog.show_modal());
    }

    pub fn close_dialog(id: &str) {
        element(id).inspect(|dialog: &HtmlDialogElement| dialog.close());
    }

    pub fn focus(id: &str) {
        element(id).map(|element: HtmlElement| element.focus());
    }

    pub fn open(link: &Link) {
        web_sys::window().map(|window| {
            window.open_with_url_and_target_and_features(link.as_str(), "_blank", "noopener,noreferrer")
        });
    }

    fn element<T: JsCast>(id: &str) -> Option<T> {
        web_sys::window()?.document()?.get_element_by_id(id)?.dyn_into().ok()
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod current {
    use dioxus::document;
    use dioxus_a2ui_core::Link;
    use serde_json::Value;

    pub fn show_modal(id: &str) {
        run("document.getElementById(argument)?.showModal()", id);
    }

    pub fn close_dialog(id: &str) {
        run("document.getElementById(argument)?.close()", id);
    }

    pub fn focus(id: &str) {
        run("document.getElementById(argument)?.focus()", id);
    }

    /// Clicks an anchor inside the app, which a webview hands to the system and LiveView leaves to
    /// the browser.
    pub fn open(link: &Link) {
        let script = "
            const anchor = document.createElement('a');
            Object.assign(anchor, { href: argument, target: '_blank', rel: 'noopener noreferrer' });
            document.querySelector('.a2ui-surface')?.append(anchor);
            anchor.click();
            anchor.remove();";
        run(script, link.as_str());
    }

    fn run(script: &str, argument: &str) {
        document::eval(&format!("const argument = {}; {script}", Value::from(argument)));
    }
}
