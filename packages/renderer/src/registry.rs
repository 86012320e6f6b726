use std::{any::Any, rc::Rc, sync::Arc};

use dioxus::core::Element;
use dioxus_a2ui_core::{Catalog, Limits, Link, Node, Origin, Output, Props, Scope, Session};
use foldhash::HashMap;

use crate::{Cx, components, media::MediaRule};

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
    pub renderers: HashMap<String, Renderer>,
    pub actions: HashMap<String, Rc<Run>>,
    pub limits: Limits,
    pub media: MediaRule,
    pub opener: Option<Rc<dyn Fn(Link)>>,
    pub uses_agent_colors: bool,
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
        let empty = Self(Rc::new(Entries {
            catalog: Catalog::basic().into(),
            renderers: HashMap::default(),
            actions: HashMap::default(),
            limits: Limits::default(),
            media: MediaRule::default(),
            opener: None,
            uses_agent_colors: true,
        }));
        components::register(empty).edit(|entries| {
            for (name, renderer) in &mut entries.renderers {
                renderer.nature = if components::STATELESS.contains(&name.as_str()) {
                    Nature::Stateless
                } else {
                    Nature::Infallible
                };
            }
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
        let render = Rc::new(move |node: &Node, cx| Some(render(node.props()?, cx)));
        self.edit_catalog(Catalog::component::<P>).edit(|entries| {
            entries.renderers.insert(P::schema_name().into(), Renderer { render, nature: Nature::Unknown });
        })
    }

    /// Keeps only the named component types.
    ///
    /// # Panics
    ///
    /// If one of the names is not registered.
    #[track_caller]
    pub fn only(self, names: &[&str]) -> Self {
        for name in names {
            assert!(self.0.renderers.contains_key(*name), "no component is registered as `{name}`");
        }
        self.edit_catalog(|catalog| catalog.only(names))
            .edit(|entries| entries.renderers.retain(|name, _| names.contains(&name.as_str())))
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
            entries.actions.insert(name.into(), Rc::new(run));
        })
    }

    /// Loads images, video and audio from `origin` without asking the user first.
    ///
    /// An agent can put the conversation, or what the user typed, into an address. Allow only
    /// origins that may learn those.
    ///
    /// # Panics
    ///
    /// If `origin` is not like `https://example.com`.
    #[track_caller]
    pub fn allow_media_from(self, origin: &str) -> Self {
        let has_path = origin.trim_end_matches('/').matches('/').count() > 2;
        let parsed = Origin::of(origin).filter(|_| !has_path);
        assert!(parsed.is_some(), "`{origin}` is not an origin such as `https://example.com`");
        self.edit(|entries| entries.media.origins.extend(parsed))
    }

    /// Loads media from any https address without asking. Use it only with an agent that cannot
    /// be talked into leaking what it knows.
    pub fn allow_all_https_media(self) -> Self {
        self.edit(|entries| entries.media.all_https = true)
    }

    /// Hands the links that users activate to `opener`, in place of their browser.
    pub fn open_links_with(self, opener: impl Fn(Link) + 'static) -> Self {
        self.edit(|entries| entries.opener = Some(Rc::new(opener)))
    }

    /// Keeps the host's accent colour even if the agent sends a `primaryColor`.
    pub fn ignore_agent_colors(self) -> Self {
        self.edit(|entries| entries.uses_agent_colors = false)
    }

    /// Replaces the default limits.
    pub fn limits(self, limits: Limits) -> Self {
        self.edit(|entries| entries.limits = limits)
    }

    pub(crate) fn session(&self) -> Session {
        Session::with_limits(self.0.catalog.clone(), self.0.limits)
    }

    fn edit(mut self, change: impl FnOnce(&mut Entries)) -> Self {
        change(Rc::make_mut(&mut self.0));
        self
    }

    fn edit_catalog(self, change: impl FnOnce(Catalog) -> Catalog) -> Self {
        self.edit(|entries| entries.catalog = change(Catalog::clone(&entries.catalog)).into())
    }
}
