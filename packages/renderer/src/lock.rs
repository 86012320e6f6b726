use std::cell::Cell;

use crate::store::Trigger;

/// What the user may do with a surface. Links, tabs and scrolling always work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lock {
    /// Everything.
    #[default]
    Open,
    /// Edit it, but send no action, as while one is in flight.
    Busy,
    /// Only look at it.
    ReadOnly,
}

/// The lock that the host gave a surface, and how many of its actions await an answer.
#[derive(Default)]
pub(crate) struct Latch {
    given: Cell<Lock>,
    holds: Cell<usize>,
    changed: Trigger,
}

impl Latch {
    pub fn get(&self) -> Lock {
        self.changed.track();
        self.given.get().max(if self.holds.get() > 0 { Lock::Busy } else { Lock::Open })
    }

    pub fn set(&self, lock: Lock) {
        if self.given.replace(lock) != lock {
            self.changed.notify();
        }
    }

    #[cfg(feature = "chat")]
    pub fn hold(&self, is_held: bool) {
        self.holds.set(self.holds.get().saturating_add_signed(if is_held { 1 } else { -1 }));
        self.changed.notify();
    }
}
