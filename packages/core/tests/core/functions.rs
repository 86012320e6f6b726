use dioxus_a2ui_core::{Dynamic, Link, MediaSource, Pointer, basic::TextField};

use super::*;

fn data() -> Value {
    json!({ "n": 1234.5, "whole": 5.0, "name": "Ada", "yes": true, "list": ["a", 2], "rows": [{ "n": 7 }], "loop": "${formatString(value: ${/loop})}", "format": "Hi ${/name}" })
}

fn resolve(value: Value) -> Run {
    Run::created().feed(set("/", data())).feed(components(json!([text("t", value)])))
}

#[track_caller]
fn assert_calls(name: &str, cases: &[(Value, &str)]) {
    for (args, expected) in cases {
        let run = resolve(json!({ "call": name, "args": args }));
        assert_eq!((run.text("t").as_deref(), run.problems()), (Some(*expected), vec![]), "{name}({args})");
    }
}

#[track_caller]
fn assert_test(name: &str, extra: Value, passing: Value, failing: Value) {
    for (values, expected) in [(passing, "true"), (failing, "false")] {
        for value in values.as_array().unwrap() {
            let mut args = extra.clone();
            args["value"] = json!({ "path": "/value" });
            let run = resolve(json!({ "call": name, "args": args })).feed(set("/value", value.clone()));
            assert_eq!(run.text("t").unwrap(), expected, "{name}({value})");
        }
    }
}

#[test]
fn tests_pass_and_fail_on_the_right_values() {
    assert_test("required", json!({}), json!([false, 0, " ", {}, "x"]), json!([null, "", []]));
    assert_test(
        "length",
        json!({ "min": 2, "max": "3" }),
        json!(["ab", "abc", "👋", [1, 2]]),
        json!(["a", "abcd", null]),
    );
    assert_test(
        "numeric",
        json!({ "min": 0, "max": 100 }),
        json!([0, " 1e2 ", "-0"]),
        json!([101, "", null, "0x10", "NaN", true]),
    );
    assert_test(
        "email",
        json!({}),
        json!(["a.b+c@mail.example.org"]),
        json!(["", "a@b", "a@b.c", "é@b.cd", "a b@c.de", "a@@b.cd"]),
    );
    assert_test(
        "regex",
        json!({ "pattern": r"^[\d-]{3}\w\D$" }),
        json!(["1-2a!"]),
        json!(["١٢٣a!", "123é!", "123a4"]),
    );
    assert_test(
        "regex",
        json!({ "pattern": "(a+)+$" }),
        json!(["baa"]),
        json!([format!("{}!", "a".repeat(60)), "a".repeat(10_001)]),
    );
    assert_test(
        "not",
        json!({}),
        json!([false, 0, "no", null, []]),
        json!([true, 2, "TRUE", { "valid": true }]),
    );
}

#[test]
fn and_and_or_resolve_their_operands() {
    let operands = |last: Value| json!({ "values": [{ "path": "/yes" }, last] });
    assert_calls(
        "and",
        &[(operands(json!(true)), "true"), (operands(json!({ "path": "/missing" })), "false")],
    );
    assert_calls(
        "or",
        &[(operands(json!(false)), "true"), (json!({ "values": [false, { "path": "/missing" }] }), "false")],
    );
}

#[test]
fn numbers_and_money() {
    assert_calls(
        "formatNumber",
        &[
            (json!({ "value": 1234567.8916 }), "1,234,567.892"),
            (json!({ "value": 1.005, "decimals": 2 }), "1.01"),
            (json!({ "value": -999.5, "decimals": 0 }), "-1,000"),
            (json!({ "value": "1200", "grouping": false }), "1200"),
            (json!({ "value": 0.5, "decimals": 1e9 }), "0.50000000000000000000"),
            (json!({ "value": { "path": "/name" } }), ""),
        ],
    );
    assert_calls(
        "formatCurrency",
        &[
            (json!({ "value": { "path": "/n" }, "currency": "USD" }), "$1,234.50"),
            (json!({ "value": -3, "currency": "eur" }), "-€3.00"),
            (json!({ "value": 99.999, "currency": "CHF" }), "CHF\u{a0}100.00"),
            (json!({ "value": 500, "currency": "JPY", "decimals": 0 }), "¥500"),
        ],
    );
}

#[test]
fn dates_follow_their_pattern() {
    let date = |value, format| json!({ "value": value, "format": format });
    assert_calls(
        "formatDate",
        &[
            (
                date("2027-01-02T09:05:09+09:00", "EEEE, MMMM d, yyyy 'at' h:mm:ss a"),
                "Saturday, January 2, 2027 at 12:05:09 AM",
            ),
            (date("2027-11-30T19:00", "EEE dd/MM/yy HH 'o''clock' MMM"), "Tue 30/11/27 19 o'clock Nov"),
            (date("2027-01-02", "E d"), "Sat 2"),
            (date("2027-01-02T00:05:09+09:00", "ISO"), "2027-01-01T15:05:09.000Z"),
            (date("2027-02-30", "d"), ""),
            (date("12:30", "HH"), ""),
        ],
    );
}

#[test]
fn plurals_prefer_an_exact_form() {
    let forms = |value| json!({ "value": value, "zero": "none", "one": "one", "other": "many" });
    assert_calls(
        "pluralize",
        &[(forms(0.0), "none"), (forms(1.0), "one"), (forms(2.0), "many"), (forms(1.5), "many")],
    );
}

#[test]
fn format_strings() {
    let cases = [
        ("${/name} has ${ /whole } of ${/list}${/missing}${}${null}", r#"Ada has 5 of ["a",2]"#),
        (r"\${/name} costs $5 {x} ${${name}}", "${/name} costs $5 {x} Ada"),
        (r#"${'a\'}\n'}${"b"} ${-1.50} ${true}"#, "a'}\nb -1.5 true"),
        ("${formatNumber(value: ${/n}, decimals: 2, grouping: false)}!", "1234.50!"),
        ("${pluralize(value: /rows/0/n, one: 'a', other: formatString(value: '${/name}s'))}", "Adas"),
    ];
    assert_calls("formatString", &cases.map(|(format, expected)| (json!({ "value": format }), expected)));
    assert_calls(
        "formatString",
        &[
            (json!({ "value": { "path": "/format" } }), "Hi Ada"),
            (json!({ "value": { "path": "/loop" } }), ""),
        ],
    );
    assert_eq!(resolve(json!("${/name}")).text("t").unwrap(), "${/name}");
}

#[test]
fn a_call_that_cannot_work_is_refused_on_arrival() {
    let format = |text: &str| json!({ "call": "formatString", "args": { "value": text } });
    let nested = (0..40).fold(json!(true), |inner, _| json!({ "call": "not", "args": { "value": inner } }));
    for (value, reason) in [
        (format("${/name"), "ends where it needs `}`"),
        (format("${a + b}"), "needs `}` before `+ b}`"),
        (format("${shout(value: 1)}"), "no function `shout`"),
        (format(&"${".repeat(10_000)), "call_depth"),
        (nested, "call_depth"),
        (json!({ "call": "openUrl", "args": { "url": "https://example.com" } }), "can only be an action's"),
        (json!({ "literalString": "old" }), "expected text, a binding or a call"),
    ] {
        let run = resolve(value);
        assert_eq!(run.text("t"), None);
        assert!(run.problems()[0].message.contains(reason), "{}", run.problems()[0]);
    }
}

#[test]
fn relative_paths_start_at_the_template_item() {
    let run = resolve(json!({ "call": "formatString", "args": { "value": "${n} ${/n} ${.}" } }));
    let props: &Text = run.surface().node("t").unwrap().props().unwrap();
    let item = Pointer::from("/rows/0");
    assert_eq!(run.surface().scope().within(&item).get(&props.text), r#"7 1234.5 {"n":7}"#);
}

#[test]
fn a_host_function_gets_typed_arguments() {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Repeat {
        value: Dynamic<String>,
        times: usize,
    }
    let catalog =
        Catalog::basic().function("repeat", |args: &Repeat, scope| scope.get(&args.value).repeat(args.times));
    let format = |times| json!({ "call": "formatString", "args": { "value": format!("${{repeat(value: ${{/name}}, times: {times})}}") } });
    let run = Run::with(catalog, Limits::default()).feed(CREATE).feed(set("/", data()));
    let run = run.feed(components(json!([text("t", format("2")), text("bad", format("'x'"))])));
    assert_eq!((run.text("t").unwrap(), run.text("bad")), ("AdaAda".into(), None));
    assert!(run.problems()[0].message.contains("in `times` of `repeat`"));
}

#[test]
fn unusable_checks_are_reported_and_the_rest_still_hold() {
    let checks = json!([
        { "condition": { "call": "nope" }, "message": "unknown function" },
        { "condition": { "call": "regex", "args": { "value": "x", "pattern": "(" } }, "message": "bad pattern" },
        { "condition": { "path": "/name" }, "message": "bound to text" },
        { "call": "required", "args": { "value": { "path": "/missing" } }, "message": "flat" },
    ]);
    let run = resolve(json!(""))
        .feed(components(json!([{ "id": "f", "component": "TextField", "label": "l", "checks": checks }])));
    let field: &TextField = run.surface().node("f").unwrap().props().unwrap();
    assert_eq!(field.checks.failure(&run.surface().scope()).unwrap().message, "flat");
    assert_eq!(run.problems().len(), 2);
}

#[test]
fn only_safe_addresses_are_links_or_media() {
    for safe in ["https://example.com/a?b#c", " HTTP://[::1]:8080 ", "mailto:a@example.com", "tel:+15550100"]
    {
        assert!(Link::parse(safe).is_some(), "{safe}");
    }
    let unsafe_addresses = [
        "javascript:alert(1)",
        "java\tscript:x",
        "\u{1}https://example.com",
        "file:///a",
        "/relative",
        "//example.com",
        "https:example.com",
        "https://good.example@evil.example",
        "https://evil.example\\@good.example",
        "https:///a",
        "data:text/html,x",
        "blob:https://example.com/1",
        "data:video/mp4;base64,I0VYVE0zVQo=",
        "data:audio/mp4,#EXTM3U",
    ];
    for address in unsafe_addresses {
        assert_eq!((Link::parse(address), MediaSource::of(address)), (None, None), "{address}");
    }
    assert_eq!(MediaSource::of("data:image/png;base64,AAAA"), Some(MediaSource::Inline));
    assert_eq!(MediaSource::of("https://EXAMPLE.com:443/a"), MediaSource::of("https://example.com"));
}
