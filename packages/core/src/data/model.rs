use serde_json::{Map, Value};

use super::{Pointer, Segment, lookup};
use crate::{Limits, Problem, problem::quoted};

/// What a write altered.
pub(crate) enum Edit {
    Changed(Pointer),
    Resized(Pointer),
}

pub(crate) struct DataModel {
    root: Value,
    bytes: usize,
    numbers_make_arrays: bool,
}

impl DataModel {
    pub fn new(numbers_make_arrays: bool) -> Self {
        Self { root: Value::Object(Map::new()), bytes: SLOT, numbers_make_arrays }
    }

    pub fn root(&self) -> &Value {
        &self.root
    }

    /// Roughly the memory that the model takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Replaces the value at `pointer`, creating what is missing on the way, and growing by at
    /// most `room` bytes. A write that fails changes nothing.
    pub fn set(
        &mut self,
        pointer: &Pointer,
        value: Value,
        limits: &Limits,
        room: usize,
    ) -> Result<Vec<Edit>, Problem> {
        let Route { existing, new_slots } = self.route(pointer, limits)?;
        let old = lookup(&self.root, pointer);
        let new_keys = pointer.iter().skip(existing.saturating_sub(1)).filter(|_| old.is_none());
        let added = weight(&value) + new_slots * SLOT + new_keys.map(Segment::bytes).sum::<usize>();
        let bytes = (self.bytes + added).saturating_sub(old.map_or(0, weight));
        if bytes > self.bytes.saturating_add(room) {
            return Err(limits.session_is_full());
        }

        let mut edits = Vec::new();
        match old {
            Some(old) => diff(old, &value, &mut pointer.to_vec(), &mut edits),
            None => edits.push(Edit::Changed(pointer.first_steps(existing))),
        }
        let arrays = self.numbers_make_arrays;
        if let Some(slot) =
            pointer.iter().try_fold(&mut self.root, |parent, step| slot_for(parent, step, arrays))
        {
            *slot = value;
            self.bytes = bytes;
        }
        Ok(edits)
    }

    /// Removes a key, or empties an array's slot so that later items keep their indexes.
    pub fn remove(&mut self, pointer: &Pointer) -> Vec<Edit> {
        let Some((last, parents)) = pointer.split_last() else {
            let old = std::mem::replace(self, Self::new(self.numbers_make_arrays)).root;
            let mut edits = Vec::new();
            diff(&old, &self.root, &mut Vec::new(), &mut edits);
            return edits;
        };
        if lookup(&self.root, pointer).is_none() {
            return Vec::new();
        }
        let freed = match (lookup_mut(&mut self.root, parents), last) {
            (Some(Value::Object(fields)), _) => {
                fields.shift_remove(&last.key()).map(|old| weight(&old) + last.bytes())
            }
            (Some(Value::Array(items)), Segment::Index(index)) => {
                let old = items.get_mut(*index).map(Value::take);
                old.filter(|old| !old.is_null()).map(|old| weight(&old) - SLOT)
            }
            _ => None,
        };
        self.bytes = self.bytes.saturating_sub(freed.unwrap_or(0));
        freed.map(|_| Edit::Changed(pointer.clone())).into_iter().collect()
    }

    /// Checks that a write can reach `pointer`, before anything is touched.
    fn route(&self, pointer: &Pointer, limits: &Limits) -> Result<Route, Problem> {
        if pointer.len() > limits.json_depth {
            return Err(Problem::limit("The path's length", limits.json_depth, "json_depth"));
        }
        let mut route = Route { existing: 0, new_slots: 0 };
        let mut gap = 0_usize;
        let mut here = Some(&self.root);
        for (depth, step) in pointer.iter().enumerate() {
            let refuse = |why: &str| {
                let place = quoted(&pointer.first_steps(depth).to_string());
                Err(Problem::invalid("", format!("The value at {place} {why}.")))
            };
            let length = match here {
                None | Some(Value::Null) => self.numbers_make_arrays.then_some(0),
                Some(Value::Array(items)) if matches!(step, Segment::Index(_)) => Some(items.len()),
                Some(Value::Array(_)) => return refuse("is an array, so the next step must be an index"),
                Some(Value::Object(_)) => None,
                Some(_) => return refuse("is not an object or array, so nothing can be written inside it"),
            };
            if let (Some(length), Segment::Index(index)) = (length, step) {
                gap = gap.saturating_add(index.saturating_sub(length));
            }
            route.existing += usize::from(here.is_some_and(|value| !value.is_null()));
            here = here.and_then(|value| step.child(value));
            route.new_slots += usize::from(here.is_none() && depth + 1 < pointer.len());
        }
        if gap > limits.array_gap {
            return Err(Problem::limit("The gap after the array's last item", limits.array_gap, "array_gap"));
        }
        route.new_slots += gap;
        Ok(route)
    }
}

struct Route {
    /// How many containers on the way exist already.
    existing: usize,
    /// How many containers and empty slots the write has to add.
    new_slots: usize,
}

/// Empties the text at `steps` in `model`, if there is any.
pub(crate) fn blank(model: &mut Value, steps: &[Segment]) {
    if let Some(Value::String(text)) = lookup_mut(model, steps) {
        text.clear();
    }
}

fn lookup_mut<'a>(start: &'a mut Value, steps: &[Segment]) -> Option<&'a mut Value> {
    steps.iter().try_fold(start, |parent, step| match (parent, step) {
        (Value::Array(items), Segment::Index(index)) => items.get_mut(*index),
        (parent, step) => parent.get_mut(step.key()),
    })
}

/// The slot for `step` in `parent`, created along with its container if need be.
fn slot_for<'a>(parent: &'a mut Value, step: &Segment, numbers_make_arrays: bool) -> Option<&'a mut Value> {
    if parent.is_null() {
        *parent = match step {
            Segment::Index(_) if numbers_make_arrays => Value::Array(Vec::new()),
            _ => Value::Object(Map::new()),
        };
    }
    match (parent, step) {
        (Value::Array(items), Segment::Index(index)) => {
            items.resize(items.len().max(index + 1), Value::Null);
            items.get_mut(*index)
        }
        (Value::Object(fields), _) => Some(fields.entry(step.key()).or_insert(Value::Null)),
        _ => None,
    }
}

/// Lists the innermost places that differ, so that resending a model wakes only what changed.
fn diff(old: &Value, new: &Value, path: &mut Vec<Segment>, edits: &mut Vec<Edit>) {
    let is_resized = match (old, new) {
        (Value::Array(old), Value::Array(new)) => old.len() != new.len(),
        (Value::Object(old), Value::Object(new)) => !old.keys().eq(new.keys()),
        _ => false,
    };
    if is_resized {
        edits.push(Edit::Resized(path.as_slice().into()));
    }
    let mut descend = |step: &dyn Fn() -> Segment, old: Option<&Value>, new: Option<&Value>| {
        let is_container = |value: &Value| value.is_array() || value.is_object();
        if !old.is_some_and(is_container) && old == new {
            return;
        }
        path.push(step());
        match old.zip(new) {
            Some((old, new)) => diff(old, new, path, edits),
            None => edits.push(Edit::Changed(path.as_slice().into())),
        }
        path.pop();
    };
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let removed = old.keys().filter(|key| !new.contains_key(*key));
            for key in new.keys().chain(removed) {
                descend(&|| Segment::of_key(key), old.get(key), new.get(key));
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            for index in 0..old.len().max(new.len()) {
                descend(&|| Segment::Index(index), old.get(index), new.get(index));
            }
        }
        _ if old == new => {}
        _ => edits.push(Edit::Changed(path.as_slice().into())),
    }
}

/// The bytes counted for each value. A constant, so that every target reaches the limit alike.
const SLOT: usize = 72;

fn weight(value: &Value) -> usize {
    SLOT + match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(fields) => fields.iter().map(|(key, value)| key.len() + weight(value)).sum(),
        _ => 0,
    }
}
