use std::rc::Rc;

use dioxus::{
    core::{DynamicNode, Properties, Template, TemplateNode, VComponent},
    prelude::*,
};
use dioxus_a2ui_core::Pointer;

use super::{Instance, View, node::node};
use crate::store::Definition;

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
    pub(super) definition: Rc<Definition>,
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
    pub fn mount(mut self, key: String, wrap: Option<Wrap>) -> VNode {
        self.wrap = wrap;
        only(Some(key), DynamicNode::Component(VComponent::new(node, self, "Node")))
    }
}

/// It runs for every instance, so it builds by hand what `rsx!` would build with more copies.
pub(super) fn only(key: Option<String>, node: DynamicNode) -> VNode {
    static ONE_SLOT: Template =
        Template { roots: &[TemplateNode::Dynamic { id: 0 }], node_paths: &[&[0]], attr_paths: &[] };
    VNode::new(key, ONE_SLOT, Box::new([node]), Box::default())
}
