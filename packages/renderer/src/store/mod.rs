//! A session made reactive: each change that it reports wakes only those who read that part.

mod budget;
mod calls;
mod live;
mod outline;
mod problems;
mod readers;
mod trigger;

use std::{
    cell::{Cell, RefCell},
    hash::Hash,
    ops::Deref,
    rc::Rc,
};

use dioxus::core::{ScopeId, current_scope_id};
use dioxus_a2ui_core::{Change, Id, Locale, Session, Surface};
use foldhash::HashMap;
use futures::channel::oneshot;
use serde_json::Value;

use crate::{Lock, Registry, media::Consent, platform};
pub(crate) use budget::{Account, Budget, ELEMENT_STEPS};
pub(crate) use live::{Definition, Live, is_same_type};
#[cfg(feature = "chat")]
pub(crate) use outline::Section;
pub(crate) use outline::{Entry, Group, Outline, Passage};
use problems::ProblemLog;
pub(crate) use readers::{ITEM_ID, ListWatch, Readers};
pub(crate) use trigger::{Reader, Trigger};

pub(crate) struct Store {
    pub registry: Registry,
    pub outline: Outline,
    pub problems: ProblemLog,
    pub consent: Consent,
    pub budget: Rc<Budget>,
    /// Prose has its own, so that neither it nor the surfaces can starve the other.
    pub prose_budget: Rc<Budget>,
    /// How many instances are mounted, in all surfaces.
    pub instances: Cell<usize>,
    /// How many were counted in vain since the session last changed.
    pub wasted: Cell<usize>,
    /// Each open dialog holds a clone.
    #[cfg(feature = "extended")]
    pub open_dialogs: Rc<()>,
    /// What [`feed_growing`](crate::SurfaceHandle::feed_growing) has applied so far.
    pub grown: RefCell<String>,
    /// Messages for the agent that no `Surface` has passed on yet.
    outbox: RefCell<Vec<Value>>,
    outbox_filled: Trigger,
    waiting: RefCell<HashMap<String, oneshot::Sender<Option<Value>>>>,
    /// The scope of the hook, which outlives those that start calls.
    scope_id: ScopeId,
    locale: RefCell<Locale>,
    locale_changed: Trigger,
    pub locale_serial: Cell<u32>,
    session: RefCell<Session>,
    lives: RefCell<HashMap<Id, Rc<Live>>>,
    revision: Cell<u64>,
    is_finished: Cell<bool>,
}

impl Store {
    pub fn new(registry: Registry) -> Self {
        let locale = registry.policy().locale.clone().unwrap_or_else(platform::user_locale);
        let mut session = Session::with_limits(registry.catalog(), registry.policy().limits);
        session.set_locale(locale.clone());
        let work = registry.policy().limits.work;
        Self {
            outbox: RefCell::default(),
            outbox_filled: Trigger::default(),
            waiting: RefCell::default(),
            scope_id: current_scope_id(),
            locale: RefCell::new(locale),
            locale_changed: Trigger::default(),
            session: RefCell::new(session),
            registry,
            outline: Outline::default(),
            problems: ProblemLog::default(),
            consent: Consent::default(),
            budget: Budget::new(work, 2),
            prose_budget: Budget::new(work, 4),
            instances: Cell::new(0),
            wasted: Cell::new(0),
            #[cfg(feature = "extended")]
            open_dialogs: Rc::default(),
            locale_serial: Cell::new(0),
            grown: RefCell::default(),
            lives: RefCell::default(),
            revision: Cell::new(1),
            is_finished: Cell::new(false),
        }
    }

    #[cfg(feature = "chat")]
    pub fn host_chat(&self) {
        self.session.borrow_mut().host_chat();
    }

    /// A number that is different after each update, and never 0.
    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    pub fn live(&self, id: &str) -> Option<Rc<Live>> {
        self.lives.borrow().get(id).cloned()
    }

    /// Looks at a surface without subscribing to it.
    pub fn peek<T>(&self, live: &Live, look: impl FnOnce(&Surface) -> T) -> Option<T> {
        let session = self.session.borrow();
        live.retired.get().or_else(|| session.surface(&live.id)).filter(|_| !live.is_deleted.get()).map(look)
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&Session) -> T) -> T {
        look(&self.session.borrow())
    }

    pub fn locale(&self) -> Locale {
        self.locale_changed.track();
        self.locale.borrow().clone()
    }

    /// Formatting does not subscribe to the locale, which rarely changes, so this wakes everything.
    pub fn set_locale(&self, locale: Locale) {
        self.session.borrow_mut().set_locale(locale.clone());
        self.locale.replace(locale);
        self.locale_changed.notify();
        self.locale_serial.set(self.locale_serial.get().wrapping_add(1));
        self.lives.borrow().values().for_each(|live| live.wake_all());
    }

    /// One of the library's own words, in the user's language.
    pub fn word(&self, english: &str) -> String {
        let translated = self
            .registry
            .policy()
            .translate
            .as_ref()
            .and_then(|translate| translate(english, &self.locale()));
        translated.unwrap_or_else(|| english.into())
    }

    /// Reads more of the agent's text, a little at a time so that its changes do not pile up.
    pub fn feed(&self, text: &[u8]) {
        text.chunks(1 << 16).for_each(|chunk| self.receive(|session| session.feed(chunk)));
    }

    /// Takes more of the agent's output.
    pub fn receive(&self, input: impl FnOnce(&mut Session) -> Vec<Change>) {
        if self.is_finished.replace(false) {
            self.problems.start_turn();
        }
        self.update(input);
    }

    pub fn finish(&self) {
        self.update(Session::finish);
        self.outline.end_passage();
        self.is_finished.set(true);
    }

    /// Alters the session, wakes whoever that concerns, and says whether it went without a problem.
    pub fn update(&self, alter: impl FnOnce(&mut Session) -> Vec<Change>) -> bool {
        let changes = alter(&mut self.session.borrow_mut());
        let is_clean = !changes.iter().any(|change| matches!(change, Change::Problem(_)));
        self.revision.set(self.revision.get() + 1);
        self.wasted.set(0);
        self.budget.forgive();
        self.prose_budget.forgive();
        changes.into_iter().for_each(|change| self.announce(change));
        is_clean
    }

    pub fn compact(&self) {
        self.session.borrow_mut().compact();
        for live in self.lives.borrow().values() {
            self.peek(live, |surface| live.compact(surface));
        }
    }

    pub fn reset(&self) {
        self.outline.clear();
        self.update(Session::reset);
        self.outbox.take();
        self.problems.clear();
        self.grown.take();
    }

    fn announce(&self, change: Change) {
        if !matches!(
            change,
            Change::Prose(_)
                | Change::Data { .. }
                | Change::Resized { .. }
                | Change::Send(_)
                | Change::Answered { .. }
        ) {
            self.outline.end_passage();
        }
        match change {
            Change::Prose(text) => self.outline.add_prose(&text),
            Change::Created(id) => {
                let live = Rc::new(Live::new(id.clone()));
                self.lives.borrow_mut().insert(id, live.clone());
                self.outline.add_surface(live);
            }
            Change::Deleted(id) => {
                if let Some(live) = self.lives.borrow_mut().remove(&id) {
                    live.is_deleted.set(true);
                    self.outline.remove_surface(&live);
                }
            }
            Change::Retired(id) => {
                let surface = self.session.borrow_mut().take_retired();
                if let Some((live, surface)) = self.lives.borrow_mut().remove(&id).zip(surface) {
                    _ = live.retired.set(surface);
                    live.latch.set(Lock::ReadOnly);
                    live.status.notify();
                }
            }
            Change::Resumed(id) => {
                if let Some(live) = self.live(&id) {
                    self.outline.remove_surface(&live);
                    self.outline.add_surface(live);
                }
            }
            Change::Status(id) => self.wake(&id, |live| live.status.notify()),
            Change::Send(message) => self.post(message),
            Change::Answered { call_id, value } => self.answered(&call_id, value),
            Change::Component { surface, id } => self.wake(&surface, |live| {
                self.peek(live, |surface| live.component_changed(&id, surface.node(&id), &self.registry));
            }),
            Change::Data { surface, pointer } => {
                self.wake(&surface, |live| live.data.borrow_mut().changed(&pointer))
            }
            Change::Resized { surface, pointer } => {
                self.wake(&surface, |live| live.data.borrow().resized(&pointer))
            }
            Change::Problem(problem) => self.problems.add(problem),
            _ => {}
        }
    }

    fn wake(&self, id: &str, wake: impl FnOnce(&Live)) {
        if let Some(live) = self.lives.borrow().get(id) {
            wake(live);
            live.any_change.notify();
        }
    }
}

/// Drops what is no longer needed from a large map that is about to grow.
fn sweep<K: Eq + Hash, V>(map: &mut HashMap<K, V>, is_needed: fn(&V) -> bool) {
    if map.len() >= 64 && map.len() == map.capacity() {
        map.retain(|_, value| is_needed(value));
        map.reserve(map.len());
    }
}

/// An `Rc` that compares by identity, for use as a prop.
pub(crate) struct Same<T>(pub Rc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = Rc<T>;

    fn deref(&self) -> &Rc<T> {
        &self.0
    }
}
