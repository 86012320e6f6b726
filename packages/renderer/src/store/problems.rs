use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

use dioxus_a2ui_core::{Problem, ProblemCode};
use foldhash::HashSet;

use super::Trigger;

/// How many problems are kept. Those that were delivered, or are of an earlier turn, make way.
const KEPT: usize = 1_000;

/// The latest problems. One that a thousand rows share is listed once a turn.
#[derive(Default)]
pub(crate) struct ProblemLog {
    entries: RefCell<VecDeque<Entry>>,
    seen: RefCell<HashSet<Problem>>,
    turn: Cell<usize>,
    added: Trigger,
}

struct Entry {
    problem: Problem,
    is_delivered: bool,
    #[cfg_attr(not(feature = "chat"), expect(dead_code))]
    is_sent: bool,
    turn: usize,
}

impl ProblemLog {
    pub fn add(&self, mut problem: Problem) {
        let (mut entries, mut seen) = (self.entries.borrow_mut(), self.seen.borrow_mut());
        if seen.contains(&problem) {
            return;
        }
        let can_go = |oldest: &mut Entry| oldest.is_delivered || oldest.turn != self.turn.get();
        while entries.len() >= KEPT && entries.pop_front_if(can_go).is_some() {}
        if entries.len() >= KEPT {
            // The first problems of a flood are the telling ones.
            problem = Problem::new(
                ProblemCode::LimitExceeded,
                format!("There are more than {KEPT} problems, and the rest are not listed."),
            );
        } else if seen.len() > 2 * KEPT {
            seen.clear();
        }
        if seen.insert(problem.clone()) {
            tracing::warn!(code = ?problem.code, surface = problem.surface_id, "{problem}");
            entries.push_back(Entry { problem, is_delivered: false, is_sent: false, turn: self.turn.get() });
            self.added.notify();
        }
    }

    pub fn start_turn(&self) {
        self.turn.set(self.turn.get().wrapping_add(1));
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

    /// The first `most` problems that the agent has not heard of, as messages. It never hears of the rest.
    #[cfg(feature = "chat")]
    pub fn for_agent(&self, most: usize) -> Vec<serde_json::Value> {
        let mut entries = self.entries.borrow_mut();
        let unsent = entries.iter().filter(|entry| !entry.is_sent);
        let messages = unsent.take(most).map(|entry| entry.problem.to_message()).collect();
        entries.iter_mut().for_each(|entry| entry.is_sent = true);
        messages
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
