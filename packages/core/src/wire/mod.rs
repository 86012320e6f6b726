//! The edge where protocol versions end: messages are lowered into operations that have no
//! version, and replies are raised into the envelope that their surface speaks.
//!
//! Code outside this module never asks which version it is dealing with. It asks a [`Dialect`].

pub mod a2a;
mod envelope;
mod fields;
#[cfg(feature = "validate")]
mod grammar;
#[cfg(feature = "json-render")]
pub(crate) mod json_render;
mod raise;
#[cfg(feature = "export")]
mod schema;
mod v0_8;
mod v0_9;
mod v1_0;
mod version;

use serde_json::{Map, Value};

use crate::{Id, Pointer, Problem, Surface, Theme};
pub(crate) use envelope::*;
use fields::Fields;
#[cfg(feature = "validate")]
pub(crate) use grammar::{COMPONENT, ENVELOPE, Vocabulary, version_of_catalog};
#[cfg(feature = "json-render")]
pub(crate) use json_render::is_spec;
pub(crate) use raise::{action_body, capabilities, data_sync, error_body};
#[cfg(feature = "export")]
pub(crate) use schema::Schemas;
pub(crate) use version::Spoken;
pub use version::Version;

/// All that tells one family of versions from another.
pub(crate) struct Dialect {
    pub message_keys: &'static [&'static str],
    /// The official id first.
    pub basic_catalog_ids: &'static [&'static str],
    pub syntax: Syntax,
    /// Whether an update opens its surface, which then waits to be told its root.
    pub opens_on_update: bool,
    /// Whether a missing container is created as an array when the next step is a number.
    pub numbers_make_arrays: bool,
    pub lower_component: fn(Map<String, Value>) -> Result<Component, Problem>,
    /// The messages that rebuild a surface, given its data.
    pub snapshot: fn(&Surface, Value) -> Vec<(&'static str, Value)>,
    #[cfg(feature = "export")]
    pub schemas: Schemas,
    lower: fn(&str, &mut Fields, &mut Vec<Problem>) -> Result<Operation, Problem>,
    has_version_key: bool,
    action_key: &'static str,
    capabilities_key: &'static str,
    data_sync_key: Option<&'static str>,
    has_placement_errors: bool,
}

/// How values are written inside a component.
pub(crate) struct Syntax {
    pub path_key: &'static str,
    pub call_key: &'static str,
    /// Whether keys that start with `@` are reserved, which also brings `@index`.
    pub reserves_at: bool,
    /// Whether a function that the catalog lacks is left to the agent.
    pub forwards_calls: bool,
    /// Whether tests give `{"valid": …}`, as opposed to a boolean.
    pub tests_give_results: bool,
    /// Whether `/name` in a template means the item's `name`, if it has one.
    pub absolute_paths_try_item: bool,
}

pub(crate) struct Message {
    pub surface_id: Option<String>,
    pub spoken: Spoken,
    pub operation: Operation,
}

pub(crate) enum Operation {
    Create {
        settings: Settings,
        data: Option<Value>,
        components: Vec<Value>,
    },
    /// Names the root of a surface that its updates have opened.
    Begin {
        settings: Settings,
        root: Id,
    },
    Components(Vec<Value>),
    /// Sets a value, or removes it given `None`.
    Data {
        pointer: Pointer,
        value: Option<Value>,
    },
    Delete,
    /// The agent calls a function of the renderer's.
    Call {
        call_id: String,
        call: Map<String, Value>,
    },
    /// The agent answers a call of the renderer's, with a value or an error's text.
    Answer {
        call_id: String,
        result: Result<Value, String>,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub catalog_id: Option<String>,
    pub theme: Theme,
    pub sends_data: bool,
}

/// A component with flat props under the names that the prop structs use.
#[derive(Default)]
pub(crate) struct Component {
    pub fields: Map<String, Value>,
    pub catalog_id: Option<String>,
    /// Values to give paths that have none.
    pub seeds: Vec<(Pointer, Value)>,
    pub origins: Origins,
}

/// Where a lowered component's props stood in what the agent wrote.
#[derive(Default)]
pub(crate) struct Origins {
    prefix: String,
    /// Each lowered key, and the key it was.
    renamed: Vec<(&'static str, &'static str)>,
}

impl Origins {
    /// Points a problem with the lowered component at what the agent wrote.
    pub fn restore(&self, problem: &mut Problem) {
        let path = problem.path.trim_start_matches('/');
        let (key, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        if !matches!(key, "" | "component" | "weight") {
            let written =
                self.renamed.iter().find(|(lowered, _)| *lowered == key).map_or(key, |(_, written)| written);
            problem.path = format!("{}/{written}{rest}", self.prefix);
        }
    }
}
