//! Reads rows as series of numbers, and writes those numbers as text.

use serde_json::Value;

use super::{
    MOST_SERIES,
    explorer::Reading,
    range_in_words,
    scale::{Scale, extent},
};
use crate::{
    Bindable, Cx, Locale, ProblemCode,
    components::extended::lists::{afford, at_most, field, fields, heading, label, report},
    extended::{NumberFormat, Series},
};

/// Values are held to this, so that sums and differences of them stay finite.
const LARGEST: f64 = 1e300;

pub fn number(row: &Value, key: &str) -> Option<f64> {
    f64::from_json(field(row, key)?).map(|value| value.clamp(-LARGEST, LARGEST))
}

/// The field that names rows: the first with no number, or else the first of several.
pub fn naming_field(rows: &[Value]) -> Option<String> {
    let all = named_fields(rows);
    all.iter().find(|key| !has_number(rows, key)).or(all.first().filter(|_| all.len() > 1)).cloned()
}

/// The fields with numbers in them, apart from `except`.
pub fn numeric_fields(rows: &[Value], except: Option<&str>) -> Vec<String> {
    named_fields(rows)
        .into_iter()
        .filter(|key| Some(key.as_str()) != except && has_number(rows, key))
        .collect()
}

fn has_number(rows: &[Value], key: &str) -> bool {
    rows.iter().take(100).any(|row| number(row, key).is_some())
}

fn named_fields(rows: &[Value]) -> Vec<String> {
    fields(rows).into_iter().filter(|key| key != "id").collect()
}

/// Reports a field that the agent named but no row has.
pub fn expect_field(rows: &[Value], key: &str, cx: Cx) {
    if !rows.is_empty() && rows.iter().all(|row| row.get(key).or(field(row, key)).is_none()) {
        report(cx, ProblemCode::ValidationFailed, &format!("plots the field `{key:.120}`, which no row has"));
    }
}

/// A row's name, or its position if it has none.
pub fn row_label(rows: &[Value], index: usize, key: Option<&str>, locale: &Locale) -> String {
    match key.and_then(|key| field(rows.get(index)?, key)) {
        Some(value) => label(value),
        None => locale.format_number(index as f64 + 1.0),
    }
}

/// Several series over the same rows.
pub struct Dataset {
    pub x_key: Option<String>,
    pub names: Vec<String>,
    pub columns: Vec<Vec<Option<f64>>>,
}

impl Dataset {
    /// Gives `None` if that cannot be afforded.
    pub fn read(rows: &[Value], x_key: Option<&str>, series: &[Series], cx: Cx) -> Option<Self> {
        let is_plotted = |key: &String| series.iter().any(|series| series.key == *key);
        let named_x = x_key;
        let x_key = x_key.map(String::from).or_else(|| naming_field(rows).filter(|key| !is_plotted(key)));
        let mut keys: Vec<(String, Option<String>)> = match series {
            [] => numeric_fields(rows, x_key.as_deref()).into_iter().map(|key| (key, None)).collect(),
            _ => series.iter().map(|series| (series.key.clone(), cx.optional(&series.label))).collect(),
        };
        keys.truncate(at_most(cx, keys.len(), MOST_SERIES, "series"));
        afford(cx, rows.len() * (keys.len() + 1), (rows.len() * (keys.len() + 1)).min(500))?;
        keys.iter().map(|(key, _)| key.as_str()).chain(named_x).for_each(|key| expect_field(rows, key, cx));
        Some(Self {
            x_key,
            columns: keys.iter().map(|(key, _)| rows.iter().map(|row| number(row, key)).collect()).collect(),
            names: keys.into_iter().map(|(key, name)| name.unwrap_or_else(|| heading(&key))).collect(),
        })
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.columns.iter().flatten().flatten().copied()
    }

    /// Each series that has a value in this row, and that value.
    pub fn row(&self, index: usize) -> impl Iterator<Item = (usize, f64)> {
        self.columns
            .iter()
            .enumerate()
            .filter_map(move |(series, values)| Some((series, (*values.get(index)?)?)))
    }

    /// `down` says where a value is marked, if it is.
    pub fn readings(&self, index: usize, style: &Style, down: impl Fn(f64) -> Option<f64>) -> Vec<Reading> {
        let reading = |(series, value): (usize, f64)| Reading {
            series: Some(series),
            name: self.names.get(series).cloned().unwrap_or_default(),
            text: style.write(value),
            down: down(value),
        };
        self.row(index).map(reading).collect()
    }

    pub fn summary(&self, style: &Style, cx: Cx) -> String {
        let ranges = self.names.iter().zip(&self.columns).filter_map(|(name, values)| {
            let (low, high) = extent(values.iter().flatten().copied())?;
            Some(range_in_words(name, &style.write(low), &style.write(high), cx))
        });
        ranges.collect::<Vec<_>>().join(" ")
    }
}

/// How a chart writes its numbers.
pub struct Style<'a> {
    format: NumberFormat,
    currency: Option<&'a str>,
    pub locale: Locale,
    cx: Cx,
}

impl<'a> Style<'a> {
    pub fn new(format: NumberFormat, currency: Option<&'a str>, cx: Cx) -> Self {
        Self { format, currency, locale: cx.locale(), cx }
    }

    pub fn plain(cx: Cx) -> Self {
        Self::new(NumberFormat::Number, None, cx)
    }

    pub fn write(&self, value: f64) -> String {
        let is_round = value.fract() == 0.0 && self.format != NumberFormat::Percent;
        self.format.write(value, is_round.then_some(0), self.currency, &self.locale)
    }

    /// A tick with just the decimals that its scale needs, and shortened as in 20K.
    pub fn tick(&self, value: f64, scale: Scale) -> String {
        let is_percent = self.format == NumberFormat::Percent;
        let step = scale.step * if is_percent { 100.0 } else { 1.0 };
        let units = [(1e12, 1e12, "T"), (1e9, 1e9, "B"), (1e6, 1e6, "M"), (1e4, 1e3, "K")];
        let (_, unit, suffix) = units
            .into_iter()
            .find(|(from, unit, _)| {
                !is_percent && (*from..1e15).contains(&scale.size()) && step >= unit / 100.0
            })
            .filter(|_| value != 0.0)
            .unwrap_or((0.0, 1.0, ""));
        if value != 0.0 && !(1e-6..1e15).contains(&scale.size()) {
            let rounded: f64 = format!("{value:.9e}").parse().unwrap_or(value);
            return format!("{rounded:e}");
        }
        let decimals = if value == 0.0 { 0.0 } else { (-(step / unit).log10() - 1e-9).ceil() };
        let mut text = self.format.write(value / unit, Some(decimals as u8), self.currency, &self.locale);
        if let Some((at, digit)) =
            text.char_indices().rfind(|(_, char)| char.is_numeric() && !suffix.is_empty())
        {
            text.insert_str(at + digit.len_utf8(), &self.cx.word(suffix));
        }
        text
    }
}
