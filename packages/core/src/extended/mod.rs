//! The props of the components that the Extended Catalog adds to the Basic one.
//!
//! Their doc comments are written for agents, and go into every prompt, so they are short.

mod chart;
mod content;
pub(crate) mod edit;
mod format;
mod functions;
mod input;
mod layout;
mod table;

pub use chart::*;
pub use content::*;
pub use edit::DataEdit;
pub use format::*;
pub use functions::is_truthy;
pub use input::*;
pub use layout::*;
pub use table::*;

use crate::Catalog;

/// The id of the Extended Catalog, in every version of A2UI.
pub const CATALOG_ID: &str = "urn:dioxus-a2ui:extended";

impl Catalog {
    /// The Basic Catalog with charts, tables, more controls, and functions that edit data. It has
    /// [its own id](CATALOG_ID), and answers to the Basic ones too.
    ///
    /// ```
    /// assert!(dioxus_a2ui_core::Catalog::extended().components().any(|name| name == "LineChart"));
    /// ```
    pub fn extended() -> Self {
        functions::register(Self::basic().id(CATALOG_ID))
            .component::<LineChart>()
            .component::<BarChart>()
            .component::<PieChart>()
            .component::<ScatterChart>()
            .component::<SparkLineChart>()
            .component::<Gauge>()
            .component::<Table>()
            .component::<Alert>()
            .component::<Chip>()
            .component::<Badge>()
            .component::<Progress>()
            .component::<Stepper>()
            .component::<Switch>()
            .component::<Rating>()
            .component::<Autocomplete>()
            .component::<Select>()
            .component::<Choices>()
            .component::<Accordion>()
            .component::<Grid>()
            .component::<Show>()
            .component::<Dialog>()
            .component::<Form>()
    }
}
