//! Shares out the work of resolving and showing values.
//!
//! What a component took stays on its account for as long as it is on show, so the total bounds both
//! the memory that they hold and the time to render them all again.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use dioxus_a2ui_core::Meter;
use foldhash::HashSet;

/// What any component may take, however little is left: enough for a line of text.
pub(crate) const FREE_STEPS: usize = 320;
/// What an element costs, in bytes of text.
pub(crate) const ELEMENT_STEPS: usize = 80;

pub(crate) struct Budget {
    /// The most that one component may take.
    limit: usize,
    /// The most that all of them may hold.
    total: usize,
    held: Cell<usize>,
    /// Who has run out since the session last changed.
    refused: RefCell<HashSet<usize>>,
}

impl Budget {
    /// All together get `shares` times the `limit` of one.
    pub fn new(limit: usize, shares: usize) -> Rc<Self> {
        Rc::new(Self {
            limit,
            total: limit.saturating_mul(shares),
            held: Cell::new(0),
            refused: RefCell::default(),
        })
    }

    pub fn forgive(&self) {
        if !self.refused.borrow().is_empty() {
            self.refused.take();
        }
    }

    /// Half of what is left, so that some remains for others. Work that was refused is lost, so each
    /// claimant is refused once, and makes the next one's share smaller.
    fn room(&self, claimant: usize) -> usize {
        let refused = self.refused.borrow();
        let half = self.total.saturating_sub(self.held.get()) / 2;
        if refused.contains(&claimant) { 0 } else { half.min(self.limit / (1 + 4 * refused.len())) }
    }
}

pub(crate) struct Account {
    pub meter: Meter,
    budget: Rc<Budget>,
    held: Cell<usize>,
    is_open: Cell<bool>,
}

impl Account {
    pub fn new(budget: Rc<Budget>) -> Self {
        Self { meter: Meter::new(0), budget, held: Cell::new(0), is_open: Cell::new(false) }
    }

    /// Whether the [meter](Self::meter) is running.
    pub fn is_open(&self) -> bool {
        self.is_open.get()
    }

    /// Runs `work` with the meter filled afresh, and gives `None` if it ran out. All instances of a
    /// component give the same `claimant`.
    pub fn claim<T>(&self, claimant: usize, work: impl FnOnce() -> T) -> Option<T> {
        let (room, before) = (self.budget.room(claimant), self.held.get());
        let (result, left) = self.with_meter(FREE_STEPS + room, work);
        match left.map(|left| room.saturating_sub(left)) {
            Some(taken) if self.is_open() => self.hold(self.held.get() + taken),
            // A handler, or a component inside the renderer, may read any number of times.
            Some(taken) => self.hold((self.held.get() - before + taken).max(before)),
            None => _ = self.budget.refused.borrow_mut().insert(claimant),
        }
        left.map(|_| result)
    }

    /// Runs `work` if it takes no more than is free.
    pub fn for_free<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let (result, left) = self.with_meter(FREE_STEPS, work);
        left.map(|_| result)
    }

    pub fn release(&self) {
        self.hold(0);
    }

    fn with_meter<T>(&self, steps: usize, work: impl FnOnce() -> T) -> (T, Option<usize>) {
        let outer = (self.meter.replace(Some(steps)), self.is_open.replace(true));
        let result = work();
        self.is_open.set(outer.1);
        (result, self.meter.replace(outer.0))
    }

    fn hold(&self, steps: usize) {
        self.budget.held.set(self.budget.held.get() - self.held.replace(steps) + steps);
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.release();
    }
}
