use dioxus::prelude::*;
use foldhash::HashSet;

use super::{
    Drawing, MOST_SERIES,
    axes::{Axes, Labels, x_tick},
    data::{Style, expect_field, naming_field, number, numeric_fields},
    dot,
    explorer::{Pick, Reading, Stop},
    range_in_words,
    scale::{Scale, extent},
    stretched,
};
use crate::{
    Cx,
    components::extended::lists::{afford, field, heading, label, with_items},
    extended::ScatterChart,
};

/// Past this many points, one is kept of those that would cover one another.
const ALL_DRAWN: usize = 2_000;
/// The size of the cells in which points count as covering one another, in percent.
const CELL: f64 = 1.25;

struct Point {
    row: usize,
    x: f64,
    y: f64,
}

pub fn scatter_chart(props: &ScatterChart, cx: Cx) -> Element {
    let style = Style::plain(cx);
    let chart = with_items(cx, &props.data, |rows| {
        afford(cx, rows.len() * 3, rows.len().min(500))?;
        let given = [&props.x_key, &props.y_key, &props.group_key].map(Option::as_deref);
        given.iter().flatten().for_each(|key| expect_field(rows, key, cx));
        let mut spare = numeric_fields(rows, None).into_iter().filter(|key| !given.contains(&Some(key)));
        let [x_key, y_key] =
            [&props.x_key, &props.y_key].map(|key| key.clone().or_else(|| spare.next()).unwrap_or_default());

        let points = rows.iter().enumerate().filter_map(|(index, row)| {
            Some(Point { row: index, x: number(row, &x_key)?, y: number(row, &y_key)? })
        });
        let mut points: Vec<Point> = points.collect();
        let [xs, ys] = [|point: &Point| point.x, |point: &Point| point.y]
            .map(|of| extent(points.iter().map(of)).unwrap_or_default());
        let (x, y) = (Scale::covering(xs, 6, false), Scale::covering(ys, 5, false));
        if points.len() > ALL_DRAWN {
            let mut extremes = vec![(0, xs.0), (0, xs.1), (1, ys.0), (1, ys.1)];
            let mut taken = HashSet::default();
            points.retain(|point| {
                let found = extremes
                    .extract_if(.., |(axis, value)| *value == if *axis == 0 { point.x } else { point.y });
                (found.count() > 0)
                    | taken.insert(((x.along(point.x) / CELL) as u8, (y.along(point.y) / CELL) as u8))
            });
        }
        points.sort_by(|a, b| a.x.total_cmp(&b.x));

        let text = |point: &Point, key: Option<&str>| field(rows.get(point.row)?, key?).map(label);
        let name_key = naming_field(rows).filter(|key| *key != x_key && *key != y_key);
        let (x_name, y_name) = (heading(&x_key), heading(&y_key));
        let mut groups = Groups::default();
        let stops = points.iter().map(|point| {
            let (along, down) = (x.along(point.x), y.down(point.y));
            let series = groups.add(text(point, props.group_key.as_deref()), dot(along, down), cx);
            let readings = vec![
                Reading { series: None, name: x_name.clone(), text: style.write(point.x), down: None },
                Reading {
                    series: Some(series),
                    name: y_name.clone(),
                    text: style.write(point.y),
                    down: Some(down),
                },
            ];
            Stop { x: along, y: down, label: text(point, name_key.as_deref()).unwrap_or_default(), readings }
        });
        let stops = stops.collect();

        let (legend, paths): (Vec<String>, Vec<String>) = groups.0.into_iter().unzip();
        let legend = if props.group_key.is_some() { legend } else { Vec::new() };
        let paths = paths.into_iter().enumerate();
        let ranges = [(&x_name, xs), (&y_name, ys)]
            .map(|(name, (low, high))| range_in_words(name, &style.write(low), &style.write(high), cx));
        let drawing = Drawing {
            kind: "Scatter chart",
            marks: stretched(
                paths.map(|(series, d)| rsx! { path { class: "a2ui-dots", "data-series": series, d } }),
            ),
            stops,
            pick: Pick::Point,
            summary: ranges.join(" "),
        };
        let label = |index: usize| {
            let tick = x.ticks().nth(index).unwrap_or_default();
            (x_tick(tick, x, &style), x.along(tick))
        };
        let (title, x) = (
            cx.optional(&props.title).unwrap_or_default(),
            Labels { count: x.ticks().count(), label: &label },
        );
        Some(Axes { title, legend, x, y, style: &style, names: Some((x_name, y_name)) }.around(drawing, cx))
    });
    chart.unwrap_or_else(VNode::empty)
}

/// Each group's name and the path of its dots.
#[derive(Default)]
struct Groups(Vec<(String, String)>);

impl Groups {
    /// Gives the group's index. Those that there are no colours left for share the last.
    fn add(&mut self, name: Option<String>, dot: String, cx: Cx) -> usize {
        let name = name.unwrap_or_else(|| cx.word("Other"));
        let index = self.0.iter().position(|(known, _)| *known == name).unwrap_or(self.0.len());
        if index == self.0.len() && index < MOST_SERIES {
            self.0.push((if index + 1 < MOST_SERIES { name } else { cx.word("Other") }, String::new()));
        }
        let index = index.min(MOST_SERIES - 1);
        if let Some((_, path)) = self.0.get_mut(index) {
            *path += &dot;
        }
        index
    }
}
