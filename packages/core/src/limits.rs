/// How much an agent may ask for. What goes past a limit is refused with a problem naming it.
///
/// ```
/// let mut limits = dioxus_a2ui_core::Limits::default();
/// limits.instances = 10_000;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one message.
    pub message_bytes: usize,
    /// Levels of JSON in a message, and segments in a data path.
    pub json_depth: usize,
    /// Levels of components inside one another.
    pub component_depth: usize,
    /// Levels of function calls inside one another.
    pub call_depth: usize,
    /// Rendered components per surface, counting shared children and template rows.
    pub instances: usize,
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
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_bytes: 16 << 20,
            json_depth: 128,
            component_depth: 64,
            call_depth: 32,
            instances: 200_000,
            array_gap: 10_000,
            pattern_chars: 1_000,
            tested_chars: 10_000,
            text_bytes: 1 << 20,
            session_bytes: 256 << 20,
        }
    }
}
