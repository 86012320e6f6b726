//! A chat whose user always has more to say, and whose agent says what the benchmark feeds it.

use std::{cell::RefCell, rc::Rc};

use dioxus::prelude::*;
use dioxus_a2ui::{
    prelude::*,
    transport::{Error, Turn},
};
use futures::{
    StreamExt,
    channel::mpsc::{self, UnboundedSender},
    stream,
};
use wasm_bindgen::prelude::*;

thread_local!(static AGENT: RefCell<Option<UnboundedSender<Option<String>>>> = const { RefCell::new(None) });

/// A form feed ends a reply.
#[wasm_bindgen]
pub fn feed(text: &str) {
    let pieces = text.split('\u{c}').flat_map(|piece| [None, Some(piece.into())]).skip(1);
    AGENT.with_borrow(|agent| {
        let agent = agent.as_ref().expect("the app is mounted");
        pieces.for_each(|piece| agent.unbounded_send(piece).expect("the chat is listening"));
    });
}

fn main() {
    dioxus::launch(|| {
        let chat = use_chat(Registry::basic, || {
            let (sender, pieces) = mpsc::unbounded();
            AGENT.set(Some(sender));
            let pieces = Rc::new(RefCell::new(pieces));
            move |_: Turn| {
                let pieces = pieces.clone();
                stream::poll_fn(move |context| {
                    pieces.borrow_mut().poll_next_unpin(context).map(Option::flatten)
                })
                .map(Ok::<_, Error>)
            }
        });
        use_effect(move || {
            if !chat.status().is_busy() {
                chat.send("Go on");
            }
        });
        rsx! { Transcript { source: chat } }
    });
}
