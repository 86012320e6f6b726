//! The axes and grid around a plot.

use dioxus::prelude::*;

use super::{Drawing, data::Style, figure, scale::Scale, short};
use crate::{Cx, Locale};

/// About how many characters fit along the x axis of a narrow chart, and of a wide one.
const ROOM: [(&str, usize); 2] = [("narrow", 34), ("wide", 64)];

/// Labels that are evenly spaced along the x axis.
pub struct Labels<'a> {
    pub count: usize,
    /// The text of a label, and where it stands in percent.
    pub label: &'a dyn Fn(usize) -> (String, f64),
}

impl Labels<'_> {
    /// A row for each width of chart, with as many labels as fit. The stylesheet shows one of them.
    fn rows(&self, locale: &Locale) -> impl Iterator<Item = Element> {
        let year = |index: usize| (self.label)(index).0.get(..5).map(String::from);
        let pattern = if locale.tag() == "en-US" { "MMM d" } else { "d MMM" };
        let is_one_year = year(0) == year(self.count.saturating_sub(1));
        let label = move |index: usize| {
            let (text, at) = (self.label)(index);
            let is_day = is_one_year && text.len() == "2027-01-31".len();
            (is_day.then(|| locale.format_date(&text, pattern)).flatten().unwrap_or(text), at)
        };
        let sample = (0..self.count).step_by(self.count / 50 + 1);
        let longest = sample.map(|index| label(index).0.chars().count()).max().unwrap_or(0);
        ROOM.into_iter().map(move |(width, room)| {
            let fitting = room / (longest.min(10) + 2);
            // A few long labels are better wrapped or cut than left out.
            let stride = if self.count <= room / 6 { 1 } else { self.count.div_ceil(fitting) };
            let share = stride as f64 / self.count.max(1) as f64;
            rsx! {
                div { "data-width": width, "data-wraps": (longest as f64 > room as f64 * share).then_some(""),
                    for (text, at) in (0..self.count).step_by(stride).map(label) {
                        span { max_width: "{short(share * 100.0)}%", ..vec![Attribute::new("--_at", short(at), Some("style"), false)], {text} }
                    }
                }
            }
        })
    }
}

/// A chart with x and y axes.
pub struct Axes<'a> {
    pub title: String,
    pub legend: Vec<String>,
    pub x: Labels<'a>,
    pub y: Scale,
    pub style: &'a Style<'a>,
    /// What x and y stand for, where no legend says so.
    pub names: Option<(String, String)>,
}

impl Axes<'_> {
    pub fn around(self, drawing: Drawing, cx: Cx) -> Element {
        let Self { title, legend, x, y, style, names } = self;
        let (has_data, table) = (!drawing.stops.is_empty(), drawing.table());
        let marks = rsx! {
            for tick in y.ticks() {
                line {
                    class: if tick == 0.0 { "a2ui-baseline" } else { "a2ui-gridline" },
                    x2: "100%",
                    y1: "{short(y.down(tick))}%",
                    y2: "{short(y.down(tick))}%",
                }
            }
            {drawing.marks}
        };
        let (x_name, y_name) = names.unzip();
        let body = rsx! {
            div { class: "a2ui-axes", dir: "ltr",
                if let Some(name) = y_name {
                    div { class: "a2ui-y-name", {name} }
                }
                div { class: "a2ui-y-axis", "aria-hidden": "true",
                    for tick in y.ticks().filter(|_| has_data) {
                        span { {style.tick(tick, y)} }
                    }
                }
                {Drawing { marks, ..drawing }.plot(&title, cx)}
                div { class: "a2ui-x-axis", "aria-hidden": "true", {x.rows(&style.locale).filter(|_| has_data)} }
                if let Some(name) = x_name {
                    div { class: "a2ui-x-name", {name} }
                }
            }
            {table}
        };
        let legend = legend.into_iter().filter(|name| !name.is_empty()).map(|name| rsx! { {name} });
        figure("a2ui-cartesian", &title, legend.collect(), body)
    }
}

/// A tick on the x axis. One that could be a year takes no separator.
pub fn x_tick(value: f64, scale: Scale, style: &Style) -> String {
    match scale.step >= 1.0 && scale.size() < 1e4 {
        true => value.to_string(),
        false => style.tick(value, scale),
    }
}
