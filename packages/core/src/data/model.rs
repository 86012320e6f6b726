use serde_json::{Map, Value};

use super::{
    Edit, Pointer, Segment,
    diff::diff,
    lookup,
    weight::{CONTAINER, EMPTY_SLOT, KEY, SLOT, weight},
};
use crate::{Limits, Problem, problem::quoted};

pub(crate) struct DataModel {
    root: Value,
    bytes: usize,
    numbers_make_arrays: bool,
}

impl DataModel {
    pub fn new(numbers_make_arrays: bool) -> Self {
        Self { root: Value::Object(Map::new()), bytes: SLOT + CONTAINER, numbers_make_arrays }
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
        let Route { existing, new_bytes } = self.route(pointer, limits)?;
        let old = lookup(&self.root, pointer);
        let (added, freed) = (weight(&value) + new_bytes, old.map_or(0, weight));
        let bytes = (self.bytes + added).saturating_sub(freed);
        if bytes > self.bytes.saturating_add(room) {
            return Err(limits.session_is_full());
        }

        let edits = match old {
            Some(old) => diff(pointer, old, &value, added + freed),
            None => vec![Edit::Changed(pointer.first_steps(existing))],
        };
        let arrays = self.numbers_make_arrays;
        let slot = match old.is_some() {
            true => lookup_mut(&mut self.root, pointer),
            false => pointer.iter().try_fold(&mut self.root, |parent, step| slot_for(parent, step, arrays)),
        };
        if let Some(slot) = slot {
            *slot = value;
            self.bytes = bytes;
        }
        Ok(edits)
    }

    /// Removes a key, or empties an array's slot so that later items keep their indexes.
    pub fn remove(&mut self, pointer: &Pointer) -> Vec<Edit> {
        let Some((last, parents)) = pointer.split_last() else {
            let old = std::mem::replace(self, Self::new(self.numbers_make_arrays));
            return diff(pointer, &old.root, &self.root, old.bytes);
        };
        if lookup(&self.root, pointer).is_none() {
            return Vec::new();
        }
        let freed = match (lookup_mut(&mut self.root, parents), last) {
            (Some(Value::Object(fields)), _) => {
                fields.shift_remove(&last.key()).map(|old| weight(&old) + KEY + last.key().len())
            }
            (Some(Value::Array(items)), Segment::Index(index)) => {
                let old = items.get_mut(*index).map(Value::take);
                old.filter(|old| !old.is_null()).map(|old| weight(&old)).inspect(|_| self.bytes += EMPTY_SLOT)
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
        let mut route = Route { existing: 0, new_bytes: 0 };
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
            match here.filter(|value| !value.is_null()) {
                Some(_) => route.existing += 1,
                None => route.new_bytes += CONTAINER,
            }
            here = here.and_then(|value| step.child(value));
            if here.is_none() {
                let is_item = length.is_some() && matches!(step, Segment::Index(_));
                route.new_bytes += if is_item { 0 } else { KEY + step.key().len() };
                route.new_bytes += if depth + 1 < pointer.len() { SLOT } else { 0 };
            }
        }
        if gap > limits.array_gap {
            return Err(limits.gap_is_too_wide());
        }
        route.new_bytes += gap * EMPTY_SLOT;
        Ok(route)
    }
}

struct Route {
    /// How many containers on the way exist already.
    existing: usize,
    /// What the containers, keys and empty slots weigh that the write has to add.
    new_bytes: usize,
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
        (Value::Object(fields), Segment::Key(key)) => fields.get_mut(&**key),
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
            if *index >= items.capacity() {
                // Doubling could take twice the session's limit.
                items.reserve_exact(index + 1 + index / 4 - items.len());
            }
            items.resize(items.len().max(index + 1), Value::Null);
            items.get_mut(*index)
        }
        (Value::Object(fields), _) => Some(fields.entry(step.key()).or_insert(Value::Null)),
        _ => None,
    }
}
