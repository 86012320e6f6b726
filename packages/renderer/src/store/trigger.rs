use std::{
    cell::OnceCell,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use dioxus::core::{ReactiveContext, SubscriberList};
use foldhash::HashSet;

/// A signal with no value and no owner, which costs nothing until something tracks it.
#[derive(Default)]
pub(crate) struct Trigger(OnceCell<Arc<Subscribers>>);

impl Trigger {
    /// Subscribes the component, memo or effect that is running.
    pub fn track(&self) {
        if let Some(context) = ReactiveContext::current() {
            context.subscribe(self.0.get_or_init(Arc::default).clone());
        }
    }

    pub fn notify(&self) {
        // Collected first, because `visit` holds a lock that a woken context may want.
        let mut readers = Vec::new();
        if let Some(subscribers) = self.0.get() {
            subscribers.visit(&mut |reader| readers.push(*reader));
        }
        for reader in readers {
            reader.mark_dirty();
        }
    }
}

/// Most paths have one reader, which needs no set.
#[derive(Default)]
struct Subscribers(Mutex<Set>);

#[derive(Default)]
struct Set {
    first: Option<ReactiveContext>,
    others: HashSet<ReactiveContext>,
}

impl Subscribers {
    fn set(&self) -> MutexGuard<'_, Set> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SubscriberList for Subscribers {
    fn add(&self, reader: ReactiveContext) {
        let mut set = self.set();
        if *set.first.get_or_insert(reader) != reader {
            set.others.insert(reader);
        }
    }

    fn remove(&self, reader: &ReactiveContext) {
        let mut set = self.set();
        set.first.take_if(|first| first == reader);
        set.others.remove(reader);
    }

    fn visit(&self, visit: &mut dyn FnMut(&ReactiveContext)) {
        let set = self.set();
        set.first.iter().chain(&set.others).for_each(visit);
    }
}
