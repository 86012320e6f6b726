//! Calls to the agent: sending them, and waiting for their answers.

use std::{cell::OnceCell, rc::Rc};

use dioxus::core::{Runtime, spawn};
use dioxus_a2ui_core::{AgentCall, Meter};
use futures::{
    channel::oneshot,
    future::{Either, select},
};
use futures_timer::Delay;
use serde_json::Value;

use super::{Live, Store, Trigger};

/// How many messages or answers are kept. An answer that is dropped is asked for again if needed.
const KEPT: usize = 10_000;

/// The answer that all bindings with one call share.
#[derive(Default)]
pub(super) struct Answer {
    value: OnceCell<Value>,
    arrived: Trigger,
}

impl Store {
    /// The answer to a binding's call, or `None` while it is awaited. One that failed is null.
    pub fn shared_answer(self: &Rc<Self>, live: &Rc<Live>, call: AgentCall, meter: &Meter) -> Option<Value> {
        let mut answers = live.answers.borrow_mut();
        if answers.len() >= KEPT && !answers.contains_key(&call) {
            answers.clear();
        }
        let answer = answers.entry(call).or_insert_with_key(|call| {
            let answer = Rc::<Answer>::default();
            let (store, live, call, shared) = (self.clone(), live.clone(), call.clone(), answer.clone());
            self.spawn(async move {
                _ = shared.value.set(store.call_agent(&live, &call).await.unwrap_or_default());
                shared.arrived.notify();
            });
            answer
        });
        answer.arrived.track();
        answer.value.get().filter(|value| meter.spend_on(value).is_some()).cloned()
    }

    /// Gives `None` if the call fails, times out, or loses its surface.
    pub async fn call_agent(&self, live: &Live, call: &AgentCall) -> Option<Value> {
        if live.is_deleted.get() || live.retired.get().is_some() {
            return None;
        }
        let (sender, answer) = oneshot::channel();
        let mut call_id = String::new();
        self.update(|session| {
            let changes;
            (call_id, changes) = session.call_agent(&live.id, call);
            self.waiting.borrow_mut().insert(call_id.clone(), sender);
            changes
        });
        match select(answer, Delay::new(self.registry.policy().limits.call_timeout)).await {
            Either::Left((value, _)) => value.ok()?,
            Either::Right(_) => {
                self.update(|session| session.time_out(&call_id));
                None
            }
        }
    }

    /// Starts a task that lasts as long as the session.
    pub fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        Runtime::try_current().map(|runtime| runtime.in_scope(self.scope_id, || spawn(task)));
    }

    /// The messages that are to go to the agent. The caller runs again when there are more.
    pub fn take_outbox(&self) -> Vec<Value> {
        self.outbox_filled.track();
        self.outbox.take()
    }

    pub(super) fn post(&self, message: Value) {
        let mut outbox = self.outbox.borrow_mut();
        if outbox.len() < KEPT {
            outbox.push(message);
        }
        self.outbox_filled.notify();
    }

    pub(super) fn answered(&self, call_id: &str, value: Option<Value>) {
        self.waiting.borrow_mut().remove(call_id).map(|sender| sender.send(value));
    }
}
