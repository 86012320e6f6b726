//! The A2UI protocol without a UI: a stream reader, a session, expressions and a catalog.
//!
//! Nothing here does I/O or reads a clock, so the same input always gives the same state.
//! To show surfaces in Dioxus, depend on `dioxus-a2ui` instead. What is hidden from these pages is
//! for that crate alone, and may change in any release.
//!
//! ```
//! use dioxus_a2ui_core::{Catalog, Session, basic::Text};
//!
//! let mut session = Session::new(Catalog::basic());
//! session.feed(r#"
//!     {"createSurface": {"surfaceId": "s"}}
//!     {"updateDataModel": {"surfaceId": "s", "value": {"name": "Kyoto"}}}
//!     {"updateComponents": {"surfaceId": "s", "components": [
//!         {"id": "root", "component": "Text", "text": {"path": "/name"}}]}}
//! "#);
//! session.finish();
//!
//! let surface = session.surface("s").unwrap();
//! let root: &Text = surface.node("root").unwrap().props().unwrap();
//! assert_eq!(surface.scope().get(&root.text), "Kyoto");
//! ```

#![warn(missing_docs)]
// wasm cannot catch a panic, and nearly everything here handles an agent's output.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

#[macro_use]
pub mod basic;
mod catalog;
mod change;
#[cfg(feature = "validate")]
mod check;
mod compile;
mod conversation;
mod data;
mod decode;
mod expr;
#[cfg(feature = "extended")]
pub mod extended;
mod functions;
mod limits;
mod locale;
mod meter;
mod node;
mod problem;
mod props;
mod read;
mod regex;
mod session;
mod surface;
mod theme;
mod url;
mod wire;

pub use catalog::{Catalog, Props};
pub use change::Change;
pub use conversation::{Event, Exchange, Submission, Turn};
pub use data::{Bindable, Path, Pointer, Segment};
pub use expr::{AgentCall, Dynamic, Observer, Scope, TwoWay};
pub use functions::{Callers, Effect, Output, Validity};
pub use limits::Limits;
pub use locale::Locale;
pub use meter::Meter;
pub use node::{Accessibility, Liveness, Node};
pub use problem::{Problem, ProblemCode};
#[cfg(feature = "json-render")]
pub use props::Question;
pub use props::{ActionEvent, ActionSpec, Checks, Child, Children, Failure, Pattern, Template, Url};
pub use read::{Extractor, Piece};
pub use session::Session;
pub use surface::{Fit, Surface};
pub use theme::{Color, Theme};
pub use url::{Link, MediaSource, Origin};
pub use wire::{Version, a2a};
#[cfg(feature = "validate")]
pub use {
    catalog::{ExportedCatalog, JsonProps},
    check::Checker,
};

/// The id of a surface or a component. Cheap to clone.
pub type Id = std::sync::Arc<str>;
