//! How a column reads, shows and sorts its field.

use std::cmp::Ordering;

use dioxus::prelude::*;
use serde_json::Value;

use crate::{
    Bindable, Cx, Locale,
    components::{
        extended::lists::{field, fields, heading, holds_numbers, label},
        icon::outline,
    },
    extended::{ColumnType, NumberFormat, TableColumn},
};

/// Text of up to this many characters never wraps: the table scrolls sooner.
const SHORT: usize = 16;

pub struct Column {
    pub heading: String,
    pub is_numeric: bool,
    given: TableColumn,
}

impl Column {
    /// The `given` columns, or else one for each field. Rows that are lists fill them in order.
    pub fn all(mut given: Vec<TableColumn>, rows: &[Value], most: usize) -> Vec<Self> {
        if given.is_empty() {
            given = fields(rows).iter().take(most).map(|key| TableColumn::of(key)).collect();
        }
        let columns = given.into_iter().enumerate().map(|(index, mut given)| {
            let heading =
                given.label.as_deref().map_or_else(|| heading(&given.key), |text| label(&text.into()));
            if rows.first().is_some_and(Value::is_array) {
                given.key = index.to_string();
            }
            let is_numeric = match given.kind {
                Some(kind) => matches!(kind, ColumnType::Number | ColumnType::Currency | ColumnType::Percent),
                None => holds_numbers(rows, &given.key),
            };
            Self { heading, is_numeric, given }
        });
        columns.collect()
    }

    /// A value that is not of the column's type shows as it is.
    pub fn cell(&self, row: &Value, locale: &Locale, cx: Cx) -> Element {
        let Some(value) = field(row, &self.given.key) else { return VNode::empty() };
        if cx.spend_on(value).is_none() {
            return VNode::empty();
        }
        let TableColumn { kind, currency, decimals, format, .. } = &self.given;
        let number = |style: NumberFormat| {
            Some(style.write(f64::from_json(value)?, *decimals, currency.as_deref(), locale))
        };
        let formatted = match kind {
            Some(ColumnType::Number) => number(NumberFormat::Number),
            Some(ColumnType::Currency) => number(NumberFormat::Currency),
            Some(ColumnType::Percent) => number(NumberFormat::Percent),
            Some(ColumnType::Date) => {
                let usual = if locale.tag() == "en-US" { "MMM d, y" } else { "d MMM y" };
                let pattern = format.as_deref().filter(|pattern| pattern.len() <= 100).unwrap_or(usual);
                value.as_str().and_then(|iso| locale.format_date(iso, pattern))
            }
            Some(ColumnType::Badge) => return rsx! { span { class: "a2ui-badge", {label(value)} } },
            Some(ColumnType::Boolean) | None if kind.is_some() || value.is_boolean() => {
                match bool::from_json(value) {
                    Some(is_true) => return mark(is_true, cx),
                    None => None,
                }
            }
            // With no type, a number may be a year or an id, which takes no separators.
            None if currency.is_some() || decimals.is_some() => number(NumberFormat::Number),
            _ => None,
        };
        let text = formatted.unwrap_or_else(|| text(value));
        rsx! { span { "data-long": text.chars().nth(SHORT).map(|_| ""), "{text}" } }
    }

    /// The rows' indexes in order of this column. Equal rows keep theirs, and empty cells go last.
    pub fn order(&self, rows: &[Value], is_descending: bool) -> Vec<usize> {
        let mut keyed: Vec<_> =
            rows.iter().map(|row| field(row, &self.given.key).map(Key::of)).enumerate().collect();
        keyed.sort_by(|(_, a), (_, b)| match (a, b) {
            (Some(a), Some(b)) if is_descending => b.compare(a),
            (Some(a), Some(b)) => a.compare(b),
            _ => a.is_none().cmp(&b.is_none()),
        });
        keyed.into_iter().map(|(index, _)| index).collect()
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        _ => String::from_json(value).unwrap_or_default(),
    }
}

fn mark(is_true: bool, cx: Cx) -> Element {
    let (word, icon) = if is_true { ("Yes", icondata_lu::LuCheck) } else { ("No", icondata_lu::LuMinus) };
    rsx! {
        span { class: "a2ui-icon", role: "img", "data-tone": is_true.then_some("success"), "aria-label": cx.word(word),
            {outline(icon)}
        }
    }
}

enum Key {
    Number(f64),
    Text(String),
}

impl Key {
    fn of(value: &Value) -> Self {
        // Agents often format amounts themselves, as in "$1,200".
        let amount =
            || value.as_str()?.trim_matches(['$', '€', '£', '¥', '%', ' ']).replace(',', "").parse().ok();
        let number = value.as_f64().or_else(amount).filter(|number: &f64| number.is_finite());
        number.map_or_else(|| Self::Text(label(value).to_lowercase()), Self::Number)
    }

    fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Number(_), Self::Text(_)) => Ordering::Less,
            (Self::Text(_), Self::Number(_)) => Ordering::Greater,
        }
    }
}
