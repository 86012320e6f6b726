use std::{cell::Cell, rc::Rc};

use dioxus::{core::ReactiveContext, prelude::*};
use dioxus_a2ui_core::{
    ActionEvent, AgentCall, Id, Observer, Pointer, Problem, ProblemCode, Segment, Surface,
};

use serde_json::Value;

use super::Slot;
use crate::store::{Live, Store};

/// How many times over a surface's limit may be counted in vain for one update. Without a bound,
/// ten thousand parents of one oversized child would each count it again.
const WASTED_COUNTS: usize = 16;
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
    /// A revision of the store, and the instances counted in vain for it.
    wasted: Cell<(u64, usize)>,
    /// A revision of the store, and the elements that charts and tables have drawn for it.
    #[cfg(feature = "extended")]
    drawn: Cell<(u64, usize)>,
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
            wasted: Cell::new((0, 0)),
            #[cfg(feature = "extended")]
            drawn: Cell::new((0, 0)),
        }
    }

    pub fn root(self: &Rc<Self>, id: &Id) -> Element {
        let slot = Slot {
            view: self.clone(),
            parent: None,
            owner: ReactiveContext::current(),
            id: id.clone(),
            item: Pointer::default(),
            wrap: None,
            counted_at: 0,
        };
        rsx! { {std::iter::once(slot.mount_at("", None))} }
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
        let limit = self.store.registry.policy().limits.instances;
        let room = (limit + replaced).saturating_sub(self.instances.get());
        if self.wasted_now() / WASTED_COUNTS > limit { room.min(LAST_ROOM) } else { room }
    }

    /// Counts `elements` as drawn for this update, unless that would make more than `limit`.
    #[cfg(feature = "extended")]
    pub fn draw(&self, elements: usize, limit: usize) -> bool {
        let (now, (revision, drawn)) = (self.store.revision(), self.drawn.get());
        let total = elements.saturating_add(if revision == now { drawn } else { 0 });
        if total <= limit {
            self.drawn.set((now, total));
        }
        total <= limit
    }

    pub(super) fn waste(&self, count: usize) {
        self.wasted.set((self.store.revision(), self.wasted_now().saturating_add(count)));
    }

    fn wasted_now(&self) -> usize {
        let (revision, count) = self.wasted.get();
        if revision == self.store.revision() { count } else { 0 }
    }
}

impl Observer for View {
    fn read(&self, base: &[Segment], steps: &[Segment]) {
        self.live.data.borrow_mut().track(base.iter().chain(steps));
    }

    fn failed(&self, problem: Problem) {
        self.store.problems.add(problem);
    }

    fn answer(&self, call: AgentCall) -> Option<Value> {
        self.may_call(&call).then(|| self.store.shared_answer(&self.live, call))?
    }
}
