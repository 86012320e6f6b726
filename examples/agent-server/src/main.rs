//! Serves the web chat and its agent. It keeps nothing between requests, so any number can run
//! behind a load balancer.

mod a2a;
mod agent;
mod site;

use std::{
    convert::Infallible,
    net::{IpAddr, Ipv4Addr},
    path::PathBuf,
    sync::Arc,
};

use agent::Agent;
use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State},
    middleware,
    response::{IntoResponse, Sse, sse},
    routing::{get, post},
};
use clap::Parser;
use dioxus_a2ui_agent::{Event, Turn};
use futures::{Stream, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpListener;

/// Serves the web chat, with its agent at /agent (SSE) and /a2a.
///
/// The agent is a script, unless GEMINI, OPENAI, ANTHROPIC or OLLAMA has an _API_KEY or a _BASE_URL
/// in the environment. MODEL names the model.
#[derive(Parser)]
struct Options {
    /// The address to listen on. There is no login, so anyone who reaches it can use your key.
    #[arg(long, default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The port. If it is taken, a free one is used.
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The folder of the built chat.
    #[arg(long, default_value = "target/web/chat")]
    site: PathBuf,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let Options { host, port, site } = Options::parse();
    let agent = Arc::new(Agent::from_env()?);
    let mut app = Router::new()
        .route("/agent", post(reply))
        .route("/a2a", post(a2a::reply))
        .route("/.well-known/agent-card.json", get(a2a::card))
        .with_state(agent.clone())
        .merge(site::routes(site, agent.name()))
        .layer(DefaultBodyLimit::max(16 << 20));
    if host.is_loopback() {
        app = app.layer(middleware::from_fn(site::refuse_other_hosts));
    }
    let listener = match TcpListener::bind((host, port)).await {
        Ok(listener) => listener,
        Err(_) => TcpListener::bind((host, 0)).await?,
    };
    println!("The chat is at http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, app).await?)
}

async fn reply(State(agent): State<Arc<Agent>>, Json(turn): Json<Turn>) -> impl IntoResponse {
    events(agent.answer(turn).map(|event| match event {
        Ok(Event::Chunk(text)) => String::from_utf8_lossy(&text).into(),
        Ok(Event::Messages(messages)) => messages,
        Ok(_) => json!([]),
        Err(why) => json!({ "error": why }),
    }))
}

fn events(values: impl Stream<Item = Value> + Send + 'static) -> impl IntoResponse {
    let events = values.map(|value| Ok::<_, Infallible>(sse::Event::default().data(value.to_string())));
    Sse::new(events).keep_alive(sse::KeepAlive::new())
}
