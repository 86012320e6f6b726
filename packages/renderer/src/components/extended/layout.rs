use dioxus::prelude::*;

use crate::{
    ActionSpec, Cx,
    extended::{Form, Grid, Show, is_truthy},
    platform,
};

pub(super) fn grid(props: &Grid, cx: Cx) -> Element {
    let columns = cx.optional(&props.columns).map(|count| count.clamp(1.0, 6.0) as u8);
    rsx! { div { class: "a2ui-grid", "data-columns": columns, {cx.children(&props.children)} } }
}

pub(super) fn show(props: &Show, cx: Cx) -> Element {
    let holds = cx.instance().and_then(|instance| {
        instance.resolve(|scope| is_truthy(&scope.without_secrets().json(&props.condition)))
    });
    match holds {
        Some(true) => rsx! {
            {props.child.as_ref().map(|child| cx.child(child))}
            {cx.children(&props.children)}
        },
        _ => rsx! { {props.fallback.as_ref().map(|child| cx.child(child))} },
    }
}

/// How a control that the browser does not know to have changed tells the Form around it.
#[derive(Clone, Copy)]
pub(super) struct FormChanged(pub Callback);

/// Enter submits a `form` only if that has one field or a submit button, so it gets a hidden one.
pub(super) fn form(props: &Form, cx: Cx) -> Element {
    let on = |action: &Option<ActionSpec>| {
        let handler = action.as_ref().map(|action| cx.handler(action));
        move || handler.iter().for_each(|handler| handler(()))
    };
    let [submit, change, focus, blur] =
        [&props.on_submit, &props.on_change, &props.on_focus, &props.on_blur].map(on);
    let change = use_callback(move |()| change());
    use_context_provider(|| FormChanged(change));
    use_effect(platform::prevent_defaults);
    rsx! {
        form {
            class: "a2ui-form",
            novalidate: true,
            onsubmit: move |event| {
                event.prevent_default();
                event.stop_propagation();
                submit();
            },
            onchange: move |_| change(()),
            onfocusin: move |_| focus(),
            onfocusout: move |_| blur(),
            {cx.child(&props.child)}
            if props.on_submit.is_some() {
                input { r#type: "submit", hidden: true }
            }
        }
    }
}
