//! Builds a Dioxus app for the web, and serves it.

use std::{
    fs::File,
    net::Ipv4Addr,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::setup::{WASM, cross_cargo};

/// A file, not an inline script, so that the page runs under a Content-Security-Policy.
const START: &str = "import start, * as app from './app.js';\nawait start();\nglobalThis.app = app;\n";

/// Builds a package's binary into a site under `target/web`, and returns its folder.
pub fn build(sh: &Shell, package: &str, binary: &str) -> Result<PathBuf> {
    cross_cargo(sh, WASM)?
        .args(["build", "--locked", "--profile", "web", "--target", WASM, "--features", "web"])
        .args(["--package", package, "--bin", binary])
        .run()?;

    let site = sh.create_dir(format!("target/web/{package}"))?;
    Bindgen::new()
        .input_path(sh.current_dir().join(format!("target/cross/{WASM}/web/{binary}.wasm")))
        .out_name("app")
        .web(true)?
        .omit_default_module_path(false)
        .generate(&site)?;
    sh.copy_file("assets/index.html", &site)?;
    sh.write_file(site.join("start.js"), START)?;
    Ok(site)
}

pub fn serve(site: &Path, port: u16) -> Result<()> {
    let listen = |port| Server::http((Ipv4Addr::LOCALHOST, port));
    let server = listen(port).or_else(|_| listen(0)).map_err(|error| anyhow!(error))?;
    println!("The chat is at http://{}", server.server_addr());
    for request in server.incoming_requests() {
        let response = match file(site, request.url()) {
            Some(response) => response.boxed(),
            None => Response::empty(404).boxed(),
        };
        // A browser that has gone away is no reason to stop serving.
        _ = request.respond(response);
    }
    Ok(())
}

fn file(site: &Path, url: &str) -> Option<Response<File>> {
    let name = url.split('?').next()?.trim_start_matches('/');
    let path = site.join(if name.is_empty() { "index.html" } else { name }).canonicalize().ok()?;
    if !path.starts_with(site.canonicalize().ok()?) || !path.is_file() {
        return None;
    }
    let content_type = Header::from_bytes("Content-Type", mime_guess::from_path(&path).first_raw()?).ok()?;
    Some(Response::from_file(File::open(path).ok()?).with_header(content_type))
}
