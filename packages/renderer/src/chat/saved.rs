//! The stored form of a chat. Every later release must read it, so a change needs a new `VERSION`
//! and a migration.

use dioxus_a2ui_core::Exchange;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::conversation::Conversation;
use crate::{Lock, store::Entry};

const FORMAT: &str = "dioxus-a2ui-transcript";
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    conversation_id: String,
    state: Value,
    turns: Vec<SavedTurn>,
}

#[derive(Serialize, Deserialize)]
struct SavedTurn {
    exchange: Exchange,
    parts: Vec<SavedPart>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum SavedPart {
    Prose(String),
    /// A snapshot. Its messages are JSON text, so that deep data in one cannot cost the whole file.
    Surface {
        id: String,
        messages: Vec<String>,
        read_only: bool,
        retired: bool,
    },
}

impl Conversation {
    pub fn save(&self) -> String {
        let part = |entry| match entry {
            Entry::Prose(passage) => SavedPart::Prose(passage.text().clone()),
            Entry::Surface(live) => SavedPart::Surface {
                id: live.id.to_string(),
                messages: self
                    .store
                    .peek(&live, |surface| surface.snapshot())
                    .iter()
                    .flatten()
                    .map(Value::to_string)
                    .collect(),
                read_only: live.latch.get() == Lock::ReadOnly,
                retired: live.retired.get().is_some(),
            },
        };
        let turns = self.rounds().into_iter().map(|round| SavedTurn {
            exchange: round.exchange(),
            parts: round.section.entries().into_iter().map(part).collect(),
        });
        let (id, state, turns) = (&*self.id.borrow(), &*self.state.borrow(), turns.collect::<Vec<_>>());
        json!({ "format": FORMAT, "version": VERSION, "conversationId": id, "state": state, "turns": turns })
            .to_string()
    }

    pub fn restore(&self, text: &str) -> Result<(), String> {
        let saved = read(text.trim_start_matches('\u{feff}'))?;
        self.clear();
        self.id.replace(saved.conversation_id);
        self.state.replace(saved.state);
        for turn in saved.turns {
            self.store.outline.write_to(&self.add(turn.exchange).section);
            turn.parts.into_iter().for_each(|part| self.restore_part(part));
        }
        Ok(())
    }

    fn restore_part(&self, part: SavedPart) {
        match part {
            SavedPart::Prose(text) => self.store.outline.add_prose(&text),
            SavedPart::Surface { id, messages, read_only, retired } => {
                for message in messages {
                    // Parsed here, since a surface built up over many messages can outgrow the limit on one.
                    self.store.receive(|session| match serde_json::from_str(&message) {
                        Ok(message) => session.apply(message),
                        Err(_) => session.feed(&message),
                    });
                }
                self.store.finish();
                self.store.live(&id).filter(|_| read_only).inspect(|live| live.latch.set(Lock::ReadOnly));
                if retired {
                    self.store.update(|session| session.retire(&id));
                }
            }
        }
        self.store.outline.end_passage();
        // The agent heard of these the first time.
        self.store.problems.for_agent(0);
    }
}

fn read(text: &str) -> Result<Saved, String> {
    let unreadable = |error: serde_json::Error| {
        format!("this is not a saved chat ({:?} error at line {})", error.classify(), error.line())
    };
    match serde_json::from_str(text).map_err(unreadable)? {
        Header { format, .. } if format != FORMAT => Err("this is not a saved chat".into()),
        Header { version: VERSION, .. } => serde_json::from_str(text).map_err(unreadable),
        Header { version, .. } => {
            Err(format!("this chat was saved in format {version}, and only {VERSION} can be read"))
        }
    }
}
