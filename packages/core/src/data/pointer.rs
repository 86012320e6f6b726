use std::{fmt, ops::Deref, sync::Arc};

use serde_json::Value;

use super::field;
use crate::{
    Problem,
    compile::{note, step, with_context},
};

/// One step of a [`Pointer`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    /// A plain number: an index into an array, or else a key.
    Index(usize),
    /// A key of an object.
    Key(Arc<str>),
}

impl Segment {
    /// The step to `key` of an object.
    pub fn of_key(key: &str) -> Self {
        let is_number = key == "0" || key.starts_with(|first| matches!(first, '1'..='9'));
        // Capped alike on 32 and 64 bits, so that every target builds the same model.
        let index = is_number.then(|| key.parse::<u32>().ok()).flatten();
        index.map_or_else(|| Self::Key(key.into()), |index| Self::Index(index as usize))
    }

    pub(crate) fn key(&self) -> String {
        match self {
            Self::Index(index) => index.to_string(),
            Self::Key(key) => key.to_string(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Index(_) => 0,
            Self::Key(key) => key.len(),
        }
    }

    pub(crate) fn child<'a>(&self, parent: &'a Value) -> Option<&'a Value> {
        match (self, parent) {
            (Self::Index(index), Value::Array(items)) => items.get(*index),
            (Self::Index(index), Value::Object(fields)) => fields.get(&index.to_string()),
            (Self::Key(key), Value::Object(fields)) => field(fields, key),
            _ => None,
        }
    }
}

/// A place in a data model: an RFC 6901 pointer, except that `/` is the whole model and empty
/// segments are ignored. Cheap to clone.
///
/// ```
/// use dioxus_a2ui_core::Pointer;
///
/// assert_eq!(Pointer::from("/rows//0/a~1b").to_string(), "/rows/0/a~1b");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pointer(Arc<[Segment]>);

impl Pointer {
    /// The pointer that goes on from here by `steps`.
    pub fn join(&self, steps: &[Segment]) -> Self {
        Self(self.iter().chain(steps).cloned().collect())
    }

    pub(crate) fn first_steps(&self, count: usize) -> Self {
        Self(self.iter().take(count).cloned().collect())
    }

    /// The value here in `model`, if there is one.
    pub fn find<'a>(&self, model: &'a Value) -> Option<&'a Value> {
        lookup(model, self)
    }
}

pub(crate) fn lookup<'a>(start: &'a Value, steps: &[Segment]) -> Option<&'a Value> {
    steps.iter().try_fold(start, |value, step| step.child(value))
}

impl From<&str> for Pointer {
    fn from(text: &str) -> Self {
        // Far past any limit on depth, so that what is cut off cannot matter.
        Self::parse(text, 10_000)
    }
}

impl Pointer {
    fn parse(text: &str, most: usize) -> Self {
        let keys = text.split('/').filter(|key| !key.is_empty()).take(most);
        let segments = keys.map(|key| match key.contains('~') {
            true => Segment::of_key(&key.replace("~1", "/").replace("~0", "~")),
            false => Segment::of_key(key),
        });
        Self(segments.collect())
    }
}

impl From<&[Segment]> for Pointer {
    fn from(segments: &[Segment]) -> Self {
        Self(segments.into())
    }
}

impl Deref for Pointer {
    type Target = [Segment];

    fn deref(&self) -> &[Segment] {
        &self.0
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("/");
        }
        self.iter().try_for_each(|segment| f.write_str(&step(&segment.key())))
    }
}

/// A path as a component writes it: from the model's root if it starts with `/`, and otherwise
/// from the current template item. [`Scope::locate`](crate::Scope::locate) says where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    pub(crate) start: Start,
    pub(crate) steps: Pointer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Start {
    Root,
    Item,
    /// The item if it has the first step, and otherwise the root.
    Nearest,
}

impl Path {
    pub(crate) fn compile(text: &str) -> Self {
        let start = match text.starts_with('/') {
            true if with_context(|context| context.syntax.absolute_paths_try_item) => Start::Nearest,
            true => Start::Root,
            false => Start::Item,
        };
        let steps = if text == "." { "" } else { text.strip_prefix("./").unwrap_or(text) };
        let limit = with_context(|context| context.limits.json_depth);
        // A model is at most twice the limit deep, so what is kept of a longer path still leads nowhere.
        let steps = Pointer::parse(steps, 2 * limit + 1);
        if steps.len() > 2 * limit {
            note(Problem::limit("a path's length", limit, "json_depth"));
        }
        Self { start, steps }
    }

    /// `item` gives the template item's value.
    pub(crate) fn starts_at_item<'a>(&self, item: impl FnOnce() -> Option<&'a Value>) -> bool {
        match self.start {
            Start::Nearest => self.steps.first().and_then(|step| step.child(item()?)).is_some(),
            start => start == Start::Item,
        }
    }
}
