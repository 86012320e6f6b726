use std::{
    cell::{Cell, RefCell},
    iter,
    rc::Rc,
    sync::Arc,
};

use dioxus::core::{ScopeId, current_scope_id};
use dioxus_a2ui_core::{AgentCall, Fit, Id, Meter, Node, Observer, Pointer, Problem, Scope, Segment};
use serde_json::Value;

use super::{Slot, View, verdicts::Verdicts};
use crate::{
    binding::LocalEdits,
    store::{Account, Definition, ELEMENT_STEPS, Reader, is_same_type},
};

/// The state of one component in one place.
pub(crate) struct Instance {
    pub view: Rc<View>,
    pub scope_id: ScopeId,
    /// The template item that relative paths start from. It changes when a keyed row moves.
    pub item: RefCell<Pointer>,
    /// The definition that was last rendered.
    pub node: RefCell<Option<Arc<Node>>>,
    pub edits: LocalEdits,
    /// Whether the renderer placed the accessibility attributes itself.
    pub is_labelled: Cell<bool>,
    pub(super) reader: Rc<Reader>,
    pub(super) account: Account,
    pub(super) verdicts: Verdicts,
    /// How many other instances share its scope.
    pub(super) inlined: Cell<usize>,
    /// Whether one of those is being rendered.
    pub is_inlining: Cell<bool>,
    /// Whether it was ever rendered before one of its children had arrived.
    pub(super) has_waited: Cell<bool>,
    /// How many instances are mounted here and below.
    pub(super) size: Cell<usize>,
    /// The revision of the store at which everything below was counted and found room.
    pub(super) counted_at: Cell<u64>,
    /// Goes up when `item` or `node` changes.
    revision: Cell<u32>,
    definition: Rc<Definition>,
    parent: Option<Rc<Instance>>,
}

impl Instance {
    pub(super) fn mount(slot: &Slot) -> Rc<Self> {
        let instance = Rc::new(Self {
            view: slot.view.clone(),
            scope_id: current_scope_id(),
            item: RefCell::new(slot.item.clone()),
            node: RefCell::new(None),
            edits: LocalEdits::default(),
            is_labelled: Cell::new(false),
            reader: Reader::of_this_scope(),
            account: Account::new(slot.view.store.budget.clone()),
            verdicts: Verdicts::default(),
            inlined: Cell::new(0),
            is_inlining: Cell::new(false),
            has_waited: Cell::new(false),
            size: Cell::new(0),
            counted_at: Cell::new(0),
            revision: Cell::new(0),
            definition: slot.definition.clone(),
            parent: slot.parent.clone(),
        });
        instance.resize(0, 1);
        instance
    }

    pub fn id(&self) -> &Id {
        &self.definition.id
    }

    /// Where a child goes, for the template item at `item`.
    pub fn slot(self: &Rc<Self>, definition: Rc<Definition>, item: Pointer) -> Slot {
        let (view, counted_at) = (self.view.clone(), self.counted_at.get());
        Slot { view, parent: Some(self.clone()), definition, item, wrap: None, counted_at }
    }

    /// Resolves values, and subscribes whatever is running to the data they read.
    pub fn resolve<T>(&self, resolve: impl FnOnce(&Scope) -> T) -> Option<T> {
        self.metered(|meter| {
            // Whatever is read is likely to become an element.
            meter.spend(ELEMENT_STEPS)?;
            let item = self.item.borrow();
            self.view.peek(|surface| resolve(&surface.scope().within(&item).observed_by(self).metered(meter)))
        })?
    }

    /// Runs `work` on the meter of the present render, or else on one of its own.
    pub fn metered<T>(&self, work: impl FnOnce(&Meter) -> T) -> Option<T> {
        let (mut work, mut result) = (Some(work), None);
        self.run_metered(&mut || result = work.take().map(|work| work(&self.account.meter)));
        result
    }

    /// Not generic, since there is a `resolve` for every prop of every component.
    fn run_metered(&self, work: &mut dyn FnMut()) {
        if self.account.is_open() { work() } else { _ = self.claim(Claim::Values, work) }
    }

    pub(super) fn claim<T>(&self, claim: Claim, work: impl FnOnce() -> T) -> Option<T> {
        let result = self.account.claim(Rc::as_ptr(&self.definition).addr() + claim as usize, work);
        if result.is_none() {
            let owner = if matches!(claim, Claim::Checks) { "checking " } else { "" };
            let what = format!("{owner}component `{:.120}`", self.id());
            self.view.peek(|surface| self.failed(surface.attribute(self.view.limits().too_much_work(&what))));
            self.view.live.any_change.track();
        }
        result
    }

    /// Takes on a definition and an item, if there is room for what they expand to. Says whether
    /// either is new.
    pub(super) fn adopt(&self, node: &Arc<Node>, slot: &Slot) -> Result<bool, Problem> {
        let is_same_node = self.node.borrow().as_ref().is_some_and(|old| Arc::ptr_eq(old, node));
        if is_same_node && *self.item.borrow() == slot.item {
            return Ok(false);
        }
        self.admit(node, slot)?;
        self.node.replace(Some(node.clone()));
        self.item.replace(slot.item.clone());
        self.revision.set(self.revision.get().wrapping_add(1));
        Ok(true)
    }

    pub(super) fn set_inlined(&self, count: usize) {
        self.resize(self.inlined.replace(count), count);
    }

    /// Changes whenever components that have its `Cx` as a prop must render again along with it.
    pub(super) fn revision(&self) -> u32 {
        self.revision.get().wrapping_add(self.view.store.locale_serial.get())
    }

    pub(super) fn has_other_type(&self, new: &Node) -> bool {
        self.node.borrow().as_ref().is_some_and(|old| !is_same_type(old, new))
    }

    fn admit(&self, node: &Node, slot: &Slot) -> Result<(), Problem> {
        let view = &self.view;
        let (now, room) = (view.store.revision(), view.room(self.size.get().saturating_sub(1)));
        let fit = view.peek(|surface| {
            let ancestors = self.lineage().skip(1).map(|outer| (outer.id(), outer.item.borrow().len()));
            surface.check_nesting(self.id(), slot.item.len(), ancestors)?;
            let parent = self.parent.as_ref().and_then(|parent| parent.node.borrow().clone());
            surface.check_placement(parent.as_deref(), node)?;
            Ok(if slot.counted_at == now || node.is_leaf() {
                Fit::Whole
            } else {
                surface.fit(node, &slot.item, room)
            })
        });
        match fit.transpose()? {
            Some(Fit::Whole) | None => self.counted_at.set(now),
            Some(Fit::Part) => view.waste(room),
            Some(Fit::None(problem)) => {
                view.waste(2 * room);
                view.live.any_change.track();
                return Err(problem);
            }
        }
        Ok(())
    }

    fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |instance| instance.parent.as_deref())
    }

    fn resize(&self, from: usize, to: usize) {
        if from != to {
            let totals = [&self.view.instances, &self.view.store.instances];
            for size in self.lineage().map(|instance| &instance.size).chain(totals) {
                size.set((size.get() + to).saturating_sub(from));
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Claim {
    Values,
    Checks,
}

impl Observer for Instance {
    fn read(&self, base: &[Segment], steps: &[Segment]) {
        self.view.live.data.borrow_mut().track(base, steps);
    }

    fn failed(&self, problem: Problem) {
        self.view.failed(problem);
    }

    fn answer(&self, call: AgentCall) -> Option<Value> {
        let View { store, live, .. } = &*self.view;
        self.view.may_call(&call).then(|| store.shared_answer(live, call, &self.account.meter))?
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.resize(1 + self.inlined.get(), 0);
    }
}
