//! Makes a model speak A2UI. Everything comes from a [`Catalog`], so your own components are included.
//!
//! | To | Use |
//! |---|---|
//! | Let a model write A2UI in its prose | [`Toolkit::prompt`], and an [`Extractor`] to take it out |
//! | Let it write a card as a tool call | [`Toolkit::card_tool`] |
//! | Turn a request in words into a streamed, valid surface | [`Toolkit::render`] |
//! | Run a whole turn of a chat, with cards on request | [`Toolkit::converse`] |
//! | Speak A2A | [`a2a`] |
//!
//! ```
//! use dioxus_a2ui_agent::{Catalog, Toolkit};
//! use serde_json::json;
//!
//! let toolkit = Toolkit::new(Catalog::basic()).action(
//!     "submit",
//!     "Sends a filled-in form.",
//!     json!({ "type": "object", "properties": { "values": { "type": "object" } } }),
//! );
//! assert!(toolkit.prompt().contains("submit(values?: object)"));
//! ```

#![warn(missing_docs)]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

mod card;
mod converse;
mod draft;
mod example;
mod history;
mod model;
mod notation;
mod prompt;
#[cfg(feature = "genai")]
mod provider;
mod render;
mod schema;
mod tool;
mod toolkit;

pub use dioxus_a2ui_core::{
    Catalog, Event, Exchange, Extractor, Piece, Problem, Submission, Turn, Version, a2a,
};
pub use model::{Call, Delta, Error, Message, Model, Request};
#[cfg(feature = "genai")]
pub use provider::{GenAi, genai};
pub use render::{Rendered, Update};
pub use tool::Tool;
pub use toolkit::Toolkit;
