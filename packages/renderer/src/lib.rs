//! Generative UI for Dioxus. An agent streams [A2UI](https://a2ui.org), a JSON description of an
//! interface, and this crate turns it into themed, accessible components. The agent sends data,
//! never code.
//!
//! A [`Registry`] says what the agent may use, [`use_surface`] takes its output, and
//! [`Surface`](fn@Surface) shows the result. [`register_component!`] adds components of your own.
//!
//! ```
//! use dioxus::prelude::*;
//! use dioxus_a2ui::prelude::*;
//!
//! #[component]
//! fn Reply(text: String) -> Element {
//!     let surface = use_surface(Registry::basic);
//!     surface.feed_growing(&text);
//!     rsx! {
//!         Surface {
//!             source: surface,
//!             on_action: |action: ActionEvent| println!("{}", action.to_message()),
//!         }
//!     }
//! }
//! ```

#![warn(missing_docs)]
// wasm cannot catch a panic, and nearly everything here handles an agent's output.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic)]

mod activation;
mod binding;
#[cfg(feature = "chat")]
mod chat;
mod components;
#[cfg(feature = "json-render")]
mod confirmation;
mod cx;
mod handle;
mod link;
mod lock;
mod macros;
mod markdown;
mod media;
mod platform;
mod policy;
mod prose;
mod registry;
mod store;
mod surface;
mod tree;
mod uncontrolled;

pub use binding::Binding;
pub use cx::Cx;
#[cfg(feature = "extended")]
pub use dioxus_a2ui_core::extended;
pub use dioxus_a2ui_core::{
    ActionEvent, ActionSpec, Bindable, Callers, Catalog, Checks, Child, Children, Dynamic, Failure, Limits,
    Link, Locale, Output, Pattern, Problem, ProblemCode, Props, Scope, TwoWay, Url, Validity, Version, basic,
};
#[cfg(feature = "validate")]
pub use dioxus_a2ui_core::{Checker, JsonProps};
pub use handle::{Part, SurfaceHandle, use_surface};
pub use lock::Lock;
pub use registry::{CatalogComponent, Registry};
pub use surface::{Surface, SurfaceProps};
pub use uncontrolled::{Uncontrolled, use_uncontrolled};
#[cfg(feature = "chat")]
pub use {
    chat::{ChatHandle, Reply, ReplyProps, Status, Transcript, TranscriptProps, use_chat},
    dioxus_a2ui_transport as transport,
};

#[cfg(feature = "extended")]
macro_rules! extended_styles {
    () => {
        concat!(
            include_str!("styles/extended/content.css"),
            include_str!("styles/extended/controls.css"),
            include_str!("styles/extended/table.css"),
            include_str!("styles/extended/palette.css"),
            include_str!("styles/extended/charts.css"),
        )
    };
}
#[cfg(not(feature = "extended"))]
macro_rules! extended_styles {
    () => {
        ""
    };
}

/// The stylesheet. [`Surface`](fn@Surface) adds it to the document, so only a page made with bare
/// `dioxus-ssr`, which has no document, needs to include it by hand.
pub const STYLESHEET: &str = concat!(
    include_str!("styles/theme.css"),
    include_str!("styles/content.css"),
    include_str!("styles/layout.css"),
    include_str!("styles/controls.css"),
    include_str!("styles/chat.css"),
    include_str!("styles/forced-colors.css"),
    extended_styles!(),
);

/// What most apps need. None of it clashes with `dioxus::prelude`.
pub mod prelude {
    pub use crate::{
        ActionEvent, ActionSpec, Checks, Child, Children, Cx, Dynamic, Problem, Registry, Surface,
        SurfaceHandle, TwoWay, Url, props, register_component, use_surface, use_uncontrolled,
    };
    #[cfg(feature = "chat")]
    pub use crate::{ChatHandle, Transcript, use_chat};
}

#[doc(hidden)]
pub mod __macro_support {
    pub use dioxus::core::Element;
    pub use {schemars, serde};
}
