use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
};

use axum::{Json, Router, http::StatusCode, routing::post};
use dioxus_a2ui_agent::{Extractor, Piece};
use dioxus_a2ui_transport::{A2a, Error, Event, Http, Transport, Turn};
use futures::future::join_all;
use serde_json::{Value, json};
use tokio::net::TcpListener;

struct Server(Child, String);

impl Server {
    fn start(environment: &[(&str, &str)]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_agent-server"));
        command.args(["--port", "0"]).env_clear().envs(environment.iter().copied());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, line.rsplit(' ').next().unwrap().into())
    }

    /// With a local server that speaks OpenAI's streaming format, and the requests that it gets.
    async fn with_model(answer: fn(&Value) -> (StatusCode, String)) -> (Self, Arc<Mutex<Vec<Value>>>) {
        let requests = Arc::<Mutex<Vec<Value>>>::default();
        let log = requests.clone();
        let complete = async move |Json(request): Json<Value>| {
            let (status, body) = answer(&request);
            log.lock().unwrap().push(request);
            (status, [("content-type", "text/event-stream")], body)
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let base = format!("http://{}/v1", listener.local_addr().unwrap());
        tokio::spawn(
            axum::serve(listener, Router::new().route("/v1/chat/completions", post(complete))).into_future(),
        );
        (
            Self::start(&[("OPENAI_BASE_URL", &base), ("OPENAI_API_KEY", "sk-private"), ("MODEL", "local")]),
            requests,
        )
    }

    /// The reply's prose and messages, over SSE for an even `n` and otherwise over A2A.
    async fn ask(&self, n: usize, turn: Turn) -> Result<(String, Vec<Value>), Error> {
        let transport: Box<dyn Transport> = if n.is_multiple_of(2) {
            Box::new(Http::new(format!("{}/agent", self.1)))
        } else {
            Box::new(A2a::new(&self.1))
        };
        let mut output = Vec::new();
        let mut on_event = |event| match event {
            Event::Chunk(bytes) => output.extend(bytes),
            Event::Messages(messages) => output.extend(messages.to_string().bytes()),
            _ => {}
        };
        transport.send(&turn, &mut on_event).await?;
        let (mut prose, mut messages) = (String::new(), Vec::new());
        for piece in Extractor::all(output) {
            match piece {
                Piece::Prose(text) => prose += &text,
                Piece::Message(message) => messages.push(message),
                other => panic!("{other:?}"),
            }
        }
        Ok((prose, messages))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn stream(deltas: Vec<Value>) -> (StatusCode, String) {
    let choices =
        deltas.into_iter().map(|delta| json!({ "index": 0, "delta": delta, "finish_reason": null }));
    let choices = choices.chain([json!({ "index": 0, "delta": {}, "finish_reason": "stop" })]);
    let events: String =
        choices.map(|choice| format!("data: {}\n\n", json!({ "choices": [choice] }))).collect();
    (StatusCode::OK, events + "data: [DONE]\n\n")
}

/// A call whose arguments come seven bytes at a time.
fn call(name: &str, arguments: Value) -> (StatusCode, String) {
    let opening = json!({ "index": 0, "id": "call_a", "type": "function", "function": { "name": name, "arguments": "" } });
    let arguments = arguments.to_string();
    let pieces = arguments
        .as_bytes()
        .chunks(7)
        .map(|piece| json!({ "index": 0, "function": { "arguments": str::from_utf8(piece).unwrap() } }));
    stream([opening].into_iter().chain(pieces).map(|call| json!({ "tool_calls": [call] })).collect())
}

/// Asks for a card with the user's words, gets a type wrong, and corrects it when told.
fn model(request: &Value) -> (StatusCode, String) {
    let (messages, tool) =
        (request["messages"].as_array().unwrap(), &request["tools"][0]["function"]["name"]);
    let (typed, has_result) =
        (messages[1]["content"].as_str().unwrap().lines().next(), messages.last().unwrap()["role"] == "tool");
    match (tool == "render_ui", has_result) {
        (true, false) => call("render_ui", json!({ "request": "A card" })),
        (true, true) => stream(vec![json!({ "content": "There " }), json!({ "content": "it is." })]),
        (false, is_repair) => call(
            "write_card",
            json!({ "data": { "who": typed }, "components": [
            { "id": "root", "component": "Row", "children": ["name", "heat"] },
            { "id": "name", "component": "Text", "text": { "path": "/who" } },
            { "id": "heat", "component": if is_repair { "SpiceLevel" } else { "SpiceLvl" }, "level": 2 },
        ] }),
        ),
    }
}

#[tokio::test]
async fn a_models_card_streams_out_of_band_and_is_repaired() {
    let (server, requests) = Server::with_model(model).await;
    let (prose, messages) = server.ask(0, Turn::typed("hello")).await.unwrap();
    let sent: Vec<_> =
        messages.iter().filter_map(|message| message["updateComponents"]["components"].as_array()).collect();
    assert!(sent.iter().map(|each| (each.len(), each[0]["component"].as_str().unwrap())).eq([
        (1, "Row"),
        (1, "Text"),
        (1, "SpiceLevel")
    ]));
    assert_eq!((prose.as_str(), messages.len()), ("There it is.", 5));

    let requests = requests.lock().unwrap();
    let last =
        |n: usize| requests[n]["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap();
    assert!(requests[1]["messages"][0]["content"].as_str().unwrap().contains("SpiceLevel(level: "));
    assert!(last(2).contains("did you mean `SpiceLevel`?"), "{}", last(2));
    assert_eq!((requests.len(), last(3)), (4, r#"{"rendered":true,"elementCount":3,"root":"root"}"#));
}

#[tokio::test]
async fn two_hundred_conversations_each_get_only_their_own_surfaces() {
    let (scripted, (modelled, _)) = (Server::start(&[]), Server::with_model(model).await);
    for server in [scripted, modelled] {
        let turns = (0..200).map(|n| {
            let (mut turn, guest) = (Turn::typed(format!("guest-{n}-")), format!("guest-{n}-"));
            turn.messages = vec![
                json!({ "version": "v0.9", "action": { "name": "order", "context": { "name": guest } } }),
            ];
            server.ask(n, turn)
        });
        for (n, reply) in join_all(turns).await.into_iter().enumerate() {
            let messages = json!(reply.unwrap().1).to_string();
            assert!(
                messages.contains(&format!("guest-{n}-")) && messages.matches("guest-").count() == 1,
                "{messages}"
            );
        }
    }
}

#[tokio::test]
async fn a_providers_failure_reaches_the_client_without_its_text() {
    let refusal: fn(&Value) -> _ = |_| (StatusCode::UNAUTHORIZED, "Incorrect key sk-private".into());
    let cut: fn(&Value) -> _ =
        |_| (StatusCode::OK, "data: {\"choices\":[{\"delta\":{\"content\":\"Half\"}}]}\n\n".into());
    for answer in [refusal, cut] {
        let (server, _) = Server::with_model(answer).await;
        for n in 0..2 {
            let error = server.ask(n, Turn::typed("hello")).await.unwrap_err();
            assert_eq!(error, Error::Agent("The model did not answer. The server's log says why.".into()));
        }
    }
}

#[tokio::test]
async fn by_default_it_answers_only_on_loopback_and_to_its_own_name() {
    let server = Server::start(&[]);
    assert!(server.1.starts_with("http://127.0.0.1:"));
    for (host, status) in [("localhost:1", 200), ("rebound.example", 403)] {
        let request = reqwest::Client::new().get(format!("{}/.well-known/agent-card.json", server.1));
        assert_eq!(request.header("host", host).send().await.unwrap().status(), status);
    }
}
