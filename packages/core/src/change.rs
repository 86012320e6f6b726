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
    /// A surface started or stopped [expecting more input](crate::Surface::is_open).
    Openness(Id),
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
    /// An array was replaced by one of another length. Its items' changes are listed too.
    Resized {
        /// The surface that holds it.
        surface: Id,
        /// The array.
        pointer: Pointer,
    },
    /// Some input could not be used.
    Problem(Problem),
}
