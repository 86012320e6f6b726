use dioxus::prelude::*;

use super::lists::{Choice, choices_in};
use crate::{
    Cx, Lock,
    components::{choice_picker::option, field::use_field, icon::outline},
    extended::{Choices, Select, SelectVariant},
};

pub(super) fn select(props: &Select, cx: Cx) -> Element {
    let text = cx.bind(&props.value);
    let field = use_field(cx, || cx.failure(&props.checks));
    let Some(options) = choices_in(cx, &props.options, 1_000) else { return VNode::empty() };
    let (label, current, touched) = (cx.optional(&props.label), text.get(), field.touched);

    if props.variant == SelectVariant::Dropdown {
        let is_empty = !options.iter().any(|option| option.value == current);
        // Written at every render, so that the element follows the data.
        let selected = |is_selected: bool| vec![Attribute::new("selected", is_selected, None, true)];
        let control = rsx! {
            span { class: "a2ui-select",
                select {
                    class: "a2ui-input",
                    "data-empty": is_empty.then_some(""),
                    onblur: move |_| touched.touch(),
                    onchange: move |event| {
                        touched.touch();
                        text.set(event.value());
                    },
                    ..field.aria_named(label.as_deref(), "Choose"),
                    option { value: "", disabled: true, hidden: true, ..selected(is_empty),
                        {cx.optional(&props.placeholder).unwrap_or_else(|| cx.word("Choose"))}
                    }
                    for Choice { label, value } in options {
                        option { value: "{value}", ..selected(value == current), {label} }
                    }
                }
                span { class: "a2ui-icon", {outline(icondata_lu::LuChevronDown)} }
            }
        };
        return field.around(label, control);
    }

    let is_single = props.variant != SelectVariant::Toggles;
    let choose = move |value: &str, is_chosen: bool| {
        let earlier = if is_single { String::new() } else { text.get() };
        let others = earlier.split(',').filter(|other| !other.is_empty() && *other != value);
        touched.touch();
        text.set(others.chain(is_chosen.then_some(value)).collect::<Vec<_>>().join(","));
    };
    let options = options.into_iter().enumerate().map(|(index, Choice { label, value })| {
        let is_chosen =
            if is_single { current == value } else { current.split(',').any(|each| each == value) };
        option(cx, index, label, is_single, is_chosen, move |is_chosen| choose(&value, is_chosen))
    });
    rsx! {
        fieldset { class: "a2ui-field", role: is_single.then_some("radiogroup"), ..field.aria(),
            if let Some(label) = label {
                legend { class: "a2ui-label", {label} }
            }
            div { class: "a2ui-options", "data-style": (props.variant != SelectVariant::Radio).then_some("chips"), {options} }
            {field.message()}
        }
    }
}

/// What is sent is always what the button shows, since it goes out in the user's name.
pub(super) fn choices(props: &Choices, cx: Cx) -> Element {
    let Some(options) = choices_in(cx, &props.options, 50) else { return VNode::empty() };
    rsx! {
        fieldset { class: "a2ui-field", ..cx.accessibility(),
            if let Some(label) = cx.optional(&props.label) {
                legend { class: "a2ui-label", {label} }
            }
            div { class: "a2ui-choices",
                for Choice { label, .. } in options.into_iter().filter(|option| !option.label.trim().is_empty()) {
                    button { r#type: "button", class: "a2ui-chip", disabled: cx.lock() != Lock::Open, onclick: move |_| cx.say(&label), "{label}" }
                }
            }
        }
    }
}
