//! A scripted stand-in for a model. It picks a reply by keyword, and streams it a few bytes at a time.

use std::time::Duration;

use dioxus_a2ui::ActionEvent;
use futures::{Stream, StreamExt, stream};
use futures_timer::Delay;

use crate::cards;

const TOKEN_BYTES: usize = 12;
const TOKEN_INTERVAL: Duration = Duration::from_millis(12);

/// What the user sends.
#[derive(Clone, PartialEq)]
pub enum Request {
    Message(String),
    Action(ActionEvent),
}

pub fn reply(request: &Request) -> impl Stream<Item = Vec<u8>> + use<> {
    let tokens: Vec<_> = script(request).as_bytes().chunks(TOKEN_BYTES).map(<[u8]>::to_vec).collect();
    stream::iter(tokens).then(|token| async {
        Delay::new(TOKEN_INTERVAL).await;
        token
    })
}

fn script(request: &Request) -> String {
    match request {
        Request::Action(action) if action.name == "book" => {
            format!("You're booked in. **See you soon!**\n{}", cards::confirmation(&action.context))
        }
        Request::Action(action) => {
            format!("Good choice. Here is your order.\n{}", cards::receipt(&action.context))
        }
        Request::Message(text) if mentions(text, &["book", "table", "reserv"]) => {
            format!("Happy to. Tell me a little about **your visit**.\n{}", cards::booking_form())
        }
        Request::Message(text) if mentions(text, &["menu", "order", "eat", "food"]) => {
            format!("Here is what the kitchen has **today**.\n{}", cards::menu())
        }
        Request::Message(_) => {
            "I'm only a script, so I know two things:\n\n- how to **book a table**\n- what is on **the menu**"
                .into()
        }
    }
}

fn mentions(text: &str, stems: &[&str]) -> bool {
    text.to_lowercase().split_whitespace().any(|word| stems.iter().any(|stem| word.starts_with(stem)))
}
