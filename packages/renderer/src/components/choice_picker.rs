use dioxus::prelude::*;

use foldhash::HashSet;

use super::field::{checked, use_field};
use crate::{
    Cx,
    basic::{ChoicePicker, ChoiceVariant},
    store::ELEMENT_STEPS,
};

pub(super) fn choice_picker(props: &ChoicePicker, cx: Cx) -> Element {
    let selection = cx.bind(&props.value);
    let field = use_field(cx, || cx.failure(&props.checks));
    let mut filter = use_signal(String::new);

    let is_single = props.variant == ChoiceVariant::MutuallyExclusive;
    let touched = field.touched;
    let choose = move |value: &String, is_chosen: bool| {
        let mut values = if is_single { Vec::new() } else { selection.get() };
        values.retain(|other| other != value);
        values.extend(is_chosen.then(|| value.clone()));
        touched.touch();
        selection.set(values);
    };

    if cx.spend(2 * ELEMENT_STEPS * props.options.len()).is_none() {
        return VNode::empty();
    }
    let chosen: HashSet<String> = selection.get().into_iter().collect();
    let wanted = if props.filterable { filter().to_lowercase() } else { String::new() };
    let options = props.options.iter().enumerate().filter_map(|(index, given)| {
        let (label, value) = (cx.get(&given.label), given.value.clone());
        let is_chosen = chosen.contains(&value);
        let is_wanted = label.to_lowercase().contains(&wanted);
        is_wanted.then(|| {
            option(cx, index, label, is_single, is_chosen, move |is_chosen| choose(&value, is_chosen))
        })
    });
    rsx! {
        fieldset { class: "a2ui-field", role: is_single.then_some("radiogroup"), ..field.aria(),
            if let Some(label) = cx.optional(&props.label) {
                legend { class: "a2ui-label", {label} }
            }
            if props.filterable {
                input {
                    class: "a2ui-input",
                    r#type: "search",
                    placeholder: cx.word("Filter"),
                    "aria-label": cx.word("Filter"),
                    oninput: move |event| filter.set(event.value()),
                }
            }
            div { class: "a2ui-options", "data-style": props.display_style.as_str(), {options} }
            {field.message()}
        }
    }
}

/// A radio button or a box to tick, with its label.
pub(super) fn option(
    cx: Cx,
    index: usize,
    label: String,
    is_single: bool,
    is_chosen: bool,
    choose: impl Fn(bool) + 'static,
) -> Element {
    rsx! {
        label { key: "{index}", class: "a2ui-option",
            input {
                r#type: if is_single { "radio" } else { "checkbox" },
                name: cx.element_id("choice"),
                onchange: move |event| choose(is_single || event.checked()),
                ..checked(is_chosen),
            }
            span { {label} }
        }
    }
}
