use assert_cmd::cargo::cargo_bin_cmd;

const CREATE: &str = r#"{"version":"v0.9","createSurface":{"surfaceId":"s","catalogId":"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}"#;
const DELETE: &str = r#"{"version":"v0.9","deleteSurface":{"surfaceId":"s"}}"#;
const ROOT: &str = r#"{"id":"root","component":"Divider"}"#;

fn update(components: &[&str]) -> String {
    format!(
        "{{\"version\":\"v0.9\",\"updateComponents\":{{\"surfaceId\":\"s\",\"components\":[\n{}]}}}}",
        components.join(",\n")
    )
}

/// The lines that `check` prints, having seen that it exits with 1 just when there are some.
#[track_caller]
fn check(arguments: &[&str], messages: &[&str]) -> Vec<String> {
    let output = cargo_bin_cmd!("dioxus-a2ui")
        .arg("check")
        .args(arguments)
        .write_stdin(messages.join("\n"))
        .output()
        .unwrap();
    let lines: Vec<String> = String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect();
    assert_eq!(output.status.code(), Some((!lines.is_empty()).into()), "{lines:?}");
    lines
}

#[test]
fn sound_input_passes_with_or_without_prose() {
    assert_eq!(check(&[], &["Here:", "```json", CREATE, &update(&[ROOT]), "```"]), [""; 0]);
}

#[test]
fn each_problem_has_a_line_a_pointer_and_one_sentence() {
    let components = update(&[
        r#"{"id":"root","component":"Colunm","children":["a"]}"#,
        r#"{"id":"a","component":"Text","text":"x","varient":"h1"}"#,
        r#"{"id":"b","component":"Text","text":5}"#,
        r#"{"id":"c","component":"Icon","name":"shopping_cart"}"#,
        r#"{"id":"d","component":"Text","text":{"call":"length","args":{"value":"x"}}}"#,
        r#"{"id":"e","component":"Text","text":{"call":"formatString","args":{"value":"${/a"}}}"#,
        r#"{"id":"f","component":"Card"}"#,
    ]);
    assert_eq!(
        check(&[], &[CREATE, &components]),
        [
            "line 3: /components/0/component: Component `root`: `component` cannot be `Colunm`; did you mean `Column`?",
            "line 4: /components/1/varient: Component `a`: `varient` is not allowed here; did you mean `variant`?",
            "line 5: /components/2/text: Component `b`: `text` must be a string or an object.",
            "line 6: /components/3/name: Component `c`: `name` cannot be `shopping_cart`; did you mean `shoppingCart`?",
            "line 7: /components/4/text/args: Component `d`: `args` needs `min` or `max`.",
            "line 8: /components/5/text: Component `e`: in `value` of `formatString`, the format string ends where it needs `}`.",
            "line 9: /components/6: Component `f`: `child` is missing.",
        ]
    );
}

#[test]
fn lifecycle_and_structure_count_unless_only_the_schema_does() {
    let root = update(&[ROOT]);
    let cycle = update(&[
        r#"{"id":"root","component":"Card","child":"a"}"#,
        r#"{"id":"a","component":"Card","child":"root"}"#,
    ]);
    for (messages, expected) in [
        (vec![&*root], "line 1: /surfaceId: There is no surface `s`; create it first."),
        (
            vec![CREATE, &root, CREATE],
            "line 4: /surfaceId: Surface `s` exists already; update it, or delete it first.",
        ),
        (
            vec![CREATE, DELETE, CREATE, &root],
            "line 3: /surfaceId: Surface `s` was deleted, and v0.9 does not let its id be used again.",
        ),
        (vec![CREATE, &cycle], "line 3: /components/0: Component `root` contains itself."),
        (vec![CREATE, &cycle, DELETE], "line 3: /components/0: Component `root` contains itself."),
        (
            vec![CREATE, &update(&[ROOT, r#"{"id":"a","component":"Card","child":"b"}"#])],
            "line 4: /components/1: Component `a` has the child `b`, which was never sent.",
        ),
        (
            vec![CREATE, &update(&[ROOT, ROOT])],
            "line 4: /components/1/id: Component `root` appears twice in one message; the later one is used.",
        ),
        (vec![CREATE], "line 1: Nothing is shown because no component has the id `root`."),
    ] {
        assert_eq!(check(&[], &messages), [expected]);
        assert_eq!(check(&["--schema-only"], &messages), [""; 0]);
    }
    let reused = [CREATE, DELETE, CREATE, &root].map(|message| message.replace("v0.9", "v0.9.1"));
    assert_eq!(check(&[], &reused.each_ref().map(String::as_str)), [""; 0]);
}

#[test]
fn what_rendering_forgives_is_refused() {
    for (input, expected) in [
        (
            r#"{"version":"v0.9","deleteSurface":{"surfaceId":"s",}}"#,
            "line 1: JSON does not allow a trailing comma.",
        ),
        (r#"{"updateDataModel":{"surfaceId":"s"}}"#, "line 1: `version` is missing."),
        (
            r#"{"version":"v1.0","deleteSurface":{"surfaceId":"s"}}"#,
            "line 1: /version: `version` cannot be `v1.0`; did you mean `1.0`?",
        ),
        (
            r#"{"version":"v0.9","deleteSurfce":{"surfaceId":"s"}}"#,
            "line 1: /deleteSurfce: `deleteSurfce` is not allowed here; did you mean `deleteSurface`?",
        ),
        (r#"{"surface":"s"}"#, "line 1: This object has no message key, such as `createSurface`."),
        (
            r#"{"version":"v0.9","deleteSurface":{"surfaceId":"s","a\n\u001b":1}}"#,
            r"line 1: /a\n\u{1b}: `a\n\u{1b}` is not allowed here; use `surfaceId`.",
        ),
        ("", "line 1: The input has no A2UI message."),
    ] {
        assert_eq!(check(&["--schema-only"], &[input]), [expected]);
    }
}

#[test]
fn a_printed_catalog_can_be_cut_down_and_checked_against() {
    let printed = cargo_bin_cmd!("dioxus-a2ui").arg("catalog").output().unwrap().stdout;
    let mut catalog: serde_json::Value = serde_json::from_slice(&printed).unwrap();
    catalog["components"].as_object_mut().unwrap().retain(|name, _| name == "Text");
    catalog["$defs"].as_object_mut().unwrap().remove("anyComponent");
    let path = format!("{}/catalog.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, catalog.to_string()).unwrap();

    assert_eq!(
        check(&["--catalog", &path], &[CREATE, &update(&[ROOT])]),
        ["line 3: /components/0/component: Component `root`: `component` cannot be `Divider`; use `Text`."]
    );
    assert_eq!(
        check(&["--catalog", &path], &[&DELETE.replace("v0.9", "1.0")]),
        ["line 1: This message is 1.0, but the catalog is for v0.9."]
    );
    cargo_bin_cmd!("dioxus-a2ui").args(["check", "--catalog", "Cargo.toml"]).assert().code(2);

    for arguments in [&[][..], &["--catalog", &path]] {
        let prompt = cargo_bin_cmd!("dioxus-a2ui").arg("prompt").args(arguments).output().unwrap().stdout;
        let prompt = String::from_utf8(prompt).unwrap();
        assert_eq!(prompt.contains("\nSlider("), arguments.is_empty());
        assert_eq!(check(arguments, &[prompt.split_once("# Example").unwrap().1]), [""; 0]);
    }
}
