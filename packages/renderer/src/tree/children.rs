//! Mounts the children that a component names one by one.

use std::{iter, rc::Rc, sync::Arc};

use dioxus::{core::current_scope_id, prelude::*};
use dioxus_a2ui_core::{Child, Node, Surface};
use foldhash::HashMap;

use super::{Instance, Wrap};
use crate::{
    Cx,
    registry::{Nature, Renderer},
};

/// How many other instances one scope may hold, and so how much more than itself a write may render.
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
        Some(element) => {
            let node = element?;
            Ok(VNode::new(
                Some(slot.key(place)),
                node.template,
                node.dynamic_nodes.clone(),
                node.dynamic_attrs.clone(),
            ))
        }
        None => slot.mount_at(place, wrap),
    }
}

/// Renders a small subtree with no state in its parent's scope. Most instances are text and the rows
/// and columns around it, for which a scope each would cost more than they do.
fn inline(parent: &Instance, cx: Cx, child: &Child) -> Option<Element> {
    let is_constrained = parent.node.borrow().as_ref().is_some_and(|node| node.is_constrained());
    if is_constrained || parent.has_waited.get() || current_scope_id() != parent.scope_id {
        return None;
    }
    let (view, inlined) = (&parent.view, parent.inlined.get());
    let mut room = MAX_INLINED - inlined;
    let (node, renderer) = view.peek(|surface| stateless(parent, surface, child.id(), &mut room))??;
    view.live.track_component(child.id());
    parent.set_inlined(inlined + 1);
    (renderer.render)(&node, cx)
}

/// A component and its renderer, if it and all below it are stateless and fit in `room`.
fn stateless<'a>(
    parent: &'a Instance,
    surface: &Surface,
    id: &str,
    room: &mut usize,
) -> Option<(Arc<Node>, &'a Renderer)> {
    *room = room.checked_sub(1)?;
    let Some(node) = surface.node(id) else {
        // It gets a scope to wait in. Moving it out of that later would replace its elements.
        parent.has_waited.set(true);
        return None;
    };
    let renderer = parent.view.store.registry.renderer(node)?;
    let is_stateless = renderer.nature == Nature::Stateless
        && !node.is_constrained()
        && node.weight().is_none()
        && node.accessibility().is_none()
        && node.children().all(|child| child.and_then(|id| stateless(parent, surface, id, room)).is_some());
    is_stateless.then(|| (node.clone(), renderer))
}
