//! The `${…}` grammar of `formatString`.
//!
//! ```text
//! block = "${" [ term ] "}"
//! term  = block | string | number | "true" | "false" | "null" | path | call
//! call  = name "(" [ name ":" term { "," name ":" term } ] ")"
//! ```

use std::mem;

use serde_json::{Map, Value, json};

use super::{Expr, Scope, call::too_deep};
use crate::{compile::with_context, data::push_text, problem::quoted, wire::Syntax};

#[derive(Clone, Debug)]
pub(crate) struct FormatString(Vec<Expr>);

impl FormatString {
    pub fn compile(text: &str) -> Result<Self, String> {
        // Its calls use the catalog of the `formatString` around them, and never go to the agent.
        let outer = with_context(|context| {
            (
                mem::replace(&mut context.choice, context.enclosing_choice),
                mem::take(&mut context.forwards_calls),
            )
        });
        let format = Self::parse(text);
        with_context(|context| (context.choice, context.forwards_calls) = outer);
        format
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (max_depth, syntax) = with_context(|context| (context.limits.call_depth, context.syntax));
        let mut parser = Parser { rest: text, depth: 0, max_depth, syntax };
        let mut parts = Vec::new();
        while !parser.rest.is_empty() {
            let part = match parser.rest.starts_with("${") {
                true => parser.term()?,
                false => parser.literal_text().into(),
            };
            parts.push(Expr::compile(part)?);
        }
        Ok(Self(parts))
    }

    pub fn render(&self, scope: &Scope) -> Result<String, String> {
        let limit = scope.limits().text_bytes;
        let mut text = String::new();
        for part in &self.0 {
            push_text(&mut text, &scope.eval_to_copy(part));
            if scope.spend(0).is_none() {
                break;
            }
            if text.len() > limit {
                return Err(format!("its text goes past the limit of {limit} (`text_bytes`)"));
            }
        }
        Ok(text)
    }
}

/// Rewrites terms as the JSON that means the same, so that both forms compile alike.
struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    max_depth: usize,
    syntax: &'static Syntax,
}

impl<'a> Parser<'a> {
    fn literal_text(&mut self) -> String {
        let (text, rest) = self.rest.split_at(self.rest.find("${").unwrap_or(self.rest.len()));
        match (text.strip_suffix('\\'), rest.strip_prefix("${")) {
            (Some(text), Some(rest)) => {
                self.rest = rest;
                format!("{text}${{")
            }
            _ => {
                self.rest = rest;
                text.into()
            }
        }
    }

    fn term(&mut self) -> Result<Value, String> {
        // A call and the block around its argument are one level of calls.
        if self.depth > 2 * self.max_depth {
            return Err(too_deep(self.max_depth));
        }
        self.depth += 1;
        let term = if self.eat("${") {
            self.block()
        } else if let Some(quote) = ["'", "\""].into_iter().find(|quote| self.eat(quote)) {
            self.string(quote)
        } else {
            self.word_or_call()
        };
        self.depth -= 1;
        term
    }

    fn block(&mut self) -> Result<Value, String> {
        if self.eat("}") {
            return Ok(Value::Null);
        }
        let term = self.term()?;
        self.expect("}")?;
        Ok(term)
    }

    fn string(&mut self, quote: &str) -> Result<Value, String> {
        let mut text = String::new();
        let mut chars = self.rest.chars();
        while let Some(char) = chars.next() {
            if quote.starts_with(char) {
                self.rest = chars.as_str();
                return Ok(text.into());
            }
            text.extend(match char {
                '\\' => chars.next().map(unescape),
                plain => Some(plain),
            });
        }
        Err("a quoted string in the format string is never closed".into())
    }

    fn word_or_call(&mut self) -> Result<Value, String> {
        let word = self.word()?;
        if self.eat("(") {
            return Ok(json!({ self.syntax.call_key: word, "args": self.arguments()? }));
        }
        Ok(serde_json::from_str(word).unwrap_or_else(|_| json!({ self.syntax.path_key: word })))
    }

    fn arguments(&mut self) -> Result<Map<String, Value>, String> {
        let mut arguments = Map::new();
        while !self.eat(")") {
            let name = self.word()?;
            self.expect(":")?;
            arguments.insert(name.into(), self.term()?);
            if !self.eat(",") {
                self.expect(")")?;
                break;
            }
        }
        Ok(arguments)
    }

    fn word(&mut self) -> Result<&'a str, String> {
        let rest = self.rest.trim_start();
        let end = rest.find(|char: char| char.is_whitespace() || "(){}:,'\"$".contains(char));
        let word;
        (word, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        if word.is_empty() { Err(self.unexpected("a path, a value or a call")) } else { Ok(word) }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&quoted(token))) }
    }

    fn unexpected(&self, expected: &str) -> String {
        match self.rest.trim() {
            "" => format!("the format string ends where it needs {expected}"),
            rest => format!("the format string needs {expected} before {}", quoted(rest)),
        }
    }
}

fn unescape(char: char) -> char {
    match char {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        other => other,
    }
}
