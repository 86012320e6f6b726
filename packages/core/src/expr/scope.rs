use std::{borrow::Cow, cell::Cell};

use serde_json::Value;

use super::{AgentCall, Call, Expr};
use crate::{
    Bindable, Dynamic, Limits, Locale, Meter, Path, Pointer, Problem, ProblemCode, Segment, Surface,
    data::{Start, lookup},
    functions::Outcome,
};

/// What it costs to read a value, and to call a function, before any copying.
const READ_STEPS: usize = 8;
const CALL_STEPS: usize = 32;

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
    meter: Option<&'a Meter>,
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
            meter: None,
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

    /// Pays for its work from `meter`, and resolves to nothing once that has run out. Without this, each
    /// value gets a meter of its own.
    #[doc(hidden)]
    pub fn metered(self, meter: &'a Meter) -> Self {
        Self { meter: Some(meter), ..self }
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
        T::from_json(&self.eval_to_copy(&value.expr))
    }

    /// The value as JSON, borrowed if it is a literal or a binding, so that a long list is not copied.
    pub fn json<'v, T>(&self, value: &'v Dynamic<T>) -> Cow<'v, Value>
    where
        'a: 'v,
    {
        let value = self.eval(&value.expr);
        self.spend(value.as_str().map_or(0, str::len)).map(|()| value).unwrap_or_default()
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

    /// What `resolve` gives, unless it took too much work, or needed an answer that the agent has yet to give.
    pub(crate) fn settled<T>(&self, resolve: impl FnOnce(&Scope) -> T) -> Option<T> {
        let is_pending = Cell::new(false);
        let result = self.bounded(|scope| resolve(&Scope { is_pending: Some(&is_pending), ..*scope }))?;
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
                self.spend(entries.len())?;
                let wanted = last.key();
                entries.keys().position(|key| *key == wanted)
            }
            (Segment::Index(index), _) => Some(*index),
            _ => None,
        }
    }

    pub(crate) fn eval<'e>(&self, expr: &'e Expr) -> Cow<'e, Value>
    where
        'a: 'e,
    {
        let value = self.spend(READ_STEPS).and_then(|()| match expr {
            Expr::Literal(value) => Some(Cow::Borrowed(&**value)),
            Expr::Binding(path) => self.read(path),
            Expr::Call(call) => self.call(call).map(|outcome| Cow::Owned(self.value_of(outcome))),
            Expr::List(items) => self
                .bounded(|scope| items.iter().map(|item| scope.copy(item)).collect::<Option<_>>())?
                .map(Cow::Owned),
            Expr::Record(fields) => {
                let field = |scope: &Scope, (key, value): &(String, Expr)| {
                    scope.spend(key.len()).and_then(|()| Some((key.clone(), scope.copy(value)?)))
                };
                self.bounded(|scope| fields.iter().map(|each| field(scope, each)).collect::<Option<_>>())?
                    .map(Cow::Owned)
            }
        });
        value.unwrap_or_default()
    }

    /// A value, paid for in full so that it can be copied or walked.
    pub(crate) fn eval_to_copy<'e>(&self, expr: &'e Expr) -> Cow<'e, Value>
    where
        'a: 'e,
    {
        let value = self.eval(expr);
        self.spend_on(&value).map(|()| value).unwrap_or_default()
    }

    pub(crate) fn spend(&self, steps: usize) -> Option<()> {
        self.meter.map_or(Some(()), |meter| meter.spend(steps))
    }

    pub(crate) fn meter(&self) -> Option<&'a Meter> {
        self.meter
    }

    /// Runs a call, and tells the observer if it fails.
    pub(crate) fn call(&self, call: &Call) -> Option<Outcome> {
        self.bounded(|scope| scope.run(call))?.map_err(|problem| self.report(problem)).ok()
    }

    pub(crate) fn try_call(&self, call: &Call) -> Result<Outcome, Problem> {
        self.bounded(|scope| scope.run(call)).unwrap_or_else(|| Err(self.too_much_work()))
    }

    fn run(&self, call: &Call) -> Result<Outcome, Problem> {
        if self.spend(CALL_STEPS).is_none() {
            return Ok(Outcome::Value(Value::Null));
        }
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

    /// What `work` gives, unless the meter runs out. Whoever made the meter reports that.
    fn bounded<T>(&self, work: impl FnOnce(&Scope) -> T) -> Option<T> {
        let own = Meter::new(self.limits().work.saturating_mul(if self.is_activation { 2 } else { 1 }));
        let meter = self.meter.unwrap_or(&own);
        let result = work(&self.metered(meter));
        if own.left().is_none() {
            self.report(self.too_much_work());
        }
        meter.left().map(|_| result)
    }

    fn too_much_work(&self) -> Problem {
        self.surface.attribute(self.limits().too_much_work(if self.is_activation {
            "an action"
        } else {
            "a value"
        }))
    }

    fn report(&self, problem: Problem) {
        self.observer.inspect(|observer| observer.failed(problem));
    }

    fn copy(&self, expr: &Expr) -> Option<Value> {
        let value = self.eval_to_copy(expr);
        self.spend(0).map(|()| value.into_owned())
    }

    pub(crate) fn spend_on(&self, value: &Value) -> Option<()> {
        self.meter.map_or(Some(()), |meter| meter.spend_on(value))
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
        self.spend(self.item.iter().chain(&*path.steps).map(|step| 2 + step.bytes() / 8).sum())?;
        let base = self.base(path);
        if let Some(observer) = self.observer {
            observer.read(base, &path.steps);
        }
        let value = lookup(lookup(self.data, base)?, &path.steps)?;
        match self
            .hides_secrets
            .then(|| self.locate(path))
            .filter(|pointer| self.surface.has_secret_in(pointer))
        {
            Some(pointer) => self.spend_on(value).map(|()| self.surface.redact(value, &pointer)),
            None => Some(Cow::Borrowed(value)),
        }
    }
}
