//! Field types that give a prop its meaning.

mod action;
mod checks;
mod children;
mod pattern;
#[cfg(feature = "json-render")]
mod question;
mod url;

pub use action::{ActionEvent, ActionSpec};
pub use checks::{Checks, Failure};
pub use children::{Child, Children, Template};
pub use pattern::Pattern;
#[cfg(feature = "json-render")]
pub use question::Question;
pub use url::Url;

/// A reference to a type that the protocol defines for all catalogs.
pub(crate) fn common_type(name: &str) -> schemars::Schema {
    schemars::Schema::new_ref(format!("common_types.json#/$defs/{name}"))
}

/// Implements `JsonSchema` with a schema that is written out wherever the type is used.
macro_rules! inline_schema {
    ($type:ident, $schema:expr) => {
        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}

use inline_schema;
