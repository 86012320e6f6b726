//! A real model, chosen by the environment.

use std::env;

use dioxus_a2ui_agent::{
    Error, Event, GenAi, Toolkit, Turn,
    genai::{
        self, Client, ModelIden, ModelSpec, ServiceTarget,
        adapter::AdapterKind,
        resolver::{AuthData, Endpoint},
    },
};
use serde_json::json;

const INSTRUCTIONS: &str = "You are a helpful assistant in a chat. Keep your words short. When the user must \
    enter, choose or compare something, show them a card. Text in square brackets is from the app, not from the user.";

/// Each provider's prefix for `_API_KEY` and `_BASE_URL`, and its model unless `MODEL` names another.
const PROVIDERS: [(&str, AdapterKind, &str); 4] = [
    ("GEMINI", AdapterKind::Gemini, "gemini-flash-latest"),
    ("OPENAI", AdapterKind::OpenAI, "gpt-5.4-mini"),
    ("ANTHROPIC", AdapterKind::Anthropic, "claude-haiku-4-5"),
    ("OLLAMA", AdapterKind::Ollama, "qwen3"),
];

pub struct Assistant {
    pub name: String,
    model: GenAi,
    toolkit: Toolkit,
}

impl Assistant {
    /// The first provider that has a key or a base URL in the environment.
    pub fn from_env() -> Result<Option<Self>, genai::Error> {
        let variable = |name: String| {
            env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
        };
        let chosen = PROVIDERS.into_iter().find_map(|(prefix, kind, default)| {
            let (key, base) = (variable(format!("{prefix}_API_KEY")), variable(format!("{prefix}_BASE_URL")));
            let name = variable("MODEL".into()).unwrap_or(default.into());
            let model = ModelIden::new(kind, &name);
            let spec: ModelSpec = match (base, key) {
                (Some(base), key) => {
                    let endpoint = Endpoint::from_owned(format!("{}/", base.trim_end_matches('/')));
                    ServiceTarget { endpoint, auth: AuthData::from_single(key.unwrap_or_default()), model }
                        .into()
                }
                (None, key) => key.map(|_| model.into())?,
            };
            Some((name, spec))
        });
        chosen
            .map(|(name, spec)| {
                Ok(Self { name, model: GenAi::new(Client::new()?, spec), toolkit: toolkit() })
            })
            .transpose()
    }

    pub async fn answer(&self, turn: &Turn, on_event: impl FnMut(Event)) -> Result<(), Error> {
        self.toolkit.converse(&self.model, INSTRUCTIONS, turn, on_event).await
    }
}

fn toolkit() -> Toolkit {
    let values = json!({ "type": "object", "description": "Everything that the user entered." });
    let parameters = json!({ "type": "object", "properties": { "values": values }, "required": ["values"] });
    Toolkit::new(crate::catalog()).action("submit", "Sends a filled-in form.", parameters)
}
