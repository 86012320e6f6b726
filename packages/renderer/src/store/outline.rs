use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use super::{Live, Trigger};

/// A session's prose and surfaces, in the order they began.
#[derive(Default)]
pub(crate) struct Outline {
    entries: RefCell<Vec<Entry>>,
    changed: Trigger,
    is_mid_passage: Cell<bool>,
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

impl Outline {
    pub fn entries(&self) -> Vec<Entry> {
        self.track();
        self.entries.borrow().clone()
    }

    pub fn track(&self) {
        self.changed.track();
    }

    pub fn add_prose(&self, text: &str) {
        if !self.is_mid_passage.replace(true) {
            self.add(Entry::Prose(Rc::default()));
        }
        if let Some(Entry::Prose(passage)) = self.entries.borrow().last() {
            passage.text.borrow_mut().push_str(text);
            passage.grew.notify();
        }
    }

    pub fn end_passage(&self) {
        self.is_mid_passage.set(false);
    }

    pub fn add(&self, entry: Entry) {
        self.entries.borrow_mut().push(entry);
        self.changed.notify();
    }

    pub fn retain(&self, keep: impl Fn(&Entry) -> bool) {
        self.end_passage();
        self.entries.borrow_mut().retain(keep);
        self.changed.notify();
    }
}
