//! Asks the user before an action goes on.

use std::{
    cell::{Cell, RefCell},
    iter,
    rc::Rc,
};

use dioxus::{core::current_scope_id, prelude::*};
use dioxus_a2ui_core::Question;

use crate::{
    components::modal::dialog_box,
    platform,
    store::{Same, Trigger},
    tree::View,
};

/// The question that a surface is asking, if any.
#[derive(Default)]
pub(crate) struct Confirmation {
    pending: RefCell<Option<Rc<Pending>>>,
    changed: Trigger,
}

struct Pending {
    question: Question,
    /// Taken by the first answer, so that a double click gives one.
    proceed: Cell<Option<Box<dyn FnOnce()>>>,
}

impl Confirmation {
    /// While one question is open, another is dropped, so that it cannot get the answer meant for the first.
    pub fn ask(&self, question: Question, proceed: impl FnOnce() + 'static) {
        let proceed: Box<dyn FnOnce()> = Box::new(proceed);
        self.pending.borrow_mut().get_or_insert(Rc::new(Pending { question, proceed: Some(proceed).into() }));
        self.changed.notify();
    }

    fn answer(&self, pending: &Pending, agrees: bool) {
        let Some(proceed) = pending.proceed.take() else { return };
        self.pending.take();
        self.changed.notify();
        if agrees {
            proceed();
        }
    }
}

pub(crate) fn show(view: &Rc<View>) -> Option<Element> {
    view.confirmation.changed.track();
    let pending = Same(view.confirmation.pending.borrow().clone()?);
    let dialog = rsx! { Ask { key: "{pending.0:p}", view: Same(view.clone()), pending: pending.clone() } };
    Some(rsx! { {iter::once(dialog)} })
}

#[component]
fn Ask(view: Same<View>, pending: Same<Pending>) -> Element {
    let scope = current_scope_id();
    let id = move || format!("a2ui-{}-question", scope.0);
    use_effect(move || platform::show_modal(&id()));

    let Question { title, message, confirm_label, cancel_label, .. } = pending.question.clone();
    let [title, confirm_label, cancel_label] =
        [(title, "Are you sure?"), (confirm_label, "Confirm"), (cancel_label, "Cancel")]
            .map(|(given, usual)| given.unwrap_or_else(|| view.store.word(usual)));
    let close_word = view.store.word("Close");
    let answer = use_callback(move |agrees| {
        platform::close_dialog(&id());
        view.confirmation.answer(&pending, agrees);
    });
    let content = rsx! {
        div { class: "a2ui-column",
            h2 { class: "a2ui-title", "{title}" }
            if let Some(message) = message {
                span { class: "a2ui-text", {message} }
            }
            div { class: "a2ui-row", "data-justify": "end",
                for (label, variant, agrees) in [(cancel_label, "default", false), (confirm_label, "primary", true)] {
                    div { class: "a2ui-action",
                        button { r#type: "button", class: "a2ui-button", "data-variant": variant, onclick: move |_| answer(agrees), {label} }
                    }
                }
            }
        }
    };
    let name = vec![Attribute::new("aria-label", title, None, false)];
    rsx! { div { class: "a2ui-modal a2ui-labelled", {dialog_box(id(), name, close_word, move || answer(false), content)} } }
}
