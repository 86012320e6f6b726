//! Expressions, patterns and Markdown that are built to be slow.

use serde_json::{Value, json};

use super::{Entry, in_rows, megabyte};
use crate::build::*;

pub const CASES: &[Entry] = &[
    ("calls 60 deep", "call_depth", || {
        shown((0..60).fold(json!(true), |inner, _| call("not", json!({ "value": inner }))))
    }),
    ("a format string 100,000 deep", "call_depth", || shown(format_string("${".repeat(100_000)))),
    ("a format string that repeats a megabyte", "text_bytes", || {
        megabyte() + &shown(format_string("${/big}".repeat(10_000)))
    }),
    ("a format string of three million terms", "session_bytes", || {
        shown(format_string("${a}".repeat(3_000_000)))
    }),
    ("a format string in the data that names itself", "cannot use another", || {
        set("/f", json!("${formatString(value: /f)}".repeat(10))) + &shown(format_string(bind("/f")))
    }),
    ("a list that repeats a megabyte", "`work`", || {
        megabyte() + &shown(call("required", json!({ "value": vec![bind("/big"); 10_000] })))
    }),
    ("a megabyte shown in 10,000 rows", "`work`", || {
        megabyte() + &in_rows(10_000, [text("row", bind("/big"))])
    }),
    ("a megabyte shown by 5,000 components", "`work`", || {
        let ids = || (0..5_000).map(|n| format!("t{n}"));
        megabyte()
            + &components(ids().map(|id| text(id, bind("/big"))).chain([column("x", Vec::from_iter(ids()))]))
    }),
    ("the whole model as text in 1,000 rows", "`work`", || {
        set("/a", array(0..50_000)) + &in_rows(1_000, [text("row", bind("/"))])
    }),
    ("absurd decimals", "", || shown(call("formatNumber", json!({ "value": 1e308, "decimals": 1e18 })))),
    ("a date pattern of a megabyte", "`work`", || {
        shown(call("formatDate", json!({ "value": "2026-01-01", "format": "yM".repeat(500_000) })))
    }),
    ("2,000 currencies", "", || {
        let code = |n: u32| {
            String::from_iter([n / 676, n / 26 % 26, n % 26].map(|letter| char::from(b'A' + letter as u8)))
        };
        let price = text("row", call("formatCurrency", json!({ "value": 1, "currency": bind(".") })));
        in_rows(0, [price]) + &set("/rows", json!(Vec::from_iter((0..2_000).map(code))))
    }),
    ("a pattern that backtracks", "", || {
        tested("a".repeat(9_999) + "!") + &components([guarded("x", "^(a+)+$")])
    }),
    ("a pattern with 20,000 live states, in 1,000 rows", "`work`", || {
        tested("a".repeat(10_000)) + &in_rows(1_000, [guarded("row", "(a?){4000}b")])
    }),
    ("2,000 such patterns", "`work`", || {
        let ids = || (0..2_000).map(|n| format!("b{n}"));
        tested("a".repeat(10_000))
            + &components(
                ids().map(|id| guarded(&id, "(a?){4000}b")).chain([column("x", Vec::from_iter(ids()))]),
            )
    }),
    ("a pattern of a billion states", "repeats too much", || {
        components([guarded("x", "((a{1000}){1000}){1000}")])
    }),
    ("a pattern that is too long", "pattern_chars", || components([guarded("x", &"(".repeat(100_000))])),
    ("an invalid pattern", "never closed", || components([guarded("x", "([a-z]+")])),
    ("Markdown quotes 100,000 deep", "`work`", || shown(">".repeat(100_000) + "a")),
    ("Markdown brackets that never close", "`work`", || shown("[a](<".repeat(50_000))),
    ("Markdown emphasis that never closes", "`work`", || shown("*a _b ".repeat(40_000))),
    ("Markdown backticks of every length", "", || {
        shown(String::from_iter((1..700).map(|n| "`".repeat(n) + "a")))
    }),
    ("a Markdown table of 5,000 by 5,000", "`work`", || {
        shown(["|a".repeat(5_000), "|-".repeat(5_000), "a\n".repeat(5_000)].join("\n"))
    }),
    ("Markdown links that share a long address", "", || {
        shown(format!("[a]: https://example.com/{}\n\n{}", "a".repeat(100_000), "[a] ".repeat(1_000)))
    }),
    ("Markdown in 10,000 rows", "`work`", || in_rows(10_000, [text("row", "*a* ".repeat(1_000))])),
];

fn shown(value: impl Into<Value>) -> String {
    components([text("x", value)])
}

fn format_string(value: impl Into<Value>) -> Value {
    call("formatString", json!({ "value": value.into() }))
}

fn tested(text: String) -> String {
    set("/tested", json!(text))
}

/// A button, since its checks run before anything is typed.
fn guarded(id: &str, pattern: &str) -> Value {
    let checks =
        json!([{ "condition": call("regex", json!({ "value": bind("/tested"), "pattern": pattern })) }]);
    component(
        id,
        "Button",
        json!({ "child": "rest", "action": { "event": { "name": "go" } }, "checks": checks }),
    )
}
