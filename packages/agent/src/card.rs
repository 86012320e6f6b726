//! A surface as a model writes it, with no envelopes.

use dioxus_a2ui_core::Problem;
use serde::Serialize;
use serde_json::{Value, json};

use crate::Toolkit;

#[derive(Default, Serialize)]
pub(crate) struct Card {
    #[serde(skip_serializing_if = "Value::is_null")]
    pub data: Value,
    pub components: Vec<Value>,
}

impl Toolkit {
    /// The data goes before the components, so that it cannot overwrite what the user types in them.
    pub(crate) fn messages(&self, surface_id: &str, card: &Card) -> Vec<Value> {
        let data = (!card.data.is_null()).then(|| self.set_data(surface_id, &card.data));
        [self.create(surface_id)]
            .into_iter()
            .chain(data)
            .chain([self.put(surface_id, &card.components)])
            .collect()
    }

    pub(crate) fn problems(&self, card: &Card) -> Vec<Problem> {
        let mut problems = self.checker.check(Value::from(self.messages("card", card)).to_string());
        problems.iter_mut().for_each(|problem| problem.line = None);
        problems
    }

    pub(crate) fn create(&self, surface_id: &str) -> Value {
        self.catalog
            .message("createSurface", json!({ "surfaceId": surface_id, "catalogId": self.catalog.id }))
    }

    pub(crate) fn set_data(&self, surface_id: &str, data: &Value) -> Value {
        self.catalog.message("updateDataModel", json!({ "surfaceId": surface_id, "value": data }))
    }

    pub(crate) fn put(&self, surface_id: &str, components: &[Value]) -> Value {
        self.catalog.message("updateComponents", json!({ "surfaceId": surface_id, "components": components }))
    }
}
