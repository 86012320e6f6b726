//! Patterns mean what they mean to JavaScript's `RegExp`.

use std::process::Command;

use dioxus_a2ui_core::{Catalog, Change, Pattern, ProblemCode, Session, basic::TextField};
use serde_json::{Value, json};

/// The pattern, or the problem that it was reported with.
fn compile(pattern: &str) -> Result<Pattern, String> {
    let mut session = Session::new(Catalog::basic());
    let field = json!({ "id": "root", "component": "TextField", "label": "", "validationRegexp": pattern });
    let changes = session
        .apply(json!({ "version": "1.0", "createSurface": { "surfaceId": "s", "components": [field] } }));
    if let Some(Change::Problem(problem)) = changes.last() {
        assert_eq!(problem.code, ProblemCode::Unsupported);
        return Err(problem.message.clone());
    }
    let node = session.surface("s").unwrap().node("root").unwrap();
    Ok(node.props::<TextField>().unwrap().validation_regexp.clone().unwrap())
}

#[test]
#[ignore = "needs Node"]
fn random_patterns_agree_with_regexp() {
    let (mut matches, mut misses, mut invalid) = (0, 0, 0);
    for seed in ["1", "2", "3"] {
        let output = Command::new("node").args(["patterns.js", seed]).output().unwrap();
        for case in serde_json::from_slice::<Vec<Value>>(&output.stdout).unwrap() {
            let source = case["pattern"].as_str().unwrap();
            match (compile(source), case["matches"].as_array()) {
                (Err(_), None) => invalid += 1,
                // `\0` and a digit is an octal escape, which is reported along with backreferences.
                (Err(why), Some(_)) => assert!(source.contains(r"\00") || source.contains(r"\01"), "{why}"),
                (Ok(_), None) => panic!("{source:?} is invalid"),
                (Ok(pattern), Some(expected)) => {
                    for (text, expected) in case["texts"].as_array().unwrap().iter().zip(expected) {
                        assert_eq!(
                            pattern.is_match(text.as_str().unwrap()),
                            *expected,
                            "{source:?} on {text}"
                        );
                        *if *expected == true { &mut matches } else { &mut misses } += 1;
                    }
                }
            }
        }
    }
    assert!(matches > 20_000 && misses > 20_000 && invalid > 1_000, "{matches} {misses} {invalid}");
}

#[test]
fn what_is_not_supported_is_reported_with_its_cause() {
    for (pattern, cause) in [
        (r"(a)\1", "backreference"),
        (r"(?<x>a)\k<x>", "backreference"),
        (r"^\p{L}+$", "`u` flag"),
        (r"\u{1F600}", "`u` flag"),
        ("(?i)abc", "flags"),
        ("(?i:abc)", "flags"),
        ("(a{1000}){1000}", "repeats too much"),
        (&("(".repeat(40) + &")".repeat(40)), "too deeply"),
    ] {
        assert!(compile(pattern).unwrap_err().contains(cause), "{pattern}");
    }
}
