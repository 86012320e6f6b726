use std::panic::{AssertUnwindSafe, catch_unwind};

use dioxus::{core::ErrorContext, prelude::*};
use dioxus_a2ui_core::{Node, Observer, ProblemCode, Surface};

use super::{Instance, Slot, Wrap};
use crate::{
    Cx,
    registry::{Nature, Renderer},
};

/// The component behind every slot.
pub(super) fn node(slot: Slot) -> Element {
    let element = content(&slot);
    match slot.wrap {
        Some(Wrap(wrap)) => wrap(element),
        None => element,
    }
}

fn content(slot: &Slot) -> Element {
    let (instance, handle) = use_hook(|| {
        let instance = Instance::mount(slot);
        (instance.clone(), CopyValue::new(instance))
    });
    instance.set_inlined(0);
    let view = &slot.view;
    let Some(node) = view.peek(|surface| surface.node(&slot.id).cloned()).flatten() else {
        view.live.openness.track();
        return match view.peek(Surface::is_open) {
            Some(true) => rsx! { span { class: "a2ui-skeleton", "aria-hidden": "true" } },
            _ => VNode::empty(),
        };
    };
    // An invalid component was reported on arrival. One that changed type is about to be remounted.
    let renderer = node.type_name().and_then(|name| view.store.registry.0.renderers.get(name));
    let Some(renderer) = renderer.filter(|_| !instance.has_other_type(node.type_name())) else {
        return fallback();
    };
    let is_new = match instance.adopt(&node, slot) {
        Ok(is_new) => is_new,
        Err(problem) => {
            view.failed(problem);
            return fallback();
        }
    };

    let cx = Cx::new(handle, instance.revision.get());
    instance.is_labelled.set(false);
    match render(renderer, &node, cx, is_new) {
        Some(element) => with_common_props(element, &node, cx, instance.is_labelled.get()),
        None => {
            // The error's own text may hold what the user typed.
            view.report(
                ProblemCode::RenderFailed,
                format!("Component `{:.120}` could not be rendered.", slot.id),
            );
            fallback()
        }
    }
}

/// Gives `None` if the renderer, or a component or handler inside it, failed.
fn render(renderer: &Renderer, node: &Node, cx: Cx, is_new: bool) -> Option<Element> {
    if renderer.nature != Nature::Unknown {
        return (renderer.render)(node, cx);
    }
    let boundary = use_hook(|| provide_context(ErrorContext::new(None)));
    if is_new && boundary.error().is_some() {
        boundary.clear_errors();
    }
    if boundary.error().is_some() {
        return None;
    }
    let element = catch_unwind(AssertUnwindSafe(|| (renderer.render)(node, cx))).ok()??;
    (!matches!(element, Err(RenderError::Error(_)))).then_some(element)
}

/// Applies `weight` and `accessibility`, which every component takes without declaring them.
fn with_common_props(element: Element, node: &Node, cx: Cx, is_labelled: bool) -> Element {
    let needs_label = node.accessibility().is_some() && !is_labelled;
    if !needs_label && node.weight().is_none() {
        return element;
    }
    let element = element?;
    rsx! {
        div {
            class: if node.weight().is_some() { "a2ui-weighted" } else { "a2ui-labelled" },
            role: needs_label.then_some("group"),
            flex_grow: node.weight(),
            ..if needs_label { cx.accessibility() } else { Vec::new() },
            {element}
        }
    }
}

/// What stands in for a part that cannot be shown. The stylesheet displays the label.
pub(crate) fn fallback() -> Element {
    rsx! { span { class: "a2ui-fallback", role: "img", "aria-label": "Unavailable" } }
}
