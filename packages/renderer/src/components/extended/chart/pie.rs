use std::f64::consts::TAU;

use dioxus::prelude::*;

use super::{
    Drawing,
    data::{Style, expect_field, naming_field, number, numeric_fields, row_label},
    explorer::{Pick, Reading, Stop},
    figure, short,
};
use crate::{
    Cx,
    components::extended::lists::{afford, with_items},
    extended::{NumberFormat, PieChart},
};

/// As many as there are colours. The smallest share the last slice.
const MOST_SLICES: usize = 8;
const HOLE: f64 = 32.0;

pub fn pie_chart(props: &PieChart, cx: Cx) -> Element {
    let style = Style::new(props.format, props.currency.as_deref(), cx);
    let slices = with_items(cx, &props.data, |rows| {
        afford(cx, rows.len() * 2, 4 * MOST_SLICES)?;
        [&props.label_key, &props.value_key]
            .into_iter()
            .flatten()
            .for_each(|key| expect_field(rows, key, cx));
        let label_key = props.label_key.clone().or_else(|| naming_field(rows));
        let value_key =
            props.value_key.clone().or_else(|| numeric_fields(rows, label_key.as_deref()).into_iter().next());
        let sizes = rows.iter().map(|row| number(row, value_key.as_ref()?).filter(|size| *size > 0.0));
        let mut sizes: Vec<(usize, f64)> =
            sizes.enumerate().filter_map(|(index, size)| Some((index, size?))).collect();
        let rest = (sizes.len() > MOST_SLICES).then(|| {
            sizes.sort_by(|a, b| b.1.total_cmp(&a.1));
            (cx.word("Other"), sizes.drain(MOST_SLICES - 1..).map(|(_, size)| size).sum())
        });
        let named = |(index, size)| (row_label(rows, index, label_key.as_deref(), &style.locale), size);
        Some(sizes.into_iter().map(named).chain(rest).collect::<Vec<(String, f64)>>())
    });
    let Some(slices) = slices else { return VNode::empty() };

    let total: f64 = slices.iter().map(|(_, size)| size).sum();
    let (mut ends, mut paths, mut stops, mut legend, mut spoken) = (vec![], vec![], vec![], vec![], vec![]);
    for (series, (label, size)) in slices.into_iter().enumerate() {
        let from = ends.last().copied().unwrap_or(0.0);
        let to = from + size / total;
        let (text, share) =
            (style.write(size), NumberFormat::Percent.write(size / total, Some(0), None, &style.locale));
        let (x, y) = on_circle((from + to) / 2.0, 40.0);
        ends.push(to);
        paths.push(rsx! { path { "data-series": series, d: sector(from, to, if props.donut { HOLE } else { 0.0 }) } });
        spoken.push(format!("{label} {text} ({share})."));
        legend.push(rsx! { span { "{label}" } b { "{text}" } small { "{share}" } });
        stops.push(Stop {
            x,
            y,
            label,
            readings: vec![Reading { series: Some(series), name: share, text, down: None }],
        });
    }
    let sum = (props.donut && !stops.is_empty()).then(|| style.write(total));
    let marks = rsx! {
        svg { view_box: "0 0 100 100",
            {paths.into_iter()}
            if let Some(sum) = sum {
                text { x: "50", y: "50", font_size: short((78.0 / sum.chars().count() as f64).min(14.0)), "{sum}" }
            }
        }
    };
    let drawing =
        Drawing { kind: "Pie chart", marks, stops, pick: Pick::Slice(ends), summary: spoken.join(" ") };
    let title = cx.optional(&props.title).unwrap_or_default();
    figure("a2ui-pie", &title, legend, drawing.plot(&title, cx))
}

/// The point at a share of a clockwise turn from the top.
pub(super) fn on_circle(turn: f64, radius: f64) -> (f64, f64) {
    let (sin, cos) = (turn * TAU).sin_cos();
    (short(50.0 + radius * sin), short(50.0 - radius * cos))
}

/// Each arc is drawn in two halves, so that a whole circle needs no case of its own.
fn sector(from: f64, to: f64, hole: f64) -> String {
    let arc = |start: f64, end: f64, radius: f64, sweep: u8| {
        let points = [start, (start + end) / 2.0, end].map(|turn| on_circle(turn, radius));
        points.map(|(x, y)| format!("{x},{y}")).join(&format!("A{radius},{radius} 0 0 {sweep} "))
    };
    let inner = if hole > 0.0 { arc(to, from, hole, 0) } else { "50,50".into() };
    let step = if to - from < 1.0 { 'L' } else { 'M' };
    format!("M{}{step}{inner}Z", arc(from, to, 50.0, 1))
}
