use dioxus::prelude::*;

use super::{content::name_or, lists::at_most};
use crate::{
    Cx,
    components::{
        field::{checked, use_field},
        icon::outline,
    },
    extended::Rating,
};

const MOST_STARS: usize = 10;

/// A group of radio buttons, which brings the arrow keys with it.
pub(super) fn rating(props: &Rating, cx: Cx) -> Element {
    let score = cx.bind(&props.value);
    let field = use_field(cx, || cx.failure(&props.checks));
    let max = props.max.unwrap_or(5).clamp(1, u32::MAX.into()) as f64;
    let (label, locale, touched) = (cx.optional(&props.label), cx.locale(), field.touched);
    let value = score.get().clamp(0.0, max);
    let out_of = |value: f64| {
        let words = cx.word("{value} out of {max}");
        words.replace("{value}", &locale.format_number(value)).replace("{max}", &locale.format_number(max))
    };
    let numbered = |count: usize| (1_u8..).map(f64::from).take(count);

    if props.read_only {
        // A score out of 100 still makes sense as five stars.
        let count = if max > MOST_STARS as f64 { 5 } else { max as usize };
        let lit = value / max * count as f64;
        return rsx! {
            div { class: "a2ui-field",
                span { class: "a2ui-label", {label} }
                span { class: "a2ui-rating", role: "img", ..name_or(cx, out_of(value)),
                    for number in numbered(count) {
                        {star(lit - number + 1.0)}
                    }
                    span { class: "a2ui-caption", {locale.format_number(value)} }
                }
            }
        };
    }
    rsx! {
        fieldset { class: "a2ui-field", role: "radiogroup", ..field.aria(),
            legend { class: if label.is_some() { "a2ui-label" } else { "a2ui-unseen" },
                {label.clone().unwrap_or_else(|| cx.word("Rating"))}
            }
            div { class: "a2ui-rating",
                for number in numbered(at_most(cx, max as usize, MOST_STARS, "stars")) {
                    label {
                        input {
                            r#type: "radio",
                            name: cx.element_id("stars"),
                            "aria-label": out_of(number),
                            onchange: move |_| {
                                touched.touch();
                                score.set(number);
                            },
                            ..checked(number == value.round()),
                        }
                        {star(value - number + 1.0)}
                    }
                }
            }
            {field.message()}
        }
    }
}

fn star(fill: f64) -> Element {
    rsx! {
        span { class: "a2ui-star",
            {outline(icondata_lu::LuStar)}
            span { width: "{fill.clamp(0.0, 1.0) * 100.0:.0}%", {outline(icondata_lu::LuStar)} }
        }
    }
}
