//! Servers that cut, stall, refuse and babble.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use dioxus_a2ui::{Status, transport::*};
use interop::{Chat, form};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

#[derive(Clone, Copy, PartialEq)]
enum Then {
    End,
    Cut,
    Stall,
}

type Response = (&'static str, String, Then);

const SSE: &str = "200 OK\r\ncontent-type: text/event-stream";
const JSON: &str = "200 OK\r\ncontent-type: application/json";

#[derive(Default)]
struct Log {
    heads: Vec<String>,
    bodies: Vec<Value>,
    hang_ups: usize,
}

/// Gives each request the next response, with `ORIGIN` in it filled in.
async fn serve(responses: Vec<Response>) -> (String, Arc<Mutex<Log>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (origin, log) = (format!("http://{}", listener.local_addr().unwrap()), Arc::<Mutex<Log>>::default());
    let shared = (origin.clone(), log.clone());
    tokio::spawn(async move {
        for (head, body, then) in responses {
            let (socket, _) = listener.accept().await.unwrap();
            tokio::spawn(respond(socket, (head, body.replace("ORIGIN", &shared.0), then), shared.1.clone()));
        }
    });
    (origin, log)
}

async fn respond(socket: TcpStream, (status, body, then): Response, log: Arc<Mutex<Log>>) {
    let (mut socket, mut head) = (BufReader::new(socket), String::new());
    while socket.read_line(&mut head).await.unwrap() > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut request = vec![0; length.unwrap_or(0)];
    socket.read_exact(&mut request).await.unwrap();
    log.lock().unwrap().heads.push(head);
    log.lock().unwrap().bodies.extend(serde_json::from_slice(&request).ok());
    let length = body.len() + usize::from(then != Then::End);
    _ = socket
        .write_all(
            format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}")
                .as_bytes(),
        )
        .await;
    if then == Then::Stall {
        _ = socket.read_u8().await;
        log.lock().unwrap().hang_ups += 1;
    }
}

fn events(values: impl IntoIterator<Item = Value>) -> String {
    values.into_iter().map(|value| format!("data: {value}\n\n")).collect()
}

fn reply() -> String {
    form().iter().fold("Here.\n".into(), |text, message| format!("{text}{message}\n")) + "Bye."
}

#[tokio::test]
async fn a_reply_cut_anywhere_can_be_retried_with_nothing_lost_or_doubled() {
    let whole = reply();
    for cut in (0..whole.len()).step_by(23) {
        let (origin, log) =
            serve(vec![(JSON, whole[..cut].into(), Then::Cut), (JSON, whole.clone(), Then::End)]).await;
        let mut chat = Chat::new(Http::new(origin));
        assert_eq!(chat.say("hello").await, Status::Failed(Error::Dropped));
        let has_field = chat.text().contains("Name");
        if has_field {
            chat.fill(0, "Ada");
        }
        chat.handle.retry();
        assert_eq!(chat.rest().await, Status::Idle);
        assert_eq!(chat.text(), "hello|Here.|Name|Password|Go|Bye.", "cut at {cut}");
        assert_eq!(chat.data("/name"), if has_field { "Ada" } else { "" });
        let bodies = &log.lock().unwrap().bodies;
        assert_eq!((&bodies[0]["id"], &bodies[1]["messages"]), (&bodies[1]["id"], &json!([])));
    }
}

#[tokio::test]
async fn a_failed_action_keeps_its_form_and_is_sent_again_only_by_the_user() {
    let malformed = |error: &Error| matches!(error, Error::Malformed(_));
    type Expected = fn(&Error) -> bool;
    let faults: [(Response, Expected); 9] = [
        (("500 Oops", "".into(), Then::End), |error| *error == Error::Status(500)),
        (("401 Who", "".into(), Then::End), |error| *error == Error::Status(401)),
        ((SSE, "data: \"Work\"\n\n".into(), Then::Stall), |error| *error == Error::TimedOut),
        ((SSE, "data: \"Work\"\n\n".into(), Then::Cut), |error| *error == Error::Dropped),
        ((SSE, "data: {\"version\":\"v0".into(), Then::End), |error| *error == Error::Dropped),
        ((SSE, "event: error\ndata: no quota\n\n".into(), Then::End), |error| {
            *error == Error::Agent("no quota".into())
        }),
        ((SSE, "data: {oops}\n\n".into(), Then::End), malformed),
        ((SSE, format!("data: \"{}", "x".repeat(17 << 20)), Then::Stall), malformed),
        (("200 OK\r\ncontent-type: text/html", "<p>Log in".into(), Then::End), malformed),
    ];
    for (fault, is_expected) in faults {
        let (origin, log) =
            serve(vec![(JSON, reply(), Then::End), fault, (SSE, events([json!("Done.")]), Then::End)]).await;
        let mut chat =
            Chat::new(Http::new(Endpoint::new(&origin).header("X-Key", "k").timeout(Duration::from_secs(3))));
        chat.handle.lock_answered(true);
        chat.say("hello").await;
        chat.fill(0, "Ada");
        chat.click(0);
        let Status::Failed(error) = chat.rest().await else { panic!("{}", chat.text()) };
        assert!(is_expected(&error), "{error}");
        assert!(chat.html().contains("role=\"alert\"") && !chat.html().contains("disabled"));
        assert_eq!((chat.data("/name"), log.lock().unwrap().bodies.len()), (json!("Ada"), 2));

        chat.click(1);
        assert_eq!(chat.rest().await, Status::Idle);
        assert_eq!(chat.text(), "hello|Here.|Name|Password|Go|Bye.|Sent|submit|Done.");
        let log = log.lock().unwrap();
        assert!(log.bodies[1] == log.bodies[2] && log.heads.iter().all(|head| head.contains("x-key: k")));
    }
}

#[tokio::test]
async fn stopping_hangs_up_and_keeps_what_came() {
    let (origin, log) = serve(vec![(JSON, reply(), Then::Stall), (JSON, "Next.".into(), Then::End)]).await;
    let mut chat = Chat::new(Http::new(origin));
    chat.handle.send("hello");
    chat.shows("Bye.").await;
    chat.handle.stop();
    chat.until(|_| log.lock().unwrap().hang_ups == 1).await;
    assert_eq!(chat.handle.status(), Status::Stopped);
    chat.say("more").await;
    assert_eq!(chat.text(), "hello|Here.|Name|Password|Go|Bye.|more|Next.");
}

fn agent_card(url: &str, version: &str, catalog: &str) -> Response {
    let extension = json!({ "uri": format!("https://a2ui.org/a2a-extension/a2ui/{version}"), "params": { "supportedCatalogIds": [catalog] } });
    (
        JSON,
        json!({ "url": url, "capabilities": { "streaming": true, "extensions": [extension] } }).to_string(),
        Then::End,
    )
}

const V0_8_CATALOG: &str = "https://a2ui.org/specification/v0_8/standard_catalog_definition.json";

#[tokio::test]
async fn a2a_takes_v0_8_parts_once_each_and_cancels_a_stopped_task() {
    let text = json!({ "id": "t", "component": { "Text": { "text": { "literalString": "Old style" } } } });
    let parts = json!([
        { "kind": "data", "data": { "surfaceUpdate": { "surfaceId": "s", "components": [text] } } },
        { "kind": "data", "data": { "weather": "not A2UI" } },
        { "kind": "data", "data": { "beginRendering": { "surfaceId": "s", "root": "t" } }, "metadata": { "mimeType": "application/json+a2ui" } },
        { "kind": "text", "text": "Once." },
    ]);
    let status = json!({ "state": "working", "message": { "messageId": "m", "parts": parts } });
    let results = [
        json!({ "kind": "status-update", "taskId": "t1", "contextId": "c1", "status": status }),
        json!({ "kind": "task", "id": "t1", "status": status }),
    ];
    let stream = events(results.map(|result| json!({ "result": result })));
    let card = agent_card("ORIGIN/rpc", "v0.8", V0_8_CATALOG);
    let (origin, log) = serve(vec![
        card,
        (SSE, stream.clone(), Then::Stall),
        (JSON, "{}".into(), Then::End),
        (SSE, stream, Then::End),
    ])
    .await;
    let mut chat = Chat::new(A2a::new(origin));
    chat.handle.send("hello");
    chat.shows("Once.").await;
    chat.handle.stop();
    chat.until(|_| log.lock().unwrap().bodies.len() == 2).await;
    assert_eq!(
        (chat.text(), chat.handle.session().problems()),
        ("hello|Old style|Once.|Stopped|Retry".into(), vec![])
    );
    // This time the stream ends cleanly, but with the task still working.
    chat.handle.retry();
    assert_eq!(chat.rest().await, Status::Failed(Error::Dropped));

    let log = log.lock().unwrap();
    assert!(log.heads[1].contains("x-a2a-extensions: https://a2ui.org/a2a-extension/a2ui/v0.8"));
    assert_eq!(
        log.bodies[0]["params"]["message"]["metadata"]["a2uiClientCapabilities"]["supportedCatalogIds"][1],
        V0_8_CATALOG
    );
    assert_eq!(
        (&log.bodies[1]["method"], &log.bodies[1]["params"]),
        (&json!("tasks/cancel"), &json!({ "id": "t1" }))
    );
    assert_eq!(log.bodies[2]["params"]["message"]["contextId"], "c1");
}

#[tokio::test]
async fn a2a_names_the_catalog_that_it_lacks() {
    let (origin, _) = serve(vec![agent_card("ORIGIN", "v0.9", "urn:theirs")]).await;
    let status = Chat::new(A2a::new(origin)).say("hello").await;
    assert!(
        matches!(&status, Status::Failed(Error::Incompatible(why)) if why.contains("urn:theirs")),
        "{status:?}"
    );
}

#[tokio::test]
async fn neither_a_redirect_nor_a_card_takes_headers_to_another_origin() {
    let (other, log) = serve(vec![(JSON, "{}".into(), Then::End)]).await;
    let redirect = format!("307 There\r\nlocation: {other}").leak();
    let (origin, _) =
        serve(vec![(redirect, "".into(), Then::End), agent_card(&other, "v0.8", V0_8_CATALOG)]).await;
    let endpoint = Endpoint::new(&origin).header("X-Key", "secret");
    assert_eq!(Chat::new(Http::new(endpoint.clone())).say("hello").await, Status::Failed(Error::Status(307)));
    let status = Chat::new(A2a::new(endpoint)).say("hello").await;
    assert!(
        matches!(&status, Status::Failed(Error::Incompatible(why)) if why.contains("origin")),
        "{status:?}"
    );
    assert!(log.lock().unwrap().heads.is_empty());
}

#[tokio::test]
async fn ag_ui_snapshots_supersede_each_other_across_turns_and_a_run_must_finish() {
    let snapshot = |operations: &[Value]| json!({ "type": "ACTIVITY_SNAPSHOT", "messageId": "a", "activityType": "a2ui-surface", "content": { "a2ui_operations": operations } });
    let (form, finished) = (form(), json!({ "type": "RUN_FINISHED" }));
    let replies = [
        events([snapshot(&form[..2]), finished.clone()]),
        events([snapshot(&form), snapshot(&form), finished]),
        events([snapshot(&form)]),
    ];
    let (origin, _) = serve(replies.map(|reply| (SSE, reply, Then::End)).into()).await;
    let mut chat = Chat::new(AgUi::new(origin));
    chat.say("one").await;
    chat.fill(0, "Ada");
    assert_eq!(chat.say("two").await, Status::Idle);
    assert_eq!(
        (chat.text(), chat.data("/")),
        ("one|Name|Password|Go|two".into(), json!({ "name": "Ada", "password": "" }))
    );
    assert_eq!(chat.say("three").await, Status::Failed(Error::Dropped));
}
