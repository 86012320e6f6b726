//! One turn of a chat, in which the model may ask for cards.

use dioxus_a2ui_core::{Event, Turn};
use serde_json::{Value, json};

use crate::{Call, Error, Message, Model, Request, Toolkit, Update, model, tool::RENDER_TOOL};

/// How many cards one turn may ask for.
const CARDS: usize = 4;

impl Toolkit {
    /// Answers `turn`, with `instructions` as the system prompt and the [render tool](Self::render_tool) on offer.
    ///
    /// The model's text and each card stream to `on_event`, which belongs to this call alone. The
    /// model hears of a card only that it was rendered.
    pub async fn converse(
        &self,
        model: &dyn Model,
        instructions: &str,
        turn: &Turn,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), Error> {
        let history = self.history(turn);
        let tool = Some(self.render_tool());
        let mut request =
            Request { system: instructions.into(), messages: history.clone(), tool, must_call: false };
        let mut asked = 0;
        while asked < CARDS {
            let on_text = |call: Option<usize>, text: &str| {
                if call.is_none() {
                    on_event(text.into());
                }
            };
            let (text, calls) = model::run(model, &request, on_text).await?;
            if calls.is_empty() {
                break;
            }
            request.messages.push(Message::Assistant(text, calls.clone()));
            for call in calls.into_iter().take(CARDS - asked) {
                asked += 1;
                // The same when the turn is retried, so that the client keeps what was typed in it.
                let surface_id =
                    format!("card_{}_{asked}", turn.exchanges().last().map_or("", |last| &last.id));
                let on_update = |update| {
                    if let Update::Partial(message) = update {
                        on_event(message.into());
                    }
                };
                let rendered = match wish(&call) {
                    Some(wish) => {
                        self.render_after(model, with_wish(&history, &wish), &surface_id, on_update).await
                    }
                    None => Err(Error::Invalid(Vec::new())),
                };
                let result = match rendered {
                    Ok(rendered) => json!(rendered),
                    Err(Error::Invalid(_)) => {
                        json!({ "rendered": false, "advice": "Answer in words instead." })
                    }
                    Err(error) => return Err(error),
                };
                request.messages.push(Message::Result(call, result.to_string()));
            }
        }
        Ok(())
    }
}

fn wish(call: &Call) -> Option<String> {
    let arguments: Value = serde_json::from_str(&call.arguments).ok().filter(|_| call.name == RENDER_TOOL)?;
    Some(arguments.get("request")?.as_str()?.into())
}

/// The writer sees the conversation too, for the data of earlier cards.
fn with_wish(history: &[Message], wish: &str) -> Vec<Message> {
    let mut messages = history.to_vec();
    if let Some(Message::User(last)) = messages.last_mut() {
        *last += &format!("\n\nWrite this card: {wish}");
    }
    messages
}
