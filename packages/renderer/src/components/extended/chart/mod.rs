//! Charts. Marks are SVG, placed in percent of the plot so that they stretch with no script. Text
//! is HTML around it, so that it keeps its size at any width.

mod axes;
mod bar;
mod data;
mod explorer;
mod gauge;
mod line;
mod pie;
mod scale;
mod scatter;

use std::rc::Rc;

use dioxus::prelude::*;

use super::content::name_or;
use crate::{Cx, store::Same};
pub(super) use bar::bar_chart;
use explorer::{Explorer, Pick, Stop};
pub(super) use gauge::gauge;
pub(super) use line::{line_chart, spark_line_chart};
pub(super) use pie::pie_chart;
pub(super) use scatter::scatter_chart;

/// The stylesheet has eight colours, and a paler turn of each.
const MOST_SERIES: usize = 16;
/// Up to this many stops are also a table, for screen readers.
const TABULATED: usize = 50;

/// What a chart draws inside its plot.
struct Drawing {
    /// In English, such as "Line chart".
    kind: &'static str,
    marks: Element,
    stops: Vec<Stop>,
    pick: Pick,
    /// What the picture shows, in words.
    summary: String,
}

impl Drawing {
    fn plot(self, title: &str, cx: Cx) -> Element {
        let Self { kind, marks, stops, pick, summary } = self;
        if stops.is_empty() {
            return rsx! { div { class: "a2ui-plot a2ui-empty", {cx.word("No data")} } };
        }
        let kind = cx.word(kind);
        let name = name_or(cx, if title.is_empty() { kind.clone() } else { title.into() });
        rsx! {
            div { class: "a2ui-plot",
                svg { role: "img", "aria-label": "{kind}. {summary}", {marks} }
                Explorer { stops: Same(Rc::new(stops)), pick, name }
            }
        }
    }

    fn table(&self) -> Element {
        if self.stops.is_empty() || self.stops.len() > TABULATED {
            return VNode::empty();
        }
        rsx! {
            div { class: "a2ui-unseen",
                table {
                    tbody {
                        for stop in &self.stops {
                            tr {
                                td { "{stop.label}" }
                                for reading in &stop.readings {
                                    td { "{reading}" }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The title and legend around a chart's `body`.
fn figure(class: &'static str, title: &str, legend: Vec<Element>, body: Element) -> Element {
    rsx! {
        figure { class: "a2ui-chart {class}",
            if !title.is_empty() {
                figcaption { class: "a2ui-title", {title} }
            }
            div {
                {body}
                ul { class: "a2ui-legend",
                    for (series, entry) in legend.into_iter().enumerate() {
                        li { {swatch(series)} {entry} }
                    }
                }
            }
        }
    }
}

fn swatch(series: usize) -> Element {
    rsx! { span { class: "a2ui-swatch", "data-series": series } }
}

/// Paths on a 100 by 100 grid that stretches over the plot.
fn stretched(paths: impl Iterator<Item = Element>) -> Element {
    rsx! { svg { view_box: "0 0 100 100", preserve_aspect_ratio: "none", {paths} } }
}

/// A coordinate, to a precision that no screen exceeds.
fn short(coordinate: f64) -> f64 {
    (coordinate * 100.0).round() / 100.0 + 0.0
}

/// A stroke so short that its round caps make a dot, which stays round however the grid stretches.
fn dot(x: f64, y: f64) -> String {
    format!("M{},{}h.01", short(x), short(y))
}

fn range_in_words(name: &str, low: &str, high: &str, cx: Cx) -> String {
    let range = cx.word("from {low} to {high}").replace("{low}", low).replace("{high}", high);
    format!("{name} {range}.").trim().into()
}
