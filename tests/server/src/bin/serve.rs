//! Serves the form as bare HTML at `/static`, through LiveView at `/live`, and through fullstack at
//! `/`, for which `DIOXUS_PUBLIC_PATH` names the folder of `hydrate`. It prints its address.

use axum::{Router, extract::WebSocketUpgrade, response::Html, routing::get};
use dioxus::{
    prelude::*,
    server::{DioxusRouterExt, ServeConfig},
};
use dioxus_a2ui::STYLESHEET;
use dioxus_liveview::{LiveViewPool, axum_socket, interpreter_glue};
use server::App;

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let pool = LiveViewPool::new();
    let connect = async move |upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(async move |socket| _ = pool.launch(axum_socket(socket), App).await)
    };
    let routes = Router::new()
        .route("/static", get(async || page(&format!("<style>{STYLESHEET}</style>{}", markup()))))
        .route(
            "/live",
            get(async || page(&format!(r#"<div id="main"></div>{}"#, interpreter_glue("/socket")))),
        )
        .route("/socket", get(connect))
        .serve_dioxus_application(ServeConfig::new(), App);
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    axum::serve(listener, routes).await
}

fn markup() -> String {
    let mut dom = VirtualDom::new(App);
    dom.rebuild_in_place();
    dioxus_ssr::render(&dom)
}

fn page(body: &str) -> Html<String> {
    Html(format!("<!doctype html>{body}"))
}
