//! A turn, an action and an error each way, against the servers in `servers/`.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use dioxus_a2ui::{Status, transport::*};
use interop::Chat;

struct Servers(Child, String);

impl Servers {
    fn start(tls: &[&str]) -> Self {
        let mut node = Command::new("node");
        let mut child = node
            .arg("servers/index.js")
            .args(tls)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let origin = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, origin)
    }

    fn at(&self, path: &str) -> String {
        format!("{}/{path}", self.1)
    }

    fn socket(&self) -> Endpoint {
        self.at("").replace("http", "ws").into()
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

async fn round_trip(transport: impl Transport + 'static) -> Error {
    let mut chat = Chat::new(transport);
    assert_eq!(chat.say("hello").await, Status::Idle);
    assert_eq!(chat.text().matches("Fill this in.").count(), 1);
    chat.fill(0, "Zoë");
    chat.click(0);
    assert_eq!(chat.rest().await, Status::Idle);
    let text = chat.text();
    assert!(text.ends_with("|Sent|submit|Thanks. Heard of: VALIDATION_FAILED.|Card for Zoë"), "{text}");
    assert_eq!((text.matches("Fill this in.").count(), text.matches("Name|Send").count()), (1, 1), "{text}");

    let Status::Failed(error) = chat.say("fail").await else { panic!("{}", chat.text()) };
    assert!(chat.text().starts_with(&text) && chat.text().ends_with("|Retry"));
    error
}

macro_rules! round_trips {
    ($($name:ident: $transport:expr;)*) => {$(
        #[tokio::test]
        #[ignore = "needs the npm packages"]
        async fn $name() {
            let servers = Servers::start(&[]);
            let transport: fn(&Servers) -> _ = $transport;
            let error = round_trip(transport(&servers)).await;
            assert!(matches!(&error, Error::Agent(why) if why.contains("The kitchen is closed.")), "{error}");
        }
    )*};
}

round_trips! {
    sse: |servers| Http::new(servers.at("sse"));
    websocket: |servers| WebSocket::new(servers.socket());
    a2a_0_3: |servers| A2a::new(servers.at("a2a-0.3"));
    a2a_1_0: |servers| A2a::new(servers.at("a2a-1.0/.well-known/agent-card.json"));
    a2a_0_3_without_streaming: |servers| A2a::new(servers.at("a2a-0.3-blocking/"));
    a2a_1_0_without_streaming: |servers| A2a::new(servers.at("a2a-1.0-blocking"));
    ag_ui: |servers| AgUi::new(servers.at("ag-ui"));
    mcp: |servers| Mcp::new(servers.at("mcp"), "ask");
}

#[tokio::test]
#[ignore = "needs the npm packages"]
async fn jsonl() {
    let servers = Servers::start(&[]);
    assert_eq!(round_trip(Http::new(servers.at("jsonl"))).await, Error::Status(503));
}

#[tokio::test]
#[ignore = "needs the npm packages"]
async fn a_socket_survives_a_cut_a_stall_and_a_stop_and_takes_pushes() {
    let servers = Servers::start(&[]);
    let mut chat = Chat::new(WebSocket::new(servers.socket()));
    assert_eq!(chat.say("cut").await, Status::Failed(Error::Dropped));
    chat.handle.send("stall");
    chat.shows("Thinking").await;
    chat.handle.stop();
    assert_eq!(chat.say("push").await, Status::Idle);
    chat.shows("cut|Half of|stall|Thinking|push|Fill this in.|Pushed later").await;

    let mut chat = Chat::new(WebSocket::new(servers.socket()).without_turn_ends());
    assert_eq!(chat.say("stall").await, Status::Idle);
    chat.shows("Thinking").await;
}

/// Runs again in a process that trusts the certificate, since a test cannot change its own environment.
#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs the npm packages and openssl"]
async fn tls_works_by_default_and_only_with_a_trusted_certificate() {
    let [key, certificate] =
        ["key", "certificate"].map(|name| format!("{}/{name}.pem", env!("CARGO_TARGET_TMPDIR")));
    if env::var("SSL_CERT_FILE").as_ref() == Ok(&certificate) {
        let servers = Servers::start(&[&key, &certificate]);
        round_trip(Http::new(servers.at("sse"))).await;
        round_trip(WebSocket::new(servers.socket())).await;
        return;
    }
    let request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 \
        -addext basicConstraints=critical,CA:FALSE";
    let made = Command::new("openssl")
        .args(request.split(' '))
        .args(["-keyout", &key, "-out", &certificate])
        .output();
    assert!(made.unwrap().status.success());
    let servers = Servers::start(&[&key, &certificate]);
    let status = Chat::new(Http::new(servers.at("sse"))).say("hello").await;
    assert!(
        matches!(&status, Status::Failed(Error::Unreachable(why)) if why.contains("certificate")),
        "{status:?}"
    );

    let mut again = Command::new(env::current_exe().unwrap());
    let output = again.args(["tls_works", "--ignored"]).env("SSL_CERT_FILE", &certificate).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1 passed"), "{report}");
}
