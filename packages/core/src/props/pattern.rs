#[cfg(not(target_arch = "wasm32"))]
use regex::{Regex, RegexBuilder};
#[cfg(target_arch = "wasm32")]
use regex_lite::{Regex, RegexBuilder};
use schemars::json_schema;
use serde::{Deserialize, Deserializer};

use super::inline_schema;
use crate::{
    Problem, ProblemCode,
    compile::{note, with_context},
    problem::quoted,
};

/// A prop that is a regular expression, compiled on arrival and matched in linear time.
///
/// A pattern that cannot be used is reported and matches everything, so that it cannot lock a
/// form for good.
#[derive(Clone, Debug)]
pub struct Pattern {
    regex: Option<Regex>,
    tested_chars: usize,
}

impl Pattern {
    /// Whether the pattern matches somewhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        let is_short = || text.chars().nth(self.tested_chars).is_none();
        self.regex.as_ref().is_none_or(|regex| is_short() && regex.is_match(text))
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = String::deserialize(deserializer)?;
        let limits = with_context(|context| context.limits);
        let regex = compile(&source, limits.pattern_chars).map_err(note).ok();
        Ok(Self { regex, tested_chars: limits.tested_chars })
    }
}

fn compile(source: &str, max_chars: usize) -> Result<Regex, Problem> {
    if source.chars().nth(max_chars).is_some() {
        return Err(Problem::limit("the pattern's length", max_chars, "pattern_chars"));
    }
    RegexBuilder::new(&ascii_classes(source)).size_limit(4 << 20).build().map_err(|_| {
        let why = "is invalid, too large, or uses lookaround or backreferences";
        Problem::new(
            ProblemCode::Unsupported,
            format!("the pattern {} {why}, so it is not enforced", quoted(source)),
        )
    })
}

/// Spells out `\d` and `\w`, which are ASCII in ECMAScript but Unicode in the native engine.
fn ascii_classes(source: &str) -> String {
    let mut pattern = String::new();
    let mut in_class = false;
    let mut chars = source.chars();
    while let Some(char) = chars.next() {
        if char != '\\' {
            match char {
                '[' | '&' | '~' if in_class => pattern.push('\\'),
                '[' | ']' => in_class = char == '[',
                _ => {}
            }
            pattern.push(char);
            continue;
        }
        let escaped = chars.next();
        let class = match escaped {
            Some('d') => "[:digit:]",
            Some('D') => "[:^digit:]",
            Some('w') => "[:word:]",
            Some('W') => "[:^word:]",
            _ => {
                pattern.extend([char].into_iter().chain(escaped));
                continue;
            }
        };
        pattern += &if in_class { class.into() } else { format!("[{class}]") };
    }
    pattern
}

inline_schema!(Pattern, json_schema!({ "type": "string" }));
