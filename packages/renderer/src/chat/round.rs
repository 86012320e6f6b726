use std::{cell::RefCell, mem, rc::Rc};

use dioxus_a2ui_core::{ActionEvent, Event, Exchange};
use serde_json::Value;

use crate::store::{Live, Section};

/// How much of a reply is kept for the agent's history. What is shown is not cut.
const REPLY_BYTES: usize = 256 << 10;

/// One turn and its reply.
pub(super) struct Round {
    /// The user's side, with no password.
    pub request: Exchange,
    /// The start of the reply, as it came.
    pub reply: RefCell<Vec<u8>>,
    pub section: Rc<Section>,
    /// The action, passwords and all, and its card. It is dropped once it can no longer be retried.
    pub action: RefCell<Option<(ActionEvent, Option<Rc<Live>>)>>,
    /// The problems that go with it, each time it is sent.
    pub errors: RefCell<Vec<Value>>,
}

impl Round {
    pub fn new(mut request: Exchange, section: Rc<Section>) -> Self {
        let reply = mem::take(&mut request.reply).into_bytes().into();
        Self { request, reply, section, action: None.into(), errors: RefCell::default() }
    }

    /// False for a turn that only reports problems.
    pub fn is_users(&self) -> bool {
        self.request.text.is_some() || self.request.action.is_some()
    }

    pub fn exchange(&self) -> Exchange {
        let mut exchange = self.request.clone();
        exchange.reply = String::from_utf8_lossy(&self.reply.borrow()).into();
        exchange
    }

    pub fn card(&self) -> Option<Rc<Live>> {
        self.action.borrow().as_ref()?.1.clone()
    }

    pub fn record(&self, event: &Event) {
        let mut reply = self.reply.borrow_mut();
        match event {
            _ if reply.len() >= REPLY_BYTES => {}
            Event::Chunk(bytes) => reply.extend(bytes),
            Event::Messages(messages) | Event::Revision(messages) => {
                reply.extend(format!("\n{messages}\n").bytes())
            }
            _ => {}
        }
        reply.truncate(REPLY_BYTES);
    }
}
