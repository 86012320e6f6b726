//! Finds the innermost places that differ, so that resending a model wakes only what changed.

use serde_json::Value;

use super::{Pointer, Segment};

/// The most segments, in all, of the pointers that one write lists.
const MOST_SEGMENTS: usize = 1 << 16;

/// What a write altered.
pub(crate) enum Edit {
    Changed(Pointer),
    Resized(Pointer),
}

/// The edits that turn `old` at `pointer` into `new`. If listing them would take more memory than
/// `bytes`, the size of the two, the whole counts as changed.
pub(super) fn diff(pointer: &Pointer, old: &Value, new: &Value, bytes: usize) -> Vec<Edit> {
    if !is_container(old) || !is_container(new) {
        return Vec::from_iter((old != new).then(|| Edit::Changed(pointer.clone())));
    }
    let room = Some(MOST_SEGMENTS.min(bytes / 16));
    let mut diff =
        Diff { path: pointer.to_vec(), edits: Vec::new(), room_for_changed: room, room_for_resized: room };
    diff.compare(old, new);
    if diff.room_for_changed.is_none() {
        diff.edits.retain(|edit| matches!(edit, Edit::Resized(_)));
        diff.edits.push(Edit::Changed(pointer.clone()));
    }
    diff.edits
}

struct Diff {
    path: Vec<Segment>,
    edits: Vec<Edit>,
    room_for_changed: Option<usize>,
    room_for_resized: Option<usize>,
}

impl Diff {
    fn compare(&mut self, old: &Value, new: &Value) {
        match (old, new) {
            (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
                for ((key, old), new) in old.iter().zip(new.values()) {
                    self.descend(|| Segment::of_key(key), Some(old), Some(new));
                }
            }
            (Value::Object(old), Value::Object(new)) => {
                self.resized();
                for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
                    self.descend(|| Segment::of_key(key), old.get(key), new.get(key));
                }
            }
            (Value::Array(old), Value::Array(new)) => {
                if old.len() != new.len() {
                    self.resized();
                }
                for index in 0..old.len().max(new.len()) {
                    // An empty slot reads the same as none, but the first must wake who reads the whole list.
                    let counts = |item: &&Value| !item.is_null() || index == old.len().min(new.len());
                    let [old, new] = [old, new].map(|items| items.get(index).filter(counts));
                    self.descend(|| Segment::Index(index), old, new);
                }
            }
            _ => self.changed(),
        }
    }

    fn descend(&mut self, step: impl Fn() -> Segment, old: Option<&Value>, new: Option<&Value>) {
        if !old.is_some_and(is_container) && old == new {
            return;
        }
        self.path.push(step());
        match old.zip(new) {
            Some((old, new)) => self.compare(old, new),
            None => self.changed(),
        }
        self.path.pop();
    }

    fn changed(&mut self) {
        self.edits.extend(listed(&self.path, &mut self.room_for_changed).map(Edit::Changed));
    }

    fn resized(&mut self) {
        self.edits.extend(listed(&self.path, &mut self.room_for_resized).map(Edit::Resized));
    }
}

fn listed(path: &[Segment], room: &mut Option<usize>) -> Option<Pointer> {
    *room = room.and_then(|room| room.checked_sub(path.len()));
    room.map(|_| path.into())
}

fn is_container(value: &Value) -> bool {
    value.is_array() || value.is_object()
}
