//! Mounts the children that a component names one by one.

use std::{iter, rc::Rc};

use dioxus::{core::current_scope_id, prelude::*};
use dioxus_a2ui_core::Child;
use foldhash::HashMap;

use super::{Instance, Wrap};
use crate::{Cx, registry::Nature};

/// How many leaves one scope may hold, and so how much more than itself a write may render.
const MAX_INLINED: usize = 8;

/// Keys count only in a list, so a single child is a list of one.
pub(crate) fn child(parent: &Rc<Instance>, cx: Cx, child: &Child) -> Element {
    rsx! { {iter::once(mount(parent, cx, child, 0, None))} }
}

pub(crate) fn children(parent: &Rc<Instance>, cx: Cx, children: &[Child], wrap: Option<Wrap>) -> Element {
    // An agent may list an id twice, and Dioxus needs each key once.
    let mut uses = HashMap::<&str, usize>::default();
    let mounted = children.iter().map(|child| {
        let earlier = *uses.entry(child.id()).and_modify(|count| *count += 1).or_default();
        mount(parent, cx, child, earlier, wrap)
    });
    rsx! { {mounted} }
}

fn mount(parent: &Rc<Instance>, cx: Cx, child: &Child, place: usize, wrap: Option<Wrap>) -> Element {
    let slot = parent.slot(child.id(), parent.item.borrow().clone());
    match wrap.is_none().then(|| inline(parent, cx, child)).flatten() {
        Some(leaf) => {
            let leaf = leaf?;
            Ok(VNode::new(
                Some(slot.key(place)),
                leaf.template,
                leaf.dynamic_nodes.clone(),
                leaf.dynamic_attrs.clone(),
            ))
        }
        None => slot.mount_at(place, wrap),
    }
}

/// Renders a stateless leaf in its parent's scope. Most instances are text, and a scope of its own
/// costs more than the text does.
fn inline(parent: &Instance, cx: Cx, child: &Child) -> Option<Element> {
    let inlined = parent.inlined.get();
    if inlined >= MAX_INLINED || parent.has_waited.get() || current_scope_id() != parent.scope_id {
        return None;
    }
    let view = &parent.view;
    let Some(node) = view.peek(|surface| surface.node(child.id()).cloned())? else {
        // It gets a scope to wait in. Moving it out of that later would replace its elements.
        parent.has_waited.set(true);
        return None;
    };
    let renderer = view.store.registry.0.renderers.get(node.type_name()?)?;
    if renderer.nature != Nature::StatelessLeaf || node.weight().is_some() || node.accessibility().is_some() {
        return None;
    }
    view.live.track_component(child.id());
    parent.set_inlined(inlined + 1);
    (renderer.render)(&node, cx)
}
