//! What the user has entered, so that it can outlast an agent that says the same thing again.

use serde_json::Value;

use super::Surface;
use crate::{Change, Pointer, data::lookup};

/// The user's values, each with its place.
pub(crate) type Entries = Vec<(Pointer, Value)>;

impl Surface {
    /// Whether the user or the host has written to its data.
    pub(crate) fn is_edited(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Notes that the user is about to write at `pointer`.
    pub(crate) fn note_edit(&mut self, pointer: &Pointer) {
        if !self.edits.contains_key(pointer) {
            self.edits.insert(pointer.clone(), pointer.find(self.data()).cloned());
        }
    }

    /// The user's values that a write at `pointer` would replace.
    pub(crate) fn entries(&self, pointer: &Pointer) -> Entries {
        let inside = self.edits.keys().filter(|edited| edited.starts_with(pointer));
        inside.filter_map(|edited| Some((edited.clone(), edited.find(self.data())?.clone()))).collect()
    }

    /// Drops the entries where the agent has changed its mind, as opposed to repeating itself.
    pub(crate) fn yield_to_agent(&mut self, entries: &mut Entries) {
        entries.retain(|(pointer, entry)| {
            let now = pointer.find(self.data());
            let before = self.edits.get(pointer).and_then(Option::as_ref);
            let is_overruled = before.zip(now).is_some_and(|(before, now)| now != before && now != entry);
            if is_overruled {
                self.edits.shift_remove(pointer);
            }
            !is_overruled
        });
    }

    /// Writes the user's values back, except into rows that have gone.
    pub(crate) fn put_back(&mut self, entries: Entries, room: usize, changes: &mut Vec<Change>) {
        for (pointer, entry) in entries {
            let parent = pointer.split_last().and_then(|(_, parent)| lookup(self.data(), parent));
            if parent.is_some() || self.edits.get(&pointer) == Some(&None) {
                _ = self.write(&pointer, Some(entry), room, changes);
            }
        }
    }
}
