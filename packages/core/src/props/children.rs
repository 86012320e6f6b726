use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::{common_type, inline_schema};
use crate::{
    Id, Path,
    compile::{decode_part, with_context},
    node::Reference,
};

/// A prop that names one other component.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Child(Id);

impl Child {
    /// The id of the component.
    pub fn id(&self) -> &Id {
        &self.0
    }

    fn new(id: &str) -> Self {
        let id = Id::from(id);
        with_context(|context| context.references.push(Reference::One(id.clone())));
        Self(id)
    }
}

impl<'de> Deserialize<'de> for Child {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        child(&crate::decode::json(deserializer)?).map_err(D::Error::custom)
    }
}

fn child(value: &Value) -> Result<Child, String> {
    value
        .as_str()
        .map(Child::new)
        .ok_or_else(|| "expected a component's id, since children are never written inline".into())
}

inline_schema!(Child, common_type("ComponentId"));

/// A prop that names several components, or one to repeat over a list in the data model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Children {
    /// `["a", "b"]`
    Fixed(Vec<Child>),
    /// `{"componentId": "row", "path": "/rows"}`
    Template(Template),
}

/// A component that is shown once for each item of a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Template {
    /// The component to repeat.
    pub component: Id,
    /// Where the list is.
    pub path: Path,
}

impl Default for Children {
    fn default() -> Self {
        Self::Fixed(Vec::new())
    }
}

impl<'de> Deserialize<'de> for Children {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        children(crate::decode::json(deserializer)?).map_err(D::Error::custom)
    }
}

fn children(value: Value) -> Result<Children, String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Written {
        component_id: Id,
        path: String,
    }

    match value {
        Value::Array(ids) => ids.iter().map(child).collect::<Result<_, _>>().map(Children::Fixed),
        Value::Object(_) => {
            let Written { component_id, path } = decode_part(value, "the template")?;
            let template = Template { component: component_id, path: Path::compile(&path) };
            with_context(|context| context.references.push(Reference::Repeated(template.clone())));
            Ok(Children::Template(template))
        }
        _ => Err("expected a list of ids, or a template with `componentId` and `path`".into()),
    }
}

inline_schema!(Children, common_type("ChildList"));
