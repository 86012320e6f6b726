use serde_json::{Value, json};

/// What a test returns: a pass, or a failure with perhaps its own message.
///
/// ```
/// use dioxus_a2ui_core::Validity;
///
/// let plain = Validity::from(false);
/// let explained = Validity::warning("That is an unusually large order");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Validity {
    is_valid: bool,
    is_blocking: bool,
    message: Option<String>,
}

impl Validity {
    /// A failure that disables a Button.
    pub fn error(message: impl Into<String>) -> Self {
        Self { is_valid: false, is_blocking: true, message: Some(message.into()) }
    }

    /// A failure that is shown but disables nothing. Before A2UI 1.0 it is a pass.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { is_blocking: false, ..Self::error(message) }
    }

    pub(crate) fn into_json(self, as_result: bool) -> Value {
        match (as_result, self.message) {
            (false, _) => (self.is_valid || !self.is_blocking).into(),
            (true, None) => json!({ "valid": self.is_valid }),
            (true, Some(message)) => {
                json!({ "valid": self.is_valid, "message": message, "severity": if self.is_blocking { "error" } else { "warning" } })
            }
        }
    }
}

impl From<bool> for Validity {
    fn from(is_valid: bool) -> Self {
        Self { is_valid, is_blocking: true, message: None }
    }
}
