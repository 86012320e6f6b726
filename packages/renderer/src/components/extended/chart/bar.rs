use dioxus::prelude::*;

use super::{
    Drawing,
    axes::{Axes, Labels},
    data::{Dataset, Style, row_label},
    explorer::{Pick, Stop},
    scale::{Scale, extent, peaks},
    short,
};
use crate::{Cx, components::extended::lists::with_items, extended::BarChart};

/// About how many bars can be told apart.
const MOST_BARS: usize = 240;
/// How much of a category's width its bars take, and the most that one takes of the plot's.
const FILL: f64 = 0.72;
const WIDEST: f64 = 16.0;

struct Bar {
    series: usize,
    from: f64,
    to: f64,
}

pub fn bar_chart(props: &BarChart, cx: Cx) -> Element {
    let style = Style::new(props.format, props.currency.as_deref(), cx);
    let chart = with_items(cx, &props.data, |rows| {
        let data = Dataset::read(rows, props.x_key.as_deref(), &props.series, cx)?;
        let side_by_side = if props.stacked { 1 } else { data.columns.len().max(1) };
        let kept = categories(&data, rows.len(), props.stacked, MOST_BARS / side_by_side);
        let ends = kept.iter().flat_map(|&index| bars(&data, index, props.stacked)).map(|bar| bar.to);
        let is_whole = data.values().all(|value| value.fract() == 0.0);
        let y = Scale::covering(extent(ends.chain([0.0])).unwrap_or_default(), 5, is_whole);

        let band = 100.0 / kept.len().max(1) as f64;
        let width = (band * FILL / side_by_side as f64).min(WIDEST);
        let centre = |place: usize| band * (place as f64 + 0.5);
        let rects = kept.iter().enumerate().flat_map(|(place, &index)| {
            bars(&data, index, props.stacked).map(move |Bar { series, from, to }| {
                let slot = if props.stacked { 0.0 } else { series as f64 };
                let left = centre(place) + width * (slot - side_by_side as f64 / 2.0);
                rsx! {
                    rect {
                        "data-series": series,
                        x: "{short(left + width * 0.05)}%",
                        y: "{short(y.down(from.max(to)))}%",
                        width: "{short(width * 0.9)}%",
                        height: "{short((y.down(from) - y.down(to)).abs())}%",
                        rx: if props.stacked { "1" } else { "3" },
                    }
                }
            })
        });
        let label = |place: usize| {
            let index = kept.get(place).copied().unwrap_or_default();
            (row_label(rows, index, data.x_key.as_deref(), &style.locale), centre(place))
        };
        let stops = kept.iter().enumerate().filter_map(|(place, &index)| {
            let (label, x) = label(place);
            let readings = Some(data.readings(index, &style, |_| None)).filter(|all| !all.is_empty())?;
            Some(Stop { x, y: 100.0, label, readings })
        });
        let drawing = Drawing {
            kind: "Bar chart",
            marks: rsx! { {rects} },
            stops: stops.collect(),
            pick: Pick::Column,
            summary: data.summary(&style, cx),
        };
        let (title, x) =
            (cx.optional(&props.title).unwrap_or_default(), Labels { count: kept.len(), label: &label });
        Some(Axes { title, legend: data.names.clone(), x, y, style: &style, names: None }.around(drawing, cx))
    });
    chart.unwrap_or_else(VNode::empty)
}

/// A row's bars. Stacked, positive values pile up from zero and negative ones down from it.
fn bars(data: &Dataset, index: usize, is_stacked: bool) -> impl Iterator<Item = Bar> {
    data.row(index).scan((0.0, 0.0), move |(below, above), (series, value)| {
        let end = if value < 0.0 { below } else { above };
        let from = if is_stacked { *end } else { 0.0 };
        *end += value;
        Some(Bar { series, from, to: from + value })
    })
}

/// The rows to draw: about `most`, among them those that reach highest and lowest.
fn categories(data: &Dataset, count: usize, is_stacked: bool, most: usize) -> Vec<usize> {
    let reach = |index| extent(bars(data, index, is_stacked).map(|bar| bar.to)).unzip();
    let (lows, highs): (Vec<_>, Vec<_>) = (0..count).map(reach).unzip();
    peaks(count, &[&lows, &highs], (most / 4).max(6))
}
