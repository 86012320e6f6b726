//! The Basic functions that make text.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::{Functions, date, number};
use crate::{Dynamic, Scope, compile::Context, expr::FormatString};

pub(super) fn register(functions: &mut Functions) {
    functions.add("formatString", format_string);
    functions.add("formatNumber", format_number);
    functions.add("formatCurrency", format_currency);
    functions.add("formatDate", format_date);
    functions.add("pluralize", pluralize);
}

/// Fills each `${…}` in the text with a path's value or a call's result.
#[derive(Deserialize, JsonSchema)]
struct Interpolation {
    #[schemars(with = "Dynamic<String>")]
    value: Format,
}

enum Format {
    Compiled(FormatString),
    FromData(Dynamic<String>),
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Dynamic::<String>::deserialize(deserializer)?;
        match value.literal().and_then(Value::as_str) {
            Some(text) => FormatString::compile(text).map(Self::Compiled).map_err(D::Error::custom),
            None => Ok(Self::FromData(value)),
        }
    }
}

fn format_string(args: &Interpolation, scope: &Scope) -> Result<String, String> {
    match &args.value {
        Format::Compiled(format) => format.render(scope),
        Format::FromData(_) if scope.in_data_format => {
            Err("a format string from the data model cannot use another".into())
        }
        Format::FromData(text) => {
            let text = scope.get(text);
            let context = Context::new(scope.surface.catalog.functions.clone(), *scope.limits());
            let (format, _) = context.run(|| FormatString::compile(&text));
            let mut inner = *scope;
            inner.in_data_format = true;
            // The parser's own words would quote the data.
            format.map_err(|_| "the bound text is not a valid format string")?.render(&inner)
        }
    }
}

/// Formats a number.
#[derive(Deserialize, JsonSchema)]
struct Number {
    value: Dynamic<f64>,
    /// Digits after the point. Up to three if absent.
    decimals: Option<Dynamic<f64>>,
    /// Whether to separate thousands. True if absent.
    grouping: Option<Dynamic<bool>>,
}

fn format_number(args: &Number, scope: &Scope) -> String {
    let style = number::Style::new(scope.optional(&args.decimals), scope.optional(&args.grouping));
    scope.try_get(&args.value).map(|value| number::format(value, style, "")).unwrap_or_default()
}

/// Formats an amount of money.
#[derive(Deserialize, JsonSchema)]
struct Currency {
    value: Dynamic<f64>,
    /// An ISO 4217 code, such as USD.
    currency: Dynamic<String>,
    /// Digits after the point. Two if absent.
    decimals: Option<Dynamic<f64>>,
    /// Whether to separate thousands. True if absent.
    grouping: Option<Dynamic<bool>>,
}

fn format_currency(args: &Currency, scope: &Scope) -> String {
    let style =
        number::Style::new(scope.optional(&args.decimals).or(Some(2.0)), scope.optional(&args.grouping));
    let symbol = number::currency_symbol(&scope.get(&args.currency));
    scope.try_get(&args.value).map(|value| number::format(value, style, &symbol)).unwrap_or_default()
}

/// Formats an ISO 8601 date or date and time.
#[derive(Deserialize, JsonSchema)]
struct Date {
    #[schemars(with = "Dynamic<Value>")]
    value: Dynamic<String>,
    /// A Unicode TR35 pattern, such as `EEE, MMM d 'at' h:mm a`.
    format: Dynamic<String>,
}

fn format_date(args: &Date, scope: &Scope) -> String {
    date::format(&scope.get(&args.value), &scope.get(&args.format)).unwrap_or_default()
}

/// Picks the text for a count's plural category. The count is not inserted.
#[derive(Deserialize, JsonSchema)]
struct Plural {
    value: Dynamic<f64>,
    zero: Option<Dynamic<String>>,
    one: Option<Dynamic<String>>,
    two: Option<Dynamic<String>>,
    #[expect(dead_code, reason = "English has no such category")]
    few: Option<Dynamic<String>>,
    #[expect(dead_code, reason = "English has no such category")]
    many: Option<Dynamic<String>>,
    other: Dynamic<String>,
}

fn pluralize(args: &Plural, scope: &Scope) -> String {
    let form = match scope.try_get(&args.value) {
        Some(0.0) => &args.zero,
        Some(1.0 | -1.0) => &args.one,
        Some(2.0) => &args.two,
        _ => &None,
    };
    scope.get(form.as_ref().unwrap_or(&args.other))
}
