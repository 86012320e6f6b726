//! Builds a Dioxus app for the web.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::setup::{WASM, cross_cargo, wasm_opt};

/// A file, not an inline script, so that the page runs under a Content-Security-Policy.
const START: &str =
    "import start, * as app from './app.js';\nglobalThis.wasm = await start();\nglobalThis.app = app;\n";

/// Builds a package's binary into a site under `target/web`, and returns its folder.
pub fn build(sh: &Shell, package: &str, binary: &str) -> Result<PathBuf> {
    build_as(sh, package, binary, "web", package)
}

/// The same, with a profile of `web` or `debug`, under another name.
pub fn build_as(sh: &Shell, package: &str, binary: &str, profile: &str, name: &str) -> Result<PathBuf> {
    compile(sh, &[(package, binary)], profile)?;
    bind(sh, binary, profile, name)
}

/// Builds several at once, which compiles what they share only once.
pub fn build_all(sh: &Shell, apps: &[(&str, &str)]) -> Result<()> {
    compile(sh, apps, "web")?;
    apps.iter().try_for_each(|(package, binary)| bind(sh, binary, "web", package).map(drop))
}

fn compile(sh: &Shell, apps: &[(&str, &str)], profile: &str) -> Result<()> {
    Ok(cross_cargo(sh, WASM)?
        .args(["build", "--locked", "--target", WASM, "--features", "web"])
        .args(apps.iter().flat_map(|&(package, binary)| ["--package", package, "--bin", binary]))
        .args((profile != "debug").then(|| format!("--profile={profile}")))
        .run()?)
}

fn bind(sh: &Shell, binary: &str, profile: &str, name: &str) -> Result<PathBuf> {
    let site = sh.create_dir(format!("target/web/{name}"))?;
    Bindgen::new()
        .input_path(sh.current_dir().join(format!("target/cross/{WASM}/{profile}/{binary}.wasm")))
        .out_name("app")
        .web(true)?
        .omit_default_module_path(false)
        .generate(&site)?;
    sh.copy_file("assets/index.html", &site)?;
    sh.write_file(site.join("start.js"), START)?;
    Ok(site)
}

/// Runs `wasm-opt` over a site, as `dx build --release` does.
pub fn optimize(sh: &Shell, site: &Path) -> Result<()> {
    let (wasm_opt, wasm) = (wasm_opt(sh)?, site.join("app_bg.wasm"));
    // The copy with names is for profiling.
    let named = site.join("named.wasm");
    cmd!(sh, "{wasm_opt} -Oz --debuginfo {wasm} -o {named}").run()?;
    Ok(cmd!(sh, "{wasm_opt} --strip-debug {named} -o {wasm}").run()?)
}
