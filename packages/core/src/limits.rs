use std::time::Duration;

use crate::Problem;

/// How much an agent may ask for. What goes past a limit is refused with a problem naming it.
///
/// ```
/// let mut limits = dioxus_a2ui_core::Limits::default();
/// limits.instances = 10_000;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one message, and bytes of prose in one turn.
    pub message_bytes: usize,
    /// Levels of JSON in a message, and segments in a data path.
    pub json_depth: usize,
    /// Levels of components inside one another.
    pub component_depth: usize,
    /// Levels of function calls inside one another.
    pub call_depth: usize,
    /// Rendered components per surface, counting shared children and template rows.
    pub instances: usize,
    /// Rendered components in all of a session's surfaces. One takes at most four fifths of what is left.
    pub session_instances: usize,
    /// Rendered components side by side in one container. Dioxus cannot mount more than 65,535 at once.
    pub siblings: usize,
    /// Surfaces in a session.
    pub surfaces: usize,
    /// Steps, each about a byte of text, that one component may take to resolve and show its values. All that are
    /// on show may take twice as many, and so may one action.
    pub work: usize,
    /// Empty slots that one write may add past the end of an array.
    pub array_gap: usize,
    /// Characters in a regular expression.
    pub pattern_chars: usize,
    /// Characters of text that a regular expression tests. Longer text fails the test.
    pub tested_chars: usize,
    /// Bytes of text that one expression produces.
    pub text_bytes: usize,
    /// Roughly the bytes of memory that a session's components and data take.
    pub session_bytes: usize,
    /// Roughly the bytes that one turn's json-render patches copy or move.
    pub patch_bytes: usize,
    /// Calls to the agent that await an answer.
    pub pending_calls: usize,
    /// How long a call to the agent may wait for its answer.
    pub call_timeout: Duration,
}

impl Limits {
    /// The problem to report when `what` takes more than its share of [`work`](Self::work).
    #[doc(hidden)]
    pub fn too_much_work(&self, what: &str) -> Problem {
        Problem::limit(&format!("The work that {what} takes"), self.work, "work")
    }

    pub(crate) fn gap_is_too_wide(&self) -> Problem {
        Problem::limit("The gap after the array's last item", self.array_gap, "array_gap")
    }

    pub(crate) fn session_is_full(&self) -> Problem {
        Problem::limit("The session's size", self.session_bytes, "session_bytes")
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_bytes: 16 << 20,
            json_depth: 128,
            component_depth: 64,
            call_depth: 32,
            instances: 200_000,
            session_instances: 250_000,
            siblings: 60_000,
            surfaces: 10_000,
            work: 4 << 20,
            array_gap: 10_000,
            pattern_chars: 1_000,
            tested_chars: 10_000,
            text_bytes: 1 << 20,
            session_bytes: 128 << 20,
            patch_bytes: 128 << 20,
            pending_calls: 1_000,
            call_timeout: Duration::from_secs(30),
        }
    }
}
