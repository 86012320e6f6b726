use std::ops::ControlFlow;

use futures::TryStreamExt;
use serde_json::{Value, json};

use crate::{Endpoint, Error, Event, OnEvent, Pending, Transport, Turn, net::parse};

/// Posts each [`Turn`] as JSON, and reads the reply by its content type.
///
/// In server-sent events, each `data` is JSON: an A2UI message, a list of them, a string that is the
/// next piece of a model's output, or `{"error": …}`. `[DONE]` may end them. Any other body, such as
/// JSONL or plain text, is read as a model's output.
pub struct Http(Endpoint);

impl Http {
    /// A transport to this address.
    pub fn new(endpoint: impl Into<Endpoint>) -> Self {
        Self(endpoint.into())
    }
}

impl Transport for Http {
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async move {
            let mut response = self.0.post(&json!(turn)).await?;
            // What a static host or a login wall answers to any address.
            if response.content_type.starts_with("text/html") {
                return Err(Error::Malformed("it is a web page".into()));
            }
            if !response.is_event_stream() {
                while let Some(chunk) = response.body.try_next().await? {
                    on_event(Event::Chunk(chunk));
                }
                return Ok(());
            }
            let mut events = response.events();
            while let Some((name, data)) = events.try_next().await? {
                match name.as_deref() {
                    Some("error") => {
                        return Err(Error::agent(&parse(data.as_bytes()).unwrap_or(data.into())));
                    }
                    Some("ping") => {}
                    Some("done") => break,
                    _ if read_frame(data.as_bytes(), on_event)?.is_break() => break,
                    _ => {}
                }
            }
            Ok(())
        })
    }
}

/// Reads the data of an event or a WebSocket frame, and breaks if it ends the reply.
pub(super) fn read_frame(data: &[u8], on_event: OnEvent) -> Result<ControlFlow<()>, Error> {
    if data.trim_ascii() == b"[DONE]" {
        return Ok(ControlFlow::Break(()));
    }
    // One frame may hold several messages, as lines.
    let mut values = serde_json::Deserializer::from_slice(data).into_iter::<Value>();
    while let Some(value) = values.next() {
        match value.or_else(|_| parse(data.get(values.byte_offset()..).unwrap_or_default()))? {
            Value::String(text) => on_event(text.into()),
            messages => match messages.get("error") {
                Some(error) => return Err(Error::agent(error)),
                None => on_event(Event::Messages(messages)),
            },
        }
    }
    Ok(ControlFlow::Continue(()))
}
