use std::borrow::Cow;

use serde_json::Value;

use super::{Call, Expr};
use crate::{
    Bindable, Dynamic, Limits, Path, Pointer, Problem, ProblemCode, Segment, Surface, data::lookup,
    functions::Outcome,
};

/// Hears what a [`Scope`] does, which is how a renderer learns what each component depends on.
pub trait Observer {
    /// The value at `base` followed by `steps` was read.
    fn read(&self, base: &[Segment], steps: &[Segment]);
    /// A function failed, and gave no value.
    fn failed(&self, problem: Problem);
}

/// Resolves values against a surface's data, as seen from one template item.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub(crate) surface: &'a Surface,
    item: &'a [Segment],
    observer: Option<&'a dyn Observer>,
    /// Set inside a format string that came from the data model, which could name itself.
    pub(crate) in_data_format: bool,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(surface: &'a Surface) -> Self {
        Self { surface, item: &[], observer: None, in_data_format: false }
    }

    /// Starts relative paths at `item`.
    pub fn within(self, item: &'a Pointer) -> Self {
        Self { item, ..self }
    }

    /// Tells `observer` of every read and failure.
    pub fn observed_by(self, observer: &'a dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// The value, or `T`'s default if it is missing or means nothing as a `T`.
    pub fn get<T: Bindable>(&self, value: &Dynamic<T>) -> T {
        self.try_get(value).unwrap_or_default()
    }

    /// The value, unless it is missing or means nothing as a `T`.
    pub fn try_get<T: Bindable>(&self, value: &Dynamic<T>) -> Option<T> {
        T::from_json(&self.eval(&value.expr))
    }

    pub(crate) fn optional<T: Bindable>(&self, value: &Option<Dynamic<T>>) -> Option<T> {
        self.try_get(value.as_ref()?)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.surface.limits
    }

    pub(crate) fn eval<'e>(&self, expr: &'e Expr) -> Cow<'e, Value>
    where
        'a: 'e,
    {
        match expr {
            Expr::Literal(value) => Cow::Borrowed(value),
            Expr::Binding(path) => self.read(path).map_or(Cow::Owned(Value::Null), Cow::Borrowed),
            Expr::Call(call) => match self.call(call) {
                Some(Outcome::Value(value)) => Cow::Owned(value),
                _ => Cow::Owned(Value::Null),
            },
            Expr::List(items) => Cow::Owned(items.iter().map(|item| self.eval(item).into_owned()).collect()),
            Expr::Record(fields) => Cow::Owned(
                fields.iter().map(|(key, value)| (key.clone(), self.eval(value).into_owned())).collect(),
            ),
        }
    }

    pub(crate) fn call(&self, call: &Call) -> Option<Outcome> {
        let failure = |why| {
            let problem =
                Problem::new(ProblemCode::ExecutionError, format!("`{}` failed: {why}.", call.name));
            self.observer.inspect(|observer| observer.failed(self.surface.attribute(problem)));
        };
        (call.body)(self).map_err(failure).ok()
    }

    fn read(&self, path: &Path) -> Option<&'a Value> {
        let base = if path.is_relative { self.item } else { &[] };
        if let Some(observer) = self.observer {
            observer.read(base, &path.steps);
        }
        lookup(lookup(self.surface.data(), base)?, &path.steps)
    }
}
