use dioxus::prelude::*;

use super::{
    layout::FormChanged,
    lists::{Choice, with_items},
};
use crate::{Cx, components::field::use_field, extended::Autocomplete, use_uncontrolled};

/// As many as fit under the field with no scrolling. Typing narrows the rest down.
const SUGGESTIONS: usize = 8;

/// The ARIA combobox, since `datalist` cannot be themed and webviews show it badly or not at all.
pub(super) fn autocomplete(props: &Autocomplete, cx: Cx) -> Element {
    let text = cx.bind(&props.value);
    let field = use_field(cx, || cx.failure(&props.checks));
    let input = use_uncontrolled(text.get());
    let mut is_open = use_signal(|| false);
    let mut active = use_signal(|| None::<usize>);

    use_effect(crate::platform::prevent_defaults);
    let form = try_use_context::<FormChanged>();
    let options = props.options.clone();
    let matches = use_callback(move |()| {
        let wanted = text.get().trim().to_lowercase();
        with_items(cx, &options, |items| {
            let labels = items.iter().filter_map(Choice::of).map(|choice| choice.label);
            labels
                .filter(|label| label.to_lowercase().contains(&wanted))
                .take(SUGGESTIONS)
                .collect::<Vec<_>>()
        })
    });
    let touched = field.touched;
    let mut close = move || {
        is_open.set(false);
        active.set(None);
    };
    let mut pick = move |label: String| {
        touched.touch();
        text.set(label);
        close();
        form.inspect(|form| form.0.call(()));
    };
    let onkeydown = move |event: KeyboardEvent| {
        let last = || matches(()).len().saturating_sub(1);
        match (event.key(), active()) {
            _ if event.is_composing() => return,
            (Key::ArrowDown, at) => active.set(Some(at.filter(|at| *at < last()).map_or(0, |at| at + 1))),
            (Key::ArrowUp, at) => active.set(Some(at.and_then(|at| at.checked_sub(1)).unwrap_or_else(last))),
            (Key::Enter, Some(at)) => matches(()).into_iter().nth(at).into_iter().for_each(&mut pick),
            (Key::Escape, _) if is_open() => close(),
            _ => return,
        }
        is_open.set(active().is_some());
        event.prevent_default();
        event.stop_propagation();
    };

    let shown = if is_open() { matches(()) } else { Vec::new() };
    let chosen = active().filter(|at| *at < shown.len());
    let label = cx.get(&props.label);
    rsx! {
        div { class: "a2ui-field",
            label { class: "a2ui-label", r#for: cx.element_id("input"), "{label}" }
            div { class: "a2ui-combobox",
                input {
                    class: "a2ui-input",
                    id: cx.element_id("input"),
                    role: "combobox",
                    autocomplete: "off",
                    placeholder: cx.optional(&props.placeholder),
                    "aria-autocomplete": "list",
                    "aria-expanded": if shown.is_empty() { "false" } else { "true" },
                    "aria-controls": cx.element_id("list"),
                    "aria-activedescendant": chosen.map(|at| cx.element_id(at)),
                    oninput: move |event| {
                        touched.touch();
                        text.set(input.entered(event.value()));
                        active.set(None);
                        is_open.set(true);
                    },
                    onclick: move |_| is_open.set(true),
                    onblur: move |_| {
                        touched.touch();
                        close();
                    },
                    oncompositionstart: move |_| input.set_composing(true),
                    oncompositionend: move |_| input.set_composing(false),
                    onkeydown,
                    ..[field.aria(), input.value()].concat(),
                }
                ul {
                    id: cx.element_id("list"),
                    role: "listbox",
                    "aria-label": label,
                    hidden: shown.is_empty(),
                    // Keeps the focus in the field.
                    onmousedown: |event| event.prevent_default(),
                    for (index, label) in shown.iter().cloned().enumerate() {
                        li {
                            id: cx.element_id(index),
                            role: "option",
                            "aria-selected": if chosen == Some(index) { "true" } else { "false" },
                            onclick: move |_| pick(label.clone()),
                            "{label}"
                        }
                    }
                }
            }
            {field.message()}
        }
    }
}
