//! The little that the kit needs of a language model.

use dioxus_a2ui_core::Problem;
use futures::{TryStreamExt, stream::BoxStream};

use crate::Tool;

/// The most that one generation may write, since a model can repeat itself for ever.
const REPLY_BYTES: usize = 1 << 20;

/// A model that streams text and tool calls. The feature `genai` has one for most providers.
pub trait Model: Send + Sync {
    /// Starts one generation. Dropping the stream stops it.
    fn generate(&self, request: &Request) -> BoxStream<'_, Result<Delta, Error>>;
}

/// What a model is asked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The system prompt.
    pub system: String,
    /// The conversation.
    pub messages: Vec<Message>,
    /// The one tool that is on offer, if any.
    pub tool: Option<Tool>,
    /// Whether the model must call it.
    pub must_call: bool,
}

/// One message of a conversation with a model.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// From the user.
    User(String),
    /// The model's text, and its calls.
    Assistant(String, Vec<Call>),
    /// A call, and its result.
    Result(Call, String),
}

/// A call to a tool.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    /// The provider's id for it.
    pub id: String,
    /// The tool.
    pub name: String,
    /// JSON text.
    pub arguments: String,
    /// What the provider wants to see again with the call, such as Gemini's thought signatures.
    pub signatures: Vec<String>,
}

/// The next piece of a generation.
#[derive(Clone, Debug, PartialEq)]
pub enum Delta {
    /// More text.
    Text(String),
    /// More `arguments` and `signatures` of the call with this id.
    Call(Call),
}

/// Why there is no card or no reply.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The provider failed. The text may quote a request, so it is for your log and not for clients.
    #[error("the model failed: {0}")]
    Model(String),
    /// The card still had these problems after the last repair.
    #[error("the model wrote no valid card: {}", .0.first().map(Problem::to_string).unwrap_or_default())]
    Invalid(Vec<Problem>),
}

/// Runs one generation, and gives its text and calls. `on_delta` gets each piece, and for one of a
/// call, that call's position.
pub(crate) async fn run(
    model: &dyn Model,
    request: &Request,
    mut on_delta: impl FnMut(Option<usize>, &str),
) -> Result<(String, Vec<Call>), Error> {
    let (mut text, mut calls, mut bytes) = (String::new(), Vec::<Call>::new(), 0);
    let mut deltas = model.generate(request);
    while let Some(delta) = deltas.try_next().await? {
        match delta {
            Delta::Text(more) => {
                on_delta(None, &more);
                bytes += more.len() + 1;
                text += &more;
            }
            Delta::Call(more) => {
                let position = calls.iter().position(|call| call.id == more.id).unwrap_or(calls.len());
                on_delta(Some(position), &more.arguments);
                bytes += more.arguments.len() + 1;
                match calls.get_mut(position) {
                    Some(call) => {
                        call.arguments += &more.arguments;
                        call.signatures.extend(more.signatures);
                    }
                    None => calls.push(more),
                }
            }
        }
        if bytes > REPLY_BYTES {
            return Err(Error::Model(format!("its reply goes past the limit of {REPLY_BYTES} bytes")));
        }
    }
    Ok((text, calls))
}
