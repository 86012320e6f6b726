use std::process::Command;

#[test]
fn compile_errors_point_at_the_users_line() {
    let arguments =
        "rustc --example mistakes --profile check --message-format short --color never -- --cfg mistakes";
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();

    let lines = (1..).zip(include_str!("../examples/mistakes.rs").lines());
    let expected: Vec<_> =
        lines.filter_map(|(number, line)| Some((number, line.split_once("// error: ")?.1))).collect();
    assert_eq!(expected.len(), 5);
    for (number, words) in expected {
        let is_reported = errors
            .lines()
            .any(|error| error.contains(&format!("mistakes.rs:{number}:")) && error.contains(words));
        assert!(is_reported, "nothing at line {number} says {words:?}:\n{errors}");
    }
}
