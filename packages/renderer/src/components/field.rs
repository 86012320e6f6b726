//! What all inputs share: a label, and a message from their checks once the user has been there.

use dioxus::prelude::*;

use crate::{Cx, Failure, Lock};

pub(super) struct Field {
    cx: Cx,
    pub touched: Touched,
    failure: Option<Failure>,
}

/// Whether the user has edited the field, or left it.
#[derive(Clone, Copy)]
pub(super) struct Touched(Signal<bool>);

impl Touched {
    pub fn touch(mut self) {
        if !*self.0.peek() {
            self.0.set(true);
        }
    }
}

/// `failure` is not run before the field is touched, so a fresh form evaluates none of its checks.
pub(super) fn use_field(cx: Cx, failure: impl FnOnce() -> Option<Failure>) -> Field {
    let touched = use_signal(|| false);
    Field { cx, touched: Touched(touched), failure: touched().then(failure).flatten() }
}

impl Field {
    /// The attributes that tie a control to the agent's label and to its message and that lock it, in order of name.
    pub fn aria(&self) -> Vec<Attribute> {
        let mut attributes = self.cx.accessibility();
        if let Some(failure) = &self.failure {
            attributes.push(Attribute::new("aria-describedby", self.cx.element_id("error"), None, false));
            attributes
                .extend(failure.is_blocking.then(|| Attribute::new("aria-invalid", "true", None, false)));
            attributes.sort_by_key(|attribute| attribute.name);
        }
        attributes.extend(
            (self.cx.lock() == Lock::ReadOnly).then(|| Attribute::new("disabled", true, None, false)),
        );
        attributes
    }

    /// The same, with `word` as the name of a control that has no `label` and no other.
    pub fn aria_named(&self, label: Option<&str>, word: &str) -> Vec<Attribute> {
        let mut attributes = self.aria();
        if label.is_none_or(str::is_empty)
            && !attributes.iter().any(|attribute| attribute.name == "aria-label")
        {
            attributes.push(Attribute::new("aria-label", self.cx.word(word), None, false));
            attributes.sort_by_key(|attribute| attribute.name);
        }
        attributes
    }

    pub fn message(&self) -> Option<Element> {
        let failure = self.failure.as_ref()?;
        let (class, role) =
            if failure.is_blocking { ("a2ui-error", "alert") } else { ("a2ui-reason", "status") };
        Some(rsx! { small { class, role, id: self.cx.element_id("error"), "{failure.message}" } })
    }

    /// A control with its label above and its message below.
    pub fn around(&self, label: Option<String>, control: Element) -> Element {
        rsx! {
            div { class: "a2ui-field",
                label {
                    span { class: "a2ui-label", {label.unwrap_or_default()} }
                    {control}
                }
                {self.message()}
            }
        }
    }
}

/// Written at every render, so that the box follows the data even when the user's click is undone.
pub(super) fn checked(is_checked: bool) -> Vec<Attribute> {
    vec![Attribute::new("checked", is_checked, None, true)]
}
