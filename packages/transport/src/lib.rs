//! Carries a chat's turns to an agent, and its replies back. `use_chat` in `dioxus-a2ui` takes any
//! [`Transport`], but nothing here needs Dioxus.
//!
//! | Agent | Transport |
//! |---|---|
//! | Your own endpoint, replying with SSE, JSONL or plain text | [`Http`] |
//! | Your own WebSocket | [`WebSocket`] |
//! | A2A 0.3 or 1.0 | [`A2a`] |
//! | AG-UI | [`AgUi`] |
//! | An MCP server | [`Mcp`] |
//! | In this process | [`channel`], or a closure from a [`Turn`] to a stream |
//!
//! ```no_run
//! use dioxus_a2ui_transport::{Endpoint, Http, Transport, Turn};
//!
//! # async fn example() -> Result<(), dioxus_a2ui_transport::Error> {
//! let agent = Http::new(Endpoint::new("https://example.com/agent").header("Authorization", "Bearer token"));
//! agent.send(&Turn::typed("Book a table"), &mut |event| println!("{event:?}")).await?;
//! # Ok(()) }
//! ```
//!
//! Outside a browser, the network transports need a Tokio runtime, which Dioxus desktop and mobile provide.

#![warn(missing_docs)]
// wasm cannot catch a panic, and nearly everything here handles an agent's output.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

mod endpoint;
mod error;
mod net;
mod protocols;

pub use dioxus_a2ui_core::{Event, Exchange, Submission, Turn};
pub use endpoint::Endpoint;
pub use error::Error;
use futures::future::{LocalBoxFuture, pending, ready};
pub use protocols::{A2a, AgUi, Channel, Http, Mcp, Responder, WebSocket, channel};

/// Work that ends when a reply does. Dropping it closes its connection.
pub type Pending<'a> = LocalBoxFuture<'a, Result<(), Error>>;

/// Takes each piece of a reply as it arrives.
pub type OnEvent<'a> = &'a mut dyn FnMut(Event);

/// A way to one agent. None of those here ever sends a turn twice by itself.
pub trait Transport {
    /// Sends a turn, and passes on its reply.
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a>;

    /// Passes on what the agent says between turns, until the connection ends.
    fn listen<'a>(&'a self, _on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(pending())
    }

    /// Tells the agent to stop working on the turn whose reply was just dropped.
    fn cancel(&self) -> Pending<'_> {
        Box::pin(ready(Ok(())))
    }
}

/// For a transport that is chosen at run time.
impl Transport for std::rc::Rc<dyn Transport> {
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        (**self).send(turn, on_event)
    }

    fn listen<'a>(&'a self, on_event: OnEvent<'a>) -> Pending<'a> {
        (**self).listen(on_event)
    }

    fn cancel(&self) -> Pending<'_> {
        (**self).cancel()
    }
}
