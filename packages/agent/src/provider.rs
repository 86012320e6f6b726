//! Models through the `genai` crate.

use std::collections::BTreeMap;

use futures::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
pub use genai;
use genai::{
    Client, ModelSpec,
    chat::{
        self, ChatMessage, ChatOptions, ChatRequest, ChatStreamEvent, ToolCall, ToolChoice, ToolResponse,
    },
};
use serde_json::{Value, json};

use crate::{Call, Delta, Error, Message, Model, Request};

/// A [`Model`] of any provider that `genai` knows. Keys come from the environment, as in `GEMINI_API_KEY`.
///
/// ```no_run
/// use dioxus_a2ui_agent::{GenAi, genai};
///
/// let model = GenAi::new(genai::Client::new()?, "ollama::qwen3");
/// # Ok::<_, genai::Error>(())
/// ```
pub struct GenAi {
    client: Client,
    model: ModelSpec,
}

impl GenAi {
    /// `model` is a name, or a `genai::ServiceTarget` for an address of your own.
    pub fn new(client: Client, model: impl Into<ModelSpec>) -> Self {
        Self { client, model: model.into() }
    }
}

impl Model for GenAi {
    fn generate(&self, request: &Request) -> BoxStream<'_, Result<Delta, Error>> {
        let mut chat =
            ChatRequest::new(request.messages.iter().map(message).collect()).with_system(&request.system);
        if let Some(tool) = &request.tool {
            let own = chat::Tool::new(&tool.name).with_description(&tool.description);
            chat = chat.with_tools([own.with_schema(tool.parameters.clone())]);
        }
        // Without the capture, a call's later pieces come with no id.
        let mut options = ChatOptions::default().with_capture_tool_calls(true);
        if request.must_call {
            options = options.with_tool_choice(ToolChoice::Required);
        }
        let start =
            async move { self.client.exec_chat_stream(self.model.clone(), chat, Some(&options)).await };
        let events = stream::once(start).map_ok(|response| response.stream).try_flatten();

        let mut calls = Calls::default();
        let deltas = events.map(Some).chain(stream::iter([None])).flat_map(move |event| {
            stream::iter(match event {
                Some(Ok(event)) => calls.read(event).into_iter().map(Ok).collect(),
                Some(Err(error)) => vec![Err(Error::Model(error.to_string()))],
                None if calls.has_ended => Vec::new(),
                None => vec![Err(Error::Model("its reply was cut off".into()))],
            })
        });
        deltas.boxed()
    }
}

/// genai gives each call as it stands so far, of which only the rest is news.
#[derive(Default)]
struct Calls {
    passed_on: BTreeMap<String, usize>,
    has_ended: bool,
}

impl Calls {
    fn read(&mut self, event: ChatStreamEvent) -> Vec<Delta> {
        match event {
            ChatStreamEvent::Chunk(chunk) => vec![Delta::Text(chunk.content)],
            ChatStreamEvent::ToolCallChunk(chunk) => vec![Delta::Call(self.rest(chunk.tool_call))],
            ChatStreamEvent::End(end) => {
                self.has_ended = true;
                let last = |call: ToolCall| {
                    let signatures = call.thought_signatures.clone().unwrap_or_default();
                    let is_known = self.passed_on.contains_key(&call.call_id);
                    let rest = self.rest(call);
                    let arguments = if is_known { String::new() } else { rest.arguments };
                    Delta::Call(Call { arguments, signatures, ..rest })
                };
                end.captured_into_tool_calls().into_iter().flatten().map(last).collect()
            }
            _ => Vec::new(),
        }
    }

    fn rest(&mut self, call: ToolCall) -> Call {
        let so_far = match call.fn_arguments {
            Value::String(text) => text,
            whole => whole.to_string(),
        };
        let known = self.passed_on.insert(call.call_id.clone(), so_far.len()).unwrap_or(0);
        let arguments = so_far.get(known..).unwrap_or_default().into();
        Call { id: call.call_id, name: call.fn_name, arguments, signatures: Vec::new() }
    }
}

fn message(message: &Message) -> ChatMessage {
    let call = |call: &Call| ToolCall {
        call_id: call.id.clone(),
        fn_name: call.name.clone(),
        // Providers refuse a history in which arguments are not an object.
        fn_arguments: serde_json::from_str(&call.arguments)
            .ok()
            .filter(Value::is_object)
            .unwrap_or(json!({})),
        thought_signatures: Some(call.signatures.clone()).filter(|signatures| !signatures.is_empty()),
    };
    match message {
        Message::User(text) => ChatMessage::user(text),
        Message::Assistant(text, calls) if calls.is_empty() => ChatMessage::assistant(text),
        Message::Assistant(text, calls) => {
            let mut message = ChatMessage::from(calls.iter().map(call).collect::<Vec<_>>());
            if !text.is_empty() {
                message.content.prepend(text.as_str());
            }
            message
        }
        Message::Result(asked, result) => ToolResponse::from_tool_call(&call(asked), result).into(),
    }
}
