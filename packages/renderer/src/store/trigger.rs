use std::{
    cell::{Cell, RefCell},
    mem,
    rc::{Rc, Weak},
};

use dioxus::core::{ReactiveContext, Subscribers};

thread_local!(static RUNNING: RefCell<Option<Subscription>> = const { RefCell::new(None) });

/// The scope of an instance. There are so many that they subscribe by a cheaper way than Dioxus's:
/// nothing is undone when one renders again, and its old subscriptions simply lapse.
pub(crate) struct Reader {
    context: Option<ReactiveContext>,
    run: Cell<u32>,
    is_stale: Cell<bool>,
}

impl Reader {
    pub fn of_this_scope() -> Rc<Self> {
        Rc::new(Self { context: ReactiveContext::current(), run: Cell::new(0), is_stale: Cell::new(true) })
    }

    /// Whether it has yet to render, or something that it read has changed since.
    pub fn is_stale(&self) -> bool {
        self.is_stale.get()
    }

    /// Whether what is read now subscribes it.
    pub fn is_rendering(self: &Rc<Self>) -> bool {
        Subscription::running().is_some_and(|running| running.reader.as_ptr() == Rc::as_ptr(self))
    }

    pub fn render<T>(self: &Rc<Self>, render: impl FnOnce() -> T) -> T {
        self.is_stale.set(false);
        self.run.set(self.run.get().wrapping_add(1));
        let outer = RUNNING.replace(Some(Subscription { reader: Rc::downgrade(self), run: self.run.get() }));
        let result = render();
        RUNNING.set(outer);
        result
    }
}

#[derive(Clone)]
struct Subscription {
    reader: Weak<Reader>,
    run: u32,
}

impl Subscription {
    /// That of the instance being rendered, unless a memo or an effect is running inside it.
    fn running() -> Option<Self> {
        let context = ReactiveContext::current()?;
        RUNNING
            .with_borrow(Clone::clone)
            .filter(|running| running.reader().is_some_and(|reader| reader.context == Some(context)))
    }

    /// Whom to wake, unless it has lapsed.
    fn reader(&self) -> Option<Rc<Reader>> {
        self.reader.upgrade().filter(|reader| reader.run.get() == self.run)
    }
}

/// A signal with no value and no owner, which costs nothing until something tracks it.
#[derive(Default)]
pub(crate) struct Trigger(RefCell<Audience>);

#[derive(Default)]
struct Audience {
    /// Most triggers have one reader, which needs no list.
    first: Option<Subscription>,
    others: Option<Box<Others>>,
}

#[derive(Default)]
struct Others {
    instances: Vec<Subscription>,
    contexts: Option<Subscribers>,
}

impl Trigger {
    /// Subscribes the component, memo or effect that is running.
    pub fn track(&self) {
        let Audience { first, others } = &mut *self.0.borrow_mut();
        let Some(running) = Subscription::running() else {
            if let Some(context) = ReactiveContext::current() {
                context.subscribe(others.get_or_insert_default().contexts.get_or_insert_default().clone());
            }
            return;
        };
        if first.as_ref().is_none_or(|first| first.reader.ptr_eq(&running.reader) || first.reader().is_none())
        {
            *first = Some(running);
            return;
        }
        let instances = &mut others.get_or_insert_default().instances;
        instances.pop_if(|last| last.reader.ptr_eq(&running.reader));
        if instances.len() == instances.capacity() {
            instances.retain(|instance| instance.reader().is_some());
            instances.reserve(instances.len());
        }
        instances.push(running);
    }

    /// Wakes each subscriber once. They subscribe again when they run, so until then this costs nothing.
    pub fn notify(&self) {
        let audience = mem::take(&mut *self.0.borrow_mut());
        let mut contexts = Vec::new();
        // Collected first, because `visit` holds a lock that a woken context may want.
        audience.contexts().inspect(|others| others.visit(|context| contexts.push(*context)));
        let readers = audience.instances().inspect(|reader| reader.is_stale.set(true));
        for context in readers.filter_map(|reader| reader.context).chain(contexts) {
            context.mark_dirty();
        }
    }

    pub fn is_tracked(&self) -> bool {
        let audience = self.0.borrow();
        let mut is_tracked = audience.instances().next().is_some();
        audience.contexts().inspect(|others| others.visit(|_| is_tracked = true));
        is_tracked
    }
}

impl Audience {
    fn instances(&self) -> impl Iterator<Item = Rc<Reader>> {
        let others = self.others.iter().flat_map(|others| &others.instances);
        self.first.iter().chain(others).filter_map(Subscription::reader)
    }

    fn contexts(&self) -> Option<&Subscribers> {
        self.others.as_ref()?.contexts.as_ref()
    }
}
