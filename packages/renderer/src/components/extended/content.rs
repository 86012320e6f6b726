use dioxus::prelude::*;
use icondata_lu as lucide;

use super::lists::choices_in;
use crate::{
    Cx,
    components::icon::outline,
    extended::{Alert, Badge, Chip, NumberFormat, Progress, Stepper, Tone},
};

pub(super) fn alert(props: &Alert, cx: Cx) -> Element {
    let tone = cx.optional(&props.variant).unwrap_or(Tone::Info);
    let (icon, name, role) = match tone {
        Tone::Neutral | Tone::Info => (lucide::LuInfo, "Note", "status"),
        Tone::Success => (lucide::LuCircleCheck, "Success", "status"),
        Tone::Warning => (lucide::LuTriangleAlert, "Warning", "alert"),
        Tone::Error => (lucide::LuCircleAlert, "Error", "alert"),
    };
    let [title, message] =
        [&props.title, &props.message].map(|text| cx.optional(text).filter(|text| !text.is_empty()));
    rsx! {
        div { class: "a2ui-alert", role, "data-tone": tone.as_str(), ..cx.accessibility(),
            span { class: "a2ui-icon", role: "img", "aria-label": cx.word(name), {outline(icon)} }
            div {
                if let Some(title) = title {
                    strong { {title} }
                }
                if let Some(message) = message {
                    div { class: "a2ui-markdown", {cx.markdown(&message)} }
                }
            }
        }
    }
}

pub(super) fn chip(props: &Chip, cx: Cx) -> Element {
    let (label, tone) = (cx.get(&props.label), cx.optional(&props.variant).unwrap_or_default().as_str());
    match &props.action {
        Some(action) => rsx! {
            button { r#type: "button", class: "a2ui-chip", "data-tone": tone, disabled: cx.refuses(action), onclick: cx.handler(action), ..cx.accessibility(),
                {label}
            }
        },
        None => rsx! { span { class: "a2ui-chip", "data-tone": tone, {label} } },
    }
}

pub(super) fn badge(props: &Badge, cx: Cx) -> Element {
    let tone = cx.optional(&props.variant).unwrap_or_default();
    rsx! { span { class: "a2ui-badge", "data-tone": tone.as_str(), {cx.get(&props.text)} } }
}

pub(super) fn progress(props: &Progress, cx: Cx) -> Element {
    let max = cx.optional(&props.max).filter(|max| *max > 0.0).unwrap_or(100.0);
    let share = cx.optional(&props.value).map(|value| (value / max).clamp(0.0, 1.0));
    let label = cx.optional(&props.label).unwrap_or_default();
    let name = name_or(cx, if label.is_empty() { cx.word("Progress") } else { label.clone() });
    rsx! {
        div { class: "a2ui-progress",
            div { "aria-hidden": "true",
                span { class: "a2ui-label", {label} }
                span { class: "a2ui-caption",
                    {share.map(|share| NumberFormat::Percent.write(share, Some(0), None, &cx.locale()))}
                }
            }
            // Dioxus clears a `value` that it removes, and only a bar with none at all is indeterminate.
            match share {
                Some(share) => rsx! { progress { "value": share, ..name } },
                None => rsx! { progress { ..name } },
            }
        }
    }
}

pub(super) fn stepper(props: &Stepper, cx: Cx) -> Element {
    let Some(steps) = choices_in(cx, &props.steps, 50) else { return VNode::empty() };
    let is_long = steps.len() > 5;
    let active = cx.optional(&props.active_step).unwrap_or_default().floor();
    rsx! {
        div { class: "a2ui-stepper", "data-many": is_long.then_some(""),
            ol { ..cx.accessibility(),
                for (index, step) in (0_u8..).map(f64::from).zip(steps) {
                    li { "aria-current": (index == active).then_some("step"), "data-done": (index < active).then_some(""),
                        if index < active {
                            span { class: "a2ui-icon", role: "img", "aria-label": cx.word("Done"), {outline(lucide::LuCheck)} }
                        } else {
                            span { "aria-hidden": "true", {cx.locale().format_number(index + 1.0)} }
                        }
                        {step.label}
                    }
                }
            }
        }
    }
}

/// The agent's accessibility attributes, with `name` as the label unless it gave one.
pub(super) fn name_or(cx: Cx, name: String) -> Vec<Attribute> {
    let mut attributes = cx.accessibility();
    if !attributes.iter().any(|attribute| attribute.name == "aria-label") {
        attributes.push(Attribute::new("aria-label", name, None, false));
    }
    attributes
}
