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
}

impl Reader {
    pub fn of_this_scope() -> Rc<Self> {
        Rc::new(Self { context: ReactiveContext::current(), run: Cell::new(0) })
    }

    pub fn render<T>(self: &Rc<Self>, render: impl FnOnce() -> T) -> T {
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
    /// Whom to wake, unless it has lapsed.
    fn context(&self) -> Option<ReactiveContext> {
        self.reader.upgrade().filter(|reader| reader.run.get() == self.run)?.context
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
        let Some(context) = ReactiveContext::current() else { return };
        let Audience { first, others } = &mut *self.0.borrow_mut();
        let Some(running) =
            RUNNING.with_borrow(Clone::clone).filter(|running| running.context() == Some(context))
        else {
            return context
                .subscribe(others.get_or_insert_default().contexts.get_or_insert_default().clone());
        };
        if first.as_ref().and_then(Subscription::context).is_none_or(|first| first == context) {
            *first = Some(running);
            return;
        }
        let instances = &mut others.get_or_insert_default().instances;
        instances.pop_if(|last| last.reader.ptr_eq(&running.reader));
        if instances.len() == instances.capacity() {
            instances.retain(|instance| instance.context().is_some());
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
        for context in audience.instances().chain(contexts) {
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
    fn instances(&self) -> impl Iterator<Item = ReactiveContext> {
        let others = self.others.iter().flat_map(|others| &others.instances);
        self.first.iter().chain(others).filter_map(Subscription::context)
    }

    fn contexts(&self) -> Option<&Subscribers> {
        self.others.as_ref()?.contexts.as_ref()
    }
}
