use std::sync::Arc;

use schemars::json_schema;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{common_type, inline_schema};
use crate::{
    Bindable, Dynamic, Problem, Scope,
    compile::{decode_part, note},
};

/// A prop that lists conditions, each with a message for when it fails. Cheap to clone.
///
/// A rule that cannot be used is reported and left out, so that it cannot lock a form for good.
#[derive(Clone, Debug, Default)]
pub struct Checks(Arc<[Rule]>);

#[derive(Debug, Deserialize)]
struct Rule {
    condition: Dynamic<bool>,
    #[serde(default)]
    message: String,
}

impl Checks {
    /// The message of the first rule that fails.
    pub fn failure(&self, scope: &Scope) -> Option<String> {
        let failed = self.0.iter().find(|rule| !holds(&scope.eval(&rule.condition.expr)));
        failed.map(|rule| rule.message.clone())
    }
}

/// A condition bound straight to a field holds once there is something in it.
fn holds(condition: &Value) -> bool {
    bool::from_json(condition).unwrap_or_else(|| !condition.is_null() && condition != "")
}

impl<'de> Deserialize<'de> for Checks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rules = Option::<Vec<Value>>::deserialize(deserializer)?.unwrap_or_default();
        Ok(Self(rules.into_iter().enumerate().filter_map(rule).collect()))
    }
}

fn rule((index, mut written): (usize, Value)) -> Option<Rule> {
    // Some of the specification's prose puts `call` and `args` beside `message`.
    if let Some(flat) = written.as_object_mut().filter(|rule| rule.contains_key("call")) {
        let message = flat.swap_remove("message").map(|message| ("message", message));
        written = message.into_iter().chain([("condition", written)]).collect();
    }
    let unusable =
        |why| note(Problem::invalid(format!("/checks/{index}"), format!("{why}, so the check was left out")));
    decode_part(written, "the check").map_err(unusable).ok()
}

inline_schema!(Checks, json_schema!({ "type": "array", "items": common_type("CheckRule") }));
