//! A conversation's surfaces, and the messages that shape them.

mod calls;
mod cards;
#[cfg(feature = "json-render")]
mod specs;
mod stream;
mod surfaces;

use std::{mem, sync::Arc};

use serde_json::{Map, Value};

use crate::{AgentCall, Catalog, Change, Limits, Locale, Pointer, Surface, read::Reader, wire};
use surfaces::Surfaces;

/// Applies one agent's output, in any version of A2UI, to a set of surfaces.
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
        self.surfaces.apply_all(wire::unbatch(messages));
        self.changes()
    }

    /// Ends the turn, and reports whatever is unfinished or missing. More input opens a new one.
    pub fn finish(&mut self) -> Vec<Change> {
        self.reader.finish(&mut self.surfaces);
        #[cfg(feature = "json-render")]
        self.surfaces.end_spec();
        self.surfaces.close();
        #[cfg(feature = "json-render")]
        self.surfaces.reword_for_spec();
        self.changes()
    }

    /// Writes to a surface's data model, as an input does.
    pub fn set(&mut self, surface_id: &str, pointer: impl Into<Pointer>, value: Value) -> Vec<Change> {
        self.surfaces.write_locally(surface_id, &pointer.into(), Some(value));
        self.changes()
    }

    /// Writes what the user typed in an obscured field. From then on, the text at that place
    /// leaves the session only with an action from its own surface.
    pub fn set_secret(&mut self, surface_id: &str, pointer: impl Into<Pointer>, value: Value) -> Vec<Change> {
        let pointer = pointer.into();
        self.surfaces.by_id.get_mut(surface_id).map(|surface| surface.secrets.insert(pointer.clone()));
        self.set(surface_id, pointer, value)
    }

    /// Removes a key from a surface's data model, or empties a slot of an array.
    pub fn remove(&mut self, surface_id: &str, pointer: impl Into<Pointer>) -> Vec<Change> {
        self.surfaces.write_locally(surface_id, &pointer.into(), None);
        self.changes()
    }

    /// Carries out what a local function such as `appendData` asked for, up to its first failure.
    #[cfg(feature = "extended")]
    pub fn edit(&mut self, surface_id: &str, edit: crate::extended::DataEdit) -> Vec<Change> {
        let result = edit.0.into_iter().try_for_each(|(pointer, operation)| {
            self.surfaces
                .edit(surface_id, |surface, room, changes| surface.operate(pointer, operation, room, changes))
        });
        if let Err(problem) = result {
            self.surfaces.report(problem.on(surface_id, Default::default()));
        }
        self.changes()
    }

    /// Frees the components that no root leads to. A surface with no root yet keeps them all.
    pub fn compact(&mut self) {
        self.surfaces.compact();
    }

    /// Deletes every surface and forgets any unfinished message.
    pub fn reset(&mut self) -> Vec<Change> {
        self.reader = Reader::new(self.surfaces.limits);
        self.surfaces.delete_all();
        self.changes()
    }

    /// Formats numbers and dates for `locale` from now on, in place of en-US and UTC.
    pub fn set_locale(&mut self, locale: Locale) {
        self.surfaces.by_id.values_mut().for_each(|surface| surface.locale = locale.clone());
        self.surfaces.locale = locale;
    }

    /// Asks the agent for a function's value. Returns the call's id, and the [`Change::Send`] to pass on.
    ///
    /// A [`Change::Answered`] follows when the agent answers, the surface is deleted, or you call
    /// [`time_out`](Self::time_out).
    pub fn call_agent(&mut self, surface_id: &str, call: &AgentCall) -> (String, Vec<Change>) {
        (self.surfaces.call_agent(surface_id, call), self.changes())
    }

    /// Gives up on a call to the agent, unless it is over already.
    pub fn time_out(&mut self, call_id: &str) -> Vec<Change> {
        self.surfaces.settle(call_id.into(), Err("the agent did not answer in time (`call_timeout`)".into()));
        self.changes()
    }

    /// The transport metadata to send beside a message that the user typed to this session's agent:
    /// the data of each surface created with `sendDataModel`, less text from obscured fields.
    pub fn metadata(&self) -> Map<String, Value> {
        let flagged = self.surfaces().filter(|surface| surface.settings.sends_data);
        wire::data_sync(flagged.map(|surface| (surface.spoken, &**surface.id(), surface.shareable_data())))
    }

    /// The [snapshots](Surface::snapshot) of all surfaces. To restore them, [`apply`](Self::apply) them.
    pub fn snapshot(&self) -> Vec<Value> {
        self.surfaces().flat_map(Surface::snapshot).collect()
    }

    /// The surface with this id.
    pub fn surface(&self, id: &str) -> Option<&Surface> {
        self.surfaces.by_id.get(id)
    }

    /// The surfaces, oldest first.
    pub fn surfaces(&self) -> impl Iterator<Item = &Surface> {
        let mut surfaces: Vec<&Surface> = self.surfaces.by_id.values().collect();
        surfaces.sort_unstable_by_key(|surface| surface.serial);
        surfaces.into_iter()
    }

    /// Applies a message whose lines are known.
    #[cfg(feature = "validate")]
    pub(crate) fn apply_at(
        &mut self,
        message: Value,
        line_of: &dyn Fn(Option<usize>) -> Option<usize>,
    ) -> Vec<Change> {
        self.surfaces.apply(message, line_of);
        self.changes()
    }

    fn changes(&mut self) -> Vec<Change> {
        #[cfg(feature = "json-render")]
        self.surfaces.lower_spec();
        mem::take(&mut self.surfaces.changes)
    }
}
