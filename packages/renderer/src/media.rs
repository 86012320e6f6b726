//! Decides which media loads at once, and asks the user about the rest.
//!
//! Fetching an address tells its server everything in it, and an agent can put the conversation or
//! the text of a field there.

use std::{cell::RefCell, rc::Rc};

use dioxus::prelude::*;
use dioxus_a2ui_core::{MediaSource, Origin, ProblemCode, basic::IconName};
use foldhash::HashSet;

use crate::{
    components::named_icon,
    store::{Store, Trigger},
    tree::{View, fallback},
};

/// The servers that the host trusts.
#[derive(Clone, Default)]
pub(crate) struct MediaRule {
    pub origins: Vec<Origin>,
    pub all_https: bool,
}

impl MediaRule {
    fn allows(&self, origin: &Origin) -> bool {
        (self.all_https && origin.is_https()) || self.origins.contains(origin)
    }
}

/// The exact addresses that the user asked for.
#[derive(Default)]
pub(crate) struct Consent {
    addresses: RefCell<HashSet<String>>,
    given: Trigger,
}

impl Consent {
    fn covers(&self, address: &str) -> bool {
        self.given.track();
        self.addresses.borrow().contains(address)
    }

    fn give(&self, address: String) {
        self.addresses.borrow_mut().insert(address);
        self.given.notify();
    }
}

pub(crate) fn may_load(store: &Store, source: &MediaSource, address: &str) -> bool {
    match source {
        MediaSource::Inline => true,
        MediaSource::Remote(origin) => {
            store.registry.policy().media.allows(origin) || store.consent.covers(address)
        }
    }
}

pub(crate) fn show(
    view: &Rc<View>,
    address: String,
    description: &str,
    show: impl FnOnce(String) -> Element,
) -> Element {
    if address.is_empty() {
        return VNode::empty();
    }
    let (store, clicked) = (&view.store, view.store.clone());
    match MediaSource::of(&address) {
        Some(ref source @ MediaSource::Remote(ref origin)) if !may_load(store, source, &address) => {
            rsx! {
                button {
                    r#type: "button",
                    class: "a2ui-media-request",
                    title: store.word("Load from {host}").replace("{host}", origin.host()),
                    onclick: move |event| {
                        // The media may itself be the label of a Button or the trigger of a Modal.
                        event.stop_propagation();
                        clicked.consent.give(address.clone());
                    },
                    {named_icon(IconName::Download)}
                    span { {description} }
                    small {
                    for label in origin.host().split_inclusive('.') {
                        {label}
                        wbr {}
                    }
                }
                }
            }
        }
        Some(_) => show(address),
        None => {
            view.report(
                ProblemCode::UnsafeUrl,
                "A media address must be http, https or `data:` media, so one was not loaded.".into(),
            );
            fallback(store)
        }
    }
}
