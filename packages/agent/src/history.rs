//! A conversation as a model should remember it.

use dioxus_a2ui_core::{Change, Id, Session, Turn};
use serde_json::Value;

use crate::{Message, Toolkit};

/// How many of the latest exchanges have their cards written out. Earlier cards are only named.
const DETAILED: usize = 4;
const LISTED_ITEMS: usize = 60;
const CARD_CHARS: usize = 6_000;
const REPORTED_ERRORS: usize = 10;

impl Toolkit {
    /// The messages for a model that is to answer `turn`: what was said, a compact account of the
    /// cards shown, the values submitted, and what the renderer could not show.
    ///
    /// A client of ours leaves passwords out of all of it.
    pub fn history(&self, turn: &Turn) -> Vec<Message> {
        let exchanges = turn.exchanges();
        let mut session = Session::new(self.checker.catalog());
        session.host_chat();
        // On the user's side, since a model would imitate them if they stood in its own replies.
        let mut notes = Vec::new();
        let mut messages = Vec::new();
        for (age, exchange) in (0..exchanges.len()).rev().zip(&exchanges) {
            if age == 0 {
                notes.extend(
                    turn.errors().take(REPORTED_ERRORS).map(|error| format!("[Could not be shown: {error}]")),
                );
                let models = turn
                    .metadata
                    .values()
                    .filter_map(|sync| sync.get("surfaces"))
                    .filter(|_| exchange.action.is_none());
                notes
                    .extend(models.map(|models| format!("[The cards now hold {}]", compact(models.clone()))));
            }
            notes.push(exchange.request());
            let (mut prose, mut cards) = (String::new(), Vec::<Id>::new());
            for change in [session.feed(&exchange.reply), session.finish()].into_iter().flatten() {
                match change {
                    Change::Prose(text) => prose += &text,
                    Change::Status(id) if !cards.contains(&id) => cards.push(id),
                    _ => {}
                }
            }
            // A reply of nothing but cards leaves no message, and its notes run on into the next.
            if age == 0 || !prose.trim().is_empty() {
                messages.push(Message::User(std::mem::take(&mut notes).join("\n")));
                messages.extend((age > 0).then(|| Message::Assistant(prose.trim().into(), Vec::new())));
            }
            let shown = cards.iter().filter_map(|id| session.surface(id));
            notes.extend(shown.map(|card| match age <= DETAILED {
                true => format!("[You showed card `{}`: {}]", card.id(), account(card.snapshot())),
                false => format!("[You showed card `{}`]", card.id()),
            }));
        }
        messages
    }
}

/// The components and data in a snapshot, with no envelopes.
fn account(snapshot: Vec<Value>) -> String {
    let bodies = snapshot.iter().filter_map(Value::as_object).flat_map(|message| message.values());
    let fields =
        bodies.filter_map(Value::as_object).flatten().filter_map(|(key, value)| match key.as_str() {
            "components" => Some(format!("components {:.CARD_CHARS$}", value.to_string())),
            "value" | "contents" => Some(format!("data {}", compact(value.clone()))),
            _ => None,
        });
    fields.collect::<Vec<_>>().join(", ")
}

fn compact(mut data: Value) -> String {
    shorten(&mut data);
    format!("{:.CARD_CHARS$}", data.to_string())
}

fn shorten(value: &mut Value) {
    match value {
        Value::Array(items) => {
            if items.len() > LISTED_ITEMS {
                let more = format!("… {} more", items.len() - LISTED_ITEMS);
                items.splice(LISTED_ITEMS.., [more.into()]);
            }
            items.iter_mut().for_each(shorten);
        }
        Value::Object(fields) => fields.values_mut().for_each(shorten),
        _ => {}
    }
}
