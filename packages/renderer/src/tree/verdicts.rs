//! Keeps what a component's checks came to, so that a keystroke runs only those that read its field.

use std::{cell::RefCell, rc::Rc};

use dioxus_a2ui_core::{Checks, Failure, Pattern};

use super::{Instance, instance::Claim};
use crate::store::Reader;

/// Fewer rules are run again sooner than they are kept track of.
const FEWEST_KEPT: usize = 4;

#[derive(Default)]
pub(super) struct Verdicts(RefCell<Option<Box<Kept>>>);

struct Kept {
    checks: Checks,
    revision: u32,
    /// Each reader wakes the instance's scope, but its subscriptions outlast that scope's renders.
    by_rule: Vec<(Rc<Reader>, Option<Failure>)>,
}

impl Instance {
    /// Runs checks on a meter of their own, so that costly ones cannot take away the user's field.
    pub fn check(&self, checks: &Checks) -> Option<Failure> {
        if checks.is_empty() {
            return None;
        }
        let mut verdicts = self.verdicts.0.borrow_mut();
        // A handler subscribes to nothing, and a component inside the renderer needs its own subscriptions.
        if checks.len() >= FEWEST_KEPT && self.reader.is_rendering() {
            let revision = self.revision();
            verdicts.take_if(|kept| kept.revision != revision);
            let kept = verdicts.get_or_insert_with(|| {
                Box::new(Kept { checks: checks.clone(), revision, by_rule: Vec::new() })
            });
            if kept.checks == *checks {
                let failure = self.claim(Claim::Checks, || kept.failure(self));
                verdicts.take_if(|_| failure.is_none());
                return failure?;
            }
        }
        self.claim(Claim::Checks, || self.resolve(|scope| checks.failure(scope)))??
    }

    /// Tests a pattern as a check would, and so gives `None` and reports it if that is too much work.
    pub fn matches(&self, pattern: &Pattern, text: &str) -> Option<bool> {
        self.claim(Claim::Checks, || pattern.is_match_within(text, &self.account.meter))?
    }
}

impl Kept {
    fn failure(&mut self, instance: &Instance) -> Option<Failure> {
        self.checks.failure_by(&mut |index, rule| {
            self.by_rule.resize_with(self.by_rule.len().max(index + 1), || (Reader::of_this_scope(), None));
            let (reader, failure) = self.by_rule.get_mut(index)?;
            if reader.is_stale() {
                *failure = reader.render(|| instance.resolve(rule)).flatten();
            }
            failure.clone()
        })
    }
}
