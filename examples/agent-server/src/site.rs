//! The chat's files.

use std::{net::IpAddr, path::PathBuf};

use axum::{
    Router,
    extract::Request,
    http::{StatusCode, header::HOST, uri::Authority},
    middleware::Next,
    response::{Html, IntoResponse, Response},
    routing::get,
};
use tower_http::services::ServeDir;

/// The page gets a `meta` element, by which the chat knows that an agent is here.
pub fn routes(folder: PathBuf, agent_name: &str) -> Router {
    let name: String = agent_name.chars().filter(|char| !"\"<>&".contains(*char)).collect();
    let (index, head) =
        (folder.join("index.html"), format!(r#"<meta name="agent" content="{name}"></head>"#));
    let page = async move || match tokio::fs::read_to_string(&index).await {
        Ok(page) => Html(page.replace("</head>", &head)).into_response(),
        Err(_) => (StatusCode::NOT_FOUND, "The chat is not built. Run `cargo xtask demo`.").into_response(),
    };
    Router::new().route("/", get(page)).fallback_service(ServeDir::new(folder))
}

/// Any web page can point a name of its own at loopback, and would then be spending the key.
pub async fn refuse_other_hosts(request: Request, next: Next) -> Response {
    let authority = request.headers().get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local =
        |host: &str| host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    match authority.is_some_and(|authority| is_local(authority.host())) {
        true => next.run(request).await,
        false => {
            (StatusCode::FORBIDDEN, "To serve under a name, listen with --host 0.0.0.0.").into_response()
        }
    }
}
