//! The `dioxus-a2ui` command.

mod render;

use std::{
    fs,
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::Parser;

/// Tools for A2UI, the JSON in which agents describe interfaces.
#[derive(Parser)]
#[command(name = "dioxus-a2ui", version)]
enum Command {
    /// Print the final state of an agent's output as an HTML page.
    ///
    /// Problems go to standard error, one JSON object a line, and leave the exit status 0.
    Render {
        /// Messages in any layout, with or without prose. Standard input if absent or `-`.
        file: Option<PathBuf>,
        /// Print only the surfaces' markup, with no stylesheet, prose or problem text.
        #[arg(long)]
        fragment: bool,
    },
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("dioxus-a2ui: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    let Command::Render { file, fragment } = Command::parse();
    let rendered = render::render(read(file.as_deref())?, fragment);
    for problem in &rendered.problems {
        write_line(io::stderr(), &serde_json::to_string(problem)?)?;
    }
    write_line(io::stdout(), &rendered.html)
}

fn read(file: Option<&Path>) -> Result<String> {
    let mut bytes = Vec::new();
    match file.filter(|path| *path != Path::new("-")) {
        Some(path) => bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        None => _ = io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?,
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn write_line(mut output: impl Write, line: &str) -> Result<()> {
    match writeln!(output, "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
