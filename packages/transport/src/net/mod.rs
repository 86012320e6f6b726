//! Sending a request and opening a socket, which is all that differs between targets.

#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod current;
mod response;

use std::pin::Pin;

pub(crate) use current::{Client, absolute, connect, request};
use futures::{Sink, stream::LocalBoxStream};
pub(crate) use response::{Response, parse};

use crate::Error;

/// The most bytes in one event, frame or JSON body, as for one A2UI message.
const EVENT_BYTES: usize = 16 << 20;

/// The header that names an MCP session.
pub(crate) const SESSION_HEADER: &str = "Mcp-Session-Id";

type Chunks = LocalBoxStream<'static, Result<Vec<u8>, Error>>;

pub(crate) struct RawResponse {
    status: u16,
    content_type: Option<String>,
    session: Option<String>,
    body: Chunks,
}

/// The two halves of a WebSocket. Its frames end without an error only after a clean close.
pub(crate) type Socket = (Pin<Box<dyn Sink<String, Error = Error>>>, Chunks);

fn too_large() -> Error {
    Error::Malformed(format!("an event goes past the limit of {EVENT_BYTES} bytes"))
}
