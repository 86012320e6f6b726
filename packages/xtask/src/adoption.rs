//! Uses the project as a newcomer would. It is too slow to be among the usual checks.

use std::{env, path::Path};

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

use crate::setup::{self, WASM};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Stage {
    /// Each feature of each package alone, and all together, with the oldest Rust that is promised.
    Features,
    /// The README's app, outside the checkout, from what `cargo package` makes.
    Packages,
    /// The README's app and the command line, from the last commit by a git URL.
    Git,
    /// `dx serve` and `dx build --release` of the chat, for the web.
    DxWeb,
    /// The same for the desktop.
    DxDesktop,
}

pub fn run(sh: &Shell, stages: &[Stage]) -> Result<()> {
    for stage in if stages.is_empty() { Stage::value_variants() } else { stages } {
        println!("== {stage:?}");
        match stage {
            Stage::Features => features(sh),
            Stage::Packages => packages(sh),
            Stage::Git => git(sh),
            Stage::DxWeb => dx_web(sh),
            Stage::DxDesktop => dx_desktop(sh),
        }?;
    }
    Ok(())
}

/// The name and the features of each package that is published.
fn published(sh: &Shell) -> Result<Vec<(String, Vec<String>)>> {
    let metadata: Value = cmd!(sh, "cargo metadata --no-deps --format-version 1").quiet().read()?.parse()?;
    let packages = metadata["packages"].as_array().into_iter().flatten();
    let describe = |package: &Value| {
        Some((package["name"].as_str()?.into(), package["features"].as_object()?.keys().cloned().collect()))
    };
    Ok(packages.filter(|package| package["publish"].is_null()).filter_map(describe).collect())
}

fn features(sh: &Shell) -> Result<()> {
    for (package, features) in published(sh)? {
        let alone = features.iter().map(|feature| format!("--features={feature}"));
        for choice in alone.chain(["--features=".into(), "--all-features".into()]) {
            setup::oldest_cargo(sh)?
                .args(["clippy", "--locked", "--no-default-features", "--package", &package, &choice])
                .args(["--", "-A", "clippy::all", "-D", "warnings"])
                .run()?;
        }
    }
    Ok(())
}

fn packages(sh: &Shell) -> Result<()> {
    let (names, version): (Vec<_>, _) =
        (published(sh)?.into_iter().map(|(name, _)| name).collect(), env!("CARGO_PKG_VERSION"));
    let selection = names.iter().map(|name| format!("--package={name}"));
    // Cargo's own check would reuse what it unpacked of the same version last time.
    cmd!(sh, "cargo package --locked --allow-dirty --no-verify --target-dir target/outside {selection...}")
        .run()?;

    let unpacked = sh.create_temp_dir()?;
    let (folder, mut patches) = (unpacked.path(), String::from("[patch.crates-io]\n"));
    for name in names {
        cmd!(sh, "tar -xmzf target/outside/package/{name}-{version}.crate -C {folder}").run()?;
        patches += &format!("{name} = {{ path = {:?} }}\n", folder.join(format!("{name}-{version}")));
    }
    // The command line depends on all the others.
    let (cli, config) =
        (folder.join(format!("dioxus-a2ui-cli-{version}/Cargo.toml")), folder.join("patch.toml"));
    sh.write_file(&config, &patches)?;
    cmd!(sh, "cargo build --manifest-path {cli} --config {config} --features dioxus-a2ui/chat")
        .args(["--target-dir", "target/outside"])
        .run()?;
    readme_app(sh, &format!("{version:?}\n{patches}"))
}

fn git(sh: &Shell) -> Result<()> {
    let (url, commit) =
        (format!("file://{}", sh.current_dir().display()), cmd!(sh, "git rev-parse HEAD").read()?);
    readme_app(sh, &format!("{{ git = {url:?}, rev = {commit:?} }}"))?;

    let installed = sh.create_temp_dir()?;
    let root = installed.path();
    cmd!(sh, "cargo install --debug --git {url} --rev {commit} dioxus-a2ui-cli --root {root}")
        .args(["--target-dir", "target/outside"])
        .run()?;
    Ok(cmd!(sh, "{root}/bin/dioxus-a2ui check examples/gallery/src/dashboard.jsonl").run()?)
}

/// Builds the README's app in a folder of its own, with `source` for the library, and uses it.
fn readme_app(sh: &Shell, source: &str) -> Result<()> {
    setup::screen(sh)?;
    let readme = sh.read_file("README.md")?;
    let block = |language: &str| {
        let rest = readme.split_once(&format!("```{language}\n")).context("the README has no example")?.1;
        anyhow::Ok(rest.split("```").next().unwrap_or_default())
    };
    let others: Vec<_> = block("toml")?.lines().filter(|line| !line.starts_with("dioxus-a2ui ")).collect();
    let head = "[package]\nname = \"readme\"\nedition = \"2024\"\n\n[profile.dev]\ndebug = false\n";

    let app = sh.create_temp_dir()?;
    let manifest = app.path().join("Cargo.toml");
    sh.write_file(&manifest, format!("{head}\n{}\ndioxus-a2ui = {source}\n", others.join("\n")))?;
    sh.write_file(app.path().join("src/main.rs"), block("rust")?)?;
    cmd!(sh, "cargo build --manifest-path {manifest} --target-dir target/outside").run()?;
    node_test(node_on_a_screen(sh), "readme")
}

fn dx_web(sh: &Shell) -> Result<()> {
    setup::browser(sh)?;
    setup::wasm_opt(sh)?;
    let sh = &with_dx(sh)?;
    cmd!(sh, "cargo build --locked --package agent-server --target-dir target").run()?;
    install(sh, "wasm-bindgen", "wasm-bindgen-cli", "wasm-bindgen")?;
    node_test(setup::cross(sh, WASM, "node")?, "dx-web")
}

fn dx_desktop(sh: &Shell) -> Result<()> {
    setup::screen(sh)?;
    let sh = &with_dx(sh)?;
    node_test(node_on_a_screen(sh), "dx-desktop")
}

/// A shell that has `dx`, set to use the tools on the path instead of downloading its own.
fn with_dx(sh: &Shell) -> Result<Shell> {
    let sh = sh.clone();
    let own = ["target/tools/bin", "target/binaryen/bin", "tests/node_modules/.bin"]
        .map(|folder| sh.current_dir().join(folder));
    let inherited = sh.var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths(own.into_iter().chain(env::split_paths(&inherited)))?);
    sh.set_var("NO_DOWNLOADS", "1");
    sh.set_var("DX_TELEMETRY_ENABLED", "false");
    install(&sh, "dx", "dioxus-cli", "dioxus")?;
    Ok(sh)
}

/// Makes sure of a program in the version that the lock file has of its `library`.
fn install(sh: &Shell, program: &str, package: &str, library: &str) -> Result<()> {
    let id = cmd!(sh, "cargo pkgid {library}").quiet().read()?;
    let version = id.rsplit('@').next().unwrap_or_default();
    if !cmd!(sh, "{program} --version").quiet().read().is_ok_and(|found| found.contains(version)) {
        cmd!(sh, "cargo install --locked --debug --root target/tools {package}@{version}").run()?;
    }
    Ok(())
}

fn node_on_a_screen(sh: &Shell) -> Cmd<'_> {
    let [xvfb, screen @ ..] = setup::ON_A_SCREEN;
    cmd!(sh, "{xvfb} {screen...} node")
}

fn node_test(node: Cmd, name: &str) -> Result<()> {
    Ok(node.arg("--test").arg(Path::new("tests/adoption").join(format!("{name}.test.js"))).run()?)
}
