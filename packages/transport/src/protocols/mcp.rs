use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use dioxus_a2ui_core::a2a::is_media_type;
use futures::TryStreamExt;
use serde_json::{Map, Value, json};

use super::{at, list, rpc_request, rpc_result, text};
use crate::{Endpoint, Error, OnEvent, Pending, Transport, Turn, net::SESSION_HEADER};

const PROTOCOL: &str = "2025-11-25";
/// How many pages of tools are read, since a server could go on for ever.
const PAGES: usize = 50;

/// An MCP server, over Streamable HTTP, whose tools answer with A2UI.
///
/// What the user types goes to one tool. Actions go to `a2ui_action` and problems to `a2ui_error`.
pub struct Mcp {
    endpoint: Endpoint,
    tool: String,
    server: RefCell<Option<Rc<Server>>>,
    requests: Cell<u64>,
}

struct Server {
    endpoint: Endpoint,
    tools: Vec<Value>,
    /// Layouts by address.
    resources: RefCell<BTreeMap<String, Vec<Value>>>,
}

impl Mcp {
    /// A transport that passes what the user types to `tool`, as its first text argument.
    pub fn new(endpoint: impl Into<Endpoint>, tool: &str) -> Self {
        Self {
            endpoint: endpoint.into(),
            tool: tool.into(),
            server: RefCell::default(),
            requests: Cell::new(0),
        }
    }

    /// Returns the result, and the session that the server named.
    async fn call(
        &self,
        endpoint: &Endpoint,
        method: &str,
        params: Value,
    ) -> Result<(Value, Option<String>), Error> {
        self.requests.set(self.requests.get() + 1);
        let mut response = endpoint.post(&rpc_request(self.requests.get(), method, params)).await?;
        let (session, mut values) = (response.session.take(), response.values());
        loop {
            if let Some(result) = rpc_result(values.try_next().await?.ok_or(Error::Dropped)?)? {
                return Ok((result, session));
            }
        }
    }

    async fn server(&self, turn: &Turn) -> Result<Rc<Server>, Error> {
        if let Some(server) = self.server.borrow().clone() {
            return Ok(server);
        }
        let client = json!({ "name": "dioxus-a2ui", "version": env!("CARGO_PKG_VERSION") });
        let mut offer = a2ui_meta(turn);
        offer.retain(|key, _| key.ends_with("Capabilities"));
        let params =
            json!({ "protocolVersion": PROTOCOL, "capabilities": { "a2ui": offer }, "clientInfo": client });
        let (greeting, session) = self.call(&self.endpoint, "initialize", params).await?;
        let mut endpoint =
            self.endpoint.clone().header("MCP-Protocol-Version", text(&greeting, "/protocolVersion"));
        endpoint.headers.extend(session.map(|session| (SESSION_HEADER.into(), session)));
        endpoint.post(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" })).await?;

        let (mut tools, mut params) = (Vec::new(), json!({}));
        for _ in 0..PAGES {
            let (page, _) = self.call(&endpoint, "tools/list", params).await?;
            tools.extend_from_slice(list(&page, "/tools"));
            let Some(cursor) = at(&page, "/nextCursor").as_str() else { break };
            params = json!({ "cursor": cursor });
        }
        let server = Server { endpoint, tools, resources: RefCell::default() };
        Ok(self.server.borrow_mut().insert(server.into()).clone())
    }

    async fn exchange(&self, turn: &Turn, on_event: OnEvent<'_>) -> Result<(), Error> {
        let server = self.server(turn).await?;
        let run = async |tool: &Value, arguments: Value| {
            let params = json!({ "name": text(tool, "/name"), "arguments": arguments, "_meta": { "a2ui": a2ui_meta(turn) } });
            Ok(self.call(&server.endpoint, "tools/call", params).await?.0)
        };
        if let Ok(tool) = server.tool(&["a2ui_error", "error"]) {
            for error in turn.errors() {
                // A report that is refused must not cost the user's turn.
                let _: Result<Value, Error> = run(tool, error.clone()).await;
            }
        }
        let (tool, arguments) = match (turn.action(), &turn.text) {
            (Some(action), _) => (server.tool(&["a2ui_action", "action"])?, json!(action)),
            (None, Some(typed)) => server.tool(&[&self.tool]).map(|tool| (tool, arguments(tool, typed)))?,
            (None, None) => return Ok(()),
        };
        let result = run(tool, arguments).await?;
        if at(&result, "/isError") == true {
            return Err(Error::Agent(
                list(&result, "/content").iter().map(|item| text(item, "/text")).collect(),
            ));
        }

        let layout =
            [&result, tool].into_iter().find_map(|owner| at(owner, "/_meta/ui/resourceUri").as_str());
        if let Some(address) = layout {
            self.read(&server, address, true, on_event).await?;
        }
        for item in list(&result, "/content") {
            match text(item, "/type") {
                "text" => on_event(format!("{}\n\n", text(item, "/text")).into()),
                "resource" => show(at(item, "/resource"), on_event),
                "resource_link" if is_a2ui(item) => {
                    self.read(&server, text(item, "/uri"), false, on_event).await?
                }
                _ => {}
            }
        }
        Ok(())
    }

    async fn read(
        &self,
        server: &Server,
        address: &str,
        is_layout: bool,
        on_event: OnEvent<'_>,
    ) -> Result<(), Error> {
        if !is_layout || !server.resources.borrow().contains_key(address) {
            let (read, _) = self.call(&server.endpoint, "resources/read", json!({ "uri": address })).await?;
            server.resources.borrow_mut().insert(address.into(), list(&read, "/contents").to_vec());
        }
        server
            .resources
            .borrow()
            .get(address)
            .into_iter()
            .flatten()
            .for_each(|content| show(content, on_event));
        Ok(())
    }
}

impl Server {
    fn tool(&self, names: &[&str]) -> Result<&Value, Error> {
        let found = names.iter().find_map(|name| self.tools.iter().find(|tool| text(tool, "/name") == *name));
        found.ok_or_else(|| Error::Incompatible(format!("it has no tool `{}`", names.first().unwrap_or(&""))))
    }
}

fn arguments(tool: &Value, typed: &str) -> Value {
    let props = at(tool, "/inputSchema/properties").as_object().into_iter().flatten();
    let texts = props.filter(|(_, schema)| text(schema, "/type") == "string").map(|(name, _)| name);
    let first = texts
        .min_by_key(|name| !list(tool, "/inputSchema/required").iter().any(|required| required == *name));
    first.map(|name| (name.clone(), typed)).into_iter().collect()
}

/// The turn's metadata as MCP spells it: `a2uiClientCapabilities` is `clientCapabilities`.
fn a2ui_meta(turn: &Turn) -> Map<String, Value> {
    let rename = |(key, value): (&String, &Value)| {
        let (first, rest) = key.strip_prefix("a2ui")?.split_at_checked(1)?;
        Some((first.to_ascii_lowercase() + rest, value.clone()))
    };
    turn.metadata.iter().filter_map(rename).collect()
}

fn is_a2ui(resource: &Value) -> bool {
    is_media_type(at(resource, "/mimeType")) || text(resource, "/uri").starts_with("a2ui://")
}

fn show(resource: &Value, on_event: OnEvent) {
    if is_a2ui(resource) {
        on_event(format!("{}\n", text(resource, "/text")).into());
    }
}

impl Transport for Mcp {
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async move {
            let result = self.exchange(turn, on_event).await;
            // The server has forgotten the session, so a retry starts another.
            if matches!(result, Err(Error::Status(400 | 404))) {
                self.server.take();
            }
            result
        })
    }

    fn cancel(&self) -> Pending<'_> {
        let (server, params) = (self.server.borrow().clone(), json!({ "requestId": self.requests.get() }));
        Box::pin(async move {
            if let Some(server) = server {
                let notice =
                    json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": params });
                server.endpoint.post(&notice).await?;
            }
            Ok(())
        })
    }
}
