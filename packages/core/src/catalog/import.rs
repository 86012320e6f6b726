//! Catalogs from files, for validation only.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{
    Catalog,
    json_props::{component_type, own_props},
};
use crate::{Version, functions::Functions, wire};

impl Catalog {
    /// A catalog that knows the names and shapes in an exported file, but can run none of its functions.
    pub(crate) fn import(file: Value) -> Result<(Self, Version), String> {
        let entries = |section: &str| file.get(section).and_then(Value::as_object);
        let components = entries("components").ok_or("it has no `components`")?;
        let (version, shared) = (wire::version_of_catalog(&file), Arc::new(file.clone()));

        // Where lowering renames a Basic type's props, only its struct can read the result.
        let mut catalog = Self::basic();
        for (name, schema) in components {
            let described = component_type(name, own_props(schema, &file), shared.clone(), None);
            catalog =
                match catalog.own.components.get(name).filter(|_| version.dialect().schemas.renames_props) {
                    Some(_) => catalog,
                    None => catalog.add(described),
                };
        }

        let mut functions = Functions::clone(&Functions::basic());
        for (name, schema) in entries("functions").into_iter().flatten() {
            if !functions.0.contains_key(name) {
                functions.add(name, |_: &Map<String, Value>, _| Value::Null);
            }
            if let Some(function) = functions.0.get_mut(name) {
                function.callers = schema
                    .get("allowedCallers")
                    .and_then(|callers| serde_json::from_value(callers.clone()).ok())
                    .unwrap_or_default();
            }
        }
        catalog.own.functions = functions.into();
        catalog.own.id = file.get("catalogId").and_then(Value::as_str).map(String::from);
        catalog.own.imported = Some((version, shared));
        Ok((catalog, version))
    }
}
