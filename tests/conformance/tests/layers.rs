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

#[test]
fn no_feature_picks_a_dioxus_platform_for_the_host() {
    let arguments = "tree --package=dioxus-a2ui --all-features --edges=normal --prefix=none --format={lib}";
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let tree = String::from_utf8(output.stdout).unwrap();
    let has = |name: &str| tree.lines().any(|line| line == format!("dioxus_{name}"));
    assert!(has("core"), "{tree}");
    for platform in ["web", "desktop", "native", "liveview", "server", "fullstack", "ssr"] {
        assert!(!has(platform), "{platform}");
    }
}
