use std::{any::Any, collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Effect, Id, Output, Problem, Scope, basic, compile::decode, functions::Functions};

/// A struct of props or arguments. Its serde shape validates what an agent sends, and its doc
/// comments describe it to one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be used as A2UI props",
    note = "declare it with `register_component!` or `props!`, or derive `serde::Deserialize` and `schemars::JsonSchema`"
)]
pub trait Props: DeserializeOwned + JsonSchema + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned + JsonSchema + Send + Sync + 'static> Props for T {}

pub(crate) type AnyProps = Box<dyn Any + Send + Sync>;

#[derive(Clone)]
pub(crate) struct ComponentType {
    pub name: Arc<str>,
    pub decode: fn(Value, &mut Vec<String>) -> Result<AnyProps, Problem>,
}

/// The component types and functions that an agent may use.
///
/// ```
/// use dioxus_a2ui_core::{Catalog, Dynamic};
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Shout {
///     value: Dynamic<String>,
/// }
///
/// let catalog = Catalog::basic()
///     .only(&["Column", "Text"])
///     .function("shout", |args: &Shout, scope| scope.get(&args.value).to_uppercase());
/// assert!(catalog.components().eq(["Column", "Text"]));
/// ```
#[derive(Clone)]
pub struct Catalog {
    components: BTreeMap<Arc<str>, ComponentType>,
    pub(crate) functions: Arc<Functions>,
}

impl Catalog {
    /// The 18 components and 14 functions of A2UI's Basic Catalog.
    pub fn basic() -> Self {
        basic::register(Self { components: BTreeMap::new(), functions: Functions::basic() })
    }

    /// Adds a component type named after the struct `P`, replacing any of that name.
    pub fn component<P: Props>(mut self) -> Self {
        let name: Arc<str> = P::schema_name().into();
        let decode =
            |value, unknown: &mut Vec<String>| Ok(Box::new(decode::<P>(value, unknown)?) as AnyProps);
        self.components.insert(name.clone(), ComponentType { name, decode });
        self
    }

    /// Adds a function that takes the fields of `A` as arguments, replacing any of that name.
    pub fn function<A: Props, R: Output>(
        mut self,
        name: &str,
        run: impl Fn(&A, &Scope) -> R + Send + Sync + 'static,
    ) -> Self {
        Arc::make_mut(&mut self.functions).add(name, run);
        self
    }

    /// Adds a local action, which yields [`Effect::Run`] with an `A` when the user activates it.
    pub fn action<A: Props>(self, name: &str) -> Self {
        let id = Id::from(name);
        self.function(name, move |args: &Arc<A>, _| Effect::Run { name: id.clone(), args: args.clone() })
    }

    /// Keeps only the named component types.
    pub fn only(mut self, names: &[&str]) -> Self {
        self.components.retain(|name, _| names.contains(&&**name));
        self
    }

    /// The names of the component types, in alphabetical order.
    pub fn components(&self) -> impl Iterator<Item = &str> {
        self.components.keys().map(|name| &**name)
    }

    pub(crate) fn component_type(&self, name: &str) -> Option<&ComponentType> {
        self.components.get(name)
    }
}
