//! Each case defines the component `x`, beside one that has to outlive it.

mod data;
mod drawing;
mod specs;
mod stream;
mod structure;
mod text;

use serde_json::{Value, json};

use crate::{Page, build::*};

/// What a message after the hostile ones puts on the page.
pub const SURVIVOR: &str = "Still standing";

pub struct Case {
    pub name: String,
    /// Words that a problem must have, unless the case is to finish with none.
    pub cause: Option<&'static str>,
    write: Box<dyn Fn() -> String>,
}

/// A name, the cause to be named or `""`, and the hostile messages.
type Entry = (&'static str, &'static str, fn() -> String);

/// Every case in v0.9, and those about components and values in 1.0 too.
pub fn cases() -> Vec<Case> {
    let case = |(name, cause, write): Entry, suffix: &str, translate: fn(String) -> String| Case {
        name: format!("{name}{suffix}"),
        cause: Some(cause).filter(|cause| !cause.is_empty()),
        write: Box::new(move || translate(around(write()))),
    };
    let all =
        [structure::CASES, data::CASES, text::CASES, drawing::CASES, stream::CASES, specs::CASES].concat();
    let again = [structure::CASES, text::CASES].concat();
    let all = all.into_iter().map(|entry| case(entry, "", |reply| reply));
    all.chain(again.into_iter().map(|entry| case(entry, ", in 1.0", as_1_0))).collect()
}

impl Case {
    pub fn reply(&self) -> String {
        (self.write)()
    }

    /// Says what is wrong with a page that has shown the reply.
    pub fn judge(&self, page: &Page) -> Result<(), String> {
        let problems = page.problems();
        let is_named = |cause| problems.iter().any(|problem| problem.contains(cause));
        match self.cause.map_or(problems.is_empty(), is_named) {
            false => {
                Err(format!("expected {:?}, but got {:?}", self.cause, &problems[..problems.len().min(3)]))
            }
            true if !page.html().contains(SURVIVOR) => Err("the rest of the surface is gone".into()),
            true => Ok(()),
        }
    }
}

fn around(hostile: String) -> String {
    let healthy = [column("root", json!(["x", "rest"])), text("x", ""), text("rest", bind("/rest"))];
    [create("s"), components(healthy), hostile, "\n".into(), set("/rest", json!(SURVIVOR))].concat()
}

fn as_1_0(reply: String) -> String {
    reply.replace("v0.9", "1.0").replace(r#"{"path":"#, r#"{"@path":"#).replace(r#"{"call":"#, r#"{"@call":"#)
}

/// Shows `row`, the first of `parts`, this many times.
fn in_rows(count: usize, parts: impl IntoIterator<Item = Value>) -> String {
    set("/rows", array(0..count)) + &components([column("x", each("row", "/rows"))].into_iter().chain(parts))
}

/// Puts a megabyte of text at `/big`.
fn megabyte() -> String {
    set("/big", json!("word ".repeat(200_000)))
}
