//! What must hold for any input. The targets in `tests/fuzz` call these, and so do the tests of their finds.

use dioxus_a2ui_core::{Catalog, Change, Session, basic::Text};
use serde_json::{Value, json};

use crate::{Page, build::*};

/// Where a stream is cut makes no difference.
pub fn reader(bytes: &[u8]) {
    let read = |size: usize| {
        let mut session = Session::new(Catalog::extended());
        let mut changes: Vec<Change> = bytes.chunks(size).flat_map(|chunk| session.feed(chunk)).collect();
        changes.extend(session.finish());
        let mut prose = String::new();
        changes.retain(|change| {
            if let Change::Prose(text) = change {
                prose += text;
                false
            } else {
                true
            }
        });
        let data = Vec::from_iter(session.surfaces().map(|surface| surface.data().clone()));
        // A spec's elements are lowered once a chunk, so their order and passing faults depend on the cuts.
        let has_spec = changes.contains(&Change::Created("spec-1".into()));
        (prose, data, (!has_spec).then(|| (changes, session.snapshot())))
    };
    let whole = read(usize::MAX);
    assert_eq!(whole, read(1));
    assert_eq!(whole, read(7));
}

/// A format string gives text or a problem, and the same whether it is written or bound.
pub fn format_string(source: &str) {
    let data = json!({ "source": source, "a": 1.5, "b": ["x", { "c": null }], "d": "2026-03-01T10:00:00Z" });
    let [written, bound] = [json!(source), bind("/source")]
        .map(|value| resolve(call("formatString", json!({ "value": value })), &data));
    if written.is_some() && !source.contains("formatString") {
        assert_eq!(written, bound);
    }
}

/// The first line is a pattern and the rest is text. The pattern matches where a lookahead for it does.
pub fn pattern(input: &str) {
    let (pattern, text) = input.split_once('\n').unwrap_or((input, ""));
    let test =
        |pattern: &str| resolve(call("regex", json!({ "pattern": pattern, "value": text })), &json!({}));
    // One is matched forwards and the other backwards. Nothing comes of a test that is too much work.
    let answers = [test(pattern), test(&format!("(?={pattern})"))]
        .map(|answer| answer.filter(|answer| !answer.is_empty()));
    if let [Some(forwards), Some(backwards)] = answers {
        assert_eq!(forwards, backwards);
    }
}

/// Rendering after each line shows the same text as rendering once.
pub fn session(bytes: &[u8]) {
    let mut page = Page::default();
    bytes.split_inclusive(|&byte| byte == b'\n').for_each(|line| page.feed(line));
    page.finish();
    let fresh = Page::of(bytes);
    // What fits under a limit depends on what was there first.
    if !page.problems().iter().chain(&fresh.problems()).any(|problem| problem.contains("limit")) {
        assert_eq!(text_of(&page), text_of(&fresh));
    }
}

fn text_of(page: &Page) -> String {
    page.html()
        .split('<')
        .filter(|tag| !tag.starts_with("textarea"))
        .filter_map(|tag| Some(tag.split_once('>')?.1))
        .collect()
}

/// The text that `value` gives, unless it is refused.
fn resolve(value: Value, data: &Value) -> Option<String> {
    let mut session = Session::new(Catalog::extended());
    let changes = session.feed(create("s") + &set("/", data) + &components([text("root", value)]));
    let surface = session
        .surface("s")
        .filter(|_| !changes.iter().any(|change| matches!(change, Change::Problem(_))))?;
    Some(surface.scope().get(&surface.node("root")?.props::<Text>()?.text))
}
