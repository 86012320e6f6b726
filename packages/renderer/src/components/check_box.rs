use dioxus::prelude::*;

use super::field::{checked, use_field};
use crate::{Checks, Cx, Dynamic, TwoWay, basic::CheckBox};

pub(super) fn check_box(props: &CheckBox, cx: Cx) -> Element {
    tick_box(&props.label, &props.value, &props.checks, None, cx)
}

pub(super) fn tick_box(
    label: &Dynamic<String>,
    value: &TwoWay<bool>,
    checks: &Checks,
    role: Option<&str>,
    cx: Cx,
) -> Element {
    let (value, label) = (cx.bind(value), cx.get(label));
    let field = use_field(cx, || cx.failure(checks));
    let touched = field.touched;
    rsx! {
        div { class: "a2ui-field",
            label { class: "a2ui-option",
                input {
                    r#type: "checkbox",
                    role,
                    onchange: move |event| {
                        touched.touch();
                        value.set(event.checked());
                    },
                    ..[field.aria_named(Some(&label), "Yes"), checked(value.get())].concat(),
                }
                span { "{label}" }
            }
            {field.message()}
        }
    }
}
