use std::rc::Rc;

use dioxus::prelude::*;
use dioxus_a2ui_core::{
    ActionSpec, Bindable, Checks, Child, Children, Dynamic, Failure, Link, Locale, MediaSource, ProblemCode,
    TwoWay, Url,
};

use crate::{
    Binding, Lock, activation, link,
    markdown::Writer,
    media,
    tree::{self, Instance, Wrap},
};

/// A renderer's way to its surface: it resolves props, mounts children and sends actions.
///
/// Reading through it subscribes to just the data that was read. It is `Copy`, so handlers can
/// capture it and components can take it as a prop.
#[derive(Clone, Copy, PartialEq)]
pub struct Cx {
    instance: CopyValue<Rc<Instance>>,
    /// Makes a component that has this as a prop render again when its row moves.
    revision: u32,
    sees_secrets: bool,
}

impl Cx {
    pub(crate) fn new(instance: CopyValue<Rc<Instance>>, revision: u32) -> Self {
        Self { instance, revision, sees_secrets: false }
    }

    /// For a local action, which may be just what a password was typed for.
    pub(crate) fn with_secrets(self) -> Self {
        Self { sees_secrets: true, ..self }
    }

    /// A prop's value, or `T`'s default while the data is missing or means nothing as a `T`.
    ///
    /// While rendering, what was typed in an obscured field reads as empty, since whatever is shown
    /// could end up in a link.
    pub fn get<T: Bindable>(self, prop: &Dynamic<T>) -> T {
        self.optional(Some(prop)).unwrap_or_default()
    }

    /// A prop's value, unless the prop or its data is missing.
    pub fn optional<'a, T: Bindable + 'a>(self, prop: impl Into<Option<&'a Dynamic<T>>>) -> Option<T> {
        let prop = prop.into()?;
        self.instance()?
            .resolve(|scope| if self.sees_secrets { *scope } else { scope.without_secrets() }.try_get(prop))?
    }

    /// A handle that reads and writes a two-way prop.
    pub fn bind<T>(self, prop: &TwoWay<T>) -> Binding<T> {
        Binding::new(self, prop.slot())
    }

    /// The first check that blocks, or else the first that only warns.
    pub fn failure(self, checks: &Checks) -> Option<Failure> {
        let mut failure = self.instance()?.check(checks)?;
        if failure.message.is_empty() {
            failure.message = self.word("This is not valid");
        }
        Some(failure)
    }

    /// The user's language and time zone.
    pub fn locale(self) -> Locale {
        self.instance().map(|instance| instance.view.store.locale()).unwrap_or_default()
    }

    /// A word of the component's own, through the registry's [translator](crate::Registry::translate).
    pub fn word(self, english: &str) -> String {
        self.instance().map_or_else(|| english.into(), |instance| instance.view.store.word(english))
    }

    /// Mounts a child.
    pub fn child(self, child: &Child) -> Element {
        self.render(|instance| tree::children(instance, self, std::slice::from_ref(child), None))
    }

    /// Mounts a list of children, or the rows of a template.
    pub fn children(self, children: &Children) -> Element {
        self.mount_all(children, None, false)
    }

    /// Mounts children each inside an element of its own, such as `|child| rsx! { li { {child} } }`.
    pub fn children_in(self, children: &Children, wrap: fn(Element) -> Element) -> Element {
        self.mount_all(children, Some(Wrap(wrap)), false)
    }

    /// The type of a child, once it has arrived.
    pub fn type_of(self, child: &Child) -> Option<String> {
        let (node, _) = self.instance()?.view.live.definition(child.id()).get()?;
        node.type_name().map(String::from)
    }

    /// An event handler that carries out an action, with its context as it is at that moment.
    ///
    /// Attach it only to events that the user causes, such as `onclick`.
    pub fn handler<E>(self, action: &ActionSpec) -> impl Fn(E) + Clone + use<E> {
        let action = action.clone();
        move |_| {
            activation::activate(&action, self, None);
        }
    }

    /// Sends `text` as the user's next message. Call it only from events that the user causes.
    ///
    /// `use_chat` does the sending. Without it, `on_action` gets an event for which
    /// [`is_typed`](crate::ActionEvent::is_typed) holds.
    pub fn say(self, text: &str) {
        activation::say(text, self);
    }

    /// What the user may do with the surface. Writes and actions that it forbids do nothing, so a
    /// renderer needs this only to look disabled.
    pub fn lock(self) -> Lock {
        self.instance().map_or(Lock::ReadOnly, |instance| instance.view.live.latch.get())
    }

    /// Whether the [lock](Self::lock) keeps an action from reaching the agent.
    pub fn refuses(self, action: &ActionSpec) -> bool {
        action.is_event() && self.lock() != Lock::Open
    }

    /// Renders Markdown. HTML in it stays text, an image becomes its description, and a link obeys
    /// the link rule.
    pub fn markdown(self, text: &str) -> Element {
        self.write_markdown(text, false)
    }

    /// Renders Markdown with no paragraphs, headings or lists, for a place that is itself one line.
    pub fn inline_markdown(self, text: &str) -> Element {
        self.write_markdown(text, true)
    }

    /// Makes `label` a link that opens outside the app. If the address is not http, https, mailto
    /// or tel, the label is shown alone.
    pub fn link(self, url: &Url, label: Element) -> Element {
        self.render(|instance| {
            let address = instance.resolve(|scope| url.unchecked(scope)).unwrap_or_default();
            if let Some(target) = Link::parse(&address) {
                return link::anchor(target, label, &instance.view.store.registry);
            }
            if !address.is_empty() {
                refuse_link(instance);
            }
            label
        })
    }

    /// Calls `show` with the address once it may be loaded. Until then, a button with the
    /// `description` and the host's name asks the user.
    pub fn media(self, url: &Url, description: &str, show: impl FnOnce(String) -> Element) -> Element {
        self.render(|instance| {
            let address = instance.resolve(|scope| url.unchecked(scope)).unwrap_or_default();
            media::show(&instance.view, address, description, show)
        })
    }

    /// The address, if it may be loaded without asking: for a picture that is only decoration.
    pub fn allowed_media(self, url: &Url) -> Option<String> {
        let instance = self.instance()?;
        let address = instance.resolve(|scope| url.unchecked(scope))?;
        MediaSource::of(&address)
            .filter(|source| media::may_load(&instance.view.store, source, &address))
            .map(|_| address)
    }

    /// The agent's `accessibility` as ARIA attributes, to spread on a control.
    ///
    /// A renderer that does not call this gets a labelled group around it instead.
    pub fn accessibility(self) -> Vec<Attribute> {
        // A component that shares its parent's scope has none.
        let Some(instance) = self.instance().filter(|instance| !instance.is_inlining.get()) else {
            return Vec::new();
        };
        instance.is_labelled.set(true);
        let node = instance.node.borrow();
        let given = node.iter().filter_map(|node| node.accessibility());
        // In order of name, which Dioxus relies on to compare spread attributes.
        let props =
            given.flat_map(|given| [("aria-description", &given.description), ("aria-label", &given.label)]);
        let texts = props
            .filter_map(|(name, prop)| Some((name, self.optional(prop).filter(|text| !text.is_empty())?)));
        texts.map(|(name, text)| Attribute::new(name, text, None, false)).collect()
    }

    /// An id for one of this component's elements that no other surface or row shares.
    pub fn element_id(self, part: impl std::fmt::Display) -> String {
        format!("a2ui-{}-{part}", self.instance().map_or(0, |instance| instance.scope_id.0))
    }

    /// The instance, unless a task has outlived it.
    pub(crate) fn instance(self) -> Option<Rc<Instance>> {
        self.instance.try_peek().ok().map(|instance| instance.clone())
    }

    /// Pays for `steps` of work. If that fails, the component is about to be replaced by a fallback.
    pub(crate) fn spend(self, steps: usize) -> Option<()> {
        self.instance()?.metered(|meter| meter.spend(steps))?
    }

    /// Pays for a copy of `value`, in the same way.
    #[cfg(feature = "extended")]
    pub(crate) fn spend_on(self, value: &serde_json::Value) -> Option<()> {
        self.instance()?.metered(|meter| meter.spend_on(value))?
    }

    fn write_markdown(self, text: &str, is_inline: bool) -> Element {
        self.render(|instance| {
            let (registry, on_refused_link) = (&instance.view.store.registry, &mut || refuse_link(instance));
            let element =
                instance.metered(|meter| Writer { is_inline, registry, meter, on_refused_link }.write(text));
            element.unwrap_or_else(VNode::empty)
        })
    }

    fn render(self, render: impl FnOnce(&Rc<Instance>) -> Element) -> Element {
        self.instance().map_or_else(VNode::empty, |instance| render(&instance))
    }

    /// If they are stacked in a column, rows far down a template may be put in boxes.
    pub(crate) fn mount_all(self, children: &Children, wrap: Option<Wrap>, is_stacked: bool) -> Element {
        self.render(|instance| match children {
            Children::Template(template) => tree::rows(instance, template, wrap, is_stacked),
            Children::Fixed(children) => tree::children(instance, self, children, wrap),
        })
    }
}

fn refuse_link(instance: &Instance) {
    let message = format!(
        "A link in component `{:.120}` is not http, https, mailto or tel, so it is plain text.",
        instance.id()
    );
    instance.view.report(ProblemCode::UnsafeUrl, message);
}
