//! Agents in this process.

use std::pin::pin;

use futures::{
    SinkExt, Stream, StreamExt, TryStreamExt,
    channel::mpsc::{self, Receiver, Sender},
};

use crate::{Error, Event, OnEvent, Pending, Transport, Turn};

/// How many events an agent may be ahead of its reader.
const BUFFERED: usize = 64;

/// A closure that answers each turn with a stream.
impl<F, S, E> Transport for F
where
    F: Fn(Turn) -> S,
    S: Stream<Item = Result<E, Error>> + 'static,
    E: Into<Event>,
{
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async move {
            let mut reply = pin!(self(turn.clone()));
            while let Some(event) = reply.try_next().await? {
                on_event(event.into());
            }
            Ok(())
        })
    }
}

/// A transport, and the turns sent through it, for an agent on another task or thread.
///
/// ```
/// use futures::StreamExt;
///
/// let (transport, mut turns) = dioxus_a2ui_transport::channel();
/// let agent = async move {
///     while let Some((turn, mut responder)) = turns.next().await {
///         if responder.send(format!("You said: {}", turn.text.unwrap_or_default())).await.is_ok() {
///             responder.finish(Ok(())).await;
///         }
///     }
/// };
/// ```
pub fn channel() -> (Channel, Receiver<(Turn, Responder)>) {
    let (sender, turns) = mpsc::channel(0);
    (Channel(sender), turns)
}

/// The chat's end of a [`channel`].
#[derive(Clone)]
pub struct Channel(Sender<(Turn, Responder)>);

/// Takes the reply to one turn. Dropping it before [`finish`](Self::finish) counts as a lost connection.
pub struct Responder(Sender<Result<Option<Event>, Error>>);

impl Responder {
    /// Sends the next piece, waiting if the chat is behind. Fails once the user has stopped the turn.
    pub async fn send(&mut self, event: impl Into<Event>) -> Result<(), Error> {
        self.0.send(Ok(Some(event.into()))).await.map_err(|_| Error::Dropped)
    }

    /// Ends the reply.
    pub async fn finish(mut self, result: Result<(), Error>) {
        _ = self.0.send(result.map(|()| None)).await;
    }
}

impl Transport for Channel {
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async move {
            let (sender, mut reply) = mpsc::channel(BUFFERED);
            let sent = self.0.clone().send((turn.clone(), Responder(sender))).await;
            sent.map_err(|_| Error::Unreachable("it has stopped".into()))?;
            while let Some(event) = reply.next().await.ok_or(Error::Dropped)?? {
                on_event(event);
            }
            Ok(())
        })
    }
}
