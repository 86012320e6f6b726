//! A schema error as one plain sentence.

use jsonschema::{
    JsonType, ValidationError,
    error::{TypeKind, ValidationErrorKind as Kind},
};
use serde_json::Value;

use crate::{Problem, compile::step, problem::quoted};

/// The most options that are listed when none is close to what was written.
const LISTED: usize = 20;

pub(crate) fn explain(error: &ValidationError) -> Problem {
    let path = error.instance_path().to_string();
    let subject = match path.rsplit('/').next().unwrap_or_default() {
        "" => "This".into(),
        index if index.parse::<usize>().is_ok() => format!("Item {index}"),
        key => quoted(key),
    };
    let message = match error.kind() {
        Kind::Required { property } => format!("{} is missing.", word(property)),
        Kind::PropertyNames { error: name } => {
            let key = name.instance();
            let advice =
                if let Kind::Enum { options } = name.kind() { advice(key, options) } else { ".".into() };
            return Problem::invalid(
                path + &step(key.as_str().unwrap_or_default()),
                format!("{} is not allowed here{advice}", word(key)),
            );
        }
        Kind::Enum { options } => {
            format!("{subject} cannot be {}{}", word(error.instance()), advice(error.instance(), options))
        }
        Kind::Constant { expected_value } => format!("{subject} must be {}.", word(expected_value)),
        Kind::Type { kind } => format!("{subject} must be {}.", types(kind).join(" or ")),
        Kind::MinItems { limit } => {
            format!("{subject} needs at least {limit} item{}.", if *limit == 1 { "" } else { "s" })
        }
        Kind::Minimum { limit } => format!("{subject} must be at least {limit}."),
        Kind::Maximum { limit } => format!("{subject} must be at most {limit}."),
        Kind::Pattern { pattern } => format!("{subject} must match `{pattern}`."),
        Kind::Format { format } => format!("{subject} must be a valid {format}."),
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => {
            return closest(error, context, &subject);
        }
        _ => format!("{}.", error.masked_with(subject)),
    };
    Problem::invalid(path, message)
}

/// Explains the option that the value came closest to, or all of them if they fail alike.
fn closest(error: &ValidationError, options: &[Vec<ValidationError>], subject: &str) -> Problem {
    let here = error.instance_path().to_string();
    let is_here = |inner: &ValidationError| inner.instance_path() == error.instance_path();
    let firsts = || options.iter().filter_map(|errors| errors.first());
    let alike = firsts().map(|first| match first.kind() {
        Kind::Required { property } if options.iter().all(|errors| errors.len() == 1) && is_here(first) => {
            Some(("needs", word(property)))
        }
        Kind::Format { format } => Some(("must be a valid", format.clone())),
        _ => None,
    });
    if let Some((verbs, words)) = alike.collect::<Option<(Vec<_>, Vec<_>)>>() {
        return Problem::invalid(
            here,
            format!("{subject} {} {}.", verbs.first().unwrap_or(&"needs"), words.join(" or ")),
        );
    }
    let distance = |errors: &&Vec<ValidationError>| {
        let is_other_type =
            errors.iter().any(|inner| matches!(inner.kind(), Kind::Type { .. }) && is_here(inner));
        (is_other_type, errors.len())
    };
    let nearest = options.iter().min_by_key(distance).and_then(|errors| errors.first());
    nearest
        .map_or_else(|| Problem::invalid(here, format!("{subject} has none of the allowed forms.")), explain)
}

/// The end of a sentence about `written`, which is not among `options`.
fn advice(written: &Value, options: &Value) -> String {
    let options = options.as_array().map_or(&[][..], Vec::as_slice);
    let near = written.as_str().and_then(|written| {
        let scored = options.iter().filter_map(|option| Some((likeness(written, option.as_str()?), option)));
        scored.filter(|(likeness, _)| *likeness >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0))
    });
    match near {
        Some((_, option)) => format!("; did you mean {}?", word(option)),
        None if options.is_empty() || options.len() > LISTED => ".".into(),
        None => format!("; use {}.", options.iter().map(word).collect::<Vec<_>>().join(", ")),
    }
}

fn likeness(written: &str, option: &str) -> f64 {
    let [written, option] =
        [written, option].map(|word| word.chars().take(64).collect::<String>().to_lowercase());
    let is_start = written.len().min(option.len()) >= 4
        && (option.starts_with(&written) || written.starts_with(&option));
    strsim::normalized_damerau_levenshtein(&written, &option).max(if is_start { 0.6 } else { 0.0 })
}

fn types(kind: &TypeKind) -> Vec<&'static str> {
    let name = |json_type| match json_type {
        JsonType::Array => "a list",
        JsonType::Boolean => "a boolean",
        JsonType::Integer => "a whole number",
        JsonType::Null => "null",
        JsonType::Number => "a number",
        JsonType::Object => "an object",
        JsonType::String => "a string",
    };
    match kind {
        TypeKind::Single(one) => vec![name(*one)],
        TypeKind::Multiple(several) => several.iter().map(name).collect(),
    }
}

fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| quoted(&value.to_string()), quoted)
}
