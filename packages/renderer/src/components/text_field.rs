use dioxus::prelude::*;

use super::field::use_field;
use crate::{
    Cx, Failure,
    basic::{TextField, TextFieldVariant},
    use_uncontrolled,
};

pub(super) fn text_field(props: &TextField, cx: Cx) -> Element {
    let text = cx.bind(&props.value);
    let current = text.get();
    let first = use_hook(|| {
        (props.variant == TextFieldVariant::LongText).then(|| server_content(&current)).flatten()
    });
    let field = use_field(cx, || {
        let is_malformed = !current.is_empty()
            && props.validation_regexp.as_ref().is_some_and(|pattern| {
                cx.instance().and_then(|instance| instance.matches(pattern, &current)) == Some(false)
            });
        let malformed =
            || Failure { message: cx.word("This is not in the expected format"), is_blocking: true };
        cx.failure(&props.checks).or_else(|| is_malformed.then(malformed))
    });
    let input = use_uncontrolled(current);

    let (touched, is_secret) = (field.touched, props.variant == TextFieldVariant::Obscured);
    let oninput = move |event: FormEvent| {
        touched.touch();
        let entered = input.entered(event.value());
        if is_secret { text.set_secret(entered) } else { text.set(entered) }
    };
    let onblur = move |_| touched.touch();
    let oncompositionstart = move |_| input.set_composing(true);
    let oncompositionend = move |_| input.set_composing(false);
    let placeholder =
        cx.optional(&props.placeholder).map(|hint| Attribute::new("placeholder", hint, None, false));
    let label = cx.get(&props.label);
    let attributes =
        [field.aria_named(Some(&label), "Value"), Vec::from_iter(placeholder), input.value()].concat();
    let kind = match props.variant {
        TextFieldVariant::Number => "number",
        TextFieldVariant::Obscured => "password",
        TextFieldVariant::ShortText | TextFieldVariant::LongText => "text",
    };
    // The only sign of which keyboard suits a text field is what its checks ask for.
    let keyboard = [("email", "email"), ("numeric", "decimal")]
        .into_iter()
        .find_map(|(check, keyboard)| (kind == "text" && props.checks.calls(check)).then_some(keyboard));
    let control = match props.variant {
        TextFieldVariant::LongText => rsx! {
            textarea { class: "a2ui-input", oninput, onblur, oncompositionstart, oncompositionend, ..attributes.into_iter().chain(first).collect::<Vec<_>>() }
        },
        // A password manager must not offer the host's own credentials to an agent's form.
        _ => rsx! {
            input {
                class: "a2ui-input",
                r#type: kind,
                inputmode: keyboard,
                autocapitalize: keyboard.map(|_| "none"),
                step: (kind == "number").then_some("any"),
                autocomplete: (kind == "password").then_some("new-password"),
                oninput, onblur, oncompositionstart, oncompositionend,
                ..attributes,
            }
        },
    };
    field.around(Some(label), control)
}

/// In HTML from a server, a textarea's value is its content. A text node there would show the
/// comments that mark it for hydration, so the content is escaped text instead.
fn server_content(text: &str) -> Option<Attribute> {
    (cfg!(not(target_arch = "wasm32")) && !text.is_empty()).then(|| {
        // A parser drops the first line break.
        let spare = if text.starts_with('\n') { "\n" } else { "" };
        let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
        Attribute::new("dangerous_inner_html", format!("{spare}{escaped}"), None, false)
    })
}
