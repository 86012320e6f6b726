//! Surfaces as the cards of a chat, where an agent may create one id more than once.

use std::collections::VecDeque;

use foldhash::HashSet;
use serde_json::Value;

use super::{Session, surfaces::Surfaces};
use crate::{Change, Id, Pointer, Surface, wire};

#[derive(Default)]
pub(super) struct Cards {
    is_chat: bool,
    /// The surfaces that this turn made, and so wrote before it could know of the user's edits.
    new: HashSet<Id>,
    /// The surfaces that the next creation of their id takes over as they are.
    resumable: HashSet<Id>,
    is_superseding: bool,
    retired: VecDeque<Surface>,
}

impl Session {
    /// Makes this the session of a chat. Creating a surface that an earlier turn made then
    /// [retires](Self::retire) the old one, and the turn that makes a surface cannot overwrite what
    /// the user enters in it meanwhile.
    pub fn host_chat(&mut self) {
        self.surfaces.cards.is_chat = true;
    }

    /// Takes a surface out of the agent's reach and out of model sync, with a [`Change::Retired`].
    pub fn retire(&mut self, surface_id: &str) -> Vec<Change> {
        self.surfaces.retire(surface_id);
        self.changes()
    }

    /// The surface of the oldest [`Change::Retired`] that has not been collected yet.
    pub fn take_retired(&mut self) -> Option<Surface> {
        self.surfaces.cards.retired.pop_front()
    }

    /// Undoes a surface of a broken reply, before a retry. It is deleted, unless the user has written in
    /// it: then the next turn may create it again, and carries on with it.
    pub fn take_back(&mut self, surface_id: &str) -> Vec<Change> {
        match self
            .surface(surface_id)
            .filter(|surface| surface.is_edited())
            .map(|surface| surface.id().clone())
        {
            Some(id) => {
                self.surfaces.cards.created(&id);
                self.surfaces.cards.resumable.insert(id);
            }
            None => self.surfaces.delete(surface_id),
        }
        self.changes()
    }

    /// Applies messages that restate surfaces from their creation on. The user's edits stay, except
    /// where the agent has changed a value that it gave before.
    pub fn supersede(&mut self, messages: Value) -> Vec<Change> {
        let messages = wire::unbatch(messages);
        let mut ids: Vec<Id> = messages.iter().filter_map(wire::surface_of).map(Id::from).collect();
        ids.sort();
        ids.dedup();
        let entries = |id: Id| Some((self.surface(&id)?.entries(&Pointer::default()), id));
        let kept: Vec<_> = ids.into_iter().filter_map(entries).collect();

        self.surfaces.cards.is_superseding = true;
        self.surfaces.apply_all(messages);
        self.surfaces.cards.is_superseding = false;

        for (mut entries, id) in kept {
            let is_new = self.surfaces.cards.protects(&id);
            _ = self.surfaces.edit(&id, |surface, room, changes| {
                if !is_new {
                    surface.yield_to_agent(&mut entries);
                }
                surface.put_back(entries, room, changes);
                Ok(())
            });
        }
        self.changes()
    }
}

impl Cards {
    pub fn created(&mut self, id: &Id) {
        if self.is_chat {
            self.new.insert(id.clone());
        }
    }

    pub fn deleted(&mut self, id: &str) {
        self.new.remove(id);
    }

    /// Whether the user's edits win over the agent's writes.
    pub fn protects(&self, id: &str) -> bool {
        self.new.contains(id)
    }

    #[cfg(feature = "json-render")]
    pub fn is_resumable(&self, id: &str) -> bool {
        self.resumable.contains(id)
    }

    pub fn end_turn(&mut self) {
        self.new.clear();
        self.resumable.clear();
    }
}

impl Surfaces {
    /// Makes way for the creation of `id`, and says whether a surface that exists is to be used for it.
    pub fn reuses(&mut self, id: &str) -> bool {
        let Some((id, _)) = self.by_id.get_key_value(id) else {
            return false;
        };
        let id = id.clone();
        if self.cards.resumable.remove(&id) {
            self.changes.push(Change::Resumed(id));
            return true;
        }
        if self.cards.is_chat && !self.cards.is_superseding && !self.cards.new.contains(&id) {
            self.retire(&id);
        }
        self.cards.is_superseding
    }

    fn retire(&mut self, id: &str) {
        if let Some(mut surface) = self.take(id) {
            surface.is_open = false;
            self.changes.push(Change::Retired(surface.id().clone()));
            self.cards.retired.push_back(surface);
        }
    }
}
