//! Repeats a template over a list in the data model.

use std::{cell::RefCell, hash::BuildHasher, iter, rc::Rc};

use dioxus::prelude::*;
use dioxus_a2ui_core::{Id, Pointer, Surface, Template};
use serde_json::Value;

use super::{
    Instance, Wrap,
    children::fragment,
    fallback,
    row_groups::{Group, RowGroups},
};
use crate::store::{ListWatch, Same};

/// What every row of one template has in common.
#[derive(Clone)]
struct Pattern {
    parent: Rc<Instance>,
    component: Id,
    list: Pointer,
    wrap: Option<Wrap>,
    /// Whether the rows stand one above the other, with nothing that a box around some would upset.
    is_stacked: bool,
    counted_at: u64,
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list && self.wrap == other.wrap && self.is_stacked == other.is_stacked
    }
}

pub(crate) fn rows(
    parent: &Rc<Instance>,
    template: &Template,
    wrap: Option<Wrap>,
    is_stacked: bool,
) -> Element {
    let pattern = Pattern {
        parent: parent.clone(),
        component: template.component.clone(),
        list: parent.resolve(|scope| scope.locate(&template.path)).unwrap_or_default(),
        wrap,
        is_stacked,
        counted_at: parent.counted_at.get(),
    };
    // Another template starts afresh, but the same one keeps its rows when its own row moves.
    let key = foldhash::fast::FixedState::default().hash_one(template);
    rsx! { {iter::once(rsx! { Rows { key: "{key}", pattern } })} }
}

#[derive(Default)]
struct State {
    list: Option<Pointer>,
    watch: Rc<ListWatch>,
    groups: RowGroups,
}

#[component]
fn Rows(pattern: Pattern) -> Element {
    let state = use_hook(|| Rc::new(RefCell::new(State::default())));
    let State { list, watch, groups } = &mut *state.borrow_mut();
    let view = &pattern.parent.view;
    if list.as_ref() != Some(&pattern.list) {
        *list = Some(pattern.list.clone());
        *watch = Rc::default();
        watch.first_changed.set(Some(0));
    }

    let is_refused = view.peek(|surface| !catch_up(groups, watch, &pattern, surface)) == Some(true);
    if !is_refused {
        *watch = view.live.data.borrow_mut().watch_list(&pattern.list);
        watch.changed.track();
    }
    let pattern = Pattern { counted_at: view.store.revision(), ..pattern.clone() };
    rsx! {
        for group in groups.iter() {
            RowGroup { key: "{group.serial}", pattern: pattern.clone(), group: Same(group.clone()) }
        }
        if is_refused {
            {pattern.wrap.map_or(std::convert::identity as fn(_) -> _, |Wrap(wrap)| wrap)(fallback(&view.store))}
        }
    }
}

/// Brings the rows up to date with the list, and says whether there was room for them.
fn catch_up(groups: &mut RowGroups, watch: &ListWatch, pattern: &Pattern, surface: &Surface) -> bool {
    let Some(first_changed) = watch.first_changed.get() else {
        return true;
    };
    let list = pattern.list.find(surface.data());
    let items: &[Value] = list.and_then(Value::as_array).map_or(&[], Vec::as_slice);
    let entries = list.and_then(Value::as_object);
    let is_append = entries.is_none()
        && first_changed > 0
        && first_changed >= groups.len()
        && items.len() >= groups.len();

    let view = &pattern.parent.view;
    if pattern.counted_at != view.store.revision() {
        let (from, replaced) = if is_append { (groups.len(), 0) } else { (0, pattern.parent.size.get()) };
        let room = view.room(replaced);
        if let Err(problem) = surface.fit_rows(&pattern.component, &pattern.list, from, room) {
            view.failed(problem);
            view.waste(room);
            view.live.any_change.track();
            if !is_append {
                groups.replace(&[], true);
            }
            return false;
        }
    }

    match entries {
        Some(entries) => groups.replace_entries(entries),
        None if is_append => groups.append(items),
        None => groups.replace(items, watch.resized.get()),
    }
    true
}

#[component]
fn RowGroup(pattern: Pattern, group: Same<Group>) -> Element {
    let definition = pattern.parent.view.live.definition(&pattern.component);
    let serial = definition.serial();
    let rows = group.rows.iter().map(|row| {
        let mut slot =
            pattern.parent.slot(definition.clone(), pattern.list.join(std::slice::from_ref(&row.step)));
        slot.counted_at = pattern.counted_at;
        slot.mount(format!("{serial}:{}", row.key), pattern.wrap)
    });
    let rows = fragment(rows.collect());
    if !(pattern.is_stacked && group.is_far) {
        return Ok(rows);
    }
    let guess = Attribute::new(
        "contain-intrinsic-block-size",
        format!("auto {}em", 3 * group.rows.len()),
        Some("style"),
        false,
    );
    rsx! { div { class: "a2ui-column a2ui-rows", role: "none", "data-long": "", ..vec![guess], {rows} } }
}
