//! Edits that know lists: they add at the end, and close the gap that a removal leaves.

use std::fmt;

use serde_json::Value;

use crate::{Change, Effect, Limits, Pointer, Problem, Segment, Surface, data::lookup, problem::quoted};

/// What a local function asks to write, for [`Session::edit`](crate::Session::edit).
#[derive(Clone)]
pub struct DataEdit(pub(crate) Vec<(Pointer, Operation)>);

#[derive(Clone)]
pub(crate) enum Operation {
    Set(Value),
    /// Adds to the end of the list at the pointer, which need not exist yet.
    Append(Value),
    /// Moves the item at the pointer and those after it down.
    #[cfg(feature = "json-render")]
    Insert(Value),
    /// Takes a key or an item out, and moves later items up.
    Remove,
}

/// An operation as a plain write.
pub(crate) struct Plan {
    pub pointer: Pointer,
    pub value: Option<Value>,
    /// The index in the written list from which items moved, and by how much.
    shift: Option<(usize, isize)>,
}

impl DataEdit {
    pub(crate) fn effect(operations: impl IntoIterator<Item = (Pointer, Operation)>) -> Effect {
        Effect::Edit(Self(operations.into_iter().collect()))
    }
}

/// Leaves out the values, which the user may have typed.
impl fmt::Debug for DataEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(pointer, _)| pointer)).finish()
    }
}

impl Operation {
    pub fn plan(self, model: &Value, pointer: Pointer, limits: &Limits) -> Result<Plan, Problem> {
        let slot = match pointer.split_last() {
            Some((Segment::Index(index), list)) => {
                lookup(model, list).and_then(Value::as_array).map(|items| (list, items, *index))
            }
            _ => None,
        };
        let plan = match (self, slot) {
            (Self::Remove, Some((list, items, index))) if index < items.len() => {
                let mut items = items.clone();
                items.remove(index);
                Plan { pointer: list.into(), value: Some(items.into()), shift: Some((index + 1, -1)) }
            }
            #[cfg(feature = "json-render")]
            (Self::Insert(value), Some((list, items, index))) if index < items.len() => {
                let mut items = items.clone();
                items.insert(index, value);
                Plan { pointer: list.into(), value: Some(items.into()), shift: Some((index, 1)) }
            }
            #[cfg(feature = "json-render")]
            (Self::Insert(value), _) => Plan::set(pointer, value),
            (Self::Remove, _) => Plan { pointer, value: None, shift: None },
            (Self::Set(value), _) => Plan::set(pointer, value),
            (Self::Append(value), _) => match pointer.find(model) {
                Some(Value::Array(items)) => Plan::set(pointer.join(&[Segment::Index(items.len())]), value),
                None | Some(Value::Null) => Plan::set(pointer, vec![value].into()),
                Some(_) => {
                    let place = quoted(&pointer.to_string());
                    return Err(Problem::invalid("", format!("The value at {place} is not a list.")));
                }
            },
        };
        // The value may be a copy of the model, which would otherwise get deeper with each edit.
        if plan.pointer.len() + plan.value.as_ref().map_or(0, depth) > limits.json_depth {
            return Err(Problem::limit("The data's nesting", limits.json_depth, "json_depth"));
        }
        Ok(plan)
    }
}

impl Plan {
    fn set(pointer: Pointer, value: Value) -> Self {
        Self { pointer, value: Some(value), shift: None }
    }

    /// Where the value at `pointer` will be, if this moves it.
    fn moved(&self, pointer: &Pointer) -> Option<Pointer> {
        let (from, by) = self.shift?;
        let (Segment::Index(index), rest) = pointer.strip_prefix(&*self.pointer)?.split_first()? else {
            return None;
        };
        let index = index.checked_add_signed(by).filter(|_| *index >= from)?;
        Some(self.pointer.join(&[Segment::Index(index)]).join(rest))
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

impl Surface {
    /// Carries out one operation, growing by at most `room` bytes. A password stays one where it moves.
    pub(crate) fn operate(
        &mut self,
        pointer: Pointer,
        operation: Operation,
        room: usize,
        changes: &mut Vec<Change>,
    ) -> Result<(), Problem> {
        let plan = operation.plan(self.data(), pointer, &self.limits)?;
        let moved: Vec<Pointer> = self.secrets.iter().filter_map(|secret| plan.moved(secret)).collect();
        self.secrets.extend(moved);
        self.write(&plan.pointer, plan.value, room, changes)
    }
}
