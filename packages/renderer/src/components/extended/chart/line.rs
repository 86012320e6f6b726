use dioxus::prelude::*;
use serde_json::Value;

use super::{
    Drawing,
    axes::{Axes, Labels, x_tick},
    data::{Dataset, Style, number, row_label},
    dot,
    explorer::{Pick, Stop},
    scale::{Scale, extent, peaks},
    short, stretched,
};
use crate::{
    Cx,
    components::extended::lists::with_items,
    extended::{LineChart, SparkLineChart},
};

/// Into how many runs a long series is cut, which is about one for every other pixel.
const BUCKETS: usize = 300;

pub fn line_chart(props: &LineChart, cx: Cx) -> Element {
    let style = Style::new(props.format, props.currency.as_deref(), cx);
    let chart = with_items(cx, &props.data, |rows| {
        let mut data = Dataset::read(rows, props.x_key.as_deref(), &props.series, cx)?;
        let (low, high) = extent(data.values()).unwrap_or_default();
        // A line may leave zero out where that would flatten it. An area is read from zero.
        let keeps_zero = props.area || high - low >= 0.5 * high.abs().max(low.abs());
        let range = if keeps_zero { (low.min(0.0), high.max(0.0)) } else { (low, high) };
        let y = Scale::covering(range, 5, data.values().all(|value| value.fract() == 0.0));

        let x = Positions::of(rows, &mut data);
        let name = |index: usize| row_label(rows, x.row(index), data.x_key.as_deref(), &style.locale);
        let floor = props.area.then(|| y.down(0.0));
        let drawing = draw(&data, &x, &|value| y.down(value), floor, &name, &style, cx);

        let ticks: Vec<f64> = x.scale.iter().flat_map(|scale| scale.ticks()).collect();
        let label = |index: usize| match x.scale.zip(ticks.get(index)) {
            Some((scale, &tick)) => (x_tick(tick, scale, &Style::plain(cx)), scale.along(tick)),
            None => (name(index), x.along(index)),
        };
        let x = Labels { count: if ticks.is_empty() { rows.len() } else { ticks.len() }, label: &label };
        let title = cx.optional(&props.title).unwrap_or_default();
        Some(Axes { title, legend: data.names.clone(), x, y, style: &style, names: None }.around(drawing, cx))
    });
    chart.unwrap_or_else(VNode::empty)
}

pub fn spark_line_chart(props: &SparkLineChart, cx: Cx) -> Element {
    let chart = with_items(cx, &props.data, |rows| {
        let (data, style) = (Dataset::read(rows, None, &[], cx)?, Style::plain(cx));
        let (low, high) = extent(data.values()).unwrap_or_default();
        let down = |value: f64| if high > low { (high - value) / (high - low) * 100.0 } else { 50.0 };
        let name = |index: usize| row_label(rows, index, data.x_key.as_deref(), &style.locale);
        let drawing = draw(&data, &Positions::even(rows.len()), &down, Some(100.0), &name, &style, cx);
        let title = cx.optional(&props.label).unwrap_or_default();
        Some(rsx! { div { class: "a2ui-spark", dir: "ltr", {drawing.plot(&title, cx)} } })
    });
    chart.unwrap_or_else(VNode::empty)
}

/// Where the rows stand along the x axis.
struct Positions {
    count: usize,
    /// Where x is a number: its scale, and each row's index and number, in order of that.
    scale: Option<Scale>,
    sorted: Vec<(usize, f64)>,
}

impl Positions {
    fn even(count: usize) -> Self {
        Self { count, scale: None, sorted: Vec::new() }
    }

    /// Numbers stand by their value, and `data` is put in their order. Anything else is evenly spaced.
    fn of(rows: &[Value], data: &mut Dataset) -> Self {
        let numbers =
            rows.iter().enumerate().map(|(index, row)| Some((index, number(row, data.x_key.as_ref()?)?)));
        let Some(mut sorted) = numbers.collect::<Option<Vec<_>>>().filter(|all| all.len() > 1) else {
            return Self::even(rows.len());
        };
        sorted.sort_by(|a, b| a.1.total_cmp(&b.1));
        for values in &mut data.columns {
            *values = sorted.iter().map(|(index, _)| *values.get(*index)?).collect();
        }
        let xs = || sorted.iter().map(|(_, x)| *x);
        let scale = Scale::covering(extent(xs()).unwrap_or_default(), 8, xs().all(|x| x.fract() == 0.0));
        Self { count: rows.len(), scale: Some(scale), sorted }
    }

    fn row(&self, index: usize) -> usize {
        self.sorted.get(index).map_or(index, |(row, _)| *row)
    }

    fn along(&self, index: usize) -> f64 {
        match self.scale.zip(self.sorted.get(index)) {
            Some((scale, (_, x))) => scale.along(*x),
            None if self.count > 1 => index as f64 / (self.count - 1) as f64 * 100.0,
            None => 50.0,
        }
    }
}

/// With a `floor`, the space between it and each line is filled.
fn draw(
    data: &Dataset,
    x: &Positions,
    down: &dyn Fn(f64) -> f64,
    floor: Option<f64>,
    name: &dyn Fn(usize) -> String,
    style: &Style,
    cx: Cx,
) -> Drawing {
    let columns: Vec<&[Option<f64>]> = data.columns.iter().map(Vec::as_slice).collect();
    let kept = peaks(x.count, &columns, (BUCKETS / columns.len().max(1)).max(40));
    let paths = columns.iter().enumerate().map(|(series, values)| {
        let points: Vec<Option<(f64, f64)>> = kept
            .iter()
            .map(|&index| Some((short(x.along(index)), short(down((*values.get(index)?)?)))))
            .collect();
        let [mut line, mut area, mut dots] = [const { String::new() }; 3];
        // A missing value breaks the line, and a point with no neighbour is a dot.
        for run in points.split(Option::is_none) {
            let steps =
                || run.iter().flatten().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join("L");
            match *run {
                [Some((x, y))] => dots += &dot(x, y),
                [Some((first, _)), .., Some((last, _))] => {
                    line += &format!("M{}", steps());
                    area.extend(
                        floor.map(short).map(|floor| format!("M{first},{floor}L{}L{last},{floor}Z", steps())),
                    );
                }
                _ => {}
            }
        }
        rsx! {
            g { "data-series": series,
                for (class, d) in [("a2ui-area", area), ("a2ui-line", line), ("a2ui-dots", dots)] {
                    if !d.is_empty() {
                        path { class, d }
                    }
                }
            }
        }
    });
    let stops = kept.iter().filter_map(|&index| {
        let readings = data.readings(index, style, |value| Some(down(value)));
        Some(Stop { x: x.along(index), y: readings.first()?.down?, label: name(index), readings })
    });
    Drawing {
        kind: "Line chart",
        marks: stretched(paths),
        stops: stops.collect(),
        pick: Pick::Column,
        summary: data.summary(style, cx),
    }
}
