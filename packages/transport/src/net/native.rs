use std::{cell::OnceCell, iter, rc::Rc};

use futures::{SinkExt, StreamExt, TryStreamExt, future::ready};
use reqwest::{RequestBuilder, redirect::Policy};
use reqwest_websocket::{CloseCode, Message, Upgrade};

use super::{EVENT_BYTES, RawResponse, SESSION_HEADER, Socket, too_large};
use crate::{Endpoint, Error};

/// Made on first use, and shared by an endpoint's clones so that they share connections.
pub(crate) type Client = Rc<OnceCell<Result<reqwest::Client, Error>>>;

pub(crate) fn absolute(address: &str) -> String {
    address.into()
}

pub(crate) async fn request(endpoint: &Endpoint, body: Option<String>) -> Result<RawResponse, Error> {
    let request = match body {
        Some(body) => client(endpoint)?.post(&endpoint.address).body(body),
        None => client(endpoint)?.get(&endpoint.address),
    };
    let response = with_headers(request, endpoint).send().await.map_err(|error| unreachable(&error))?;
    let header = |name: &str| Some(response.headers().get(name)?.to_str().ok()?.into());
    Ok(RawResponse {
        status: response.status().as_u16(),
        content_type: header("Content-Type"),
        session: header(SESSION_HEADER),
        body: response.bytes_stream().map_ok(Vec::from).map_err(|_| Error::Dropped).boxed_local(),
    })
}

pub(crate) async fn connect(endpoint: &Endpoint) -> Result<Socket, Error> {
    let config = tungstenite::protocol::WebSocketConfig::default().max_message_size(Some(EVENT_BYTES));
    let request = with_headers(client(endpoint)?.get(&endpoint.address), endpoint).upgrade();
    let response = request.web_socket_config(config).send().await.map_err(|error| unreachable(&error))?;
    if response.status() != 101 {
        return Err(Error::Status(response.status().as_u16()));
    }
    let (sender, frames) = response.into_websocket().await.map_err(|error| unreachable(&error))?.split();
    let sender = sender.sink_map_err(|_| Error::Dropped).with(|text| ready(Ok(Message::Text(text))));
    Ok((Box::pin(sender), frames.filter_map(|frame| ready(payload(frame))).boxed_local()))
}

fn payload(frame: Result<Message, reqwest_websocket::Error>) -> Option<Result<Vec<u8>, Error>> {
    match frame {
        Ok(Message::Text(text)) => Some(Ok(text.into())),
        Ok(Message::Binary(bytes)) => Some(Ok(bytes.into())),
        Ok(Message::Close { code: CloseCode::Normal | CloseCode::Status, .. }) => None,
        Ok(Message::Ping(_) | Message::Pong(_)) => None,
        Err(reqwest_websocket::Error::Tungstenite(tungstenite::Error::Capacity(_))) => Some(Err(too_large())),
        _ => Some(Err(Error::Dropped)),
    }
}

fn client(endpoint: &Endpoint) -> Result<reqwest::Client, Error> {
    let build = || {
        // Headers and what the user typed must not follow a redirect to someone else.
        let same_origin = Policy::custom(|attempt| match attempt.previous() {
            [first, rest @ ..] if rest.len() < 5 && first.origin() == attempt.url().origin() => {
                attempt.follow()
            }
            _ => attempt.stop(),
        });
        let builder = reqwest::Client::builder().redirect(same_origin).http1_only();
        // Android's own verifier works only after the app has set it up through JNI.
        #[cfg(all(target_os = "android", feature = "tls"))]
        let builder = builder.tls_certs_only(
            (webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter())
                .filter_map(|root| reqwest::Certificate::from_der(root).ok()),
        );
        builder.build().map_err(|error| unreachable(&error))
    };
    endpoint.client.get_or_init(build).clone()
}

fn with_headers(request: RequestBuilder, endpoint: &Endpoint) -> RequestBuilder {
    endpoint.headers.iter().fold(request, |request, (name, value)| request.header(name, value))
}

/// Gives the innermost cause, since the outer ones quote the address, which may hold a token.
fn unreachable(error: &(dyn std::error::Error + 'static)) -> Error {
    let cause = iter::successors(Some(error), |error| error.source()).last();
    Error::Unreachable(cause.unwrap_or(error).to_string())
}
