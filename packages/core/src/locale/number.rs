use std::{iter, sync::Arc};

use super::{Locale, cldr};

/// Shows every digit in order, each group separator, and the decimal separator.
const SAMPLE: &str = "1234567890.25";

#[derive(Clone, Copy)]
pub(crate) struct NumberStyle {
    decimals: Option<usize>,
    grouping: bool,
}

impl NumberStyle {
    pub fn new(decimals: Option<f64>, grouping: Option<bool>) -> Self {
        Self {
            decimals: decimals.map(|count| count.clamp(0.0, 20.0) as usize),
            grouping: grouping.unwrap_or(true),
        }
    }
}

/// How a language writes a number or an amount of one currency, read off formatted samples.
/// Formatting from this is far faster than calling into the browser for each number.
pub(super) struct Shape {
    /// What stands before and after the digits.
    positive: (String, String),
    negative: (String, String),
    /// 1 to 9, then 0.
    digits: Vec<char>,
    decimal: String,
    group: String,
    /// The digits in the last group, and in each before it.
    group_sizes: (usize, usize),
    /// The fewest whole digits that are grouped.
    grouped_from: usize,
}

impl Locale {
    /// A number as `formatNumber` writes it by default.
    pub fn format_number(&self, value: f64) -> String {
        self.number(value, NumberStyle::new(None, None), None)
    }

    pub(crate) fn number(&self, value: f64, style: NumberStyle, currency: Option<&str>) -> String {
        let shape = self.shape(currency);
        let places = style.decimals.unwrap_or(3);
        let rounded = round(value.abs(), places);
        let (whole, fraction) = rounded.split_at(rounded.len() - places);
        let fraction = if style.decimals.is_some() { fraction } else { fraction.trim_end_matches('0') };

        let (before, after) = if value < 0.0 { &shape.negative } else { &shape.positive };
        let (last_size, size) = shape.group_sizes;
        let is_grouped = style.grouping && whole.len() >= shape.grouped_from;
        let mut text = String::with_capacity(32) + before;
        for (at, digit) in whole.chars().enumerate() {
            let to_last_group = (whole.len() - at).checked_sub(last_size);
            if is_grouped && at > 0 && to_last_group.is_some_and(|count| count.is_multiple_of(size)) {
                text += &shape.group;
            }
            text.push(shape.digit(digit));
        }
        if !fraction.is_empty() {
            text += &shape.decimal;
            text.extend(fraction.chars().map(|digit| shape.digit(digit)));
        }
        text + after
    }

    /// `text` with its ASCII digits in the language's own.
    pub(super) fn digits(&self, text: &str) -> String {
        let shape = self.shape(None);
        text.chars().map(|char| shape.digit(char)).collect()
    }

    fn shape(&self, currency: Option<&str>) -> Arc<Shape> {
        let code = currency.and_then(|code| <[u8; 3]>::try_from(code.trim().as_bytes()).ok());
        let code = code
            .filter(|code| code.iter().all(u8::is_ascii_alphabetic))
            .map(|code| code.map(|letter| letter.to_ascii_uppercase()));
        self.language.shapes.get(code.unwrap_or_default(), || {
            let currency = code.as_ref().and_then(|code| str::from_utf8(code).ok());
            // A currency with no minor unit shows no decimal separator.
            let decimal = code.map_or(".".into(), |_| self.shape(None).decimal.clone());
            Arc::new(Shape::read(
                |number| cldr::number(self.tag(), number, currency).unwrap_or_else(|| number.into()),
                decimal,
            ))
        })
    }
}

impl Shape {
    fn read(format: impl Fn(&str) -> String, decimal: String) -> Self {
        let sample = format(SAMPLE);
        let digits: Vec<char> = sample.chars().filter(|char| char.is_numeric()).take(10).collect();
        let is_digit = |char: char| digits.contains(&char);
        let affixes = |text: &str| {
            let (before, after) = (text.split(is_digit).next(), text.rsplit(is_digit).next());
            (before.unwrap_or_default().to_owned(), after.unwrap_or_default().to_owned())
        };
        let runs = |text: &str| {
            text.split(|char| !is_digit(char))
                .map(|run| run.chars().count())
                .filter(|&size| size > 0)
                .collect::<Vec<_>>()
        };

        let mut sizes = runs(&sample);
        let mut separators: Vec<&str> = sample
            .trim_matches(|char| !is_digit(char))
            .split(is_digit)
            .filter(|gap| !gap.is_empty())
            .collect();
        let has_fraction = sizes.iter().sum::<usize>() > digits.len();
        let shown_decimal = separators.pop_if(|_| has_fraction).inspect(|_| _ = sizes.pop());
        let (last_size, size) = (sizes.pop().unwrap_or(3), sizes.pop().unwrap_or(3));
        let groups_thousands = runs(&format("1234")).first() == Some(&1);
        Self {
            positive: affixes(&sample),
            negative: affixes(&format(&format!("-{SAMPLE}"))),
            decimal: shown_decimal.map_or(decimal, String::from),
            group: separators.first().copied().unwrap_or_default().into(),
            group_sizes: (last_size, size),
            grouped_from: if groups_thousands { 4 } else { 5 },
            digits: digits.clone(),
        }
    }

    fn digit(&self, ascii: char) -> char {
        ascii
            .to_digit(10)
            .and_then(|value| self.digits.get((value as usize + 9) % 10))
            .copied()
            .unwrap_or(ascii)
    }
}

/// The digits of `value` to `places` decimals, without the point. Rounding works on the shortest
/// decimal form, halves going up, so that 1.005 gives 1.01 as its writer expects.
fn round(value: f64, places: usize) -> String {
    let mut digits = value.to_string();
    let point = digits.find('.').inspect(|&point| _ = digits.remove(point)).unwrap_or(digits.len());
    let length = point + places;
    let rounds_up = digits.as_bytes().get(length).is_some_and(|&next| next >= b'5');
    digits.truncate(length);
    let mut length = length;
    if rounds_up {
        digits.truncate(digits.trim_end_matches('9').len());
        length += usize::from(digits.is_empty());
        let raised = digits.pop().map_or('1', |digit| char::from(digit as u8 + 1));
        digits.push(raised);
    }
    digits.extend(iter::repeat_n('0', length - digits.len()));
    digits
}
