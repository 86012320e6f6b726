//! Reads a response as bytes, as one JSON value or as server-sent events.

use futures::{
    Stream, StreamExt, TryStreamExt,
    future::ready,
    stream::{self, LocalBoxStream},
};
use serde_json::Value;
use sse_stream::{Sse, SseByteStream};

use super::{EVENT_BYTES, RawResponse, too_large};
use crate::{Endpoint, Error};

pub(crate) struct Response<'a> {
    pub content_type: String,
    pub session: Option<String>,
    pub body: LocalBoxStream<'a, Result<Vec<u8>, Error>>,
}

impl<'a> Response<'a> {
    pub fn new(endpoint: &'a Endpoint, raw: RawResponse) -> Result<Self, Error> {
        if !(200..300).contains(&raw.status) {
            return Err(Error::Status(raw.status));
        }
        let body = stream::try_unfold(raw.body, async |mut body| {
            Ok(endpoint.in_time(body.try_next()).await??.map(|chunk| (chunk, body)))
        });
        let content_type = raw.content_type.unwrap_or_default().to_ascii_lowercase();
        Ok(Self { content_type, session: raw.session, body: body.boxed_local() })
    }

    pub fn is_event_stream(&self) -> bool {
        self.content_type.starts_with("text/event-stream")
    }

    pub async fn json(mut self) -> Result<Value, Error> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.body.try_next().await? {
            bytes.extend(chunk);
            if bytes.len() > EVENT_BYTES {
                return Err(too_large());
            }
        }
        parse(&bytes)
    }

    /// The name and data of each event that has any data.
    pub fn events(self) -> LocalBoxStream<'a, Result<(Option<String>, String), Error>> {
        // The parser drops an event that was cut off. Ended, it is read, and its JSON shows the cut.
        let body = bounded(self.body).chain(stream::iter([Ok(b"\n\n".to_vec())]));
        let events = SseByteStream::new(body.map_ok(std::io::Cursor::new)).map_err(|error| match error {
            sse_stream::Error::Body(cause) => cause.downcast().map_or(Error::Dropped, |cause| *cause),
            other => Error::Malformed(other.to_string()),
        });
        let with_data =
            |Sse { event, data, .. }| data.filter(|data| !data.is_empty()).map(|data| (event, data));
        events.try_filter_map(move |event| ready(Ok(with_data(event)))).boxed_local()
    }

    /// The JSON of each event, or of the whole body if the server does not stream.
    pub fn values(self) -> LocalBoxStream<'a, Result<Value, Error>> {
        match self.is_event_stream() {
            true => self.events().map(|event| parse(event?.1.as_bytes())).boxed_local(),
            false => stream::once(self.json()).boxed_local(),
        }
    }
}

/// Fails once too many bytes have come without the blank line that ends an event.
fn bounded(body: impl Stream<Item = Result<Vec<u8>, Error>>) -> impl Stream<Item = Result<Vec<u8>, Error>> {
    let (mut unfinished, mut previous) = (0, 0);
    body.map(move |chunk| {
        let chunk = chunk?;
        for &byte in chunk.iter().filter(|&&byte| byte != b'\r') {
            unfinished = if (previous, byte) == (b'\n', b'\n') { 0 } else { unfinished + 1 };
            previous = byte;
        }
        if unfinished > EVENT_BYTES { Err(too_large()) } else { Ok(chunk) }
    })
}

pub(crate) fn parse(json: &[u8]) -> Result<Value, Error> {
    serde_json::from_slice(json).map_err(|error| match error.is_eof() {
        true => Error::Dropped,
        false => Error::Malformed(format!("an event is not JSON ({error})")),
    })
}
