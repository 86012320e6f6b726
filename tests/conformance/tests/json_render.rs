//! Our reading of json-render beside `@json-render/core` and `@json-render/shadcn` in Node.

use std::process::Command;

use conformance::render;
use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;
use serde_json::{Deserializer, Value, json};

register_component! {
    struct Probe {
        #[serde(default)]
        value: Dynamic<Value>,
        children: Children,
    }
    |props, cx| rsx! { p { "{cx.get(&props.value)} " } {cx.children(&props.children)} }
}

props! {
    struct Pair { left: Dynamic<Value>, right: Dynamic<Value> }
}

fn cases(arguments: &[&str]) -> Vec<Value> {
    let output = Command::new("node").current_dir("../json-render").args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn random_specs_and_patches_come_to_the_same() {
    let registry = Registry::extended()
        .with::<Probe>()
        .function("pair", |args: &Pair, scope| vec![scope.get(&args.left), scope.get(&args.right)]);
    let mut compared = 0;
    for (index, case) in cases(&["cases.js", "1000"]).iter().enumerate() {
        let input = case["input"].as_str().unwrap();
        let text = render(registry.clone(), input, if index % 2 == 0 { 61 } else { usize::MAX }).text();
        let ours: Vec<Value> = Deserializer::from_str(&text).into_iter().map(Result::unwrap).collect();
        compared += ours.len();
        assert_eq!(Value::from(ours), case["values"], "case {index}:\n{input}");
    }
    assert!(compared > 10_000, "only {compared} values were compared");
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn every_shadcn_component_is_mapped_with_all_its_props_events_and_text() {
    let (cases, mut faults) = (cases(&["catalog.js"]), Vec::new());
    assert!(cases.len() > 36);
    for case in cases {
        let child = json!({ "type": "Text", "props": { "text": "The child" } });
        let elements = json!({ "it": case["element"], "child": child });
        let spec = json!({ "root": "it", "state": { "open": true }, "elements": elements });
        let (page, name) =
            (render(Registry::extended(), &spec.to_string(), usize::MAX), &case["element"]["type"]);
        faults.extend(page.problems.iter().map(|problem| format!("{name}: {problem}")));

        let texts = case["texts"].as_array().unwrap().iter().filter_map(Value::as_str);
        // A Popover's content is not there until it is opened, which a browser test does.
        let shown = texts.filter(|text| !(name == "Popover" && text.starts_with("content")));
        faults.extend(
            shown.filter(|text| !page.html.contains(text)).map(|text| format!("{name} drops {text}")),
        );
    }
    assert_eq!(faults, [""; 0]);
}
