use dioxus::prelude::*;
use pulldown_cmark::HeadingLevel;

use crate::{
    Cx,
    basic::{Text, TextVariant},
    markdown::{heading, is_plain},
};

pub(super) fn text(props: &Text, cx: Cx) -> Element {
    let text = cx.get(&props.text);
    let title = |level| heading(level, Some("a2ui-heading"), cx.inline_markdown(&text));
    match props.variant {
        TextVariant::Body if is_plain(&text) => rsx! { span { class: "a2ui-text", {text} } },
        TextVariant::Caption if is_plain(&text) => rsx! { span { class: "a2ui-text a2ui-caption", {text} } },
        TextVariant::Body => rsx! { div { class: "a2ui-text a2ui-markdown", {cx.markdown(&text)} } },
        TextVariant::Caption => {
            rsx! { div { class: "a2ui-text a2ui-caption a2ui-markdown", {cx.markdown(&text)} } }
        }
        // A heading with nothing in it would only confuse a screen reader's outline.
        _ if text.is_empty() => VNode::empty(),
        TextVariant::H1 => title(HeadingLevel::H1),
        TextVariant::H2 => title(HeadingLevel::H2),
        TextVariant::H3 => title(HeadingLevel::H3),
        TextVariant::H4 => title(HeadingLevel::H4),
        TextVariant::H5 => title(HeadingLevel::H5),
    }
}
