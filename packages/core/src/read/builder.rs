//! Builds values from tokens, and hands over messages and components as they close.
//!
//! A message is an object with a message key. Whatever surrounds it, be it an array or
//! `{"messages": […]}`, is only wrapping.

use std::mem;

use serde_json::{Map, Value};

use super::{Fault, Place, Sink, lexer::Token};
use crate::{Problem, wire};

pub(super) enum Progress {
    Partial,
    MessageEnded,
    Ended,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Expect {
    #[default]
    Value,
    Key,
    Colon,
    Separator,
}

struct Frame {
    line: usize,
    starts_line: bool,
    content: Content,
}

enum Content {
    Array { items: Vec<Value>, handed_over: usize },
    Object { fields: Map<String, Value>, key: String },
}

#[derive(Default)]
pub(super) struct Builder {
    stack: Vec<Frame>,
    expect: Expect,
    /// Which frame is the message being read.
    message: Option<usize>,
    is_a2ui: bool,
    follows_quoted_brace: bool,
    follows_comma: bool,
    /// For the outer levels, how many fields the last object had. The next one is usually like it.
    last_sizes: [u8; 16],
}

impl Builder {
    pub fn is_a2ui(&self) -> bool {
        self.is_a2ui
    }

    /// Whether the last token was a string that ends in `{`.
    pub fn follows_quoted_brace(&self) -> bool {
        self.follows_quoted_brace
    }

    /// Names the surface of the unfinished message in a problem, if it got that far.
    pub fn attribute(&self, problem: Problem) -> Problem {
        match self.head() {
            Some(head) => head.attribute(problem),
            None => problem,
        }
    }

    pub fn push(
        &mut self,
        token: Token,
        line: usize,
        max_depth: usize,
        sink: &mut dyn Sink,
    ) -> Result<Progress, Fault> {
        let in_array = self.in_array();
        let quoted_brace =
            matches!(&token, Token::Text(text) if text.as_bytes().trim_ascii_end().ends_with(b"{"));
        if mem::take(&mut self.follows_comma) && matches!(token, Token::Close(_)) && self.is_a2ui {
            sink.forgave("a trailing comma", line);
        }
        let mut progress = Progress::Partial;
        match (self.expect, token) {
            (Expect::Value, Token::Open { .. }) if self.stack.len() >= max_depth => {
                return Err(Fault::Limit(Problem::limit("JSON nesting", max_depth, "json_depth")));
            }
            (Expect::Value, Token::Open { bracket, starts_line }) => self.open(bracket, line, starts_line),
            (Expect::Value, Token::Text(text)) => self.value(Value::String(text), line, sink),
            (Expect::Value, Token::Word { word, starts_line }) => match self.scalar(&word, sink, line) {
                Some(value) => self.value(value, line, sink),
                None => return Err(self.unexpected(Token::Word { word, starts_line }, in_array)),
            },
            (Expect::Key, Token::Text(key)) => self.key(key, sink),
            (_, Token::Colon) if self.punctuate(b':') => {}
            (_, Token::Comma) if self.punctuate(b',') => {}
            // Closing where an item is expected covers both the empty list and the trailing comma.
            (Expect::Value | Expect::Separator, Token::Close(b']')) if in_array => {
                progress = self.close(sink)
            }
            (Expect::Key | Expect::Separator, Token::Close(b'}')) if !in_array => progress = self.close(sink),
            (_, Token::OpenEndedText) => return Err(Fault::CutShort),
            (_, found) => return Err(self.unexpected(found, in_array)),
        }
        self.follows_quoted_brace = quoted_brace;
        Ok(progress)
    }

    /// Takes `byte` if it is the colon or comma that is due.
    pub fn punctuate(&mut self, byte: u8) -> bool {
        self.expect = match (self.expect, byte) {
            (Expect::Colon, b':') => Expect::Value,
            (Expect::Separator, b',') if self.in_array() => Expect::Value,
            (Expect::Separator, b',') => Expect::Key,
            _ => return false,
        };
        (self.follows_comma, self.follows_quoted_brace) = (byte == b',', false);
        true
    }

    fn in_array(&self) -> bool {
        matches!(self.stack.last(), Some(Frame { content: Content::Array { .. }, .. }))
    }

    fn unexpected(&self, found: Token, in_array: bool) -> Fault {
        let expected = match self.expect {
            Expect::Value => "a value",
            Expect::Key => "a key in double quotes",
            Expect::Colon => "`:`",
            Expect::Separator if in_array => "`,` or `]`",
            Expect::Separator => "`,` or `}`",
        };
        Fault::Unexpected { expected, found }
    }

    fn open(&mut self, bracket: u8, line: usize, starts_line: bool) {
        let size = self.last_sizes.get(self.stack.len()).map_or(0, |size| usize::from(*size));
        let content;
        (content, self.expect) = match bracket {
            b'[' => (Content::Array { items: Vec::new(), handed_over: 0 }, Expect::Value),
            _ => (Content::Object { fields: Map::with_capacity(size), key: String::new() }, Expect::Key),
        };
        self.stack.push(Frame { line, starts_line, content });
    }

    fn key(&mut self, new: String, sink: &mut dyn Sink) {
        let top = self.stack.len().saturating_sub(1);
        match self.message {
            None if wire::is_message_key(&new) => self.message = Some(top),
            // A misspelt message key still has a body that names a surface.
            None if new == wire::SURFACE_KEY => {
                let parent = top.checked_sub(1).filter(|&at| self.object(at).is_some());
                self.message = parent.or(Some(top));
            }
            None if self.is_spec(&new) => self.message = Some(top),
            Some(at) if at < top && self.is_next_message(&new) => {
                let mut problem = self.attribute(Fault::CutShort.into_problem());
                problem.line = self.stack.get(at).map(|frame| frame.line);
                sink.broken(problem);
                self.stack.drain(at..top);
                self.message = Some(at);
            }
            _ => {}
        }
        self.is_a2ui |= self.message.is_some();
        if let Some(Frame { content: Content::Object { key, .. }, .. }) = self.stack.last_mut() {
            *key = new;
        }
        self.expect = Expect::Colon;
    }

    /// After a line that was cut where a value may stand, the next message parses as that value.
    fn is_next_message(&self, key: &str) -> bool {
        matches!(
            self.stack.last(),
            Some(Frame { starts_line: true, content: Content::Object { fields, .. }, .. })
                if (fields.keys().all(|key| key == wire::VERSION_KEY) && wire::is_message_key(key))
                    || (self.head_is_spec() && self.is_spec(key))
        )
    }

    fn head_is_spec(&self) -> bool {
        self.message.and_then(|at| self.object(at)).is_some_and(|(fields, _)| wire::is_spec(fields, ""))
    }

    /// Whether the innermost object, with `key` next, is a json-render spec or a patch of one.
    fn is_spec(&self, key: &str) -> bool {
        let innermost = self.stack.len().checked_sub(1).and_then(|top| self.object(top));
        innermost.is_some_and(|(fields, _)| wire::is_spec(fields, key))
    }

    #[cfg(feature = "json-render")]
    fn offer_element(&self, value: &Value, line: usize, sink: &mut dyn Sink) {
        if self.message.map(|at| at + 2) == Some(self.stack.len())
            && let Some(head) = self.head().filter(|head| head.kind == wire::json_render::ELEMENTS_KEY)
            && head.envelope.contains_key(wire::json_render::ROOT_KEY)
        {
            sink.element(head.body.is_empty().then(|| head.envelope.clone().into()), head.field, value, line);
        }
    }

    fn close(&mut self, sink: &mut dyn Sink) -> Progress {
        if self.message.is_none() && self.is_spec("") {
            (self.message, self.is_a2ui) = (self.stack.len().checked_sub(1), true);
        }
        let Some(Frame { content, line, .. }) = self.stack.pop() else {
            return Progress::Ended;
        };
        let value = match content {
            Content::Array { items, .. } => Value::Array(items),
            Content::Object { fields, .. } => {
                if let Some(size) = self.last_sizes.get_mut(self.stack.len()) {
                    *size = if fields.len() <= 8 { fields.len() as u8 } else { 0 };
                }
                Value::Object(fields)
            }
        };
        let is_message = self.message.take_if(|at| *at == self.stack.len()).is_some()
            || (self.message.is_none() && wire::is_bare_envelope(&value));
        if is_message {
            self.hand_over(value, line, sink);
        } else {
            self.value(value, line, sink);
        }
        match (self.stack.is_empty(), is_message) {
            (true, _) => Progress::Ended,
            (false, true) => Progress::MessageEnded,
            (false, false) => Progress::Partial,
        }
    }

    fn hand_over(&mut self, message: Value, line: usize, sink: &mut dyn Sink) {
        self.expect = Expect::Separator;
        match self.stack.last_mut() {
            Some(Frame { content: Content::Array { items, handed_over }, line, .. }) => {
                // The array turns out to be a batch, so its earlier items were meant as messages too.
                items.drain(..).for_each(|stray| sink.message(stray, Some(*line)));
                *handed_over += 1;
            }
            Some(Frame { content: Content::Object { fields, key }, .. }) => {
                _ = fields.insert(mem::take(key), Value::Null)
            }
            None => {}
        }
        sink.message(message, Some(line));
    }

    fn value(&mut self, value: Value, line: usize, sink: &mut dyn Sink) {
        self.expect = Expect::Separator;
        #[cfg(feature = "json-render")]
        self.offer_element(&value, line, sink);
        let value = self.offer(value, line, sink);
        match (self.stack.last_mut().map(|frame| &mut frame.content), value) {
            (Some(Content::Array { handed_over, .. }), None) => *handed_over += 1,
            (Some(Content::Array { items, .. }), Some(value)) => items.push(value),
            (Some(Content::Object { fields, key }), Some(value)) => {
                self.is_a2ui = self.is_a2ui || (fields.is_empty() && wire::announces_message(key, &value));
                fields.insert(mem::take(key), value);
            }
            _ => {}
        }
    }

    /// Lets the sink have an item of a component list or a batch, and returns any other value.
    fn offer(&self, value: Value, line: usize, sink: &mut dyn Sink) -> Option<Value> {
        let Some(Frame { content: Content::Array { items, handed_over }, .. }) = self.stack.last() else {
            return Some(value);
        };
        if self.message.is_none() && *handed_over > 0 {
            sink.message(value, Some(line));
            return None;
        }
        match self.head() {
            Some(head) if self.message.map(|at| at + 3) == Some(self.stack.len()) => {
                let place = Place { index: handed_over + items.len(), line: Some(line) };
                sink.component(head, value, place)
            }
            _ => Some(value),
        }
    }

    fn head(&self) -> Option<wire::Head<'_>> {
        let (envelope, kind) = self.object(self.message?)?;
        let (body, field) = self.object(self.message? + 1)?;
        Some(wire::Head { envelope, kind, body, field })
    }

    fn object(&self, at: usize) -> Option<(&Map<String, Value>, &str)> {
        match &self.stack.get(at)?.content {
            Content::Object { fields, key } => Some((fields, key)),
            Content::Array { .. } => None,
        }
    }

    fn scalar(&self, word: &[u8], sink: &mut dyn Sink, line: usize) -> Option<Value> {
        // What Python writes for a number that is not finite.
        if self.is_a2ui && matches!(word, b"NaN" | b"Infinity" | b"-Infinity") {
            sink.forgave("`NaN` or `Infinity`", line);
            return Some(Value::Null);
        }
        serde_json::from_slice(word).ok()
    }
}
