use std::{cell::Cell, collections::BTreeMap};

use dioxus_a2ui_core::{Extractor, Piece};
use futures::TryStreamExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{at, list, text};
use crate::{Endpoint, Error, Event, OnEvent, Pending, Transport, Turn};

const ACTIVITY: &str = "a2ui-surface";

/// An AG-UI agent, whose A2UI comes as the activity snapshots of `@ag-ui/a2ui-middleware`.
///
/// An action goes in `forwardedProps.a2uiAction`. AG-UI has no place for the rest, so errors and
/// function calls go in `forwardedProps.a2uiMessages`, and errors in `context` too, for the model.
pub struct AgUi {
    endpoint: Endpoint,
    runs: Cell<u64>,
}

/// What the next turn carries on from.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Thread {
    /// The agent's shared state.
    state: Value,
    /// The envelope and id of each surface that an activity has created, by the activity's id.
    activities: BTreeMap<String, Vec<(Value, Value)>>,
}

impl AgUi {
    /// A transport to this address.
    pub fn new(endpoint: impl Into<Endpoint>) -> Self {
        Self { endpoint: endpoint.into(), runs: Cell::new(0) }
    }

    fn input(&self, turn: &Turn, thread: &Thread) -> Value {
        let mut forwarded = turn.metadata.clone();
        forwarded.extend(turn.action().map(|action| ("a2uiAction".into(), json!({ "userAction": action }))));
        forwarded.insert("a2uiMessages".into(), turn.messages.clone().into());
        let error = |error: &Value| json!({ "description": "A problem with the A2UI you sent", "value": error.to_string() });
        self.runs.set(self.runs.get() + 1);
        json!({
            "threadId": turn.conversation_id,
            "runId": format!("{}-{}", turn.id, self.runs.get()),
            "state": if thread.state.is_null() { json!({}) } else { thread.state.clone() },
            "messages": messages(turn),
            "tools": [],
            "context": turn.errors().map(error).collect::<Value>(),
            "forwardedProps": forwarded,
        })
    }
}

/// The conversation so far. The middleware itself adds this turn's action.
fn messages(turn: &Turn) -> Vec<Value> {
    let mut exchanges = if turn.aside { Vec::new() } else { turn.exchanges() };
    exchanges.last_mut().into_iter().for_each(|last| last.action = None);
    let said = exchanges.iter().flat_map(|exchange| {
        let prose = |piece| if let Piece::Prose(text) = piece { text } else { String::new() };
        let reply: String = Extractor::all(&exchange.reply).into_iter().map(prose).collect();
        [("user", exchange.request()), ("assistant", reply.trim().into())].map(|said| (&exchange.id, said))
    });
    said.filter(|(_, (_, content))| !content.is_empty())
        .map(
            |(id, (role, content))| json!({ "id": format!("{id}-{role}"), "role": role, "content": content }),
        )
        .collect()
}

impl Thread {
    fn snapshot(&mut self, event: &Value, on_event: OnEvent) {
        let mut operations = list(event, "/content/a2ui_operations").to_vec();
        let id = text(event, "/messageId");
        if operations.is_empty() || (at(event, "/replace") == false && self.activities.contains_key(id)) {
            return;
        }
        let created = |each: &Value| {
            Some((at(each, "/version").clone(), each.pointer("/createSurface/surfaceId")?.clone()))
        };
        let now: Vec<_> = operations.iter().filter_map(created).collect();
        let before = self.activities.insert(id.into(), now.clone());
        if before.as_ref() != Some(&now) {
            on_event(Event::State(json!(self)));
        }
        let Some(before) = before else {
            return on_event(Event::Messages(operations.into()));
        };
        let gone = before.into_iter().filter(|surface| !now.is_empty() && !now.contains(surface));
        operations.extend(
            gone.map(|(version, id)| json!({ "version": version, "deleteSurface": { "surfaceId": id } })),
        );
        on_event(Event::Revision(operations.into()));
    }
}

impl Transport for AgUi {
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async move {
            let mut thread: Thread = serde_json::from_value(turn.state.clone()).unwrap_or_default();
            let mut events = self.endpoint.post(&self.input(turn, &thread)).await?.values();
            let (mut speaker, mut failure) = (None, None);
            while let Some(event) = events.try_next().await? {
                let is_a2ui = text(&event, "/activityType") == ACTIVITY;
                match text(&event, "/type") {
                    "TEXT_MESSAGE_CONTENT" | "TEXT_MESSAGE_CHUNK" => {
                        let id = text(&event, "/messageId");
                        if !id.is_empty() && speaker.replace(id.to_owned()).is_some_and(|last| last != id) {
                            on_event("\n\n".into());
                        }
                        on_event(text(&event, "/delta").into());
                    }
                    "ACTIVITY_SNAPSHOT" if is_a2ui => {
                        let has_failed = text(&event, "/content/status") == "failed";
                        failure = has_failed.then(|| Error::agent(at(&event, "/content/error")));
                        thread.snapshot(&event, on_event);
                    }
                    "ACTIVITY_DELTA" if is_a2ui => {
                        failure =
                            Some(Error::Malformed("A2UI must come as snapshots, not as patches".into()));
                    }
                    "STATE_SNAPSHOT" => {
                        thread.state = at(&event, "/snapshot").clone();
                        on_event(Event::State(json!(thread)));
                    }
                    "RUN_ERROR" => return Err(Error::agent(&event)),
                    "RUN_FINISHED" => return failure.map_or(Ok(()), Err),
                    "" => return Err(Error::Malformed("an event is not AG-UI".into())),
                    _ => {}
                }
            }
            Err(Error::Dropped)
        })
    }
}
