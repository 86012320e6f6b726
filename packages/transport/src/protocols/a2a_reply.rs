//! Reads the events of an A2A reply, in which the same part may come more than once.

use std::collections::{BTreeMap, BTreeSet};

use dioxus_a2ui_core::a2a::unwrap_part;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{at, list, text};
use crate::{Error, Event, OnEvent};

/// What the next turn carries on from.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Thread {
    pub context_id: Option<String>,
    /// A task that is waiting for the user.
    pub task_id: Option<String>,
    /// That task's messages and artifacts, which come again with it.
    shown: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Reply {
    pub task_id: Option<String>,
    thread: Thread,
    announced: Thread,
    shown: BTreeSet<String>,
    artifact_texts: BTreeMap<String, Vec<u8>>,
    /// The artifact that text last came from, or nothing for a message.
    speaker: Option<String>,
    has_begun: bool,
}

impl Reply {
    pub fn new(thread: Thread) -> Self {
        Self { shown: thread.shown.clone(), announced: thread.clone(), thread, ..Self::default() }
    }

    /// The thread, if it has changed since this was last called.
    pub fn take_thread(&mut self) -> Option<&Thread> {
        (self.thread != self.announced).then(|| self.announced = self.thread.clone()).map(|()| &self.thread)
    }

    /// Reads one result, and says whether it ends the reply.
    pub fn read(&mut self, result: &Value, on_event: OnEvent) -> Result<bool, Error> {
        let members = ["task", "message", "statusUpdate", "artifactUpdate"];
        let event = members.iter().find_map(|member| result.get(member)).unwrap_or(result);
        let id = |pointer| Some(text(event, pointer)).filter(|id| !id.is_empty()).map(String::from);
        self.thread.context_id = id("/contextId").or(self.thread.context_id.take());
        self.task_id = id("/id").or(id("/taskId")).or(self.task_id.take());

        if event.get("parts").is_some() {
            self.message(event, on_event);
            return Ok(true);
        }
        if let Some(artifact) = event.get("artifact") {
            self.artifact(artifact, at(event, "/append") == true, on_event);
            return Ok(false);
        }
        let status = event.get("status").ok_or(Error::Malformed("an event is not A2A".into()))?;
        let state =
            text(status, "/state").trim_start_matches("TASK_STATE_").to_ascii_lowercase().replace('_', "-");
        if matches!(&*state, "failed" | "rejected" | "canceled" | "cancelled") {
            self.leave_task();
            let why: String = list(status, "/message/parts").iter().map(|part| text(part, "/text")).collect();
            return Err(Error::Agent(if why.is_empty() { format!("the task was {state}.") } else { why }));
        }

        let had_shown = self.shown.len();
        // A task that does not stream has its earlier messages in its history, after the user's last.
        let said =
            list(event, "/history").rsplit(|each| matches!(text(each, "/role"), "user" | "ROLE_USER")).next();
        said.into_iter().flatten().for_each(|message| self.message(message, on_event));
        for artifact in list(event, "/artifacts") {
            if !self.shown.contains(text(artifact, "/artifactId")) {
                self.artifact(artifact, false, on_event);
            }
        }
        self.message(at(status, "/message"), on_event);

        // A stream may open with the task as the last turn left it.
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let is_old_news = is_first && event.get("id").is_some() && self.task_id == self.thread.task_id;
        if matches!(&*state, "input-required" | "auth-required")
            && !(is_old_news && had_shown == self.shown.len())
        {
            (self.thread.task_id, self.thread.shown) = (self.task_id.clone(), self.shown.clone());
            return Ok(true);
        }
        let is_over = state == "completed" || at(event, "/final") == true;
        if is_over || state == "working" {
            self.leave_task();
        }
        Ok(is_over)
    }

    /// A task that has moved on takes no more messages.
    fn leave_task(&mut self) {
        self.thread = Thread { context_id: self.thread.context_id.take(), ..Thread::default() };
    }

    fn message(&mut self, message: &Value, on_event: OnEvent) {
        let id = text(message, "/messageId");
        if id.is_empty() || self.shown.insert(id.into()) {
            for event in list(message, "/parts").iter().filter_map(unwrap_part) {
                self.pass_on(event, "", on_event);
            }
        }
    }

    fn artifact(&mut self, artifact: &Value, appends: bool, on_event: OnEvent) {
        let id = text(artifact, "/artifactId");
        let replaces = !self.shown.insert(id.into()) && !appends;
        let mut said = self.artifact_texts.remove(id).unwrap_or_default();
        for event in list(artifact, "/parts").iter().filter_map(unwrap_part) {
            let event = match event {
                Event::Messages(messages) if replaces => Event::Revision(messages),
                Event::Chunk(text) => {
                    let new = text.strip_prefix(&*said).filter(|_| replaces).unwrap_or(&text).to_vec();
                    said.extend(&new);
                    Event::Chunk(new)
                }
                event => event,
            };
            self.pass_on(event, id, on_event);
        }
        self.artifact_texts.insert(id.into(), said);
    }

    fn pass_on(&mut self, event: Event, speaker: &str, on_event: OnEvent) {
        if matches!(event, Event::Chunk(_))
            && self.speaker.replace(speaker.into()).is_some_and(|last| last != speaker)
        {
            on_event("\n\n".into());
        }
        on_event(event);
    }
}
