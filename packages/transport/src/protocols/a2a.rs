use std::cell::{OnceCell, RefCell};

use dioxus_a2ui_core::{
    Catalog, Origin,
    a2a::{self, HISTORY, Protocol},
};
use futures::TryStreamExt;
use serde_json::{Map, Value, json};

use super::{
    a2a_reply::{Reply, Thread},
    at, list, rpc_request, rpc_result, text,
};
use crate::{Endpoint, Error, Event, OnEvent, Pending, Transport, Turn};

/// An A2A agent, of version 0.3 or 1.0, over JSON-RPC.
///
/// The first turn reads the agent card, which settles the version of A2A, the version of A2UI and
/// the catalogs.
pub struct A2a {
    endpoint: Endpoint,
    agent: OnceCell<Agent>,
    running_task: RefCell<Option<String>>,
}

/// What the card came to.
struct Agent {
    endpoint: Endpoint,
    protocol: Protocol,
    tenant: String,
    streams: bool,
    extensions: Vec<String>,
    capabilities: Map<String, Value>,
}

impl A2a {
    /// A transport to the agent at this base address, or with this address of its card.
    pub fn new(endpoint: impl Into<Endpoint>) -> Self {
        Self { endpoint: endpoint.into(), agent: OnceCell::new(), running_task: RefCell::default() }
    }

    async fn agent(&self, turn: &Turn) -> Result<&Agent, Error> {
        if let Some(agent) = self.agent.get() {
            return Ok(agent);
        }
        let catalog = turn.catalog.clone().unwrap_or_else(|| Catalog::basic().into());
        let agent = Agent::of(&self.card().await?, &self.endpoint, &catalog)?;
        Ok(self.agent.get_or_init(|| agent))
    }

    async fn card(&self) -> Result<Value, Error> {
        let base = self.endpoint.address.trim_end_matches('/');
        let root = base.splitn(4, '/').take(3).collect::<Vec<_>>().join("/");
        let places = match base.ends_with(".json") {
            true => vec![base.into()],
            false => [(base, "agent-card"), (&root, "agent-card"), (base, "agent")]
                .map(|(base, name)| format!("{base}/.well-known/{name}.json"))
                .into(),
        };
        for place in places {
            match self.endpoint.at(&place).get().await {
                Err(Error::Status(404 | 405)) => {}
                response => return response?.json().await,
            }
        }
        Err(Error::Incompatible("it has no agent card".into()))
    }
}

impl Agent {
    fn of(card: &Value, given: &Endpoint, catalog: &Catalog) -> Result<Self, Error> {
        let (protocol, interface) =
            interface(card).ok_or(Error::Incompatible("it does not offer JSON-RPC".into()))?;
        let address = text(interface, "/url");
        if !given.headers.is_empty() && Origin::of(address) != Origin::of(&given.address) {
            return Err(Error::Incompatible(
                "its card names another origin, which must not get our headers".into(),
            ));
        }
        let declared = list(card, "/capabilities/extensions");
        let (a2ui, capabilities) = a2a::negotiate(declared, catalog).map_err(Error::Incompatible)?;
        let history = declared.iter().any(|each| text(each, "/uri") == HISTORY).then(|| HISTORY.into());
        let extensions: Vec<String> = a2ui.into_iter().chain(history).collect();

        let (mut endpoint, header) = match protocol {
            Protocol::V0_3 => (given.at(address), "X-A2A-Extensions"),
            Protocol::V1_0 => (given.at(address).header("A2A-Version", "1.0"), "A2A-Extensions"),
        };
        endpoint.headers.extend((!extensions.is_empty()).then(|| (header.into(), extensions.join(","))));
        let (tenant, streams) =
            (text(interface, "/tenant").into(), at(card, "/capabilities/streaming") == true);
        Ok(Self { endpoint, protocol, tenant, streams, extensions, capabilities })
    }

    fn message(&self, turn: &Turn, thread: &Thread) -> Value {
        let mut parts = Vec::from_iter(turn.text.as_deref().map(|text| self.protocol.text(text)));
        parts.extend(match self.protocol {
            // A2UI asks for a list, but servers that hold to A2A 0.3's schema take only an object.
            Protocol::V0_3 => {
                turn.messages.iter().map(|message| self.protocol.part(message.clone())).collect()
            }
            Protocol::V1_0 => self.protocol.wrap(turn.messages.clone()),
        });
        let mut metadata = turn.metadata.clone();
        metadata.retain(|key, _| !key.ends_with("Capabilities"));
        metadata.extend(self.capabilities.clone());
        if self.extensions.iter().any(|uri| uri == HISTORY) {
            metadata.insert(HISTORY.into(), json!(turn.history));
        }
        let is_older = self.protocol == Protocol::V0_3;
        present(json!({
            "kind": is_older.then_some("message"),
            "messageId": turn.id,
            "role": if is_older { "user" } else { "ROLE_USER" },
            "contextId": thread.context_id,
            "taskId": thread.task_id.as_ref().filter(|_| !turn.aside),
            "parts": parts,
            "metadata": metadata,
            "extensions": self.extensions,
        }))
    }

    fn request(&self, id: &str, (older, newer): (&str, &str), mut params: Value) -> Value {
        if let Some(params) = params.as_object_mut().filter(|_| !self.tenant.is_empty()) {
            params.insert("tenant".into(), self.tenant.clone().into());
        }
        rpc_request(id, if self.protocol == Protocol::V0_3 { older } else { newer }, present(params))
    }
}

/// The first JSON-RPC interface of the newest version that the card offers.
fn interface(card: &Value) -> Option<(Protocol, &Value)> {
    let offered = || {
        list(card, "/supportedInterfaces").iter().filter(|each| text(each, "/protocolBinding") == "JSONRPC")
    };
    let newer = offered().find(|each| text(each, "/protocolVersion").starts_with('1'));
    let is_preferred =
        card.get("url").is_some() && matches!(text(card, "/preferredTransport"), "" | "JSONRPC");
    let additional =
        list(card, "/additionalInterfaces").iter().find(|each| text(each, "/transport") == "JSONRPC");
    let older = offered().next().or(is_preferred.then_some(card)).or(additional);
    newer.map(|each| (Protocol::V1_0, each)).or(older.map(|each| (Protocol::V0_3, each)))
}

/// An object less its nulls.
fn present(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}

impl Transport for A2a {
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async move {
            let agent = self.agent(turn).await?;
            let thread: Thread = serde_json::from_value(turn.state.clone()).unwrap_or_default();
            let (method, waits) = match agent.streams {
                true => (("message/stream", "SendStreamingMessage"), false),
                false => (("message/send", "SendMessage"), agent.protocol == Protocol::V0_3),
            };
            let configuration = waits.then(|| json!({ "blocking": true }));
            let params = json!({ "message": agent.message(turn, &thread), "configuration": configuration });
            let mut results = agent.endpoint.post(&agent.request(&turn.id, method, params)).await?.values();

            let mut reply = Reply::new(thread);
            while let Some(response) = results.try_next().await? {
                let Some(result) = rpc_result(response)? else { continue };
                let is_over = reply.read(&result, on_event);
                if !turn.aside {
                    self.running_task.replace(reply.task_id.clone().filter(|_| is_over == Ok(false)));
                    reply.take_thread().into_iter().for_each(|thread| on_event(Event::State(json!(thread))));
                }
                if is_over? {
                    return Ok(());
                }
            }
            Err(Error::Dropped)
        })
    }

    fn cancel(&self) -> Pending<'_> {
        let running = self.agent.get().zip(self.running_task.take());
        Box::pin(async move {
            if let Some((agent, id)) = running {
                agent
                    .endpoint
                    .post(&agent.request(&id, ("tasks/cancel", "CancelTask"), json!({ "id": id })))
                    .await?;
            }
            Ok(())
        })
    }
}
