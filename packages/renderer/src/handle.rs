use std::{pin::pin, rc::Rc};

use dioxus::prelude::*;
use dioxus_a2ui_core::{Locale, Pointer, Problem, Session};
use futures::{Stream, StreamExt};
use serde_json::{Map, Value};

use crate::{
    Lock, Registry,
    store::{Entry, Store},
};

/// Starts a session for an agent's output, to be shown with [`Surface`](fn@crate::Surface).
///
/// `registry` runs once. To share one registry between many sessions, provide it as context and
/// call `use_surface(consume_context)`.
///
/// ```
/// # use dioxus::prelude::*;
/// # use dioxus_a2ui::prelude::*;
/// # fn ask_the_agent() -> impl futures::Stream<Item = String> { futures::stream::empty() }
/// fn Answer() -> Element {
///     let surface = use_surface(Registry::basic);
///     use_future(move || surface.feed_stream(ask_the_agent()));
///     rsx! { Surface { source: surface } }
/// }
/// ```
pub fn use_surface(registry: impl FnOnce() -> Registry) -> SurfaceHandle {
    use_hook(|| SurfaceHandle(CopyValue::new(Rc::new(Store::new(registry())))))
}

/// A session of surfaces, made by [`use_surface`]. Once the component that made it is gone, its
/// methods do nothing.
#[derive(Clone, Copy, PartialEq)]
pub struct SurfaceHandle(CopyValue<Rc<Store>>);

/// A piece of an agent's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Text between messages, usually Markdown.
    Prose(String),
    /// The id of a surface.
    Surface(String),
}

impl SurfaceHandle {
    /// Reads the next piece of the agent's output, as text or UTF-8 bytes cut at any point.
    ///
    /// Messages may stand one to a line, be pretty-printed, or sit in an array, in
    /// `{"messages": […]}`, in a code fence or in `<a2ui-json>` tags, with prose in between.
    pub fn feed(self, chunk: impl AsRef<[u8]>) {
        self.with(|store| store.feed(chunk.as_ref()));
    }

    /// Feeds each chunk as it comes, and [finishes](Self::finish) when the stream ends or this
    /// future is dropped.
    pub async fn feed_stream(self, chunks: impl Stream<Item: AsRef<[u8]>>) {
        struct Turn(SurfaceHandle);

        impl Drop for Turn {
            fn drop(&mut self) {
                self.0.finish();
            }
        }

        let _turn = Turn(self);
        let mut chunks = pin!(chunks);
        while let Some(chunk) = chunks.next().await {
            self.feed(chunk);
        }
    }

    /// Takes the whole of the output so far and feeds only what is new, so that the user's edits
    /// survive. Text that does not continue the last starts the session over.
    ///
    /// It can be called while rendering, with a prop.
    pub fn feed_growing(self, text: &str) {
        self.with(|store| {
            let tail = text.strip_prefix(store.grown.borrow().as_str()).unwrap_or(text);
            if tail.len() == text.len() && !store.grown.borrow().is_empty() {
                store.reset();
            }
            if !tail.is_empty() {
                store.grown.borrow_mut().push_str(tail);
                self.feed(tail);
            }
        });
    }

    /// Applies JSON that is already parsed: one message, an array, or `{"messages": […]}`.
    pub fn apply(self, messages: Value) {
        self.with(|store| store.receive(|session| session.apply(messages)));
    }

    /// Ends the turn: skeletons go, and whatever never arrived is reported. More input opens a
    /// new turn.
    pub fn finish(self) {
        self.with(Store::finish);
    }

    /// The value at a JSON Pointer in a surface's data model. The caller runs again when it changes.
    pub fn data(self, surface_id: &str, pointer: &str) -> Option<Value> {
        self.with(|store| {
            store.outline.track();
            let (live, pointer) = (store.live(surface_id)?, Pointer::from(pointer));
            live.data.borrow_mut().track(&[], &pointer);
            store.peek(&live, |surface| pointer.find(surface.data()).cloned())?
        })
    }

    /// Writes to a surface's data model, as an input does.
    pub fn set_data(self, surface_id: &str, pointer: &str, value: impl Into<Value>) {
        self.with(|store| store.update(|session| session.set(surface_id, pointer, value.into())));
    }

    /// Removes a key from a surface's data model, or empties a slot of an array.
    pub fn remove_data(self, surface_id: &str, pointer: &str) {
        self.with(|store| store.update(|session| session.remove(surface_id, pointer)));
    }

    /// Limits what the user may do with a surface, from this moment on. Lock it in `on_action`, and
    /// a double click sends one action.
    pub fn set_lock(self, surface_id: &str, lock: Lock) {
        self.with(|store| store.live(surface_id).into_iter().for_each(|live| live.latch.set(lock)));
    }

    /// The prose and surfaces so far, in order. The caller runs again when they change.
    pub fn parts(self) -> Vec<Part> {
        let part = |entry| match entry {
            Entry::Prose(passage) => Part::Prose(passage.text().clone()),
            Entry::Surface(live) => Part::Surface(live.id.to_string()),
        };
        self.with(|store| store.outline.groups().iter().flat_map(|group| group.entries()).map(part).collect())
    }

    /// Up to 1,000 recent problems, oldest first. The caller runs again when there are more.
    pub fn problems(self) -> Vec<Problem> {
        self.with(|store| store.problems.all())
    }

    /// The transport metadata to send beside a message that the user typed to this session's agent:
    /// the data of each surface created with `sendDataModel`, less text from obscured fields.
    pub fn metadata(self) -> Map<String, Value> {
        self.with(|store| store.inspect(Session::metadata))
    }

    /// Plain A2UI messages that rebuild every surface with the user's edits, less text from obscured fields.
    pub fn snapshot(self) -> Vec<Value> {
        self.with(|store| store.inspect(Session::snapshot))
    }

    /// The [snapshot](Self::snapshot) of one surface, which is empty if there is no such surface.
    pub fn snapshot_of(self, surface_id: &str) -> Vec<Value> {
        self.with(|store| {
            store.inspect(|session| {
                session.surface(surface_id).map(|surface| surface.snapshot()).unwrap_or_default()
            })
        })
    }

    /// Adds the surfaces of a snapshot, as one finished turn.
    pub fn restore(self, snapshot: Vec<Value>) {
        self.apply(snapshot.into());
        self.finish();
    }

    /// Changes the language and time zone of what is shown.
    pub fn set_locale(self, locale: Locale) {
        self.with(|store| store.set_locale(locale));
    }

    /// Frees the components that no root leads to. Until then an agent may use them again.
    pub fn compact(self) {
        self.with(Store::compact);
    }

    /// Forgets all surfaces, prose and problems.
    pub fn reset(self) {
        self.with(Store::reset);
    }

    pub(crate) fn store(self) -> Option<Rc<Store>> {
        self.0.try_peek().ok().map(|store| store.clone())
    }

    fn with<T: Default>(self, work: impl FnOnce(&Store) -> T) -> T {
        self.store().map(|store| work(&store)).unwrap_or_default()
    }
}
