use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::wire::Spoken;

/// Something wrong with an agent's output, worded so that a model can repair it.
///
/// A problem never quotes the data model, which may hold what the user typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Problem {
    /// The kind of problem.
    pub code: ProblemCode,
    /// The surface concerned, where one is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surface_id: Option<String>,
    /// A JSON Pointer into the body of the message, such as `/components/2/text`.
    pub path: String,
    /// One plain sentence.
    pub message: String,
    /// The line of streamed text concerned, counted from the start of the turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip)]
    pub(crate) spoken: Spoken,
}

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[non_exhaustive]
pub enum ProblemCode {
    /// A message is not JSON, or stops halfway.
    InvalidJson,
    /// A message, component or prop has the wrong shape.
    ValidationFailed,
    /// A message names a surface that does not exist.
    UnknownSurface,
    /// A message creates a surface that already exists.
    SurfaceExists,
    /// A surface asks for a catalog that the host does not have.
    UnknownCatalog,
    /// The root or a child never arrived.
    MissingComponent,
    /// A component contains itself.
    Cycle,
    /// A component is inside one that its catalog does not allow around it.
    UnallowedParent,
    /// A component is inside one whose catalog does not allow it there.
    UnallowedChild,
    /// Valid A2UI that this renderer cannot honour, such as a pattern with a backreference.
    Unsupported,
    /// The agent called a function that it may not, or answered a call that was not made.
    InvalidFunctionCall,
    /// The input goes past one of the [`Limits`](crate::Limits).
    LimitExceeded,
    /// A link or media address is of a kind that is never opened.
    UnsafeUrl,
    /// A function failed, or the agent did not answer a call to one.
    ExecutionError,
    /// The host's renderer for a component failed.
    RenderFailed,
}

impl Problem {
    /// A problem that belongs to no surface or place.
    pub fn new(code: ProblemCode, message: impl Into<String>) -> Self {
        Self {
            code,
            surface_id: None,
            path: String::new(),
            message: message.into(),
            line: None,
            spoken: Spoken::default(),
        }
    }

    /// The `error` message that tells the agent about this problem.
    pub fn to_message(&self) -> Value {
        self.spoken.error(self)
    }

    pub(crate) fn invalid(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(ProblemCode::ValidationFailed, message).at(path)
    }

    pub(crate) fn limit(what: &str, limit: usize, name: &str) -> Self {
        let message = format!("{what} goes past the limit of {limit} (`{name}`).");
        Self::new(ProblemCode::LimitExceeded, message)
    }

    pub(crate) fn at(mut self, path: impl Into<String>) -> Self {
        self.path = path.into();
        self
    }

    /// Moves the problem from a part of the message to the whole that holds it at `prefix`.
    pub(crate) fn under(mut self, prefix: &str) -> Self {
        self.path.insert_str(0, prefix);
        self
    }

    pub(crate) fn on(mut self, surface_id: &str, spoken: Spoken) -> Self {
        self.surface_id = Some(surface_id.into());
        self.spoken = spoken;
        self
    }
}

/// Always one line.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        let separator = if self.path.is_empty() { "" } else { ": " };
        // An agent's words must not start a new line, or drive a terminal.
        [&self.path, separator, &self.message].into_iter().flat_map(str::chars).try_for_each(
            |char| match char.is_control() {
                true => char.escape_default().fmt(f),
                false => char.fmt(f),
            },
        )
    }
}

impl std::error::Error for Problem {}

/// Quotes an agent's word in a message, cut so that a huge one cannot bloat the report.
pub(crate) fn quoted(word: &str) -> String {
    let (start, cut) = word.split_at(word.floor_char_boundary(120));
    format!("`{start}{}`", if cut.is_empty() { "" } else { "…" })
}
