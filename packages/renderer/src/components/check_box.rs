use dioxus::prelude::*;

use super::field::{checked, use_field};
use crate::{Cx, basic::CheckBox};

pub(super) fn check_box(props: &CheckBox, cx: Cx) -> Element {
    let value = cx.bind(&props.value);
    let field = use_field(cx, || cx.failure(&props.checks));
    let touched = field.touched;
    rsx! {
        div { class: "a2ui-field",
            label { class: "a2ui-option",
                input {
                    r#type: "checkbox",
                    onchange: move |event| {
                        touched.touch();
                        value.set(event.checked());
                    },
                    ..[field.aria(), checked(value.get())].concat(),
                }
                span { {cx.get(&props.label)} }
            }
            {field.message()}
        }
    }
}
