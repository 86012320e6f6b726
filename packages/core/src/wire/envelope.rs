//! Recognises messages, and works out which version each one speaks.

use serde_json::{Map, Value};

use super::{Fields, Message, Operation, Spoken, Version};
use crate::{
    Problem,
    data::{field, take},
    problem::quoted,
};

pub(crate) const VERSION_KEY: &str = "version";
pub(crate) const SURFACE_KEY: &str = "surfaceId";
pub(crate) const COMPONENTS_KEY: &str = "components";
pub(crate) const COMPONENT_CATALOG_KEY: &str = "@catalogId";
#[cfg(feature = "validate")]
pub(crate) const DELETE_KEY: &str = "deleteSurface";
const BATCH_KEY: &str = "messages";
/// Each problem has a copy of its surface's id.
const LONGEST_SURFACE_ID: usize = 1_000;
/// How many problems with the shape of one message are listed.
pub(super) const MOST_PROBLEMS: usize = 100;

/// Gives the version of a surface that exists.
pub(crate) type SpokenBy<'a> = &'a dyn Fn(&str) -> Option<Spoken>;

/// Lowers a message, adding to `problems` both what refuses it and what is merely ignored.
pub(crate) fn lower(message: Value, spoken_by: SpokenBy, problems: &mut Vec<Problem>) -> Option<Message> {
    let Value::Object(envelope) = message else {
        problems.push(Problem::invalid("", "A message must be a JSON object."));
        return None;
    };
    let (spoken, surface_id) = identify(&envelope, spoken_by);
    let surface_id = surface_id.map(String::from);
    let surface_speaks = surface_id.as_deref().and_then(spoken_by);
    let operation =
        open(envelope, spoken, surface_speaks, problems).map_err(|problem| problems.push(problem));
    for problem in problems {
        problem.surface_id.clone_from(&surface_id);
        problem.spoken = spoken;
    }
    Some(Message { surface_id, spoken, operation: operation.ok()? })
}

/// The version that a message speaks, and the surface that it names.
pub(crate) fn identify<'a>(
    envelope: &'a Map<String, Value>,
    spoken_by: SpokenBy,
) -> (Spoken, Option<&'a str>) {
    let (kind, body) = envelope.iter().find(|(key, _)| is_message_key(key)).unzip();
    let text = |key: &str| field(body?.as_object()?, key)?.as_str();
    let kind = kind.map_or("", String::as_str);
    let knows_kind = |spoken: &Spoken| spoken.dialect().message_keys.contains(&kind);
    let has_catalog = |spoken: &Spoken| {
        text("catalogId").is_some_and(|id| spoken.dialect().basic_catalog_ids.contains(&id))
    };
    let candidates =
        || [Version::V0_8, Version::V0_9, Version::V1_0].into_iter().map(Spoken::from).filter(knows_kind);

    let spoken =
        (field(envelope, VERSION_KEY).and_then(Value::as_str).and_then(Spoken::parse).filter(knows_kind))
            .or_else(|| spoken_by(text(SURFACE_KEY)?).filter(knows_kind))
            .or_else(|| candidates().find(has_catalog))
            .or_else(|| candidates().next());
    (spoken.unwrap_or_default(), text(SURFACE_KEY).filter(|id| id.len() <= LONGEST_SURFACE_ID))
}

fn open(
    mut envelope: Map<String, Value>,
    spoken: Spoken,
    surface_speaks: Option<Spoken>,
    problems: &mut Vec<Problem>,
) -> Result<Operation, Problem> {
    if let Some(written) = take(&mut envelope, VERSION_KEY)
        && written.as_str().and_then(Spoken::parse).is_none()
    {
        let version = quoted(&written.to_string());
        return Err(Problem::invalid(
            "",
            format!("The version {version} is not supported; use \"v0.9\", \"v0.9.1\" or \"1.0\"."),
        ));
    }
    let kind = only_kind(&envelope, spoken)?;
    let mut body = Fields::new(take(&mut envelope, kind).unwrap_or_default(), kind)?;
    let has_surface = match body.optional::<String>(SURFACE_KEY)? {
        Some(id) if id.len() > LONGEST_SURFACE_ID => {
            return Err(Problem::invalid(
                "/surfaceId",
                format!("`surfaceId` may have at most {LONGEST_SURFACE_ID} bytes."),
            ));
        }
        id => id.is_some(),
    };
    let operation = (spoken.dialect().lower)(kind, &mut body, problems)?;

    match (&operation, surface_speaks) {
        (Operation::Call { .. } | Operation::Answer { .. }, _) => {}
        _ if !has_surface => return Err(body.missing(SURFACE_KEY)),
        (Operation::Create { .. } | Operation::Delete, _) => {}
        (_, Some(other)) if !other.version.mixes_with(spoken.version) => {
            let message =
                format!("This message is {}, but its surface speaks {}.", spoken.version, other.version);
            return Err(Problem::invalid("", message));
        }
        _ => {}
    }
    let ignored = |key: &String| {
        Problem::invalid("", format!("A message takes no {}, so it was ignored.", quoted(key)))
    };
    let others = envelope.keys().filter(|key| *key != kind && *key != VERSION_KEY);
    problems.extend(others.map(ignored).chain(body.unknown()).take(MOST_PROBLEMS));
    Ok(operation)
}

pub(crate) fn only_kind(envelope: &Map<String, Value>, spoken: Spoken) -> Result<&'static str, Problem> {
    let mut kinds = envelope.keys().filter_map(|key| message_keys().find(|known| known == key));
    match (kinds.next(), kinds.next()) {
        (Some(kind), None) => Ok(kind),
        _ => {
            let keys = spoken.dialect().message_keys.join(", ");
            Err(Problem::invalid("", format!("A message must have exactly one of the keys {keys}.")))
        }
    }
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

/// How many fields a message and its body have.
pub(crate) fn size(message: &Value) -> usize {
    let fields = message.as_object().into_iter().flat_map(Map::values);
    fields.map(|field| 1 + field.as_object().map_or(0, Map::len)).sum()
}

/// The surface that a message names.
pub(crate) fn surface_of(message: &Value) -> Option<&str> {
    identify(message.as_object()?, &|_| None).1
}

fn message_keys() -> impl Iterator<Item = &'static str> {
    [Version::V1_0, Version::V0_8].into_iter().flat_map(|version| version.dialect().message_keys).copied()
}

pub(crate) fn is_message_key(key: &str) -> bool {
    message_keys().any(|known| known == key)
}

pub(crate) fn is_basic_catalog(id: &str) -> bool {
    Version::ALL.iter().any(|version| version.dialect().basic_catalog_ids.contains(&id))
}

/// Whether an object that starts with this key and value is surely A2UI. Many things are at "1.0".
pub(crate) fn announces_message(key: &str, value: &Value) -> bool {
    key == VERSION_KEY
        && value.as_str().is_some_and(|text| text.starts_with('v') && Spoken::parse(text).is_some())
}

/// Whether an object with these fields, and `next_key` after them, is a json-render spec or patch.
#[cfg(not(feature = "json-render"))]
pub(crate) fn is_spec(_fields: &Map<String, Value>, _next_key: &str) -> bool {
    false
}

/// Whether a value with no message key was still meant as a message.
pub(crate) fn is_bare_envelope(value: &Value) -> bool {
    let first = value.as_object().and_then(|fields| fields.iter().next());
    first.is_some_and(|(key, version)| announces_message(key, version)) && value.get(BATCH_KEY).is_none()
}

/// Whether `letters`, the start of an object less its punctuation, could be the start of a message.
pub(crate) fn could_open_message(letters: &str) -> bool {
    let versions =
        Spoken::all().map(|spoken| format!("{VERSION_KEY}{},", spoken.spelling)).chain([String::new()]);
    let mut openings =
        versions.flat_map(|version| message_keys().chain([BATCH_KEY]).map(move |key| version.clone() + key));
    #[cfg(feature = "json-render")]
    if super::json_render::could_open(letters) {
        return true;
    }
    openings.any(|opening| opening.starts_with(letters))
}

/// What has arrived of a message while one of its fields is still being read.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub envelope: &'a Map<String, Value>,
    pub kind: &'a str,
    pub body: &'a Map<String, Value>,
    pub field: &'a str,
}

impl Head<'_> {
    /// The message as if it ended here, if the open field is a list of components for a known surface.
    pub fn so_far(self) -> Option<Value> {
        (self.field == COMPONENTS_KEY && self.body.contains_key(SURFACE_KEY)).then(|| {
            with(self.envelope, self.kind, with(self.body, COMPONENTS_KEY, Value::Array(Vec::new())))
        })
    }

    pub fn attribute(self, mut problem: Problem) -> Problem {
        problem.surface_id = self.body.get(SURFACE_KEY).and_then(Value::as_str).map(String::from);
        problem
    }
}

/// A copy of `fields` with one more, made at its final size.
fn with(fields: &Map<String, Value>, key: &str, value: Value) -> Value {
    let copies = fields.iter().map(|(key, value)| (key.clone(), value.clone()));
    Value::Object(copies.chain([(key.into(), value)]).collect())
}
