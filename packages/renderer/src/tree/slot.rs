use std::{
    fmt::{Display, Write},
    rc::Rc,
};

use dioxus::{
    core::{DynamicNode, Properties, ReactiveContext, Template, TemplateNode, VComponent},
    prelude::*,
};
use dioxus_a2ui_core::{Id, Pointer};

use super::{Instance, View, node::node};

/// Puts an element around a child.
#[derive(Clone, Copy)]
pub(crate) struct Wrap(pub fn(Element) -> Element);

/// A false "differs" costs only a render.
impl PartialEq for Wrap {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}

/// A place for a component.
#[derive(Clone)]
pub(crate) struct Slot {
    pub(super) view: Rc<View>,
    pub(super) parent: Option<Rc<Instance>>,
    pub(super) owner: Option<ReactiveContext>,
    pub(super) id: Id,
    pub(super) item: Pointer,
    pub(super) wrap: Option<Wrap>,
    pub(super) counted_at: u64,
}

impl Properties for Slot {
    type Builder = ();

    fn builder() {}

    /// The rest is settled by the slot's key and parent, or matters only when it renders anyway.
    fn memoize(&mut self, new: &Self) -> bool {
        let is_same = self.item == new.item && self.wrap == new.wrap;
        if !is_same {
            self.clone_from(new);
        }
        is_same
    }
}

impl Slot {
    /// A key that changes with the component's type. `place` tells apart the uses of one id.
    pub fn key(&self, place: impl Display) -> String {
        let mut key = String::with_capacity(self.id.len() + 16);
        _ = write!(key, "{}:{}:{}{place}", self.view.live.remounts(&self.id), self.id.len(), self.id);
        key
    }

    /// It runs once per instance, so it builds by hand what `rsx!` would build with more copies.
    pub fn mount_at(mut self, place: impl Display, wrap: Option<Wrap>) -> Element {
        static ONE_COMPONENT: Template =
            Template { roots: &[TemplateNode::Dynamic { id: 0 }], node_paths: &[&[0]], attr_paths: &[] };

        self.wrap = wrap;
        let key = self.key(place);
        let component = DynamicNode::Component(VComponent::new(node, self, "Node"));
        Ok(VNode::new(Some(key), ONE_COMPONENT, Box::new([component]), Box::new([])))
    }
}
