//! The choice of agent.

use std::rc::Rc;

use demo_agent::script;
use dioxus::prelude::*;
use dioxus_a2ui::transport::{A2a, AgUi, Http, Mcp, OnEvent, Pending, Transport, Turn, WebSocket};

const SCRIPT: &str = "Built-in script";
#[cfg(feature = "desktop")]
const MODEL: &str = "Model, with no server";
const REMOTE: [&str; 5] = ["HTTP", "WebSocket", "A2A", "AG-UI", "MCP"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Agent {
    pub name: String,
    protocol: String,
    address: String,
    tool: String,
}

impl Agent {
    /// The agent of the server that sent this page, a model that the environment names, or the script.
    pub fn nearest() -> Self {
        #[cfg(target_arch = "wasm32")]
        if let Some(name) = served_with() {
            return Self { name, protocol: "HTTP".into(), address: "agent".into(), ..Self::default() };
        }
        #[cfg(feature = "desktop")]
        if let Ok(Some(assistant)) = demo_agent::model::Assistant::from_env() {
            return Self { name: assistant.name, protocol: MODEL.into(), ..Self::default() };
        }
        Self { name: "Scripted demo agent".into(), protocol: SCRIPT.into(), ..Self::default() }
    }

    pub fn transport(&self) -> Rc<dyn Transport> {
        match self.protocol.as_str() {
            "HTTP" => Rc::new(Http::new(&self.address)),
            "WebSocket" => Rc::new(WebSocket::new(&self.address)),
            "A2A" => Rc::new(A2a::new(&self.address)),
            "AG-UI" => Rc::new(AgUi::new(&self.address)),
            "MCP" => Rc::new(Mcp::new(&self.address, &self.tool)),
            #[cfg(feature = "desktop")]
            MODEL => Rc::new(direct::Model::from_env()),
            _ => Rc::new(Script),
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn served_with() -> Option<String> {
    web_sys::window()?.document()?.query_selector("meta[name=agent]").ok()??.get_attribute("content")
}

struct Script;

impl Transport for Script {
    fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
        Box::pin(async {
            script::answer(turn, on_event).await;
            Ok(())
        })
    }
}

#[cfg(feature = "desktop")]
mod direct {
    use demo_agent::model::Assistant;
    use dioxus_a2ui::transport::{Error, OnEvent, Pending, Transport, Turn};

    pub struct Model(Result<Assistant, String>);

    impl Model {
        pub fn from_env() -> Self {
            let found = Assistant::from_env().map_err(|error| error.to_string());
            Self(
                found.and_then(|found| {
                    found.ok_or("no provider has a key or base URL in the environment".into())
                }),
            )
        }
    }

    impl Transport for Model {
        fn send<'a>(&'a self, turn: &'a Turn, on_event: OnEvent<'a>) -> Pending<'a> {
            Box::pin(async {
                let assistant = self.0.as_ref().map_err(|why| Error::Unreachable(why.clone()))?;
                assistant.answer(turn, on_event).await.map_err(|error| Error::Agent(error.to_string()))
            })
        }
    }
}

/// A form that starts a new chat with another agent.
#[component]
pub fn AgentPicker(current: Agent, on_connect: EventHandler<Agent>) -> Element {
    let mut draft = use_signal(|| current.clone());
    let protocols = [SCRIPT].into_iter().chain(REMOTE);
    #[cfg(feature = "desktop")]
    let protocols = protocols.chain([MODEL]);
    let protocol = draft.read().protocol.clone();
    rsx! {
        form {
            class: "picker",
            onsubmit: move |event| {
                event.prevent_default();
                on_connect(Agent { name: draft.read().protocol.clone(), ..draft() });
            },
            label {
                "Protocol"
                select { onchange: move |event| draft.write().protocol = event.value(),
                    for each in protocols {
                        option { selected: each == protocol, "{each}" }
                    }
                }
            }
            label { hidden: !REMOTE.contains(&protocol.as_str()),
                "Address"
                input {
                    initial_value: current.address,
                    placeholder: "http://localhost:8080/agent",
                    inputmode: "url",
                    autocapitalize: "none",
                    oninput: move |event| draft.write().address = event.value(),
                }
            }
            label { hidden: protocol != "MCP",
                "Tool"
                input { initial_value: current.tool, oninput: move |event| draft.write().tool = event.value() }
            }
            button { class: "primary", "Connect" }
        }
    }
}
