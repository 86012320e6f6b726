//! Everything that the renderer sends, against the official schemas.

use std::cell::RefCell;

use conformance::{agent_schema, examples, official_catalog, official_schema};
use dioxus_a2ui_core::{
    AgentCall, Callers, Catalog, Change, Effect, Observer, Problem, Segment, Session, Version,
    basic::{Button, Text},
};
use serde_json::{Map, Value, json};

#[track_caller]
fn assert_valid(schema: &jsonschema::Validator, value: &Value) {
    if let Err(error) = schema.validate(value) {
        panic!("{}: {:.400}", error.instance_path(), error.to_string());
    }
}

fn schema(version: Version, before_1_0: &str, since: &str) -> jsonschema::Validator {
    official_schema(
        version,
        if version == Version::V1_0 { since } else { before_1_0 },
        official_catalog(version),
    )
}

fn only_value(metadata: Map<String, Value>) -> Value {
    assert_eq!(metadata.len(), 1);
    metadata.into_values().next().unwrap()
}

/// Each example as `version` speaks it.
fn sessions(version: Version) -> impl Iterator<Item = Session> {
    examples(version).into_iter().filter(|(name, _)| name != "native-grid").map(move |(_, mut messages)| {
        messages
            .iter_mut()
            .filter_map(|message| message.get_mut("version"))
            .for_each(|spelt| *spelt = json!(version.to_string()));
        let mut session = Session::new(Catalog::basic());
        session.apply(json!(messages));
        session
    })
}

fn assert_replies_are_valid(version: Version) {
    let replies = schema(version, "client_to_server.json", "renderer_to_agent.json");
    let from_agents = official_schema(version, agent_schema(version), official_catalog(version));
    let data_sync = (version != Version::V0_8)
        .then(|| schema(version, "client_data_model.json", "renderer_data_model.json"));
    let (mut actions, mut syncs) = (0, 0);
    for mut session in sessions(version) {
        let surface = session.surfaces().next().unwrap();
        let snapshot = session.snapshot();
        snapshot.iter().for_each(|message| assert_valid(&from_agents, message));
        let components = snapshot
            .iter()
            .flat_map(|message| message.as_object().unwrap().values())
            .filter_map(|body| body["components"].as_array());
        for node in components.flatten().filter_map(|component| surface.node(component["id"].as_str()?)) {
            let effect = node.props::<Button>().and_then(|button| {
                button.action.activate(&surface.scope(), node.id(), "2027-01-02T03:04:05.678Z".into())
            });
            if let Some(Effect::Send(action)) = effect {
                actions += 1;
                assert_valid(&replies, &action.to_message());
                for metadata in [action.metadata(), session.metadata()]
                    .into_iter()
                    .filter(|metadata| !metadata.is_empty())
                {
                    syncs += 1;
                    assert_valid(data_sync.as_ref().unwrap(), &only_value(metadata));
                }
            }
        }

        let (id, key) = (
            surface.id().clone(),
            if version == Version::V0_8 { "surfaceUpdate" } else { "updateComponents" },
        );
        let faulty = json!({ key: { "surfaceId": id, "components": [{ "id": "x", "component": "Nope" }] } })
            .to_string();
        let changes =
            [session.feed(&faulty), session.feed(&faulty[..faulty.len() - 9]), session.finish()].concat();
        let errors: Vec<Value> =
            changes
                .iter()
                .filter_map(|change| {
                    if let Change::Problem(problem) = change { Some(problem.to_message()) } else { None }
                })
                .collect();
        assert_eq!(errors.len(), 2);
        errors.iter().for_each(|error| assert_valid(&replies, error));
    }
    assert!(actions > 15 && (syncs > 15 || data_sync.is_none()));
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn actions_errors_data_and_snapshots_are_valid() {
    [Version::V0_9, Version::V0_9_1, Version::V1_0].into_iter().for_each(assert_replies_are_valid);
}

#[test]
#[ignore = "needs A2UI_OFFICIAL_DATA"]
fn official_data_v0_8_actions_errors_and_snapshots_are_valid() {
    assert_replies_are_valid(Version::V0_8);
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn capabilities_and_the_catalogs_in_them_are_valid() {
    let catalog = Catalog::clone(&harness::registry().id("urn:mine").catalog())
        .allow_parents("CustomSlider", &["CustomGrid"])
        .allow_callers("email", Callers::RendererOrAgent);
    for &version in Version::ALL {
        let name = if version == Version::V0_8 {
            "a2ui_client_capabilities_schema.json"
        } else {
            "client_capabilities.json"
        };
        let schema = schema(version, name, "renderer_capabilities.json");
        assert_valid(&schema, &only_value(catalog.capabilities(&[version])));
        let inline = only_value(catalog.capabilities_inline(&[version]));
        assert_valid(&schema, &inline);
        assert!(inline.to_string().contains("CustomGrid"));
    }
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn the_official_schemas_accept_the_examples_under_our_exported_catalog() {
    for version in [Version::V0_9, Version::V1_0] {
        let schema =
            official_schema(version, agent_schema(version), harness::registry().catalog().export(version));
        examples(version)
            .iter()
            .flat_map(|(_, messages)| messages)
            .for_each(|message| assert_valid(&schema, message));
    }
}

#[test]
#[ignore = "needs the npm packages that `cargo xtask test` installs"]
fn function_calls_and_their_answers_are_valid() {
    #[derive(Default)]
    struct Wanted(RefCell<Vec<AgentCall>>);

    impl Observer for Wanted {
        fn read(&self, _: &[Segment], _: &[Segment]) {}

        fn failed(&self, problem: Problem) {
            panic!("{problem}");
        }

        fn answer(&self, call: AgentCall) -> Option<Value> {
            self.0.borrow_mut().push(call);
            None
        }
    }

    // The official schema wants a function of the catalog, so this is one under an id that we lack.
    let email = |catalog| json!({ "@call": "email", "catalogId": catalog, "args": { "value": "a" } });
    let call = |catalog| json!({ "version": "1.0", "callRendererFunction": { "functionCallId": "c", "callFunction": email(catalog) } });
    let mut session =
        Session::new(Catalog::basic().id("urn:mine").allow_callers("email", Callers::RendererOrAgent));
    let root = json!({ "id": "root", "component": "Text", "text": email("urn:theirs") });
    let mut changes = session.apply(json!([{ "version": "1.0", "createSurface": { "surfaceId": "s", "components": [root] } }, call("urn:mine"), call("urn:theirs")]));

    let (surface, wanted) = (session.surface("s").unwrap(), Wanted::default());
    surface.scope().observed_by(&wanted).get(&surface.node("root").unwrap().props::<Text>().unwrap().text);
    changes.extend(session.call_agent("s", &wanted.0.take()[0]).1);

    let replies = schema(Version::V1_0, "", "renderer_to_agent.json");
    let sent = changes.iter().filter_map(|change| match change {
        Change::Send(message) => Some(message.clone()),
        Change::Problem(problem) => Some(problem.to_message()),
        _ => None,
    });
    assert_eq!(sent.inspect(|message| assert_valid(&replies, message)).count(), 4);
}
