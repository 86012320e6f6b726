use std::{borrow::Cow, cell::Cell};

use serde_json::Value;

use super::{AgentCall, Call, Expr};
use crate::{
    Bindable, Dynamic, Limits, Locale, Path, Pointer, Problem, ProblemCode, Segment, Surface,
    data::{Start, lookup},
    functions::Outcome,
};

/// Hears what a [`Scope`] does, which is how a renderer learns what each component depends on.
pub trait Observer {
    /// The value at `base` followed by `steps` was read.
    fn read(&self, base: &[Segment], steps: &[Segment]);
    /// A function failed, and gave no value.
    fn failed(&self, problem: Problem);
    /// The agent's answer to a call, or `None` until there is one.
    fn answer(&self, call: AgentCall) -> Option<Value>;
}

/// Resolves values against a surface's data, as seen from one template item.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub(crate) surface: &'a Surface,
    pub(crate) data: &'a Value,
    item: &'a [Segment],
    /// The value that relative paths read, where that need not be in the data model.
    pub(crate) row: Option<&'a Value>,
    observer: Option<&'a dyn Observer>,
    /// Set when something had to do without an answer from the agent.
    is_pending: Option<&'a Cell<bool>>,
    hides_secrets: bool,
    pub(crate) is_activation: bool,
    /// Set inside a format string that came from the data model, which could name itself.
    pub(crate) in_data_format: bool,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(surface: &'a Surface) -> Self {
        Self {
            surface,
            data: surface.data(),
            item: &[],
            row: None,
            observer: None,
            is_pending: None,
            hides_secrets: false,
            is_activation: false,
            in_data_format: false,
        }
    }

    /// Starts relative paths at `item`.
    pub fn within(self, item: &'a Pointer) -> Self {
        Self { item, ..self }
    }

    /// Reads relative paths from `row`, which an event with no context then carries whole.
    pub fn for_row(self, row: Option<&'a Value>) -> Self {
        Self { row, ..self }
    }

    /// Tells `observer` of every read and failure, and asks it for the agent's answers.
    pub fn observed_by(self, observer: &'a dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Reads from `data`, an earlier copy of the model, in place of the model itself.
    pub fn as_of(self, data: &'a Value) -> Self {
        Self { data, ..self }
    }

    /// The value, or `T`'s default if it is missing or means nothing as a `T`.
    pub fn get<T: Bindable>(&self, value: &Dynamic<T>) -> T {
        self.try_get(value).unwrap_or_default()
    }

    /// The value, unless it is missing or means nothing as a `T`.
    pub fn try_get<T: Bindable>(&self, value: &Dynamic<T>) -> Option<T> {
        T::from_json(&self.eval(&value.expr))
    }

    /// The value as JSON, borrowed if it is a literal or a binding, so that a long list is not copied.
    pub fn json<'v, T>(&self, value: &'v Dynamic<T>) -> Cow<'v, Value>
    where
        'a: 'v,
    {
        self.eval(&value.expr)
    }

    /// Where a path leads from here.
    pub fn locate(&self, path: &Path) -> Pointer {
        match self.base(path) {
            [] => path.steps.clone(),
            base => Pointer::from(base).join(&path.steps),
        }
    }

    /// The user's language and time zone.
    pub fn locale(&self) -> &Locale {
        &self.surface.locale
    }

    pub(crate) fn optional<T: Bindable>(&self, value: &Option<Dynamic<T>>) -> Option<T> {
        self.try_get(value.as_ref()?)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.surface.limits
    }

    /// A scope in which what was typed in obscured fields reads as empty.
    pub fn without_secrets(self) -> Self {
        Self { hides_secrets: !self.surface.secrets.is_empty(), ..self }
    }

    /// A scope that hides secrets, and neither reports a read nor asks the agent anything.
    pub(crate) fn discreet(self) -> Self {
        Self { observer: None, is_pending: None, ..self.without_secrets() }
    }

    /// What `resolve` gives, unless it needed an answer that the agent has yet to give.
    pub(crate) fn settled<T>(&self, resolve: impl FnOnce(&Scope) -> T) -> Option<T> {
        let is_pending = Cell::new(false);
        let result = resolve(&Scope { is_pending: Some(&is_pending), ..*self });
        if is_pending.get() { self.wait() } else { Some(result) }
    }

    pub(crate) fn ask(&self, call: AgentCall) -> Option<Value> {
        self.observer.and_then(|observer| observer.answer(call)).or_else(|| self.wait())
    }

    /// The template item's position in its list.
    pub(crate) fn position(&self) -> Option<usize> {
        let (last, list) = self.item.split_last()?;
        match (last, lookup(self.data, list)) {
            (_, Some(Value::Object(entries))) => {
                self.observer.inspect(|observer| observer.read(list, &[]));
                entries.keys().position(|key| Segment::of_key(key) == *last)
            }
            (Segment::Index(index), _) => Some(*index),
            _ => None,
        }
    }

    pub(crate) fn eval<'e>(&self, expr: &'e Expr) -> Cow<'e, Value>
    where
        'a: 'e,
    {
        match expr {
            Expr::Literal(value) => Cow::Borrowed(value),
            Expr::Binding(path) => self.read(path).unwrap_or_default(),
            Expr::Call(call) => {
                Cow::Owned(self.call(call).map(|outcome| self.value_of(outcome)).unwrap_or_default())
            }
            Expr::List(items) => Cow::Owned(items.iter().map(|item| self.eval(item).into_owned()).collect()),
            Expr::Record(fields) => Cow::Owned(
                fields.iter().map(|(key, value)| (key.clone(), self.eval(value).into_owned())).collect(),
            ),
        }
    }

    /// Runs a call, and tells the observer if it fails.
    pub(crate) fn call(&self, call: &Call) -> Option<Outcome> {
        let report = |problem| self.observer.inspect(|observer| observer.failed(problem));
        self.try_call(call).map_err(report).ok()
    }

    pub(crate) fn try_call(&self, call: &Call) -> Result<Outcome, Problem> {
        let failure =
            |why| Problem::new(ProblemCode::ExecutionError, format!("`{}` failed: {why}.", call.name));
        (call.body)(self).map_err(|why| self.surface.attribute(failure(why)))
    }

    pub(crate) fn value_of(&self, outcome: Outcome) -> Value {
        match outcome {
            Outcome::Value(value) => value,
            Outcome::Validity(validity) => {
                validity.into_json(self.surface.spoken.dialect().syntax.tests_give_results)
            }
            Outcome::Effect(_) => Value::Null,
        }
    }

    fn wait<T>(&self) -> Option<T> {
        self.is_pending.inspect(|is_pending| is_pending.set(true));
        None
    }

    fn base(&self, path: &Path) -> &'a [Segment] {
        if let (Start::Nearest, [_, ..], Some(observer)) = (path.start, self.item, self.observer) {
            observer.read(self.item, path.steps.get(..1).unwrap_or_default());
        }
        if path.starts_at_item(|| lookup(self.data, self.item)) { self.item } else { &[] }
    }

    pub(crate) fn read(&self, path: &Path) -> Option<Cow<'a, Value>> {
        if let Some(row) = self.row.filter(|row| path.starts_at_item(|| Some(row))) {
            return lookup(row, &path.steps).map(Cow::Borrowed);
        }
        let base = self.base(path);
        if let Some(observer) = self.observer {
            observer.read(base, &path.steps);
        }
        let value = lookup(lookup(self.data, base)?, &path.steps)?;
        Some(if self.hides_secrets {
            self.surface.redact(value, &self.locate(path))
        } else {
            Cow::Borrowed(value)
        })
    }
}
