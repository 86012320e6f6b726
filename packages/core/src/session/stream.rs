//! Takes what the reader finds, and applies components before their message has ended.

use std::mem;

use foldhash::HashSet;
use serde_json::Value;

use super::surfaces::Surfaces;
use crate::{
    Change, Id, Problem,
    read::{Place, Sink},
    wire::{self, Head, Operation},
};

/// What is known of the message being applied.
#[derive(Default)]
pub(super) struct Current {
    pub component_ids: HashSet<Id>,
    /// The surface that its components go to as they arrive.
    pub streams_to: Option<Id>,
    /// Whether its head has been applied already, and so has created the surface if it does that.
    is_started: bool,
    pub has_set_data: bool,
    /// The size of its head, if that was a faultless update. Should it end no larger, all of it has been applied.
    applied_size: Option<usize>,
}

impl Surfaces {
    /// Applies what has arrived of a message, and gives the surface that its components go to.
    /// Whatever is wrong with it is reported when it ends.
    fn start(&mut self, head: Head) -> Option<Id> {
        let mut ignored = Vec::new();
        let so_far = head.so_far()?;
        let size = wire::size(&so_far);
        let message = self.lower(so_far, &mut ignored)?;
        let is_update = matches!(message.operation, Operation::Components(_));
        self.current.applied_size = (is_update && ignored.is_empty()).then_some(size);
        let id = Id::from(message.surface_id.as_deref()?);
        let takes_components = !ignored.iter().any(|problem| problem.path == "/components");
        (takes_components && self.operate(message, &|_| None).is_ok()).then_some(id)
    }
}

impl Sink for Surfaces {
    fn prose(&mut self, text: &str) {
        #[cfg(feature = "json-render")]
        self.lower_spec();
        let limit = self.limits.message_bytes;
        let Some(room) = limit.checked_sub(self.prose_bytes) else { return };
        self.prose_bytes += text.len();
        let (text, cut) = text.split_at(text.floor_char_boundary(room));
        match self.changes.last_mut() {
            Some(Change::Prose(earlier)) => earlier.push_str(text),
            _ => self.changes.push(Change::Prose(text.into())),
        }
        if !cut.is_empty() {
            self.report(Problem::limit("The prose of one turn", limit, "message_bytes"));
        }
    }

    fn component(&mut self, head: Head, component: Value, place: Place) -> Option<Value> {
        if head.field != wire::COMPONENTS_KEY {
            return Some(component);
        }
        if !mem::replace(&mut self.current.is_started, true) {
            self.current.streams_to = self.start(head);
        }
        let Some(id) = self.current.streams_to.clone() else {
            return Some(component);
        };
        self.put(&id, component, place);
        None
    }

    #[cfg(feature = "json-render")]
    fn element(&mut self, head: Option<Value>, key: &str, element: &Value, line: usize) {
        self.preview_spec(head, key, element.clone(), line);
    }

    fn message(&mut self, message: Value, line: Option<usize>) {
        let has_surface = self.current.streams_to.as_ref().is_some_and(|id| self.by_id.contains_key(id));
        match has_surface && self.current.applied_size == Some(wire::size(&message)) {
            true => self.current = Current::default(),
            false => self.apply(message, &|_| line),
        }
    }

    fn broken(&mut self, problem: Problem) {
        self.report(problem);
        self.current = Current::default();
    }
}
