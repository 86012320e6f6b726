//! What a chat and its agent say to each other, whatever carries it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Catalog, wire};

/// What the user's side sends to get a reply. As JSON, it is the body of a plain HTTP request.
///
/// ```
/// let turn: dioxus_a2ui_core::Turn = serde_json::from_str(r#"{"text": "Book a table"}"#)?;
/// assert!(turn.action().is_none());
/// # Ok::<_, serde_json::Error>(())
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Turn {
    /// The same when a turn is retried, so that a server can tell a repeat from a new request.
    pub id: String,
    /// The same for all turns of a chat.
    pub conversation_id: String,
    /// What the user typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// A2UI for the agent: errors, an action, or function calls and answers.
    pub messages: Vec<Value>,
    /// The renderer's capabilities, and the data models that the agent asked to be sent.
    pub metadata: Map<String, Value>,
    /// The conversation, ending with this turn. Unlike `messages` it holds no password, so it is
    /// what a model or a log may be given.
    pub history: Vec<Exchange>,
    /// What the last [`Event::State`] held.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub state: Value,
    /// Whether it only carries function calls and answers, perhaps while another turn is running.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
    /// What the renderer can show, for a transport that negotiates. It is not sent.
    #[serde(skip)]
    pub catalog: Option<Arc<Catalog>>,
}

impl Turn {
    /// A first turn, in which the user types `text`.
    pub fn typed(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    /// What the user did, in any version of A2UI, with any password that it carries.
    pub fn action(&self) -> Option<Submission> {
        self.messages.iter().find_map(|message| Submission::deserialize(wire::action_body(message)?).ok())
    }

    /// The body of each `error` message.
    pub fn errors(&self) -> impl Iterator<Item = &Value> {
        self.messages.iter().filter_map(wire::error_body)
    }

    /// The [history](Self::history), or this turn alone if the client sent none.
    pub fn exchanges(&self) -> Vec<Exchange> {
        match self.history.is_empty() {
            true => vec![Exchange::new(self.id.clone(), self.text.clone(), self.action())],
            false => self.history.clone(),
        }
    }
}

/// One turn of a conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Exchange {
    /// The id of its [`Turn`].
    pub id: String,
    /// What the user typed, or the words that the agent gave their action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What the user did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Submission>,
    /// The agent's prose and messages, as it sent them. It has none of the user's later edits.
    pub reply: String,
}

impl Exchange {
    /// An exchange with no reply yet.
    pub fn new(id: String, text: Option<String>, action: Option<Submission>) -> Self {
        Self { id, text, action, reply: String::new() }
    }

    /// The user's side in words, for a model.
    pub fn request(&self) -> String {
        let action = self.action.as_ref().map(|action| {
            format!("[Action `{}` on card `{}` with {}]", action.name, action.surface_id, action.context)
        });
        self.text.clone().into_iter().chain(action).collect::<Vec<_>>().join("\n")
    }
}

/// An action as its agent sees it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Submission {
    /// The name that the agent gave the event.
    pub name: String,
    /// The surface it happened on.
    pub surface_id: String,
    /// The component that was activated.
    pub source_component_id: String,
    /// When it happened, in ISO 8601.
    pub timestamp: String,
    /// An object of the values that the agent asked for.
    pub context: Value,
}

/// Leaves out the context, which may hold a password.
impl std::fmt::Debug for Submission {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Submission").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A piece of an agent's reply.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// UTF-8 cut at any point: prose, A2UI or both.
    Chunk(Vec<u8>),
    /// One A2UI message, or a list of them.
    Messages(Value),
    /// Messages that [supersede](crate::Session::supersede) those that first made their surfaces.
    Revision(Value),
    /// What the transport wants back with later turns, such as a task's id. It is saved with the chat.
    State(Value),
}

impl From<String> for Event {
    fn from(text: String) -> Self {
        Self::Chunk(text.into())
    }
}

impl From<&str> for Event {
    fn from(text: &str) -> Self {
        Self::Chunk(text.into())
    }
}

impl From<Value> for Event {
    fn from(messages: Value) -> Self {
        Self::Messages(messages)
    }
}
