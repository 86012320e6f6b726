use std::sync::Arc;

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Map, Value};

use super::{common_type, inline_schema};
use crate::{
    Effect, Scope,
    compile::decode_part,
    expr::{Call, Expr},
    functions::Outcome,
    wire::Version,
};

/// A prop that says what happens when the user activates a component: an event for the agent, or
/// a local function call. Cheap to clone.
#[derive(Clone, Debug)]
pub struct ActionSpec(Arc<Kind>);

#[derive(Debug)]
enum Kind {
    Event { name: String, context: Expr },
    Local(Call),
}

impl ActionSpec {
    /// Carries the action out against the data as it is now. `timestamp` is the time in ISO 8601.
    pub fn activate(&self, scope: &Scope, component_id: &str, timestamp: String) -> Option<Effect> {
        match &*self.0 {
            Kind::Local(call) => match scope.call(call)? {
                Outcome::Effect(effect) => Some(effect),
                Outcome::Value(_) => None,
            },
            Kind::Event { name, context } => Some(Effect::Send(ActionEvent {
                name: name.clone(),
                surface_id: scope.surface.id().to_string(),
                source_component_id: component_id.into(),
                timestamp,
                context: scope.eval(context).into_owned(),
                version: scope.surface.version,
            })),
        }
    }
}

impl<'de> Deserialize<'de> for ActionSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let kind = action(Value::deserialize(deserializer)?).map_err(D::Error::custom)?;
        Ok(Self(Arc::new(kind)))
    }
}

fn action(mut value: Value) -> Result<Kind, String> {
    #[derive(Deserialize)]
    struct Event {
        name: String,
        context: Option<Map<String, Value>>,
    }

    let mut take = |key: &str| value.get_mut(key).map(Value::take).filter(|part| !part.is_null());
    match (take("event"), take("functionCall")) {
        (Some(event), None) => {
            let Event { name, context } = decode_part(event, "the event")?;
            Ok(Kind::Event { name, context: Expr::record(context.unwrap_or_default())? })
        }
        (None, Some(Value::Object(call))) => Call::compile(call).map(Kind::Local),
        _ => Err("expected an object with either `event` or `functionCall`".into()),
    }
}

inline_schema!(ActionSpec, common_type("Action"));

/// What the user did, for the agent.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct ActionEvent {
    /// The name that the agent gave the event.
    pub name: String,
    /// The surface it happened on.
    pub surface_id: String,
    /// The component that was activated.
    pub source_component_id: String,
    /// When it happened, in ISO 8601.
    pub timestamp: String,
    /// An object of the values the agent asked for, as they were at that moment.
    pub context: Value,
    version: Version,
}

impl ActionEvent {
    /// The `action` message to send to the agent.
    pub fn to_message(&self) -> Value {
        self.version.raise_action(self)
    }
}

/// Leaves out the context, which may hold a password, because debug output ends up in logs.
impl std::fmt::Debug for ActionEvent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ActionEvent")
            .field("name", &self.name)
            .field("surface_id", &self.surface_id)
            .field("source_component_id", &self.source_component_id)
            .finish_non_exhaustive()
    }
}
