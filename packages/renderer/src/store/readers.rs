//! Who has read which part of a data model, so that a write wakes only them.

use std::{
    cell::Cell,
    rc::{Rc, Weak},
};

use dioxus_a2ui_core::Segment;
use foldhash::HashMap;

use super::{Trigger, sweep};

/// The key by which a template's rows are told apart.
pub(crate) const ITEM_ID: &str = "id";

/// A tree with the shape of the paths that have been read.
#[derive(Default)]
pub(crate) struct Readers {
    value: Trigger,
    inside: Option<Box<Inside>>,
}

#[derive(Default)]
struct Inside {
    branches: HashMap<Segment, Readers>,
    lists: Vec<Weak<ListWatch>>,
    /// Whether all of it was woken, and none of it has been read since.
    is_awake: bool,
}

/// What has happened to an array or object since a template showed it: which items there are, but not
/// what is in them. Templates that showed the same state share one.
#[derive(Default)]
pub(crate) struct ListWatch {
    pub changed: Trigger,
    /// The lowest index whose item came, went or changed its id.
    pub first_changed: Cell<Option<usize>>,
    /// Whether the array was replaced by one of another length.
    pub resized: Cell<bool>,
}

impl ListWatch {
    fn touch(&self, index: usize) {
        self.first_changed.set(Some(self.first_changed.get().map_or(index, |first| first.min(index))));
        self.changed.notify();
    }
}

impl Readers {
    pub fn track(&mut self, base: &[Segment], steps: &[Segment]) {
        self.branch(base).branch(steps).value.track();
    }

    pub fn watch_list(&mut self, path: &[Segment]) -> Rc<ListWatch> {
        let lists = &mut self.branch(path).enter().lists;
        lists.retain(|watch| watch.strong_count() > 0);
        let latest = lists.last().and_then(Weak::upgrade).filter(|watch| watch.first_changed.get().is_none());
        latest.unwrap_or_else(|| {
            let watch = Rc::default();
            lists.push(Rc::downgrade(&watch));
            watch
        })
    }

    /// Wakes the readers of the value at `path`, of what holds it, and of what it holds.
    pub fn changed(&mut self, path: &[Segment]) {
        let Some((step, rest)) = path.split_first() else { return self.wake_all() };
        self.value.notify();
        let Some(inside) = &mut self.inside else { return };
        if names_item_or_its_id(rest) {
            let index = if let Segment::Index(index) = step { *index } else { 0 };
            inside.watches().for_each(|watch| watch.touch(index));
        }
        if let Some(branch) = inside.branches.get_mut(step) {
            branch.changed(rest);
        }
    }

    pub fn resized(&self, path: &[Segment]) {
        let branch = path.iter().try_fold(self, |branch, step| branch.inside.as_ref()?.branches.get(step));
        for watch in branch.and_then(|branch| branch.inside.as_deref()).into_iter().flat_map(Inside::watches)
        {
            watch.resized.set(true);
            watch.touch(0);
        }
    }

    /// Also forgets the paths inside, since those who still need them are about to read again.
    fn wake_all(&mut self) {
        self.value.notify();
        if let Some(inside) = self.inside.as_mut().filter(|inside| !inside.is_awake) {
            inside.is_awake = true;
            inside.watches().for_each(|watch| watch.touch(0));
            inside.branches.values_mut().for_each(Self::wake_all);
            inside.branches.retain(|_, branch| branch.is_read());
        }
    }

    fn is_read(&self) -> bool {
        let is_read = |inside: &Inside| {
            inside.watches().next().is_some() || inside.branches.values().any(Self::is_read)
        };
        self.value.is_tracked() || self.inside.as_deref().is_some_and(is_read)
    }

    fn enter(&mut self) -> &mut Inside {
        let inside = self.inside.get_or_insert_default();
        inside.is_awake = false;
        inside
    }

    fn branch(&mut self, path: &[Segment]) -> &mut Self {
        path.iter().fold(self, |branch, step| {
            let branches = &mut branch.enter().branches;
            sweep(branches, Self::is_read);
            branches.entry(step.clone()).or_default()
        })
    }
}

impl Inside {
    fn watches(&self) -> impl Iterator<Item = Rc<ListWatch>> {
        self.lists.iter().filter_map(Weak::upgrade)
    }
}

fn names_item_or_its_id(inside_item: &[Segment]) -> bool {
    match inside_item {
        [] => true,
        [Segment::Key(key)] => &**key == ITEM_ID,
        _ => false,
    }
}
