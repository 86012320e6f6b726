use std::{
    cell::{Ref, RefCell},
    rc::Rc,
};

use super::{Live, Trigger};

const GROUP_SIZE: usize = 32;

/// A session's prose and surfaces, in the order they began. In a chat, each reply is a section.
#[derive(Default)]
pub(crate) struct Outline {
    first: Rc<Section>,
    later: RefCell<Vec<Rc<Section>>>,
    /// The section that new entries go to, unless that is the first.
    current: RefCell<Option<Rc<Section>>>,
    sections_changed: Trigger,
    changed: Trigger,
    /// The passage that more prose would continue.
    passage: RefCell<Option<Rc<Passage>>>,
}

#[derive(Default)]
pub(crate) struct Section {
    groups: RefCell<Vec<Rc<Group>>>,
    changed: Trigger,
}

/// A few neighbouring entries. Each is a component, so that a new entry does not render the whole section.
#[derive(Default)]
pub(crate) struct Group {
    entries: RefCell<Vec<Entry>>,
    changed: Trigger,
}

#[derive(Clone)]
pub(crate) enum Entry {
    Prose(Rc<Passage>),
    Surface(Rc<Live>),
}

/// Prose with no message in the middle of it.
#[derive(Default)]
pub(crate) struct Passage {
    text: RefCell<String>,
    grew: Trigger,
}

impl Passage {
    pub fn text(&self) -> Ref<'_, String> {
        self.grew.track();
        self.text.borrow()
    }
}

impl Section {
    pub fn groups(&self) -> Vec<Rc<Group>> {
        self.changed.track();
        self.groups.borrow().clone()
    }

    #[cfg(feature = "chat")]
    pub fn entries(&self) -> Vec<Entry> {
        self.groups().iter().flat_map(|group| group.entries()).collect()
    }

    pub fn retain(&self, keep: impl Fn(&Entry) -> bool) {
        self.groups.borrow().iter().for_each(|group| group.retain(&keep));
    }

    fn add(&self, entry: Entry) {
        let mut groups = self.groups.borrow_mut();
        if groups.last().is_none_or(|last| last.entries.borrow().len() >= GROUP_SIZE) {
            groups.retain(|group| !group.entries.borrow().is_empty());
            groups.push(Rc::default());
            self.changed.notify();
        }
        if let Some(group) = groups.last() {
            if let Entry::Surface(live) = &entry {
                live.group.replace(Rc::downgrade(group));
            }
            group.entries.borrow_mut().push(entry);
            group.changed.notify();
        }
    }
}

impl Group {
    pub fn entries(&self) -> Vec<Entry> {
        self.changed.track();
        self.entries.borrow().clone()
    }

    fn retain(&self, keep: impl Fn(&Entry) -> bool) {
        self.entries.borrow_mut().retain(keep);
        self.changed.notify();
    }
}

impl Outline {
    pub fn groups(&self) -> Vec<Rc<Group>> {
        self.sections_changed.track();
        [&self.first].into_iter().chain(&*self.later.borrow()).flat_map(|section| section.groups()).collect()
    }

    pub fn track(&self) {
        self.changed.track();
    }

    pub fn add_prose(&self, text: &str) {
        let mut passage = self.passage.borrow_mut();
        let passage = passage.get_or_insert_with(|| {
            let passage = Rc::<Passage>::default();
            self.add(Entry::Prose(passage.clone()));
            passage
        });
        passage.text.borrow_mut().push_str(text);
        passage.grew.notify();
    }

    pub fn end_passage(&self) {
        self.passage.take();
    }

    pub fn add_surface(&self, live: Rc<Live>) {
        self.add(Entry::Surface(live));
    }

    pub fn remove_surface(&self, live: &Rc<Live>) {
        let is_other = |entry: &Entry| !matches!(entry, Entry::Surface(other) if Rc::ptr_eq(other, live));
        live.group.take().upgrade().inspect(|group| group.retain(is_other));
        self.changed.notify();
    }

    pub fn clear(&self) {
        self.end_passage();
        self.first.retain(|_| false);
        self.later.take();
        self.current.take();
        self.sections_changed.notify();
        self.changed.notify();
    }

    #[cfg(feature = "chat")]
    pub fn add_section(&self) -> Rc<Section> {
        let section = Rc::<Section>::default();
        self.later.borrow_mut().push(section.clone());
        self.sections_changed.notify();
        section
    }

    #[cfg(feature = "chat")]
    pub fn write_to(&self, section: &Rc<Section>) {
        self.end_passage();
        self.current.replace(Some(section.clone()));
    }

    fn add(&self, entry: Entry) {
        self.current.borrow().as_ref().unwrap_or(&self.first).add(entry);
        self.changed.notify();
    }
}
