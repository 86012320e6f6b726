use std::sync::Arc;

use schemars::json_schema;
use serde::{Deserialize, Deserializer};

use super::inline_schema;
use crate::{
    Meter, Problem, ProblemCode,
    compile::{note, with_context},
    problem::quoted,
    regex::Regex,
};

/// A prop that is an ECMAScript regular expression, checked on arrival and matched in linear time.
///
/// A pattern that cannot be used is reported and matches everything, so that it cannot lock a
/// form for good.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// It is read again for each test, since its states can take thousands of times the memory.
    source: Option<Arc<str>>,
    tested_chars: usize,
    work: usize,
}

impl Pattern {
    /// Whether the pattern matches somewhere in `text`. Text that is too long or costly to test does not match.
    pub fn is_match(&self, text: &str) -> bool {
        self.is_match_within(text, &Meter::new(self.work)).unwrap_or_default()
    }

    /// The same, paid for from `meter`. Gives `None` if that runs out.
    #[doc(hidden)]
    pub fn is_match_within(&self, text: &str, meter: &Meter) -> Option<bool> {
        let Some(source) = &self.source else { return Some(true) };
        if text.chars().nth(self.tested_chars).is_some() {
            return Some(false);
        }
        meter.spend(16 * source.len())?;
        Regex::new(source).ok()?.is_match(text, meter)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = String::deserialize(deserializer)?;
        let limits = with_context(|context| context.limits);
        let source = check(&source, limits.pattern_chars).map(|()| source.into()).map_err(note).ok();
        Ok(Self { source, tested_chars: limits.tested_chars, work: limits.work })
    }
}

fn check(source: &str, max_chars: usize) -> Result<(), Problem> {
    if source.chars().nth(max_chars).is_some() {
        return Err(Problem::limit("the pattern's length", max_chars, "pattern_chars"));
    }
    Regex::new(source).map(drop).map_err(|why| {
        Problem::new(
            ProblemCode::Unsupported,
            format!("the pattern {} {why}, so it is not enforced", quoted(source)),
        )
    })
}

inline_schema!(Pattern, json_schema!({ "type": "string" }));
