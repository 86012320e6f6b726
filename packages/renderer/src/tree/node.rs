use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
};

use dioxus::{core::ErrorContext, prelude::*};
use dioxus_a2ui_core::{Liveness, Node, ProblemCode, Surface};

use super::{Instance, Slot, View, Wrap, fuse::fuse, instance::Claim};
use crate::{
    Cx,
    registry::{Nature, Renderer},
    store::Store,
};

/// The component behind every slot.
pub(super) fn node(slot: Slot) -> Element {
    let (instance, handle) = use_hook(|| {
        let instance = Instance::mount(&slot);
        (instance.clone(), CopyValue::new(instance))
    });
    instance.set_inlined(0);
    instance.account.release();
    let (element, is_fusable) = instance.reader.render(|| content(&slot, &instance, handle));
    let element = match slot.wrap {
        Some(Wrap(wrap)) => wrap(element),
        None => element,
    }?;
    Ok((is_fusable && instance.inlined.get() > 0).then(|| fuse(&element)).flatten().unwrap_or(element))
}

/// The element, and whether it can be fused with the children that share its scope.
fn content(slot: &Slot, instance: &Instance, handle: CopyValue<Rc<Instance>>) -> (Element, bool) {
    let view = &slot.view;
    let stand_in = || (fallback(&view.store), false);
    let Some((node, renderer)) = slot.definition.get() else {
        return (placeholder(view), false);
    };
    // An invalid component was reported on arrival. One that changed type is about to be remounted.
    let Some(renderer) = renderer.filter(|_| !instance.has_other_type(&node)) else { return stand_in() };
    let Ok(is_new) = instance.adopt(&node, slot).map_err(|problem| view.failed(problem)) else {
        return stand_in();
    };
    let cx = Cx::new(handle, instance.revision());
    instance.is_labelled.set(false);
    let element = instance.claim(Claim::Values, || {
        instance.account.meter.spend(node.steps())?;
        let Some(element) = render(&renderer, &node, cx, is_new) else {
            // The error's own text may hold what the user typed.
            view.report(
                ProblemCode::RenderFailed,
                format!("Component `{:.120}` could not be rendered.", instance.id()),
            );
            return None;
        };
        Some(with_common_props(element, &node, cx, instance.is_labelled.get()))
    });
    let is_fusable = renderer.nature == Nature::Stateless && node.accessibility().is_none();
    element.flatten().map_or_else(stand_in, |element| (element, is_fusable))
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
    let given = node.accessibility();
    let needs_label =
        !is_labelled && given.is_some_and(|given| given.label.is_some() || given.description.is_some());
    let (live, hidden) = given.map_or((None, None), |given| (given.live, given.hidden.as_ref()));
    if !needs_label && live.is_none() && hidden.is_none() && node.weight().is_none() {
        return element;
    }
    let (element, hidden) = (element?, cx.optional(hidden).unwrap_or_default().then_some("true"));
    rsx! {
        div {
            class: if node.weight().is_some() { "a2ui-weighted" } else { "a2ui-labelled" },
            role: needs_label.then_some("group"),
            flex_grow: node.weight(),
            "aria-live": live.map(|live| match live {
                Liveness::Off => "off",
                Liveness::Polite => "polite",
                Liveness::Assertive => "assertive",
            }),
            "aria-hidden": hidden,
            "inert": hidden,
            ..if needs_label { cx.accessibility() } else { Vec::new() },
            {element}
        }
    }
}

/// What stands in for a part that has not arrived: a skeleton while it still may, and then nothing.
pub(crate) fn placeholder(view: &View) -> Element {
    view.live.status.track();
    match view.peek(Surface::is_open) {
        Some(true) => rsx! { span { class: "a2ui-skeleton", "aria-hidden": "true" } },
        _ => VNode::empty(),
    }
}

/// What stands in for a part that cannot be shown. The stylesheet displays the label.
pub(crate) fn fallback(store: &Store) -> Element {
    rsx! { span { class: "a2ui-fallback", role: "img", "aria-label": store.word("Unavailable") } }
}
