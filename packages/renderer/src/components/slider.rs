use dioxus::prelude::*;

use super::field::use_field;
use crate::{Cx, basic::Slider, use_uncontrolled};

pub(super) fn slider(props: &Slider, cx: Cx) -> Element {
    let number = cx.bind(&props.value);
    let field = use_field(cx, || cx.failure(&props.checks));
    let (min, max) = (props.min, props.max.max(props.min));
    let current = number.get().max(min).min(max);
    let input = use_uncontrolled(current.to_string());
    // Never coarser than before, or passing a whole number would change the step mid-drag.
    let mut finest = use_hook(|| CopyValue::new(0));
    let decimals = decimals_needed(min, max, current).max(finest.cloned());
    finest.set(decimals);

    let step = props
        .steps
        .filter(|&steps| steps > 0)
        .map_or(format!("1e-{decimals}"), |steps| ((max - min) / steps as f64).to_string());

    let (touched, label) = (field.touched, cx.optional(&props.label));
    let control = rsx! {
        span { class: "a2ui-slider",
            input {
                r#type: "range",
                min,
                max,
                step,
                oninput: move |event| {
                    if let Ok(value) = event.value().parse::<f64>() {
                        touched.touch();
                        input.entered(value.to_string());
                        number.set(value);
                    }
                },
                ..[field.aria_named(label.as_deref(), "Value"), input.value()].concat(),
            }
            span { "aria-hidden": "true", {cx.locale().format_number(current)} }
        }
    };
    field.around(label, control)
}

/// The decimals that it takes to reach these numbers exactly. A range of 1 or less gets a hundred steps.
fn decimals_needed(min: f64, max: f64, value: f64) -> usize {
    let written = [min, max, value]
        .map(|number| number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len()));
    let for_range = if max - min <= 1.0 { (2.0 - (max - min).log10()).round() as usize } else { 0 };
    written.into_iter().fold(for_range, usize::max).min(9)
}
