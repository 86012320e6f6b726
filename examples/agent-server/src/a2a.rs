//! The same agent over A2A, in 0.3 and 1.0. It only streams, and each turn is a task of its own.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, header::HOST},
    response::{IntoResponse, Response},
};
use dioxus_a2ui_agent::{
    Event, Extractor, Piece, Version,
    a2a::{self, Protocol},
};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{Agent, events};

pub async fn card(State(agent): State<Arc<Agent>>, headers: HeaderMap) -> Json<Value> {
    let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let (scheme, host) =
        (header("x-forwarded-proto").unwrap_or("http"), header(HOST.as_str()).unwrap_or_default());
    let url = format!("{scheme}://{host}/a2a");
    let interface = |version| json!({ "url": url, "protocolBinding": "JSONRPC", "protocolVersion": version });
    let extensions = [a2a::extension(Version::V0_9, &demo_agent::catalog()), json!({ "uri": a2a::HISTORY })];
    Json(json!({
        "name": agent.name(),
        "description": "Answers with prose and with A2UI cards.",
        "version": env!("CARGO_PKG_VERSION"),
        "supportedInterfaces": [interface("1.0"), interface("0.3")],
        "url": url,
        "protocolVersion": "0.3.0",
        "capabilities": { "streaming": true, "extensions": extensions },
        "defaultInputModes": ["text/plain"],
        "defaultOutputModes": ["text/plain"],
        "skills": [],
    }))
}

pub async fn reply(State(agent): State<Arc<Agent>>, Json(request): Json<Value>) -> Response {
    let id = request["id"].clone();
    let protocol = match request["method"].as_str() {
        Some("message/stream") => Protocol::V0_3,
        Some("SendStreamingMessage") => Protocol::V1_0,
        _ => {
            let error = json!({ "code": -32601, "message": "This agent only streams." });
            return Json(json!({ "jsonrpc": "2.0", "id": id, "error": error })).into_response();
        }
    };
    let turn = a2a::unwrap_turn(&request["params"]["message"]);
    let context = Some(turn.conversation_id.clone()).filter(|id| !id.is_empty());
    let task =
        Task { protocol, id: Uuid::new_v4(), context: context.unwrap_or_else(|| Uuid::new_v4().to_string()) };

    let opening = task.opening();
    let (mut extractor, mut has_failed) = (Extractor::default(), false);
    let updates = agent.answer(turn).map(Some).chain(stream::iter([None])).filter_map(move |event| {
        let update = match event {
            Some(Ok(Event::Chunk(text))) => Some(task.parts(extractor.feed(text)))
                .filter(|parts| !parts.is_empty())
                .map(|parts| ("working", parts)),
            Some(Ok(Event::Messages(message))) => Some(("working", protocol.wrap(vec![message]))),
            Some(Ok(_)) => None,
            Some(Err(why)) => {
                has_failed = true;
                Some(("failed", vec![protocol.text(why)]))
            }
            None => (!has_failed).then(|| ("completed", task.parts(extractor.finish()))),
        };
        std::future::ready(update.map(|(state, parts)| task.update(state, parts)))
    });
    let results = stream::iter([opening]).chain(updates);
    events(results.map(move |result| json!({ "jsonrpc": "2.0", "id": id, "result": result }))).into_response()
}

struct Task {
    protocol: Protocol,
    id: Uuid,
    context: String,
}

impl Task {
    fn parts(&self, pieces: Vec<Piece>) -> Vec<Value> {
        let parts = pieces.into_iter().flat_map(|piece| match piece {
            Piece::Prose(text) => vec![self.protocol.text(&text)],
            Piece::Message(message) => self.protocol.wrap(vec![message]),
            _ => Vec::new(),
        });
        parts.collect()
    }

    fn opening(&self) -> Value {
        let status = json!({ "state": self.name("TASK_STATE", "working") });
        self.event(
            ("task", "task"),
            json!({ "id": self.id.to_string(), "contextId": self.context, "status": status }),
        )
    }

    fn update(&self, state: &str, parts: Vec<Value>) -> Value {
        let mut update = json!({ "taskId": self.id.to_string(), "contextId": self.context });
        update["status"] = json!({ "state": self.name("TASK_STATE", state) });
        if !parts.is_empty() {
            let (id, role) = (Uuid::new_v4().to_string(), self.name("ROLE", "agent"));
            update["status"]["message"] = json!({ "messageId": id, "role": role, "parts": parts });
        }
        if self.protocol == Protocol::V0_3 {
            update["final"] = (state != "working").into();
            update
                .pointer_mut("/status/message")
                .into_iter()
                .for_each(|message| message["kind"] = "message".into());
        }
        self.event(("status-update", "statusUpdate"), update)
    }

    fn event(&self, (kind, member): (&str, &str), mut body: Value) -> Value {
        if self.protocol == Protocol::V1_0 {
            return json!({ member: body });
        }
        body["kind"] = kind.into();
        body
    }

    fn name(&self, prefix: &str, name: &str) -> String {
        match self.protocol {
            Protocol::V0_3 => name.into(),
            Protocol::V1_0 => format!("{prefix}_{}", name.to_uppercase()),
        }
    }
}
