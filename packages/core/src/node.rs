use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    Bindable, Catalog, Dynamic, Id, Limits, Problem, Template,
    catalog::AnyProps,
    compile::{Context, decode, note},
    problem::quoted,
};

/// A component as it arrived: parsed once, and shared by every place that shows it.
pub struct Node {
    id: Id,
    /// The type's name and its props, or `None` if the component was unknown or invalid.
    typed: Option<(Arc<str>, AnyProps)>,
    weight: Option<f64>,
    accessibility: Option<Box<Accessibility>>,
    inputs: Vec<Dynamic<Value>>,
    pub(crate) references: Vec<Reference>,
    /// The JSON it came from, by which an identical resend is recognised.
    pub(crate) source: String,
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
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Accessibility {
    /// A short name.
    pub label: Option<Dynamic<String>>,
    /// Further detail, such as instructions.
    pub description: Option<Dynamic<String>>,
}

impl Node {
    /// The component's id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The name of its type, unless the component was unknown or invalid.
    pub fn type_name(&self) -> Option<&str> {
        self.typed.as_ref().map(|(name, _)| &**name)
    }

    /// Its props, if they are a `P`.
    pub fn props<P: 'static>(&self) -> Option<&P> {
        self.typed.as_ref()?.1.downcast_ref()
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

    /// Whether it names no other component.
    pub fn is_leaf(&self) -> bool {
        self.references.is_empty()
    }

    /// Always gives a node, so that an invalid component is told apart from one yet to arrive.
    pub(crate) fn compile(
        id: Id,
        mut fields: Map<String, Value>,
        source: String,
        catalog: &Catalog,
        limits: Limits,
    ) -> (Self, Vec<Problem>) {
        // Models bound to a strict schema write null for every prop they leave out.
        fields.retain(|key, value| !value.is_null() && key != "id");
        let ((weight, accessibility, typed), context) =
            Context::new(catalog.functions.clone(), limits).run(|| {
                let weight = fields.swap_remove("weight").and_then(weight);
                let accessibility = fields.swap_remove("accessibility").and_then(accessibility);
                (weight, accessibility, typed(fields, catalog).map_err(note).ok())
            });

        let Context { mut references, inputs, mut problems, .. } = context;
        // A reference that only the context still holds came from an attempt that serde gave up.
        references.retain(|reference| Arc::strong_count(reference.id()) > 1);
        for problem in &mut problems {
            problem.message =
                format!("Component {}: {}.", quoted(&id), problem.message.trim_end_matches('.'));
        }
        (Self { id, typed, weight, accessibility, inputs, references, source }, problems)
    }
}

fn typed(mut fields: Map<String, Value>, catalog: &Catalog) -> Result<(Arc<str>, AnyProps), Problem> {
    let Some(Value::String(name)) = fields.swap_remove("component") else {
        return Err(Problem::invalid(
            "/component",
            "`component` must be the name of a type, such as \"Text\"",
        ));
    };
    let Some(component) = catalog.component_type(&name) else {
        let known = catalog.components().collect::<Vec<_>>().join(", ");
        return Err(Problem::invalid(
            "/component",
            format!("there is no type {}; use one of {known}", quoted(&name)),
        ));
    };
    let mut unknown = Vec::new();
    let props = (component.decode)(fields.into(), &mut unknown)?;
    note_unknown(unknown, "", &name);
    Ok((component.name.clone(), props))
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
