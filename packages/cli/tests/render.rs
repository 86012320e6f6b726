use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const REPLY: &str = r#"Here it is.
{"createSurface":{"surfaceId":"s"}}
{"updateComponents":{"surfaceId":"s","components":[{"id":"root","component":"Text","text":"Grüße","sx":1}]}}
"#;

/// The standard output and standard error of a run that succeeds.
fn render(arguments: &[&str], input: impl Into<Vec<u8>>) -> (String, String) {
    let run =
        cargo_bin_cmd!("dioxus-a2ui").arg("render").args(arguments).write_stdin(input).assert().success();
    let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

#[test]
fn a_page_stands_alone_with_prose_styles_and_problems() {
    let (page, _) = render(&[], REPLY);
    assert!(page.starts_with("<!doctype html>"));
    for part in ["@layer a2ui", "Here it is.", "Grüße", "has no prop `sx`"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_fragment_is_only_the_surfaces_and_problems_are_json_lines() {
    let (fragment, problems) = render(&["--fragment"], REPLY);
    assert_eq!(
        fragment,
        "<div class=\"a2ui-surface\" data-surface=\"s\"><span class=\"a2ui-text\">Grüße</span></div>\n"
    );
    let problem: Value = serde_json::from_str(&problems).unwrap();
    let message = "Component `root`: Text has no prop `sx`, so it was ignored.";
    let expected = serde_json::json!({ "code": "VALIDATION_FAILED", "surfaceId": "s", "path": "/components/0/sx", "message": message, "line": 3 });
    assert_eq!((problem, problems.lines().count()), (expected, 1));
}

#[test]
fn a_file_as_powershell_saves_it_reads_the_same() {
    let path = format!("{}/utf16.jsonl", env!("CARGO_TARGET_TMPDIR"));
    let text = format!("\u{feff}{}", REPLY.replace('\n', "\r\n"));
    std::fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(render(&[&path], ""), render(&[], REPLY));
}

#[test]
fn a_json_render_spec_is_rendered_too() {
    let spec = r#"{"root":"a","elements":{"a":{"type":"Heading","props":{"text":{"$state":"/t"}}}},"state":{"t":"Tea"}}"#;
    let (fragment, problems) = render(&["--fragment"], spec);
    assert!(fragment.contains(">Tea</h2>") && problems.is_empty(), "{fragment}{problems}");
}

#[test]
fn the_locale_is_en_us_in_utc_whatever_the_system_says() {
    let format = "${formatNumber(value: 1234.5)} ${formatDate(value: '2027-03-01T00:30:00+02:00', format: 'MMMM d HH')}";
    let text = serde_json::json!({ "id": "root", "component": "Text", "text": { "@call": "formatString", "args": { "value": format } } });
    let input =
        serde_json::json!({ "version": "1.0", "createSurface": { "surfaceId": "s", "components": [text] } })
            .to_string();
    let mut plain = cargo_bin_cmd!("dioxus-a2ui");
    let plain = plain
        .arg("render")
        .envs([("LANG", "de_DE.UTF-8"), ("TZ", "Asia/Tokyo")])
        .write_stdin(&*input)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&plain.stdout).contains("1,234.5 February 28 22"));
    assert!(render(&["--locale", "de", "--time-zone", "Asia/Tokyo"], input).0.contains("1.234,5 März 1 07"));
}
