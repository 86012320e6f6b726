//! The Basic functions that test values, combine tests, or act.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Effect, Functions, Validity};
use crate::{Bindable, Dynamic, Link, Pattern, Scope, data::lenient, expr::Expr};

pub(super) fn register(functions: &mut Functions) {
    functions.add("required", test(required));
    functions.add("regex", test(regex));
    functions.add("length", test(length));
    functions.add("numeric", test(numeric));
    functions.add("email", test(email));
    functions.add("and", |args: &And, scope| !has(false, &args.values, scope));
    functions.add("or", |args: &Or, scope| has(true, &args.values, scope));
    functions.add("not", |args: &Not, scope| !scope.get(&args.value));
    functions.add("openUrl", open_url);
}

fn test<A>(passes: fn(&A, &Scope) -> bool) -> impl Fn(&A, &Scope) -> Validity {
    move |args, scope| passes(args, scope).into()
}

/// Passes unless the value is missing, null, empty text or an empty list.
#[derive(Deserialize, JsonSchema)]
struct Required {
    #[schemars(with = "Value")]
    value: Dynamic<Value>,
}

fn required(args: &Required, scope: &Scope) -> bool {
    match &*scope.eval(&args.value.expr) {
        Value::Null => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        _ => true,
    }
}

/// Passes if the pattern matches somewhere in the text.
#[derive(Deserialize, JsonSchema)]
struct Regex {
    value: Dynamic<String>,
    pattern: Pattern,
}

fn regex(args: &Regex, scope: &Scope) -> bool {
    let text = scope.get(&args.value);
    scope.meter().and_then(|meter| args.pattern.is_match_within(&text, meter)).unwrap_or_default()
}

/// Passes if the text's length is within the bounds, inclusive.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("anyOf" = [{ "required": ["min"] }, { "required": ["max"] }]))]
struct Length {
    value: Dynamic<String>,
    #[serde(default, deserialize_with = "lenient")]
    min: Option<u64>,
    #[serde(default, deserialize_with = "lenient")]
    max: Option<u64>,
}

fn length(args: &Length, scope: &Scope) -> bool {
    let length = match &*scope.eval(&args.value.expr) {
        Value::Array(items) => items.len(),
        // What browsers count for `maxlength`, and so what the agent's own tests count.
        other => scope
            .spend_on(other)
            .and_then(|()| String::from_json(other))
            .map_or(0, |text| text.encode_utf16().count()),
    };
    is_within(length as u64, args.min, args.max)
}

/// Passes if the value is a number within the bounds, inclusive.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("anyOf" = [{ "required": ["min"] }, { "required": ["max"] }]))]
struct Numeric {
    value: Dynamic<f64>,
    #[serde(default, deserialize_with = "lenient")]
    min: Option<f64>,
    #[serde(default, deserialize_with = "lenient")]
    max: Option<f64>,
}

fn numeric(args: &Numeric, scope: &Scope) -> bool {
    scope.try_get(&args.value).is_some_and(|number| is_within(number, args.min, args.max))
}

fn is_within<T: PartialOrd>(value: T, min: Option<T>, max: Option<T>) -> bool {
    min.is_none_or(|min| value >= min) && max.is_none_or(|max| value <= max)
}

/// Passes if the text is an email address.
#[derive(Deserialize, JsonSchema)]
struct Email {
    value: Dynamic<String>,
}

fn email(args: &Email, scope: &Scope) -> bool {
    let made_of = |text: &str, marks: &str| {
        !text.is_empty() && text.chars().all(|char| char.is_ascii_alphanumeric() || marks.contains(char))
    };
    let address = scope.get(&args.value);
    let parts = address.split_once('@').and_then(|(user, domain)| Some((user, domain.rsplit_once('.')?)));
    parts.is_some_and(|(user, (host, ending))| {
        made_of(user, "._%+-'")
            && made_of(host, ".-")
            && ending.len() >= 2
            && ending.chars().all(|char| char.is_ascii_alphabetic())
    })
}

/// True if every value is.
#[derive(Deserialize, JsonSchema)]
struct And {
    #[schemars(with = "Vec<Dynamic<bool>>", length(min = 2))]
    values: Dynamic<Vec<Value>>,
}

/// True if any value is.
#[derive(Deserialize, JsonSchema)]
struct Or {
    #[schemars(with = "Vec<Dynamic<bool>>", length(min = 2))]
    values: Dynamic<Vec<Value>>,
}

/// Stops at the first, since the rest cannot matter until that one changes.
fn has(wanted: bool, values: &Dynamic<Vec<Value>>, scope: &Scope) -> bool {
    let is_wanted = |value: &Value| bool::from_json(value).unwrap_or_default() == wanted;
    match &values.expr {
        Expr::List(items) => items.iter().any(|item| is_wanted(&scope.eval(item))),
        _ => scope.get(values).iter().any(is_wanted),
    }
}

/// True if the value is not.
#[derive(Deserialize, JsonSchema)]
struct Not {
    value: Dynamic<bool>,
}

/// Opens an http, https, mailto or tel address outside the app.
#[derive(Deserialize, JsonSchema)]
struct OpenUrl {
    #[schemars(with = "String", url)]
    url: Dynamic<String>,
}

fn open_url(args: &OpenUrl, scope: &Scope) -> Result<Effect, &'static str> {
    let link = Link::parse(&scope.without_secrets().get(&args.url));
    link.map(Effect::Open).ok_or("only http, https, mailto and tel addresses are opened")
}
