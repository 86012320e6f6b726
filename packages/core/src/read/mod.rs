//! Finds messages and prose in a stream of bytes that may be cut at any point.
//!
//! Any `{` or `[` in prose starts a *candidate*. Its text is held back until it shows itself to
//! be A2UI, or ends or breaks without doing so and is handed over as the prose it was.

mod builder;
mod extract;
mod lexer;
mod prose;

use std::mem;

use serde_json::Value;

use crate::{Limits, Problem, ProblemCode, wire};
use builder::{Builder, Progress};
pub use extract::{Extractor, Piece};
use lexer::{Lexer, Token};
use prose::Prose;

/// Takes what a [`Reader`] finds, in order.
pub(crate) trait Sink {
    fn prose(&mut self, text: &str);
    /// Offers a component of an unfinished message. One that is handed back stays in the message.
    fn component(&mut self, head: wire::Head, component: Value, place: Place) -> Option<Value>;
    /// Hears of an element of an unfinished json-render spec, and with the first, of what came before it.
    #[cfg(feature = "json-render")]
    fn element(&mut self, _head: Option<Value>, _key: &str, _element: &Value, _line: usize) {}
    fn message(&mut self, message: Value, line: Option<usize>);
    fn broken(&mut self, problem: Problem);
    /// Hears of something that was understood although it is not JSON.
    fn forgave(&mut self, _what: &str, _line: usize) {}
}

/// Where a component stands in its message.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub index: usize,
    pub line: Option<usize>,
}

/// Why a candidate cannot go on.
enum Fault {
    Unexpected { expected: &'static str, found: Token },
    CutShort,
    Limit(Problem),
}

pub(crate) struct Reader {
    limits: Limits,
    prose: Prose,
    candidate: Option<Box<Candidate>>,
    line: usize,
}

#[derive(Default)]
struct Candidate {
    lexer: Lexer,
    builder: Builder,
    /// The text so far, kept only while it may still be prose.
    text: Vec<u8>,
    message_bytes: usize,
    /// Roughly what the message's values weigh, which can be forty times its bytes.
    memory: usize,
}

impl Reader {
    pub fn new(limits: Limits) -> Self {
        Self { limits, prose: Prose::default(), candidate: None, line: 1 }
    }

    pub fn feed(&mut self, mut input: &[u8], sink: &mut dyn Sink) {
        while !input.is_empty() {
            input = match self.candidate.take() {
                Some(candidate) => self.read_json(candidate, input, sink),
                None => self.read_prose(input, sink),
            };
        }
    }

    pub fn finish(&mut self, sink: &mut dyn Sink) {
        if let Some(candidate) = self.candidate.take() {
            let last_line = candidate.lexer.word_on_own_line().filter(|_| candidate.builder.is_a2ui());
            self.abandon(*candidate, Fault::CutShort, None, sink);
            self.feed(&last_line.unwrap_or_default(), sink);
        }
        self.prose.finish(sink);
        *self = Self::new(self.limits);
    }

    fn read_prose<'a>(&mut self, input: &'a [u8], sink: &mut dyn Sink) -> &'a [u8] {
        let rest = self.prose.scan(input, sink);
        self.line += input.iter().take(input.len() - rest.len()).filter(|&&byte| byte == b'\n').count();
        self.candidate = (!rest.is_empty()).then(Box::default);
        rest
    }

    fn read_json<'a>(
        &mut self,
        mut candidate: Box<Candidate>,
        mut input: &'a [u8],
        sink: &mut dyn Sink,
    ) -> &'a [u8] {
        while !input.is_empty() {
            let was_a2ui = candidate.builder.is_a2ui();
            let room = self.limits.message_bytes.saturating_sub(candidate.message_bytes);
            let window = input.get(..room).unwrap_or(input);
            let (token, left) = candidate.lexer.next(window, was_a2ui);
            let used;
            (used, input) = input.split_at(window.len() - left);
            self.line += mem::take(&mut candidate.lexer.line_breaks);
            candidate.message_bytes += used.len();
            if !was_a2ui {
                candidate.text.extend_from_slice(used);
            }

            if was_a2ui && let Some(what) = candidate.lexer.forgiven.take() {
                sink.forgave(what, self.line);
            }

            let progress = match token {
                Some(token) => {
                    candidate.memory += token.weight();
                    match candidate.memory <= self.limits.session_bytes {
                        true => candidate.builder.push(token, self.line, self.limits.json_depth, sink),
                        false => Err(Fault::Limit(Problem::limit(
                            "The memory that the message takes",
                            self.limits.session_bytes,
                            "session_bytes",
                        ))),
                    }
                }
                None if room == 0 => {
                    let limit = self.limits.message_bytes;
                    Err(Fault::Limit(Problem::limit("The message's size", limit, "message_bytes")))
                }
                None => continue,
            };
            match progress {
                // Half of all tokens are these, and need none of the above.
                Ok(Progress::Partial) => {
                    if let [byte, rest @ ..] = input
                        && was_a2ui
                        && used.len() < room
                        && candidate.builder.punctuate(*byte)
                    {
                        (input, candidate.message_bytes) = (rest, candidate.message_bytes + 1);
                    }
                }
                Ok(Progress::MessageEnded) => (candidate.message_bytes, candidate.memory) = (0, 0),
                Ok(Progress::Ended) => {
                    match candidate.builder.is_a2ui() {
                        true => self.prose.message_ended(),
                        false => self.prose.was_prose(&candidate.text, sink),
                    }
                    return input;
                }
                Err(fault) => {
                    self.abandon(*candidate, fault, input.first().copied(), sink);
                    return input;
                }
            }
        }
        self.candidate = Some(candidate);
        input
    }

    /// Gives a candidate up as prose or as a broken message, and reads again whatever in its last
    /// token belongs to what follows.
    fn abandon(&mut self, candidate: Candidate, fault: Fault, next: Option<u8>, sink: &mut dyn Sink) {
        let Candidate { builder, text, .. } = candidate;
        let again = fault.start_of_what_follows(&builder);
        if builder.is_a2ui() || fault.betrays_message(&text, next) {
            let mut problem = fault.into_problem();
            problem.line = Some(self.line);
            sink.broken(builder.attribute(problem));
            self.prose.message_broke();
            let line = self.line;
            self.feed(&again, sink);
            self.line = line;
        } else if let Some(before) = text.strip_suffix(&*again).filter(|_| fault.is_bracket()) {
            self.prose.was_prose(before, sink);
            self.feed(&again, sink);
        } else {
            self.prose.was_prose(&text, sink);
        }
    }
}

impl Fault {
    fn is_bracket(&self) -> bool {
        matches!(self, Self::Unexpected { found: Token::Open { .. }, .. })
    }

    fn start_of_what_follows(&self, builder: &Builder) -> Vec<u8> {
        let Self::Unexpected { found, .. } = self else {
            return Vec::new();
        };
        match found {
            Token::Open { bracket, .. } => vec![*bracket],
            // A message cut inside a string swallows the `{"` that opens the next one.
            Token::Word { word, .. } if builder.follows_quoted_brace() => [b"{\"", &**word].concat(),
            Token::Word { word, starts_line: true } => [b"\n", &**word].concat(),
            _ => Vec::new(),
        }
    }

    /// Whether text that broke before its message key was still meant as a message.
    fn betrays_message(&self, text: &[u8], next: Option<u8>) -> bool {
        let could_open_message = || {
            let letters = text.iter().filter(|byte| !b"{[\": \t\r\n".contains(byte));
            wire::could_open_message(&letters.take(48).map(|&byte| char::from(byte)).collect::<String>())
        };
        match self {
            Self::CutShort => text.contains(&b'{') && could_open_message(),
            Self::Unexpected { found: Token::Open { starts_line: true, .. }, .. } => {
                text.contains(&b'"') && could_open_message()
            }
            Self::Unexpected { found: Token::Word { word, .. }, .. } if next == Some(b':') => {
                let word = String::from_utf8_lossy(word);
                let key = word.trim_matches(|c: char| !c.is_ascii_alphabetic());
                key == wire::SURFACE_KEY || wire::is_message_key(key)
            }
            _ => false,
        }
    }

    fn into_problem(self) -> Problem {
        let message = match self {
            Self::Limit(problem) => return problem,
            Self::CutShort => "The message stops before it is complete.".into(),
            Self::Unexpected { expected, found } => {
                format!("The message is not valid JSON: expected {expected} but found {found}.")
            }
        };
        Problem::new(ProblemCode::InvalidJson, message)
    }
}
