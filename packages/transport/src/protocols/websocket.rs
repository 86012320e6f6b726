use std::{
    cell::{Cell, RefCell},
    pin::Pin,
    rc::Rc,
};

use futures::{
    Sink, SinkExt, TryStreamExt,
    future::{pending, ready},
    lock::Mutex,
    stream::LocalBoxStream,
};
use serde_json::json;

use super::http::read_frame;
use crate::{Endpoint, Error, OnEvent, Pending, Transport, Turn, net};

/// Sends each [`Turn`] as a JSON frame over one socket, which the first turn opens.
///
/// The agent's frames are those of [`Http`](crate::Http)'s events. `[DONE]` or a clean close ends a
/// reply, and frames between turns update the surfaces that are there.
pub struct WebSocket {
    endpoint: Endpoint,
    has_turn_ends: bool,
    open: RefCell<Option<Rc<Connection>>>,
}

struct Connection {
    sender: Mutex<Pin<Box<dyn Sink<String, Error = Error>>>>,
    frames: Mutex<LocalBoxStream<'static, Result<Vec<u8>, Error>>>,
    /// Still set after a reply was abandoned, whose rest must not pass for the next.
    is_mid_reply: Cell<bool>,
}

impl WebSocket {
    /// A transport to this `ws` or `wss` address.
    pub fn new(endpoint: impl Into<Endpoint>) -> Self {
        Self { endpoint: endpoint.into(), has_turn_ends: true, open: RefCell::default() }
    }

    /// For a server that never says `[DONE]`: a turn is over once it is sent, and its reply comes later.
    pub fn without_turn_ends(self) -> Self {
        Self { has_turn_ends: false, ..self }
    }

    async fn connection(&self, turn: &Turn) -> Result<Rc<Connection>, Error> {
        if let Some(open) = self.open.borrow().clone().filter(|open| turn.aside || !open.is_mid_reply.get()) {
            return Ok(open);
        }
        let (sender, frames) = self.endpoint.in_time(net::connect(&self.endpoint)).await??;
        let open = Connection { sender: sender.into(), frames: frames.into(), is_mid_reply: false.into() };
        Ok(self.open.borrow_mut().insert(open.into()).clone())
    }

    async fn exchange(&self, turn: &Turn, on_event: OnEvent<'_>) -> Result<(), Error> {
        let open = self.connection(turn).await?;
        self.endpoint.in_time(open.sender.lock().await.send(json!(turn).to_string())).await??;
        // The answer to an aside reaches whoever is reading the socket.
        if turn.aside || !self.has_turn_ends {
            return Ok(());
        }
        open.is_mid_reply.set(true);
        let (mut frames, mut is_answered) = (open.frames.lock().await, false);
        while let Some(frame) = self.endpoint.in_time(frames.try_next()).await?? {
            is_answered = true;
            if read_frame(&frame, on_event)?.is_break() {
                open.is_mid_reply.set(false);
                return Ok(());
            }
        }
        self.open.take();
        if is_answered { Ok(()) } else { Err(Error::Dropped) }
    }

    async fn overhear(&self, on_event: OnEvent<'_>) -> Result<(), Error> {
        let Some(open) = self.open.borrow().clone().filter(|open| !open.is_mid_reply.get()) else {
            return pending().await;
        };
        let mut frames = open.frames.lock().await;
        loop {
            match frames.try_next().await {
                Ok(Some(frame)) => _ = read_frame(&frame, on_event)?,
                Err(error) if !self.has_turn_ends => return Err(error),
                // Proxies close idle sockets. No reply is lost, and the next turn opens another.
                _ => return Ok(()),
            }
        }
    }
}

impl Transport for WebSocket {
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async move { self.exchange(turn, on_event).await.inspect_err(|_| drop(self.open.take())) })
    }

    fn listen<'a>(&'a self, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async move {
            let result = self.overhear(on_event).await;
            self.open.take();
            result
        })
    }

    fn cancel(&self) -> Pending<'_> {
        self.open.take();
        Box::pin(ready(Ok(())))
    }
}
