//! Cuts bytes into JSON tokens, pausing wherever a chunk ends.
//!
//! It forgives what has only one meaning: comments, line breaks inside strings, and a backslash
//! that escapes nothing, as in a pattern's `\d`.

use std::{borrow::Cow, fmt, mem};

use crate::{
    data::weight::{CONTAINER, SLOT},
    problem::quoted,
};

pub(super) enum Token {
    Open {
        bracket: u8,
        starts_line: bool,
    },
    Close(u8),
    Colon,
    Comma,
    Text(String),
    /// A number, a keyword, or something that is not JSON at all.
    Word {
        word: Vec<u8>,
        starts_line: bool,
    },
    /// A line break in a string that may be no more than a quotation mark in prose.
    OpenEndedText,
    Foreign(&'static str),
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Between,
    Text,
    Escape,
    Word,
    Slash,
    Comment {
        block: bool,
        after_star: bool,
    },
}

#[derive(Default)]
pub(super) struct Lexer {
    state: State,
    pending: Vec<u8>,
    has_escapes: bool,
    starts_line: bool,
    /// What was last read that JSON does not allow.
    pub forgiven: Option<&'static str>,
    /// How many line breaks were read since this was last taken.
    pub line_breaks: usize,
}

impl Lexer {
    /// Reads up to the end of one token. Returns it, and how many bytes are left.
    #[inline]
    pub fn next(&mut self, mut input: &[u8], multi_line_text: bool) -> (Option<Token>, usize) {
        while let Some((&byte, rest)) = input.split_first() {
            let token = match self.state {
                State::Between if matches!(byte, b'`' | b'<') => {
                    return (Some(Token::Foreign("the end of its block")), input.len());
                }
                State::Between if byte == b'"' => match plain_text(rest) {
                    Some((text, left)) => {
                        self.starts_line = false;
                        return (Some(Token::Text(text.into())), left);
                    }
                    None => self.between(byte),
                },
                State::Between => self.between(byte),
                State::Text if !is_special_in_text(byte) => {
                    input = self.take_run(input, is_special_in_text);
                    continue;
                }
                State::Text if byte == b'\n' && !multi_line_text => {
                    return (Some(Token::OpenEndedText), input.len());
                }
                State::Text => self.special_in_text(byte),
                State::Escape => {
                    self.state = State::Text;
                    if b"\"\\/bfnrtu".contains(&byte) {
                        self.pending.extend([b'\\', byte]);
                        None
                    } else {
                        self.forgiven = Some("a backslash that escapes nothing");
                        if byte != b'\'' {
                            self.pending.extend(br"\\");
                        }
                        continue;
                    }
                }
                State::Word if ends_word(byte) => {
                    self.state = State::Between;
                    let word = mem::take(&mut self.pending);
                    let starts_line = mem::take(&mut self.starts_line);
                    return (Some(Token::Word { word, starts_line }), input.len());
                }
                State::Word => {
                    input = self.take_run(input, ends_word);
                    continue;
                }
                State::Slash if matches!(byte, b'/' | b'*') => {
                    self.forgiven = Some("a comment");
                    self.state = State::Comment { block: byte == b'*', after_star: false };
                    None
                }
                State::Slash => return (Some(Token::Foreign("`/`")), input.len()),
                State::Comment { block, after_star } => {
                    let ended = block && after_star && byte == b'/';
                    self.starts_line = byte == b'\n';
                    self.state = match ended || byte == b'\n' {
                        true => State::Between,
                        false => State::Comment { block, after_star: byte == b'*' },
                    };
                    None
                }
            };
            input = rest;
            self.line_breaks += usize::from(byte == b'\n');
            if token.is_some() {
                return (token, input.len());
            }
        }
        (None, 0)
    }

    /// The word being read, with the line break before it, if it starts a line and so may be prose.
    pub fn word_on_own_line(&self) -> Option<Vec<u8>> {
        (matches!(self.state, State::Word) && self.starts_line).then(|| [b"\n", &*self.pending].concat())
    }

    fn between(&mut self, byte: u8) -> Option<Token> {
        let starts_line = mem::replace(&mut self.starts_line, byte == b'\n');
        match byte {
            b'{' | b'[' => return Some(Token::Open { bracket: byte, starts_line }),
            b'}' | b']' => return Some(Token::Close(byte)),
            b':' => return Some(Token::Colon),
            b',' => return Some(Token::Comma),
            b'"' => self.state = State::Text,
            b'/' => self.state = State::Slash,
            _ if byte.is_ascii_whitespace() => {}
            _ => {
                self.state = State::Word;
                self.starts_line = starts_line;
                self.pending.push(byte);
            }
        }
        None
    }

    fn take_run<'a>(&mut self, input: &'a [u8], stop: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = input.iter().position(|&byte| stop(byte));
        let (run, rest) = input.split_at(length.unwrap_or(input.len()));
        self.pending.extend_from_slice(run);
        rest
    }

    fn special_in_text(&mut self, byte: u8) -> Option<Token> {
        match byte {
            b'"' => return Some(self.end_text()),
            b'\\' => self.state = State::Escape,
            b'\r' => {}
            control => self.pending.extend(format!("\\u{control:04x}").bytes()),
        }
        if byte != b'\\' {
            self.forgiven = Some("a line break or tab inside a string");
        }
        self.has_escapes = true;
        None
    }

    fn end_text(&mut self) -> Token {
        self.state = State::Between;
        // Checking first is several times faster than the lossy conversion.
        let text =
            str::from_utf8(&self.pending).map_or_else(|_| String::from_utf8_lossy(&self.pending), Cow::from);
        let token = match mem::take(&mut self.has_escapes) {
            false => Token::Text(text.into_owned()),
            true => serde_json::from_str(&format!("\"{text}\""))
                .map_or(Token::Foreign("a string with a broken `\\u` escape"), Token::Text),
        };
        self.pending.clear();
        token
    }
}

/// A string that is all here and has no escapes, as most do, and how many bytes follow it.
fn plain_text(input: &[u8]) -> Option<(&str, usize)> {
    let (text, rest) = input.split_at(input.iter().position(|&byte| is_special_in_text(byte))?);
    Some((str::from_utf8(text).ok()?, rest.strip_prefix(b"\"")?.len()))
}

fn is_special_in_text(byte: u8) -> bool {
    matches!(byte, b'"' | b'\\' | ..0x20)
}

fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace()
        || matches!(byte, b'{' | b'}' | b'[' | b']' | b':' | b',' | b'"' | b'`' | b'<' | b'/')
}

impl Token {
    /// Its share of what the value that it is part of weighs.
    pub fn weight(&self) -> usize {
        match self {
            Self::Open { .. } => SLOT + CONTAINER,
            // v0.8 parses such text in its turn.
            Self::Text(text) if matches!(text.trim_ascii_start().as_bytes(), [b'[' | b'{', ..]) => {
                SLOT + text
                    .bytes()
                    .map(|byte| match byte {
                        b'[' | b'{' => SLOT + CONTAINER,
                        b',' | b':' => SLOT,
                        _ => 1,
                    })
                    .fold(0, usize::saturating_add)
                    .min(usize::MAX / 4)
            }
            Self::Text(text) => SLOT + text.len(),
            Self::Word { .. } => SLOT,
            _ => 0,
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open { bracket, .. } | Self::Close(bracket) => write!(f, "`{}`", char::from(*bracket)),
            Self::Colon => f.write_str("`:`"),
            Self::Comma => f.write_str("`,`"),
            Self::Text(_) | Self::OpenEndedText => f.write_str("a string"),
            Self::Word { word, .. } => f.write_str(&quoted(&String::from_utf8_lossy(word))),
            Self::Foreign(what) => f.write_str(what),
        }
    }
}
