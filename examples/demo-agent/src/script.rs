//! A scripted stand-in for a model. It picks a reply by keyword, and streams it a few bytes at a time.

use std::time::Duration;

use dioxus_a2ui_core::{Event, Turn};
use futures_timer::Delay;

use crate::{cards, showcase};

const TOKEN_CHARS: usize = 12;
const TOKEN_INTERVAL: Duration = Duration::from_millis(12);

pub const SUGGESTIONS: [&str; 5] =
    ["Book a table", "How are sales?", "Compare the plans", "Show me the menu", "What can you do?"];

pub async fn answer(turn: &Turn, mut on_event: impl FnMut(Event)) {
    let chars: Vec<char> = reply(turn).chars().collect();
    for token in chars.chunks(TOKEN_CHARS) {
        Delay::new(TOKEN_INTERVAL).await;
        on_event(String::from_iter(token).into());
    }
}

fn reply(turn: &Turn) -> String {
    let text = turn.text.as_deref().unwrap_or_default().to_lowercase();
    let mentions =
        |stems: &[&str]| text.split_whitespace().any(|word| stems.iter().any(|stem| word.starts_with(stem)));
    let (prose, card) = match turn.action() {
        Some(action) if action.name == "book" => {
            ("You're booked in. **See you soon!**", cards::confirmation(&action.context))
        }
        Some(action) => ("Good choice. Here is your order.", cards::receipt(&action.context)),
        None if mentions(&["book", "table", "reserv"]) => {
            ("Happy to. Tell me a little about **your visit**.", cards::booking_form())
        }
        None if mentions(&["menu", "order", "eat", "food"]) => {
            ("Here is what the kitchen has **today**.", cards::menu())
        }
        None if mentions(&["sales", "dashboard", "chart"]) => {
            ("December was the **best month** of the half-year.", showcase::dashboard())
        }
        None if mentions(&["plan", "compar", "subscri"]) => {
            ("There are three plans, each billed by the month.", showcase::plans())
        }
        None => (
            "I'm only a script, so these are the things that I can do.",
            showcase::choices(&SUGGESTIONS[..4]),
        ),
    };
    format!("{prose}\n{card}")
}
