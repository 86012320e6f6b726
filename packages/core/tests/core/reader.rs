use super::*;

/// Reads `input` whole and byte by byte, which must come to the same.
fn read(input: &str) -> Run {
    let whole = Run::new().feed(input).finish();
    let bytes = input.bytes().fold(Run::new(), |run, byte| run.feed([byte])).finish();
    assert_eq!((whole.prose(), whole.problems()), (bytes.prose(), bytes.problems()), "{input}");
    whole
}

fn hello() -> String {
    components(json!([text("root", "héllo 👋")]))
}

#[test]
fn every_layout_gives_the_same_surface_and_no_prose() {
    let hello = hello();
    let pretty = |message: &str| format!("{:#}", serde_json::from_str::<Value>(message).unwrap());
    for input in [
        format!("{CREATE}\n{hello}\n"),
        format!("\u{feff}{CREATE}\r\n\r\n{hello}\r\n"),
        format!("{CREATE}{hello}"),
        format!("{CREATE},\n{hello}}}\n"),
        format!("{}\n{}", pretty(CREATE), pretty(&hello)),
        format!("[{CREATE}, {hello},]"),
        format!("[ // the surface\n{CREATE}, /* its content */ {hello}]"),
        format!(r#"{{"messages": [{CREATE}, {hello}]}}"#),
        format!(r#"{{"version": "v0.9", "messages": [{CREATE}, {hello}]}}"#),
        format!(r#"{{"name": "Hello", "tags": [{{}}], "messages": [{CREATE}, {hello}]}}"#),
        format!("```json\n{CREATE}\n{hello}\n```\n"),
        format!("```\r\n[{CREATE}]\r\n```\r\n```jsonl\r\n{hello}\r\n```"),
        format!("<a2ui-json>{CREATE}</a2ui-json>\n```xml\n<a2ui-json>\n{hello}\n</a2ui-json>\n```"),
        format!(
            r#"{CREATE}{{"updateComponents":{{"components":[{}],"surfaceId":"s"}},"version":"v0.9"}}"#,
            text("root", "héllo 👋")
        ),
    ] {
        let run = read(&input);
        assert_eq!(run.text("root").as_deref(), Some("héllo 👋"), "{input}");
        assert_eq!((run.prose().as_str(), run.problems()), ("", vec![]), "{input}");
    }
}

#[test]
fn prose_is_handed_back_in_order() {
    let run = read(&format!(
        "Before 日本語.\n```json\n{CREATE}\n```\nBetween.\n<a2ui-json>{}</a2ui-json>\nAfter.",
        hello()
    ));
    let order: Vec<&str> = (run.changes.iter())
        .filter_map(|change| match change {
            Change::Prose(text) => Some(text.trim()),
            Change::Created(_) => Some("<created>"),
            Change::Component { .. } => Some("<component>"),
            _ => None,
        })
        .collect();
    assert_eq!(order, ["Before 日本語.", "<created>", "Between.", "<component>", "After."]);
}

#[test]
fn prose_that_only_looks_like_a_message_is_kept_whole() {
    for prose in [
        "Use {braces}, [brackets], [1, 2], [ ] and {} freely.",
        "A [link](https://example.com), `code`, ``more`` and 1 < 2 <a2ui-js> ！",
        "Install it:\n```json\n{\"name\": \"app\", \"version\": \"1.0\"}\n```\nDone.",
        "```rust\nfn main() { let v = [[0; 2]; 2]; } // {\n```\n",
        "An open [\"quote\nand the next line, {{ template }} and {\"a\": {\"b\" {c}}}.",
        "{\"messages\": [{\"role\": \"user\"}]} is what the API takes. [",
    ] {
        let run = read(prose);
        assert_eq!((run.prose().as_str(), run.problems()), (prose, vec![]));
    }
}

#[test]
fn a_component_applies_at_its_closing_brace() {
    let message = components(json!([text("a", "first"), text("b", "second")]));
    let (head, tail) = message.split_at(message.find("first\"}").unwrap() + "first\"".len());
    let run = Run::created().feed(head);
    assert_eq!(run.text("a"), None);
    let run = run.feed(&tail[..1]);
    assert_eq!((run.text("a").as_deref(), run.text("b")), (Some("first"), None));
}

#[test]
fn a_message_cut_anywhere_is_reported_and_the_next_one_applies() {
    let cut = components(json!([{ "id": "x", "component": "Column", "children": ["a", "b"], "weight": 12 }]));
    for end in 2..cut.len() {
        let run = read(&format!("{CREATE}\n{}\n{}\nAfter.", &cut[..end], hello()));
        assert_eq!(run.text("root").as_deref(), Some("héllo 👋"), "cut at {end}");
        assert_eq!(run.codes(), [ProblemCode::InvalidJson], "cut at {end}");
        assert_eq!(run.prose(), "After.", "cut at {end}");
    }
}

#[test]
fn input_that_ends_anywhere_in_a_message_is_reported_and_never_shown() {
    let last = set("/a", json!([1, "two"]));
    for end in 1..last.len() {
        let run = read(&format!("{CREATE}\n{}\n{}", hello(), &last[..end]));
        assert_eq!(
            (run.codes(), run.prose()),
            (vec![ProblemCode::InvalidJson], String::new()),
            "cut at {end}"
        );
        assert_eq!(run.surface().data(), &json!({}));
    }
}

#[test]
fn components_before_a_syntax_error_stay_and_the_rest_is_not_prose() {
    let broken = r#"{"updateComponents": {"surfaceId": "s", "components": [
  {"id": "a", "component": "Text", "text": "kept"},
  {"id": "b", "component": "Text", "text": "He said "hi" there"},
  {"id": "c", "component": "Text", "text": "lost"}
]}}"#;
    let run = read(&format!("{CREATE}\n{broken}\nSorry about that.\n{}", hello()));
    assert_eq!(run.text("a").as_deref(), Some("kept"));
    assert!(run.text("root").is_some());
    assert_eq!(run.prose(), "Sorry about that.\n");
    let [problem] = run.problems()[..] else { panic!("{:?}", run.problems()) };
    assert_eq!(
        problem.to_string(),
        "line 4: The message is not valid JSON: expected `,` or `}` but found `hi`."
    );
    assert_eq!(problem.surface_id.as_deref(), Some("s"));
}

#[test]
fn strings_are_read_as_models_write_them() {
    let written = "{\"updateDataModel\":{\"surfaceId\":\"s\",\"value\":{\"a\":\"one\r\ntwo\t\\d+ it\\'s \\u00e9\\ud83d\\udc4b \\\"q\\\" ,}\"}}}";
    let run = Run::created().feed(written);
    assert_eq!(run.surface().data(), &json!({ "a": "one\ntwo\t\\d+ it's é👋 \"q\" ,}" }));
}

#[test]
fn a_number_that_is_not_finite_costs_only_itself() {
    let run =
        Run::created().feed(r#"{"updateDataModel":{"surfaceId":"s","value":{"a":[NaN,-Infinity],"b":1}}}"#);
    assert_eq!(run.surface().data(), &json!({ "a": [null, null], "b": 1 }));
}

#[test]
fn what_was_meant_as_a_message_is_reported() {
    for input in [
        r#"{"version":"v0.9","updateComponent":{"surfaceId":"s"}}"#,
        r#"{"createSurfce":{"surfaceId":"s"}}"#,
        r#"{"version":"v0.9"}"#,
        "{'createSurface': {'surfaceId': 's'}}",
        r#"{createSurface: {surfaceId: "s"}}"#,
        r#"[{"oops": 1}, {"deleteSurface": {"surfaceId": "s"}}]"#,
        r#"[{"deleteSurface": {"surfaceId": "s"}}, 42]"#,
    ] {
        let run = read(input);
        assert!(!run.problems().is_empty() && run.prose().is_empty(), "{input}");
    }
}

#[test]
fn a_message_past_a_limit_is_refused_and_the_next_one_applies() {
    let mut limits = Limits::default();
    limits.message_bytes = 400;
    let deep = format!(
        r#"{{"updateDataModel":{{"surfaceId":"s","value":{}{}}}}}"#,
        "[".repeat(130),
        "]".repeat(130)
    );
    for (message, limit) in [(set("/a", json!("x".repeat(500))), "message_bytes"), (deep, "json_depth")] {
        let run =
            Run::with(Catalog::basic(), limits).feed(format!("{CREATE}\n{message}\n{}", hello())).finish();
        assert_eq!(run.codes(), [ProblemCode::LimitExceeded]);
        assert!(run.problems()[0].message.contains(limit));
        assert!(run.text("root").is_some() && run.prose().is_empty());
    }
}

#[test]
fn the_order_of_keys_makes_no_difference() {
    fn reordered(value: &Value, shift: usize) -> Value {
        match value {
            Value::Array(items) => items.iter().map(|item| reordered(item, shift)).collect(),
            Value::Object(fields) => {
                let mut fields: Vec<_> =
                    fields.iter().map(|(key, field)| (key.clone(), reordered(field, shift))).collect();
                let count = fields.len();
                fields.rotate_left(shift / 2 % count);
                if shift % 2 == 1 { fields.into_iter().rev().collect() } else { fields.into_iter().collect() }
            }
            other => other.clone(),
        }
    }
    let text = |text: Value| json!([{ "id": "root", "component": "Text", "text": text, "variant": "h1" }]);
    let old =
        json!([{ "id": "root", "component": { "Text": { "text": { "path": "/a" }, "usageHint": "h1" } } }]);
    let replies = [
        json!([
            { "surfaceUpdate": { "surfaceId": "s", "components": old } },
            { "dataModelUpdate": { "surfaceId": "s", "path": "/", "contents": [{ "key": "a", "valueString": "Hi" }] } },
            { "beginRendering": { "surfaceId": "s", "root": "root" } },
        ]),
        json!([
            { "version": "v0.9", "createSurface": { "surfaceId": "s", "sendDataModel": true } },
            { "version": "v0.9", "updateComponents": { "surfaceId": "s", "components": text(json!({ "path": "/a" })) } },
            { "version": "v0.9", "updateDataModel": { "surfaceId": "s", "path": "/a", "value": "Hi" } },
        ]),
        json!([{ "version": "1.0", "createSurface": {
            "surfaceId": "s", "sendDataModel": true, "dataModel": { "a": "Hi" }, "components": text(json!({ "@path": "/a" })),
        } }]),
    ];
    for reply in replies {
        let clean = read(&reply.to_string()).session.snapshot();
        for shift in 0..8 {
            let lines = reply
                .as_array()
                .unwrap()
                .iter()
                .map(|message| format!("{}\r\n\r\n", reordered(message, shift)));
            let run = read(&format!("\u{feff}{}", String::from_iter(lines)));
            assert_eq!((run.session.snapshot(), run.codes()), (clean.clone(), vec![]), "{shift}");
        }
    }
}
