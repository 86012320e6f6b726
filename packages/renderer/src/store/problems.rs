use std::{cell::RefCell, collections::VecDeque};

use dioxus_a2ui_core::Problem;
use foldhash::HashSet;

use super::Trigger;

/// How many problems are kept. Past that, the oldest make way.
const KEPT: usize = 1_000;

/// The latest problems. One that a thousand rows share is listed once a turn.
#[derive(Default)]
pub(crate) struct ProblemLog {
    entries: RefCell<VecDeque<Entry>>,
    seen: RefCell<HashSet<Problem>>,
    added: Trigger,
}

struct Entry {
    problem: Problem,
    is_delivered: bool,
}

impl ProblemLog {
    pub fn add(&self, problem: Problem) {
        if self.seen.borrow().len() > KEPT {
            self.start_turn();
        }
        if !self.seen.borrow_mut().insert(problem.clone()) {
            return;
        }
        tracing::warn!(code = ?problem.code, surface = problem.surface_id, "{problem}");
        let mut entries = self.entries.borrow_mut();
        if entries.len() == KEPT {
            entries.pop_front();
        }
        entries.push_back(Entry { problem, is_delivered: false });
        self.added.notify();
    }

    pub fn start_turn(&self) {
        self.seen.borrow_mut().clear();
    }

    pub fn clear(&self) {
        self.start_turn();
        self.entries.borrow_mut().clear();
        self.added.notify();
    }

    pub fn all(&self) -> Vec<Problem> {
        self.added.track();
        self.entries.borrow().iter().map(|entry| entry.problem.clone()).collect()
    }

    /// The wanted problems that no one has been told of yet.
    pub fn deliver(&self, is_wanted: impl Fn(&Problem) -> bool) -> Vec<Problem> {
        self.added.track();
        let mut entries = self.entries.borrow_mut();
        let due = entries.iter_mut().filter(|entry| !entry.is_delivered && is_wanted(&entry.problem));
        due.map(|entry| {
            entry.is_delivered = true;
            entry.problem.clone()
        })
        .collect()
    }
}
