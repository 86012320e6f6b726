//! The same messages to us and to `@a2ui/web_core` in Node: data models, resolved text and action
//! payloads must be equal, but for the differences that `docs/protocol.md` names.

mod intended;
mod outcome;
mod random;

use conformance::examples;
use dioxus_a2ui_core::Version;
use outcome::{ours, theirs};
use random::Generator;
use serde_json::Value;

const SEQUENCES: u64 = 1_000;

/// Each case whose outcomes differ, with the first list in which they do.
fn differences(cases: Vec<(String, Vec<Value>)>) -> Vec<String> {
    let (names, sequences): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let official = theirs(&sequences);
    assert_eq!(official.len(), sequences.len());

    let (mut compared, mut refused) = (0, 0);
    let mut found = Vec::new();
    for ((name, messages), theirs) in names.iter().zip(&sequences).zip(official) {
        let mut ours = ours(messages);
        for (id, surface) in ours.as_object_mut().unwrap() {
            for list in ["texts", "actions"] {
                let official = theirs[id][list].as_array().into_iter().flatten();
                for (our, their) in surface[list].as_array_mut().unwrap().iter_mut().zip(official) {
                    // The reference script's mark for an argument of the wrong type.
                    if their.is_null() {
                        *our = Value::Null;
                        refused += 1;
                    } else if our != their {
                        found.push(format!("{name}: ours {our}, theirs {their}"));
                        *our = their.clone();
                    }
                    compared += 1;
                }
            }
        }
        if ours != theirs {
            found.push(format!("{name}: ours {ours}, theirs {theirs}"));
        }
    }
    assert!(refused * 3 < compared, "{refused} of {compared} values could not be compared");
    found
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn the_v0_9_and_1_0_examples_come_to_the_same() {
    for version in [Version::V0_9, Version::V1_0] {
        // Neither side has the custom components of `native-grid` here.
        let basic = examples(version).into_iter().filter(|(name, _)| name != "native-grid");
        let found = differences(basic.collect());
        let is_quoted_text = |difference: &String| difference.contains(" at ") && difference.contains("Mt' ");
        assert!(found.iter().all(is_quoted_text), "{version}: {found:#?}");
    }
}

#[test]
#[ignore = "needs A2UI_OFFICIAL_DATA"]
fn official_data_v0_8_examples_come_to_the_same() {
    assert_eq!(differences(examples(Version::V0_8)), [""; 0]);
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn random_sequences_come_to_the_same() {
    for &version in Version::ALL {
        let sequence = |seed| {
            (format!("seed {seed}"), Generator { rng: fastrand::Rng::with_seed(seed), version }.sequence())
        };
        let found = differences((0..SEQUENCES).map(sequence).collect());
        assert!(
            found.is_empty(),
            "{version}, {} in all: {:#?}",
            found.len(),
            found.iter().take(12).collect::<Vec<_>>()
        );
    }
}
