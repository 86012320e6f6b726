use std::sync::Arc;

use schemars::json_schema;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::{common_type, inline_schema};
use crate::{
    Bindable, Dynamic, Problem, Scope,
    compile::{decode_part, note, with_context},
    data::field,
    expr::Expr,
};

/// A longer `and` becomes several rules, so that a keystroke need not test a whole form again.
const LONGEST_AND: usize = 16;

/// A prop that lists conditions, each with a message for when it fails. Cheap to clone.
///
/// A rule that cannot be used is reported and left out, so that it cannot lock a form for good.
#[derive(Clone, Debug, Default)]
pub struct Checks(Arc<[Rule]>);

#[derive(Debug, Deserialize)]
struct Rule {
    condition: Dynamic<bool>,
    message: Option<Arc<str>>,
}

/// A check that does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What to tell the user. The agent may have given nothing.
    pub message: String,
    /// Whether it is an error, as opposed to a warning or a hint.
    pub is_blocking: bool,
}

type RunRule<'a> = dyn FnMut(usize, &dyn Fn(&Scope) -> Option<Failure>) -> Option<Failure> + 'a;

/// Only clones are equal.
impl PartialEq for Checks {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Checks {
    /// How many rules there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no rules.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a rule is a call to `function`, which tells what kind of value is wanted.
    pub fn calls(&self, function: &str) -> bool {
        self.0.iter().any(|rule| matches!(&rule.condition.expr, Expr::Call(call) if call.name == function))
    }

    /// The first rule that blocks, or else the first that fails. One that awaits the agent passes.
    pub fn failure(&self, scope: &Scope) -> Option<Failure> {
        self.failure_by(&mut |_, rule| rule(scope))
    }

    /// The same, with `run` given each rule in turn and its index, so that it can keep their results.
    #[doc(hidden)]
    pub fn failure_by(&self, run: &mut RunRule) -> Option<Failure> {
        let mut failures = (self.0.iter().enumerate())
            .filter_map(|(index, rule)| run(index, &|scope| scope.settled(|scope| rule.failure(scope))?));
        let first = failures.next()?;
        Some(if first.is_blocking {
            first
        } else {
            failures.find(|failure| failure.is_blocking).unwrap_or(first)
        })
    }
}

impl Rule {
    fn failure(&self, scope: &Scope) -> Option<Failure> {
        let result = scope.eval(&self.condition.expr);
        if holds(&result) {
            return None;
        }
        let text = |key| result.get(key).and_then(Value::as_str);
        let (own, rules) = (text("message"), self.message.as_deref());
        // A result that the agent put in the model was written for this very case.
        let message = if self.condition.path().is_some() { own.or(rules) } else { rules.or(own) };
        scope.spend(message.map_or(0, str::len))?;
        Some(Failure {
            message: message.unwrap_or_default().into(),
            is_blocking: !matches!(text("severity"), Some("warning" | "info")),
        })
    }
}

/// A condition bound straight to a field holds once there is something in it.
fn holds(condition: &Value) -> bool {
    bool::from_json(condition).unwrap_or_else(|| !condition.is_null() && condition != "")
}

impl<'de> Deserialize<'de> for Checks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rules = match crate::decode::json(deserializer)? {
            Value::Array(rules) => rules,
            Value::Null => Vec::new(),
            _ => return Err(D::Error::custom("expected a list of checks")),
        };
        Ok(Self(rules.into_iter().enumerate().flat_map(rules_of).collect()))
    }
}

fn rules_of((index, mut written): (usize, Value)) -> Vec<Rule> {
    let call_key = with_context(|context| context.syntax.call_key);
    // Some of the specification's prose puts `call` and `args` beside `message`.
    if let Some(flat) = written.as_object_mut().filter(|rule| field(rule, call_key).is_some()) {
        let message = flat.swap_remove("message").map(|message| ("message", message));
        written = message.into_iter().chain([("condition", written)]).collect();
    }
    let unusable =
        |why| note(Problem::invalid(format!("/checks/{index}"), format!("{why}, so the check was left out")));
    let mut surplus = take_surplus(&mut written, call_key).unwrap_or_default().into_iter();
    let Ok(first) = decode_part::<Rule>(written, "the check").map_err(unusable) else {
        return Vec::new();
    };
    let (message, mut rules) = (first.message.clone(), vec![first]);
    while surplus.len() > 0 {
        // Put together by moves, since `json!` would copy the values.
        let args = Value::from_iter([("values", Value::from_iter(surplus.by_ref().take(LONGEST_AND)))]);
        let call = Value::from_iter([(call_key, "and".into()), ("args", args)]);
        match decode_part(call, "the check").map_err(unusable) {
            Ok(condition) => rules.push(Rule { condition, message: message.clone() }),
            Err(()) => return Vec::new(),
        }
    }
    rules
}

/// Cuts the values past the first few off a rule that is an `and`.
fn take_surplus(rule: &mut Value, call_key: &str) -> Option<Vec<Value>> {
    let call =
        rule.get_mut("condition").filter(|call| call.get(call_key).is_some_and(|name| name == "and"))?;
    let values = call.get_mut("args")?.get_mut("values")?.as_array_mut()?;
    (values.len() > LONGEST_AND).then(|| values.split_off(LONGEST_AND))
}

inline_schema!(Checks, json_schema!({ "type": "array", "items": common_type("CheckRule") }));
