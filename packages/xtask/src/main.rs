//! `cargo xtask`: runs the demo, the checks and the benchmark, installing what each one lacks.

mod adoption;
mod bench;
mod checks;
mod setup;
mod web;

use std::{path::Path, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

/// Runs the demo, the checks and the benchmark, installing what each one lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the chat for the web, and serve it with its agent on loopback.
    Demo {
        /// Open it in a desktop window instead.
        #[arg(long)]
        desktop: bool,
        /// Show the gallery of components in place of the chat.
        #[arg(long)]
        gallery: bool,
        /// The port to serve on. If it is taken, a free one is used.
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Run every check, or only the stages named.
    Test { stages: Vec<checks::Stage> },
    /// Use the project as a newcomer would: from its packages, from git, and through `dx`. It is slow.
    Adopt { stages: Vec<adoption::Stage> },
    /// Time the renderer beside the official ones in Chromium, and through its other interfaces.
    Bench(bench::Options),
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(".")));
    let example = |is_gallery| if is_gallery { "gallery" } else { "chat" };
    match Task::parse() {
        Task::Demo { desktop: true, gallery, .. } => {
            let package = example(gallery);
            setup::webview(&sh)?;
            Ok(cmd!(sh, "cargo run --locked --package {package} --features desktop").run()?)
        }
        Task::Demo { gallery, port, .. } => {
            let (site, port) = (web::build(&sh, example(gallery), example(gallery))?, port.to_string());
            Ok(cmd!(sh, "cargo run --locked --package agent-server -- --site {site} --port {port}").run()?)
        }
        Task::Test { stages } => checks::run(&sh, &stages),
        Task::Adopt { stages } => adoption::run(&sh, &stages),
        Task::Bench(options) => bench::run(&sh, options),
    }
}
