//! Every check, in stages that can be run alone.

use std::process::{Child, Command};

use anyhow::Result;
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{
    setup::{self, ANDROID, IOS, WASM},
    web,
};

/// Names a folder of A2UI's own test data that its npm package does not ship.
const OFFICIAL_DATA: &str = "A2UI_OFFICIAL_DATA";

/// Each package that the browser tests open, with its binary.
const SITES: [(&str, &str); 3] = [("chat", "chat"), ("gallery", "gallery"), ("harness", "page")];

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Stage {
    /// Formatting and lints, for every language and target.
    Lint,
    /// `cargo test`, with the tests that need the official examples.
    Rust,
    /// Headless Chromium.
    Browser,
    /// Input that is meant to hang or crash it: natively, and in release and debug wasm.
    Hostile,
    /// A real window under Xvfb.
    Desktop,
    /// A type check for Android and iOS.
    Mobile,
}

pub fn run(sh: &Shell, stages: &[Stage]) -> Result<()> {
    let mut ahead = Vec::new();
    for stage in if stages.is_empty() { Stage::value_variants() } else { stages } {
        println!("== {stage:?}");
        // Most tests leave a core idle, in which a later stage can be built.
        let later = match stage {
            Stage::Rust => Some("test --no-run --release --package hostile"),
            Stage::Hostile => Some(setup::BUILD_WINDOW),
            _ => None,
        };
        ahead.extend(later.filter(|_| stages.is_empty()).and_then(|arguments| Ahead::start(sh, arguments)));
        match stage {
            Stage::Lint => lint(sh),
            Stage::Rust => rust(sh),
            Stage::Browser => browser(sh),
            Stage::Hostile => hostile(sh),
            Stage::Desktop => desktop(sh),
            Stage::Mobile => mobile(sh),
        }?;
    }
    Ok(())
}

/// A build at the lowest priority. Its stage builds again, and so reports any failure.
struct Ahead(Child);

impl Ahead {
    fn start(sh: &Shell, arguments: &str) -> Option<Self> {
        let arguments = arguments.split(' ');
        Command::from(cmd!(sh, "nice -n 19 cargo {arguments...} --locked --quiet")).spawn().ok().map(Self)
    }
}

impl Drop for Ahead {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn lint(sh: &Shell) -> Result<()> {
    setup::linters(sh)?;
    setup::webview(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "shellcheck .ci/run").run()?;
    cmd!(sh, "node tests/node_modules/@biomejs/biome/bin/biome ci --error-on-warnings").run()?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets --features harness/desktop,chat/desktop,server/server -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --locked --package dioxus-a2ui-core --features export -- -D warnings").run()?;
    setup::cross_cargo(sh, WASM)?
        .args([
            "clippy",
            "--locked",
            "--target",
            WASM,
            "--package",
            "chat",
            "--package",
            "harness",
            "--package",
            "bench",
        ])
        .args(["--features", "chat/web,harness/web,bench/web", "--", "-D", "warnings"])
        .run()?;
    let packages = ["dioxus-a2ui", "dioxus-a2ui-core", "dioxus-a2ui-agent", "dioxus-a2ui-transport"]
        .map(|package| format!("--package={package}"));
    Ok(cmd!(sh, "cargo doc --locked --no-deps --all-features {packages...}")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?)
}

fn rust(sh: &Shell) -> Result<()> {
    setup::npm_packages(sh)?;
    setup::programs(sh, &[("openssl", "openssl")])?;
    let skip = sh.var_os(OFFICIAL_DATA).is_none().then_some("--skip=official_data");
    cmd!(sh, "cargo test --locked --workspace --exclude hostile -- --include-ignored {skip...}").run()?;
    if skip.is_some() {
        println!(
            "SKIPPED: the `official_data` tests, since {OFFICIAL_DATA} is not set. See docs/architecture.md."
        );
    }
    Ok(())
}

fn browser(sh: &Shell) -> Result<()> {
    setup::browser(sh)?;
    web::build_all(sh, &SITES)?;
    web::build(sh, "server", "hydrate")?;
    cmd!(sh, "cargo build --locked --package agent-server --package server --features server/server")
        .args(["--target-dir", "target"])
        .run()?;
    let tests = test_files(sh, "tests/browser")?;
    Ok(cmd!(sh, "node --test --test-concurrency=1 {tests...}").run()?)
}

fn hostile(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --locked --release --package hostile").run()?;
    setup::browser(sh)?;
    cmd!(sh, "cargo run --locked --release --package hostile -- --write target/web/hostile").run()?;
    web::build_all(sh, &SITES)?;
    web::build_as(sh, "harness", "page", "debug", "harness-debug")?;
    Ok(cmd!(sh, "node --test tests/hostile/browser.test.js").run()?)
}

fn desktop(sh: &Shell) -> Result<()> {
    setup::window(sh, "dev")?;
    let ([xvfb, screen @ ..], tests) = (setup::ON_A_SCREEN, test_files(sh, "tests/desktop")?);
    Ok(cmd!(sh, "{xvfb} {screen...} node --test --test-concurrency=1 {tests...}").run()?)
}

fn mobile(sh: &Shell) -> Result<()> {
    for target in [ANDROID, IOS] {
        setup::cross_cargo(sh, target)?
            .args(["check", "--locked", "--package", "chat", "--features", "mobile", "--target", target])
            // TLS is partly C, which would need a compiler for the target.
            .arg("--no-default-features")
            // Stops a build script from compiling Objective-C, for which it would need Xcode.
            .envs((target == IOS).then_some(("DOCS_RS", "1")))
            .run()?;
    }
    Ok(())
}

fn test_files(sh: &Shell, folder: &str) -> Result<Vec<std::path::PathBuf>> {
    let mut files = sh.read_dir(folder)?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    Ok(files)
}
