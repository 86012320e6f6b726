//! The Basic functions that make text.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::Functions;
use crate::{
    Dynamic, Scope, catalog::Choice, compile::with_context, expr::FormatString, locale::NumberStyle,
};

/// What a byte of a pattern costs to parse, and a question to the locale data to answer.
const PARSE_STEPS: usize = 32;
const LOCALE_STEPS: usize = 256;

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
    FromData(Dynamic<String>, Choice),
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Dynamic::<String>::deserialize(deserializer)?;
        match value.literal().and_then(Value::as_str) {
            Some(text) => FormatString::compile(text).map(Self::Compiled).map_err(D::Error::custom),
            None => Ok(Self::FromData(value, with_context(|context| context.enclosing_choice))),
        }
    }
}

fn format_string(args: &Interpolation, scope: &Scope) -> Result<String, String> {
    match &args.value {
        Format::Compiled(format) => format.render(scope),
        Format::FromData(..) if scope.in_data_format => {
            Err("a format string from the data model cannot use another".into())
        }
        Format::FromData(text, choice) => {
            let text = scope.get(text);
            scope.spend(PARSE_STEPS * text.len()).ok_or("its text is too long")?;
            let mut context = scope.surface.context();
            context.enclosing_choice = *choice;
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
    let style = NumberStyle::new(scope.optional(&args.decimals), scope.optional(&args.grouping));
    scope.try_get(&args.value).map(|value| scope.locale().number(value, style, None)).unwrap_or_default()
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
        NumberStyle::new(scope.optional(&args.decimals).or(Some(2.0)), scope.optional(&args.grouping));
    let currency = scope.get(&args.currency);
    scope
        .try_get(&args.value)
        .map(|value| scope.locale().number(value, style, Some(&currency)))
        .unwrap_or_default()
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
    let (iso, pattern) = (scope.get(&args.value), scope.get(&args.format));
    scope
        .spend(LOCALE_STEPS + PARSE_STEPS * pattern.len())
        .and_then(|()| scope.locale().date(&iso, &pattern))
        .unwrap_or_default()
}

/// Picks the text for a count's plural category. The count is not inserted.
#[derive(Deserialize, JsonSchema)]
struct Plural {
    value: Dynamic<f64>,
    zero: Option<Dynamic<String>>,
    one: Option<Dynamic<String>>,
    two: Option<Dynamic<String>>,
    few: Option<Dynamic<String>>,
    many: Option<Dynamic<String>>,
    other: Dynamic<String>,
}

fn pluralize(args: &Plural, scope: &Scope) -> String {
    let form = |category: &str| match category {
        "zero" => args.zero.as_ref(),
        "one" => args.one.as_ref(),
        "two" => args.two.as_ref(),
        "few" => args.few.as_ref(),
        "many" => args.many.as_ref(),
        _ => None,
    };
    let chosen = scope.try_get(&args.value).and_then(|count| {
        let exact =
            [(0.0, "zero"), (1.0, "one"), (2.0, "two")].into_iter().find(|(number, _)| *number == count);
        exact
            .and_then(|(_, name)| form(name))
            .or_else(|| scope.spend(LOCALE_STEPS).and_then(|()| form(&scope.locale().plural_category(count))))
    });
    scope.get(chosen.unwrap_or(&args.other))
}
