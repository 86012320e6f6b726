//! Input that is meant to hang or crash a renderer, and what must come of it.

pub mod build;
mod cases;
pub mod fuzz;
mod page;

pub use cases::{Case, SURVIVOR, cases};
pub use page::Page;
