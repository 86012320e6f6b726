//! Has a model write a card, streams what is valid of it, and has the rest repaired.

use std::collections::BTreeMap;

use dioxus_a2ui_core::{Problem, ProblemCode};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    Error, Message, Model, Request, Toolkit,
    card::Card,
    draft::{self, Draft},
    model,
};

/// How many problems the model is told of at a time.
const REPORTED: usize = 12;

/// A card on its way to the client.
#[derive(Clone, Debug, PartialEq)]
pub enum Update {
    /// The next message to send. Together, these make the surface.
    Partial(Value),
    /// All of the finished surface, for a client that was not sent the partials, or for a record.
    Final(Vec<Value>),
}

/// All that the model which asked for a card needs to know of it. As JSON, it is the tool's result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Rendered {
    rendered: bool,
    /// How many components it has.
    pub element_count: usize,
    /// The id of the outermost.
    pub root: String,
}

impl Toolkit {
    /// Has `model` write the card that `request` describes, as the surface `surface_id`.
    ///
    /// Each valid component reaches `on_update` as soon as it is written. Problems go back to the
    /// model, and a card that is still not valid after the last [repair](Self::repairs) is deleted.
    pub async fn render(
        &self,
        model: &dyn Model,
        request: &str,
        surface_id: &str,
        on_update: impl FnMut(Update),
    ) -> Result<Rendered, Error> {
        self.render_after(model, vec![Message::User(request.into())], surface_id, on_update).await
    }

    pub(crate) async fn render_after(
        &self,
        model: &dyn Model,
        messages: Vec<Message>,
        surface_id: &str,
        on_update: impl FnMut(Update),
    ) -> Result<Rendered, Error> {
        let mut request =
            Request { system: self.card_prompt(), messages, tool: Some(self.card_tool()), must_call: true };
        let mut client = Client { toolkit: self, surface_id, on_update, shown: None };
        let mut problems = Vec::new();
        for _ in 0..=self.repairs {
            let mut drafts = [Draft::default(), Draft::default()];
            // A model that cannot call tools writes the arguments as its text.
            let (text, calls) = model::run(model, &request, |call, more| {
                let draft = drafts.get_mut(call.map_or(0, |position| position + 1));
                draft
                    .into_iter()
                    .flat_map(|draft| draft.feed(more))
                    .for_each(|part| client.show_if_valid(part));
            })
            .await?;

            problems = match draft::read(calls.first().map_or(&text, |call| &call.arguments)) {
                Ok(card) => match self.problems(&card) {
                    problems if problems.is_empty() => return Ok(client.finish(card)),
                    problems => problems,
                },
                Err(problem) => vec![problem],
            };
            let listed: String =
                problems.iter().take(REPORTED).map(|problem| format!("\n- {problem}")).collect();
            let report = format!("The card is not valid. Write all of it again, correcting this:{listed}");
            request.messages.push(Message::Assistant(text, calls.clone()));
            request.messages.extend(calls.is_empty().then(|| Message::User(report.clone())));
            request.messages.extend(calls.into_iter().map(|call| Message::Result(call, report.clone())));
        }
        client.withdraw();
        Err(Error::Invalid(problems))
    }
}

/// Sends each part of a card once.
struct Client<'a, F> {
    toolkit: &'a Toolkit,
    surface_id: &'a str,
    on_update: F,
    /// The data, and the components by id, once the surface exists.
    shown: Option<(Value, BTreeMap<String, Value>)>,
}

impl<F: FnMut(Update)> Client<'_, F> {
    fn show_if_valid(&mut self, part: Card) {
        let is_fault = |problem: &Problem| problem.code != ProblemCode::MissingComponent;
        if part.components.is_empty() || !self.toolkit.problems(&part).iter().any(is_fault) {
            self.show(&part);
        }
    }

    fn show(&mut self, part: &Card) {
        let (toolkit, id) = (self.toolkit, self.surface_id);
        let mut send = |message| (self.on_update)(Update::Partial(message));
        let (data, components) = self.shown.get_or_insert_with(|| {
            send(toolkit.create(id));
            Default::default()
        });
        if !part.data.is_null() && *data != part.data {
            data.clone_from(&part.data);
            send(toolkit.set_data(id, data));
        }
        let mut new = part.components.clone();
        new.retain(|each| {
            let id = each.get("id").unwrap_or_default().to_string();
            components.insert(id, each.clone()).as_ref() != Some(each)
        });
        if !new.is_empty() {
            send(toolkit.put(id, &new));
        }
    }

    fn finish(mut self, card: Card) -> Rendered {
        self.show(&card);
        (self.on_update)(Update::Final(self.toolkit.messages(self.surface_id, &card)));
        Rendered { rendered: true, element_count: card.components.len(), root: "root".into() }
    }

    fn withdraw(mut self) {
        if self.shown.is_some() {
            let deletion =
                self.toolkit.catalog.message("deleteSurface", json!({ "surfaceId": self.surface_id }));
            (self.on_update)(Update::Partial(deletion));
        }
    }
}
