use serde_json::Value;

/// Why a reply did not come to its end. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There was no connection.
    #[error("The agent could not be reached: {0}.")]
    Unreachable(String),
    /// The server answered with a status of 300 or more.
    #[error("The agent answered with status {0}.")]
    Status(u16),
    /// The connection ended before the reply did.
    #[error("The connection was lost before the reply ended.")]
    Dropped,
    /// Nothing arrived for as long as the [time-out](crate::Endpoint::timeout).
    #[error("The agent stopped responding.")]
    TimedOut,
    /// The reply breaks its protocol, or has an event of more than 16 MiB.
    #[error("The agent's reply could not be read: {0}.")]
    Malformed(String),
    /// The agent and this app have no protocol or catalog in common.
    #[error("The agent cannot be used: {0}.")]
    Incompatible(String),
    /// The agent said that it failed.
    #[error("The agent reported an error: {0:.500}")]
    Agent(String),
}

impl Error {
    /// The agent's own error, given as text or as an object with a `message`.
    pub(crate) fn agent(error: &Value) -> Self {
        Self::Agent(error.get("message").unwrap_or(error).as_str().unwrap_or("it gave no reason.").into())
    }
}
