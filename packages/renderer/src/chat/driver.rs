//! Sends turns one at a time, and applies their replies.

use std::{pin::pin, rc::Rc, task::Poll};

use dioxus_a2ui_core::{Event, Exchange, Extractor, Piece, Turn, Version};
use dioxus_a2ui_transport::Error;
use futures::{
    FutureExt,
    future::{AbortHandle, Abortable, Either, poll_fn, select},
};

use super::{
    Status,
    conversation::{Conversation, new_id},
    round::Round,
};
use crate::{
    Lock,
    store::{Entry, Live},
};

/// How many problems go with one turn.
const REPORTED: usize = 10;
/// How much of the conversation goes with each turn.
const HISTORY_BYTES: usize = 1 << 20;

impl Conversation {
    pub async fn drive(self: Rc<Self>) {
        loop {
            let round = self.next_round().await;
            self.run(&round).await;
        }
    }

    /// Listens to the agent until there is something to send.
    async fn next_round(&self) -> Rc<Round> {
        let mut next = pin!(poll_fn(|context| {
            self.waker.register(context.waker());
            let round = self.may_proceed().then(|| self.queue.borrow_mut().pop_front()).flatten();
            round.map_or(Poll::Pending, Poll::Ready)
        }));
        let mut on_event = |event| {
            // After `clear`, the old conversation's socket has no turn to speak in.
            if let Some((round, _)) = self.current.borrow().as_ref() {
                self.receive(event, round);
            }
        };
        match select(&mut next, self.transport.listen(&mut on_event)).await {
            Either::Left((round, _)) => return round,
            Either::Right((Ok(()), _)) => self.store.finish(),
            Either::Right((Err(error), _)) => {
                self.store.finish();
                self.set_status(Status::Failed(error));
            }
        }
        next.await
    }

    async fn run(self: &Rc<Self>, round: &Rc<Round>) {
        let (flight, registration) = AbortHandle::new_pair();
        match self.current.replace(Some((round.clone(), flight))) {
            Some((last, _)) if Rc::ptr_eq(&last, round) => self.discard_reply(round),
            last => {
                last.map(|(last, _)| last.action.take());
                self.store.finish();
                round.errors.borrow_mut().extend(self.store.problems.for_agent(REPORTED));
            }
        }
        self.store.outline.write_to(&round.section);
        self.set_status(Status::Waiting);

        let turn = self.turn(round);
        let mut on_event = |event| {
            if !matches!(event, Event::State(_)) {
                self.set_status(Status::Streaming);
            }
            self.receive(event, round);
        };
        self.is_in_flight.set(true);
        let result = Abortable::new(self.transport.send(&turn, &mut on_event), registration).await;
        self.is_in_flight.set(false);
        let card = round.card().inspect(|card| card.latch.hold(false));
        let was_updated = |card: &Rc<Live>| self.store.peek(card, |surface| surface.is_open()) == Some(true);
        let answered = card.filter(|card| self.locks_answered.get() && !was_updated(card));
        self.store.finish();

        match result {
            Ok(Ok(())) => {
                answered.inspect(|card| card.latch.set(Lock::ReadOnly));
                return self.succeed(round);
            }
            Ok(Err(error)) => self.set_status(Status::Failed(error)),
            Err(_stopped) => {
                // It starts now, before the next turn can change what there is to cancel.
                let chat = self.clone();
                let mut cancel = Box::pin(async move { log(chat.transport.cancel().await) });
                if (&mut cancel).now_or_never().is_none() {
                    self.store.spawn(cancel);
                }
            }
        }
        // That its reply was cut short is not the agent's fault.
        self.store.problems.for_agent(0);
    }

    fn succeed(&self, round: &Round) {
        if self.reports_at_once.get() && round.is_users() && self.queue.borrow().is_empty() {
            let errors = self.store.problems.for_agent(REPORTED);
            if !errors.is_empty() {
                let report = self.add(Exchange::new(new_id(), None, None));
                report.errors.replace(errors);
                self.enqueue(report);
            }
        }
        self.set_status(if self.queue.borrow().is_empty() { Status::Idle } else { Status::Waiting });
    }

    fn receive(&self, event: Event, round: &Round) {
        round.record(&event);
        match event {
            Event::Chunk(bytes) => self.store.feed(&bytes),
            Event::Messages(messages) => self.store.receive(|session| session.apply(messages)),
            Event::Revision(messages) => self.store.receive(|session| session.supersede(messages)),
            Event::State(state) => _ = self.state.replace(state),
            _ => {}
        }
    }

    /// Makes way for a retry. A card that the user has written in stays, for the new reply to take over.
    fn discard_reply(&self, round: &Round) {
        round.reply.take();
        round.section.retain(|entry| matches!(entry, Entry::Surface(_)));
        for entry in round.section.entries() {
            if let Entry::Surface(live) = entry {
                self.store.update(|session| session.take_back(&live.id));
            }
        }
    }

    fn turn(&self, round: &Rc<Round>) -> Turn {
        let mut turn = self.envelope();
        turn.id = round.request.id.clone();
        turn.messages = round.errors.borrow().clone();
        match round.action.borrow().as_ref().filter(|(action, _)| !action.is_typed()) {
            Some((action, _)) => {
                turn.messages.push(action.to_message());
                turn.metadata.extend(action.metadata());
            }
            None => {
                turn.text = round.request.text.clone();
                turn.metadata.extend(self.store.inspect(|session| session.metadata()));
            }
        }
        let mut bytes = 0;
        for earlier in self.rounds().iter().rev().skip_while(|later| !Rc::ptr_eq(later, round)) {
            let exchange = earlier.exchange();
            bytes += exchange.request().len() + exchange.reply.len();
            if bytes > HISTORY_BYTES && !turn.history.is_empty() {
                break;
            }
            turn.history.push(exchange);
        }
        turn.history.reverse();
        turn
    }

    fn envelope(&self) -> Turn {
        let (mut turn, catalog) = (Turn::default(), self.store.registry.catalog());
        turn.conversation_id = self.id.borrow().clone();
        turn.state = self.state.borrow().clone();
        turn.metadata = catalog.capabilities(Version::ALL);
        turn.catalog = Some(catalog);
        turn
    }

    /// Sends function calls and answers at once, since the running turn may be waiting for them.
    pub fn send_asides(self: &Rc<Self>) {
        let messages = self.store.take_outbox();
        if messages.is_empty() {
            return;
        }
        let (chat, mut turn) = (self.clone(), self.envelope());
        (turn.id, turn.messages, turn.aside) = (new_id(), messages, true);
        self.store.spawn(async move {
            let mut extractor = Extractor::default();
            let apply = |messages| {
                if *chat.id.borrow() == turn.conversation_id {
                    chat.store.update(|session| session.apply(messages));
                }
            };
            let mut on_event = |event| match event {
                Event::Chunk(bytes) => {
                    let message =
                        |piece| if let Piece::Message(message) = piece { Some(message) } else { None };
                    extractor.feed(bytes).into_iter().filter_map(message).for_each(apply);
                }
                Event::Messages(messages) | Event::Revision(messages) => apply(messages),
                _ => {}
            };
            // A call that gets no answer times out, and is reported then.
            log(chat.transport.send(&turn, &mut on_event).await);
            if !chat.is_in_flight.get() {
                chat.store.finish();
            }
        });
    }
}

fn log(result: Result<(), Error>) {
    if let Err(error) = result {
        tracing::warn!("{error}");
    }
}
