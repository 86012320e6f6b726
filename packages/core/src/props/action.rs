use std::sync::Arc;

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Map, Value};

use super::{common_type, inline_schema};
use crate::{
    Dynamic, Effect, Scope, Submission, Surface,
    compile::decode_part,
    data,
    expr::{Call, Caller, Expr},
    functions::Outcome,
    wire::{self, Spoken},
};

/// A prop that says what happens when the user activates a component: an event for the agent, or
/// a local function call. Cheap to clone.
#[derive(Clone, Debug)]
pub struct ActionSpec(Arc<Kind>);

#[derive(Debug)]
enum Kind {
    Event {
        name: String,
        context: Expr,
        user_message: Option<Dynamic<String>>,
        source: Option<String>,
    },
    Local(Call),
    #[cfg(feature = "json-render")]
    Steps(Vec<ActionSpec>),
}

impl ActionSpec {
    /// Whether it is for the agent, as opposed to a local function call.
    pub fn is_event(&self) -> bool {
        self.steps().iter().any(|step| matches!(*step.0, Kind::Event { .. }))
    }

    /// What to [activate](Self::activate), in order: the action itself, unless a json-render spec bound
    /// several to one event. Each must see what those before it wrote.
    pub fn steps(&self) -> &[Self] {
        match &*self.0 {
            #[cfg(feature = "json-render")]
            Kind::Steps(steps) => steps,
            _ => std::slice::from_ref(self),
        }
    }

    /// Carries the action out against the scope's data. `timestamp` is the time in ISO 8601.
    ///
    /// It gives nothing while it lacks an [answer](crate::Observer::answer) from the agent.
    pub fn activate(&self, scope: &Scope, component_id: &str, timestamp: String) -> Option<Effect> {
        let mut scope = *scope;
        scope.is_activation = true;
        scope.settled(|scope| match &*self.0 {
            Kind::Local(call) => match scope.call(call)? {
                Outcome::Effect(effect) => Some(effect),
                _ => None,
            },
            #[cfg(feature = "json-render")]
            Kind::Steps(_) => None,
            Kind::Event { name, context, user_message, source } => {
                Some(Effect::Send(Box::new(ActionEvent {
                    name: name.clone(),
                    surface_id: scope.surface.id().to_string(),
                    source_component_id: source.as_deref().unwrap_or(component_id).into(),
                    timestamp,
                    context: match (scope.row, context) {
                        (Some(row), Expr::Record(fields)) if fields.is_empty() => match row {
                            Value::Object(_) => row.clone(),
                            _ => serde_json::json!({ "row": row }),
                        },
                        _ => scope.eval(context).into_owned(),
                    },
                    // It is shown in the conversation, and so kept in transcripts.
                    user_message: scope.without_secrets().optional(user_message),
                    shareable_context: (!scope.surface.secrets.is_empty())
                        .then(|| scope.discreet().eval(context).into_owned()),
                    is_typed: false,
                    data_model: scope.surface.settings.sends_data.then(|| scope.data.clone().into()),
                    spoken: scope.surface.spoken,
                })))
            }
        })?
    }
}

impl<'de> Deserialize<'de> for ActionSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let kind = action(crate::decode::json(deserializer)?).map_err(D::Error::custom)?;
        Ok(Self(Arc::new(kind)))
    }
}

fn action(mut value: Value) -> Result<Kind, String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Event {
        name: String,
        context: Option<Map<String, Value>>,
        user_message: Option<Dynamic<String>>,
        /// For lowering, where the component is only a part of what the agent named.
        #[serde(rename = "@source")]
        source: Option<String>,
    }

    let mut take = |key: &str| data::take(value.as_object_mut()?, key);
    #[cfg(feature = "json-render")]
    if let Some(Value::Array(steps)) = take("@steps") {
        // Each may copy the whole data model, and all run on one click.
        const MOST: usize = 32;
        if steps.len() > MOST {
            return Err(format!("an event can have at most {MOST} actions"));
        }
        let steps = steps.into_iter().map(|step| Ok(ActionSpec(action(step)?.into())));
        return steps.collect::<Result<_, _>>().map(Kind::Steps);
    }
    match (take("event"), take("functionCall")) {
        (Some(event), None) => {
            let Event { name, context, user_message, source } = decode_part(event, "the event")?;
            Ok(Kind::Event {
                name,
                context: Expr::record(context.unwrap_or_default())?,
                user_message,
                source,
            })
        }
        (None, Some(Value::Object(call))) => Call::compile(call, Caller::Action).map(Kind::Local),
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
    /// What to show in the conversation as the user's words, if the agent gave any.
    pub user_message: Option<String>,
    /// The context less any secrets, if there could be some.
    shareable_context: Option<Value>,
    is_typed: bool,
    data_model: Option<Box<Value>>,
    spoken: Spoken,
}

impl ActionEvent {
    /// An event named `message`, by which a component says `text` in the user's place.
    pub fn typed(surface: &Surface, component_id: &str, text: &str, timestamp: String) -> Self {
        Self {
            name: "message".into(),
            surface_id: surface.id().to_string(),
            source_component_id: component_id.into(),
            timestamp,
            context: serde_json::json!({ "text": text }),
            user_message: Some(text.into()),
            shareable_context: None,
            is_typed: true,
            data_model: None,
            spoken: surface.spoken,
        }
    }

    /// Whether its [`user_message`](Self::user_message) is meant to be sent as if the user had typed it.
    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// The action less text from obscured fields: for a transcript, a model or a log.
    pub fn shareable(&self) -> Submission {
        Submission {
            name: self.name.clone(),
            surface_id: self.surface_id.clone(),
            source_component_id: self.source_component_id.clone(),
            timestamp: self.timestamp.clone(),
            context: self.shareable_context.as_ref().unwrap_or(&self.context).clone(),
        }
    }

    /// The `action` message to send to the agent.
    pub fn to_message(&self) -> Value {
        self.spoken.action(self)
    }

    /// What to send beside the message, as the transport's metadata: this surface's data model if
    /// it was created with `sendDataModel`, and otherwise nothing.
    pub fn metadata(&self) -> Map<String, Value> {
        wire::data_sync(self.data_model.clone().map(|data| (self.spoken, &*self.surface_id, *data)))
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
