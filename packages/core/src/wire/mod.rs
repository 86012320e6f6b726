//! The edge where protocol versions end: messages are lowered into operations that have no
//! version, and replies are raised into the envelope that their surface speaks.

mod fields;
mod v0_9;

use serde_json::{Map, Value};

use crate::{ActionEvent, Pointer, Problem, Theme, problem::quoted};
use fields::Fields;

pub(crate) const VERSION_KEY: &str = "version";
pub(crate) const SURFACE_KEY: &str = "surfaceId";
const BATCH_KEY: &str = "messages";

/// A protocol version, spelt as the agent spelt it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Version(&'static str);

impl Default for Version {
    fn default() -> Self {
        Self("v0.9")
    }
}

impl Version {
    fn parse(value: &Value) -> Option<Self> {
        v0_9::VERSIONS.into_iter().find(|known| value == known).map(Self)
    }

    pub fn basic_catalog_id(self) -> &'static str {
        v0_9::BASIC_CATALOG_IDS[0]
    }

    pub fn raise_action(self, action: &ActionEvent) -> Value {
        v0_9::raise_action(self.0, action)
    }

    pub fn raise_error(self, problem: &Problem) -> Value {
        v0_9::raise_error(self.0, problem)
    }
}

pub(crate) struct Message {
    pub surface_id: String,
    pub version: Option<Version>,
    pub operation: Operation,
}

pub(crate) enum Operation {
    Create(Opening),
    Components(Vec<Value>),
    /// Sets a value, or removes it given `None`.
    Data {
        pointer: Pointer,
        value: Option<Value>,
    },
    Delete,
}

pub(crate) struct Opening {
    pub catalog_id: Option<String>,
    pub theme: Theme,
}

/// Lowers a message, adding to `problems` both what refuses it and what is merely ignored.
pub(crate) fn lower(message: Value, problems: &mut Vec<Problem>) -> Option<Message> {
    let (version, kind, body) =
        open_envelope(message, problems).map_err(|problem| problems.push(problem)).ok()?;
    let mut body = Fields::new(body, &kind).map_err(|problem| problems.push(problem)).ok()?;
    let surface_id: String = body.required(SURFACE_KEY).map_err(|problem| problems.push(problem)).ok()?;

    let operation = v0_9::lower(&kind, &mut body, problems).map_err(|problem| problems.push(problem)).ok();
    if operation.is_some() {
        problems.extend(body.unknown());
    }
    for problem in problems {
        *problem = problem.clone().on(&surface_id, version.unwrap_or_default());
    }
    Some(Message { surface_id, version, operation: operation? })
}

fn open_envelope(
    message: Value,
    problems: &mut Vec<Problem>,
) -> Result<(Option<Version>, String, Value), Problem> {
    let Value::Object(mut envelope) = message else {
        return Err(Problem::invalid("", "A message must be a JSON object."));
    };
    let version = version_of(&envelope)?;
    let mut kinds = envelope.keys().filter(|key| is_message_key(key));
    let (Some(kind), None) = (kinds.next().cloned(), kinds.next()) else {
        let keys = v0_9::MESSAGE_KEYS.join(", ");
        return Err(Problem::invalid("", format!("A message must have exactly one of the keys {keys}.")));
    };
    let body = envelope.swap_remove(&kind).unwrap_or_default();
    let unknown = envelope.keys().filter(|key| *key != VERSION_KEY);
    problems.extend(
        unknown.map(|key| {
            Problem::invalid("", format!("A message takes no {}, so it was ignored.", quoted(key)))
        }),
    );
    Ok((version, kind, body))
}

fn version_of(envelope: &Map<String, Value>) -> Result<Option<Version>, Problem> {
    let Some(written) = envelope.get(VERSION_KEY).filter(|version| !version.is_null()) else {
        return Ok(None);
    };
    Version::parse(written).map(Some).ok_or_else(|| {
        let known = v0_9::VERSIONS.join(" or ");
        Problem::invalid(
            "",
            format!("The version {} is not supported; use {known}.", quoted(&written.to_string())),
        )
    })
}

/// The messages in an array or in `{"messages": […]}`, or else the value as the only one.
pub(crate) fn unbatch(mut batch: Value) -> Vec<Value> {
    if let Some(messages) = batch.get_mut(BATCH_KEY).filter(|messages| messages.is_array()) {
        batch = messages.take();
    }
    match batch {
        Value::Array(messages) => messages,
        message => vec![message],
    }
}

pub(crate) fn is_message_key(key: &str) -> bool {
    v0_9::MESSAGE_KEYS.contains(&key)
}

pub(crate) fn is_basic_catalog(id: &str) -> bool {
    v0_9::BASIC_CATALOG_IDS.contains(&id)
}

/// Whether an object that starts with this key and value is surely A2UI.
pub(crate) fn announces_message(key: &str, value: &Value) -> bool {
    key == VERSION_KEY && Version::parse(value).is_some()
}

/// Whether a value with no message key was still meant as a message.
pub(crate) fn is_bare_envelope(value: &Value) -> bool {
    let first = value.as_object().and_then(|fields| fields.iter().next());
    first.is_some_and(|(key, version)| announces_message(key, version)) && value.get(BATCH_KEY).is_none()
}

/// Whether `letters`, the start of an object less its punctuation, could be the start of a message.
pub(crate) fn could_open_message(letters: &str) -> bool {
    let versions = v0_9::VERSIONS.iter().map(|version| format!("{VERSION_KEY}{version}"));
    let keys = v0_9::MESSAGE_KEYS.into_iter().chain([BATCH_KEY]).map(String::from);
    versions.chain(keys).any(|opening| opening.starts_with(letters))
}

/// What has arrived of a message while one of its fields is still being read.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub envelope: &'a Map<String, Value>,
    pub kind: &'a str,
    pub body: &'a Map<String, Value>,
    pub field: &'a str,
}

impl<'a> Head<'a> {
    /// The surface that the items of the open field are components of, if the message is sound so far.
    pub fn surface_for_components(self) -> Option<&'a str> {
        let is_sound =
            version_of(self.envelope).is_ok() && !self.envelope.keys().any(|key| is_message_key(key));
        self.surface_id().filter(|_| is_sound && (self.kind, self.field) == v0_9::COMPONENT_LIST)
    }

    pub fn attribute(self, problem: Problem) -> Problem {
        match self.surface_id() {
            Some(id) => problem.on(id, version_of(self.envelope).ok().flatten().unwrap_or_default()),
            None => problem,
        }
    }

    fn surface_id(self) -> Option<&'a str> {
        self.body.get(SURFACE_KEY)?.as_str()
    }
}
