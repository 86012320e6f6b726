//! What an agent may use.

#[cfg(feature = "export")]
mod export;
#[cfg(feature = "validate")]
mod exported;
#[cfg(feature = "validate")]
mod flatten;
#[cfg(feature = "validate")]
mod import;
#[cfg(feature = "validate")]
mod json_props;
mod lookup;

use std::{any::Any, collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Callers, Effect, Id, Output, Problem, Scope, basic, compile::decode, functions::Functions};
#[cfg(feature = "export")]
pub(crate) use export::{Definition, Definitions, common_name, each_subschema, schema_of};
pub(crate) use lookup::Choice;
#[cfg(feature = "validate")]
pub(crate) use {export::is_checks, flatten::flatten};
#[cfg(feature = "validate")]
pub use {exported::ExportedCatalog, json_props::JsonProps};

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

/// Reads props, and lists the pointers of those that it does not know.
type Decode = dyn Fn(Value, &mut Vec<String>) -> Result<AnyProps, Problem> + Send + Sync;

#[derive(Clone)]
pub(crate) struct ComponentType {
    pub name: String,
    pub decode: Arc<Decode>,
    #[cfg(feature = "json-render")]
    pub props: std::any::TypeId,
    pub parents: Option<Vec<String>>,
    pub children: Option<Vec<String>>,
    #[cfg(feature = "export")]
    schema: Arc<dyn Fn() -> schemars::Schema + Send + Sync>,
}

/// One catalog, which a [`Catalog`] may combine with others.
#[derive(Clone)]
pub(crate) struct Part {
    id: Option<String>,
    /// Whether it also answers to the Basic Catalog's ids.
    is_basic: bool,
    components: BTreeMap<String, Arc<ComponentType>>,
    functions: Arc<Functions>,
    /// The file that it was read from, and that file's version.
    #[cfg(feature = "validate")]
    imported: Option<(crate::Version, Arc<Value>)>,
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
    /// The part that the builder methods change.
    own: Part,
    others: Vec<Part>,
}

impl Catalog {
    /// The 18 components and 14 functions of A2UI's Basic Catalog.
    pub fn basic() -> Self {
        basic::register(Self::empty(None))
    }

    /// A catalog under an id of your own, with the Basic functions and no components yet.
    pub fn new(id: &str) -> Self {
        Self::empty(Some(id.into()))
    }

    /// Gives the catalog an id of its own. One made by [`basic`](Self::basic) still answers to the
    /// official ids too.
    pub fn id(mut self, id: &str) -> Self {
        self.own.id = Some(id.into());
        self
    }

    /// Offers another catalog beside this one, under its own id. A surface that names no catalog
    /// may use both, this one first.
    pub fn and(mut self, other: Self) -> Self {
        self.others.push(other.own);
        self.others.extend(other.others);
        self
    }

    /// Adds a component type named after the struct `P`, replacing any of that name.
    pub fn component<P: Props>(self) -> Self {
        self.add(ComponentType {
            name: P::schema_name().into(),
            decode: Arc::new(|value, unknown| Ok(Box::new(decode::<P>(value, unknown)?))),
            #[cfg(feature = "json-render")]
            props: std::any::TypeId::of::<P>(),
            parents: None,
            children: None,
            #[cfg(feature = "export")]
            schema: Arc::new(schema_of::<P>),
        })
    }

    /// Lets a type stand only directly inside `parents`. `Surface` is the parent of the root.
    pub fn allow_parents(self, name: &str, parents: &[&str]) -> Self {
        self.edit(name, |component| {
            component.parents = Some(parents.iter().map(|&parent| parent.into()).collect())
        })
    }

    /// Lets only `children` stand directly inside a type.
    pub fn allow_children(self, name: &str, children: &[&str]) -> Self {
        self.edit(name, |component| {
            component.children = Some(children.iter().map(|&child| child.into()).collect())
        })
    }

    /// Adds a function that takes the fields of `A` as arguments, replacing any of that name.
    pub fn function<A: Props, R: Output>(
        mut self,
        name: &str,
        run: impl Fn(&A, &Scope) -> R + Send + Sync + 'static,
    ) -> Self {
        Arc::make_mut(&mut self.own.functions).add(name, run);
        self
    }

    /// Says who may call a function. By default the agent may not.
    ///
    /// # Panics
    ///
    /// If there is no such function, or it is a local action, which only the user can start.
    #[track_caller]
    pub fn allow_callers(mut self, name: &str, callers: Callers) -> Self {
        let function =
            Arc::make_mut(&mut self.own.functions).0.get_mut(name).filter(|function| !function.is_action());
        assert!(
            function.map(|function| function.callers = callers).is_some(),
            "no function that gives a value is registered as `{name}`"
        );
        self
    }

    /// Adds a local action, which yields [`Effect::Run`] with an `A` when the user activates it.
    pub fn action<A: Props>(self, name: &str) -> Self {
        let id = Id::from(name);
        self.function(name, move |args: &Arc<A>, _| Effect::Run { name: id.clone(), args: args.clone() })
    }

    /// Keeps only the named component types.
    pub fn only(mut self, names: &[&str]) -> Self {
        for part in [&mut self.own].into_iter().chain(&mut self.others) {
            part.components.retain(|name, _| names.contains(&&**name));
        }
        self
    }

    /// The names of the component types.
    pub fn components(&self) -> impl Iterator<Item = &str> {
        self.component_names(Choice::Any)
    }

    fn empty(id: Option<String>) -> Self {
        let own = Part {
            is_basic: id.is_none(),
            id,
            components: BTreeMap::new(),
            functions: Functions::basic(),
            #[cfg(feature = "validate")]
            imported: None,
        };
        Self { own, others: Vec::new() }
    }

    fn add(mut self, component: ComponentType) -> Self {
        self.own.components.insert(component.name.clone(), component.into());
        self
    }

    fn edit(mut self, name: &str, change: impl FnOnce(&mut ComponentType)) -> Self {
        let component = self.own.components.get_mut(name);
        assert!(component.map(Arc::make_mut).map(change).is_some(), "no component is registered as `{name}`");
        self
    }
}
