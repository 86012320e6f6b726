use std::{cell::RefCell, marker::PhantomData};

use dioxus_a2ui_core::{Bindable, Dynamic};
use serde::Serialize;
use serde_json::Value;

use crate::{Cx, Lock, store::Trigger, tree::Instance};

/// Reads and writes a [`TwoWay`](crate::TwoWay) prop. It is `Copy`, so handlers can capture it.
///
/// ```
/// # use dioxus::prelude::*;
/// # use dioxus_a2ui::prelude::*;
/// register_component! {
///     struct Counter { value: TwoWay<i64> }
///     |props, cx| {
///         let count = cx.bind(&props.value);
///         rsx! { button { onclick: move |_| count.set(count.get() + 1), "{count.get()}" } }
///     }
/// }
/// ```
pub struct Binding<T> {
    cx: Cx,
    slot: usize,
    value_type: PhantomData<fn(T) -> T>,
}

impl<T> Binding<T> {
    pub(crate) fn new(cx: Cx, slot: usize) -> Self {
        Self { cx, slot, value_type: PhantomData }
    }
}

impl<T: Bindable + Serialize> Binding<T> {
    /// The value, or `T`'s default while there is none.
    pub fn get(self) -> T {
        let value = self.cx.instance().and_then(|instance| read(&instance, self.slot));
        value.and_then(|value| T::from_json(&value)).unwrap_or_default()
    }

    /// Writes to the data model at once. Nothing is sent to the agent until an action asks for it.
    pub fn set(self, value: T) {
        self.store(value, false);
    }

    /// Writes a password or the like, which then leaves only with an action from this surface: never
    /// in a snapshot, a typed message's data sync, a media address or a binding's call to the agent.
    pub fn set_secret(self, value: T) {
        self.store(value, true);
    }

    fn store(self, value: T, is_secret: bool) {
        if let (Some(instance), Ok(value)) = (self.cx.instance(), serde_json::to_value(value)) {
            write(&instance, self.slot, without_point(value), is_secret);
        }
    }
}

/// Agents that expect an integer would refuse `5.0`.
fn without_point(value: Value) -> Value {
    match value.as_f64() {
        Some(number) if value.is_f64() && number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).into()
        }
        _ => value,
    }
}

/// What the user entered where the data model could not take it: the prop is not a binding, or its
/// path cannot be written.
#[derive(Default)]
pub(crate) struct LocalEdits {
    edits: RefCell<Vec<LocalEdit>>,
    changed: Trigger,
}

struct LocalEdit {
    slot: usize,
    /// The agent's value at the time. The edit lasts until the agent changes that.
    over: Value,
    value: Value,
}

fn input(instance: &Instance, slot: usize) -> Option<(Dynamic<Value>, Value)> {
    let prop = instance.node.borrow().as_ref()?.inputs().get(slot)?.clone();
    let value = instance.resolve(|scope| scope.get(&prop))?;
    Some((prop, value))
}

fn read(instance: &Instance, slot: usize) -> Option<Value> {
    let (_, given) = input(instance, slot)?;
    instance.edits.changed.track();
    let mut edits = instance.edits.edits.borrow_mut();
    edits.retain(|edit| edit.slot != slot || edit.over == given);
    Some(edits.iter().find(|edit| edit.slot == slot).map_or(given, |edit| edit.value.clone()))
}

fn write(instance: &Instance, slot: usize, value: Value, is_secret: bool) {
    let Some((prop, over)) =
        input(instance, slot).filter(|_| instance.view.live.latch.get() != Lock::ReadOnly)
    else {
        // The control has to take back what it shows.
        return instance.edits.changed.notify();
    };
    let pointer = prop.path().and_then(|path| instance.resolve(|scope| scope.locate(path)));
    let view = &instance.view;
    let is_stored = pointer.is_some_and(|pointer| {
        view.store.update(|session| match is_secret {
            true => session.set_secret(&view.live.id, pointer, value.clone()),
            false => session.set(&view.live.id, pointer, value.clone()),
        })
    });

    let mut edits = instance.edits.edits.borrow_mut();
    edits.retain(|edit| edit.slot != slot);
    if !is_stored {
        edits.push(LocalEdit { slot, over, value });
    }
    instance.edits.changed.notify();
}

impl<T> Clone for Binding<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Binding<T> {}

impl<T> PartialEq for Binding<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.cx, self.slot) == (other.cx, other.slot)
    }
}
