//! Mounts a surface's components as Dioxus scopes, one for each place a component appears.

mod children;
mod fuse;
mod instance;
mod node;
mod row_groups;
mod rows;
mod slot;
mod verdicts;
mod view;

pub(crate) use children::children;
pub(crate) use instance::Instance;
pub(crate) use node::{fallback, placeholder};
pub(crate) use rows::rows;
pub(crate) use slot::{Slot, Wrap};
pub(crate) use view::View;
