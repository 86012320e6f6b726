use serde_json::Value;

use crate::{Id, Pointer, Problem};

/// One thing that happened in a [`Session`](crate::Session). Input that alters nothing gives none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Text outside any message. Neighbouring pieces belong together.
    Prose(String),
    /// A surface was created.
    Created(Id),
    /// A surface was deleted.
    Deleted(Id),
    /// A surface has left the session but should stay on show. [`take_retired`](crate::Session::take_retired) gives it.
    Retired(Id),
    /// A surface that was [taken back](crate::Session::take_back) was created again.
    Resumed(Id),
    /// A surface got its root or its theme, or started or stopped
    /// [expecting more input](crate::Surface::is_open).
    Status(Id),
    /// A component arrived, or was replaced by a different one.
    Component {
        /// The surface that holds it.
        surface: Id,
        /// The component.
        id: Id,
    },
    /// A value in a data model changed, and with it whatever is inside.
    Data {
        /// The surface that holds it.
        surface: Id,
        /// The innermost value that differs.
        pointer: Pointer,
    },
    /// An array was replaced by one of another length, or an object by one with other keys. Its items' changes are listed too.
    Resized {
        /// The surface that holds it.
        surface: Id,
        /// The array or object.
        pointer: Pointer,
    },
    /// A message is to be sent to the agent now: a function call, or the answer to one.
    Send(Value),
    /// A [call to the agent](crate::Session::call_agent) is over.
    Answered {
        /// The call.
        call_id: String,
        /// Its value, or `None` if it failed, timed out or was cancelled.
        value: Option<Value>,
    },
    /// Some input could not be used.
    Problem(Problem),
}
