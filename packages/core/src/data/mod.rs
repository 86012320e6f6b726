//! A surface's data: paths into it, writes to it, and reading it as Rust types.

mod bindable;
mod diff;
mod fields;
mod model;
mod pointer;
pub(crate) mod weight;

pub use bindable::Bindable;
pub(crate) use bindable::{lenient, push_text};
pub(crate) use diff::Edit;
pub(crate) use fields::{field, take};
pub(crate) use model::{DataModel, blank};
pub use pointer::{Path, Pointer, Segment};
pub(crate) use pointer::{Start, lookup};
