use std::{
    cell::{Cell, RefCell},
    iter,
    rc::Rc,
    sync::Arc,
};

use dioxus::core::{ReactiveContext, ScopeId, current_scope_id};
use dioxus_a2ui_core::{Fit, Id, Node, Pointer, Problem, Scope};

use super::{Slot, View};
use crate::binding::LocalEdits;

/// The state of one component in one place.
pub(crate) struct Instance {
    pub view: Rc<View>,
    pub id: Id,
    pub scope_id: ScopeId,
    /// The template item that relative paths start from. It changes when a keyed row moves.
    pub item: RefCell<Pointer>,
    /// The definition that was last rendered.
    pub node: RefCell<Option<Arc<Node>>>,
    /// Goes up when `item` or `node` changes.
    pub revision: Cell<u32>,
    pub edits: LocalEdits,
    /// Whether the renderer placed the accessibility attributes itself.
    pub is_labelled: Cell<bool>,
    /// How many other instances share its scope.
    pub(super) inlined: Cell<usize>,
    /// Whether it was ever rendered before one of its children had arrived.
    pub(super) has_waited: Cell<bool>,
    /// How many instances are mounted here and below.
    pub(super) size: Cell<usize>,
    /// The revision of the store at which everything below was counted and found room.
    pub(super) counted_at: Cell<u64>,
    parent: Option<Rc<Instance>>,
    context: Option<ReactiveContext>,
    owner: Option<ReactiveContext>,
}

impl Instance {
    pub(super) fn mount(slot: &Slot) -> Rc<Self> {
        let instance = Rc::new(Self {
            view: slot.view.clone(),
            id: slot.id.clone(),
            scope_id: current_scope_id(),
            item: RefCell::new(slot.item.clone()),
            node: RefCell::new(None),
            revision: Cell::new(0),
            edits: LocalEdits::default(),
            is_labelled: Cell::new(false),
            inlined: Cell::new(0),
            has_waited: Cell::new(false),
            size: Cell::new(0),
            counted_at: Cell::new(0),
            parent: slot.parent.clone(),
            context: ReactiveContext::current(),
            owner: slot.owner,
        });
        instance.resize(0, 1);
        slot.view.live.mounted(&instance);
        instance
    }

    /// Where the child `id` goes, for the template item at `item`.
    pub fn slot(self: &Rc<Self>, id: &Id, item: Pointer) -> Slot {
        Slot {
            view: self.view.clone(),
            parent: Some(self.clone()),
            owner: ReactiveContext::current(),
            id: id.clone(),
            item,
            wrap: None,
            counted_at: self.counted_at.get(),
        }
    }

    /// Resolves values, and subscribes whatever is running to the data they read.
    pub fn resolve<T>(&self, resolve: impl FnOnce(&Scope) -> T) -> Option<T> {
        let item = self.item.borrow();
        self.view.peek(|surface| resolve(&surface.scope().within(&item).observed_by(&*self.view)))
    }

    /// Takes on a definition and an item, if there is room for what they expand to. Says whether
    /// either is new.
    pub(super) fn adopt(&self, node: &Arc<Node>, slot: &Slot) -> Result<bool, Problem> {
        let is_same_node = self.node.borrow().as_ref().is_some_and(|old| Arc::ptr_eq(old, node));
        if is_same_node && *self.item.borrow() == slot.item {
            return Ok(false);
        }
        self.check(node, slot)?;
        self.node.replace(Some(node.clone()));
        self.item.replace(slot.item.clone());
        self.revise();
        Ok(true)
    }

    pub(super) fn set_inlined(&self, count: usize) {
        self.resize(self.inlined.replace(count), count);
    }

    /// Makes components that have its `Cx` as a prop render again along with it.
    pub fn revise(&self) {
        self.revision.set(self.revision.get().wrapping_add(1));
    }

    pub fn has_other_type(&self, new: &Node) -> bool {
        self.node.borrow().as_ref().is_some_and(|old| {
            (old.catalog_index(), old.type_name()) != (new.catalog_index(), new.type_name())
        })
    }

    pub fn wake(&self) {
        self.context.map(|context| context.mark_dirty());
    }

    /// Wakes whatever made this instance's element, and so can give it a new key.
    pub fn wake_parent(&self) {
        self.owner.map(|owner| owner.mark_dirty());
    }

    fn check(&self, node: &Node, slot: &Slot) -> Result<(), Problem> {
        let view = &self.view;
        let ancestors = self.lineage().skip(1).map(|outer| (&outer.id, outer.item.borrow().len()));
        view.peek(|surface| surface.check_nesting(&self.id, slot.item.len(), ancestors)).transpose()?;

        let parent = self.parent.as_ref().and_then(|parent| parent.node.borrow().clone());
        view.peek(|surface| surface.check_placement(parent.as_deref(), node)).transpose()?;

        let now = view.store.revision();
        let room = view.room(self.size.get().saturating_sub(1));
        let is_counted = slot.counted_at == now || node.is_leaf();
        match view.peek(|surface| if is_counted { Fit::Whole } else { surface.fit(node, &slot.item, room) }) {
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
        for size in self.lineage().map(|instance| &instance.size).chain([&self.view.instances]) {
            size.set((size.get() + to).saturating_sub(from));
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.resize(1 + self.inlined.get(), 0);
    }
}
