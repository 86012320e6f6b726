//! Strict validation beside the official schemas.

use conformance::{agent_schema, examples, json_files, official_catalog, official_data, official_schema};
use dioxus_a2ui::{Catalog, Checker, Version};
use fastrand::Rng;
use serde_json::{Value, json};

const MUTATIONS: usize = 3_000;

#[test]
#[ignore = "needs A2UI_OFFICIAL_DATA"]
fn official_data_schema_cases_get_the_official_verdict() {
    let checker = Checker::new(Catalog::basic()).schema_only();
    let files = json_files(official_data() + "/v0_9-schema-cases");
    let from_agents = files.iter().filter(|(_, file)| file["schema"] == "server_to_client.json");
    let cases: Vec<&Value> = from_agents.flat_map(|(_, file)| file["tests"].as_array().unwrap()).collect();
    assert_eq!(cases.len(), 73);
    for case in cases {
        let problems = checker.check(case["data"].to_string());
        assert_eq!(problems.is_empty(), case["valid"], "{}: {problems:?}", case["description"]);
    }
}

/// Messages for what the examples do not use.
fn extras(version: Version) -> Vec<Value> {
    let mut list =
        json_files("messages").into_iter().find(|(name, _)| name.parse() == Ok(version)).unwrap().1;
    std::mem::take(list.as_array_mut().unwrap())
}

/// Every pointer into a value.
fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, field)| pointers(field, format!("{at}/{}", key.replace('/', "~1")), found)),
        Value::Array(items) => {
            (0..).zip(items).for_each(|(index, item)| pointers(item, format!("{at}/{index}"), found))
        }
        _ => {}
    }
    found.push(at);
}

fn pick<'a>(value: &'a Value, rng: &mut Rng) -> (String, &'a Value) {
    let mut found = Vec::new();
    pointers(value, String::new(), &mut found);
    let pointer = found.swap_remove(rng.usize(..found.len()));
    (pointer.clone(), value.pointer(&pointer).unwrap())
}

/// Removes, renames, replaces or adds one thing, often borrowing from `donor`.
fn mutate(message: &mut Value, donor: &Value, rng: &mut Rng) {
    let (source, borrowed) = pick(donor, rng);
    let odd = json!([null, true, 0, -1, 2.5, "", "h1", "2027-01-02", "25:00", "not a uri", [], {}, ["a"], [1], { "@x": 1 }, { "@@x": 1 }]);
    let value = if rng.bool() { borrowed.clone() } else { odd[rng.usize(..16)].clone() };
    let borrowed_key = source.rsplit('/').next().unwrap().to_owned();
    let (pointer, _) = pick(message, rng);
    let (parent, key) = pointer.rsplit_once('/').unwrap_or_default();
    match (rng.u8(..5), message.pointer_mut(parent).unwrap()) {
        (0, Value::Object(fields)) => _ = fields.remove(key),
        (0, Value::Array(items)) => _ = items.pop(),
        (1, Value::Object(fields)) => _ = fields.remove(key).map(|old| fields.insert(borrowed_key, old)),
        (2, Value::Object(fields)) => _ = fields.insert(borrowed_key, value),
        _ if pointer.is_empty() => {}
        _ => *message.pointer_mut(&pointer).unwrap() = value,
    }
}

/// Keeps one component of a message, so that mutations reach every kind and the official schema stays quick.
fn thin(message: &mut Value, rng: &mut Rng) {
    for body in message.as_object_mut().unwrap().values_mut() {
        if let Some(Value::Array(list)) = body.get_mut("components") {
            *list = vec![list.swap_remove(rng.usize(..list.len()))];
        }
    }
}

fn assert_agreement(version: Version) {
    let official = official_schema(version, agent_schema(version), official_catalog(version));
    let checkers =
        [Checker::new(Catalog::basic()), Checker::for_exported(official_catalog(version)).unwrap()]
            .map(Checker::schema_only);
    let (examples, extras): (Vec<Value>, _) =
        (examples(version).into_iter().flat_map(|(_, messages)| messages).collect(), extras(version));
    extras.iter().for_each(|message| assert!(official.is_valid(message), "{message}"));

    let mut rng = Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..MUTATIONS {
        let [mut message, donor] = [(); 2].map(|()| {
            let pool = if rng.bool() { &examples } else { &extras };
            let mut message = pool[rng.usize(..pool.len())].clone();
            thin(&mut message, &mut rng);
            message
        });
        mutate(&mut message, &donor, &mut rng);
        // With its version taken away, a `deleteSurface` is a sound v0.8 message.
        if version != Version::V0_8 && message.as_object().unwrap().keys().eq(["deleteSurface"]) {
            continue;
        }
        // v0.8 says only in prose that a message has exactly one key.
        let verdict = official.is_valid(&message)
            && (version != Version::V0_8 || message.as_object().unwrap().len() == 1);
        accepted += usize::from(verdict);
        for checker in &checkers {
            let problems = checker.check(message.to_string());
            assert_eq!(problems.is_empty(), verdict, "{message}\n{problems:?}");
        }
    }
    assert!((MUTATIONS / 10..MUTATIONS * 9 / 10).contains(&accepted), "{accepted} were valid");
}

/// Whole examples pass too, but for those with a fault that the schemas cannot see.
fn assert_examples_pass(version: Version, faulty: &[&str]) {
    let checker = Checker::new(harness::registry().catalog());
    let failing = examples(version).into_iter().filter_map(|(name, messages)| {
        Some(format!("{name}: {}", checker.check(json!(messages).to_string()).first()?))
    });
    assert_eq!(failing.collect::<Vec<_>>(), faulty);
}

#[test]
#[ignore = "needs A2UI_OFFICIAL_DATA"]
fn official_data_v0_8_verdicts_agree_on_mutated_examples() {
    assert_examples_pass(Version::V0_8, &[]);
    assert_agreement(Version::V0_8);
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn v0_9_verdicts_agree_on_mutated_examples() {
    assert_examples_pass(Version::V0_9, &[]);
    assert_agreement(Version::V0_9);
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn v1_0_verdicts_agree_on_mutated_examples() {
    assert_examples_pass(Version::V1_0, &[]);
    assert_agreement(Version::V1_0);
}
