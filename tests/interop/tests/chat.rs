//! `use_chat`, with the test playing the agent.

use dioxus_a2ui::{Lock, Status, transport::*};
use futures::channel::mpsc::Receiver;
use interop::{Chat, form, set_data};
use serde_json::{Value, json};

struct Both {
    chat: Chat,
    turns: Receiver<(Turn, Responder)>,
}

impl Both {
    fn new() -> Self {
        let (transport, turns) = channel();
        Self { chat: Chat::new(transport), turns }
    }

    async fn with_form() -> Self {
        let mut both = Self::new();
        both.chat.handle.send("hello");
        both.reply(["Here.".into(), json!(form()).into()]).await;
        both
    }

    fn next(&mut self) -> Option<(Turn, Responder)> {
        self.chat.settle();
        self.turns.try_recv().ok()
    }

    async fn reply<const N: usize>(&mut self, events: [Event; N]) -> Turn {
        let (turn, mut responder) = self.next().expect("a turn was sent");
        for event in events {
            responder.send(event).await.unwrap();
        }
        responder.finish(Ok(())).await;
        self.chat.settle();
        turn
    }
}

fn card(components: Value) -> Event {
    json!([{ "createSurface": { "surfaceId": "main" } }, { "updateComponents": { "surfaceId": "main", "components": components } }]).into()
}

#[tokio::test]
async fn an_action_is_the_next_turn_and_cannot_be_sent_again_while_in_flight() {
    let mut both = Both::with_form().await;
    both.chat.fill(0, "Ada");
    (0..3).for_each(|_| both.chat.click(0));
    let (turn, responder) = both.next().unwrap();
    assert_eq!((turn.action().unwrap().context["name"].as_str(), turn.text), (Some("Ada"), None));
    assert!(both.chat.html().contains("disabled"));
    both.chat.fill(0, "Ada L");
    responder.finish(Ok(())).await;
    assert!(both.next().is_none() && !both.chat.html().contains("disabled"));
    assert_eq!(both.chat.data("/name"), "Ada L");
}

#[tokio::test]
async fn an_answered_form_locks_unless_the_answer_updates_it() {
    let mut both = Both::with_form().await;
    both.chat.handle.lock_answered(true);
    both.chat.click(0);
    both.reply([set_data(json!({ "name": "Try again" })).into()]).await;
    both.chat.click(0);
    both.reply(["Done.".into()]).await;
    both.chat.fill(0, "late");
    both.chat.click(0);
    assert!(both.next().is_none());
    assert_eq!(
        (both.chat.data("/name"), both.chat.html().matches("disabled").count()),
        (json!("Try again"), 3)
    );

    both.chat.handle.session().set_lock("main", Lock::Open);
    both.chat.click(0);
    assert!(both.next().is_some());
}

#[tokio::test]
async fn creating_an_id_again_makes_a_new_card_and_retires_the_old() {
    let mut both = Both::with_form().await;
    both.chat.fill(0, "first");
    both.chat.handle.send("again");
    let turn = both.reply([json!(form()).into()]).await;
    assert_eq!(turn.metadata["a2uiClientDataModel"]["surfaces"]["main"]["name"], "first");
    assert_eq!(both.chat.text(), "hello|Here.|Name|Password|Go|again|Name|Password|Go");

    both.chat.fill(2, "second");
    both.chat.fill(0, "changed");
    both.chat.click(0);
    both.chat.handle.send("and now");
    let turn = both.reply([]).await;
    assert_eq!(
        turn.metadata["a2uiClientDataModel"]["surfaces"],
        json!({ "main": { "name": "second", "password": "" } })
    );
    assert_eq!((turn.text.as_deref(), both.chat.handle.session().problems()), (Some("and now"), vec![]));
    assert!(both.chat.handle.save().contains("first"));
}

#[tokio::test]
async fn v0_8_starts_a_new_card_by_beginning_again() {
    let mut both = Both::new();
    for word in ["one", "two"] {
        both.chat.handle.send("go");
        let text = json!({ "id": "t", "component": { "Text": { "text": { "literalString": word } } } });
        let messages = json!([{ "beginRendering": { "surfaceId": "main", "root": "t" } }, { "surfaceUpdate": { "surfaceId": "main", "components": [text] } }]);
        both.reply([messages.into()]).await;
    }
    assert_eq!(both.chat.text(), "go|one|go|two");
}

#[tokio::test]
async fn a_password_goes_with_its_action_and_nowhere_else() {
    let mut both = Both::with_form().await;
    both.chat.fill(1, "hunter2");
    both.chat.click(0);
    let turn = both.reply(["Welcome.".into()]).await;
    assert_eq!(turn.action().unwrap().context["password"], "hunter2");
    both.chat.handle.send("thanks");
    let next = both.reply([]).await;
    assert_eq!(next.history.len(), 3);
    for text in [json!(turn.history).to_string(), json!(next).to_string(), both.chat.handle.save()] {
        assert!(text.contains("submit") && !text.contains("hunter2"), "{text}");
    }
}

#[tokio::test]
async fn problems_go_once_with_the_next_turn_or_at_once_if_asked() {
    let broken = || card((0..30).map(|n| json!({ "id": n.to_string(), "component": "Nope" })).collect());
    let mut both = Both::new();
    both.chat.handle.send("one");
    both.reply([broken()]).await;
    assert!(both.next().is_none());
    for (text, errors) in [("two", 10), ("three", 0)] {
        both.chat.handle.send(text);
        assert_eq!(both.reply([]).await.errors().count(), errors);
    }

    both.chat.handle.report_problems_at_once(true);
    both.chat.handle.send("four");
    both.reply([broken()]).await;
    let report = both.reply([broken()]).await;
    assert_eq!((report.errors().count(), report.text.as_deref()), (10, None));
    assert!(both.next().is_none());
}

#[tokio::test]
async fn a_component_speaks_for_the_user_and_turns_wait_in_order() {
    let mut both = Both::new();
    both.chat.handle.send("one");
    let (_, mut responder) = both.next().unwrap();
    responder.send(card(json!([{ "id": "root", "component": "QuickReply", "text": "Yes" }]))).await.unwrap();
    both.chat.settle();
    both.chat.click(0);
    both.chat.handle.send("three");
    responder.send("Still one.").await.unwrap();
    assert!(both.next().is_none());
    responder.finish(Ok(())).await;
    let turn = both.reply(["Two.".into()]).await;
    assert_eq!((turn.text.as_deref(), turn.action(), turn.history.len()), (Some("Yes"), None, 2));
    both.reply([]).await;
    assert_eq!(both.chat.text(), "one|Yes|Still one.|Yes|Two.|three");
}

#[tokio::test]
async fn a_revision_keeps_edits_unless_the_agent_changes_that_value() {
    let mut both = Both::with_form().await;
    both.chat.fill(0, "Ada");
    let revision = |data| Event::Revision(json!([form(), vec![set_data(data)]].concat()));
    for (data, name) in [
        (json!({ "name": "", "n": 1 }), "Ada"),
        (json!({ "n": 2 }), "Ada"),
        (json!({ "name": "ADA" }), "ADA"),
    ] {
        both.chat.handle.send("more");
        both.reply([revision(data.clone())]).await;
        assert_eq!((both.chat.data("/name"), &both.chat.data("/n")), (json!(name), &data["n"]));
    }
    assert_eq!(both.chat.text(), "hello|Here.|Name|Password|Go|more|more|more");
}

#[tokio::test]
async fn a_remote_call_is_answered_in_the_middle_of_a_streamed_message() {
    let mut both = Both::new();
    both.chat.handle.send("price?");
    let (_, mut responder) = both.next().unwrap();
    let start = r#"{"version":"1.0","createSurface":{"surfaceId":"main","components":[
        {"id":"root","component":"Column","children":["a","b"]},{"id":"a","component":"Text","text":{"@call":"price"}},"#;
    responder.send(start).await.unwrap();
    let answer = json!({ "version": "1.0", "agentFunctionResponse": { "functionCallId": "call-1", "value": "12 euros" } });
    assert!(both.reply([format!("{answer}\n").into()]).await.aside);
    responder.send(r#"{"id":"b","component":"Text","text":"each"}]}}"#).await.unwrap();
    responder.finish(Ok(())).await;
    both.chat.settle();
    assert_eq!(
        (both.chat.text(), both.chat.handle.session().problems()),
        ("price?|12 euros|each".into(), vec![])
    );
}

#[tokio::test]
async fn a_restored_chat_looks_the_same_and_goes_on() {
    let mut both = Both::with_form().await;
    both.chat.fill(0, "first");
    both.chat.click(0);
    let first =
        both.reply([json!(form()).into(), "And **after**.".into(), Event::State(json!({ "task": 7 }))]).await;
    both.chat.fill(2, "second");

    let mut later = Both::new();
    later.chat.handle.restore(&both.chat.handle.save()).unwrap();
    later.chat.settle();
    assert_eq!((later.chat.text(), later.chat.handle.save()), (both.chat.text(), both.chat.handle.save()));
    assert_eq!(later.chat.html().matches("disabled").count(), 3);
    later.chat.handle.send("back again");
    let turn = later.reply([]).await;
    assert_eq!(
        (turn.conversation_id, turn.state, turn.history.len()),
        (first.conversation_id, json!({ "task": 7 }), 3)
    );
}

#[tokio::test]
async fn format_1_opens_whole_and_what_cannot_be_read_changes_nothing() {
    let (mut both, saved) = (Both::new(), include_str!("transcript-1.json"));
    both.chat.handle.restore(&format!("\u{feff}{}", saved.replace('\n', "\r\n"))).unwrap();
    let newer = both.chat.handle.restore(&saved.replace("\"version\": 1", "\"version\": 99"));
    assert!(newer.unwrap_err().contains("format 99"));
    for broken in ["", "{}", &saved[..saved.len() / 2]] {
        assert!(both.chat.handle.restore(broken).is_err());
    }
    both.chat.settle();
    assert_eq!(both.chat.text(), "Hello|Fill this in.|Old card|Sent|submit|Name|Done.");
    assert_eq!((both.chat.data("/name"), both.chat.handle.status()), (json!("Ada"), Status::Idle));
    let parsed = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(parsed(&both.chat.handle.save()), parsed(saved));
}

#[tokio::test]
async fn clearing_drops_the_reply_in_flight() {
    let mut both = Both::with_form().await;
    both.chat.click(0);
    let (old, mut responder) = both.next().unwrap();
    both.chat.handle.clear();
    both.chat.handle.send("fresh");
    let turn = both.reply(["New.".into()]).await;
    assert!(responder.send("stale").await.is_err() && turn.conversation_id != old.conversation_id);
    assert_eq!((both.chat.text(), turn.history.len()), ("fresh|New.".into(), 1));
}
