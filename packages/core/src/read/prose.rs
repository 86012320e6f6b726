//! Passes prose on, less the code fences and `<a2ui-json>` tags that only wrap messages.

use std::mem;

use super::Sink;

const TAGS: [&[u8]; 2] = [b"<a2ui-json>", b"</a2ui-json>"];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Which text is being left out.
#[derive(Clone, Copy, Default, PartialEq)]
enum Skip {
    Nothing,
    /// White space before any prose.
    #[default]
    Space,
    /// White space, commas and surplus brackets after a message.
    Punctuation,
    /// The remains of a broken message, up to a line that reads as prose.
    Debris {
        at_line_start: bool,
    },
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Fence {
    #[default]
    Closed,
    /// Opened, and held back until its content shows what it is for.
    Undecided {
        in_info: bool,
    },
    AroundProse,
    AroundMessages,
}

#[derive(Default)]
pub(super) struct Prose {
    skip: Skip,
    fence: Fence,
    /// The opening of an undecided fence.
    opening: Vec<u8>,
    /// What may be the start of a fence, a tag or a byte-order mark.
    marker: Vec<u8>,
    /// Prose that is not passed on yet, which between calls is at most half a character.
    text: Vec<u8>,
}

impl Prose {
    /// Reads up to the first bracket that may open a message, and returns the input from there.
    pub fn scan<'a>(&mut self, mut input: &'a [u8], sink: &mut dyn Sink) -> &'a [u8] {
        while let Some((&byte, rest)) = input.split_first() {
            if !self.extend_marker(byte) {
                self.end_marker();
                match byte {
                    b'{' | b'[' => break,
                    b'`' | b'<' | 0xef => self.marker.push(byte),
                    _ => self.plain(byte),
                }
            }
            input = rest;
        }
        self.flush(sink);
        input
    }

    pub fn was_prose(&mut self, text: &[u8], sink: &mut dyn Sink) {
        text.iter().for_each(|&byte| self.plain(byte));
        self.flush(sink);
    }

    pub fn message_ended(&mut self) {
        if matches!(self.fence, Fence::Undecided { .. }) {
            self.opening.clear();
            self.fence = Fence::AroundMessages;
        }
        if !matches!(self.skip, Skip::Debris { .. }) {
            self.skip = Skip::Punctuation;
        }
    }

    pub fn message_broke(&mut self) {
        self.message_ended();
        self.skip = Skip::Debris { at_line_start: false };
    }

    pub fn finish(&mut self, sink: &mut dyn Sink) {
        self.end_marker();
        if !self.text.is_empty() {
            sink.prose(&String::from_utf8_lossy(&self.text));
        }
    }

    fn extend_marker(&mut self, byte: u8) -> bool {
        let Some(&first) = self.marker.first() else {
            return false;
        };
        self.marker.push(byte);
        let mut dropped = TAGS.into_iter().chain([BYTE_ORDER_MARK]);
        let extends = match dropped.find(|whole| whole.starts_with(&self.marker)) {
            Some(whole) if whole.len() == self.marker.len() => {
                self.marker.clear();
                if first == b'<' && self.skip != Skip::Nothing {
                    self.skip = Skip::Space;
                }
                true
            }
            Some(_) => true,
            None => first == b'`' && byte == b'`',
        };
        if !extends {
            self.marker.pop();
        }
        extends
    }

    fn end_marker(&mut self) {
        let marker = mem::take(&mut self.marker);
        if !marker.starts_with(b"```") {
            return marker.into_iter().for_each(|byte| self.plain(byte));
        }
        match self.fence {
            // Backticks inside a string of a broken message are no fence.
            _ if self.skip == (Skip::Debris { at_line_start: false }) && self.fence == Fence::Closed => {}
            Fence::Closed => {
                self.opening = marker;
                self.fence = Fence::Undecided { in_info: true };
                if self.skip != Skip::Nothing {
                    self.skip = Skip::Space;
                }
            }
            Fence::AroundMessages => {
                self.fence = Fence::Closed;
                self.skip = Skip::Space;
            }
            Fence::Undecided { .. } | Fence::AroundProse => {
                self.text.append(&mut self.opening);
                self.text.extend(marker);
                self.fence = Fence::Closed;
                self.skip = Skip::Nothing;
            }
        }
    }

    fn plain(&mut self, byte: u8) {
        let is_space = byte.is_ascii_whitespace();
        if let Fence::Undecided { in_info } = self.fence {
            if is_space || (in_info && (byte.is_ascii_alphanumeric() || b"-_+".contains(&byte))) {
                self.opening.push(byte);
                self.fence = Fence::Undecided { in_info: in_info && byte != b'\n' };
                return;
            }
            self.text.append(&mut self.opening);
            self.fence = Fence::AroundProse;
        }
        match self.skip {
            Skip::Space if is_space => {}
            Skip::Punctuation if is_space || b",]}".contains(&byte) => {}
            Skip::Debris { at_line_start } if !at_line_start || is_space || b"\",{}[]".contains(&byte) => {
                self.skip = Skip::Debris { at_line_start: byte == b'\n' };
            }
            _ => {
                self.skip = Skip::Nothing;
                self.text.push(byte);
            }
        }
    }

    /// Passes on the text so far, keeping back a character that the chunk cut in two.
    fn flush(&mut self, sink: &mut dyn Sink) {
        let unfinished = self.text.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let (whole, _) = self.text.split_at(self.text.len() - unfinished);
        if !whole.is_empty() {
            sink.prose(&String::from_utf8_lossy(whole));
            self.text.drain(..self.text.len() - unfinished);
        }
    }
}
