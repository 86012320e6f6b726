//! The stream reader by itself, for servers.

use std::mem;

use serde_json::Value;

use super::{Place, Reader, Sink};
use crate::{
    Limits, Problem,
    wire::{COMPONENTS_KEY, Head},
};

/// Separates A2UI from prose in a model's output, exactly as a [`Session`](crate::Session) would.
///
/// ```
/// use dioxus_a2ui_core::{Extractor, Piece};
///
/// let pieces = Extractor::all(r#"Done! <a2ui-json>{"deleteSurface": {"surfaceId": "s"},}</a2ui-json>"#);
/// assert!(matches!(&pieces[..], [Piece::Prose(_), Piece::Message(_)]));
/// ```
pub struct Extractor {
    reader: Reader,
    found: Found,
}

/// What an [`Extractor`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Piece {
    /// Text outside any message. Neighbouring pieces belong together.
    Prose(String),
    /// A whole message.
    Message(Value),
    /// A message that is not JSON, or stops halfway.
    Problem(Problem),
    /// What came of a message before its first component. Only an [early](Extractor::early) extractor gives it.
    Opening(Value),
    /// A component of an unfinished message. Only an [early](Extractor::early) extractor gives it.
    Component(Value),
}

#[derive(Default)]
struct Found {
    pieces: Vec<Piece>,
    is_early: bool,
}

impl Extractor {
    /// An extractor that also gives each component as soon as it closes.
    pub fn early() -> Self {
        Self { found: Found { pieces: Vec::new(), is_early: true }, ..Self::default() }
    }

    /// The pieces of a whole reply.
    pub fn all(reply: impl AsRef<[u8]>) -> Vec<Piece> {
        let mut extractor = Self::default();
        extractor.reader.feed(reply.as_ref(), &mut extractor.found);
        extractor.finish()
    }

    /// Reads more of a reply, cut at any point.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Vec<Piece> {
        self.reader.feed(chunk.as_ref(), &mut self.found);
        mem::take(&mut self.found.pieces)
    }

    /// Ends the reply.
    pub fn finish(&mut self) -> Vec<Piece> {
        self.reader.finish(&mut self.found);
        mem::take(&mut self.found.pieces)
    }
}

impl Default for Extractor {
    fn default() -> Self {
        Self { reader: Reader::new(Limits::default()), found: Found::default() }
    }
}

impl Sink for Found {
    fn prose(&mut self, text: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Prose(earlier)) => earlier.push_str(text),
            _ => self.pieces.push(Piece::Prose(text.into())),
        }
    }

    fn component(&mut self, head: Head, component: Value, place: Place) -> Option<Value> {
        if self.is_early && head.field == COMPONENTS_KEY {
            self.pieces.extend((place.index == 0).then(|| head.so_far().map(Piece::Opening)).flatten());
            self.pieces.push(Piece::Component(component.clone()));
        }
        Some(component)
    }

    fn message(&mut self, message: Value, _: Option<usize>) {
        self.pieces.push(Piece::Message(message));
    }

    fn broken(&mut self, problem: Problem) {
        self.pieces.push(Piece::Problem(problem));
    }
}
