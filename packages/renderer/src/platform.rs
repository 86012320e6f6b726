//! The few things that markup cannot do.
//!
//! In a browser they go through web-sys, which a Content-Security-Policy allows. Elsewhere they
//! are fixed scripts, so that they happen on the user's device even when this code is a server.

#[cfg(feature = "extended")]
pub(crate) use current::prevent_defaults;
pub(crate) use current::{close_dialog, focus, open, show_modal};
use dioxus_a2ui_core::Locale;

/// The language and time zone of this device, with en-US and UTC for what it does not say.
pub(crate) fn user_locale() -> Locale {
    thread_local!(static LOCALE: Locale = {
        let (tag, zone) = current::language_and_zone();
        let language = tag.and_then(|tag| Locale::new(&tag).ok()).unwrap_or_default();
        zone.and_then(|zone| language.clone().in_time_zone(&zone).ok()).unwrap_or(language)
    });
    LOCALE.with(Locale::clone)
}

#[cfg(target_arch = "wasm32")]
mod current {
    use dioxus_a2ui_core::Link;
    use web_sys::{
        HtmlDialogElement, HtmlElement,
        js_sys::{Intl, Reflect},
        wasm_bindgen::JsCast,
    };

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

    /// Here a handler's own `prevent_default` is in time.
    #[cfg(feature = "extended")]
    pub fn prevent_defaults() {}

    pub fn language_and_zone() -> (Option<String>, Option<String>) {
        let options = Intl::DateTimeFormat::default().resolved_options();
        let zone = Reflect::get(&options, &"timeZone".into()).ok().and_then(|zone| zone.as_string());
        (web_sys::window().and_then(|window| window.navigator().language()), zone)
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

    /// Under LiveView a handler's `prevent_default` comes too late to keep a Form from loading another
    /// page, or an Autocomplete from losing the focus to its list.
    #[cfg(feature = "extended")]
    pub fn prevent_defaults() {
        let script = "
            window.a2uiPreventDefault ??= (event) =>
                event.target.closest(event.type === 'submit' ? '.a2ui-form' : '.a2ui-combobox > ul') && event.preventDefault();
            for (const type of ['submit', 'mousedown']) document.addEventListener(type, window.a2uiPreventDefault, true);";
        run(script, "");
    }

    pub fn language_and_zone() -> (Option<String>, Option<String>) {
        (sys_locale::get_locale(), jiff::tz::TimeZone::system().iana_name().map(String::from))
    }

    fn run(script: &str, argument: &str) {
        document::eval(&format!("const argument = {}; {script}", Value::from(argument)));
    }
}
