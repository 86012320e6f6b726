//! The official examples.

use std::collections::HashSet;

use conformance::{examples, official_catalog, render};
use dioxus_a2ui::{Registry, Version};
use serde_json::json;

fn assert_all_render(version: Version) {
    for (name, messages) in examples(version) {
        // `native-grid` alone goes beyond the Basic Catalog, with a grid and a slider of its own.
        let registry = || if name == "native-grid" { harness::registry() } else { Registry::basic() };
        let [whole, streamed] =
            [usize::MAX, 7].map(|size| render(registry(), &format!("{:#}", json!(messages)), size));
        assert_eq!((&whole.problems, &streamed.problems), (&vec![], &vec![]), "{name}");
        assert_eq!(whole.text(), streamed.text(), "{name}");
        assert!(
            !whole.text().is_empty() && !whole.html.contains("a2ui-fallback") && !whole.text().contains("${"),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn every_v0_9_and_1_0_example_renders_whole_and_streamed() {
    assert_all_render(Version::V0_9);
    assert_all_render(Version::V1_0);
}

#[test]
#[ignore = "needs A2UI_OFFICIAL_DATA"]
fn official_data_every_v0_8_example_renders_whole_and_streamed() {
    assert_all_render(Version::V0_8);
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn each_official_icon_has_a_drawing_of_its_own() {
    let catalog = official_catalog(Version::V1_0);
    let names = catalog["components"]["Icon"]["properties"]["name"]["oneOf"][0]["enum"].as_array().unwrap();
    let drawing = |name| {
        let icon = json!({ "id": "root", "component": "Icon", "name": name });
        let input = json!({ "version": "1.0", "createSurface": { "surfaceId": "s", "components": [icon] } });
        let rendered = render(Registry::basic(), &input.to_string(), usize::MAX);
        assert_eq!(rendered.problems, [], "{name}");
        rendered.html.split_once("<svg").unwrap().1.to_owned()
    };
    assert_eq!(names.iter().map(drawing).collect::<HashSet<_>>().len(), 59);
}
