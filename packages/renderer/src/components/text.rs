use dioxus::prelude::*;

use crate::{
    Cx,
    basic::{Text, TextVariant},
    markdown::is_plain,
};

pub(super) fn text(props: &Text, cx: Cx) -> Element {
    let text = cx.get(&props.text);
    match props.variant {
        TextVariant::Body if is_plain(&text) => rsx! { span { class: "a2ui-text", {text} } },
        TextVariant::Caption if is_plain(&text) => rsx! { span { class: "a2ui-text a2ui-caption", {text} } },
        TextVariant::Body => rsx! { div { class: "a2ui-text a2ui-markdown", {cx.markdown(&text)} } },
        TextVariant::Caption => {
            rsx! { div { class: "a2ui-text a2ui-caption a2ui-markdown", {cx.markdown(&text)} } }
        }
        // A heading with nothing in it would only confuse a screen reader's outline.
        _ if text.is_empty() => VNode::empty(),
        TextVariant::H1 => rsx! { h1 { class: "a2ui-heading", {cx.inline_markdown(&text)} } },
        TextVariant::H2 => rsx! { h2 { class: "a2ui-heading", {cx.inline_markdown(&text)} } },
        TextVariant::H3 => rsx! { h3 { class: "a2ui-heading", {cx.inline_markdown(&text)} } },
        TextVariant::H4 => rsx! { h4 { class: "a2ui-heading", {cx.inline_markdown(&text)} } },
        TextVariant::H5 => rsx! { h5 { class: "a2ui-heading", {cx.inline_markdown(&text)} } },
    }
}
