//! Mounts the children that a component names one by one.

use std::rc::Rc;

use dioxus::{
    core::{DynamicNode, current_scope_id},
    prelude::*,
};
use dioxus_a2ui_core::{Child, Id};
use foldhash::HashMap;

use super::{Instance, Wrap, fuse::fuse, slot::only};
use crate::{Cx, registry::Nature, store::Definition};

/// How many other instances one scope may hold, and so how much more than itself a write may render.
const MAX_INLINED: usize = 32;
/// How many of them may be one child and what is inside it.
const MAX_SUBTREE: usize = 8;

pub(crate) fn children(parent: &Rc<Instance>, cx: Cx, children: &[Child], wrap: Option<Wrap>) -> Element {
    let definition = |child: &Child| parent.view.live.definition(child.id());
    let may_inline = wrap.is_none() && children.len() <= MAX_INLINED && may_inline(parent);
    let mut inlined: Vec<VNode> = Vec::with_capacity(children.len().min(MAX_INLINED));
    let mut rest = children.iter().map(|child| {
        let definition = definition(child);
        (may_inline.then(|| inline(parent, cx, &definition)).flatten(), definition)
    });
    // Stateless children need no keys, until one that has state stands beside them.
    let Some(first_with_scope) = rest.find_map(|(node, definition)| match node {
        Some(node) => {
            inlined.push(node);
            None
        }
        None => Some((None, definition)),
    }) else {
        return Ok(fragment(inlined));
    };

    let earlier = inlined.into_iter().zip(children).map(|(node, child)| (Some(node), definition(child)));
    // An agent may list an id twice, and Dioxus needs each key once.
    let mut uses = HashMap::<usize, usize>::default();
    let keyed = earlier.chain([first_with_scope]).chain(rest).map(|(node, definition)| {
        let serial = definition.serial();
        let place = if children.len() > 1 {
            *uses.entry(serial).and_modify(|count| *count += 1).or_default()
        } else {
            0
        };
        let key = format!("{serial}:{place}");
        match node.map(|node| fuse(&node).unwrap_or(node)) {
            Some(node) => {
                VNode::new(Some(key), node.template, node.dynamic_nodes.clone(), node.dynamic_attrs.clone())
            }
            None => parent.slot(definition, parent.item.borrow().clone()).mount(key, wrap),
        }
    });
    Ok(fragment(keyed.collect()))
}

/// Keys count only in a list, so even a single node is put in one.
pub(super) fn fragment(nodes: Vec<VNode>) -> VNode {
    if nodes.is_empty() { VNode::placeholder() } else { only(None, DynamicNode::Fragment(nodes)) }
}

fn may_inline(parent: &Instance) -> bool {
    let is_constrained = || parent.node.borrow().as_ref().is_some_and(|node| node.is_constrained());
    parent.is_inlining.get()
        || (parent.account.is_open() && !is_constrained() && current_scope_id() == parent.scope_id)
}

/// Renders a small subtree with no state in its parent's scope. Most instances are text and the rows
/// and columns around it, for which a scope each would cost more than they do.
fn inline(parent: &Instance, cx: Cx, definition: &Definition) -> Option<VNode> {
    let (inlined, is_inside) = (parent.inlined.get(), parent.is_inlining.get());
    let mut room = MAX_SUBTREE.min(MAX_INLINED.saturating_sub(inlined));
    if !is_inside && (parent.has_waited.get() || !is_stateless(parent, definition, &mut room)) {
        return None;
    }
    let (node, renderer) = definition.get()?;
    parent.is_inlining.set(true);
    // One that takes more than is free gets a scope, and with it an account of its own.
    let element = parent.account.for_free(|| {
        parent.account.meter.spend(node.steps())?;
        (renderer?.render)(&node, cx)?.ok()
    });
    parent.is_inlining.set(is_inside);
    let element = element.flatten();
    parent.set_inlined(if element.is_some() { parent.inlined.get() + 1 } else { inlined });
    element
}

/// Whether a component and all below it are stateless, and fit in `room`.
fn is_stateless(parent: &Instance, definition: &Definition, room: &mut usize) -> bool {
    let Some(left) = room.checked_sub(1) else { return false };
    *room = left;
    let Some((node, renderer)) = definition.peek() else {
        // It gets a scope to wait in. Moving it out of that later would replace its elements.
        parent.has_waited.set(true);
        return false;
    };
    let mut is_stateless = |id: &Id| is_stateless(parent, &parent.view.live.definition(id), room);
    renderer.is_some_and(|renderer| renderer.nature == Nature::Stateless)
        && !node.is_constrained()
        && node.weight().is_none()
        && node.accessibility().is_none()
        && node.children().all(|child| child.is_some_and(&mut is_stateless))
}
