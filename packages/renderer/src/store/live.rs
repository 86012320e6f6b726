use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::{Rc, Weak},
};

use dioxus_a2ui_core::{AgentCall, Id, Node, Surface};
use foldhash::HashMap;

use super::{Readers, Section, Trigger, calls::Answer, push_weak};
use crate::{lock::Latch, tree::Instance};

/// Who depends on what in one surface, from its creation to its deletion.
pub(crate) struct Live {
    pub id: Id,
    pub is_deleted: Cell<bool>,
    /// The surface itself, once a newer one has taken its id in the session.
    pub retired: OnceCell<Surface>,
    pub latch: Latch,
    pub section: RefCell<Weak<Section>>,
    pub data: RefCell<Readers>,
    pub status: Trigger,
    /// For the rare reader that cannot say what it is waiting for.
    pub any_change: Trigger,
    pub(super) answers: RefCell<HashMap<AgentCall, Rc<Answer>>>,
    components: RefCell<HashMap<Id, Uses>>,
    /// How often each id has changed type while on screen. It is part of the id's key.
    remounts: RefCell<HashMap<Id, u32>>,
}

#[derive(Default)]
struct Uses {
    instances: Vec<Weak<Instance>>,
    readers: Trigger,
}

impl Live {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            is_deleted: Cell::new(false),
            retired: OnceCell::new(),
            latch: Latch::default(),
            section: RefCell::default(),
            data: RefCell::default(),
            status: Trigger::default(),
            answers: RefCell::default(),
            any_change: Trigger::default(),
            components: RefCell::default(),
            remounts: RefCell::default(),
        }
    }

    pub fn mounted(&self, instance: &Rc<Instance>) {
        let mut components = self.components.borrow_mut();
        push_weak(&mut components.entry(instance.id.clone()).or_default().instances, instance);
    }

    pub fn track_component(&self, id: &Id) {
        self.components.borrow_mut().entry(id.clone()).or_default().readers.track();
    }

    pub fn remounts(&self, id: &str) -> u32 {
        self.remounts.borrow().get(id).copied().unwrap_or(0)
    }

    /// Wakes the instances of a component. Those of another type cannot keep their hooks, so their
    /// parents mount them afresh.
    pub fn component_changed(&self, id: &Id, node: Option<&Node>) {
        let components = self.components.borrow();
        let Some(uses) = components.get(id) else {
            return;
        };
        uses.readers.notify();
        let instances = || uses.instances.iter().filter_map(Weak::upgrade);
        if instances().any(|instance| node.is_some_and(|node| instance.has_other_type(node))) {
            *self.remounts.borrow_mut().entry(id.clone()).or_default() += 1;
            instances().for_each(|instance| instance.wake_parent());
        } else {
            instances().for_each(|instance| instance.wake());
        }
    }

    pub fn wake_all(&self) {
        for instance in
            self.components.borrow().values().flat_map(|uses| &uses.instances).filter_map(Weak::upgrade)
        {
            instance.revise();
            instance.wake();
        }
    }

    /// Forgets the components that are not on screen.
    pub fn compact(&self, exists: impl Fn(&str) -> bool) {
        let is_mounted = |uses: &Uses| uses.instances.iter().any(|instance| instance.strong_count() > 0);
        self.components.borrow_mut().retain(|id, uses| exists(id) || is_mounted(uses));
    }
}
