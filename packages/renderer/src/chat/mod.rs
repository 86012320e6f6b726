//! A conversation with one agent.

mod conversation;
mod driver;
mod round;
mod saved;
mod transcript;

use std::rc::Rc;

use conversation::Conversation;
use dioxus::prelude::*;
use dioxus_a2ui_core::{ActionEvent, Exchange};
use dioxus_a2ui_transport::{Error, Transport};
pub use transcript::{Reply, ReplyProps, Transcript, TranscriptProps};

use crate::{Registry, SurfaceHandle, use_surface};

/// Starts a chat with the agent that `transport` reaches, to be shown with [`Transcript`](fn@Transcript).
///
/// Both closures run once. A chat has one agent for life, so that actions, problems and data go
/// only to the agent that made their surface.
///
/// ```
/// use dioxus::prelude::*;
/// use dioxus_a2ui::{prelude::*, transport::Http};
///
/// fn App() -> Element {
///     let chat = use_chat(Registry::basic, || Http::new("https://example.com/agent"));
///     rsx! {
///         Transcript { source: chat }
///         button { onclick: move |_| chat.send("Book a table"), "Book a table" }
///     }
/// }
/// ```
pub fn use_chat<T: Transport + 'static>(
    registry: impl FnOnce() -> Registry,
    transport: impl FnOnce() -> T,
) -> ChatHandle {
    let session = use_surface(registry);
    let chat = use_hook(|| {
        let conversation =
            session.store().map(|store| Rc::new(Conversation::new(store, Box::new(transport()))));
        conversation.clone().map(|conversation| spawn(conversation.drive()));
        ChatHandle { session, conversation: CopyValue::new(conversation) }
    });
    use_effect(move || chat.with(Conversation::send_asides));
    chat
}

/// A chat, made by [`use_chat`]. Once the component that made it is gone, its methods do nothing.
#[derive(Clone, Copy, PartialEq)]
pub struct ChatHandle {
    session: SurfaceHandle,
    conversation: CopyValue<Option<Rc<Conversation>>>,
}

/// What a chat is doing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// Nothing.
    #[default]
    Idle,
    /// A turn has been sent, and nothing of its reply has come.
    Waiting,
    /// A reply is arriving.
    Streaming,
    /// The user stopped the last reply. It can be retried.
    Stopped,
    /// The last reply failed. It can be retried.
    Failed(Error),
}

impl Status {
    /// Whether a turn is in flight.
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Waiting | Self::Streaming)
    }
}

impl ChatHandle {
    /// Sends what the user typed, once any earlier turn is over. Blank text is ignored.
    pub fn send(self, text: impl Into<String>) {
        self.with(|chat| chat.say(text.into()));
    }

    /// Stops the reply that is arriving, and keeps what has come of it.
    pub fn stop(self) {
        self.with(Conversation::stop);
    }

    /// Sends a stopped or failed turn again, under the same id. The new reply replaces the broken
    /// one, and whatever the user has entered in its cards stays.
    pub fn retry(self) {
        self.with(Conversation::retry);
    }

    /// The caller runs again when this changes.
    pub fn status(self) -> Status {
        self.with(|chat| chat.status())
    }

    /// The user's side of each turn, for bubbles of your own around [`Reply`](fn@Reply). The caller runs again
    /// when there is another.
    pub fn turns(self) -> Vec<Exchange> {
        self.with(|chat| chat.rounds().iter().map(|round| round.request.clone()).collect())
    }

    /// The session that holds the chat's surfaces: for their data, problems, locks and locale.
    pub fn session(self) -> SurfaceHandle {
        self.session
    }

    /// Makes a card read-only once the agent has answered an action from it, unless that answer
    /// updates the card, as it would to ask for a correction.
    pub fn lock_answered(self, is_on: bool) {
        self.with(|chat| chat.locks_answered.set(is_on));
    }

    /// Sends the problems with a reply as soon as it ends, instead of with the user's next turn.
    /// That costs a call to the model. It happens at most once for each turn of the user's.
    pub fn report_problems_at_once(self, is_on: bool) {
        self.with(|chat| chat.reports_at_once.set(is_on));
    }

    /// The transcript as JSON text, with the user's edits and without their passwords.
    pub fn save(self) -> String {
        self.with(|chat| chat.save())
    }

    /// Replaces the chat with one that was [saved](Self::save) with the same agent. If `saved` cannot be
    /// read, this says why and changes nothing.
    pub fn restore(self, saved: &str) -> Result<(), String> {
        self.with(|chat| chat.restore(saved).err()).map_or(Ok(()), Err)
    }

    /// Starts a new conversation.
    pub fn clear(self) {
        self.with(|chat| chat.clear());
    }

    fn act(self, action: ActionEvent) {
        self.with(|chat| chat.act(action));
    }

    fn with<T: Default>(self, work: impl FnOnce(&Rc<Conversation>) -> T) -> T {
        let conversation = self.conversation.try_peek().ok().and_then(|conversation| conversation.clone());
        conversation.map(|conversation| work(&conversation)).unwrap_or_default()
    }
}
