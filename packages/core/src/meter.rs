use std::cell::Cell;

use serde_json::Value;

/// The steps that each value costs, besides its text.
const VALUE_STEPS: usize = 16;
/// Bytes past this many count twice, for the time that a browser takes to break them into lines.
const SHORT_TEXT: usize = 1 << 10;

/// How much work may still be done. A step is about what it costs to show one byte of text.
///
/// A few bytes of input can name a large value any number of times, so work is paid for before it
/// is done.
#[derive(Debug)]
#[doc(hidden)]
pub struct Meter(Cell<Option<usize>>);

impl Meter {
    /// A meter with this many steps left.
    pub fn new(steps: usize) -> Self {
        Self(Cell::new(Some(steps)))
    }

    /// The steps that are left, or `None` if something could not be paid for.
    pub fn left(&self) -> Option<usize> {
        self.0.get()
    }

    /// Sets what is [left](Self::left), and returns what was.
    pub fn replace(&self, left: Option<usize>) -> Option<usize> {
        self.0.replace(left)
    }

    /// Pays for `steps`. Once that has failed, it always does.
    pub fn spend(&self, steps: usize) -> Option<()> {
        self.0.set(self.0.get()?.checked_sub(steps));
        self.0.get().map(drop)
    }

    /// Pays for a copy of `value`, looking at no more of it than can be paid for.
    pub fn spend_on(&self, value: &Value) -> Option<()> {
        let bytes = value.as_str().map_or(0, str::len);
        self.spend(VALUE_STEPS + bytes + bytes.saturating_sub(SHORT_TEXT))?;
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| self.spend_on(item)),
            Value::Object(fields) => fields.iter().try_for_each(|(key, field)| {
                self.spend(VALUE_STEPS + key.len()).and_then(|()| self.spend_on(field))
            }),
            _ => Some(()),
        }
    }
}
