//! How the command behaves among files and pipes.

use std::{
    io,
    process::{Command, Output},
};

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dioxus-a2ui"));
    command.args(arguments);
    command
}

/// The exit status, standard output and standard error, with an empty standard input.
fn run(command: &mut Command) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn help_has_every_command_and_examples_and_is_what_no_arguments_give() {
    let (status, help, _) = run(&mut command(&["--help"]));
    assert_eq!(status, Some(0));
    for part in ["\n  render ", "\n  check ", "\n  catalog ", "\n  prompt ", "Examples:"] {
        assert!(help.contains(part), "{part}");
    }
    assert_eq!(run(&mut command(&[])), (Some(2), String::new(), help));
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(run(&mut command(&["--version"])).1, format!("dioxus-a2ui {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_file_that_is_missing_or_unreadable_is_named_in_one_line() {
    for reader in [&["render"][..], &["check"], &["check", "--catalog"], &["prompt", "--catalog"]] {
        for file in ["absent.json", "src"] {
            let (status, output, error) = run(command(reader).arg(file));
            assert_eq!((status, &*output, error.lines().count()), (Some(2), "", 1));
            assert!(error.starts_with(&format!("dioxus-a2ui: cannot read {file}: ")), "{error}");
        }
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_changes_no_status() {
    let closed = || io::pipe().unwrap().1;
    for (word, status) in [("render", 0), ("check", 1), ("catalog", 0), ("prompt", 0), ("--help", 0)] {
        assert_eq!(
            run(command(&[word]).stdout(closed())),
            (Some(status), String::new(), String::new()),
            "{word}"
        );
    }
    assert_eq!(run(command(&["render", "absent.json"]).stderr(closed())).0, Some(2));
}
