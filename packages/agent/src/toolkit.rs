use std::sync::Arc;

use dioxus_a2ui_core::{Catalog, Checker, ExportedCatalog, Version};
use serde_json::Value;

/// A catalog and the host's actions, ready to be explained to a model. Make one and share it.
pub struct Toolkit {
    pub(crate) catalog: ExportedCatalog,
    pub(crate) checker: Checker,
    pub(crate) actions: Vec<Action>,
    pub(crate) repairs: usize,
}

pub(crate) struct Action {
    pub name: String,
    pub description: String,
    pub parameters: Value,
}

impl Toolkit {
    /// A toolkit that writes A2UI v0.9. For 1.0, pass the catalog's export to [`for_exported`](Self::for_exported).
    pub fn new(catalog: impl Into<Arc<Catalog>>) -> Self {
        let catalog = catalog.into();
        #[allow(clippy::expect_used, reason = "this is our own export, of a version that can be read")]
        let exported =
            ExportedCatalog::read(catalog.export(Version::default())).expect("an export can be read");
        Self::of(exported, Checker::new(catalog))
    }

    /// A toolkit for a catalog in the official format of v0.9 or later, which writes that version.
    pub fn for_exported(catalog: Value) -> Result<Self, String> {
        Ok(Self::of(ExportedCatalog::read(catalog.clone())?, Checker::for_exported(catalog)?))
    }

    /// Tells the model of an event that the host handles. `parameters` is the JSON Schema of its context.
    pub fn action(mut self, name: &str, description: &str, parameters: Value) -> Self {
        self.actions.push(Action { name: name.into(), description: description.into(), parameters });
        self
    }

    /// How often the model may correct a card that is not valid. The default is 2.
    pub fn repairs(self, repairs: usize) -> Self {
        Self { repairs, ..self }
    }

    fn of(catalog: ExportedCatalog, checker: Checker) -> Self {
        Self { catalog, checker, actions: Vec::new(), repairs: 2 }
    }
}
