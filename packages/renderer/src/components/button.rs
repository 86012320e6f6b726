use dioxus::prelude::*;

use crate::{Cx, basic::Button};

pub(super) fn button(props: &Button, cx: Cx) -> Element {
    let failure = cx.failure(&props.checks);
    let reason = failure.as_ref().map(|failure| &failure.message).filter(|reason| !reason.trim().is_empty());
    let reason_id = reason.is_some().then(|| cx.element_id("reason"));
    let (checks, activate) = (props.checks.clone(), cx.handler(&props.action));
    // A webview's `disabled` lags the data by a frame, so the checks are run again at the click.
    let onclick = move |event: MouseEvent| match cx.failure(&checks) {
        Some(failure) if failure.is_blocking => event.stop_propagation(),
        _ => activate(event),
    };
    rsx! {
        div { class: "a2ui-action",
            button {
                r#type: "button",
                class: "a2ui-button",
                "data-variant": props.variant.as_str(),
                disabled: cx.refuses(&props.action) || failure.as_ref().is_some_and(|failure| failure.is_blocking),
                "aria-describedby": reason_id.clone(),
                onclick,
                ..cx.accessibility(),
                {cx.child(&props.child)}
            }
            if let Some(reason) = reason {
                small { class: "a2ui-reason", id: reason_id.clone(), "{reason}" }
            }
        }
    }
}
