//! What the renderer sends.

use serde_json::{Map, Value, json};

use super::{Spoken, VERSION_KEY, Version};
use crate::{ActionEvent, AgentCall, Problem, ProblemCode};

impl Spoken {
    pub fn envelope(self, kind: &str, body: Value) -> Value {
        let version = self.dialect().has_version_key.then(|| (VERSION_KEY, self.spelling.into()));
        version.into_iter().chain([(kind, body)]).collect()
    }

    pub fn action(self, action: &ActionEvent) -> Value {
        let body = json!({
            "name": action.name,
            "userMessage": action.user_message,
            "surfaceId": action.surface_id,
            "sourceComponentId": action.source_component_id,
            "timestamp": action.timestamp,
            "context": action.context,
        });
        self.envelope(self.dialect().action_key, without_nulls(body))
    }

    pub fn error(self, problem: &Problem) -> Value {
        let has_path = match problem.code {
            ProblemCode::UnallowedParent | ProblemCode::UnallowedChild => self.dialect().has_placement_errors,
            code => code == ProblemCode::ValidationFailed,
        };
        let body = json!({
            "code": problem.code,
            "surfaceId": problem.surface_id.as_deref().unwrap_or_default(),
            "path": has_path.then_some(&problem.path),
            "message": problem.message,
        });
        self.envelope("error", without_nulls(body))
    }

    pub fn agent_call(self, surface_id: &str, call_id: &str, call: &AgentCall) -> Value {
        let function = json!({ self.dialect().syntax.call_key: call.name, "catalogId": call.catalog_id, "args": call.args });
        let body = json!({ "surfaceId": surface_id, "functionCallId": call_id, "callFunction": without_nulls(function) });
        self.envelope("callAgentFunction", body)
    }

    pub fn function_response(self, call_id: &str, result: Result<Value, Problem>) -> Value {
        let body = match result {
            Ok(value) => json!({ "functionCallId": call_id, "value": value }),
            Err(Problem { code, message, .. }) => {
                json!({ "functionCallId": call_id, "error": { "code": code, "message": message } })
            }
        };
        self.envelope("rendererFunctionResponse", body)
    }
}

/// Transport metadata that carries the given surfaces' data, each under its own version's key.
pub(crate) fn data_sync<'a>(
    surfaces: impl IntoIterator<Item = (Spoken, &'a str, Value)>,
) -> Map<String, Value> {
    let mut metadata = Map::new();
    for (spoken, id, data) in surfaces {
        if let (Some(key), true) = (spoken.dialect().data_sync_key, data.is_object()) {
            let sync = metadata
                .entry(key)
                .or_insert_with(|| json!({ VERSION_KEY: spoken.spelling, "surfaces": {} }));
            if let Some(Value::Object(surfaces)) = sync.get_mut("surfaces") {
                surfaces.insert(id.into(), data);
            }
        }
    }
    metadata
}

/// Transport metadata that offers `versions`, each with what `offer` gives for it.
pub(crate) fn capabilities(
    versions: &[Version],
    offer: impl Fn(Version) -> Map<String, Value>,
) -> Map<String, Value> {
    let mut metadata = Map::new();
    // An agent on v0.9.1 may look only under the v0.9 key.
    let implied = versions.contains(&Version::V0_9_1).then_some(Version::V0_9);
    for version in versions.iter().copied().chain(implied) {
        let dialect = version.dialect();
        if let Value::Object(offers) = metadata.entry(dialect.capabilities_key).or_insert_with(|| json!({})) {
            match dialect.has_version_key {
                true => _ = offers.insert(version.to_string(), offer(version).into()),
                false => offers.extend(offer(version)),
            }
        }
    }
    metadata
}

/// The body of a message that carries an action, in any version.
pub(crate) fn action_body(message: &Value) -> Option<&Value> {
    Version::ALL
        .iter()
        .find_map(|version| message.get(version.dialect().action_key))
        .filter(|body| body.is_object())
}

pub(crate) fn error_body(message: &Value) -> Option<&Value> {
    message.get("error")
}

/// The version of a message that follows its schema, in which only v0.8 goes unnamed.
pub(crate) fn version_of_reply(message: &Value) -> Version {
    let written = message.get(VERSION_KEY).and_then(Value::as_str).and_then(Spoken::parse);
    written.map_or(Version::V0_8, |spoken| spoken.version)
}

/// An object less the fields that have no value.
pub(super) fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
