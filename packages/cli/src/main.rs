//! The `dioxus-a2ui` command.

mod render;

use std::{
    fs,
    io::{self, ErrorKind, IsTerminal, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use dioxus_a2ui::{Catalog, Checker, Locale, Version};
use dioxus_a2ui_agent::Toolkit;
use serde_json::Value;

const EXAMPLES: &str = "\
Examples:
  dioxus-a2ui render reply.jsonl > reply.html
  my-agent | dioxus-a2ui check
  dioxus-a2ui prompt --extended > system-prompt.txt

The exit status is 1 if `check` finds problems, and 2 for a bad option or a file that cannot be read.";

/// Tools for A2UI, the JSON in which agents describe interfaces.
#[derive(Parser)]
#[command(name = "dioxus-a2ui", version, propagate_version = true, after_help = EXAMPLES)]
enum Command {
    /// Print the final state of an agent's output as an HTML page.
    ///
    /// Problems go to standard error, one JSON object a line, and leave the exit status 0.
    Render {
        /// A2UI or json-render, with or without prose. Standard input if absent or `-`.
        file: Option<PathBuf>,
        /// Print only the surfaces' markup, with no stylesheet, prose or problem text.
        #[arg(long)]
        fragment: bool,
        /// The language to format numbers and dates for.
        #[arg(long, default_value = "en-US", value_parser = Locale::new)]
        locale: Locale,
        /// The IANA time zone to show times in.
        #[arg(long, default_value = "UTC")]
        time_zone: String,
    },
    /// Validate an agent's output strictly, and exit with 1 if it has problems.
    ///
    /// Each problem is a line of standard output: its line, a JSON Pointer into its message's body,
    /// and a sentence.
    Check {
        /// Messages in any layout, with or without prose. Standard input if absent or `-`.
        file: Option<PathBuf>,
        /// Judge each message alone, with no regard to surfaces, children or roots.
        #[arg(long)]
        schema_only: bool,
        /// An exported catalog to check against, in place of the Basic and Extended Catalogs.
        #[arg(long, value_name = "FILE")]
        catalog: Option<PathBuf>,
    },
    /// Print the Basic Catalog as JSON Schema, in the official format.
    Catalog {
        /// v0.8, v0.9, v0.9.1 or 1.0.
        #[arg(long, value_name = "VERSION", default_value = "v0.9")]
        protocol: Version,
        /// Print the Extended Catalog instead.
        #[arg(long)]
        extended: bool,
    },
    /// Print a system prompt that teaches a model to write A2UI.
    Prompt {
        /// An exported catalog of v0.9 or later, in place of the Basic Catalog.
        #[arg(long, value_name = "FILE")]
        catalog: Option<PathBuf>,
        /// Teach it the Extended Catalog instead.
        #[arg(long, conflicts_with = "catalog")]
        extended: bool,
    },
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        _ = write_line(io::stderr(), &format!("dioxus-a2ui: {error:#}"));
        ExitCode::from(2)
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Render { file, fragment, locale, time_zone } => {
            let locale = locale.in_time_zone(&time_zone).map_err(|why| anyhow!(why))?;
            let rendered = render::render(read(file.as_deref())?, fragment, locale);
            for problem in &rendered.problems {
                write_line(io::stderr(), &serde_json::to_string(problem)?)?;
            }
            write_line(io::stdout(), &rendered.html)?;
        }
        Command::Check { file, schema_only, catalog } => {
            let checker = catalog.map_or_else(
                // A surface that names the Basic Catalog is held to it.
                || Ok(Checker::new(Catalog::basic().and(Catalog::extended()))),
                |path| from_catalog(&path, Checker::for_exported),
            )?;
            let checker = if schema_only { checker.schema_only() } else { checker };
            let problems = checker.check(read(file.as_deref())?);
            problems.iter().try_for_each(|problem| write_line(io::stdout(), &problem.to_string()))?;
            return Ok(ExitCode::from(u8::from(!problems.is_empty())));
        }
        Command::Catalog { protocol, extended } => {
            write_line(io::stdout(), &format!("{:#}", built_in(extended).export(protocol)))?
        }
        Command::Prompt { catalog, extended } => {
            let toolkit = catalog.map_or_else(
                || Ok(Toolkit::new(built_in(extended))),
                |path| from_catalog(&path, Toolkit::for_exported),
            )?;
            write_line(io::stdout(), &toolkit.prompt())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn built_in(is_extended: bool) -> Catalog {
    if is_extended { Catalog::extended() } else { Catalog::basic() }
}

fn from_catalog<T>(catalog: &Path, make: fn(Value) -> Result<T, String>) -> Result<T> {
    let text = read(Some(catalog))?;
    let made = serde_json::from_str(&text).map_err(|error| error.to_string()).and_then(make);
    made.map_err(|why| anyhow!("{} is not a catalog that can be used: {why}", catalog.display()))
}

fn read(file: Option<&Path>) -> Result<String> {
    let mut bytes = Vec::new();
    match file.filter(|path| *path != Path::new("-")) {
        Some(path) => bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        None => {
            if io::stdin().is_terminal() {
                write_line(
                    io::stderr(),
                    "dioxus-a2ui: reading standard input; paste the text, then end the input",
                )?;
            }
            io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?;
        }
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn write_line(mut output: impl Write, line: &str) -> Result<()> {
    match writeln!(output, "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write the output"),
        _ => Ok(()),
    }
}
