use futures::{SinkExt, StreamExt, future::ready, stream};
use gloo_net::{
    http::{Method, RequestBuilder},
    websocket::{Message, WebSocketError, futures::WebSocket},
};
use wasm_streams::ReadableStream;
use web_sys::{AbortController, Headers, RequestRedirect, Url, js_sys::Uint8Array};

use super::{EVENT_BYTES, RawResponse, SESSION_HEADER, Socket, too_large};
use crate::{Endpoint, Error};

/// The browser keeps the connections.
pub(crate) type Client = std::marker::PhantomData<()>;

pub(crate) fn absolute(address: &str) -> String {
    let page = web_sys::window().and_then(|window| window.location().href().ok());
    page.and_then(|page| Url::new_with_base(address, &page).ok())
        .map_or_else(|| address.into(), |url| url.href())
}

/// Ends a request when its response is dropped.
struct Abort(Option<AbortController>);

impl Drop for Abort {
    fn drop(&mut self) {
        self.0.iter().for_each(AbortController::abort);
    }
}

pub(crate) async fn request(endpoint: &Endpoint, body: Option<String>) -> Result<RawResponse, Error> {
    let Client { .. } = endpoint.client;
    let abort = Abort(AbortController::new().ok());
    let invalid = |_| Error::Unreachable("a header is not valid".into());
    let headers = Headers::new().map_err(invalid)?;
    endpoint.headers.iter().try_for_each(|(name, value)| headers.append(name, value)).map_err(invalid)?;
    let request = RequestBuilder::new(&endpoint.address)
        .headers(gloo_net::http::Headers::from_raw(headers))
        // A page cannot see where a redirect leads, and so cannot keep to one origin.
        .redirect(RequestRedirect::Error)
        .abort_signal(abort.0.as_ref().map(AbortController::signal).as_ref());
    let request = match body {
        Some(body) => request.method(Method::POST).body(body),
        None => request.build(),
    };
    let request = request.map_err(|_| Error::Unreachable("its address is not valid".into()))?;
    let refused =
        |_| Error::Unreachable("it is down, redirects, or does not allow this page's origin".into());
    let response = request.send().await.map_err(refused)?;

    let chunks = response.body().map(|body| ReadableStream::from_raw(body).into_stream());
    let body = stream::iter(chunks).flatten().map(move |chunk| {
        let _until_dropped = &abort;
        chunk.map(|bytes| Uint8Array::from(bytes).to_vec()).map_err(|_| Error::Dropped)
    });
    Ok(RawResponse {
        status: response.status(),
        content_type: response.headers().get("Content-Type"),
        session: response.headers().get(SESSION_HEADER),
        body: body.boxed_local(),
    })
}

pub(crate) async fn connect(endpoint: &Endpoint) -> Result<Socket, Error> {
    if !endpoint.headers.is_empty() {
        return Err(Error::Unreachable("a browser cannot put headers on a WebSocket".into()));
    }
    let address =
        endpoint.address.strip_prefix("http").map_or(endpoint.address.clone(), |rest| format!("ws{rest}"));
    let socket =
        WebSocket::open(&address).map_err(|_| Error::Unreachable("its address is not valid".into()))?;
    let (sender, frames) = socket.split();
    let sender = sender.sink_map_err(|_| Error::Dropped).with(|text| ready(Ok(Message::Text(text))));
    Ok((Box::pin(sender), frames.filter_map(|frame| ready(payload(frame))).boxed_local()))
}

fn payload(frame: Result<Message, WebSocketError>) -> Option<Result<Vec<u8>, Error>> {
    const NORMAL: u16 = 1000;
    const NO_STATUS: u16 = 1005;
    let bytes = match frame {
        Ok(Message::Text(text)) => text.into(),
        Ok(Message::Bytes(bytes)) => bytes,
        Err(WebSocketError::ConnectionClose(close)) if matches!(close.code, NORMAL | NO_STATUS) => {
            return None;
        }
        Err(_) => return Some(Err(Error::Dropped)),
    };
    Some(if bytes.len() > EVENT_BYTES { Err(too_large()) } else { Ok(bytes) })
}
