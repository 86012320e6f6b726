use std::{
    any::{Any, TypeId},
    rc::Rc,
    sync::Arc,
};

use dioxus::core::Element;
use dioxus_a2ui_core::{Callers, Catalog, Node, Output, Props, Scope};
use foldhash::HashMap;

use crate::{Cx, components, policy::Policy};

/// A prop struct paired with its renderer. [`register_component!`](crate::register_component)
/// implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an A2UI component",
    note = "declare it with `register_component!`"
)]
pub trait CatalogComponent: 'static {
    /// The props. The struct's name is the type that agents write.
    type Props: Props;

    /// Shows the component. It may use hooks.
    fn render(props: &Self::Props, cx: Cx) -> Element;
}

/// What an agent may use, and how far it is trusted. Cheap to clone.
///
/// ```
/// use dioxus_a2ui::Registry;
///
/// let registry = Registry::basic()
///     .only(&["Column", "Text", "Image"])
///     .allow_media_from("https://images.example.com");
/// ```
#[derive(Clone)]
pub struct Registry(pub(crate) Rc<Entries>);

type Render = dyn Fn(&Node, Cx) -> Option<Element>;
type Run = dyn Fn(&dyn Any, Cx);

#[derive(Clone)]
pub(crate) struct Entries {
    catalog: Arc<Catalog>,
    /// One map for each of the combined catalogs.
    renderers: Vec<HashMap<String, Renderer>>,
    /// By name and type of arguments, since two catalogs may use one name.
    pub actions: HashMap<(String, TypeId), Rc<Run>>,
    pub policy: Policy,
}

#[derive(Clone)]
pub(crate) struct Renderer {
    pub render: Rc<Render>,
    pub nature: Nature,
}

/// What is known about a renderer, which decides how cheaply it can be mounted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Nature {
    /// It needs a scope and an error boundary.
    Unknown,
    /// It needs only a scope.
    Infallible,
    /// It has no hooks, inputs or ids either, so its parent's scope will do.
    Stateless,
}

impl Registry {
    /// The 18 components and 14 functions of A2UI's Basic Catalog.
    pub fn basic() -> Self {
        components::register(Self::of(Catalog::basic())).built_in()
    }

    /// A catalog under an id of your own, with the Basic functions and no components yet.
    pub fn new(id: &str) -> Self {
        Self::of(Catalog::new(id))
    }

    /// Gives the catalog an id of its own. One made by [`basic`](Self::basic) still answers to the
    /// official ids too.
    pub fn id(self, id: &str) -> Self {
        self.edit_catalog(|catalog| catalog.id(id))
    }

    /// Offers the components and functions of `other` as a second catalog, under its own id. The
    /// limits, the locale and the link and media rules stay this registry's.
    pub fn and(self, other: Self) -> Self {
        let Entries { catalog, renderers, actions, .. } = Rc::unwrap_or_clone(other.0);
        self.edit_catalog(|own| own.and(Arc::unwrap_or_clone(catalog))).edit(|entries| {
            entries.renderers.extend(renderers);
            entries.actions.extend(actions);
        })
    }

    /// Adds a component declared with [`register_component!`](crate::register_component),
    /// replacing any of the same name.
    pub fn with<C: CatalogComponent>(self) -> Self {
        self.component(C::render)
    }

    /// Adds a renderer for the type named after the struct `P`, replacing any of the same name.
    ///
    /// ```
    /// # use dioxus::prelude::*;
    /// # use dioxus_a2ui::{Registry, basic::Divider};
    /// let registry = Registry::basic().component(|_: &Divider, _| rsx! { p { "⁂" } });
    /// ```
    pub fn component<P: Props>(self, render: impl Fn(&P, Cx) -> Element + 'static) -> Self {
        self.edit_catalog(Catalog::component::<P>).render_with(&P::schema_name(), render)
    }

    /// Adds a component whose props are described by a JSON Schema (Draft 2020-12) that you already
    /// have. Fails if the schema is invalid, or refers to a file other than A2UI's common types.
    ///
    /// ```
    /// # use dioxus::prelude::*;
    /// # use dioxus_a2ui::Registry;
    /// let schema = serde_json::json!({
    ///     "properties": { "title": { "$ref": "common_types.json#/$defs/DynamicString" } },
    ///     "required": ["title"],
    /// });
    /// let registry = Registry::basic().component_schema("Banner", &schema, |props, cx| {
    ///     rsx! { h2 { {cx.get::<String>(&props.value("/title"))} } }
    /// })?;
    /// # Ok::<_, String>(())
    /// ```
    #[cfg(feature = "validate")]
    pub fn component_schema(
        self,
        name: &str,
        schema: &serde_json::Value,
        render: impl Fn(&crate::JsonProps, Cx) -> Element + 'static,
    ) -> Result<Self, String> {
        let catalog = Catalog::clone(&self.0.catalog).component_schema(name, schema)?;
        Ok(self.edit_catalog(|_| catalog).render_with(name, render))
    }

    /// Keeps only the named component types.
    ///
    /// # Panics
    ///
    /// If one of the names is not registered.
    #[track_caller]
    pub fn only(self, names: &[&str]) -> Self {
        for name in names {
            assert!(
                self.0.catalog.components().any(|known| known == *name),
                "no component is registered as `{name}`"
            );
        }
        self.edit_catalog(|catalog| catalog.only(names))
    }

    /// Adds a function for bindings, checks and format strings. Its arguments are the fields of
    /// `A`. It runs whenever what it read changes, so it should do nothing but compute.
    ///
    /// ```
    /// # use dioxus_a2ui::prelude::*;
    /// props! {
    ///     struct Shout { value: Dynamic<String> }
    /// }
    ///
    /// let registry = Registry::basic()
    ///     .function("shout", |args: &Shout, scope| scope.get(&args.value).to_uppercase());
    /// ```
    pub fn function<A: Props, R: Output>(
        self,
        name: &str,
        run: impl Fn(&A, &Scope) -> R + Send + Sync + 'static,
    ) -> Self {
        self.edit_catalog(|catalog| catalog.function(name, run))
    }

    /// Adds a local action, which runs when the user activates a `functionCall` that names it.
    ///
    /// ```
    /// # use dioxus_a2ui::prelude::*;
    /// props! {
    ///     struct Bookmark { title: Dynamic<String> }
    /// }
    ///
    /// let registry = Registry::basic()
    ///     .action("bookmark", |args: &Bookmark, cx| println!("{}", cx.get(&args.title)));
    /// ```
    pub fn action<A: Props>(self, name: &str, run: impl Fn(&A, Cx) + 'static) -> Self {
        let run = move |args: &dyn Any, cx| {
            if let Some(args) = args.downcast_ref() {
                run(args, cx);
            }
        };
        self.edit_catalog(|catalog| catalog.action::<A>(name)).edit(|entries| {
            entries.actions.insert((name.into(), TypeId::of::<A>()), Rc::new(run));
        })
    }

    /// Says who may call a function. By default the agent may not.
    ///
    /// # Panics
    ///
    /// If there is no such function.
    #[track_caller]
    pub fn allow_callers(self, name: &str, callers: Callers) -> Self {
        self.edit_catalog(|catalog| catalog.allow_callers(name, callers))
    }

    /// Lets a type stand only directly inside `parents`. `Surface` is the parent of the root.
    ///
    /// # Panics
    ///
    /// If there is no such type.
    pub fn allow_parents(self, name: &str, parents: &[&str]) -> Self {
        self.edit_catalog(|catalog| catalog.allow_parents(name, parents))
    }

    /// Lets only `children` stand directly inside a type.
    ///
    /// # Panics
    ///
    /// If there is no such type.
    pub fn allow_children(self, name: &str, children: &[&str]) -> Self {
        self.edit_catalog(|catalog| catalog.allow_children(name, children))
    }

    /// What the agent may use, without the renderers: for capabilities, export and validation.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.0.catalog.clone()
    }

    pub(crate) fn renderer(&self, node: &Node) -> Option<&Renderer> {
        self.0.renderers.get(node.catalog_index())?.get(node.type_name()?)
    }

    /// Marks the renderers so far as ours, which cannot fail.
    pub(crate) fn built_in(self) -> Self {
        self.edit(|entries| {
            for (name, renderer) in entries.renderers.iter_mut().flatten() {
                renderer.nature = if components::STATELESS.contains(&name.as_str()) {
                    Nature::Stateless
                } else {
                    Nature::Infallible
                };
            }
        })
    }

    pub(crate) fn of(catalog: Catalog) -> Self {
        let renderers = vec![HashMap::default()];
        Self(Rc::new(Entries {
            catalog: catalog.into(),
            renderers,
            actions: HashMap::default(),
            policy: Policy::default(),
        }))
    }

    fn render_with<P: 'static>(self, name: &str, render: impl Fn(&P, Cx) -> Element + 'static) -> Self {
        let render = Rc::new(move |node: &Node, cx| Some(render(node.props()?, cx)));
        self.edit(|entries| {
            entries
                .renderers
                .first_mut()
                .map(|own| own.insert(name.into(), Renderer { render, nature: Nature::Unknown }));
        })
    }

    pub(crate) fn edit(mut self, change: impl FnOnce(&mut Entries)) -> Self {
        change(Rc::make_mut(&mut self.0));
        self
    }

    fn edit_catalog(self, change: impl FnOnce(Catalog) -> Catalog) -> Self {
        self.edit(|entries| entries.catalog = change(Catalog::clone(&entries.catalog)).into())
    }
}
