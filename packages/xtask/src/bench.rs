//! Builds what each part of the benchmark times, and runs it.

use std::path::{self, PathBuf};

use anyhow::Result;
use clap::{Args, builder::PossibleValuesParser};
use serde_json::json;
use xshell::{Shell, cmd};

use crate::{setup, web};

/// What runs when no part is named: the comparison with the official renderers.
const USUAL: [&str; 9] = ["card", "form", "keystroke", "list", "ticks", "grow", "append", "chat", "weight"];
const OTHERS: [&str; 5] = ["width", "hostile", "core", "cli", "desktop"];
const PEERS: [&str; 4] = ["react", "lit", "core", "direct"];

#[derive(Args)]
pub struct Options {
    /// Workloads, or other parts. By default, every workload and `weight`.
    #[arg(value_parser = PossibleValuesParser::new(USUAL.iter().chain(&OTHERS)))]
    parts: Vec<String>,
    /// Varies the names and prices.
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Multiplies the sizes.
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// How many runs to take the median of.
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Whom to run beside, with commas between. With no value, ours runs alone.
    #[arg(long, num_args = 0..=1, value_delimiter = ',', value_parser = PEERS, default_values = PEERS)]
    peers: Vec<String>,
    /// Has V8 optimize all wasm before it runs, which shows how much of a time is warming up.
    #[arg(long)]
    optimized: bool,
    /// Writes each cell's time, and the best peer's, to this file.
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

pub fn run(
    sh: &Shell,
    Options { mut parts, seed, scale, runs, peers, optimized, json }: Options,
) -> Result<()> {
    if parts.is_empty() {
        parts = USUAL.map(String::from).into();
    }
    let wants = |wanted: &[&str]| parts.iter().any(|part| wanted.contains(&part.as_str()));
    setup::browser(sh)?;
    if wants(&USUAL) {
        for app in ["basic", "empty"] {
            web::optimize(sh, &web::build_as(sh, "bench", app, "web", app)?)?;
        }
    }
    if wants(&["width", "hostile"]) {
        web::optimize(sh, &web::build(sh, "harness", "page")?)?;
    }
    if wants(&["width"]) {
        web::optimize(sh, &web::build_as(sh, "harness", "turns", "web", "turns")?)?;
    }
    if wants(&["hostile"]) {
        cmd!(sh, "cargo run --locked --release --package hostile").run()?;
        cmd!(sh, "cargo run --locked --release --package hostile -- --write target/web/hostile").run()?;
    }
    if wants(&["cli"]) {
        cmd!(sh, "cargo build --locked --release --package dioxus-a2ui-cli --target-dir target").run()?;
    }
    let mut node = vec!["node"];
    if wants(&["desktop"]) {
        setup::window(sh, "release")?;
        node.splice(..0, setup::ON_A_SCREEN);
    }

    let json = json.map(path::absolute).transpose()?;
    let options = json!({ "parts": parts, "seed": seed, "scale": scale, "runs": runs, "peers": peers, "optimized": optimized, "json": json });
    sh.cmd(node[0]).args(&node[1..]).args(["tests/bench/run.js", &options.to_string()]).quiet().run()?;
    if wants(&["core"]) {
        cmd!(sh, "cargo bench --locked --package bench --bench core").run()?;
    }
    Ok(())
}
