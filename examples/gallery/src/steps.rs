//! Cuts an agent's output into the pieces that a replay steps through.

use serde_json::{Deserializer, Value};

/// Each piece ends with one message. A batch is taken apart, and all else stays as it was written.
pub fn steps(input: &str) -> Vec<String> {
    let mut steps = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(opening) = input[at..].find(['{', '[']) {
        at += opening;
        let mut values = Deserializer::from_str(&input[at..]).into_iter::<Value>();
        let Some(Ok(value)) = values.next() else {
            at += input[at..].find('\n').unwrap_or(input.len() - at);
            continue;
        };
        let end = at + values.byte_offset();
        match value.get("messages").unwrap_or(&value) {
            Value::Array(batch) if batch.first().is_some_and(Value::is_object) => {
                let before = [&input[start..at]].into_iter().chain(std::iter::repeat("\n"));
                steps.extend(before.zip(batch).map(|(before, message)| format!("{before}{message}")));
                start = end;
            }
            Value::Object(_) => {
                steps.push(input[start..end].into());
                start = end;
            }
            _ => {}
        }
        at = end;
    }
    steps.extend(Some(input[start..].to_owned()).filter(|rest| !rest.trim().is_empty()));
    steps
}

#[test]
fn each_step_ends_with_one_message() {
    assert_eq!(
        steps("See [1]:\n{\"a\":\n1}\n{broken\n{\"b\": 2} Done."),
        ["See [1]:\n{\"a\":\n1}", "\n{broken\n{\"b\": 2}", " Done."]
    );
    assert_eq!(steps(r#"Here {"messages": [{"a": 1}, {"b": 2}]}"#), ["Here {\"a\":1}", "\n{\"b\":2}"]);
}
