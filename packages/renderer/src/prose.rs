//! Shows an agent's prose in pieces, so that more of it costs only the last piece.

use std::{cell::RefCell, rc::Rc};

use dioxus::prelude::*;

use crate::{
    markdown::{self, Writer},
    store::{Account, Passage, Same, Store},
    surface::direction,
};

/// The least that is worth a component of its own.
const PIECE_BYTES: usize = 1 << 10;

#[component]
pub(crate) fn Prose(store: Same<Store>, passage: Same<Passage>) -> Element {
    let pieces = use_hook(|| Rc::new(RefCell::new(Pieces::default())));
    let mut pieces = pieces.borrow_mut();
    let text = passage.text();
    let last = Rc::from(pieces.settle(text.trim()));
    rsx! {
        div { class: "a2ui-prose a2ui-markdown", dir: direction(&store),
            for text in pieces.settled.iter().cloned().chain([last]) {
                Piece { store: store.clone(), text }
            }
        }
    }
}

/// Prose that cannot be afforded as Markdown is still shown, as it was written.
#[component]
fn Piece(store: Same<Store>, text: Rc<str>) -> Element {
    let account = use_hook(|| Rc::new(Account::new(store.prose_budget.clone())));
    account.release();
    let writer = Writer {
        is_inline: false,
        registry: &store.registry,
        meter: &account.meter,
        on_refused_link: &mut || {},
    };
    account.claim(text.as_ptr().addr(), || writer.write(&text)).unwrap_or_else(|| {
        store.problems.add(store.registry.policy().limits.too_much_work("the Markdown of the prose"));
        rsx! { p { {&*text} } }
    })
}

/// The start of a growing text, in pieces that the rest cannot change.
#[derive(Default)]
struct Pieces {
    settled: Vec<Rc<str>>,
    length: usize,
    /// Whether it may define links, which hold throughout and so keep it in one piece.
    has_definitions: bool,
}

impl Pieces {
    /// Settles what it can of the whole `text`, and returns the rest.
    fn settle<'a>(&mut self, text: &'a str) -> &'a str {
        if !self.has_definitions && text.get(self.length..).is_some_and(|new| new.contains("]: ")) {
            *self = Self { has_definitions: true, ..Self::default() };
        }
        loop {
            let rest = text.get(self.length..).unwrap_or_default();
            let (window, beyond) = rest.split_at(rest.floor_char_boundary(markdown::LONGEST));
            let is_whole = window.len() < 2 * PIECE_BYTES || (self.has_definitions && beyond.is_empty());
            let mut starts = if is_whole { Vec::new() } else { markdown::block_starts(window) };
            // The last block may yet turn out to continue the one before.
            starts.pop();
            let taken = starts.into_iter().fold(0, |from, to| match window.get(from..to) {
                Some(piece) if piece.len() >= PIECE_BYTES => from + self.push(piece),
                _ => from,
            });
            match (beyond.is_empty(), taken < window.len() / 2) {
                (true, _) => return rest.get(taken..).unwrap_or_default(),
                (false, true) => _ = self.push(window.get(taken..).unwrap_or_default()),
                (false, false) => {}
            }
        }
    }

    fn push(&mut self, piece: &str) -> usize {
        self.settled.push(piece.into());
        self.length += piece.len();
        piece.len()
    }
}
