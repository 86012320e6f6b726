//! Numbers and money in US English.

#[derive(Clone, Copy)]
pub(super) struct Style {
    decimals: Option<usize>,
    grouping: bool,
}

impl Style {
    pub fn new(decimals: Option<f64>, grouping: Option<bool>) -> Self {
        Self {
            decimals: decimals.map(|count| count.clamp(0.0, 20.0) as usize),
            grouping: grouping.unwrap_or(true),
        }
    }
}

pub(super) fn format(value: f64, style: Style, symbol: &str) -> String {
    let places = style.decimals.unwrap_or(3);
    let digits = round(value.abs(), places);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let fraction = if style.decimals.is_some() { fraction } else { fraction.trim_end_matches('0') };

    let mut text = String::from(if value < 0.0 { "-" } else { "" }) + symbol;
    for (at, digit) in whole.chars().enumerate() {
        if style.grouping && at > 0 && (whole.len() - at) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    if !fraction.is_empty() {
        text.push('.');
    }
    text + fraction
}

/// The digits of `value` to `places` decimals, without the point. Rounding works on the shortest
/// decimal form, halves going up, so that 1.005 gives 1.01 as its writer expects.
fn round(value: f64, places: usize) -> String {
    let shortest = value.to_string();
    let (whole, fraction) = shortest.split_once('.').unwrap_or((&shortest, ""));
    let kept = fraction.chars().chain(std::iter::repeat('0')).take(places);
    let digits: String = whole.chars().chain(kept).collect();
    if fraction.chars().nth(places).is_none_or(|next| next < '5') {
        return digits;
    }
    let mut head = digits.trim_end_matches('9').to_owned();
    let zeros = "0".repeat(digits.len() - head.len());
    let raised = head.pop().map_or('1', |digit| char::from(digit as u8 + 1));
    format!("{head}{raised}{zeros}")
}

pub(super) fn currency_symbol(code: &str) -> String {
    let code = code.trim().to_ascii_uppercase();
    let symbol = match code.as_str() {
        "" => "",
        "USD" => "$",
        "EUR" => "€",
        "GBP" => "£",
        "JPY" => "¥",
        "INR" => "₹",
        "KRW" => "₩",
        "CNY" => "CN¥",
        "CAD" => "CA$",
        "AUD" => "A$",
        "BRL" => "R$",
        "MXN" => "MX$",
        _ => return code + "\u{a0}",
    };
    symbol.into()
}
