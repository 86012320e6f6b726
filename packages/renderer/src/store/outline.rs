use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use super::{Live, Trigger};

/// A session's prose and surfaces, in the order they began. In a chat, each reply is a section.
#[derive(Default)]
pub(crate) struct Outline {
    first: Rc<Section>,
    later: RefCell<Vec<Rc<Section>>>,
    /// The section that new entries go to, unless that is the first.
    current: RefCell<Option<Rc<Section>>>,
    changed: Trigger,
    is_mid_passage: Cell<bool>,
}

#[derive(Default)]
pub(crate) struct Section {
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
    pub fn text(&self) -> String {
        self.grew.track();
        self.text.borrow().clone()
    }
}

impl Section {
    pub fn entries(&self) -> Vec<Entry> {
        self.changed.track();
        self.entries.borrow().clone()
    }

    pub fn retain(&self, keep: impl Fn(&Entry) -> bool) {
        self.entries.borrow_mut().retain(keep);
        self.changed.notify();
    }
}

impl Outline {
    pub fn entries(&self) -> Vec<Entry> {
        self.track();
        [&self.first].into_iter().chain(&*self.later.borrow()).flat_map(|section| section.entries()).collect()
    }

    pub fn track(&self) {
        self.changed.track();
    }

    pub fn add_prose(&self, text: &str) {
        if !self.is_mid_passage.replace(true) {
            self.add(Entry::Prose(Rc::default()));
        }
        if let Some(Entry::Prose(passage)) = self.current().entries.borrow().last() {
            passage.text.borrow_mut().push_str(text);
            passage.grew.notify();
        }
    }

    pub fn end_passage(&self) {
        self.is_mid_passage.set(false);
    }

    pub fn add_surface(&self, live: Rc<Live>) {
        live.section.replace(Rc::downgrade(&self.current()));
        self.add(Entry::Surface(live));
    }

    pub fn remove_surface(&self, live: &Rc<Live>) {
        let is_other = |entry: &Entry| !matches!(entry, Entry::Surface(other) if Rc::ptr_eq(other, live));
        live.section.take().upgrade().inspect(|section| section.retain(is_other));
        self.changed.notify();
    }

    pub fn clear(&self) {
        self.end_passage();
        self.first.retain(|_| false);
        self.later.take();
        self.current.take();
        self.changed.notify();
    }

    #[cfg(feature = "chat")]
    pub fn add_section(&self) -> Rc<Section> {
        let section = Rc::<Section>::default();
        self.later.borrow_mut().push(section.clone());
        section
    }

    #[cfg(feature = "chat")]
    pub fn write_to(&self, section: &Rc<Section>) {
        self.end_passage();
        self.current.replace(Some(section.clone()));
    }

    fn current(&self) -> Rc<Section> {
        self.current.borrow().as_ref().unwrap_or(&self.first).clone()
    }

    fn add(&self, entry: Entry) {
        let section = self.current();
        section.entries.borrow_mut().push(entry);
        section.changed.notify();
        self.changed.notify();
    }
}
