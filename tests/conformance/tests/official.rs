//! The official examples and catalog.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use conformance::{OFFICIAL, json_file, json_files, render};
use dioxus_a2ui::{Registry, basic::*};
use schemars::schema_for;
use serde_json::{Value, json};

fn basic_catalog() -> Value {
    json_file(format!("{OFFICIAL}/v0_9/schemas/catalogs/basic/catalog.json"))
}

/// The part of a component's schema that is its own.
fn own_schema(component: &Value) -> &Value {
    component["allOf"].as_array().unwrap().last().unwrap()
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn every_v0_9_example_renders_whole_and_streamed() {
    let examples = json_files(format!("{OFFICIAL}/v0_9/schemas/catalogs/basic/examples"));
    assert_eq!(examples.len(), 44);
    for (name, example) in examples {
        let [whole, streamed] =
            [usize::MAX, 7].map(|size| render(harness::registry(), &format!("{example:#}"), size));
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
fn our_components_have_the_official_props_keywords_and_required_fields() {
    fn outline(schema: &Value, skipped: &str) -> (BTreeMap<String, BTreeSet<String>>, BTreeSet<String>) {
        let words = |list: &Value| {
            list.as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .filter(|word| *word != skipped)
                .map(String::from)
                .collect()
        };
        let props = schema["properties"].as_object().unwrap().iter().filter(|(name, _)| *name != skipped);
        (props.map(|(name, prop)| (name.clone(), words(&prop["enum"]))).collect(), words(&schema["required"]))
    }
    macro_rules! schemas {
        ($($name:ident),*) => { BTreeMap::from([$((stringify!($name).to_owned(), outline(schema_for!($name).as_value(), ""))),*]) };
    }

    let catalog = basic_catalog();
    let official = catalog["components"].as_object().unwrap().iter().map(|(name, component)| {
        let (mut props, required) = outline(own_schema(component), "component");
        props.extend(component.to_string().contains("Checkable").then(|| ("checks".into(), BTreeSet::new())));
        (name.clone(), (props, required))
    });
    let ours = schemas!(
        Text,
        Image,
        Icon,
        Video,
        AudioPlayer,
        Row,
        Column,
        List,
        Card,
        Tabs,
        Modal,
        Divider,
        Button,
        TextField,
        CheckBox,
        ChoicePicker,
        Slider,
        DateTimeInput
    );
    assert_eq!(ours, official.collect());
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn each_official_icon_has_a_drawing_of_its_own() {
    let catalog = basic_catalog();
    let names = own_schema(&catalog["components"]["Icon"])["properties"]["name"]["oneOf"][0]["enum"]
        .as_array()
        .unwrap();
    let drawing = |name| {
        let icon = json!({ "id": "root", "component": "Icon", "name": name });
        let input = json!([{ "createSurface": { "surfaceId": "s" } }, { "updateComponents": { "surfaceId": "s", "components": [icon] } }]);
        let rendered = render(Registry::basic(), &input.to_string(), usize::MAX);
        assert_eq!(rendered.problems, [], "{name}");
        rendered.html.split_once("<svg").unwrap().1.to_owned()
    };
    assert_eq!(names.iter().map(drawing).collect::<HashSet<_>>().len(), 59);
}
