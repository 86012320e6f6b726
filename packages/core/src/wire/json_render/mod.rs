//! [json-render](https://json-render.dev) specs, and the JSON Patch lines that build them.
//!
//! A spec's state is the data model of an ordinary surface, and each of its elements is lowered
//! into components of the Extended Catalog. From there on nothing knows the difference.

mod functions;
mod lower;
mod markdown;
mod patch;
mod shape;
mod spec;

pub(crate) use functions::function;
pub(crate) use patch::{Op, Patch, Target, Work, addition};
pub(crate) use shape::{ELEMENTS_KEY, ROOT_KEY, could_open, is_message, is_spec};
pub(crate) use spec::Spec;

use super::Version;

/// What a spec's surface speaks. Its reserved keys keep a literal `{"path": …}` from being a binding.
pub(crate) const VERSION: Version = Version::V1_0;

fn unsupported(path: impl Into<String>, what: &str) -> crate::Problem {
    crate::Problem::new(
        crate::ProblemCode::Unsupported,
        format!("{what} is not supported, so it was ignored."),
    )
    .at(path)
}
