use std::sync::Arc;

use demo_agent::{model::Assistant, script};
use dioxus_a2ui_agent::{Event, Turn};
use futures::{
    FutureExt, Stream, StreamExt,
    channel::mpsc,
    future::ready,
    stream::{self, PollNext},
};

/// A model, or else the script.
pub struct Agent(Option<Assistant>);

impl Agent {
    pub fn from_env() -> anyhow::Result<Self> {
        Ok(Self(Assistant::from_env()?))
    }

    pub fn name(&self) -> &str {
        self.0.as_ref().map_or("Scripted demo agent", |assistant| &assistant.name)
    }

    /// The work goes on only as fast as the stream is read, and ends when its client goes away.
    pub fn answer(self: Arc<Self>, turn: Turn) -> impl Stream<Item = Result<Event, &'static str>> {
        let (sender, events) = mpsc::unbounded();
        let work = async move {
            let on_event = |event| _ = sender.unbounded_send(Ok(event));
            let Some(assistant) = &self.0 else {
                return script::answer(&turn, on_event).await;
            };
            if let Err(error) = assistant.answer(&turn, on_event).await {
                // A provider's error can quote the key.
                eprintln!("{error}");
                _ = sender.unbounded_send(Err("The model did not answer. The server's log says why."));
            }
        };
        let work = work.into_stream().filter_map(|()| ready(None));
        stream::select_with_strategy(events, work, |(): &mut ()| PollNext::Left)
    }
}
