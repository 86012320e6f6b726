//! One small input for each kind of fault that other renderers have had.
//!
//! A case has the agent's `input`, text that it `shows`, strings that the HTML `hides`, and whether
//! it has `errors`: `none`, `some` or `any`.

use conformance::{json_files, render};
use dioxus_a2ui::{Locale, Registry};

#[test]
fn every_case_holds_whole_and_byte_by_byte() {
    let cases = json_files("cases");
    assert_eq!(cases.len(), 19);
    for ((name, case), chunk_bytes) in cases.iter().flat_map(|case| [(case, usize::MAX), (case, 1)]) {
        let rendered =
            render(Registry::basic().locale(Locale::default()), case["input"].as_str().unwrap(), chunk_bytes);
        let strings = |key: &str| case[key].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
        for shown in strings("shows") {
            assert!(rendered.text().contains(shown), "{name} lacks {shown:?}: {}", rendered.html);
        }
        for hidden in strings("hides").chain(["a2ui-skeleton"]) {
            assert!(!rendered.html.contains(hidden), "{name} has {hidden:?}: {}", rendered.html);
        }
        let errors = if rendered.problems.is_empty() { "none" } else { "some" };
        assert!(case["errors"] == errors || case["errors"] == "any", "{name}: {:?}", rendered.problems);
    }
}
