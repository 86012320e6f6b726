//! Who has read which part of a data model, so that a write wakes only them.

use std::{
    cell::Cell,
    rc::{Rc, Weak},
};

use dioxus_a2ui_core::Segment;
use foldhash::HashMap;

use super::{Trigger, push_weak};

/// The key by which a template's rows are told apart.
pub(crate) const ITEM_ID: &str = "id";

/// A tree with the shape of the paths that have been read.
#[derive(Default)]
pub(crate) struct Readers {
    value: Trigger,
    lists: Vec<Weak<ListWatch>>,
    inside: HashMap<Segment, Readers>,
}

/// A template's interest in an array or object: which items there are, but not what is in them.
#[derive(Default)]
pub(crate) struct ListWatch {
    pub changed: Trigger,
    /// The lowest index whose item came, went or changed its id since this was last taken.
    pub first_changed: Cell<Option<usize>>,
    /// Whether the array was replaced by one of another length since this was last taken.
    pub resized: Cell<bool>,
}

impl ListWatch {
    fn touch(&self, index: usize) {
        self.first_changed.set(Some(self.first_changed.get().map_or(index, |first| first.min(index))));
        self.changed.notify();
    }
}

impl Readers {
    pub fn track<'a>(&mut self, path: impl IntoIterator<Item = &'a Segment>) {
        self.branch(path).value.track();
    }

    pub fn watch_list(&mut self, path: &[Segment], watch: &Rc<ListWatch>) {
        push_weak(&mut self.branch(path).lists, watch);
    }

    /// Wakes the readers of the value at `path`, of what holds it, and of what it holds.
    pub fn changed(&mut self, path: &[Segment]) {
        let Some((step, rest)) = path.split_first() else {
            return self.wake_all();
        };
        self.value.notify();
        if names_item_or_its_id(rest) {
            let index = if let Segment::Index(index) = step { *index } else { 0 };
            self.watches().for_each(|watch| watch.touch(index));
        }
        if let Some(branch) = self.inside.get_mut(step) {
            branch.changed(rest);
        }
    }

    pub fn resized(&self, path: &[Segment]) {
        let branch = path.iter().try_fold(self, |branch, step| branch.inside.get(step));
        branch.into_iter().flat_map(Self::watches).for_each(|watch| {
            watch.resized.set(true);
            watch.touch(0);
        });
    }

    /// Also forgets the paths inside, since those who still need them are about to read again.
    fn wake_all(&mut self) {
        self.value.notify();
        self.watches().for_each(|watch| watch.touch(0));
        self.inside.retain(|_, branch| {
            branch.wake_all();
            branch.watches().next().is_some() || !branch.inside.is_empty()
        });
    }

    fn watches(&self) -> impl Iterator<Item = Rc<ListWatch>> {
        self.lists.iter().filter_map(Weak::upgrade)
    }

    fn branch<'a>(&mut self, path: impl IntoIterator<Item = &'a Segment>) -> &mut Self {
        path.into_iter().fold(self, |branch, step| branch.inside.entry(step.clone()).or_default())
    }
}

fn names_item_or_its_id(inside_item: &[Segment]) -> bool {
    match inside_item {
        [] => true,
        [Segment::Key(key)] => &**key == ITEM_ID,
        _ => false,
    }
}
