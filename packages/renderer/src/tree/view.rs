use std::{cell::Cell, rc::Rc};

use dioxus::prelude::*;
use dioxus_a2ui_core::{ActionEvent, AgentCall, Id, Limits, Pointer, Problem, ProblemCode, Surface};

use super::{Slot, children::fragment};
use crate::store::{Live, Store};

/// How many times over a surface's limit may be counted in vain for one update. Without a bound,
/// ten thousand parents of one oversized child would each count it again.
const WASTED_COUNTS: usize = 32;
/// The room left to each subtree after that.
const LAST_ROOM: usize = 64;

/// One showing of one surface.
pub(crate) struct View {
    pub store: Rc<Store>,
    pub live: Rc<Live>,
    pub on_action: Callback<ActionEvent>,
    /// Whether the host passes calls on to the agent.
    pub can_call: Cell<bool>,
    /// False once the `Surface` has gone, and its handlers with it.
    pub is_shown: Cell<bool>,
    #[cfg(feature = "json-render")]
    pub confirmation: crate::confirmation::Confirmation,
    pub(super) instances: Cell<usize>,
}

impl View {
    pub fn new(store: Rc<Store>, live: Rc<Live>, on_action: Callback<ActionEvent>) -> Self {
        Self {
            store,
            live,
            on_action,
            can_call: Cell::new(false),
            is_shown: Cell::new(true),
            #[cfg(feature = "json-render")]
            confirmation: Default::default(),
            instances: Cell::new(0),
        }
    }

    pub fn root(self: &Rc<Self>, id: &Id) -> Element {
        let definition = self.live.definition(id);
        let key = definition.serial().to_string();
        let slot = Slot {
            view: self.clone(),
            parent: None,
            definition,
            item: Pointer::default(),
            wrap: None,
            counted_at: 0,
        };
        Ok(fragment(vec![slot.mount(key, None)]))
    }

    pub fn limits(&self) -> &Limits {
        &self.store.registry.policy().limits
    }

    pub fn failed(&self, problem: Problem) {
        self.store.problems.add(problem);
    }

    pub fn peek<T>(&self, look: impl FnOnce(&Surface) -> T) -> Option<T> {
        self.store.peek(&self.live, look)
    }

    pub fn report(&self, code: ProblemCode, message: String) {
        self.peek(|surface| self.failed(surface.attribute(Problem::new(code, message))));
    }

    /// Whether a call can go to the agent. If not, its function is reported as unknown.
    pub fn may_call(&self, call: &AgentCall) -> bool {
        if !self.can_call.get() {
            self.report(
                ProblemCode::InvalidFunctionCall,
                format!(
                    "There is no function `{:.120}`, and this host does not pass calls to the agent.",
                    call.name
                ),
            );
        }
        self.can_call.get()
    }

    /// How many instances may be mounted, if `replaced` of the present ones make way.
    pub(super) fn room(&self, replaced: usize) -> usize {
        let Limits { instances, session_instances, .. } = *self.limits();
        let left = |limit: usize, mounted: &Cell<usize>| {
            limit.saturating_add(replaced).saturating_sub(mounted.get())
        };
        let in_session = left(session_instances, &self.store.instances);
        let room = left(instances, &self.instances).min(in_session - in_session / 5);
        if self.store.wasted.get() / WASTED_COUNTS > instances { room.min(LAST_ROOM) } else { room }
    }

    pub(super) fn waste(&self, count: usize) {
        self.store.wasted.set(self.store.wasted.get().saturating_add(count));
    }
}
