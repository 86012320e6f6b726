//! The agent of the examples, which runs in the server or inside the chat itself.

mod cards;
#[cfg(feature = "model")]
pub mod model;
pub mod script;
mod showcase;

use dioxus_a2ui_core::{Catalog, Dynamic};

/// How hot a dish is, shown as flames.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct SpiceLevel {
    /// From 0 for mild to 3 for very hot.
    pub level: Dynamic<u8>,
}

/// What the agent may use. The chat has a renderer for the same struct.
pub fn catalog() -> Catalog {
    Catalog::extended().component::<SpiceLevel>()
}
