//! Reads a tool's arguments with the stream reader, by making them look like a message.

use dioxus_a2ui_core::{Extractor, Piece, Problem, ProblemCode};
use serde_json::Value;

use crate::card::Card;

/// A card that is still being written.
#[derive(Default)]
pub(crate) struct Draft(Option<Extractor>);

impl Draft {
    /// The parts that are complete now.
    pub fn feed(&mut self, text: &str) -> Vec<Card> {
        let pieces = match (&mut self.0, text.split_once('{')) {
            (Some(extractor), _) => extractor.feed(text),
            (None, Some((_, fields))) => self
                .0
                .insert(Extractor::early())
                .feed(format!(r#"{{"updateComponents":{{"surfaceId":"",{fields}"#)),
            (None, None) => Vec::new(),
        };
        let part = |piece| match piece {
            Piece::Opening(mut message) => Some(card(message.get_mut("updateComponents")?.take())),
            Piece::Component(component) => {
                Some(Card { components: vec![tidy(component)], ..Card::default() })
            }
            _ => None,
        };
        pieces.into_iter().filter_map(part).collect()
    }
}

/// The first object in `text`, whatever remarks or fences are around it.
pub(crate) fn read(text: &str) -> Result<Card, Problem> {
    let pieces =
        text.split_once('{').map(|(_, fields)| Extractor::all(format!(r#"{{"surfaceId":"",{fields}"#)));
    match pieces.into_iter().flatten().next() {
        Some(Piece::Message(arguments)) => Ok(card(arguments)),
        Some(Piece::Problem(problem)) => Err(problem),
        _ => Err(Problem::new(ProblemCode::InvalidJson, "There is no JSON object of `components`.")),
    }
}

fn card(mut arguments: Value) -> Card {
    // Some models write a nested value as JSON text.
    let mut field = |key| match arguments.get_mut(key).map(Value::take).unwrap_or_default() {
        Value::String(text) => serde_json::from_str(&text).unwrap_or_default(),
        value => value,
    };
    let components: Vec<Value> = serde_json::from_value(field("components")).unwrap_or_default();
    Card { data: field("data"), components: components.into_iter().map(tidy).collect() }
}

/// Models write null for a prop that they mean to leave out.
fn tidy(mut component: Value) -> Value {
    component.as_object_mut().into_iter().for_each(|props| props.retain(|_, value| !value.is_null()));
    component
}
