//! A chat's state, and what the user can do to it.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

use dioxus_a2ui_core::{ActionEvent, Exchange};
use dioxus_a2ui_transport::Transport;
use futures::{future::AbortHandle, task::AtomicWaker};
use serde_json::Value;

use super::{Status, round::Round};
use crate::store::{Store, Trigger};

pub(super) struct Conversation {
    pub store: Rc<Store>,
    pub transport: Box<dyn Transport>,
    pub id: RefCell<String>,
    /// What the transport asked to have kept.
    pub state: RefCell<Value>,
    pub locks_answered: Cell<bool>,
    pub reports_at_once: Cell<bool>,
    /// The turns that have yet to be sent, and whoever waits for one.
    pub queue: RefCell<VecDeque<Rc<Round>>>,
    pub waker: AtomicWaker,
    /// The turn that is in flight, or that ended last, and the way to stop it.
    pub current: RefCell<Option<(Rc<Round>, AbortHandle)>>,
    pub is_in_flight: Cell<bool>,
    is_held_back: Cell<bool>,
    rounds: RefCell<Vec<Rc<Round>>>,
    rounds_changed: Trigger,
    status: RefCell<Status>,
    status_changed: Trigger,
}

impl Conversation {
    pub fn new(store: Rc<Store>, transport: Box<dyn Transport>) -> Self {
        store.host_chat();
        Self {
            store,
            transport,
            id: new_id().into(),
            state: RefCell::default(),
            locks_answered: Cell::new(false),
            reports_at_once: Cell::new(false),
            queue: RefCell::default(),
            waker: AtomicWaker::new(),
            current: RefCell::default(),
            is_in_flight: Cell::new(false),
            is_held_back: Cell::new(false),
            rounds: RefCell::default(),
            rounds_changed: Trigger::default(),
            status: RefCell::default(),
            status_changed: Trigger::default(),
        }
    }

    pub fn rounds(&self) -> Vec<Rc<Round>> {
        self.rounds_changed.track();
        self.rounds.borrow().clone()
    }

    pub fn round(&self, index: usize) -> Option<Rc<Round>> {
        self.rounds_changed.track();
        self.rounds.borrow().get(index).cloned()
    }

    pub fn status(&self) -> Status {
        self.status_changed.track();
        self.status.borrow().clone()
    }

    pub fn set_status(&self, status: Status) {
        if self.status.replace(status.clone()) != status {
            self.status_changed.notify();
        }
    }

    pub fn say(&self, text: String) {
        if !text.trim().is_empty() {
            self.enqueue(self.add(Exchange::new(new_id(), Some(text), None)));
        }
    }

    pub fn act(&self, action: ActionEvent) {
        let submission = (!action.is_typed()).then(|| action.shareable());
        let round = self.add(Exchange::new(new_id(), action.user_message.clone(), submission));
        let card = self.store.live(&action.surface_id);
        round.action.replace(Some((action, card)));
        self.enqueue(round);
    }

    pub fn add(&self, exchange: Exchange) -> Rc<Round> {
        let round = Rc::new(Round::new(exchange, self.store.outline.add_section()));
        self.rounds.borrow_mut().push(round.clone());
        self.rounds_changed.notify();
        round
    }

    pub fn enqueue(&self, round: Rc<Round>) {
        round.card().inspect(|card| card.latch.hold(true));
        self.queue.borrow_mut().push_back(round);
        self.proceed();
    }

    pub fn stop(self: &Rc<Self>) {
        if !self.status.borrow().is_busy() {
            return;
        }
        match self.current.borrow().as_ref().filter(|_| self.is_in_flight.get()) {
            Some((_, flight)) => flight.abort(),
            // The turn has not left yet, so a retry has only to let it go.
            None => self.is_held_back.set(true),
        }
        // Anything that was waiting stays in the queue until the user goes on.
        self.set_status(Status::Stopped);
    }

    pub fn retry(self: &Rc<Self>) {
        if !matches!(*self.status.borrow(), Status::Stopped | Status::Failed(_)) {
            return;
        }
        if let Some((round, _)) = self.current.borrow().clone().filter(|_| !self.is_held_back.get()) {
            round.card().inspect(|card| card.latch.hold(true));
            self.queue.borrow_mut().push_front(round);
        }
        self.proceed();
    }

    pub fn clear(&self) {
        self.current.take().inspect(|(_, flight)| flight.abort());
        self.queue.take();
        self.rounds.take();
        self.rounds_changed.notify();
        self.store.reset();
        self.id.replace(new_id());
        self.state.take();
        self.set_status(Status::Idle);
    }

    fn proceed(&self) {
        self.is_held_back.set(false);
        if !self.status.borrow().is_busy() {
            self.set_status(if self.queue.borrow().is_empty() { Status::Idle } else { Status::Waiting });
        }
        self.waker.wake();
    }

    /// Whether the next turn in the queue may be sent.
    pub fn may_proceed(&self) -> bool {
        self.status.borrow().is_busy()
    }
}

pub(super) fn new_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}
