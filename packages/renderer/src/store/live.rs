use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::{Rc, Weak},
    sync::Arc,
};

use dioxus_a2ui_core::{AgentCall, Id, Node, Surface};
use foldhash::HashMap;

use super::{Group, Readers, Trigger, calls::Answer, sweep};
use crate::{Registry, lock::Latch, registry::Renderer};

/// Who depends on what in one surface, from its creation to its deletion.
#[derive(Default)]
pub(crate) struct Live {
    pub id: Id,
    pub is_deleted: Cell<bool>,
    /// The surface itself, once a newer one has taken its id in the session.
    pub retired: OnceCell<Surface>,
    pub latch: Latch,
    pub group: RefCell<Weak<Group>>,
    pub data: RefCell<Readers>,
    pub status: Trigger,
    /// For the rare reader that cannot say what it is waiting for.
    pub any_change: Trigger,
    pub(super) answers: RefCell<HashMap<AgentCall, Rc<Answer>>>,
    components: RefCell<HashMap<Id, Rc<Definition>>>,
    serials: Cell<usize>,
}

/// What one id stands for, whether or not it has arrived.
pub(crate) struct Definition {
    pub id: Id,
    current: RefCell<Option<(Arc<Node>, Option<Renderer>)>>,
    changed: Trigger,
    /// It changes with the type, since an instance of another type cannot keep its hooks.
    serial: Cell<usize>,
    retyped: Trigger,
}

impl Definition {
    /// The node, with its renderer if it is valid.
    pub fn peek(&self) -> Option<(Arc<Node>, Option<Renderer>)> {
        self.current.borrow().clone()
    }

    pub fn get(&self) -> Option<(Arc<Node>, Option<Renderer>)> {
        self.changed.track();
        self.peek()
    }

    /// What to key its instances by.
    pub fn serial(&self) -> usize {
        self.retyped.track();
        self.serial.get()
    }
}

impl Live {
    pub fn new(id: Id) -> Self {
        Self { id, ..Self::default() }
    }

    pub fn definition(&self, id: &Id) -> Rc<Definition> {
        let mut components = self.components.borrow_mut();
        if let Some(definition) = components.get(id) {
            return definition.clone();
        }
        sweep(&mut components, is_needed);
        let definition = Rc::new(Definition {
            id: id.clone(),
            current: RefCell::default(),
            changed: Trigger::default(),
            serial: Cell::new(self.new_serial()),
            retyped: Trigger::default(),
        });
        components.insert(id.clone(), definition.clone());
        definition
    }

    pub fn component_changed(&self, id: &Id, node: Option<&Arc<Node>>, registry: &Registry) {
        let definition = self.definition(id);
        let old =
            definition.current.replace(node.map(|node| (node.clone(), registry.renderer(node).cloned())));
        definition.changed.notify();
        if old.is_some_and(|(old, _)| node.is_none_or(|node| !is_same_type(&old, node))) {
            definition.serial.set(self.new_serial());
            definition.retyped.notify();
        }
    }

    pub fn wake_all(&self) {
        self.components.borrow().values().for_each(|definition| definition.changed.notify());
    }

    /// Forgets the components that `surface` no longer has.
    pub fn compact(&self, surface: &Surface) {
        self.components.borrow_mut().retain(|id, definition| {
            definition.current.borrow_mut().take_if(|_| surface.node(id).is_none());
            is_needed(definition)
        });
    }

    fn new_serial(&self) -> usize {
        self.serials.replace(self.serials.get().wrapping_add(1))
    }
}

fn is_needed(definition: &Rc<Definition>) -> bool {
    definition.current.borrow().is_some()
        || Rc::strong_count(definition) > 1
        || definition.changed.is_tracked()
}

pub(crate) fn is_same_type(one: &Node, other: &Node) -> bool {
    (one.catalog_index(), one.type_name()) == (other.catalog_index(), other.type_name())
}
