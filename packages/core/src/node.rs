use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    Bindable, Dynamic, Id, Pointer, Problem, Surface, Template,
    catalog::{AnyProps, ComponentType},
    compile::{Context, decode, note},
    data::take,
    problem::quoted,
    read::Place,
    wire::{Component, Origins},
};

/// A component as it arrived: parsed once, and shared by every place that shows it.
pub struct Node {
    id: Id,
    /// `None` if the component was unknown or invalid.
    typed: Option<Typed>,
    weight: Option<f64>,
    accessibility: Option<Box<Accessibility>>,
    inputs: Box<[Dynamic<Value>]>,
    pub(crate) references: Box<[Reference]>,
    /// Values for paths that have none.
    pub(crate) seeds: Box<[(Pointer, Value)]>,
    pub(crate) source: Source,
}

/// What a node came from.
#[derive(Clone)]
pub(crate) struct Source {
    /// Its JSON, for snapshots and for recognising an identical resend.
    pub text: Box<str>,
    pub place: Place,
    /// Roughly the memory that the node takes.
    pub bytes: usize,
}

struct Typed {
    component: Arc<ComponentType>,
    catalog_index: usize,
    props: AnyProps,
}

/// A use of another component.
pub(crate) enum Reference {
    One(Id),
    Repeated(Template),
}

impl Reference {
    pub fn id(&self) -> &Id {
        match self {
            Self::One(id) | Self::Repeated(Template { component: id, .. }) => id,
        }
    }
}

/// What assistive technology says about a component.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Accessibility {
    /// A short name.
    pub label: Option<Dynamic<String>>,
    /// Further detail, such as instructions.
    pub description: Option<Dynamic<String>>,
    /// How changes to it are announced.
    pub live: Option<Liveness>,
    /// Whether assistive technology and the keyboard skip it.
    pub hidden: Option<Dynamic<bool>>,
}

/// How urgently a screen reader announces changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Liveness {
    /// Not at all.
    Off,
    /// At the next pause.
    Polite,
    /// At once.
    Assertive,
}

impl Node {
    /// The component's id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The name of its type, unless the component was unknown or invalid.
    pub fn type_name(&self) -> Option<&str> {
        self.component_type().map(|component| &*component.name)
    }

    /// Which of the [combined](crate::Catalog::and) catalogs its type is from, counting from 0.
    #[doc(hidden)]
    pub fn catalog_index(&self) -> usize {
        self.typed.as_ref().map_or(0, |typed| typed.catalog_index)
    }

    /// Whether its catalog limits what may be around it or inside it.
    #[doc(hidden)]
    pub fn is_constrained(&self) -> bool {
        self.component_type()
            .is_some_and(|component| component.parents.is_some() || component.children.is_some())
    }

    /// Whether its children stand in its parent's element, since it has none of its own.
    pub(crate) fn is_transparent(&self) -> bool {
        self.type_name() == Some("Show")
    }

    pub(crate) fn component_type(&self) -> Option<&ComponentType> {
        self.typed.as_ref().map(|typed| &*typed.component)
    }

    /// Its props, if they are a `P`.
    pub fn props<P: 'static>(&self) -> Option<&P> {
        self.typed.as_ref()?.props.downcast_ref()
    }

    /// Its share of the space in a Row or Column.
    pub fn weight(&self) -> Option<f64> {
        self.weight
    }

    /// Its accessibility attributes.
    pub fn accessibility(&self) -> Option<&Accessibility> {
        self.accessibility.as_deref()
    }

    /// Its [`TwoWay`](crate::TwoWay) props.
    pub fn inputs(&self) -> &[Dynamic<Value>] {
        &self.inputs
    }

    /// The id of each child, or `None` for each template.
    pub fn children(&self) -> impl Iterator<Item = Option<&Id>> {
        self.references.iter().map(|reference| matches!(reference, Reference::One(_)).then(|| reference.id()))
    }

    /// The [steps](crate::Meter) that showing it costs, before any value is resolved.
    #[doc(hidden)]
    pub fn steps(&self) -> usize {
        self.source.text.len() / 8
    }

    /// Whether it names no other component.
    #[doc(hidden)]
    pub fn is_leaf(&self) -> bool {
        self.references.is_empty()
    }

    /// Always gives a node, so that an invalid component is told apart from one yet to arrive.
    pub(crate) fn compile(
        id: Id,
        fields: Map<String, Value>,
        source: Source,
        surface: &Surface,
    ) -> (Self, Vec<Problem>) {
        let mut node = Self {
            id,
            typed: None,
            weight: None,
            accessibility: None,
            inputs: Box::default(),
            references: Box::default(),
            seeds: Box::default(),
            source,
        };
        let (origins, context) = surface.context().run(|| {
            let component = (surface.spoken.dialect().lower_component)(fields).map_err(note).ok()?;
            Some(node.fill(component, surface))
        });

        let Context { mut references, inputs, mut problems, .. } = context;
        // A reference that only the context still holds came from an attempt that serde gave up.
        references.retain(|reference| Arc::strong_count(reference.id()) > 1);
        (node.references, node.inputs) = (references.into(), inputs.into());
        for problem in &mut problems {
            problem.message =
                format!("Component {}: {}.", quoted(&node.id), problem.message.trim_end_matches('.'));
            origins.iter().for_each(|origins| origins.restore(problem));
        }
        (node, problems)
    }

    fn fill(&mut self, component: Component, surface: &Surface) -> Origins {
        let Component { mut fields, catalog_id, seeds, origins } = component;
        self.seeds = seeds.into();
        take(&mut fields, "id");
        self.weight = take(&mut fields, "weight").and_then(weight);
        self.accessibility = take(&mut fields, "accessibility").and_then(accessibility);
        self.typed = typed(fields, catalog_id, surface).map_err(note).ok();
        origins
    }
}

fn typed(
    mut fields: Map<String, Value>,
    catalog_id: Option<String>,
    surface: &Surface,
) -> Result<Typed, Problem> {
    let Some(Value::String(name)) = take(&mut fields, "component") else {
        return Err(Problem::invalid(
            "/component",
            "`component` must be the name of a type, such as \"Text\"",
        ));
    };
    let catalog = &surface.catalog;
    let choice = catalog_id.map_or(Ok(surface.choice), |id| catalog.choose_for(&id, surface.spoken))?;
    let Some((catalog_index, component)) = catalog.find_component(choice, &name) else {
        let known = catalog.component_names(choice).collect::<Vec<_>>().join(", ");
        return Err(Problem::invalid(
            "/component",
            format!("there is no type {}; use one of {known}", quoted(&name)),
        ));
    };
    // Models bound to a strict schema write null for every prop they leave out.
    fields.retain(|_, value| !value.is_null());
    let mut unknown = Vec::new();
    let props = (component.decode)(fields.into(), &mut unknown)?;
    note_unknown(unknown, "", &name);
    Ok(Typed { component: component.clone(), catalog_index, props })
}

fn weight(value: Value) -> Option<f64> {
    let weight = f64::from_json(&value);
    if weight.is_none() {
        note(Problem::invalid("/weight", "`weight` must be a number, so it was ignored"));
    }
    weight.filter(|weight| *weight > 0.0)
}

fn accessibility(value: Value) -> Option<Box<Accessibility>> {
    let mut unknown = Vec::new();
    let attributes = decode(value, &mut unknown).map_err(|problem| note(problem.under("/accessibility")));
    note_unknown(unknown, "/accessibility", "`accessibility`");
    attributes.ok()
}

fn note_unknown(pointers: Vec<String>, prefix: &str, owner: &str) {
    for pointer in pointers {
        let message =
            format!("{owner} has no prop {}, so it was ignored", quoted(pointer.trim_start_matches('/')));
        note(Problem::invalid(pointer, message).under(prefix));
    }
}
