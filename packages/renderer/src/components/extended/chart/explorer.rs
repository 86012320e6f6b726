//! The tooltip of a chart, for the pointer, a finger and the keyboard.

use std::{f64::consts::TAU, fmt};

use dioxus::prelude::*;

use super::{short, swatch};
use crate::store::Same;

/// A place that the tooltip can be at, in percent of the plot from its top left.
pub struct Stop {
    pub x: f64,
    pub y: f64,
    pub label: String,
    pub readings: Vec<Reading>,
}

pub struct Reading {
    pub series: Option<usize>,
    pub name: String,
    pub text: String,
    /// Where its marker goes, if it has one.
    pub down: Option<f64>,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.name, if self.name.is_empty() { "" } else { " " }, self.text)
    }
}

/// How a place in the plot picks its stop.
#[derive(Clone, PartialEq)]
pub enum Pick {
    Column,
    Point,
    /// The share of a full turn at which each slice ends.
    Slice(Vec<f64>),
}

impl Pick {
    fn at(&self, x: f64, y: f64, stops: &[Stop]) -> Option<usize> {
        let weight = match self {
            Self::Column => 0.0,
            Self::Point => 1.0,
            Self::Slice(ends) => {
                let turn = ((x - 50.0).atan2(50.0 - y) / TAU).rem_euclid(1.0);
                return ends.iter().position(|end| turn <= *end);
            }
        };
        let distances = stops.iter().map(|stop| (stop.x - x).hypot((stop.y - y) * weight));
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

/// A component of its own, so that moving over a chart does not draw it again. To assistive
/// technology it is a slider through the data.
#[component]
pub fn Explorer(stops: Same<Vec<Stop>>, pick: Pick, name: Vec<Attribute>) -> Element {
    let mut active = use_signal(|| None::<usize>);
    let mut size = use_hook(|| CopyValue::new((1.0, 1.0)));
    let last = stops.len().saturating_sub(1);
    let current = active().map(|index| index.min(last));

    let has_cursor = pick == Pick::Column;
    let all = stops.clone();
    let follow = use_callback(move |event: PointerEvent| {
        let (point, (width, height)) = (event.element_coordinates(), size.cloned());
        let picked = pick.at(point.x / width * 100.0, point.y / height * 100.0, &all);
        if picked != *active.peek() {
            active.set(picked);
        }
    });
    let onkeydown = move |event: KeyboardEvent| {
        let (from, leap) = (active().unwrap_or(0).min(last), last / 10 + 1);
        let to = match event.key() {
            Key::ArrowRight | Key::ArrowUp => Some(from + 1),
            Key::ArrowLeft | Key::ArrowDown => Some(from.saturating_sub(1)),
            Key::PageUp => Some(from + leap),
            Key::PageDown => Some(from.saturating_sub(leap)),
            Key::Home => Some(0),
            Key::End => Some(last),
            Key::Escape if active().is_some() => None,
            _ => return,
        };
        event.prevent_default();
        event.stop_propagation();
        active.set(to.map(|index| index.min(last)));
    };
    let spoken = stops.get(current.unwrap_or(0)).map(|stop| {
        let readings: Vec<String> = stop.readings.iter().map(Reading::to_string).collect();
        format!("{}: {}", stop.label, readings.join(", ")).trim_start_matches(": ").to_owned()
    });

    rsx! {
        div {
            class: "a2ui-explorer",
            role: "slider",
            tabindex: "0",
            "aria-valuemin": "0",
            "aria-valuemax": last,
            "aria-valuenow": current.unwrap_or(0),
            "aria-valuetext": spoken,
            onresize: move |event| {
                if let Ok(measured) = event.get_border_box_size() {
                    size.set((measured.width.max(1.0), measured.height.max(1.0)));
                }
            },
            onpointermove: follow,
            onpointerdown: follow,
            // A finger leaves as it lifts, which is when the tooltip can first be seen.
            onpointerleave: move |event| {
                if event.pointer_type() != "touch" {
                    active.set(None);
                }
            },
            onfocus: move |_| active.set(active().or(Some(0))),
            onblur: move |_| active.set(None),
            onkeydown,
            ..name,
            {current.and_then(|index| stops.get(index)).map(|stop| tooltip(stop, has_cursor))}
        }
    }
}

fn tooltip(stop: &Stop, has_cursor: bool) -> Element {
    let x = short(stop.x);
    rsx! {
        if has_cursor {
            span { class: "a2ui-cursor", left: "{x}%" }
        }
        for (series, down) in stop.readings.iter().filter_map(|reading| reading.series.zip(reading.down)) {
            span { class: "a2ui-marker", "data-series": series, left: "{x}%", top: "{short(down)}%" }
        }
        // Shifted by its own share, it stays inside the plot at either edge.
        div { class: "a2ui-tooltip", "data-below": (stop.y < 50.0).then_some(""), left: "{x}%", transform: "translateX(-{x}%)",
            strong { "{stop.label}" }
            for reading in &stop.readings {
                div {
                    {reading.series.map(swatch)}
                    span { "{reading.name}" }
                    b { "{reading.text}" }
                }
            }
        }
    }
}
