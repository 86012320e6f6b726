//! A conversation's surfaces, and the messages that shape them.

mod surfaces;

use std::{mem, sync::Arc};

use serde_json::Value;

use crate::{Catalog, Change, Limits, Pointer, Surface, read::Reader, wire};
use surfaces::Surfaces;

/// Applies an agent's output to a set of surfaces.
///
/// Every method that alters the session returns what it altered, problems included. Bad input
/// costs only the bad part.
pub struct Session {
    reader: Reader,
    surfaces: Surfaces,
}

impl Session {
    /// An empty session with the default limits.
    pub fn new(catalog: impl Into<Arc<Catalog>>) -> Self {
        Self::with_limits(catalog, Limits::default())
    }

    /// An empty session.
    pub fn with_limits(catalog: impl Into<Arc<Catalog>>, limits: Limits) -> Self {
        Self { reader: Reader::new(limits), surfaces: Surfaces::new(catalog.into(), limits) }
    }

    /// Reads the next piece of an agent's output, as text or UTF-8 bytes cut at any point.
    ///
    /// Messages may stand one to a line, be pretty-printed, or sit in an array, in
    /// `{"messages": […]}`, in a code fence or in `<a2ui-json>` tags, with prose in between. A
    /// component takes effect as soon as its closing brace arrives.
    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Vec<Change> {
        self.reader.feed(chunk.as_ref(), &mut self.surfaces);
        self.changes()
    }

    /// Applies JSON that is already parsed: one message, an array, or `{"messages": […]}`.
    pub fn apply(&mut self, messages: Value) -> Vec<Change> {
        for message in wire::unbatch(messages) {
            self.surfaces.apply(message, None);
        }
        self.changes()
    }

    /// Ends the turn, and reports whatever is unfinished or missing. More input opens a new one.
    pub fn finish(&mut self) -> Vec<Change> {
        self.reader.finish(&mut self.surfaces);
        self.surfaces.close();
        self.changes()
    }

    /// Writes to a surface's data model, as an input does.
    pub fn set(&mut self, surface_id: &str, pointer: impl Into<Pointer>, value: Value) -> Vec<Change> {
        self.surfaces.write_locally(surface_id, &pointer.into(), Some(value));
        self.changes()
    }

    /// Removes a key from a surface's data model, or empties a slot of an array.
    pub fn remove(&mut self, surface_id: &str, pointer: impl Into<Pointer>) -> Vec<Change> {
        self.surfaces.write_locally(surface_id, &pointer.into(), None);
        self.changes()
    }

    /// Frees the components that no root leads to. A surface with no root yet keeps them all.
    pub fn compact(&mut self) {
        self.surfaces.compact();
    }

    /// The surface with this id.
    pub fn surface(&self, id: &str) -> Option<&Surface> {
        self.surfaces.by_id.get(id)
    }

    /// The surfaces, oldest first.
    pub fn surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.surfaces.by_id.values()
    }

    fn changes(&mut self) -> Vec<Change> {
        mem::take(&mut self.surfaces.changes)
    }
}
