use std::process::Command;

use serde_json::Value;

#[test]
fn everything_depends_on_core_and_core_on_nothing_of_ours_or_dioxus() {
    let output =
        Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let dioxus_dependencies = |name: &str| -> Vec<&str> {
        let package =
            metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == name).unwrap();
        let used = package["dependencies"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|dependency| dependency["kind"].is_null());
        used.filter_map(|dependency| dependency["name"].as_str())
            .filter(|name| name.starts_with("dioxus"))
            .collect()
    };
    assert_eq!(dioxus_dependencies("dioxus-a2ui-core"), [""; 0]);
    assert_eq!(dioxus_dependencies("dioxus-a2ui"), ["dioxus", "dioxus-a2ui-core", "dioxus-a2ui-transport"]);
    assert_eq!(dioxus_dependencies("dioxus-a2ui-transport"), ["dioxus-a2ui-core"]);
    assert_eq!(dioxus_dependencies("dioxus-a2ui-agent"), ["dioxus-a2ui-core"]);
    assert_eq!(
        dioxus_dependencies("dioxus-a2ui-cli"),
        ["dioxus", "dioxus-a2ui", "dioxus-a2ui-agent", "dioxus-ssr"]
    );
}
