use dioxus::prelude::*;

use super::{data::Style, pie::on_circle, short};
use crate::{Cx, components::extended::content::name_or, extended::Gauge};

const RADIUS: f64 = 44.0;

pub fn gauge(props: &Gauge, cx: Cx) -> Element {
    let style = Style::plain(cx);
    let min = cx.optional(&props.min).unwrap_or(0.0);
    let max = cx.optional(&props.max).unwrap_or(100.0).max(min);
    let value = cx.optional(&props.value);
    let held = value.unwrap_or(min).clamp(min, max);
    // Halved, so that the widest range does not overflow.
    let share = if max > min { (held / 2.0 - min / 2.0) / (max / 2.0 - min / 2.0) } else { 0.0 };
    let unit = props.unit.as_deref().unwrap_or_default();
    let space = if unit.starts_with(char::is_alphabetic) { " " } else { "" };
    let text = value.map_or("–".into(), |value| format!("{}{space}{unit:.12}", style.write(value)));
    let label = cx.optional(&props.label).unwrap_or_default();
    rsx! {
        div {
            class: "a2ui-gauge",
            role: "meter",
            dir: "ltr",
            "aria-valuemin": min,
            "aria-valuemax": max,
            "aria-valuenow": held,
            "aria-valuetext": "{text}",
            ..name_or(cx, if label.is_empty() { cx.word("Gauge") } else { label.clone() }),
            svg { view_box: "0 0 100 56", "aria-hidden": "true",
                path { class: "a2ui-track", d: arc(1.0) }
                if share > 0.0 {
                    path { "data-series": "0", d: arc(share) }
                }
                text { x: "50", y: "44", font_size: short((104.0 / text.chars().count() as f64).min(17.0)), "{text}" }
            }
            div { class: "a2ui-caption",
                span { {style.write(min)} }
                span { class: "a2ui-label", "{label}" }
                span { {style.write(max)} }
            }
        }
    }
}

/// A share of the half circle over the centre, from the left.
fn arc(share: f64) -> String {
    let [(x, y), (end_x, end_y)] = [0.0, share].map(|share| on_circle(share / 2.0 - 0.25, RADIUS));
    format!("M{x},{y}A{RADIUS},{RADIUS} 0 0 1 {end_x},{end_y}")
}
