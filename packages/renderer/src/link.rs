//! Opens links outside the app.

use dioxus::prelude::*;
use dioxus_a2ui_core::Link;

use crate::{Registry, platform};

pub(crate) fn open(link: Link, registry: &Registry) {
    match &registry.policy().opener {
        Some(opener) => opener(link),
        None => platform::open(&link),
    }
}

/// A real anchor, so that it can be inspected and copied. Left to itself, it opens a new tab in a
/// browser, and the system's browser from a webview.
pub(crate) fn anchor(link: Link, label: Element, registry: &Registry) -> Element {
    let opener = registry.policy().opener.clone();
    let href = link.to_string();
    rsx! {
        a {
            href,
            target: "_blank",
            rel: "noopener noreferrer",
            onclick: move |event| {
                if let Some(opener) = &opener {
                    event.prevent_default();
                    opener(link.clone());
                }
            },
            {label}
        }
    }
}
