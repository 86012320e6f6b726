use dioxus::prelude::*;

use crate::{
    Children, Cx,
    basic::{Align, Axis, Card, Column, Direction, Divider, Justify, List, ListStyle, Row},
    tree::Wrap,
};

pub(super) fn row(props: &Row, cx: Cx) -> Element {
    rsx! { div { class: "a2ui-row", ..arrangement(props.justify, props.align), {cx.children(&props.children)} } }
}

pub(super) fn column(props: &Column, cx: Cx) -> Element {
    let mut attributes = arrangement(props.justify, props.align);
    attributes.extend(length(&props.children).map(|name| attribute((name, ""))));
    rsx! { div { class: "a2ui-column", ..attributes, {cx.mount_all(&props.children, None, true)} } }
}

pub(super) fn list(props: &List, cx: Cx) -> Element {
    let is_stacked = (props.direction, props.list_style) == (Direction::Vertical, ListStyle::None);
    let items = cx.mount_all(&props.children, Some(Wrap(|item| rsx! { li { {item} } })), is_stacked);
    let mut attributes = cx.accessibility();
    attributes.extend(arrangement(Justify::default(), props.align));
    attributes.extend(
        [("data-direction", props.direction.as_str()), ("data-marker", props.list_style.as_str())]
            .map(attribute),
    );
    // What scrolls must be reachable by keyboard.
    attributes.extend((props.direction == Direction::Horizontal).then(|| attribute(("tabindex", "0"))));
    match props.list_style {
        ListStyle::Ordered => rsx! { ol { class: "a2ui-list", ..attributes, {items} } },
        // Safari takes the role from a list that has no markers.
        _ => rsx! { ul { class: "a2ui-list", role: "list", ..attributes, {items} } },
    }
}

pub(super) fn card(props: &Card, cx: Cx) -> Element {
    rsx! { div { class: "a2ui-card", {cx.child(&props.child)} } }
}

pub(super) fn divider(props: &Divider, _: Cx) -> Element {
    match props.axis {
        Axis::Horizontal => rsx! { hr { class: "a2ui-divider" } },
        Axis::Vertical => rsx! { hr { class: "a2ui-divider", "aria-orientation": "vertical" } },
    }
}

/// Attributes for what differs from the default. Most rows need none, and each costs a DOM call.
fn arrangement(justify: Justify, align: Align) -> Vec<Attribute> {
    let align = (align != Align::default()).then(|| ("data-align", align.as_str()));
    let justify = (justify != Justify::default()).then(|| ("data-justify", justify.as_str()));
    align.into_iter().chain(justify).map(attribute).collect()
}

/// Tells the stylesheet of a column in which layout is worth skipping.
fn length(children: &Children) -> Option<&'static str> {
    match children {
        Children::Fixed(children) if children.len() <= 32 => None,
        Children::Fixed(children) if children.len() > 256 => Some("data-vast"),
        _ => Some("data-long"),
    }
}

fn attribute((name, value): (&'static str, &str)) -> Attribute {
    Attribute::new(name, value, None, false)
}
