//! What each protocol sends and understands, written once for every target.

mod a2a;
mod a2a_reply;
mod ag_ui;
mod http;
mod local;
mod mcp;
mod websocket;

pub use a2a::A2a;
pub use ag_ui::AgUi;
pub use http::Http;
pub use local::{Channel, Responder, channel};
pub use mcp::Mcp;
use serde_json::{Value, json};
pub use websocket::WebSocket;

use crate::Error;

/// The value at a JSON Pointer, or null.
fn at<'a>(value: &'a Value, pointer: &str) -> &'a Value {
    value.pointer(pointer).unwrap_or(&Value::Null)
}

/// The text at a JSON Pointer, or nothing.
fn text<'a>(value: &'a Value, pointer: &str) -> &'a str {
    at(value, pointer).as_str().unwrap_or_default()
}

/// The items of the list at a JSON Pointer, or none.
fn list<'a>(value: &'a Value, pointer: &str) -> &'a [Value] {
    at(value, pointer).as_array().map_or(&[], Vec::as_slice)
}

fn rpc_request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id.into(), "method": method, "params": params })
}

/// The result of a JSON-RPC response, or `None` for a notification or request of the server's.
fn rpc_result(mut response: Value) -> Result<Option<Value>, Error> {
    match (response.get_mut("result").map(Value::take), at(&response, "/error")) {
        (_, error) if !error.is_null() => Err(Error::agent(error)),
        (None, _) if response.get("method").is_none() => {
            Err(Error::Malformed("an event is not JSON-RPC".into()))
        }
        (result, _) => Ok(result),
    }
}
